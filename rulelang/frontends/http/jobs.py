"""What worker processes do. All that goes in or comes out is plain data."""

from dataclasses import asdict

from rulelang.analysis.checker import find_holes
from rulelang.analysis.drawing import graph_data
from rulelang.analysis.highlighting import tokens
from rulelang.files import saves
from rulelang.files.rules import load_program
from rulelang.files.scenario import read_setup
from rulelang.frontends.http import looking, posted, requests, responses
from rulelang.frontends.http.shelf import Shelf, shipped
from rulelang.game import Game
from rulelang.language.diagnostics import Diagnostic, RulesError

Record = tuple[saves.Origin, list[saves.Answer]]


def warm_up() -> None:
    """Compiles the shipped games, so that the first request does not."""
    shipped()


def check(rules: requests.Rules) -> responses.Checked:
    files = Shelf(rules.files)
    try:
        program = load_program(posted.sources_of(rules, files))
    except RulesError as error:
        return responses.Checked(ok=False, diagnostics=list(map(asdict, error.diagnostics)))
    setup, mistakes = None, list[Diagnostic]()
    try:
        if rules.scenario or files.has(posted.scenario_path(rules, files)):
            setup = read_setup(posted.scenario_of(rules, files), program.book, files)
    except RulesError as error:
        mistakes = error.diagnostics
    found = [*mistakes, *(hole.diagnostic for hole in find_holes(program, setup))]
    house_rules = list(program.book.house_rules)
    return responses.Checked(
        ok=not mistakes, diagnostics=list(map(asdict, found)), game=program.name, house_rules=house_rules
    )


def highlight(text: str) -> responses.Highlighted:
    return responses.Highlighted(tokens=[responses.Token(**token._asdict()) for token in tokens(text)])


def graph(rules: requests.Rules) -> responses.Graph:
    program = load_program(posted.sources_of(rules, Shelf(rules.files)))
    house_rules = list(program.book.house_rules)
    return {"ok": True, "diagnostics": [], **graph_data(program), "house_rules": house_rules, "activations": None}


def actions(position: requests.Position) -> responses.Actions:
    game, replayed = posted.opened(position)
    return looking.actions(game, game.prompt.side).model_copy(update={"replayed": replayed})


def measure(question: requests.PositionMeasure) -> responses.Measured:
    return looking.measure(posted.opened(question).game, question)


def path(question: requests.PositionPath) -> responses.PathVerdict:
    return looking.path(posted.opened(question).game, question)


def odds(question: requests.PositionOdds) -> responses.Odds:
    return looking.chances(posted.opened(question).game, question)


def odds_in_game(record: Record, question: requests.OddsQuestion) -> responses.Odds:
    return looking.chances(Game.restore(*record, posted.SAVE), question)


def opening(position: requests.Position) -> tuple[Record, int | None]:
    """The server itself replays only what has opened here, and shown its prompt, within the time limit."""
    game, replayed = posted.opened(position, seed=None)
    game.prompt.as_data()
    return (game.origin, game.history), replayed

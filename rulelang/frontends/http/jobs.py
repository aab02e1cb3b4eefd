"""What worker processes do. All that goes in or comes out is plain data."""

from dataclasses import asdict
from pathlib import Path

from rulelang.analysis.checker import find_holes
from rulelang.analysis.drawing import graph_data
from rulelang.analysis.explaining import ReadBack, trace
from rulelang.analysis.highlighting import tokens
from rulelang.files import saves
from rulelang.files.documents import Document
from rulelang.files.importing import import_roster
from rulelang.files.rules import load_program
from rulelang.files.scenario import read_setup, rules_of
from rulelang.frontends import card, templates
from rulelang.frontends.http import describing, looking, posted, requests, responses, sorting
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.shelf import Shelf, shipped
from rulelang.game import origin_of, restored
from rulelang.language.diagnostics import Diagnostic, RulesError
from rulelang.language.source import Source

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
    setup, mistakes, strays = None, list[Diagnostic](), list[Diagnostic]()
    try:
        if rules.scenario or files.has(posted.scenario_path(rules, files)):
            scenario = posted.scenario_of(rules, files)
            its_rules = rules_of(scenario, rules.house_rules, files) if scenario.get("rules") else program.sources
            strays = _unless_for(program.sources[0], scenario, its_rules[0])
            setup = read_setup(scenario, load_program(its_rules).book, files)
            setup = setup if set(its_rules) == set(program.sources) else None
    except RulesError as error:
        mistakes = error.diagnostics
    found = [*mistakes, *strays, *(hole.diagnostic for hole in find_holes(program, setup))]
    return responses.Checked(ok=not mistakes, diagnostics=list(map(asdict, found)))


def _unless_for(main: Source, scenario: Document, its_main: Source) -> list[Diagnostic]:
    """A warning, unless the scenario names the game that is being checked."""
    if not (name := scenario.get("rules")):
        message = "this scenario cannot be played, as it does not say which rules it is for"
    elif its_main.file != main.file:
        message = f'this scenario is played under "{name.text}", so edits to {Path(main.file).name} do not reach it'
    else:
        return []
    hint = 'give the path from this file to the game, as in "rules: ."'
    return [Diagnostic.at(name.span(), message, hint, "warning")]


def new_game(name: str) -> responses.OwnGame:
    if not templates.is_name(name):
        raise refusal("bad_request", f'"{name[:80]}" cannot be a name; {templates.NAME_HINT}')
    title, slug = templates.title_and_slug(name)
    return describing.of_folder(f"{sorting.OWN}/{slug}", templates.game(title, slug))


def explain(asked: requests.Named) -> responses.Explained:
    program = load_program(posted.sources_of(asked, Shelf(asked.files)))
    return responses.Explained(explanations=list(map(asdict, ReadBack(program).of(asked.name))))


def reference_card(asked: requests.CardOf) -> responses.Card:
    program = load_program(posted.sources_of(asked, Shelf(asked.files)))
    return responses.Card(text=card.written(program, asked.full, asked.format == "markdown"))


def traced(asked: requests.PositionAction) -> responses.Traced:
    game = posted.opened(asked)
    return responses.Traced(trace=trace(game, asked.action, asked.choices, game.seed).as_data())


def highlight(text: str) -> responses.Highlighted:
    return responses.Highlighted(tokens=[responses.Token(**token._asdict()) for token in tokens(text)])


def graph(rules: requests.Rules) -> responses.Graph:
    return responses.Graph(**graph_data(load_program(posted.sources_of(rules, Shelf(rules.files)))))


def imported(roster: requests.Roster) -> responses.Imported:
    if (roster.text is None) == (roster.base64 is None):
        raise refusal("bad_request", 'give the roster as "text" or as "base64"')
    files, stubs = Shelf(roster.files), "abilities.rules" if roster.stubs else None
    content = roster.base64 or (roster.text or "").encode(errors="replace")
    game, rules = posted.game_path(roster, files), posted.sources_of(roster, files)
    result = import_roster(roster.name, content, game, rules, files, stubs)
    return responses.Imported(diagnostics=list(map(asdict, result.findings.warnings)), **result.as_data())


def actions(position: requests.Position) -> responses.Actions:
    game = posted.opened(position)
    return looking.actions(game, game.prompt.side)


def odds(question: requests.PositionOdds) -> responses.Odds:
    return looking.chances(posted.opened(question), question)


def odds_in_game(record: Record, question: requests.OddsQuestion) -> responses.Odds:
    return looking.chances(restored(*record, posted.SAVE), question)


def opening(position: requests.Position) -> Record:
    """The server itself replays only what has opened here, and shown its prompt, within the time limit."""
    game = posted.opened(position, seed=None)
    game.prompt.as_data()
    return origin_of(game), game.history

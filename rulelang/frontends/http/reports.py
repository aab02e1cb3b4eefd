"""The workbench's reports. Each tells how far it has come, and what it has so far, as plain data for the page."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from rulelang.analysis.diff import Matches, Versions, compare, open_versions
from rulelang.analysis.diff import wording as diff_wording
from rulelang.analysis.diff.changes import edits
from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.report import Flip
from rulelang.analysis.diff.versions import house_rule_files
from rulelang.analysis.diff.wins import plan, wins_in
from rulelang.analysis.examples import Outcome, find_examples, run_examples
from rulelang.analysis.fairness import FAIR_BOT, Fairness, wording
from rulelang.analysis.fairness.running import check_scenario, planned, played_out
from rulelang.analysis.matchups import match_up
from rulelang.files.mustering import force_alone
from rulelang.files.rules import load_program
from rulelang.files.text import joined
from rulelang.files.writing import as_yaml
from rulelang.frontends import card, diff_page, matchups_page
from rulelang.frontends.http import posted
from rulelang.frontends.http.requests import BotName, Name, Rules
from rulelang.frontends.http.shelf import Shelf
from rulelang.frontends.http.streaming import Data, Tell
from rulelang.game import Game, open_from, origin_of, state_of

_LOOKED_AT = Path("looked at")  # the page keeps a position that was clicked on here, apart from any folder on disk
_EXAMPLES_AT_ONCE = 10


class Report(Rules):
    report: Literal["examples", "changes", "forces", "house rules", "matchups", "datacards"]
    games: int = Field(100, ge=2, le=2_000)
    bot: BotName = FAIR_BOT
    side: Name | None = None
    force: Name = "force.yaml"


def make(asked: Report, tell: Tell) -> None:
    reports = {"examples": _examples, "changes": _changes, "matchups": _matchups, "datacards": _datacards}
    reports.get(asked.report, _fairness)(asked, tell)


def _opened(asked: Report, files: Shelf) -> Game:
    return open_from(files, posted.scenario_path(asked, files), asked.house_rules, 0, "manual")


def _versions(asked: Report, files: Shelf) -> Versions:
    return open_versions(posted.scenario_path(asked, files), asked.house_rules, others=files)


def _position(game: Path, scenario: Data, house_rules: Sequence[str], answers: Sequence[Any]) -> Data:
    """A scenario for the page to open, and the answers that lead on from it."""
    rules, *added = (Path(os.path.relpath(path, _LOOKED_AT)).as_posix() for path in (str(game), *house_rules))
    text = as_yaml({"rules": rules, **({"with": added} if added else {}), **scenario})
    return {"name": (_LOOKED_AT / "position.yaml").as_posix(), "text": text, "answers": list(answers)}


# ---- Examples


def _examples(asked: Report, tell: Tell) -> None:
    files = Shelf(asked.files)
    game, program = posted.game_path(asked, files), load_program(posted.sources_of(asked, files))
    examples = find_examples(game, [joined(None, name) for name in asked.house_rules], files)
    applied = {source.file for source in program.sources}
    for first in range(0, len(examples), _EXAMPLES_AT_ONCE):
        outcomes = run_examples(program, examples[first : first + _EXAMPLES_AT_ONCE])
        told = [_outcome(outcome, game, applied) for outcome in outcomes]
        tell({"done": first + len(told), "of": len(examples), "examples": told})


def _outcome(outcome: Outcome, game: Path, applied: set[str]) -> Data:
    example, played = outcome.example, outcome.game
    faults = [fault.message.removeprefix(f'example "{example.name}": ') for fault in outcome.diagnostics]
    status = "passed" if outcome.passed else "failed" if faults else "known to fail"
    told: Data = {"name": example.name, "file": example.file, "line": example.line, "status": status, "faults": faults}
    if played:
        state, own = state_of(played), [file for file in origin_of(played).rules if file not in applied]
        answers = [answer.value for answer in played.history if answer.asked]
        book = state.code.program.book
        told["position"] = _position(game, fitted(of_setup(state.setup, book), book), own, answers)
    return told


# ---- What a house rule changes


def _changes(asked: Report, tell: Tell) -> None:
    versions = _versions(asked, Shelf(asked.files))
    diff = compare(versions, working=lambda words: tell({"doing": words}))
    own = [file for file in house_rule_files(versions.before) if file in house_rule_files(versions.after)]
    flips = [{"title": f.title, "position": _position(versions.game, f.position, own, _answers(f))} for f in diff.flips]
    tell({"flips": flips, "page": diff_page.page(diff)})


def _answers(flip: Flip) -> list[Any]:
    """Its steps end in a check."""
    return [next(iter(step.values())) if isinstance(step, dict) else step for step in (flip.steps or [])[:-1]]


# ---- Fairness


def _fairness(asked: Report, tell: Tell) -> None:
    files, games = Shelf(asked.files), asked.games + asked.games % 2
    versions = _versions(asked, files) if asked.report == "house rules" else None
    if versions:
        result = plan(versions, Matches(games, asked.bot), seed=1)
    else:
        check_scenario(game := _opened(asked, files))
        result = planned([game], games, 1, asked.bot, None)
    total = games * len(result.contest.versions)
    of_a_seed = result.contest.games_of_a_seed * len(result.contest.versions)

    def progress(played: int) -> None:
        if played % of_a_seed == 0:
            tell({"done": played, "of": total, "fairness": _so_far(result, versions)})

    tell({"done": 0, "of": total})
    played_out(result, 1, None, progress)


def _so_far(result: Fairness, versions: Versions | None) -> Data:
    verdicts = list(wording.verdicts(result))
    if versions:
        changes = [edit.change for edit in edits(versions.before.book, versions.after.book)]
        verdicts = diff_wording.verdicts(wins_in(result, versions, changes)) or ["No game had another winner."]
    notes = wording.left_out(result), wording.method(result.contest.seats)
    return {
        "verdicts": verdicts,
        "games": len(result.games()),
        "charts": list(_charts(result, is_a_change=bool(versions))),
        "notes": list(filter(None, notes)),
    }


def _charts(result: Fairness, is_a_change: bool) -> Iterator[Data]:
    named = (result.sides[0], result.force), ("First seat", result.first_seat)
    edges, change = [(name, edge) for name, edge in named if edge], "Change: " * is_a_change
    shares = [{"name": name, **asdict(e.share), "says": wording.share(e.share, is_a_change)} for name, e in edges]
    yield {"title": f"{change}Share of games", "even": 0 if is_a_change else 0.5, "rows": shares}
    if margins := [{"name": n, **asdict(e.margin), "says": wording.margin(e.margin)} for n, e in edges if e.margin]:
        yield {"title": change + wording.margin_heading(result.margin_of), "even": 0, "rows": margins}


# ---- A club's teams


def _matchups(asked: Report, tell: Tell) -> None:
    files = Shelf(asked.files)
    if asked.house_rules:
        versions = _versions(asked, files)
        programs, setup = list(versions.programs), versions.setup
    else:
        state = state_of(_opened(asked, files))
        programs, setup = [state.code.program], state.setup
    table = match_up(programs, setup, asked.side, workers=1, progress=lambda done, of: tell({"done": done, "of": of}))
    tell({"page": matchups_page.page(table)})


def _datacards(asked: Report, tell: Tell) -> None:
    files = Shelf(asked.files)
    program = state_of(_opened(asked, files)).code.program
    deck = card.make_deck(program, force_alone(files.read(Path(asked.force)), program.book))
    tell({"page": card.datacards_html(program.name, [deck])})

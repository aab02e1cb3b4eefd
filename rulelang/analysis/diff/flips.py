"""Turns a witness into what a reader is shown, and into an example that the example runner has checked."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import yaml

from rulelang.analysis.diff import positions
from rulelang.analysis.diff.forks import differing
from rulelang.analysis.diff.positions import fitted, is_trait
from rulelang.analysis.diff.report import Branch, Data, Figure, Flip
from rulelang.analysis.diff.search import Witness
from rulelang.analysis.diff.versions import Versions, house_rule_files
from rulelang.analysis.examples import Example, run_examples
from rulelang.engine.events import Event
from rulelang.engine.instructions.choices import END, ActionPrompt
from rulelang.engine.prompts import DECLINE, IllegalAnswer, Over
from rulelang.engine.setup import Setup
from rulelang.engine.values import number, shown
from rulelang.files.documents import Document
from rulelang.files.saves import Origin
from rulelang.game import Game, code_for, state_of
from rulelang.language.diagnostics import RulesError, listed
from rulelang.language.program import Program
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Piece
from rulelang.table.things import NOBODY

_STORY, _BRANCH = 6, 4  # lines of the log
_SEQUEL = 3  # answers


def game_at(program: Program, setup: Setup) -> Game:
    return Game(code_for(program, False), setup, Origin("position", (), {}, 0, "manual"))


def flip_of(witness: Witness, versions: Versions, lent: Sequence[str]) -> Flip:
    fork, position = witness.fork, fitted(witness.position, versions.after.book)
    setups = positions.setups(position, [program.book for program in versions.programs])
    before, after = (_lines(branch[:_BRANCH]) for branch in witness.branches)
    story, games = _lines(witness.story), _replayed(witness, versions, setups)
    sequel = _sequel(*games) if games and fork.is_new and witness.is_asked else []
    return Flip(
        fork.kind,
        fork.title,
        list(_setting(position, setups[1], lent)),
        story if len(story) <= _STORY else ["...", *story[-_STORY:]],
        Branch(fork.before, before, []),
        Branch(fork.after, after, sequel),
        list(_figures(setups[1], [side.id for side in versions.setup.game.parts["side"]])),
        position,
        _checked_steps(witness, position, versions, games) if games else None,
    )


def _lines(events: Sequence[Event]) -> list[str]:
    return [str(event) for event in events]


def _replayed(witness: Witness, versions: Versions, setups: Sequence[Setup]) -> list[Game]:
    try:
        games = list(map(game_at, versions.programs, setups))
        for index, game in enumerate(games):
            for given in (given for given in witness.given if given.asked[index]):
                game.answer(given.answer)
    except (IllegalAnswer, RulesError):
        return []
    return games


def _sequel(before: Game, after: Game) -> list[str]:
    """Takes what is new, and plays on a little."""
    game, random, log = after.copy(), Random(0), list[Event]()
    known, answered = {option.id for option in before.prompt.options}, len(game.history)
    with suppress(RulesError):
        for _ in range(_SEQUEL):
            prompt = game.prompt
            moved_on = log and isinstance(prompt, ActionPrompt) and not log[-1].house_rule
            if isinstance(prompt, Over) or moved_on:
                break
            options = [option for option in prompt.options if option.id not in (DECLINE.id, END.id)]
            fresh = options if len(game.history) > answered else [o for o in options if o.id not in known][::-1]
            log += game.answer(fresh[0] if fresh else prompt.at_random(random))
    return _lines(log[:_STORY])


# ---- The example


def _checked_steps(witness: Witness, position: Data, versions: Versions, games: Sequence[Game]) -> list[Any] | None:
    """The first check that holds with the house rules and fails without them."""
    old, new = ([_step(g.answer, g.is_roll) for g in witness.given if g.asked[index]] for index in (0, 1))
    for checks in _checks(witness, games[0], games[1]):
        if _passes(versions.after, position, [*new, *checks]) and not _passes(
            versions.before, position, [*old, *checks]
        ):
            return [*new, *checks]
    return None


def _step(answer: Any, is_roll: bool) -> Any:
    return {"roll": answer} if is_roll else {"answer": answer} if isinstance(answer, dict) else answer


def _checks(witness: Witness, before: Game, after: Game) -> Iterator[list[Data]]:
    if check := witness.fork.check:
        yield [check]
    prompt = after.prompt
    if witness.fork.kind == "state":
        changed = differing(state_of(before), state_of(after))
        for (thing, name), (_, now) in sorted(changed.items(), key=lambda item: item[0][1] not in witness.fork.title):
            at = [float(part) for part in now[3:].split(",")] if not name and now.startswith("at ") else now
            yield [{"state": {thing: {name: now}}} if name else {"at": {thing: at}}]
    else:
        yield [
            {"winner": prompt.winner or "draw"}
            if isinstance(prompt, Over)
            else {"prompt": {"side": prompt.side, "text": prompt.text}}
        ]
    for key, branch in zip(("log", "not in log"), witness.branches[::-1], strict=True):
        yield from ([{key: event.text}] for event in branch[:_BRANCH])


def _passes(program: Program, position: Data, steps: list[Any]) -> bool:
    file = Document.of({"position": fitted(position, program.book), "steps": steps}, "example")
    example = Example("", file.span(), None, Path(), file.get("position"), (), tuple(file.get("steps").entries()))
    return run_examples(program, [example])[0].passed


def examples_text(flips: Sequence[Flip], versions: Versions, file: Path) -> str:
    """An example file, to be written at `file`."""
    examples: dict[str, Data] = {}
    for flip in (flip for flip in flips if flip.steps):
        name = next(n for i in range(len(flips)) if (n := flip.title + f" ({i + 1})" * bool(i)) not in examples)
        examples[name] = {"name": name, "position": flip.position, "steps": flip.steps}
    paths = [Path(os.path.relpath(path, file.parent)).as_posix() for path in house_rule_files(versions.after)]
    data = {"with": paths, "examples": list(examples.values())}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)


# ---- The position, for a reader


def _setting(position: Data, setup: Setup, lent: Sequence[str]) -> Iterator[str]:
    if not setup.start or not setup.size:
        yield "from the scenario's set-up"
        return
    active, table = setup.start.active, MeasuredTable(setup.size, setup.placed)
    done = [done.action for done in setup.start.done]
    yield f"{active} ({active.side}) is acting" + (f", after {listed(done, 'and')}" if done else "")
    others = sorted((table.distance(active, (t,)), t.id, t) for t in setup.placed if t is not active)
    for gap, _, thing in others[:4]:
        height = [f'{number(shape.height)}" high'] if isinstance(shape := setup.placed[thing], Piece) else []
        what = thing.side.id if thing.kind == "model" else ", ".join([*thing.traits, *height]) or thing.kind
        yield f"{thing} ({what}) " + (f'is {number(gap)}" away' if gap > 0.01 else "touches it")
    if len(others) > 4:
        yield f"{len(others) - 4} more things are on the table"
    for (field, thing), value in setup.state.items():
        whose = "" if thing.kind == "game" else f"{thing}'s "
        yield f"{thing} is {field.name}" if value is True else f"{whose}{field.name} is {shown(value, field.type)}"
    yield from (f"{holder} has {listed(map(str, cards), 'and')}" for holder, cards in setup.cards.items())
    for _, entry in positions.entries(position):
        if given := [trait for trait in entry.get("traits", ()) if any(is_trait(trait, name) for name in lent)]:
            yield f"{entry.get('id') or entry.get('name', 'a unit')} is given {listed(given, 'and')}"


def _figures(setup: Setup, sides: list[str]) -> Iterator[Figure]:
    for thing, shape in setup.placed.items():
        side = None if thing.side is NOBODY else sides.index(thing.side.id)
        if isinstance(shape, Base):
            yield Figure(thing.id, thing.kind, side, [list(shape.at[:2])], shape.radius)
        elif shape:
            yield Figure(thing.id, thing.kind, side, [list(corner) for corner in shape.outline], 0)

"""A flip as an example, which the example runner has checked under both versions."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from rulelang.analysis.diff.facts import PLACE, differing
from rulelang.analysis.diff.positions import fitted
from rulelang.analysis.diff.report import Data, Flip
from rulelang.analysis.diff.search import Witness
from rulelang.analysis.diff.versions import Versions, house_rule_files
from rulelang.analysis.examples import Example, run_examples
from rulelang.engine.program.program import Program
from rulelang.engine.prompts.prompt import Over
from rulelang.files.documents import Document
from rulelang.game import Game, state_of

_LOG_LINES_TRIED = 4


def checked_steps(witness: Witness, position: Data, versions: Versions, games: Sequence[Game]) -> list[Any] | None:
    """The first check that holds with the house rules and fails without them."""
    old, new = ([_step(g.answer, g.is_roll) for g in witness.given if g.asked[index]] for index in (0, 1))
    for check in _checks(witness, *games):
        if _passes(versions.after, position, [*new, check]) and not _passes(versions.before, position, [*old, check]):
            return [*new, check]
    return None


def _step(answer: Any, is_roll: bool) -> Any:
    return {"roll": answer} if is_roll else {"answer": answer} if isinstance(answer, dict) else answer


def _checks(witness: Witness, before: Game, after: Game) -> Iterator[Data]:
    """The one that says the most comes first."""
    fork, prompt = witness.fork, after.prompt
    if fork.check:
        yield fork.check
    if fork.kind == "state":
        changed = differing(state_of(before), state_of(after))
        for subject in sorted(changed, key=lambda subject: subject.name not in fork.title):
            thing, now = subject.thing, changed[subject][1]
            yield {"at": {thing: _place(now)}} if subject.name == PLACE else {"state": {thing: {subject.name: now}}}
    elif isinstance(prompt, Over):
        yield {"winner": prompt.winner or "draw"}
    else:
        yield {"prompt": {"side": prompt.side, "text": prompt.text}}
    for key, branch in zip(("log", "not in log"), witness.branches[::-1], strict=True):
        yield from ({key: event.text} for event in branch[:_LOG_LINES_TRIED])


def _place(said: str) -> list[float] | str:
    return [float(part) for part in said.removeprefix("at ").split(",")] if said.startswith("at ") else said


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

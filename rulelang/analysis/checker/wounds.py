"""Lines that add to the state by which a game removes models, at a place where nothing goes on to test it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import Filter
from rulelang.engine.operations.names import Local, StateOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import Field
from rulelang.language.source import Span


def holes(survey: Survey) -> Iterator[Hole]:
    tests = _fatal_tests(survey)
    gains: dict[Span, list[tuple[Found[Assign], StateOf]]] = defaultdict(list)
    for site in survey.sites(Assign) if tests else ():
        state = site.op.variable
        if isinstance(state, StateOf) and state.field in tests and site.op.span.text.startswith("increase "):
            gains[site.op.span].append((site, state))
    for span, places in gains.items():
        if survey.book.house_rule_at(span) and not any(_is_tested_later(*place) for place in places):
            site, state = places[0]
            test = tests[state.field]
            where = f"in {test.within[-1].name}" if test.within else "elsewhere"
            message = f"this never removes the model, as the game tests {state.field.name} only {where}"
            yield Hole(
                "not-yet-done", span, site.about, message, f"follow it with: {_removal(span.text, test.span.text)}"
            )


def _removal(gain: str, test: str) -> str:
    """The game's test, said of whoever the line is about."""
    who = found[1] if (found := re.match(r"increase (.+)'s ", gain.partition(" by ")[0])) else None
    bare = re.sub(r"\b(\w+'s|its) ", "", test)
    said = re.sub(r"[A-Z]\w*( [A-Z]\w*)*", lambda name: f"{who}'s {name[0]}", bare) if who else bare
    return f"{said}: remove {who or 'it'}"


def _fatal_tests(survey: Survey) -> dict[Field, Op]:
    """`if Wounds Lost is at least Wounds: remove it`, unless the rules also look for such models among a group."""
    found: dict[Field, Op] = {}
    for site in (site for site in survey.sites(Remove) if not survey.book.house_rule_at(site.op.span)):
        guard = site.routine.ops[site.pc - 1]
        test = unwrapped(guard.test) if isinstance(guard, Branch) else None
        is_a_limit = isinstance(test, Compare) and test.how in ("at least", "above")
        if is_a_limit and test and isinstance(state := unwrapped(test.args[0]), StateOf):
            found[state.field] = guard
    swept = {name for part in survey.every_operation if isinstance(part, Filter) for name in part.each.free}
    loops = (line for line in survey.book.lines() if line.kind == "for_each")
    in_loops = {loop.body[0].span for loop in loops if loop.body}
    branches = (site.op for site in survey.sites(Branch) if site.op.span in in_loops)
    swept |= {name for branch in branches for name in branch.test.free}
    return {field: guard for field, guard in found.items() if field not in swept}


def _is_tested_later(gain: Found[Assign], state: StateOf) -> bool:
    ops = gain.routine.ops
    tests = walk([op.test for op in ops[gain.pc + 1 :] if isinstance(op, Branch) and state.field in op.test.free])
    tested = (part.owner for part in tests if isinstance(part, StateOf) and part.field is state.field)
    return _original(state.owner, ops) in {_original(owner, ops) for owner in tested}


def _original(thing: Expr, ops: Sequence[Op]) -> int | str:
    """Steps pass a thing on under new names."""
    if not isinstance(thing, Local):
        return thing.span.text
    copied = next((op.value for op in ops if isinstance(op, Let) and op.slot == thing.slot), None)
    return _original(copied, ops) if isinstance(copied, Local) and copied.slot < thing.slot else thing.slot

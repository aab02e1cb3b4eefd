"""`as soon as` lines that run more often, or less often, than they seem to."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.control import End, Loop
from rulelang.engine.instructions.interrupting import Lookout, Watch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.names import is_slot
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import MOVING
from rulelang.language.source import Span

_PLACE_TEST = re.compile(
    r"(?:^| and )(?P<who>it|mover) is (?P<test>(?:within|inside|touching|visible) .*?)(?= and | or |$)"
)


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _set_off_by_the_first_only(survey)
    for site in survey.sites(Lookout):
        moving = survey.book.part_of_a_move(MOVING)
        for watch in site.op.watches:
            if not watch.test.reads & (Aspect.TABLE | Aspect.PATHS):
                message = '"as soon as" is tested only as a model moves, and no move changes this'
                hint = 'test it in a hook on the step that changes it, or "after any action:" for each model'
                yield Hole("ends-only", _line_of(watch, survey), watch.rule, message, hint)
            lines = _sure_to_end(site.routine.ops, watch.hook.pc, moving)
            if lines and _still_holds_after(lines, watch):
                message = "this also stops a move that starts where it holds, so a model may never get away"
                yield Hole("chain-reaction", lines[0].span, watch.rule, message, _hint(watch))
            elif not lines and _is_one_leg_of_several(site) and _may_hold_again(site.routine.ops, watch):
                message = f"{site.routine.name} makes several moves, and this runs again as each starts where it holds"
                yield Hole("chain-reaction", _line_of(watch, survey), watch.rule, message, _hint(watch))
            elif not lines and _is_about_coming_near(watch) and _may_hold_again(site.routine.ops, watch):
                message = "this also runs as a move starts where it holds, even if the model is walking away"
                yield Hole("ends-only", _line_of(watch, survey), watch.rule, message, _hint(watch))


def _set_off_by_the_first_only(survey: Survey) -> Iterator[Hole]:
    """`as soon as within 2" of any enemy`, round a line that has each such enemy fire."""
    for hook in (line for line in survey.book.standing if line.is_part_way and not line.names_the_mover):
        test, lines = hook.conditions[-1].span, [line.span.text for line in hook.node.lines()]
        is_for_each = any(re.match(r"(for each|one of) .*\benem", line) for line in lines)
        if "any enemy" in test.text and is_for_each and not any(line.startswith("end ") for line in lines):
            message = "this runs once in a move, and not again for an enemy further on"
            hint = 'for each enemy by itself, write a rule for models, and test "mover" in it'
            yield Hole("only-one", test, hook.rule.name, message, hint)


def _is_about_coming_near(watch: Watch) -> bool:
    """A test of sight is left out, as a sentry is meant to see a model that sets off in view."""
    return bool(re.search(r"\bmover is (within|touching)\b", watch.words)) and "visible" not in watch.words


def _is_one_leg_of_several(move: Found[Lookout]) -> bool:
    """The action's own lines move the model that acts, in a `repeat`."""
    is_its_own = not move.op.rule and is_slot(move.op.subject, ACTOR)
    loops = (op for op in move.routine.ops[move.pc :] if isinstance(op, Loop) and op.span.text.startswith("repeat"))
    return bool(move.routine.offer) and is_its_own and any(loop.to.pc <= move.pc for loop in loops)


def _may_hold_again(ops: Sequence[Op], watch: Watch) -> bool:
    """Whether the test still holds after the hook. A `remove it` is left out: a removed model moves no more."""
    lines = takewhile(lambda op: op.rule == watch.rule, ops[watch.hook.pc :])
    return _still_holds_after([op for op in lines if op.span.text != "remove it"], watch)


def _line_of(watch: Watch, survey: Survey) -> Span:
    lines = (line for line in survey.book.standing if line.is_part_way and line.rule.name == watch.rule)
    tests = (line.conditions[-1].span for line in lines)
    return next(test for test in tests if test.text == watch.words)


def _hint(watch: Watch) -> str:
    advice = "for only the way in, test where it began too"
    mover = "mover" if watch.is_about_the_holder else "it"
    for found in _PLACE_TEST.finditer(watch.words):
        if found["who"] in (mover, "mover"):
            return f'{advice}, as in "and where {found["who"]} stood is not {found["test"]}"'
    return f'{advice}: that place is "where {mover} stood"'


def _sure_to_end(ops: Sequence[Op], start: int, block: str) -> Sequence[Op]:
    """The instructions from `start` to an `end` of the block that none of them can skip. Empty if there is none."""
    furthest = start
    for pc, op in enumerate(ops[start:], start):
        if isinstance(op, End) and op.block == block and furthest <= pc:
            return ops[start:pc]
        if any(label.pc < start for label in op.exits()):
            break  # the move goes on
        furthest = max([furthest, *(label.pc for label in op.exits())])
    return ()


def _still_holds_after(lines: Sequence[Op], watch: Watch) -> bool:
    reads = [watch.test, *(watch.holders or ())]
    names = {name for expr in reads for name in expr.free}
    aspects = watch.test.reads & (Aspect.PLACES | Aspect.SHEETS | Aspect.CARDS)
    own = [op for op in lines if op.in_hook]
    is_changed = any(names.intersection(op.writes()) for op in lines) or any(
        isinstance(op, Remove) or op.facts.alters & aspects for op in own
    )
    return bool(watch.test.reads & Aspect.TABLE) and not watch.test.reads & Aspect.PATHS and not is_changed

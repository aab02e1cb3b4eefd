"""Lines that take a model to be gone while it is still there, or look for it where the removed never are."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.choices import TakeFirst
from rulelang.engine.instructions.control import Branch, Loop
from rulelang.engine.instructions.marching import March
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.placing import Lift, Place, Remove
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import AllOf
from rulelang.engine.operations.expression import Expr, Name, walk
from rulelang.engine.operations.groups import TotalOver, widest
from rulelang.engine.operations.members import Enemies, Friends, Remaining, Removed, Things, Whereabouts
from rulelang.engine.operations.names import is_slot
from rulelang.engine.operations.notes import Term, unwrapped
from rulelang.engine.operations.pools import ByFace
from rulelang.engine.program.op import Op
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.types import TRUTH, UNIT
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _still_in_the_way(survey)
    yield from _never_among_them(survey)
    yield from _spared_off_the_table(survey)
    yield from _counted_again(survey)
    yield from _felled_before_the_count(survey)
    yield from _lapsing_before_the_count(survey)


def _counted_again(survey: Survey) -> Iterator[Hole]:
    """`after Fire: if any volley showing hit roll`, where that term hangs on which models are left."""
    for routine in survey.program.actions.values():
        used, changed = set[Hashable](), set[Hashable]()
        for op in routine.ops:
            changed |= used if isinstance(op, Remove) else set()
            for what, term in _weighed(op):
                if not op.rule:
                    used.add(what)
                elif what in changed and op.in_hook and any(map(_are_a_units_models, term.walk())):
                    message = f'"{term.span.text}" is worked out afresh here, after casualties, and may have changed'
                    hint = "test it in a hook on the step that rolls the dice"
                    yield Hole("unclear-roll", term.span, op.rule, message, hint)


def _felled_before_the_count(survey: Survey) -> Iterator[Hole]:
    """`after Volley: it takes 1 hit`, where the game then counts the volley by who is left."""
    hooks = survey.hook_round
    for routine in survey.program.actions.values():
        rolled, felled_by, latest = set[Name](), dict[Name, Op](), dict[str, Op]()
        for op in routine.ops:
            if op.span in hooks:
                latest[op.rule] = op
            if isinstance(op, RollDice):
                rolled.add(op.variable.name)
                felled_by.pop(op.variable.name, None)
            elif isinstance(op, Remove) and op.rule in latest:
                felled_by = dict.fromkeys(rolled, latest[op.rule]) | felled_by
            if op.rule or not felled_by:
                continue
            for count in (part for part in walk(op.reads()) if isinstance(part, ByFace)):
                needed, line = count.args[-1], next((felled_by[n] for n in count.pool.free if n in felled_by), None)
                if line and _term_in(needed) and any(map(_are_a_units_models, _unmodified(needed).walk())):
                    message = f'this can remove models before "{count.span.text}" is counted, and so change the count'
                    message += f', as "{needed.span.text}" hangs on who is left'
                    hint = f'note the number in state here, and remove the models in a hook "after {routine.name}:"'
                    yield Hole("unclear-roll", hooks[line.span].node.span, line.rule, message, hint)


def _lapsing_before_the_count(survey: Survey) -> Iterator[Hole]:
    """`while target is inside Rough terrain`, round a change to a roll that is counted after casualties."""
    for routine in survey.program.actions.values():
        rolled, outlasting = set[Name](), set[Name]()
        for op in routine.ops:
            if isinstance(op, RollDice):
                rolled.add(op.variable.name)
                outlasting.discard(op.variable.name)
            elif isinstance(op, Remove) and not op.rule:
                outlasting |= rolled
            for count in walk(op.reads()) if outlasting and not op.rule else ():
                if isinstance(count, ByFace) and count.pool.free & outlasting:
                    yield from _hanging_on_a_units_place(count)


def _hanging_on_a_units_place(count: ByFace) -> Iterator[Hole]:
    needed = count.args[-1]
    for modifier, guard, _ in needed.entries if isinstance(needed, Modified) else ():
        if any(isinstance(part, Whereabouts) for part in guard.walk()):
            message = f'"{count.span.text}" is counted after casualties, when this may no longer apply'
            hint = 'make the test in a "before" hook, keep the answer in state, and test that here'
            yield Hole("unclear-roll", modifier.span, modifier.rule, message, hint)


def _unmodified(value: Expr) -> Expr:
    return value.base if isinstance(value, Modified) else value


def _weighed(op: Op) -> Iterator[tuple[Hashable, Expr]]:
    """Each term that a roll is counted against, with that roll; and each test of range that decides how many dice."""
    is_of_a_roll_or_a_rule = isinstance(op, RollDice) or bool(op.rule)
    for part in walk(op.reads()):
        if isinstance(part, ByFace) and (term := _term_in(part.args[-1])):
            yield (term, part.pool.free), part.args[-1]
        elif is_of_a_roll_or_a_rule and isinstance(part, Term) and part.type == TRUTH and part.reads & Aspect.TABLE:
            yield part.definition, part


def _term_in(value: Expr) -> Node | None:
    base = _unmodified(value)
    return base.definition if isinstance(base, Term) else None


def _are_a_units_models(part: Expr) -> bool:
    return isinstance(part, Things) and part.kind == "model" and part.whose.type == UNIT


def _spared_off_the_table(survey: Survey) -> Iterator[Hole]:
    """`remove all Summoned friends`, or `total Points of enemies`, in a game where models can leave the table."""
    if all(site.op.thing.type.kind == "marker" for site in survey.sites(Lift)):
        return
    groups = [site.op.things for site in survey.sites(Remove) if site.op.things.type.many]
    groups += [part.args[0] for part in survey.every_operation if isinstance(part, TotalOver)]
    for group in groups:
        if isinstance(whole := widest(group), Enemies | Friends) and not group.reads & Aspect.TABLE:
            message = f'"{whole.span.text}" means only those on the table, so this leaves out any that has left it'
            hint = "for all of a side's, write it like \"its side's models\""
            yield Hole("only-one", group.span, whole.span.text, message, hint)


def _never_among_them(survey: Survey) -> Iterator[Hole]:
    """`if it is removed`, in a loop or a hook that goes through those that are left."""
    for turn in (site for site in survey.sites(TakeFirst) if type(site.op.group) is Remaining):
        for op in takewhile(lambda op: not op.facts.alters & Aspect.MEMBERS, turn.routine.ops[turn.pc + 1 :]):
            if isinstance(op, Loop | Perform):
                break
            test = unwrapped(op.test) if isinstance(op, Branch) else None
            for part in map(unwrapped, test.args if isinstance(test, AllOf) else [test] if test else ()):
                if isinstance(part, Removed) and is_slot(part.args[0], turn.op.slot):
                    kind = part.args[0].type.kind
                    message = f"this runs only for each {kind} that has not been removed, so it never holds"
                    hint = f'in a rule for everyone, write "for each removed {kind}:"'
                    yield Hole("always-the-same", op.span, turn.about, message, hint)


def _still_in_the_way(survey: Survey) -> Iterator[Hole]:
    """`after Fight: if target is incapacitated: may perform Dash`"""
    for removal in (site for site in survey.sites(Remove) if site.op.rule and site.routine.offer):
        earlier, rule = removal.routine.ops[: removal.pc], removal.op.rule
        if not removal.op.within or any(isinstance(op, Remove) and op.span == removal.op.span for op in earlier):
            continue
        marks = _terms_read([op for op in earlier if op.rule == rule and isinstance(op, Let)])
        for pc, op in enumerate(earlier):
            if isinstance(op, Perform | Move | March | Place) and op.in_hook and not op.within and op.rule != rule:
                tests = [test for test in earlier[:pc] if test.rule == op.rule and isinstance(test, Branch)]
                if marks & _terms_read(tests):
                    message = f"the fallen are still on the table here, and in the way, as {rule} removes them later"
                    hint = f'first write "do {removal.op.within[0].name}"'
                    yield Hole("not-yet-done", op.span, op.rule, message, hint)


def _terms_read(ops: Sequence[Op]) -> set[Node]:
    parts = (part for op in ops for expr in op.reads() for part in expr.walk())
    return {part.definition for part in parts if isinstance(part, Term) and part.type == TRUTH}

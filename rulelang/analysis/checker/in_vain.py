"""Lines that run, but cannot do what they say."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.analysis.liveness import live_slots
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.instructions.marching import March
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.options import Menu
from rulelang.engine.instructions.placing import Place
from rulelang.engine.instructions.points import ChoosePoint
from rulelang.engine.instructions.rolls import PickDice, Reroll
from rulelang.engine.instructions.units import MoveUnit, PlaceUnit
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.geometry import DistanceTo, Relates, Within
from rulelang.engine.operations.groups import Alone, widest
from rulelang.engine.operations.members import Enemies, Friends
from rulelang.engine.operations.names import Constant, Local, Variable, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.pools import LessDice, Matching, NotRerolled, Selection
from rulelang.engine.operations.templates import WentInto, is_its_own
from rulelang.engine.program.offer import Clause, Offer
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import MOVING, PASSAGES, Standing, moment_names
from rulelang.language.declarations.types import DICE
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.language.syntax.tree import ABSENT
from rulelang.memo import Memo

_SettingDown = Move | March | MoveUnit | Place | PlaceUnit | ChoosePoint
_MAKE_IT_FIRST = "make it the first effect, which has to be possible; or put the lines that need it under it"
_SPENDS = re.compile(r"^reduce |\bis no longer\b")
_A_PAIR = 2  # the fewest dice of a pick for which it matters whether they match each other


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _skipped_in_silence(survey)
    yield from _spent_on_what_may_not_happen(survey)
    yield from _changed_too_late(survey)
    yield from _distances_to_itself(survey)
    yield from _performed_on_itself(survey)
    yield from _areas_laid_from_itself(survey)
    yield from _dice_that_need_not_match(survey)
    yield from _rates_under_a_flat_price(survey.book.standing)
    for standing in survey.book.standing:
        yield from _gap_that_is_nothing(standing)
        yield from _only_the_ends_of_a_move(standing, survey)


def _moves_and_placements(survey: Survey) -> list[Found[_SettingDown]]:
    moves: list[Found[_SettingDown]] = [*survey.sites(Move), *survey.sites(March), *survey.sites(MoveUnit)]
    return [*moves, *survey.sites(Place), *survey.sites(PlaceUnit), *survey.sites(ChoosePoint)]


def _demands(op: _SettingDown) -> Sequence[Clause]:
    return op.movement.must if isinstance(op, Move | March) else op.must


def _skipped_in_silence(survey: Survey) -> Iterator[Hole]:
    """An action is judged by its first effect alone, so it can be taken and paid for when a later one is impossible."""
    sites: list[Found[Perform | _SettingDown]] = [*survey.sites(Perform), *_moves_and_placements(survey)]
    for site in (*sites, *survey.sites(PickDice)):
        op, action = site.op, site.routine.offer
        if isinstance(op, Perform) and not (op.optional or op.is_foreseen) and (option := _paid_option(site, survey)):
            message = f"if {listed(op.performance.actions, most=3)} cannot be performed, {option} is still paid for"
            hint = f'give {option} the clauses that it needs, or follow this with "otherwise:"'
            yield Hole("skipped-in-silence", op.span, option, message, hint)
            continue
        if action is None or op is action.opening or op.optional or op.is_foreseen or op.rule:
            continue
        if op.within[-1].kind == "option" and _opens_an_option(op, site.routine):
            continue
        if isinstance(op, Perform):
            if any(is_always_possible(survey.program.actions[name].offer) for name in op.performance.actions):
                continue
            what = f"if {listed(op.performance.actions, most=3)} cannot be performed, this is skipped"
            hint = f'give {action.name} the clauses that it needs, or follow this with "otherwise:"'
        elif isinstance(op, March) and _demands(op):
            what = "if it can reach no such place, the model stays where it is"
            hint = 'put the lines that need it under it, or follow it with "otherwise:"'
        elif not isinstance(op, PickDice) and _demands(op):
            what = "if no spot will do, this is skipped"
            hint = f'follow it with "otherwise:" and what happens then; or {_MAKE_IT_FIRST}'
        elif isinstance(op, PickDice) and _spends_kept_dice(op):
            what, hint = "if there are too few dice, this takes what there is", _MAKE_IT_FIRST
        else:
            continue
        message = f"{what}, and {action.name} is still taken and paid for"
        yield Hole("skipped-in-silence", op.span, action.name, message, hint)


def is_always_possible(action: Offer | None) -> bool:
    """It has no choice, cost or `must`, and no clause but the built-in one that a unit is on the table."""
    if action is None or action.parameters or action.costs or any(one.span != action.span for one in action.clauses):
        return False
    return action.opening is None or (isinstance(action.opening, Move | MoveUnit) and not _demands(action.opening))


def _spent_on_what_may_not_happen(survey: Survey) -> Iterator[Hole]:
    """`it is no longer Watching`, and then `perform Throw`, in a hook."""
    hooks = (line.node for line in survey.book.hooks())
    pairs = (pair for hook in hooks for block in hook.lines() for pair in pairwise(block.body))
    spending = {line.span: earlier for earlier, line in pairs if _SPENDS.search(earlier.span.text) and not earlier.body}
    for site in (site for site in survey.sites(Perform) if site.op.span in spending):
        op, actions = site.op, site.op.performance.actions
        offers = (survey.program.actions[name].offer for name in actions)
        if not (op.optional or op.is_foreseen) and all(offer and offer.clauses for offer in offers):
            spent = spending[op.span].span.text
            message = f'if {listed(actions, most=3)} cannot be performed, this is skipped, and "{spent}" is in vain'
            yield Hole("skipped-in-silence", op.span, site.about, message, "put that line under this one")


def _paid_option(site: Found[Op], survey: Survey) -> str | None:
    """The option that a line stands in, if that has a cost and no clause."""
    if not site.op.within or (block := site.op.within[-1]).kind != "option":
        return None
    kinds = {line.kind for line in survey.book.options[block.name].body}
    return block.name if "cost" in kinds and kinds.isdisjoint(("only", "unless")) else None


def _spends_kept_dice(op: PickDice) -> bool:
    return op.verb == "discard" and op.how == "exactly" and not isinstance(op.pool, Local)


def _opens_an_option(op: Op, routine: Routine) -> bool:
    return any(isinstance(menu, Menu) and any(offer.opening is op for offer in menu.offers) for menu in routine.ops)


def _changed_too_late(survey: Survey) -> Iterator[Hole]:
    """A line is written out wherever its step is used, and is in vain only if it is so everywhere."""
    live, faults = Memo(live_slots), defaultdict[Span, list[Hole | None]](list)
    for site in [*survey.sites(Assign), *survey.sites(Reroll)]:
        op, routine = site.op, site.routine
        if isinstance(op.variable, Local):
            faults[op.span].append(_in_vain(site, op.variable, set(live[routine][site.pc + 1])))
    for found in faults.values():
        if all(found) and found[0]:
            yield found[0]


def _in_vain(site: Found[Changing], variable: Local, read_later: set[int]) -> Hole | None:
    name, ops = variable.span.text, site.routine.ops
    given = next((op for op in reversed(ops[: site.pc]) if isinstance(op, Let) and op.slot == variable.slot), None)
    if variable.type == DICE and given and (original := _picked_from(given.value)):
        is_still_read = not isinstance(original, Local) or original.slot in read_later
        if variable.slot not in read_later or (is_still_read and original is not unwrapped(given.value)):
            message = f'"{name}" is a copy, so this leaves {original.span.text} as it was'
            hint = f"write: {site.op.span.text.replace(name, given.value.span.text)}"
            return Hole("no-effect", site.op.span, site.about, message, hint)
    if variable.type.is_thing and site.op.in_hook and (twin := _copy_in_use(site, variable, read_later)):
        message = f'the step has already taken {name} as its "{twin}", which this does not change'
        return Hole(
            "no-effect", site.op.span, site.about, message, f"write: {site.op.span.text.replace(name, twin, 1)}"
        )
    if variable.slot in read_later or _may_be_a_price(site):
        return None
    message = f'nothing reads "{name}" after this, so changing it does nothing'
    return Hole("no-effect", site.op.span, site.about, message, 'change it in a hook "before" the step that reads it')


def _may_be_a_price(site: Found[Changing]) -> bool:
    """Dice that are taken out of a roll are spent on something, unless a plain `discard` drops them all."""
    if not (isinstance(site.op, Assign) and isinstance(site.op.value, LessDice)):
        return False
    pick = site.routine.ops[site.pc - 1]
    return not (isinstance(pick, PickDice) and pick.how == "all" and not pick.all_or_none and site.op.in_hook)


def _copy_in_use(site: Found[Changing], variable: Local, read_later: set[int]) -> str | None:
    """The name under which a step round this place was given the variable, if it goes on to read that."""
    ops = site.routine.ops
    lets = (op for op in ops[: site.pc] if isinstance(op, Let) and not op.name and op.slot in read_later)
    copies = {op.slot for op in lets if is_slot(op.value, variable.slot)}
    reads = (part for op in ops[site.pc + 1 :] if copies for part in walk(op.reads()) if isinstance(part, Local))
    names = (part.span.text for part in reads if part.slot in copies)
    return next((name for name in names if name.islower() and name not in ("it", "its", variable.span.text)), None)


def _picked_from(dice: Expr) -> Expr | None:
    while isinstance(dice := unwrapped(dice), Selection):
        dice = dice.pool
    return dice if isinstance(dice, Variable) else None


def _distances_to_itself(survey: Survey) -> Iterator[Hole]:
    """In a `must`, the thing is already at the spot that is being tried."""
    lines = [(site, clause) for site in _moves_and_placements(survey) for clause in _demands(site.op)]
    for site, clause in lines:
        for expr in clause.test.walk():
            if isinstance(expr, Within | DistanceTo) and isinstance(place := unwrapped(expr.args[-1]), Alone):
                thing = expr.args[0]
                if isinstance(thing, Local) and is_slot(place.args[0], thing.slot):
                    message = (
                        f"this measures from the new spot to {place.span.text} at that same spot, which is always 0"
                    )
                    hint = 'to limit how far it goes from where it stands, write "move" with "up to"'
                    yield Hole("always-the-same", clause.span, site.about, message, hint)


def _performed_on_itself(survey: Survey) -> Iterator[Hole]:
    """`for each enemy touching it: may perform Strike with it as target`"""
    for site in survey.sites(Perform):
        op, doer = site.op, site.op.subject
        for name, value in zip(op.performance.parameters, op.values, strict=True):
            offers = filter(None, (survey.program.actions[action].offer for action in op.performance.actions))
            groups = [widest(one.choices) for offer in offers for one in offer.parameters if one.name == name]
            is_of_others = groups and all(isinstance(group, Enemies | Friends) for group in groups)
            if is_of_others and isinstance(doer, Local) and is_slot(unwrapped(value), doer.slot):
                message = f'"it" is the one that performs this, and cannot be its own {name}'
                hint = 'name the one that performs, as in "for each foe among enemies:" and "foe may perform"'
                yield Hole("contradiction", op.span, site.about, message, hint)


def _areas_laid_from_itself(survey: Survey) -> Iterator[Hole]:
    """In a loop, "it" and "its" are the member, so `under an 8" cone from it` is said of the cone's own model."""
    demands = {part for site in _moves_and_placements(survey) for one in _demands(site.op) for part in one.test.walk()}
    for site in survey.every_site:
        for test in (part for expr in site.op.reads() for part in expr.walk()):
            areas = [one for one in test.args[1].walk() if one.args] if isinstance(test, Relates) else []
            is_own = any(is_its_own(area, test.args[0]) for area in areas)
            if is_own or (isinstance(test, WentInto) and test not in demands):
                message = "here that area is laid from the very model that is being tested"
                hint = 'in a loop, name the member, as in "for each victim among enemies"; "it" is then who acts'
                yield Hole("always-the-same", test.span, site.about, message, hint)


def _dice_that_need_not_match(survey: Survey) -> Iterator[Hole]:
    for site in survey.sites(PickDice):
        op = site.op
        dice = unwrapped(op.selection.args[0] if isinstance(op.selection, NotRerolled) else op.selection)
        several = not isinstance(op.number, Constant) or op.number.value >= _A_PAIR
        if isinstance(dice, Matching) and op.how == "exactly" and several:
            pool = dice.pool.span.text
            message = "each of these dice has a match somewhere, but they need not match each other"
            picking = f"{op.verb} {op.number.span.text} of {pool} showing face"
            hint = f'write "choose face from faces of matching {pool}", and then "{picking}"'
            yield Hole("unmatched-dice", op.span, site.about, message, hint)


def _rates_under_a_flat_price(lines: Sequence[Standing]) -> Iterator[Hole]:
    prices = [line for line in lines if line.node.kind == "allow" and PASSAGES["across"] in moment_names(line.node[0])]
    flat = next((line for line in prices if not (line.node[2] or line.is_conditional or line.rule.kind)), None)
    for rate in (line for line in prices if line.node[2]):
        if flat:
            message = f'this never counts, as "{flat.node.span.text}" in {flat.rule.name} always takes its place'
            hint = 'put that line under a "while" that leaves this terrain out'
            yield Hole("always-the-same", rate.node.span, rate.rule.name, message, hint)


def _gap_that_is_nothing(standing: Standing) -> Iterator[Hole]:
    line = standing.node
    legs = line[0] if line.kind == "allow" else line[1] if line.kind == "hook" else ABSENT
    if not legs.parts or not {leg.text for leg in legs} <= {PASSAGES["across"], PASSAGES["through"]}:
        return
    for said in (*standing.conditions, *line.lines()):
        if any(atom.text == "gap" for node in said.walk() if node.kind == "phrase" for atom in node):
            message = f'"gap" is always 0 in {legs.span.text}: it is not how far the model goes inside'
            yield Hole("always-the-same", said.span, standing.rule.name, message, 'give a fixed price, such as 2"')


def _only_the_ends_of_a_move(standing: Standing, survey: Survey) -> Iterator[Hole]:
    line, in_a_move = standing.node, any(MOVING in moments for moments in standing.during)
    if not (in_a_move and line.kind == "hook" and moment_names(line[1]) == (MOVING,)):
        return
    spans = {condition.span for condition in standing.conditions}
    tests = (expr for site in survey.sites(Branch) if site.op.span == line.span for expr in site.op.test.walk())
    for span in {expr.span for expr in tests if expr.span in spans and expr.reads & Aspect.TABLE}:
        end = "ends" if line[0].kind == "AFTER" else "starts"
        message = f"this is tested once, where the move {end}, and not along the path"
        hint = f'if that is enough, drop the "during {MOVING}"; for more, split the move into shorter ones'
        yield Hole("ends-only", span, standing.rule.name, message, hint)

"""What rules text used to do, for the saves that were made before it was corrected.

A save names the corrections that it was played under, and is replayed without the others, so it
opens at the very position that it was left in. Nothing else compiles with an old reading.

To correct what an operation or an instruction does: mend its class, keep the old way here as a
subclass, and add a Correction. For how lines are read, give a rewrite of the syntax tree instead.
A correction's name is in saves, so it never changes.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, cast

from rulelang.engine.instructions.acting import Perform, TakeActions
from rulelang.engine.instructions.changes import Assign, ResetOnLeaving
from rulelang.engine.instructions.instruction import Offering
from rulelang.engine.instructions.interrupting import Lookout
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.options import Menu
from rulelang.engine.instructions.placing import PutAt, PutNew
from rulelang.engine.instructions.walking import OnItsWay, Walk
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.expression import Closures, Function, walk
from rulelang.engine.operations.geometry import Relates
from rulelang.engine.operations.groups import Filter, Lowest, Members, WithTheRemoved
from rulelang.engine.operations.members import (
    EvenIfRemoved,
    Gone,
    Remaining,
    StillBorne,
    Things,
    WeaponsInHand,
    Whereabouts,
)
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.offer_prompts import Offers
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.gathering import Rewrite
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.lines import CONDITIONS, clauses_on_itself, without_articles
from rulelang.language.syntax.tree import ABSENT, Lines, Node
from rulelang.table.asked import AskedTable
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import Leg, LegKind
from rulelang.table.shapes import Shape, misfit
from rulelang.table.table import Question, Table, Unknown
from rulelang.table.things import Thing


class Correction(NamedTuple):
    says: str  # what is now so, for a player whose save it would change
    old_ways: Mapping[type, type] = {}  # for a class of operation or instruction, a subclass that acts as it once did
    rewrite: Rewrite | None = None  # makes the lines say what they were once taken to mean


class _GoneFromTheScenario(Gone):
    def result(self, world: World, whose: Thing) -> tuple[Thing, ...]:
        return tuple(thing for thing in super().result(world, whose) if thing in world.setup.roster)


class _PricedAtTheStart(Move):
    @cached_property
    def priced_by_place(self) -> Set[LegKind]:
        return set()


class _CrossingOnlyOnEntry(Move):
    def legs_from(self, state: State, base: Shape | None, legs: tuple[Leg, ...]) -> tuple[Leg, ...]:
        return legs


class _WhollyClear(PutNew):
    def fits(self, table: MeasuredTable, thing: Thing, shape: Shape) -> bool:
        return misfit(shape, table.ground_for(thing)) is None


class _NotAtTheFallen(PutAt):
    def spots(self, table: Table) -> Mapping[Thing, Shape | None]:
        return table.placed


class _NowhereOnceRemoved(Whereabouts):
    def build(self, code: Closures) -> Function:
        return Things.build(self, code)


class _OfTheWholeSide(WeaponsInHand):
    def build(self, code: Closures) -> Function:
        unit = code.function(self.whose)
        return lambda world, names: world.things(self.kind, world.roster[unit(world, names)].side)


class _LostWithTheirBearer(StillBorne):
    result = Remaining.result


class _SkippedAsRemoved(EvenIfRemoved):
    result = Remaining.result


class _OnlyThoseLeft(WithTheRemoved):
    def result(self, *groups: Members) -> Members:
        return groups[0]


class _OnePieceAtATime(Relates):
    def result(self, world: World, thing: Thing, others: Sequence[Thing]) -> bool:
        if self.relation == "wholly inside" and isinstance(world.table, MeasuredTable):
            return any(world.table.relates(thing, self.relation, (other,)) for other in others)
        return super().result(world, thing, others)


class _ZeroForNobody(Lowest):
    def result(self, members: tuple[Thing, ...], values: list[float]) -> float:
        return min(values, default=0)


class _SkippedByAnEnd(ResetOnLeaving):
    def run(self, state: State, frame: Frame) -> None:
        frame.pc += 1


class _FirstWayOnly(TakeActions):
    def ways_here(self) -> int:
        return 1


class _WhateverItsHook(TakeActions):
    def is_reached(self, state: State, names: Locals) -> bool:
        return True


class _NobodyInState(TakeActions):
    def things_named(self) -> list[Assign]:
        return []


class _AskedAfterEveryMove(Said):
    """An answer proves nothing else, lasts until anything moves, and can be any number."""

    def build_asking(self, code: Closures) -> Function:
        inner, only_table = code.function(self.inner), not (self.reads & Aspect.PLAY or self.hides_a_rule)
        about_terrain = any(isinstance(expr, Things) and expr.kind == "terrain" for expr in self.walk())
        always_asks = only_table and about_terrain and not self.type.many

        def answer(world: World, names: Locals) -> Any:
            try:
                if not always_asks:
                    return inner(world, names)
            except Unknown as unknown:
                if unknown.questions and not only_table:
                    raise
            words = self.words(lambda expr: code.function(expr)(world, names), names)
            text = words.as_first_released()
            key = text, frozenset(other for _, other in words.others)
            candidates = code.function(self.inner.args[0])(world, names) if self.type.many else ()
            if fact := cast(AskedTable, world.table).facts.get(key):
                return fact.answer
            raise Unknown(Question(key, text, words.answer, candidates, self.is_secret))

        return answer


class _OneMemberAtATime(Filter):
    def build_asking(self, code: Closures) -> None:
        return None


class _StillUntilItArrives(Walk):
    def leave_the_spot(self, state: State, frame: Frame) -> None:
        pass


class _FromTheWaypoint(OnItsWay):
    def legs_ahead(self, state: State, frame: Frame) -> tuple[Leg, ...]:
        return tuple(frame.locals[self.way.slot].to_come)


class _OnTrust(Offering):
    def make_sure_of_one(self, prompt: Offers) -> None:
        pass


def _mixed_in(old_way: type, *instructions: type) -> dict[type, type]:
    return {new: type(new.__name__, (old_way, new), {}) for new in instructions}


def _counting_as_always(tree: Lines) -> Lines:
    def without_them(lines: Lines) -> Lines:
        kept = (line for line in lines if line.kind != "counts_as")
        return tuple(replace(line, body=without_them(line.body)) if line.kind in CONDITIONS else line for line in kept)

    def hoisted(rule: Node) -> Node:
        found = tuple(line for line in rule.lines() if line.kind == "counts_as")
        return replace(rule, body=(*found, *without_them(rule.body))) if found else rule

    return tuple(hoisted(top) if top.kind in ("rule", "card") else top for top in tree)


def _having_as_being(tree: Lines) -> Lines:
    def rewritten(node: Node) -> Node:
        parts = [
            replace(part, text="that are")
            if part.kind == "THAT_IS" and after.text in ("no", "any")
            else rewritten(part)
            for part, after in zip(node.parts, (*node.parts[1:], ABSENT), strict=False)
        ]
        return replace(node, parts=tuple(parts), body=tuple(map(rewritten, node.body)))

    def says_it(top: Node) -> bool:
        return any(re.search(r"that +ha(s|ve) +(no|any)\b", line.span.text) for line in top.lines())

    return tuple(rewritten(top) if says_it(top) else top for top in tree)


def _itself_as_the_action(tree: Lines) -> Lines:
    def rewritten(node: Node, tests: Set[Node]) -> Node:
        if node in tests:
            return replace(node, parts=(replace(node[0], kind="THE_ACTION"), *node.parts[1:]))
        parts, body = (tuple(rewritten(one, tests) for one in some) for some in (node.parts, node.body))
        return node and replace(node, parts=parts, body=body)

    found = ((top, {test for line in top.lines() for test in clauses_on_itself(line)}) for top in tree)
    return tuple(rewritten(top, tests) if tests else top for top, tests in found)


def _after_it_with_any(tree: Lines) -> Lines:
    def is_of_one(node: Node) -> bool:
        return node.kind == "after" and bool(node[1]) and without_articles(node[1].span.text) in KIND_OF_WORD

    def rewritten(node: Node) -> Node:
        if is_of_one(node):
            noun = node[1][-1]
            return replace(node, parts=(node[0], replace(node[1], parts=(Node("WORD", noun.span, text="a"), noun))))
        return node and replace(node, parts=tuple(map(rewritten, node)), body=tuple(map(rewritten, node.body)))

    def says_it(top: Node) -> bool:
        return any(is_of_one(part) for line in top.lines() for part in line.walk())

    return tuple(rewritten(top) if says_it(top) else top for top in tree)


OWN_NAMES_WIN = "own names win"  # the compiler asks for this one by name
CORRECTIONS = {
    OWN_NAMES_WIN: Correction("a designer's own name now wins over a built-in word"),
    "removed new pieces": Correction(
        "removed markers and terrain now include those that the rules set up", {Gone: _GoneFromTheScenario}
    ),
    "priced where it begins": Correction(
        'a "while" round an "allow" is now tested where the leg begins', {Move: _PricedAtTheStart}
    ),
    "crossing from inside": Correction(
        "a move that starts inside a piece now sets off Crossing", {Move: _CrossingOnlyOnEntry}
    ),
    "hooked at the edge": Correction(
        "a hook on a crossing or a climb now runs where the model meets the piece",
        _mixed_in(_FromTheWaypoint, Walk, Lookout),
    ),
    "flat markers": Correction("a marker now needs only its centre to be clear", {PutNew: _WhollyClear}),
    "put at the fallen": Correction("a thing can now be put where a removed one fell", {PutAt: _NotAtTheFallen}),
    "fallen units": Correction("a removed unit is now measured from where it fell", {Whereabouts: _NowhereOnceRemoved}),
    "best roll of nobody": Correction(
        "no roll now reaches the lowest target roll of an empty group", {Lowest: _ZeroForNobody}
    ),
    "with that one": Correction(
        '"after ... with weapon" now means the weapon in hand, and not any weapon', rewrite=_after_it_with_any
    ),
    "positions in turn": Correction(
        "a position now starts at the turn in which its model would act", {TakeActions: _FirstWayOnly}
    ),
    "counts as while": Correction(
        '"counts as" now heeds the "while" or "during" round it', rewrite=_counting_as_always
    ),
    "facts are kept": Correction(
        "a real table now keeps the answers that are still true, and asks different questions",
        {
            Said: _AskedAfterEveryMove,
            Filter: _OneMemberAtATime,
            Walk: _StillUntilItArrives,
            **_mixed_in(_OnTrust, Menu, Perform, TakeActions),
        },
    ),
    "their own": Correction('in "units that have no model", the models are now their own', rewrite=_having_as_being),
    "a unit's weapons": Correction(
        'with a unit in hand, "weapons" are now its own, and not its side\'s', {WeaponsInHand: _OfTheWholeSide}
    ),
    "weapons of the fallen": Correction(
        "a loop or a hook now reaches the weapons of a removed model", {StillBorne: _LostWithTheirBearer}
    ),
    "the removed by name": Correction(
        "a loop now reaches the removed in a group that was named earlier", {EvenIfRemoved: _SkippedAsRemoved}
    ),
    "removed or not": Correction(
        'a test such as "(removed or Shaken)" now finds the removed too', {WithTheRemoved: _OnlyThoseLeft}
    ),
    "across a join": Correction(
        'a base across two pieces that meet can now be "wholly inside" them', {Relates: _OnePieceAtATime}
    ),
    "positions heed hooks": Correction(
        "a position no longer starts in a hook that does not apply", {TakeActions: _WhateverItsHook}
    ),
    "positions name things": Correction(
        'a position now runs a line such as "set Active Side to it" on its way', {TakeActions: _NobodyInState}
    ),
    "an option itself": Correction(
        'in a menu that repeats, "after itself" is now about the option', rewrite=_itself_as_the_action
    ),
    "resets on leaving": Correction(
        'state now resets after a step that an "end" leaves early', {ResetOnLeaving: _SkippedByAnEnd}
    ),
}


def as_it_was_read(uncorrected: frozenset[str], tree: Lines) -> Lines:
    for name, correction in CORRECTIONS.items():
        if correction.rewrite and name in uncorrected:
            tree = correction.rewrite(tree)
    return tree


def with_old_readings(program: Program, uncorrected: frozenset[str], *more: Routine) -> Program:
    """Changes a program that has just been compiled, and any further routines of it."""
    program.uncorrected = uncorrected
    subclasses: dict[type, list[type]] = defaultdict(list)
    for name in sorted(uncorrected):
        for new, old in CORRECTIONS[name].old_ways.items():
            subclasses[new].append(old)
    old_ways = {new: type(new.__name__, tuple(old), {}) for new, old in subclasses.items()}
    for part in _parts(program, [*program.routines, *more]) if old_ways else ():
        part.__class__ = old_ways.get(type(part), type(part))
    return program


def _parts(program: Program, routines: Sequence[Routine]) -> list[object]:
    ops = [op for routine in routines for op in routine.ops]
    roots = [expr for op in ops for expr in (op.subject, *op.reads())]
    roots += [measure for routine in routines for measure in routine.measures.values()]
    roots += [*(start for _, start in program.starts.values()), *program.modified_stats.values()]
    return [*ops, *walk(roots)]

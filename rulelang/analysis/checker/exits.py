"""Loops, activations and games with no way out."""

import operator
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import NamedTuple

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.order import NOTHING_DONE, Order, OrderSearch
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import BeginsActions, TakeActions
from rulelang.engine.instructions.changes import Forget
from rulelang.engine.instructions.choices import Pick
from rulelang.engine.instructions.control import End, Loop, Victory
from rulelang.engine.instructions.options import Bind, Menu
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.groups import AnyOf, Filter
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import StateOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Op
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import ANY_ACTION, Field
from rulelang.language.diagnostics import listed

# A condition hangs on names one by one, so these two say nothing more about whether it can change.
_NOT_BY_NAME = ~(Aspect.VALUES | Aspect.SECRET | Aspect.SEQUENCE)


class _Touched(NamedTuple):
    """What some conditions read, or what some instructions change."""

    aspects: int
    names: frozenset[Name]

    def meets(self, other: "_Touched") -> bool:
        return bool(self.aspects & other.aspects & _NOT_BY_NAME or self.names & other.names)


def holes(survey: Survey, ranges: Ranges, search: OrderSearch) -> Iterator[Hole]:
    exits, game = _Exits(survey, ranges, search), survey.book.game
    yield from filter(None, map(exits.loop, survey.sites(Loop)))
    yield from filter(None, map(exits.menu, survey.sites(Menu)))
    yield from filter(None, map(exits.activation, survey.sites(TakeActions)))
    if not survey.sites(Victory):
        hint = 'end the game with a line like "victory goes to sides with highest Score"'
        yield Hole(
            "no-victory", game[0].span, game[0].text, f"nobody can win {game[0].text}: it is always a draw", hint
        )


def _hangs_on(tests: list[Expr]) -> _Touched:
    aspects = reduce(operator.or_, (test.reads for test in tests), Aspect.NOTHING)
    return _Touched(aspects, frozenset().union(*(test.free for test in tests)))


def _changes(ops: list[Op]) -> _Touched:
    aspects = reduce(operator.or_, (op.facts.alters for op in ops), Aspect.NOTHING)
    names = frozenset(name for op in ops if not isinstance(op, Forget) for name in op.writes())
    return _Touched(aspects, names)


def _ways_out(ops: Iterable[Op]) -> set[str | None]:
    """The names of the blocks that these instructions end. None stands for the whole game."""
    return {op.block if isinstance(op, End) else None for op in ops if isinstance(op, End | Victory)}


def _leaves(ways_out: set[str | None], op: Op) -> bool:
    actions = [ANY_ACTION for region in op.within if region.kind == "action"]
    return not ways_out.isdisjoint([None, *actions, *(region.name for region in op.within)])


def _waits_for_all(test: Expr) -> bool:
    """`any Ready model`: casualties could end such a loop, but only once every last one has fallen."""
    some = unwrapped(test)
    if not isinstance(some, AnyOf) or not isinstance(group := unwrapped(some.group), Filter):
        return False
    return isinstance(unwrapped(group.group), Things) and isinstance(unwrapped(group.each), StateOf)


class _Exits:
    def __init__(self, survey: Survey, ranges: Ranges, search: OrderSearch) -> None:
        self.survey, self.ranges, self.search, self.order = survey, ranges, search, search.order

    @cached_property
    def _action_ops(self) -> list[Op]:
        return [op for routine in self.survey.program.actions.values() for op in routine.ops]

    @cached_property
    def _actions_change(self) -> _Touched:
        """An action's slots are its own."""
        aspects, names = _changes(self._action_ops)
        return _Touched(aspects | Aspect.HISTORY, frozenset(name for name in names if isinstance(name, Field)))

    @cached_property
    def _actions_end(self) -> set[str | None]:
        return _ways_out(self._action_ops) - {ANY_ACTION}

    def _escapes(self, body: list[Op], at: Op) -> bool:
        acts = any(isinstance(op, BeginsActions) for op in body)
        return _leaves(_ways_out(body) | (self._actions_end if acts else set()), at)

    def _can_change(self, tests: list[Expr], body: list[Op]) -> bool:
        read = _hangs_on(tests)
        if read.meets(_changes(body)):
            return True
        if all(map(_waits_for_all, tests)):
            read = read._replace(aspects=read.aspects & ~Aspect.MEMBERS)
        return any(isinstance(op, BeginsActions) for op in body) and read.meets(self._actions_change)

    def loop(self, site: Found[Loop]) -> Hole | None:
        op = site.op
        body = site.routine.ops[op.to.pc : site.pc]
        own = [inner for inner in body if inner.span == op.span and any(way.pc > site.pc for way in inner.exits())]
        if not body or any(isinstance(inner, Pick) for inner in own):  # a menu, or a `for each`
            return None
        about = op.within[-1].name if op.within else self.survey.book.name
        if not own:
            if self._escapes(body, op):
                return None
            hint = f'add a line like "if round is at least 5: end {about}", or a "victory goes to"'
            return Hole("endless-game", op.span, about, "nothing ends these rounds, so the game never ends", hint)
        test = own[0].reads()[0]
        if self._can_change([test], body) or self.order.verdict(test, NOTHING_DONE) is False:
            return None
        state = listed(sorted(field.name for field in test.free if isinstance(field, Field)))
        message = f"once it repeats, this never stops: nothing under it changes {state or 'what its condition reads'}"
        hint = f'change {state or "that"} inside the loop, or leave it with "end {about}"'
        # An `end` such as "last side standing" is no way to finish each turn.
        escapes = _leaves(_ways_out(body), op) if _waits_for_all(test) else self._escapes(body, op)
        return None if escapes else Hole("endless-loop", op.span, about, message, hint)

    def menu(self, site: Found[Menu]) -> Hole | None:
        op, ops = site.op, site.routine.ops
        if op.optional or not op.offers or not isinstance(ops[site.pc - 1], Loop):
            return None
        body = ops[op.offers[0].entry.pc : site.pc]
        endless = [offer.name for offer in op.offers if self._stays_open(offer, body)]
        if not endless or self._escapes(body, op):
            return None
        message = f"this never stops: {endless[0]} can always be chosen again, and the player may not decline"
        hint = f'write "may choose repeatedly", or give {endless[0]} a cost'
        return Hole("endless-loop", op.span, endless[0], message, hint)

    def _stays_open(self, offer: Offer, body: list[Op]) -> bool:
        possible = all(self.order.verdict(clause.test, NOTHING_DONE) is not False for clause in offer.clauses)
        picked = {parameter.slot for parameter in offer.parameters}
        others = [op for op in body if not (isinstance(op, Bind) and op.slot in picked)]
        return possible and not offer.opening and not self._can_change(offer.conditions(), others)

    def activation(self, site: Found[TakeActions]) -> Hole | None:
        """A model with nothing left to do may always stop, so it takes a free action to trap it."""
        op = site.op
        must = op.must
        stops = _leaves(self._actions_end, op)
        own = Order.at(self.survey.program, op)
        for action in self.order.offers if must and not stops else ():
            if self._is_free_for_ever(action):
                for clause in must:
                    if not self._can_meet(clause.test, own, action):
                        message = f"an activation can go on for ever: {action} is free, and after it this cannot be met"
                        hint = f'give {action} a cost or "not after itself", or loosen this line'
                        return Hole("endless-activation", clause.span, action, message, hint)
        return None

    def _is_free_for_ever(self, action: str) -> bool:
        offer, done = self.order.offers[action], frozenset([action])
        if action in self.search.ruled_out or action in self.order.last or not self.order.allows(action, NOTHING_DONE):
            return False
        unsure = [clause.test for clause in offer.clauses if not self.order.verdict(clause.test, done)]
        unsure += [parameter.choices for parameter in offer.parameters]
        is_free = all(self.ranges.of(cost.amount).high <= 0 for cost in offer.costs)
        return is_free and self.order.allows(action, done) and not _hangs_on(unsure).meets(self._actions_change)

    def _can_meet(self, test: Expr, own: Order, action: str) -> bool:
        start = frozenset([action])
        if own.verdict(test, start) is None:
            return _hangs_on([test]).meets(self._actions_change)
        helpers = own.needs([test])
        return self.search.reaches(lambda done: own.verdict(test, done) is not False, helpers, start)

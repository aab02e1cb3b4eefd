"""Loops, activations and games with no way out."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.order import NOTHING_DONE, Order, Search
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import (
    CHANGING,
    STARTS_ACTIONS,
    Site,
    Survey,
    conditions_of,
    nodes_of,
    places_changed_by,
)
from rulelang.language.diagnostics import listed
from rulelang.language.operators import unwrapped
from rulelang.language.program import Clause, Expr, Offer, Op, Reads
from rulelang.language.rulebook import ANY_ACTION, Field

# Beside state and names, a condition can hang on these. For each: the expressions that read it, then
# the instructions that change it.
_PIECES, _PLACES, _HISTORY = "pieces", "places", "history"
_ASPECTS = {
    _PIECES: (("things", "enemy", "friend", "removed"), ("remove", "put new", "place")),
    _PLACES: (("on table", "enemy", "friend", "able"), ("move", "place", "put", "put new", "lift", "remove")),
    _HISTORY: (("after", "able"), ("activate", *STARTS_ACTIONS)),
    "cards": (("has card", "holding", "in play"), ("give", "withdraw", "remove")),
    "round": (("round",), ("round",)),
}


def holes(survey: Survey, ranges: Ranges, search: Search) -> Iterator[Hole]:
    exits, game = _Exits(survey, ranges, search), survey.book.game
    for kind, check in (("loop", exits.loop), ("menu", exits.menu), ("actions", exits.activation)):
        yield from filter(None, map(check, survey.sites[kind]))
    if not survey.sites["victory"]:
        hint = 'end the game with a line like "victory goes to sides with highest Score"'
        yield Hole(
            "no-victory", game[0].span, game[0].text, f"nobody can win {game[0].text}: it is always a draw", hint
        )


def _hangs_on(tests: list[Expr]) -> set[object]:
    ops = {expr.op for expr in nodes_of(tests)}
    found: set[object] = {aspect for aspect, (readers, _) in _ASPECTS.items() if ops.intersection(readers)}
    found.update(_PLACES for test in tests if test.reads & Reads.TABLE)
    return found.union(*(test.free for test in tests))


def _changes(ops: list[Op]) -> set[object]:
    kinds = {op.kind for op in ops}
    found: set[object] = {op.data if op.kind == "reset" else op.slot for op in ops}
    found.update(place.data for op in ops if op.kind in (*CHANGING, "pay") for place in places_changed_by(op))
    return found | {aspect for aspect, (_, changers) in _ASPECTS.items() if kinds.intersection(changers)}


def _ways_out(ops: Iterable[Op]) -> set[str | None]:
    """The names of the blocks that these instructions end. None stands for the whole game."""
    return {op.data if op.kind == "end" else None for op in ops if op.kind in ("end", "victory")}


def _leaves(ways_out: set[str | None], op: Op) -> bool:
    actions = [ANY_ACTION for region in op.within if region.kind == "action"]
    return not ways_out.isdisjoint([None, *actions, *(region.name for region in op.within)])


def _waits_for_all(test: Expr) -> bool:
    """`any Ready model`: casualties could end such a loop, but only once every last one has fallen."""
    group = unwrapped(unwrapped(test).args[0]) if unwrapped(test).op == "any" else test
    return group.op == "filter" and unwrapped(group.args[0]).op == "things" and unwrapped(group.args[1]).op == "state"


class _Exits:
    def __init__(self, survey: Survey, ranges: Ranges, search: Search) -> None:
        self.survey, self.ranges, self.search, self.order = survey, ranges, search, search.order

    @cached_property
    def _action_ops(self) -> list[Op]:
        return [op for routine in self.survey.program.actions.values() for op in routine.ops]

    @cached_property
    def _actions_change(self) -> set[object]:
        return {change for change in _changes(self._action_ops) if not isinstance(change, int)} | {_HISTORY}

    @cached_property
    def _actions_end(self) -> set[str | None]:
        return _ways_out(self._action_ops) - {ANY_ACTION}

    def _escapes(self, body: list[Op], at: Op) -> bool:
        acts = any(op.kind in STARTS_ACTIONS for op in body)
        return _leaves(_ways_out(body) | (self._actions_end if acts else set()), at)

    def _can_change(self, tests: list[Expr], body: list[Op]) -> bool:
        if any(test.free & {op.slot for op in body} for test in tests):
            return True
        changes = _changes(body)
        if any(op.kind in STARTS_ACTIONS for op in body):
            changes |= self._actions_change - ({_PIECES} if all(map(_waits_for_all, tests)) else set())
        return bool(changes & _hangs_on(tests))

    def loop(self, site: Site) -> Hole | None:
        op = site.op
        body = site.routine.ops[op.jump.pc : site.pc] if op.jump else []
        own = [inner for inner in body if inner.jump and inner.jump.pc > site.pc and inner.span == op.span]
        if not body or any(inner.kind == "choose" for inner in own):  # a menu, or a `for each`
            return None
        about = op.within[-1].name if op.within else self.survey.book.name
        if not own:
            if self._escapes(body, op):
                return None
            hint = f'add a line like "if round is at least 5: end {about}", or a "victory goes to"'
            return Hole("endless-game", op.span, about, "nothing ends these rounds, so the game never ends", hint)
        test = own[0].args[0]
        if self._can_change([test], body) or self.order.verdict(test, NOTHING_DONE) is False:
            return None
        state = listed(sorted(field.name for field in test.free if isinstance(field, Field)))
        message = f"once it repeats, this never stops: nothing under it changes {state or 'what its condition reads'}"
        hint = f'change {state or "that"} inside the loop, or leave it with "end {about}"'
        # An `end` such as "last side standing" is no way to finish each turn.
        escapes = _leaves(_ways_out(body), op) if _waits_for_all(test) else self._escapes(body, op)
        return None if escapes else Hole("endless-loop", op.span, about, message, hint)

    def menu(self, site: Site) -> Hole | None:
        op, ops = site.op, site.routine.ops
        if op.optional or not op.data or ops[site.pc - 1].kind != "loop":
            return None
        body = ops[op.data[0].entry.pc : site.pc]
        endless = [offer.name for offer in op.data if self._stays_open(offer, body)]
        if not endless or self._escapes(body, op):
            return None
        message = f"this never stops: {endless[0]} can always be chosen again, and the player may not decline"
        hint = f'write "may choose repeatedly", or give {endless[0]} a cost'
        return Hole("endless-loop", op.span, endless[0], message, hint)

    def _stays_open(self, offer: Offer, body: list[Op]) -> bool:
        possible = all(self.order.verdict(clause.test, NOTHING_DONE) is not False for clause in offer.clauses)
        picked = {parameter.slot for parameter in offer.parameters}
        others = [op for op in body if op.slot not in picked]
        return possible and not offer.opening and not self._can_change(conditions_of(offer), others)

    def activation(self, site: Site) -> Hole | None:
        """A model with nothing left to do may always stop, so it takes a free action to trap it."""
        op = site.op
        must: tuple[Clause, ...] = op.data.must
        stops = _leaves(self._actions_end, op)
        own = Order(self.survey.program, op.subject.data)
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
        return is_free and self.order.allows(action, done) and not _hangs_on(unsure) & self._actions_change

    def _can_meet(self, test: Expr, own: Order, action: str) -> bool:
        start = frozenset([action])
        if own.verdict(test, start) is None:
            return bool(_hangs_on([test]) & self._actions_change)
        helpers = own.needs([test])
        return self.search.reaches(lambda done: own.verdict(test, done) is not False, helpers, start)

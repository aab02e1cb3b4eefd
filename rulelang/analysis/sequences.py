"""The orders in which one model or unit can take actions in one activation.

They are those of a plain model. Whatever hangs on the table or on state is taken to allow an action,
and what a trait, a card or a `while` bars, waives or charges extra is left out of account.
"""

from collections import Counter
from math import inf, isfinite
from typing import NamedTuple

from rulelang.analysis.checker.order import NOTHING_DONE, Done, Order, Verdict
from rulelang.analysis.checker.ranges import Range, Ranges, changed
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import Reacting, TakeActions
from rulelang.engine.instructions.instruction import Naming
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import Waivable
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import AnyOf, Filter
from rulelang.engine.operations.members import Remaining, Things
from rulelang.engine.operations.names import StateOf, is_slot
from rulelang.engine.operations.notes import RuleLine, unwrapped
from rulelang.engine.program.offer import Cost
from rulelang.engine.program.program import ACTOR, Program
from rulelang.engine.world.setup import Setup
from rulelang.language.declarations.rulebook import Field

LONGEST = 6
MOST_SEQUENCES = 20_000
_MOST_TRIES = 200_000

Actions = tuple[str, ...]


class Activations(NamedTuple):
    sequences: list[Actions]  # shortest first, then in the order of the rules
    resource: str | None  # what the budget is counted in; None where actions cost nothing
    budget: float | None
    cut_at: int | None  # where there are longer sequences, the length up to which the list is whole


def activations(
    program: Program,
    budget: int | None = None,
    longest: int = LONGEST,
    setup: Setup | None = None,
    actor: str | None = None,
) -> Activations:
    """Each run of one or more actions with which an activation can end.

    The budget is in the state that most actions cost. It defaults to what that state starts as, for the best model
    of `setup` if it is a stat; where that is not known, to the price of the dearest action or of two of the cheapest.
    Where both models and units have activations, `actor` picks one kind. Without it, those of the second come last.
    """
    if (budget or 0) < 0 or longest < 1:
        raise ValueError("a budget is at least 0, and a sequence has at least 1 action")
    survey = Survey(program, setup)
    first, *rest = (
        _of_one_kind(_Walk(survey, kind), budget, longest) for kind in ([actor] if actor else actors_of(program))
    )
    for other in rest:
        cuts = [cut for cut in (first.cut_at, other.cut_at) if cut is not None]
        first = first._replace(sequences=first.sequences + other.sequences, cut_at=min(cuts, default=None))
    return first


def actors_of(program: Program) -> list[str]:
    """The kinds of thing that the game's sequence gives an activation."""
    kinds = (op.subject.type.kind for op in program.sequence.ops if isinstance(op, TakeActions))
    return list(dict.fromkeys(kinds)) or ["model"]


def _of_one_kind(walk: "_Walk", budget: int | None, longest: int) -> Activations:
    funds = inf if not walk.resource else walk.usual_budget() if budget is None else budget
    found, cut_at = walk.sequences(funds, longest)
    if not walk.resource:
        return Activations(found, None, None, cut_at)
    return Activations(found, walk.resource.name, funds, cut_at)


def plain_price(cost: Cost, order: Order, ranges: Ranges, done: Done = NOTHING_DONE) -> Range:
    price = Range(0, 0)
    for modifier, guard, amount in cost.amount.entries:
        if order.verdict(guard, done):
            price = changed(modifier.how, price, ranges.of(amount))
    return price


class _PlainOrder(Order):
    """Knows too what the model was picked for: one chosen from the Ready models is Ready, so some model is."""

    def __init__(self, program: Program, picked_for: set[Field]) -> None:
        super().__init__(program)
        self.picked_for = picked_for

    def judge(self, test: Expr, done: Done) -> Verdict:
        if isinstance(test, Waivable) and isinstance(test.waivers[0], RuleLine):
            return any(self.verdict(waiver, done) for waiver in test.waivers) or self.verdict(test.clause, done)
        if isinstance(test, Reacting) and is_slot(test.args[0], ACTOR):
            return False
        if isinstance(test, AnyOf) and isinstance(group := unwrapped(test.group), Filter):
            among = unwrapped(group.group)
            has_actor = isinstance(among, Things) and among.kind == "model" and among.free <= {ACTOR}
            return (has_actor and _flag_of(group.each, group.binds) in self.picked_for) or None
        return _flag_of(test, ACTOR) in self.picked_for or super().judge(test, done)


def _flag_of(test: Expr, slot: int | None) -> Field | None:
    test = unwrapped(test)
    return test.field if isinstance(test, StateOf) and is_slot(test.owner, slot) else None


def _picked_for(site: Found[TakeActions], survey: Survey) -> set[Field]:
    """The yes-or-no state that the model had to have to be picked, and that nothing can have changed since."""
    named, flags = site.op.subject, set()
    for op in reversed(site.op.lead_in):
        if isinstance(op, Naming) and is_slot(named, op.slot):
            named = unwrapped(op.source)
            named = unwrapped(named.args[0]) if isinstance(named, Remaining) else named
            while isinstance(named, Filter):
                flags.add((_flag_of(named.each, named.binds), site.routine.ops.index(op)))
                named = unwrapped(named.group)
    return {
        flag
        for flag, chosen in flags
        if flag and not any(change.routine.offer or chosen < change.pc < site.pc for change in survey.changes[flag])
    }


class _Walk:
    def __init__(self, survey: Survey, actor: str) -> None:
        program, sites = survey.program, survey.sites(TakeActions)
        site = next((site for site in sites if not site.routine.offer and site.op.subject.type.kind == actor), None)
        self.ranges = Ranges(survey)
        self.order = _PlainOrder(program, _picked_for(site, survey) if site else set())
        offered = program.graph.offered_by(site.op.phase) if site else ()
        self.actions = [action for action in offered if program.book.actor_of(action) == actor]
        self.must = [clause.test for clause in site.op.must] if site else []
        self.ending = Order.at(program, site.op) if site else self.order
        costs = [cost for action in self.actions for cost in self.order.offers[action].costs]
        paid_in = Counter(cost.account.field for cost in costs if isinstance(cost.account, StateOf))
        self.resource: Field | None = paid_in.most_common(1)[0][0] if paid_in else None
        self._open: dict[Done, list[tuple[str, float]]] = {}

    def usual_budget(self) -> float:
        start = self.ranges.survey.program.starts.get(self.resource) if self.resource else None
        first = unwrapped(start[1]) if start else None
        most = self.ranges.of(first.base if isinstance(first, Modified) else first).high if first else inf
        prices = [price for action in self.actions if (price := self._price(action, NOTHING_DONE))] or [0]
        return most if isfinite(most) and most > 0 else max(*prices, 2 * min(prices))

    def _price(self, action: str, done: Done) -> float:
        costs = [cost for cost in self.order.offers[action].costs if cost.account.name is self.resource]
        return sum(max(0, plain_price(cost, self.order, self.ranges, done).low) for cost in costs)

    def _next(self, sequence: Actions, funds: float) -> list[tuple[str, float]]:
        if sequence and sequence[-1] in self.order.last:
            return []
        done = frozenset(sequence)
        if done not in self._open:
            self._open[done] = [(a, self._price(a, done)) for a in self.actions if self.order.allows(a, done)]
        return [(action, funds - price) for action, price in self._open[done] if price <= funds]

    def _may_end(self, sequence: Actions) -> bool:
        return all(self.ending.verdict(test, frozenset(sequence)) is not False for test in self.must)

    def sequences(self, funds: float, longest: int) -> tuple[list[Actions], int | None]:
        """A whole length at a time, so that a list that is cut short still compares fairly with another."""
        found: list[Actions] = []
        layer: list[tuple[Actions, float]] = [((action,), left) for action, left in self._next((), funds)]
        weight, work = sum(1 + len(self.order.offers[action].clauses) for action in self.actions), 0
        for length in range(1, longest + 1):
            work += len(layer) * length + len({frozenset(sequence) for sequence, _ in layer}) * weight
            if work > _MOST_TRIES or len(found) + len(layer) > MOST_SEQUENCES:
                return found, length - 1
            longer: list[tuple[Actions, float]] = []
            for sequence, left in layer:
                following = self._next(sequence, left)
                if not following or self._may_end(sequence):
                    found.append(sequence)
                if len(longer) <= MOST_SEQUENCES:
                    longer += [((*sequence, action), rest) for action, rest in following]
            if not (layer := longer):
                return found, None
        return found, longest

"""Actions and options that can never be taken."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.logic import Logic
from rulelang.analysis.checker.order import NOTHING_DONE, Order, OrderSearch, Purse
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.options import Menu, Pay
from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.names import Constant, StateOf, StatOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.offer import Clause, Cost, Offer
from rulelang.engine.program.program import ACTOR
from rulelang.engine.world.values import number
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span


class Impossible:
    """`holes` has one reason for each such action. `search` knows to leave them out."""

    def __init__(self, survey: Survey, ranges: Ranges, order: Order) -> None:
        self.survey, self.ranges, self.order, self.logic = survey, ranges, order, Logic(ranges)
        self.funds = Ranges(survey) if survey.setup else ranges  # a scenario's stats settle only what can be spent
        performances = [site.op.performance for site in survey.sites(Perform)]
        self._gifts = {name for performance in performances if performance.free for name in performance.actions}
        self._offered = self._reachable()
        faults = {name: hole for name, offer in order.offers.items() if (hole := self._fault(offer))}
        banned = [name for name, offer in order.offers.items() if _is_banned(offer)]
        self.search = OrderSearch(order, [*faults, *banned], self._purses())
        stuck = [
            name for name in order.offers if name not in self.search.ruled_out and not self.search.is_possible(name)
        ]
        self.holes = [*faults.values(), *map(self._out_of_order, stuck), *self._options()]
        self.search.ruled_out.update(stuck)

    def _reachable(self) -> set[str]:
        program = self.survey.program
        edges = [(e.start, e.end) for e in program.graph.edges() if e.kind in ("offers", "grants")]
        phases = {start for start, _ in edges if start not in program.actions or start == program.name}
        return {name for layer in nx.bfs_layers(nx.DiGraph(edges), list(phases)) for name in layer}

    def _fault(self, offer: Offer) -> Hole | None:
        if _is_banned(offer):
            return None
        if offer.name not in self._offered:
            hint = f'let a model "take actions" in the game, or write: perform {offer.name}'
            return _never("never-offered", offer, offer.span, "nothing offers it", hint)
        return self._contradiction(offer) or (None if offer.name in self._gifts else self._too_costly(offer))

    def _options(self) -> Iterator[Hole]:
        """An option is written out wherever its step is used, and is a hole only if it is one everywhere."""
        uses: dict[Span, list[Offer]] = defaultdict(list)
        for site in self.survey.sites(Menu):
            for offer in site.op.offers:
                uses[offer.span].append(offer)
        for offers in uses.values():
            faults = (None if _is_banned(o) else self._contradiction(o) or self._too_costly(o) for o in offers)
            if (first := next(faults)) and all(faults):
                yield first

    def _contradiction(self, offer: Offer) -> Hole | None:
        clauses = self.logic.clash(offer)
        if not clauses:
            return None
        if len(clauses) == 1:
            why, hint = f"{_quoted(clauses[0])} can never hold", "check it against the values that the rules can reach"
        else:
            why = f"{_quoted(clauses[1])} contradicts {_quoted(clauses[0])}"
            hint = f"drop one of them; the other is at {clauses[0].span!r}"
        return _never("contradiction", offer, self._blamed(clauses), why, hint)

    def _blamed(self, clauses: tuple[Clause, ...]) -> Span:
        """A house rule's line before the game's, as that is the one that the club can change."""
        return next((c.span for c in clauses if self.survey.book.house_rule_at(c.span)), clauses[-1].span)

    def _too_costly(self, offer: Offer) -> Hole | None:
        for cost in offer.costs:
            if isinstance(cost.account, StateOf) and (price := self.ranges.of(cost.amount).low) > 0:
                field, most = cost.account.field, self.funds.of(cost.account).high
                if price > most:
                    supply = f"there is never more than {number(most)}" if most > 0 else "nothing gives any"
                    unless = " unless a scenario does" if most <= 0 and not self.survey.setup else ""
                    why = f"it costs {number(price)} {field.name}, and {supply}{unless}{self._basis(field)}"
                    hint = f'lower the cost, or give more {field.name} with "starts", with "increase" or in a scenario'
                    return _never("too-costly", offer, self._price_line(cost), why, hint)
        return None

    def _price_line(self, cost: Cost) -> Span:
        lines = [modifier.span for modifier in cost.amount.modifiers]
        return next((line for line in reversed(lines) if self.survey.book.house_rule_at(line)), cost.span)

    def _basis(self, field: Field) -> str:
        """Says which of the scenario's stats the most of this state was worked out from."""
        values = [site.op.value for site in self.survey.changes[field] if isinstance(site.op, Assign)]
        values += [start[1]] if (start := self.survey.program.starts.get(field)) else []
        stats = {expr.field for expr in walk(values) if isinstance(expr, StatOf)} if self.survey.setup else set()
        largest = sorted(f"{stat.name} is {number(self.funds.of_stat(stat).high)}" for stat in stats)
        return f" in this scenario, where the largest {listed(largest, 'and the largest')}" if largest else ""

    def _purses(self) -> list[Purse]:
        prices: dict[Field, dict[str, float]] = defaultdict(dict)
        for name, offer in self.order.offers.items():
            for cost in offer.costs:
                if (
                    isinstance(cost.account, StateOf)
                    and cost.account.args[0].free <= {ACTOR}
                    and name not in self._gifts
                ):
                    prices[cost.account.field][name] = max(0, self.ranges.of(cost.amount).low)
        in_actions = (op for routine in self.survey.program.actions.values() for op in routine.ops)
        refilled = {name for op in in_actions if not isinstance(op, Pay) for name in op.writes()}
        return [Purse(f, self.funds.of_state(f).high, paid) for f, paid in prices.items() if f not in refilled]

    def _out_of_order(self, action: str) -> Hole:
        offer, search = self.order.offers[action], self.search
        unmet = tuple(c for c in offer.clauses if self.order.verdict(c.test, NOTHING_DONE) is False)
        needed = sorted(NOTHING_DONE.union(*(self.order.mentions(clause.test) for clause in unmet)))
        span, names = self._blamed(unmet) if unmet else offer.span, listed(needed, "and")
        hint = f'look at the "not after" and "only after" lines of {listed(dict.fromkeys([action, *needed]), "and")}'
        if search.is_possible(action, paying=False):
            field = max(search.purses, key=lambda purse: purse.prices.get(action, 0)).field
            why = f"there is never enough {field.name} for both it and what must come before it{self._basis(field)}"
            return _never("too-costly", offer, span, why, f"lower its cost, or that of {listed(needed)}")
        if not needed:
            return _never("contradiction", offer, span, "its clauses can never hold", "drop or change one of them")
        if set(needed) <= search.ruled_out:
            why, hint = f"it needs {names}, which can never be taken either", f"mend {names} first"
        elif set(needed) <= self.order.last:
            why, hint = f"it needs {names}, after which the activation is over", f'drop the "end" from {names}'
        else:
            why = f"it needs {names} first, and no order of actions allows that"
        return _never("impossible-order", offer, span, why, hint)


def _is_banned(offer: Offer) -> bool:
    """A plain `never`, or `remove action`, is how a house rule takes an action out of play."""
    return any(isinstance(unwrapped(c.test), Constant) and unwrapped(c.test).span == c.span for c in offer.clauses)


def _never(kind: str, offer: Offer, span: Span, why: str, hint: str) -> Hole:
    return Hole(kind, span, offer.name, f"{offer.name} can never be taken: {why}", hint)


def _quoted(clause: Clause) -> str:
    return f'"{clause.span.text}"'

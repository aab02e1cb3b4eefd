"""What the `after` clauses allow, given only which actions a model has taken.

A test is true, false, or None where it hangs on anything else: the table, state or a trait. Like the
engine, this asks the graph's edges what each `after` means.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rulelang.language.graph import Edge
from rulelang.language.program import ACTOR, Expr, Offer, Op, Program, Routine
from rulelang.language.rulebook import Field

Done = frozenset[str]
Verdict = bool | None
NOTHING_DONE: Done = frozenset()
WRAPPERS = ("line", "term", "said", "same")
_CONNECTIVES = (*WRAPPERS, "not", "all", "either", "waivable")
_MOST_TRIES = 20_000


def every(verdicts: Iterable[Verdict]) -> Verdict:
    seen = set(verdicts)
    return False if False in seen else None if None in seen else True


def opposite(verdict: Verdict) -> Verdict:
    return None if verdict is None else not verdict


class Order:
    def __init__(self, program: Program, actor: int = ACTOR) -> None:
        """`actor` is the slot of the model whose actions these are."""
        self.program, self.actor = program, actor
        self.offers: dict[str, Offer] = {name: r.offer for name, r in program.actions.items() if r.offer}
        self._mentions: dict[Expr, Done] = {}
        self._helps: dict[tuple[Expr, bool], Done] = {}
        self._verdicts: dict[tuple[Expr, Done], Verdict] = {}

    def allows(self, action: str, done: Done) -> bool:
        return all(self.verdict(clause.test, done) is not False for clause in self.offers[action].clauses)

    def verdict(self, test: Expr, done: Done) -> Verdict:
        key = test, done & self.mentions(test)
        if key not in self._verdicts:
            self._verdicts[key] = self.judge(*key)
        return self._verdicts[key]

    def judge(self, test: Expr, done: Done) -> Verdict:
        match test.op:
            case "constant":
                return bool(test.data)
            case "after" if self._is_actor(test.args[0]):
                return False if not done else None if len(test.args) > 1 else True
            case "not":
                return opposite(self.verdict(test.args[0], done))
            case "either" | "waivable":
                return opposite(every(opposite(self.verdict(arg, done)) for arg in test.args))
            case op if op in _CONNECTIVES:
                return every(self.verdict(arg, done) for arg in test.args)
        return None

    def _is_actor(self, model: Expr) -> bool:
        return model.op == "local" and model.data == self.actor

    def mentions(self, test: Expr) -> Done:
        """The earlier actions that a test hangs on."""
        if test not in self._mentions:
            if test.op == "after":
                found = frozenset(self._earlier.get(test.data.key, ()))
            else:
                found = NOTHING_DONE.union(*map(self.mentions, test.args)) if test.op in _CONNECTIVES else NOTHING_DONE
            self._mentions[test] = found
        return self._mentions[test]

    @cached_property
    def _earlier(self) -> dict[object, list[str]]:
        earlier: dict[object, list[str]] = {}
        for start, _, key in self.program.graph.network.edges(keys=True):
            earlier.setdefault(key, []).append(start)
        return earlier

    def needs(self, tests: Iterable[Expr]) -> Done:
        """The actions that can help to meet these tests, and those that can help them in turn."""
        found: set[str] = set()
        waiting = list(tests)
        while waiting:
            fresh = self._helpful(waiting.pop(), True) - found
            found |= fresh
            waiting += [clause.test for action in fresh for clause in self.offers[action].clauses]
        return frozenset(found)

    def _helpful(self, test: Expr, wanted: bool) -> Done:
        if test.op == "after" or not self.mentions(test):
            return self.mentions(test) if wanted else NOTHING_DONE
        if (test, wanted) not in self._helps:
            inner = wanted != (test.op == "not")
            self._helps[test, wanted] = NOTHING_DONE.union(*(self._helpful(arg, inner) for arg in test.args))
        return self._helps[test, wanted]

    def clause_edges(self) -> Iterator[Edge]:
        """The forbids and requires edges of actions' own clauses, with `always` as their waivers leave it."""
        clauses = {(name, c.span): c.test for name, offer in self.offers.items() for c in offer.clauses}
        for edge in self.program.graph.edges():
            if edge.kind in ("forbids", "requires") and (test := clauses.get((edge.end, edge.span))):
                verdict = self.verdict(test, frozenset([edge.start] if edge.kind == "forbids" else []))
                if not verdict:
                    yield edge._replace(always=verdict is False)

    @cached_property
    def last(self) -> Done:
        """The actions that always end the activation."""
        routines = (self.program.sequence, *self.program.actions.values())
        sites = [{region.name for region in op.within} for r in routines for op in r.ops if op.kind == "actions"]
        around = set.intersection(*sites) if sites else set()
        return frozenset(
            name
            for name, routine in self.program.actions.items()
            if any(op.kind == "victory" or (op.kind == "end" and op.data in around) for op in _sure_ops(routine))
        )


def _sure_ops(routine: Routine) -> Iterator[Op]:
    """The instructions that no jump can skip. An action's opening move is possible, or it would not be taken."""
    skipped_to, opening = 0, routine.offer and routine.offer.opening
    for pc, op in enumerate(routine.ops):
        if pc >= skipped_to:
            yield op
        if op.jump and op is not opening:
            skipped_to = max(skipped_to, op.jump.pc)
        elif op.kind == "end":
            skipped_to = max([skipped_to, *(r.end.pc for r in op.within if op.data in (r.name, f"any {r.kind}"))])


class Purse(NamedTuple):
    """State of the acting model that only falls during an activation: the most there is, and the least prices."""

    field: Field
    most: float
    prices: dict[str, float]


class Search:
    """Looks for a way through an activation. Where there are too many to try, it takes it that there is one."""

    def __init__(self, order: Order, ruled_out: Iterable[str], purses: list[Purse]) -> None:
        self.order, self.ruled_out, self.purses = order, set(ruled_out), purses
        grants = [e for e in order.program.graph.edges() if e.kind == "grants" and e.start in order.offers]
        # An action inside another is noted before it, so neither's clauses say what the history can hold.
        self._nested = {name for edge in grants for name in (edge.start, edge.end)}
        self._tries = 0

    @property
    def gave_up(self) -> bool:
        return self._tries > _MOST_TRIES

    def can_take(self, action: str, done: Done, paying: bool = True) -> bool:
        affordable = not paying or all(
            purse.prices.get(action, 0) + sum(purse.prices.get(earlier, 0) for earlier in done) <= purse.most
            for purse in self.purses
            if purse.prices.get(action)
        )
        return affordable and self.order.allows(action, done)

    def reaches(
        self, goal: Callable[[Done], bool], using: Done, start: Done = NOTHING_DONE, paying: bool = True
    ) -> bool:
        usable = sorted(using - self.ruled_out - self.order.last)
        seen, waiting = {start}, deque([start])
        while waiting:
            done = waiting.popleft()
            if goal(done) or self.gave_up:
                return True
            self._tries += len(usable)
            for action in usable:
                longer = done | {action}
                if longer not in seen and (action in self._nested or self.can_take(action, done, paying)):
                    seen.add(longer)
                    waiting.append(longer)
        return False

    def helpers(self, *actions: str) -> Done:
        tests = [clause.test for action in actions for clause in self.order.offers[action].clauses]
        return NOTHING_DONE if self.gave_up else self.order.needs(tests)

    def is_possible(self, action: str, paying: bool = True) -> bool:
        return self.reaches(lambda done: self.can_take(action, done, paying), self.helpers(action), paying=paying)

    def can_follow(self, earlier: str, later: str) -> bool:
        """True only if a way was found."""
        using = self.helpers(earlier, later) | {earlier}
        return self.reaches(lambda done: earlier in done and self.can_take(later, done), using) and not self.gave_up

"""What the `after` clauses allow, given only which actions a model has taken.

A test is true, false, or None where it hangs on anything else: the table, state or a trait. Like the
engine, this asks the graph's edges what each `after` means.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, Self

from rulelang.engine.instructions.acting import BeginsActions, Perform, TakeActions
from rulelang.engine.instructions.control import End, Victory
from rulelang.engine.operations.conditions import AllOf, Connective, Either, Not
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import After, Edge
from rulelang.engine.operations.names import Constant, Local, is_slot
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Label, Op
from rulelang.engine.program.program import ACTOR, Program, Routine
from rulelang.language.declarations.rulebook import Field

Done = frozenset[str]
Verdict = bool | None
NOTHING_DONE: Done = frozenset()
_JOINS_TESTS = Wrapper | Not | Connective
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

    @classmethod
    def at(cls, program: Program, site: TakeActions) -> Self:
        """For the `must` lines of an activation, which know its model by a slot of their own routine."""
        return cls(program, site.subject.slot if isinstance(site.subject, Local) else -1)

    def allows(self, action: str, done: Done) -> bool:
        return all(self.verdict(clause.test, done) is not False for clause in self.offers[action].clauses)

    def verdict(self, test: Expr, done: Done) -> Verdict:
        key = test, done & self.mentions(test)
        if key not in self._verdicts:
            self._verdicts[key] = self.judge(*key)
        return self._verdicts[key]

    def judge(self, test: Expr, done: Done) -> Verdict:
        match test:
            case Constant():
                return bool(test.value)
            case After() if is_slot(test.model, self.actor):
                return False if not done else None if len(test.args) > 1 else True
            case Not():
                return opposite(self.verdict(test.args[0], done))
            case Either():
                return opposite(every(opposite(self.verdict(arg, done)) for arg in test.args))
            case Wrapper() | AllOf():
                return every(self.verdict(arg, done) for arg in test.args)
        return None

    def mentions(self, test: Expr) -> Done:
        """The earlier actions that a test hangs on."""
        if test not in self._mentions:
            if isinstance(test, After):
                found = frozenset(self._earlier.get(test.key, ()))
            else:
                found = (
                    NOTHING_DONE.union(*map(self.mentions, test.args))
                    if isinstance(test, _JOINS_TESTS)
                    else NOTHING_DONE
                )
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
        if isinstance(test, After) or not self.mentions(test):
            return self.mentions(test) if wanted else NOTHING_DONE
        if (test, wanted) not in self._helps:
            inner = wanted != isinstance(test, Not)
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
        activations = (op for routine in self.program.routines for op in routine.ops if isinstance(op, TakeActions))
        sites = [{region.name for region in op.within} for op in activations]
        around = set.intersection(*sites) if sites else set()
        return frozenset(
            name
            for name, routine in self.program.actions.items()
            if any(isinstance(op, Victory) or (isinstance(op, End) and op.block in around) for op in _sure_ops(routine))
        )


def _sure_ops(routine: Routine) -> Iterator[Op]:
    """The instructions that no jump can skip. An action's opening move is possible, or it would not be taken."""
    skipped_to, opening = 0, routine.offer and routine.offer.opening
    for pc, op in enumerate(routine.ops):
        if pc >= skipped_to:
            yield op
        for way in () if op is opening else _own_exits(op):
            skipped_to = max(skipped_to, way.pc)


def _own_exits(op: Op) -> Iterable[Label]:
    """Not those that only another action could make it take."""
    if isinstance(op, BeginsActions):
        return [op.failed] if isinstance(op, Perform) else []
    return op.exits()


class Purse(NamedTuple):
    """State of the acting model that only falls during an activation: the most there is, and the least prices."""

    field: Field
    most: float
    prices: dict[str, float]


class OrderSearch:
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

"""Finds tests that cannot all hold, such as the clauses of one action."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from math import inf
from typing import NamedTuple

from rulelang.analysis.checker.ranges import Ranges
from rulelang.engine.operations.conditions import AllOf, Compare, Either, Not, SameWord, Waivable
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Within
from rulelang.engine.operations.names import Constant, Local
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.program.offer import Clause, Offer

_NEGATED = {"above": "at most", "below": "at least", "at least": "below", "at most": "above"}
_STRICTLY = 1e-6
_MOST_CLAIMS = 100  # about one value


class Claim(NamedTuple):
    """A clause holds only if some value is between `low` and `high`. Yes is 1 and no is 0."""

    low: float
    high: float
    clause: Clause


class Logic:
    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self._identities: dict[Expr, int] = {}
        self._shapes: dict[object, int] = {}
        self._bound: dict[int, int] = {}

    def clash(self, offer: Offer) -> tuple[Clause, ...]:
        """Two clauses that contradict each other, one that can never hold, or none."""
        claims: dict[object, list[Claim]] = defaultdict(list)
        for clause in offer.clauses:
            for test, wanted in _musts(clause.test):
                for about, low, high in self._claims(test, wanted):
                    claims[about].append(Claim(low, high, clause))
        for alike in claims.values():
            if never := [claim.clause for claim in alike if claim.low > claim.high]:
                return (never[0],)
            for one, other in combinations(alike[:_MOST_CLAIMS], 2):
                if max(one.low, other.low) > min(one.high, other.high):
                    return (one.clause,) if one.clause is other.clause else (one.clause, other.clause)
        return ()

    def covers(self, earlier: Expr, later: Expr) -> bool:
        """Whether the earlier test is sure to hold whenever the later one does."""
        ours, theirs = (
            [claim for part in _musts(test, wanted) for claim in self._claims(*part) if claim[1] <= claim[2]][
                :_MOST_CLAIMS
            ]
            for test, wanted in ((later, True), (earlier, False))
        )
        pairs = product(ours, theirs)
        return any(one[0] == other[0] and max(one[1], other[1]) > min(one[2], other[2]) for one, other in pairs)

    def _claims(self, test: Expr, wanted: bool) -> Iterator[tuple[object, float, float]]:
        if isinstance(test, Constant):
            if bool(test.value) != wanted:
                yield test, inf, -inf
            return
        yield self._identity(test), wanted, wanted
        if isinstance(test, Compare) and (wanted or test.how != "is"):
            low, high = self._interval(test.how if wanted else _NEGATED[test.how], test.args[1])
            possible = self.ranges.of(test.args[0])
            yield ("amount", self._identity(test.args[0])), max(low, possible.low), min(high, possible.high)
        elif isinstance(test, Within):
            ends = self._identity(test.args[0]), self._identity(test.args[2])
            yield ends, *self._interval("at most" if wanted else "above", test.args[1])
        elif isinstance(test, SameWord) and wanted and isinstance(said := test.args[1], Constant):
            word = self._shapes.setdefault(said.value.casefold(), len(self._shapes))
            yield ("word", self._identity(test.args[0])), word, word

    def _interval(self, how: str, limit: Expr) -> tuple[float, float]:
        low, high = self.ranges.of(limit)
        floors = {"above": low + _STRICTLY, "at least": low, "is": low}
        ceilings = {"below": high - _STRICTLY, "at most": high, "is": high}
        return floors.get(how, -inf), ceilings.get(how, inf)

    def _identity(self, expr: Expr, depth: int = 0) -> int:
        """The same number for two expressions that say the same, wherever they were written."""
        while isinstance(expr, Wrapper):
            expr = expr.inner
        if expr not in self._identities:
            detail = expr.detail
            if expr.binds is not None:
                self._bound[expr.binds] = depth = depth + 1
            elif isinstance(expr, Local) and expr.slot in self._bound:
                detail = "member", self._bound[expr.slot]
            shape = detail, *[self._identity(arg, depth) for arg in expr.args]
            self._identities[expr] = self._shapes.setdefault(shape, len(self._shapes))
        return self._identities[expr]


def _musts(test: Expr, wanted: bool = True) -> Iterator[tuple[Expr, bool]]:
    """The parts of a test, each with the answer that it must give for the whole to give this one."""
    waiting, seen = [(test, wanted)], set()
    while waiting:
        test, wanted = part = waiting.pop()
        if part in seen:
            continue
        seen.add(part)
        if isinstance(test, Waivable):
            continue
        if isinstance(test, Wrapper | (AllOf if wanted else Either)):
            waiting += [(arg, wanted) for arg in test.args]
        elif isinstance(test, Not):
            waiting.append((test.args[0], not wanted))
        else:
            yield part

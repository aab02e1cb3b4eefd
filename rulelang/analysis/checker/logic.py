"""Finds the clauses of one action or option that cannot all hold."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import inf
from typing import NamedTuple

from rulelang.analysis.checker.order import WRAPPERS
from rulelang.analysis.checker.ranges import Ranges
from rulelang.language.program import Clause, Expr, Offer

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

    def _claims(self, test: Expr, wanted: bool) -> Iterator[tuple[object, float, float]]:
        if test.op == "constant":
            if bool(test.data) != wanted:
                yield test, inf, -inf
            return
        yield self._identity(test), wanted, wanted
        if test.op == "compare" and (wanted or test.data != "is"):
            low, high = self._interval(test.data if wanted else _NEGATED[test.data], test.args[1])
            possible = self.ranges.of(test.args[0])
            yield ("amount", self._identity(test.args[0])), max(low, possible.low), min(high, possible.high)
        elif test.op == "within":
            ends = self._identity(test.args[0]), self._identity(test.args[2])
            yield ends, *self._interval("at most" if wanted else "above", test.args[1])
        elif test.op == "same word" and wanted and test.args[1].op == "constant":
            word = self._shapes.setdefault(test.args[1].data.casefold(), len(self._shapes))
            yield ("word", self._identity(test.args[0])), word, word

    def _interval(self, how: str, limit: Expr) -> tuple[float, float]:
        low, high = self.ranges.of(limit)
        floors = {"above": low + _STRICTLY, "at least": low, "is": low}
        ceilings = {"below": high - _STRICTLY, "at most": high, "is": high}
        return floors.get(how, -inf), ceilings.get(how, inf)

    def _identity(self, expr: Expr, depth: int = 0) -> int:
        """The same number for two expressions that say the same, wherever they were written."""
        while expr.op in WRAPPERS:
            expr = expr.args[0]
        if expr not in self._identities:
            data = expr.data
            if expr.binds is not None:
                self._bound[expr.binds] = depth = depth + 1
            elif expr.op == "local" and data in self._bound:
                data = "member", self._bound[data]
            shape = expr.op, data, *[self._identity(arg, depth) for arg in expr.args]
            self._identities[expr] = self._shapes.setdefault(shape, len(self._shapes))
        return self._identities[expr]


def _musts(test: Expr) -> Iterator[tuple[Expr, bool]]:
    """The parts of a test, each with the answer that it must give for the whole to hold."""
    waiting, seen = [(test, True)], set()
    while waiting:
        test, wanted = part = waiting.pop()
        if part in seen:
            continue
        seen.add(part)
        if test.op in WRAPPERS or test.op == ("all" if wanted else "either"):
            waiting += [(arg, wanted) for arg in test.args]
        elif test.op == "not":
            waiting.append((test.args[0], not wanted))
        elif test.op != "waivable":
            yield part

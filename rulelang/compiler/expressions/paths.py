"""What is said of a path is said of its points, one at a time."""

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.paths import HighestAlong, LowestAlong, Somewhere
from rulelang.engine.operations.phrase import OfAUnit
from rulelang.language.declarations.types import NO_THING, PATH, POINT, TRUTH
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span


class Paths:
    """The paths that one phrase is given. Each is swapped for a point, and the phrase is then tried along it."""

    def __init__(self, resolver: Resolving, span: Span, swaps: bool = True) -> None:
        self._resolver, self._span, self._swaps = resolver, span, swaps
        self._swapped: list[tuple[int, Expr]] = []

    def point_of(self, value: Expr) -> Expr:
        """Anything but a path stays as it is."""
        if "path" not in value.type.kinds or value.type.member == NO_THING or not self._swaps:
            return value
        if isinstance(value, Alone):
            return Alone(POINT.group, value.span, self.point_of(value.args[0]))
        if value.type != PATH:
            raise mistake(value.span, "a path is tested by itself, and not in a group", 'join the tests with "or"')
        point = self._resolver.local(POINT, value.span)
        self._swapped.append((point.slot, value))
        return point

    def somewhere(self, test: Expr) -> Expr:
        return self.along(test, "any")

    def along(self, each: Expr, how: OfAUnit) -> Expr:
        span = self._span
        for slot, path in self._swapped:
            if how in ("lowest", "highest"):
                each = (LowestAlong if how == "lowest" else HighestAlong)(each.type, span, slot, path, each)
            elif each.type != TRUTH:
                raise mistake(path.span, "this needs one place, and a path has many", 'use "where it stood", or "it"')
            elif how == "all":
                each = Same(TRUTH, span, negation(Somewhere(TRUTH, span, slot, path, negation(each))))
            else:
                each = Somewhere(TRUTH, span, slot, path, each)
        return each

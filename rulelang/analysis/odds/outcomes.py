"""The tree of outcomes that the solver builds.

Means are exact, as unreduced integer fractions. The distribution comes afterwards, by sending
weight down the branches that were chosen.
"""

import math
from fractions import Fraction

from rulelang.engine.world.world import Cell

_NOTHING: frozenset[Cell] = frozenset()


class Node:
    __slots__ = ("numerator", "denominator", "branches", "ways", "reads")

    def __init__(self, numerator: int, denominator: int, branches: list[tuple[int, "Node"]], ways: int = 1) -> None:
        self.numerator, self.denominator = numerator, denominator  # of the mean; every path's chance divides the latter
        self.branches, self.ways = branches, ways
        self.reads = _NOTHING

    @property
    def mean(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


def average(branches: list[tuple[int, Node]]) -> Node:
    ways, common = sum(ways for ways, _ in branches), math.lcm(*{node.denominator for _, node in branches})
    numerator = sum([count * node.numerator * (common // node.denominator) for count, node in branches])
    return Node(numerator, ways * common, branches, ways)


def distribution(root: Node) -> dict[Fraction, Fraction]:
    """The chance of each leaf's value. Shared nodes get all of their weight before they pass it on."""
    order: list[Node] = []
    seen, path = {root}, [(root, iter(root.branches))]
    while path:
        child = next((node for _, node in path[-1][1] if node not in seen), None)
        if child is None:
            order.append(path.pop()[0])
        else:
            seen.add(child)
            path.append((child, iter(child.branches)))
    weights = dict.fromkeys(order, 0) | {root: root.denominator}
    for node in reversed(order):
        for ways, child in node.branches:
            weights[child] += weights[node] // node.ways * ways
    return dict(sorted((node.mean, Fraction(weights[node], root.denominator)) for node in order if not node.branches))

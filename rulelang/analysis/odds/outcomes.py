"""The tree of outcomes that the solver builds.

Means are exact, as unreduced integer fractions. The distribution comes afterwards, by sending
weight down the branches that were chosen.
"""

import math
from fractions import Fraction

CHANCE = 0  # in place of the sign of a side, which is 1 if it raises the measure and -1 if it lowers it


class Node:
    __slots__ = ("numerator", "denominator", "branches", "ways")

    def __init__(self, numerator: int, denominator: int, branches: "Branches", ways: int = 1) -> None:
        self.numerator, self.denominator = numerator, denominator  # of the mean; every path's chance divides the latter
        self.branches, self.ways = branches, ways

    @property
    def mean(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


Branches = list[tuple[int, Node]]  # each with how many ways lead to it


class Open(Node):
    """It leads into a loop, so its mean is not known yet. A denominator of 0 says so."""

    __slots__ = ("sign",)

    def __init__(self, branches: Branches, sign: int = CHANCE) -> None:
        super().__init__(0, 0, branches, sum(ways for ways, _ in branches))
        self.sign = sign


UNFOLLOWED = Node(0, 1, [])  # the end of a play that went round a loop too often to matter


def leaf(value: float) -> Node:
    exact = Fraction(value).limit_denominator(10**6)
    return Node(exact.numerator, exact.denominator, [])


class Raised(Open):
    """A node with its mean made higher. The two last branches cancel out as chances, so it has no distribution."""

    def __init__(self, node: Node, amount: float) -> None:
        super().__init__([(1, node), (1, leaf(amount)), (-1, leaf(0))])


def average(branches: Branches) -> Node:
    common = math.lcm(*{node.denominator for _, node in branches})
    if not common:
        return Open(branches)
    numerator = ways = 0
    for count, node in branches:
        numerator += count * node.numerator * (common // node.denominator)
        ways += count
    return Node(numerator, ways * common, branches, ways)


def best(sign: int, options: list[Node]) -> Node:
    """Of two that are equally good, the first."""
    found = options[0]
    for node in options:
        if not node.denominator:
            return Open([(1, option) for option in options], sign) if len(options) > 1 else node
        if sign * (node.numerator * found.denominator - found.numerator * node.denominator) > 0:
            found = node
    return found


def distribution(root: Node) -> dict[Fraction, Fraction]:
    """The chance of each leaf's value. Shared nodes get all of their weight before they pass it on."""
    order: list[Node] = []
    weights, path = {root: root.denominator}, [(root, iter(root.branches))]
    while path:
        for _, child in path[-1][1]:
            if child not in weights:
                weights[child] = 0
                path.append((child, iter(child.branches)))
                break
        else:
            order.append(path.pop()[0])
    for node in reversed(order):
        share = weights[node] // node.ways
        for ways, child in node.branches:
            weights[child] += share * ways
    leaves = [node for node in order if not node.branches and node is not UNFOLLOWED]
    return dict(sorted((leaf.mean, Fraction(weights[leaf], root.denominator)) for leaf in leaves))

"""Turns a graph of open nodes, which may have cycles, into an ordinary tree with the same odds.

A node that leads back to itself can drop that branch: a tie that is rolled again leaves the other
outcomes in the same proportion. A longer cycle is shortened, by putting one node's branches in its
place wherever it is reached, until it is such a branch. This is Gaussian elimination in whole numbers.

Choices in a cycle start as any that lead out of it, and are improved until neither side can do
better. Only a strictly better option is taken up, so no side ever stalls for ever.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable

import networkx as nx

from rulelang.analysis.odds.budget import Budget
from rulelang.analysis.odds.outcomes import CHANCE, UNFOLLOWED, Node, Open, Raised, average, best
from rulelang.analysis.odds.watching import OddsError

_NO, _YES = Node(0, 1, []), Node(1, 1, [])
_BITS_IN_A_SUM = 500


class Graph:
    """All the open nodes that a root leads to. One with no branches has not been followed."""

    def __init__(self, root: Open, budget: Budget) -> None:
        self.root, self.budget = root, budget
        self._groups = _groups_from_the_end(root)
        self._closed: dict[Node, Node] = {}

    def played_best(self) -> Node:
        return self._close(UNFOLLOWED, lambda finished: finished, lambda sign: sign)

    def chance_unfollowed(self) -> float:
        """The most that it could be, however the sides choose."""
        if all(node.branches for group in self._groups for node in group):
            return 0
        return float(self._close(_YES, lambda finished: _NO, abs).mean)

    def _close(self, unfollowed: Node, worth: Callable[[Node], Node], aim: Callable[[int], int]) -> Node:
        closed = self._closed = {}
        for group in self._groups:
            children = [child for node in group for _, child in node.branches]
            closed.update({child: worth(child) for child in children if child.denominator})
            self.budget.spend_on_sums(4 * len(children))
            first = group[0]
            if len(group) > 1 or first in children:
                self._close_cycle(group, aim)
            elif first.sign != CHANCE:
                closed[first] = best(aim(first.sign), [closed[child] for child in children])
            else:
                closed[first] = average([(n, closed[child]) for n, child in first.branches]) if children else unfollowed
        return closed[self.root]

    def _close_cycle(self, group: list[Open], aim: Callable[[int], int]) -> None:
        """One side improves at a time. The one that lowers the measure finishes before the other tries again."""
        picks = _ways_out(group)
        while True:
            self._eliminate({node: _row(node, picks) for node in group})
            if not any(self._improve(picks, sign, aim) for sign in (-1, 1)):
                return

    def _improve(self, picks: dict[Open, Node], sign: int, aim: Callable[[int], int]) -> bool:
        closed, improved = self._closed, False
        for node in [node for node in picks if aim(node.sign) == sign]:
            options = [picks[node], *(child for _, child in node.branches)]
            outcomes = [closed[option] for option in options]
            if index := outcomes.index(best(sign, outcomes)):
                picks[node], improved = options[index], True
        return improved

    def _eliminate(self, rows: dict[Node, Counter[Node]]) -> None:
        """Afterwards each row names only later rows and nodes outside, so they can be closed from the last back."""
        users: dict[Node, list[Node]] = defaultdict(list)
        for node, row in rows.items():
            for child in row:
                users[child].append(node)
        done: set[Node] = set()
        for node, row in rows.items():
            del row[node]
            done.add(node)
            for user in users[node]:
                if user not in done:
                    for child in row:
                        if child not in rows[user]:
                            users[child].append(user)
                    self._substitute(rows[user], node, row)
        for node, row in reversed(rows.items()):
            closed = self._closed[node] = average([(ways, self._closed[child]) for child, ways in row.items()])
            self._spend_on(len(row), closed.denominator)

    def _substitute(self, into: Counter[Node], node: Node, row: Counter[Node]) -> None:
        share, total = into.pop(node), row.total()
        for child in into:
            into[child] *= total
        into.update({child: share * ways for child, ways in row.items()})
        common = math.gcd(*into.values())
        for child in into:
            into[child] //= common
        self._spend_on(2 * len(into), total)

    def _spend_on(self, sums: int, largest: int) -> None:
        self.budget.spend_on_sums(sums * (1 + largest.bit_length() // _BITS_IN_A_SUM))


def _groups_from_the_end(root: Open) -> list[list[Open]]:
    """Nodes that lead to each other are one group. Each group comes after all that it leads to."""
    graph: nx.DiGraph[Open] = nx.DiGraph()
    graph.add_node(root)
    found = [root]
    for node in found:
        children = [child for _, child in node.branches if isinstance(child, Open)]
        found += [child for child in dict.fromkeys(children) if child not in graph]
        graph.add_edges_from((node, child) for child in children)
    groups = nx.condensation(graph)
    members: dict[int, list[Open]] = defaultdict(list)
    for node in reversed(found):  # the deepest are eliminated first, which keeps the rows short
        members[groups.graph["mapping"][node]].append(node)
    return [members[group] for group in reversed(list(nx.topological_sort(groups)))]


def _ways_out(group: list[Open]) -> dict[Open, Node]:
    """For each choice, an option that brings the end of the cycle nearer."""
    parents: dict[Node, list[Open]] = defaultdict(list)
    for node in group:
        for _, child in node.branches[:1] if isinstance(node, Raised) else node.branches:
            parents[child].append(node)
    inside, toward = set(group), dict[Open, Node]()
    reached = [child for child in parents if child not in inside]
    if not reached:
        raise OddsError("these odds have no end: the rules loop for ever")
    for child in reached:
        for parent in parents[child]:
            if parent not in toward:
                toward[parent] = child
                reached.append(parent)
    return {node: child for node, child in toward.items() if node.sign != CHANCE}


def _row(node: Open, picks: dict[Open, Node]) -> Counter[Node]:
    row: Counter[Node] = Counter()
    for ways, child in [(1, picks[node])] if node in picks else node.branches:
        row[child] += ways
    return row

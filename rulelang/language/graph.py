"""The action graph: which phases offer which actions, and what each action needs of those before it.

An `after` in the rules is nothing but its edges. The engine asks the graph each time, so a graph
with an edge deleted plays as if that action had been struck from the clause.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import networkx as nx

from rulelang.language.program import AfterTest, Expr
from rulelang.language.source import Span

# "affects" is an `after` that is only part of a condition; "grants" is a `perform`.
EdgeKind = Literal["offers", "grants", "forbids", "requires", "affects"]


class Edge(NamedTuple):
    start: str
    end: str
    kind: EdgeKind
    span: Span
    guard: Expr | None = None  # a group that must hold one of the earlier action's parameters
    rule: str = ""
    always: bool = True  # false where a trait, a `while` or a waiver limits the clause


class ActionGraph:
    def __init__(self) -> None:
        self.network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        self._offered: dict[str, tuple[str, ...]] = {}

    def add_node(self, name: str, kind: str) -> None:
        self.network.add_node(name, kind=kind)

    def add(self, edge: Edge, key: int | str) -> None:
        self.network.add_edge(edge.start, edge.end, key, edge=edge)
        self._offered.clear()

    def remove(self, start: str, end: str, kind: EdgeKind) -> None:
        for key, data in list((self.network.get_edge_data(start, end) or {}).items()):
            if data["edge"].kind == kind:
                self.network.remove_edge(start, end, key)
        self._offered.clear()

    def edges(self) -> Iterator[Edge]:
        return (data["edge"] for _, _, data in self.network.edges(data=True))

    def offered_by(self, phase: str) -> tuple[str, ...]:
        if phase not in self._offered:
            self._offered[phase] = tuple(name for name, edges in self.network.adj[phase].items() if "offers" in edges)
        return self._offered[phase]

    def edge_from(self, earlier: str, test: AfterTest) -> Edge | None:
        data = self.network.get_edge_data(earlier, test.later, test.key)
        return data["edge"] if data else None

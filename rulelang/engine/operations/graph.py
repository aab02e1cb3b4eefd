"""The action graph: which phases offer which actions, and what each action needs of those before it.

An `after` in the rules is nothing but its edges. The engine asks the graph each time, so a graph
with an edge deleted plays as if that action had been struck from the clause.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import networkx as nx

from rulelang.engine.operations.expression import Closures, Expr, Function
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.setup import Done
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import TRUTH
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

    def edge(self, earlier: str, later: str, key: int) -> Edge | None:
        data = self.network.get_edge_data(earlier, later, key)
        return data["edge"] if data else None


class After(Expr):
    """Whether a model has taken an action from which an edge with this key leads to `later`.

    Its arguments are the model and, if there is one, the edges' guard.
    """

    looks_at = Aspect.HISTORY

    def __init__(self, graph: ActionGraph, later: str, key: int, span: Span, *args: Expr) -> None:
        super().__init__(TRUTH, span, *args)
        self.graph, self.later, self.key = graph, later, key

    @property
    def model(self) -> Expr:
        return self.args[0]

    def _earlier(self, done: Sequence[Done], value: Callable[[Expr], Any]) -> str | None:
        for action, arguments in done:
            if edge := self.graph.edge(action, self.later, self.key):
                wanted = value(edge.guard) if edge.guard else None
                if wanted is None or any(given in wanted for _, given in arguments):
                    return action
        return None

    def build(self, code: Closures) -> Function:
        model = code.function(self.model)

        def after(world: World, names: Locals) -> bool:
            done = world.done.get(model(world, names))
            return bool(done and self._earlier(done, lambda guard: code.function(guard)(world, names)))

        return after

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        model = value(self.model)
        done = world.done.get(model, ())
        actions = self._earlier(done, value) or ", ".join(action for action, _ in done)
        if model is world.active:
            return f"{model} performed {actions or 'nothing'} in this activation"
        return f"{model} performed {actions} in its latest activation" if done else f"{model} has no action that counts"

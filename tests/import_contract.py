"""A contract for `lint-imports`. Its own contracts compare packages, and so miss a circle that passes an `__init__`."""

import networkx as nx
from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        imports = nx.DiGraph({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})
        circles = [sorted(knot) for knot in nx.strongly_connected_components(imports) if len(knot) > 1]
        return ContractCheck(kept=not circles, metadata={"circles": circles})

    def render_broken_contract(self, check):
        for circle in check.metadata["circles"]:
            output.print_error(f"These import each other: {', '.join(circle)}")

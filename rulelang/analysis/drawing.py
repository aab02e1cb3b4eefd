"""The phases and the action graph as data, as Mermaid and as DOT."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from rulelang.analysis.checker.order import Order
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Survey
from rulelang.analysis.sequences import plain_price
from rulelang.engine.instructions.control import Enter, Loop, NextRound
from rulelang.engine.operations.graph import Edge
from rulelang.engine.operations.names import StateOf
from rulelang.engine.program.offer import Cost
from rulelang.engine.program.program import Program
from rulelang.engine.world.values import number

Data = dict[str, Any]
_ALL_ACTIONS = "actions"
_HOUSE = "#8e24aa"


class _Style(NamedTuple):
    colour: str
    arrow: str = "-->"  # in Mermaid
    dashed_arrow: str = "-.->"
    dot_attributes: str = ""


_STYLES = {
    "then": _Style("#555555"),
    "next round": _Style("#555555", dot_attributes="constraint=false"),
    "offers": _Style("#1565c0"),
    "grants": _Style("#1565c0"),
    "requires": _Style("#2e7d32"),
    "forbids": _Style("#c62828", "--x", "-.-x", "arrowhead=tee"),
    "excludes": _Style("#c62828", "x--x", "x-.-x", "dir=both arrowhead=tee arrowtail=tee"),
}
_KEY = (
    "Red bar: that action cannot follow the other. Green arrow: it needs one of those before it.",
    "Dashed: only under the rule named. Purple: from a house rule.",
)


def graph_data(program: Program) -> Data:
    """Plain data for JSON. Two forbids edges that mirror each other are one edge of the kind "excludes"."""
    order, ranges = Order(program), Ranges(Survey(program))
    phases, flow = _phases(program)
    ordering = list(order.clause_edges())
    once = {edge.end for edge in ordering if edge.start == edge.end and edge.kind == "forbids" and edge.always}
    actions = [
        {
            "id": f"a{index}",
            "name": name,
            "costs": [text for cost in offer.costs if (text := _price(cost, order, ranges))],
            "once": name in once,
            "ends_activation": name in order.last,
            "house_rule": program.book.house_rule_at(offer.span),
            "lines": [{"file": offer.span.file, "line": offer.span.line}],
        }
        for index, (name, offer) in enumerate(order.offers.items())
    ]
    ids = {node["name"]: node["id"] for node in (*phases, *actions)}
    edges = [edge for edge in program.graph.edges() if edge.kind in ("offers", "grants")]
    edges += [edge for edge in ordering if edge.start != edge.end or edge.kind != "forbids" or edge.end not in once]
    drawn = _folded([_edge(edge, ids, program) for edge in edges])
    return {"game": program.name, "phases": phases, "actions": actions, "edges": [*flow, *drawn]}


def _price(cost: Cost, order: Order, ranges: Ranges) -> str | None:
    low, high = plain_price(cost, order, ranges)
    account = cost.account.label if isinstance(cost.account, StateOf) else cost.account.span.text
    return f"{number(low) if low == high else 'some'} {account}" if high > 0 else None


def _phases(program: Program) -> tuple[list[Data], list[Data]]:
    """The game and its phases, each under its parent, and the edges that put them in order."""
    ops = program.sequence.ops
    phases: dict[str, Data] = {}
    runs: dict[object, list[tuple[int, str]]] = defaultdict(list)
    for pc, op in enumerate(ops):
        if isinstance(op, Enter) and op.block.kind in ("game", "phase"):
            around = [region for region in op.within[:-1] if region.kind in ("game", "phase")]
            parent = phases[around[-1].name]["id"] if around else "p0" if phases else None
            new = {"id": f"p{len(phases)}", "name": op.block.name, "parent": parent}
            phase = phases.setdefault(op.block.name, {**new, "house_rule": program.book.house_rule_at(op.span)})
            runs[around[-1] if around else parent].append((pc, phase["id"]))
    flow = [(a, b, "then") for run in runs.values() for (_, a), (_, b) in pairwise(run)]
    for pc, op in enumerate(ops):
        if isinstance(op, Loop) and isinstance(ops[op.to.pc], NextRound):
            inside = ([id for at, id in run if op.to.pc < at < pc] for run in runs.values())
            if ids := next(filter(None, inside), None):
                flow.append((ids[-1], ids[0], "next round"))
    plain: Data = {"always": True, "rule": None, "house_rule": None, "lines": []}
    return list(phases.values()), [{"from": a, "to": b, "kind": kind, **plain} for a, b, kind in dict.fromkeys(flow)]


def _edge(edge: Edge, ids: dict[str, str], program: Program) -> Data:
    return {
        "from": ids.get(edge.start, "p0"),
        "to": ids[edge.end],
        "kind": edge.kind,
        "always": edge.always,
        "rule": edge.rule or None,
        "house_rule": program.book.house_rule_at(edge.span),
        "lines": [{"file": edge.span.file, "line": edge.span.line}],
    }


def _folded(edges: list[Data]) -> list[Data]:
    kept: dict[tuple[object, ...], Data] = {}
    for edge in edges:
        terms = edge["kind"], edge["always"], edge["rule"], edge["house_rule"]
        mirror = kept.get((edge["to"], edge["from"], *terms)) if edge["kind"] == "forbids" else None
        twin = mirror or kept.setdefault((edge["from"], edge["to"], *terms), edge)
        twin["lines"] += [line for line in edge["lines"] if line not in twin["lines"]]
        if mirror and edge["from"] != edge["to"]:
            mirror["kind"] = "excludes"
    return list(kept.values())


# ---- What both pictures share


def _lines(data: Data) -> list[Data]:
    """The edges to draw: one line to the box of all the actions stands for a line to each."""
    bundles = defaultdict(list)
    for edge in data["edges"]:
        single = None if edge["kind"] in ("offers", "grants") else edge["to"]
        bundles[edge["from"], single, edge["kind"], edge["always"], edge["rule"], edge["house_rule"]].append(edge)
    lines: list[Data] = []
    for edges in bundles.values():
        first = edges[0]
        is_to_all = first["from"].startswith("p") and first["to"].startswith("a") and len(edges) == len(data["actions"])
        lines += [{**first, "to": _ALL_ACTIONS}] if is_to_all else edges
    return lines


def _caption(edge: Data) -> str:
    kind = edge["kind"] if edge["kind"] in ("offers", "grants", "next round") else None
    rule = edge["rule"] if not edge["always"] or edge["kind"] == "grants" else None
    source = f"house rule {edge['house_rule']}" if edge["house_rule"] else rule
    return ": ".join(filter(None, (kind, source)))


def _label(node: Data) -> list[str]:
    marks = [text for text, key in (("once", "once"), ("ends the activation", "ends_activation")) if node.get(key)]
    origin = node["house_rule"] and f"house rule {node['house_rule']}"
    return list(filter(None, (node["name"], ", ".join([*node.get("costs", ()), *marks]), origin)))


def _children(data: Data) -> dict[str | None, list[Data]]:
    children = defaultdict(list)
    for phase in data["phases"]:
        children[phase["parent"]].append(phase)
    return dict(children)


def _colour(edge: Data) -> str:
    return _HOUSE if edge["house_rule"] else _STYLES[edge["kind"]].colour


# ---- Mermaid


def mermaid(program: Program) -> str:
    data = graph_data(program)
    text = ["flowchart TB", *(f"  %% {line}" for line in _KEY), *_mermaid_phases(_children(data), None, "  ")]
    if data["actions"]:
        nodes = [f"    {action['id']}({_mermaid_text(*_label(action))})" for action in data["actions"]]
        text += [f'  subgraph {_ALL_ACTIONS}["Actions"]', *nodes, "  end"]
    for index, edge in enumerate(_lines(data)):
        style, caption = _STYLES[edge["kind"]], _caption(edge)
        arrow = style.arrow if edge["always"] else style.dashed_arrow
        text.append(f"  {edge['from']} {arrow}{f'|{_mermaid_text(caption)}|' if caption else ''} {edge['to']}")
        text.append(f"  linkStyle {index} stroke:{_colour(edge)},stroke-width:{3 if edge['house_rule'] else 1}px")
    return "\n".join(text) + "\n"


def _mermaid_phases(children: dict[str | None, list[Data]], parent: str | None, indent: str) -> Iterator[str]:
    for phase in children[parent]:
        node = f"{phase['id']}[{_mermaid_text(*_label(phase))}]"
        if phase["id"] in children:
            yield f"{indent}subgraph {node}"
            yield from _mermaid_phases(children, phase["id"], indent + "  ")
            yield f"{indent}end"
        else:
            yield indent + node


def _mermaid_text(*lines: str) -> str:
    escaped = ("".join(c if c.isalnum() or c in " ,-" else f"#{ord(c)};" for c in _printable(line)) for line in lines)
    return f'"{"<br>".join(escaped)}"'


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


# ---- DOT


def dot(program: Program) -> str:
    data = graph_data(program)
    children = _children(data)
    text = [
        f"digraph {_dot_text(data['game'])} {{",
        f"  graph [compound=true fontname=Helvetica fontsize=11 nodesep=0.4 label={_dot_text(*_KEY)}]",
        "  node [shape=box fontname=Helvetica fontsize=11]",
        "  edge [fontname=Helvetica fontsize=9]",
        *_dot_phases(children, None, "  "),
    ]
    if data["actions"]:
        nodes = [f"    {action['id']} [style=rounded label={_dot_text(*_label(action))}]" for action in data["actions"]]
        text += [f"  subgraph cluster_{_ALL_ACTIONS} {{", '    label="Actions" labeljust=l', *nodes, "  }"]
    text += [_dot_edge(edge, children) for edge in _lines(data)]
    return "\n".join([*text, "}"]) + "\n"


def _dot_phases(children: dict[str | None, list[Data]], parent: str | None, indent: str) -> Iterator[str]:
    for phase in children[parent]:
        label = f"label={_dot_text(*_label(phase))}"
        if phase["id"] in children:
            yield from (f"{indent}subgraph cluster_{phase['id']} {{", f"{indent}  {label} labeljust=l")
            yield from (*_dot_phases(children, phase["id"], indent + "  "), f"{indent}}}")
        else:
            yield f"{indent}{phase['id']} [{label}]"


def _dot_edge(edge: Data, children: dict[str | None, list[Data]]) -> str:
    """DOT joins only nodes, so a line to a box goes to a node inside it and is clipped at the border."""
    start, end, colour = edge["from"], edge["to"], _colour(edge)
    looks = [f'color="{colour}" fontcolor="{colour}"', _STYLES[edge["kind"]].dot_attributes]
    looks += [f"ltail=cluster_{start}"] if start in children and start != end else []
    looks += [f"lhead=cluster_{end}"] if (end in children and start != end) or end == _ALL_ACTIONS else []
    looks += [f"label={_dot_text(_caption(edge))}"] if _caption(edge) else []
    looks += ["" if edge["always"] else "style=dashed", "penwidth=2.5" if edge["house_rule"] else ""]
    while start in children:
        start = children[start][-1]["id"]
    while end in children:
        end = children[end][0]["id"]
    return f"  {start} -> {'a0' if end == _ALL_ACTIONS else end} [{' '.join(filter(None, looks))}]"


def _dot_text(*lines: str) -> str:
    escaped = (_printable(line).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'

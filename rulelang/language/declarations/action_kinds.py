"""Traits of actions. Wherever actions are listed, such a trait stands for all that count as it."""

from dataclasses import replace

from rulelang.language.diagnostics import Report, suggestion
from rulelang.language.syntax.tree import Lines, Node

_LISTING_ACTIONS = frozenset({"hook", "during", "resets", "after", "perform", "role"})


def declares_kinds(traits: Node) -> bool:
    return [word.text for word in traits[1]] in (["actions"], ["action"])


def kinds_of(action: Node) -> list[str]:
    return [name.text for line in action.body if line.kind == "counts_as" for name in line[0]]


def with_kinds_written_out(tree: Lines, report: Report) -> Lines:
    members = _members(tree, report)
    return tuple(_written_out(top, members) for top in tree) if members else tree


def _members(tree: Lines, report: Report) -> dict[str, list[str]]:
    lines = [line for top in tree for line in top.lines()]
    declared = [name for line in lines if line.kind == "traits" and declares_kinds(line) for name in line[0]]
    blocks = [line for line in lines if line.kind in ("action", "option", "step", "phase")]
    members: dict[str, list[str]] = {name.text: [] for name in declared}
    for block in blocks:
        if block[0].text in members:
            report.add(block[0].span, f"{block[0].text} is a trait of actions as well", "give one another name")
        for name in (name for line in block.body if line.kind == "counts_as" for name in line[0]):
            if block.kind == "option":
                report.add(name.span, "only an action can count as something, not an option")
            elif block.kind == "action" and name.text not in members:
                hint = suggestion(name.text, members) or f"declare it: trait {name.text} for actions"
                report.add(name.span, f'actions have no trait called "{name.text}"', hint)
            elif block.kind == "action":
                members[name.text].append(block[0].text)
    return members


def _written_out(node: Node, members: dict[str, list[str]]) -> Node:
    parts = [_written_out(part, members) for part in node]
    if node.kind in _LISTING_ACTIONS:
        parts = [_listed(part, members) if part.kind == "names" else part for part in parts]
    body = tuple(_written_out(line, members) for line in node.body)
    says = tuple(_written_out(line, members) for line in node.says)
    is_unchanged = (tuple(parts), body, says) == (node.parts, node.body, node.says)
    return node if is_unchanged else replace(node, parts=tuple(parts), body=body, says=says)


def _listed(names: Node, members: dict[str, list[str]]) -> Node:
    if not any(name.text in members for name in names):
        return names
    found = {action: replace(name, text=action) for name in names for action in members.get(name.text, [name.text])}
    return replace(names, parts=tuple(found.values()))

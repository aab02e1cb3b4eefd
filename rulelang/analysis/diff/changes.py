"""The text of each rule before and after, as the house rules leave it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from rulelang.analysis.diff.report import QuotedLine, RuleChange
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.tree import ABSENT, CLAUSES, NAMED_BLOCKS, Node, requirement

Place = tuple[str, int]  # a file and a line
_INDENT = "    "


class Edit(NamedTuple):
    change: RuleChange
    block: Node
    gone: list[Node]
    new: list[Node]


def place_of(node: Node) -> Place:
    return node.span.file, node.span.line


def name_of(block: Node) -> str:
    if block.kind == "define":
        return f"define {block[0].span.text}"
    if block.kind == "die":
        return f"die {block[0].text}"
    return f"{block.kind.replace('_', ' ')} {block[0].text}" if block.kind in NAMED_BLOCKS else block.span.text


def edits(before: Rulebook, after: Rulebook) -> list[Edit]:
    old, new = _by_name(before.tree), _by_name(after.tree)
    pairs = [(old.get(key, ABSENT), new.get(key, ABSENT)) for key in {**old, **new}]
    return [_edit(*_innermost(was, now)) for was, now in pairs if _text(was) != _text(now)]


def renamings(book: Rulebook, house_rules: Sequence[str]) -> Iterator[RuleChange]:
    for top in (top for top in book.written if top.kind == "house_rule" and top[0].text in house_rules):
        for line in (line for line in top.body if line.kind == "rename"):
            lines = [QuotedLine("-", line[1].text), QuotedLine("+", line[2].text)]
            yield RuleChange(f"the name {line[1].text}", "changed", *place_of(line), lines)


def _by_name(blocks: Sequence[Node]) -> dict[tuple[str, int], Node]:
    """Blocks such as `state of models` come more than once, so they are paired in their order."""
    found: dict[tuple[str, int], Node] = {}
    for block in blocks:
        name = name_of(block)
        found[name, next(n for n in range(len(found) + 1) if (name, n) not in found)] = block
    return found


def _innermost(was: Node, now: Node) -> tuple[Node, Node]:
    if was and now and len(was.body) == len(now.body) and _heading(was) == _heading(now):
        differing = [(a, b) for a, b in zip(was.body, now.body, strict=True) if _text(a) != _text(b)]
        if len(differing) == 1 and differing[0][0].kind in ("step", "phase", "option"):
            a, b = differing[0]
            return _innermost(a, b) if name_of(a) == name_of(b) else (was, now)
    return was, now


def _edit(was: Node, now: Node) -> Edit:
    removed = not now or bool(was and _is_left_behind(was, now))
    old, new = list(_written(was)), [] if removed else list(_written(now))
    lines, gone, added = list[QuotedLine](), list[Node](), list[Node]()
    for tag, i, j, k, m in SequenceMatcher(None, _text(was), [t for t, _ in new], autojunk=False).get_opcodes():
        if tag == "equal":
            lines += [QuotedLine(" ", text) for text, _ in old[i:j]]
        else:
            lines += [
                *(QuotedLine("-", text) for text, _ in old[i:j]),
                *(QuotedLine("+", text) for text, _ in new[k:m]),
            ]
            gone += [node for _, node in old[i:j]]
            added += [node for _, node in new[k:m]]
    how: Literal["added", "removed", "changed"] = "removed" if removed else "changed" if was else "added"
    block = was or now
    return Edit(RuleChange(name_of(block), how, *place_of(block), lines), block, gone, added)


def _is_left_behind(was: Node, now: Node) -> bool:
    """What a house rule removes stays declared, with nothing that it can do."""
    if now.kind == "action":
        return any(line.kind == "never" and not line.span.text.startswith("never") for line in now.body)
    return bool(was.body) and now.kind in NAMED_BLOCKS and all(_only_declares(line) for line in now.body)


def _only_declares(line: Node) -> bool:
    return line.kind in ("stats", "state", "traits", "define")


def _text(block: Node) -> list[str]:
    return [text for text, _ in _written(block)]


def _written(node: Node, depth: int = 0) -> Iterator[tuple[str, Node]]:
    if node and node.kind != "assume":
        yield _INDENT * depth + _heading(node).removesuffix(":") + ":" * bool(node.body), node
        for line in node.body:
            yield from _written(line, depth + 1)


def _heading(node: Node) -> str:
    """A line's own text, except where a patch has made the line say something else."""
    text = node.span.text
    if node.kind == "rule" and not text.startswith("rule") or node.kind == "define" and node.body:
        return name_of(node)
    if node.kind in CLAUSES and node.parts:
        wanted, test = requirement(node)
        if test.kind == "after" and test[0].kind == "names" and not test[1]:
            return f"{'only' if wanted else 'not'} after {listed((name.text for name in test[0]), most=1000)}"
        if test.kind == "after" and test[0].kind == "names":
            names = listed((name.text for name in test[0]), most=1000)
            return text.replace(test[0].span.text, names, 1)
        if node.span == node[0].span:
            return f"only if {text}"
    return text

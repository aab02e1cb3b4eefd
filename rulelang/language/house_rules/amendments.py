"""Adds lines to a block of the syntax tree, and finds and takes out lines that say a given thing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from rulelang.language.diagnostics import RulesError, listed, mistake
from rulelang.language.syntax.lines import cost_parts, is_header
from rulelang.language.syntax.tree import ABSENT, CLAUSES, Lines, Node, requirement, wording


def title_of(node: Node) -> str:
    name = node[1] if node.kind == "label" else node[0]
    return name.text or f'"{name.span.text}"'


def rewritten(lines: Lines, target: Node, change: Callable[[Node], Lines]) -> Lines:
    result: list[Node] = []
    for line in lines:
        if line is target:
            result += change(line)
        elif any(under is target for under in line.lines()):
            result.append(replace(line, body=rewritten(line.body, target, change)))
        else:
            result.append(line)
    return tuple(result)


def cost_account(cost: Node) -> tuple[str, ...]:
    return tuple(atom.text.removesuffix("s") for atom in cost_parts(cost)[2])


def with_line(block: Node, line: Node) -> Lines:
    body = block.body
    menus = [under for under in block.lines() if under.kind == "menu"]
    if line.kind == "option" and len(menus) == 1:
        return rewritten(body, menus[0], lambda menu: (replace(menu, body=(*menu.body, line)),))
    holders = [under for under in block.lines() if under.kind in ("move", "place", "take_actions")]
    if line.kind == "must" and len(holders) == 1:
        return rewritten(body, holders[0], lambda holder: (replace(holder, body=(line, *holder.body)),))
    if block.kind in ("action", "option") and is_header(line):
        cut = len(list(takewhile(is_header, body)))
    else:
        cut = len(body) - (line.kind == "case")
    return (*body[:cut], line, *body[cut:])


def _listed_actions(clause: Node) -> Node:
    test = requirement(clause)[1] if clause.kind in CLAUSES and clause.parts else ABSENT
    return test[0] if test.kind == "after" and test[0].kind == "names" else ABSENT


def _listing(clause: Node, names: Sequence[Node]) -> Node:
    wanted, test = requirement(clause)
    test = replace(test, parts=(replace(test[0], parts=tuple(names)), test[1]))
    return replace(clause, kind="only" if wanted else "unless", parts=(test,))


def pieces_of(line: Node) -> list[Node]:
    """`not after A or B` is removed as `not after A` and `not after B`."""
    return [_listing(line, [name]) for name in _listed_actions(line)] or [line]


def has_line(block: Node, piece: Node) -> bool:
    return any(wording(other) == wording(piece) for line in list(block.lines())[1:] for other in pieces_of(line))


def without_line(block: Node, piece: Node, new: Lines, label: Node) -> Lines:
    body, wanted = block.body, wording(piece)
    lines = list(block.lines())[1:]
    for line in lines:
        pieces = pieces_of(line)
        kept = [name for name, other in zip(_listed_actions(line), pieces, strict=False) if wording(other) != wanted]
        if any(other.kind == piece.kind or piece.kind in CLAUSES for other in pieces if wording(other) == wanted):
            rest = (_listing(line, kept),) if kept else ()
            if new and line.body and not new[0].body and new[0].kind == line.kind:
                new = (replace(new[0], body=line.body),)
            if new and line.says and not new[0].says and new[0].kind == line.kind:
                new = (replace(new[0], says=line.says),)
            body = rewritten(body, line, lambda _, put=(*rest, *new): put)  # type: ignore[misc]
    if all(a is b for a, b in zip(body, block.body, strict=False)) and len(body) == len(block.body):
        raise _not_there(piece, lines, label)
    return body


def as_it_stands(line: Node) -> str:
    """Its text, less any name that a house rule has taken out of its list of actions."""
    actions = _listed_actions(line)
    if not actions or requirement(line)[1][1]:
        return line.span.text
    names = dict.fromkeys(name.span.text for name in actions)  # a trait of actions is named once
    return f"{'only' if requirement(line)[0] else 'not'} after {listed(names, most=len(names))}"


def _not_there(piece: Node, lines: list[Node], label: Node) -> RulesError:
    alike = [line for line in lines if line.kind == piece.kind or {line.kind, piece.kind} <= CLAUSES]
    there = [f'"{as_it_stands(line)}"' for line in alike or lines if line.kind != "assume"]
    hint = f"it has {listed(there, 'and')}" if there else None
    return mistake(piece.span, f'{title_of(label)} has no line "{as_it_stands(piece)}"', hint)

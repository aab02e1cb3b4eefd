"""Applies house rules to the syntax tree, before any name is resolved.

A house rule's own declarations are appended to the game. Its standing lines become a rule with the
house rule's name. `amend`, `replace` and `remove` edit the tree, and each notes what it touched,
so that two house rules that change one thing in different ways are caught.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from rulelang.language.declarations import STANDING
from rulelang.language.diagnostics import Report, RulesError, listed, mistake, suggestion
from rulelang.language.offers import cost_parts, is_header
from rulelang.language.phrases import pattern_items
from rulelang.language.rulebook import Rulebook
from rulelang.language.syntax import ABSENT, CLAUSES, NAMED_BLOCKS, Node, requirement, wording
from rulelang.language.types import KIND_OF_WORD

Lines = tuple[Node, ...]
Address = tuple[str, Hashable]
_PATCHES = ("amend", "replace", "delete")
_IN_A_RULE = STANDING | {"while", "during"}


def apply_house_rules(tree: Sequence[Node], book: Rulebook, report: Report) -> Lines:
    patcher = _Patcher(tuple(node for node in tree if node.kind not in ("house_rule", *_PATCHES)))
    for node in tree:
        if node.kind in _PATCHES:
            report.add(node.span, "only a house rule can change other rules", "put it under: house rule My Rule:")
        elif node.kind == "house_rule":
            with report.catching():
                _check_heading(node, patcher.tree, book)
                book.house_rules.append(node[0].text)
                book.origins |= {(s.file, s.line): node[0].text for s in (line.span for line in _all_lines(node))}
                patcher.apply(node, report)
    return patcher.tree


def _all_lines(node: Node) -> Iterator[Node]:
    for line in node.lines():
        yield line
        if line.kind in ("replace", "add", "swap_in"):
            yield from _all_lines(line[0])


def _check_heading(house_rule: Node, tree: Lines, book: Rulebook) -> None:
    name, meant_for, _ = house_rule
    game = next((node[0].text for node in tree if node.kind == "game"), None)
    if meant_for and game and meant_for.text != game:
        raise mistake(meant_for.span, f"{name.text} is a house rule for {meant_for.text}, but this game is {game}")
    if name.text in book.house_rules:
        raise mistake(name.span, f"the house rule {name.text} is applied twice")


def _address(node: Node) -> Address | None:
    """What a label points at, or what a named block answers to. Steps and phases are one kind."""
    kind, name = (node[0].text, node[1]) if node.kind == "label" else (node.kind, node[0] if node.parts else ABSENT)
    if kind == "define":
        return kind, pattern_items(name)
    return ("step" if kind == "phase" else kind, name.text) if kind in NAMED_BLOCKS else None


def _title(node: Node) -> str:
    name = node[1] if node.kind == "label" else node[0]
    return name.text or f'"{name.span.text}"'


def _rewritten(lines: Lines, target: Node, change: Callable[[Node], Lines]) -> Lines:
    result: list[Node] = []
    for line in lines:
        if line is target:
            result += change(line)
        elif any(under is target for under in line.lines()):
            result.append(replace(line, body=_rewritten(line.body, target, change)))
        else:
            result.append(line)
    return tuple(result)


def _effect(lines: Sequence[Node]) -> Hashable:
    return tuple((line.kind, wording(line), _effect(line.body)) for line in lines if line.kind != "assume")


class _Patcher:
    def __init__(self, tree: Lines) -> None:
        self.tree = tree
        self.house_rule = ABSENT
        self._claims: dict[tuple[Address, Hashable], tuple[Node, Hashable]] = {}

    def apply(self, house_rule: Node, report: Report) -> None:
        self.house_rule = house_rule
        for line in house_rule.body:
            with report.catching():
                if line.kind == "amend":
                    self._amend(line, report)
                elif line.kind in ("replace", "delete"):
                    self._replace(line, () if line.kind == "delete" else (line[0],))
                elif line.kind not in _IN_A_RULE and line.kind != "assume":
                    self.tree += (line,)
        if own := tuple(line for line in house_rule.body if line.kind in _IN_A_RULE or line.kind == "assume"):
            self.tree += (Node("rule", house_rule.span, (house_rule[0], ABSENT, ABSENT), body=own),)

    def _claim(self, label: Node, address: Address, part: Hashable, effect: Hashable, line: Node) -> bool:
        """Notes a change to a part of a block, or to all of it. False if another house rule made the very same."""
        mine, overridden = self.house_rule, [name.text for name in self.house_rule[2]]
        for (touched, other_part), (other, other_effect) in self._claims.items():
            if other is mine or touched != address or (part != other_part and None not in (part, other_part)):
                continue
            if (part, effect) == (other_part, other_effect) or mine[0].text in (name.text for name in other[2]):
                return False
            if other[0].text not in overridden and not (other_part is None and other_effect and part is not None):
                message = f"{other[0].text} and {mine[0].text} change {_title(label)} in different ways"
                hint = f"drop one, or write: house rule {mine[0].text}, overriding {other[0].text}:"
                raise mistake(line.span, message, hint)
        self._claims[address, part] = mine, effect
        return True

    def _find(self, label: Node, address: Address) -> Node:
        blocks = [(line, _address(line)) for top in self.tree for line in top.lines()]
        found = [line for line, other in blocks if other == address]
        if label.kind == "rule" and label[2]:
            found = [line for line in found if wording(line[2]) == wording(label[2])] or found
        name = label[1] if label.kind == "label" else label[0]
        if len(found) > 1:
            places = listed((repr(line.span) for line in found), "and")
            raise mistake(name.span, f"more than one {address[0]} is called {_title(label)}", f"they are at {places}")
        if not found:
            kinds = [other[0] for _, other in blocks if other and other[1] == address[1]]
            known = [line[0].text or line[0].span.text for line, other in blocks if other and other[0] == address[0]]
            hint = f'{_title(label)} is declared with "{kinds[0]}"' if kinds else suggestion(name.span.text, known)
            what = "term" if address[0] == "define" else address[0]
            raise mistake(name.span, f'there is no {what} called "{name.span.text}"', hint)
        return found[0]

    def _replace(self, line: Node, new: Lines) -> None:
        label, address = line[0], _address(line[0])
        if label.kind in ("stats", "state"):
            self._redeclare(label)
            return
        if address is None:
            raise mistake(label.span, "only something with a name can be replaced")
        if not self._claim(label, address, None, _effect(new), label):
            return
        old = self._find(label, address)
        if new and old.kind in ("step", "phase") and not new[0][1]:
            new = (replace(new[0], kind=old.kind, parts=old.parts),)  # it keeps its sentence or its subject
        self.tree = _rewritten(self.tree, old, lambda _: new or _left_behind(old, line))

    def _redeclare(self, block: Node) -> None:
        """`replace state of sides:` declares anew each name that it lists, and leaves the others."""
        kinds = {KIND_OF_WORD.get(word.text) for word in block[0]}
        for line in block.body:
            for name in line[0] if line.kind == "field" else ():
                blocks = [old for top in self.tree for old in top.lines() if old.kind == block.kind]
                alike = [old for old in blocks if kinds & {KIND_OF_WORD.get(word.text) for word in old[0]}]
                fields = {n.text: f for old in alike for f in old.body if f.kind == "field" for n in f[0]}
                if name.text not in fields:
                    raise mistake(name.span, f'there is no "{name.text}" to replace', suggestion(name.text, fields))
                self._claim(Node("name", name.span, (name,)), (block.kind, name.text), None, wording(line), line)
                self.tree = _rewritten(self.tree, fields[name.text], partial(_without_names, names={name.text}))
        self.tree += (block,)

    def _amend(self, amend: Node, report: Report) -> None:
        label = amend[0]
        address = _address(label) or ("", "")
        self._claim(label, address, ("amended", self.house_rule[0].text), None, amend)
        old = block = self._find(label, address)
        if block.kind == "define" and block[2]:
            only = Node("only", block[2].span, (block[2],))
            block = replace(block, parts=(block[0], block[1], ABSENT), body=(only,))
        for edit, following in zip(amend.body, (*amend.body[1:], ABSENT), strict=True):
            with report.catching():
                block = replace(block, body=self._edited(label, address, block, edit, following))
        if any(
            a.kind != "swap" and b.kind == "swap_in" for a, b in zip((ABSENT, *amend.body), amend.body, strict=False)
        ):
            report.add(amend.span, 'a "with" line here does not follow a "replace" line')
        self.tree = _rewritten(self.tree, old, lambda _: (block,))

    def _edited(self, label: Node, address: Address, block: Node, edit: Node, following: Node) -> Lines:
        if edit.kind in ("swap_in", "broken"):
            return block.body
        if edit.kind == "swap" and following.kind != "swap_in":
            raise mistake(edit.span, "this does not say what to put in its place", 'follow it with a "with" line')
        line = edit if edit.kind in ("cost", "assume") else edit[0]
        if edit.kind in ("add", "assume", "cost"):
            if line.kind == "cost" and cost_parts(line)[1] == "set":
                if not self._claim(label, address, ("cost", _account(line)), wording(line), edit):
                    return block.body
                for old in block.body:
                    if old.kind == "cost" and _account(old) == _account(line):
                        return _rewritten(block.body, old, lambda _: (line,))
            return _added(block, line)
        new = (following[0],) if edit.kind == "swap" else ()
        for number, piece in enumerate(_pieces(line)):
            if self._claim(label, address, wording(piece), _effect(new), edit):
                block = replace(block, body=_without(block, piece, () if number else new, label))
        return block.body


def _left_behind(removed: Node, removal: Node) -> Lines:
    """What is removed stays declared and does nothing, so that other rules and forces can still name it."""
    if removed.kind == "action":
        return (replace(removed, body=(Node("never", removal.span), *removed.body)),)
    if removed.kind in ("step", "phase", "rule"):
        declared = tuple(line for line in removed.body if line.kind in ("stats", "state", "traits", "define"))
        return (replace(removed, body=declared),)
    return ()


def _without_names(line: Node, names: set[str]) -> Lines:
    kept = tuple(name for name in line[0] if name.text not in names)
    return (replace(line, parts=(replace(line[0], parts=kept), *line.parts[1:])),) if kept else ()


def _account(cost: Node) -> tuple[str, ...]:
    return tuple(atom.text.removesuffix("s") for atom in cost_parts(cost)[2])


def _added(block: Node, line: Node) -> Lines:
    body = block.body
    menus = [under for under in block.lines() if under.kind == "menu"]
    if line.kind == "option" and len(menus) == 1:
        return _rewritten(body, menus[0], lambda menu: (replace(menu, body=(*menu.body, line)),))
    holders = [under for under in block.lines() if under.kind in ("move", "place", "take_actions")]
    if line.kind == "must" and len(holders) == 1:
        return _rewritten(body, holders[0], lambda holder: (replace(holder, body=(line, *holder.body)),))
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


def _pieces(line: Node) -> list[Node]:
    """`not after A or B` is removed as `not after A` and `not after B`."""
    return [_listing(line, [name]) for name in _listed_actions(line)] or [line]


def _without(block: Node, piece: Node, new: Lines, label: Node) -> Lines:
    body, wanted = block.body, wording(piece)
    lines = list(block.lines())[1:]
    for line in lines:
        pieces = _pieces(line)
        kept = [name for name, other in zip(_listed_actions(line), pieces, strict=False) if wording(other) != wanted]
        if any(other.kind == piece.kind or piece.kind in CLAUSES for other in pieces if wording(other) == wanted):
            rest = (_listing(line, kept),) if kept else ()
            if new and line.body and not new[0].body and new[0].kind == line.kind:
                new = (replace(new[0], body=line.body),)
            body = _rewritten(body, line, lambda _, put=(*rest, *new): put)  # type: ignore[misc]
    if all(a is b for a, b in zip(body, block.body, strict=False)) and len(body) == len(block.body):
        raise _not_there(piece, lines, label)
    return body


def _not_there(piece: Node, lines: list[Node], label: Node) -> RulesError:
    def shown(line: Node) -> str:
        if actions := _listed_actions(line):
            return f"{'only' if requirement(line)[0] else 'not'} after {listed(name.text for name in actions)}"
        return line.span.text

    alike = [line for line in lines if line.kind == piece.kind or {line.kind, piece.kind} <= CLAUSES]
    there = [f'"{shown(line)}"' for line in alike or lines if line.kind != "assume"]
    hint = f"it has {listed(there, 'and')}" if there else None
    return mistake(piece.span, f'{_title(label)} has no line "{shown(piece)}"', hint)

"""Applies house rules to the syntax tree, before any name is resolved.

A house rule's own declarations are appended to the game. Its standing lines become a rule with the
house rule's name. `amend`, `replace` and `remove` edit the tree, and each notes what it touched,
so that two house rules that change one thing in different ways are caught.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulelang.language.diagnostics import Report, RulesError, listed, mistake, suggestion
from rulelang.language.house_rules.amendments import (
    cost_account,
    has_line,
    pieces_of,
    rewritten,
    title_of,
    with_line,
    without_line,
)
from rulelang.language.house_rules.growth import KeptApart, keep_apart
from rulelang.language.house_rules.renaming import Renaming
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.lines import (
    CONDITIONS,
    DECLARING,
    STANDING,
    cost_parts,
    is_grant,
    pattern_items,
    second_cost,
)
from rulelang.language.syntax.tree import ABSENT, NAMED_BLOCKS, Lines, Node, all_lines, wording
from rulelang.language.syntax.wordings import WORDED_BLOCKS, misplaced_wording

Address = tuple[str, Hashable]
_PATCHES = ("amend", "replace", "delete", "rename")
_IN_A_RULE = STANDING | CONDITIONS | {"assume"}


class Patched(NamedTuple):
    tree: Lines
    house_rules: list[str]
    origins: dict[tuple[str, int], str]  # for a file and a line, the house rule that is written there
    apart: KeptApart
    former_names: dict[str, str]  # each that is renamed, and what it is now


def apply_house_rules(tree: Sequence[Node], report: Report, own_names_win: bool) -> Patched:
    renaming = Renaming(tree, report)
    tree = renaming.with_old_names(tree)
    patcher = _Patcher(tuple(node for node in tree if node.kind not in ("house_rule", *_PATCHES)))
    applied: list[str] = []
    for node in tree:
        if node.kind in _PATCHES:
            report.add(node.span, "only a house rule can change other rules", "put it under: house rule My Rule:")
        elif node.kind == "house_rule":
            with report.catching():
                _check_heading(node, patcher.tree, applied)
                applied.append(node[0].text)
                patcher.add(node)
    patcher.patch(report)
    patched, apart = patcher.tree, KeptApart()
    if applied and own_names_win:
        patched, apart = keep_apart(patched, patcher.is_clubs)
    return Patched(renaming.with_new_names(patched), applied, patcher.origins, apart, renaming.new_names)


def _check_heading(house_rule: Node, tree: Lines, applied: list[str]) -> None:
    name, meant_for, _ = house_rule
    game = next((node[0].text for node in tree if node.kind == "game"), None)
    if meant_for and game and meant_for.text != game:
        raise mistake(meant_for.span, f"{name.text} is a house rule for {meant_for.text}, but this game is {game}")
    if name.text in applied:
        raise mistake(
            name.span, f"the house rule {name.text} is applied twice", "give each house rule a name of its own"
        )


def _address(node: Node) -> Address | None:
    """What a label points at, or what a named block answers to. Steps and phases are one kind."""
    kind, name = (node[0].text, node[1]) if node.kind == "label" else (node.kind, node[0] if node.parts else ABSENT)
    if kind == "define":
        return kind, pattern_items(name)
    kind = {"phase": "step", "force": "force_limit"}.get(kind, kind)
    return (kind, name.text) if kind in NAMED_BLOCKS or kind == "die" else None


def _effect(lines: Sequence[Node]) -> Hashable:
    return tuple((line.kind, wording(line), _effect(line.body)) for line in lines if line.kind != "assume")


def _overrides(house_rule: Node, other: Node) -> bool:
    return any(name.text == other[0].text for name in house_rule[2])


class _Patcher:
    def __init__(self, tree: Lines) -> None:
        self.tree = self._unpatched = tree
        self.house_rule = ABSENT
        self.origins: dict[tuple[str, int], str] = {}
        self._given: list[Node] = []
        self._claims: dict[tuple[Address, Hashable], tuple[Node, Hashable]] = {}

    def add(self, house_rule: Node) -> None:
        self._given.append(house_rule)
        self.origins |= {(line.span.file, line.span.line): house_rule[0].text for line in all_lines(house_rule)}
        own = tuple(line for line in house_rule.body if line.kind in _IN_A_RULE or is_grant(line))
        self.tree += tuple(line for line in house_rule.body if line not in own and line.kind not in _PATCHES)
        if own:
            self.tree += (
                Node("rule", house_rule.span, (house_rule[0], ABSENT, ABSENT), body=own, says=house_rule.says),
            )

    def is_clubs(self, span: Span) -> bool:
        return (span.file, span.line) in self.origins

    def patch(self, report: Report) -> None:
        """Whole blocks first, then lines. One that overrides goes ahead, so that the other's change is left out."""
        ordered: list[Node] = []
        for house_rule in self._given:
            losers = [index for index, other in enumerate(ordered) if _overrides(house_rule, other)]
            ordered.insert(min(losers, default=len(ordered)), house_rule)
        for kinds in (("replace", "delete"), ("amend",)):
            for house_rule in ordered:
                self.house_rule = house_rule
                for line in (line for line in house_rule.body if line.kind in kinds):
                    with report.catching():
                        if line.kind == "amend":
                            self._amend(line, report)
                        else:
                            self._replace(line, () if line.kind == "delete" else (line[0],))

    def _claim(self, label: Node, address: Address, part: Hashable, effect: Hashable, line: Node) -> bool:
        """Notes a change to a part of a block, or to all of it. False if it is made already, or overridden."""
        mine = self.house_rule
        for (touched, other_part), (other, other_effect) in self._claims.items():
            if other is mine or touched != address or (part != other_part and None not in (part, other_part)):
                continue
            if (part, effect) == (other_part, other_effect) or _overrides(other, mine):
                return False
            amends_a_replacement = other_part is None and other_effect and part is not None
            in_order = self._given.index(other) < self._given.index(mine)
            if not _overrides(mine, other) and not (amends_a_replacement and in_order):
                raise self._conflict(other, label, line)
        self._claims[address, part] = mine, effect
        return True

    def _conflict(self, other: Node, label: Node, line: Node) -> RulesError:
        first, last = (rule[0].text for rule in self._given if rule is other or rule is self.house_rule)
        hint = f"drop one, or write: house rule {last}, overriding {first}:"
        return mistake(line.span, f"{first} and {last} change {title_of(label)} in different ways", hint)

    def _is_kept_by_a_winner(self, address: Address) -> bool:
        winners = [other for other in self._given if _overrides(other, self.house_rule)]
        return any(line.kind == "amend" and _address(line[0]) == address for other in winners for line in other.body)

    def _may_replace_all_of(self, old: Node) -> bool:
        """Another house rule may have replaced a step inside it."""
        for inner in list(old.lines())[1:]:
            other = self._claims.get((_address(inner) or ("", ""), None), (self.house_rule, None))[0]
            if _overrides(other, self.house_rule):
                return False
            if other is not self.house_rule and not _overrides(self.house_rule, other):
                raise self._conflict(other, inner, self.house_rule)
        return True

    def _find(self, label: Node, address: Address) -> Node:
        blocks = [(line, _address(line)) for top in self.tree for line in top.lines()]
        found = [line for line, other in blocks if other == address]
        if label.kind == "rule" and label[2]:
            found = [line for line in found if wording(line[2]) == wording(label[2])] or found
        if len(own := [line for line in found if self.is_clubs(line.span)]) == 1 and address[0] != "option":
            found = own  # the game may have gained its name
        name = label[1] if label.kind == "label" else label[0]
        if len(found) > 1:
            places = listed((repr(line.span) for line in found), "and")
            raise mistake(name.span, f"more than one {address[0]} is called {title_of(label)}", f"they are at {places}")
        if not found:
            kinds = [other[0] for _, other in blocks if other and other[1] == address[1]]
            known = [line[0].text or line[0].span.text for line, other in blocks if other and other[0] == address[0]]
            hint = f'{title_of(label)} is declared with "{kinds[0]}"' if kinds else suggestion(name.span.text, known)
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
        if (not new and self._is_kept_by_a_winner(address)) or not self._claim(
            label, address, None, _effect(new), label
        ):
            return
        old = self._find(label, address)
        if not self._may_replace_all_of(old):
            return
        if new and old.kind in ("step", "phase", "action") and not new[0][1]:
            new = (replace(new[0], kind=old.kind, parts=old.parts),)  # it keeps its sentence, or whom it is for
        new = tuple(replace(block, says=block.says or old.says) for block in new)
        self.tree = rewritten(self.tree, old, lambda _: new or _left_behind(old, line))

    def _redeclare(self, block: Node) -> None:
        """`replace state of sides:` declares anew each name that it lists, and leaves the others."""
        kinds = {KIND_OF_WORD.get(word.text) for word in block[0]}
        for line in block.body:
            if line.kind == "bookkeeping":
                self.tree += (replace(block, body=(line,)),)
            for name in line[0] if line.kind == "field" else ():
                blocks = [old for top in self.tree for old in top.lines() if old.kind == block.kind]
                alike = [old for old in blocks if kinds & {KIND_OF_WORD.get(word.text) for word in old[0]}]
                fields = {n.text: f for old in alike for f in old.body if f.kind == "field" for n in f[0]}
                if name.text not in fields:
                    raise mistake(name.span, f'there is no "{name.text}" to replace', suggestion(name.text, fields))
                if self._claim(Node("name", name.span, (name,)), (block.kind, name.text), None, wording(line), line):
                    self.tree = rewritten(self.tree, fields[name.text], partial(_without_names, names={name.text}))
                    alone = replace(line, parts=(replace(line[0], parts=(name,)), *line.parts[1:]))
                    self.tree += (replace(block, body=(alone,)),)

    def _amend(self, amend: Node, report: Report) -> None:
        label = amend[0]
        address = _address(label) or ("", "")
        if not self._claim(label, address, ("amended", self.house_rule[0].text), None, amend):
            return
        old = block = self._find(label, address)
        if amend.says:
            block = replace(block, says=_rewording(amend, block))
        if block.kind == "define" and block[2] and amend.body:
            only = Node("only", block[2].span, (block[2],))
            block = replace(block, parts=(block[0], block[1], ABSENT), body=(only,))
        for edit, following in zip(amend.body, (*amend.body[1:], ABSENT), strict=False):
            with report.catching():
                block = replace(block, body=self._edited(label, address, block, edit, following))
        if any(
            a.kind not in ("swap", "broken") and b.kind == "swap_in"
            for a, b in zip((ABSENT, *amend.body), amend.body, strict=False)
        ):
            report.add(amend.span, 'a "with" line here does not follow a "replace" line')
        self.tree = rewritten(self.tree, old, lambda _: (block,))

    def _edited(self, label: Node, address: Address, block: Node, edit: Node, following: Node) -> Lines:
        if edit.kind in ("swap_in", "broken"):
            return block.body
        if edit.kind == "swap" and following.kind != "swap_in":
            raise mistake(edit.span, "this does not say what to put in its place", 'follow it with a "with" line')
        line = edit if edit.kind in ("cost", "assume") else edit[0]
        if edit.kind in ("add", "assume", "cost"):
            if line.kind == "cost" and cost_parts(line)[1] == "set":
                if not self._claim(label, address, ("cost", cost_account(line)), _effect([line]), edit):
                    return block.body
                for old in block.body:
                    if old.kind == "cost" and cost_account(old) == cost_account(line):
                        if edit.kind == "add":
                            raise second_cost(line)
                        return rewritten(block.body, old, lambda _: (line,))
            return with_line(block, line)
        new = (following[0],) if edit.kind == "swap" else ()
        for number, piece in enumerate(pieces_of(line)):
            part = ("cost", cost_account(piece)) if piece.kind == "cost" else wording(piece)
            if self._claim(label, address, part, _effect(new), edit) and not self._is_lost(label, block, piece):
                block = replace(block, body=without_line(block, piece, () if number else new, label))
        return block.body

    def _is_lost(self, label: Node, block: Node, piece: Node) -> bool:
        """Whether another house rule took the line away with some block round it, and one overrides the other."""
        if has_line(block, piece):
            return False
        mine, lines = self.house_rule, (line for top in self._unpatched for line in top.lines())
        enclosing = [address for line in lines if (address := _address(line)) and has_line(line, piece)]
        if _address(label) not in enclosing:
            return False
        for (touched, _), (other, _) in self._claims.items():
            if other is not mine and touched in enclosing:
                if _overrides(other, mine) or _overrides(mine, other):
                    return True
                raise self._conflict(other, label, piece)
        return False


def _rewording(amend: Node, block: Node) -> Lines:
    """`add says` goes after the wording that is there, and `says` takes its place."""
    if block.kind not in WORDED_BLOCKS:
        raise misplaced_wording(amend.says[0].span)
    return (*block.says, *amend.says) if amend.says[0].span.text.startswith("add") else amend.says


def _left_behind(removed: Node, removal: Node) -> Lines:
    """What is removed stays declared and does nothing, so that other rules and forces can still name it."""
    if removed.kind == "action":
        return (replace(removed, body=(Node("never", removal.span), *removed.body)),)
    if removed.kind in ("step", "phase", "rule"):
        declared = tuple(line for line in removed.body if line.kind in DECLARING)
        return (replace(removed, body=declared),)
    return ()


def _without_names(line: Node, names: set[str]) -> Lines:
    kept = tuple(name for name in line[0] if name.text not in names)
    return (replace(line, parts=(replace(line[0], parts=kept), *line.parts[1:])),) if kept else ()

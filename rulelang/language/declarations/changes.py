"""A block's own lines as one line of text, and what house rules have changed in a block that has wording."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulelang.language.declarations.rulebook import Rulebook, Standing, moment_names
from rulelang.language.house_rules.amendments import as_it_stands, pieces_of
from rulelang.language.syntax.lines import HOLE, atoms_of, change_target, gives_a_stat, pattern_items
from rulelang.language.syntax.tree import Node, all_lines, wording
from rulelang.language.syntax.wordings import WORDED_BLOCKS

_SAY_NOTHING = frozenset({"assume", "counts_as", "copies", "stats", "state", "traits", "measure", "nothing"})
Change = tuple[str, str]  # the house rule, and what it does


def own_lines(block: Node) -> str:
    """For what has no wording. Its costs and stats are left out, as they are shown beside it."""
    return _run_together(line for line in block.body if line.kind != "cost" and not gives_a_stat(line))


def _run_together(lines: Iterable[Node]) -> str:
    return "; ".join(_with_its_block(line) for line in lines if line.kind not in _SAY_NOTHING)


def _with_its_block(line: Node) -> str:
    heading, under = as_it_stands(line).removesuffix(":"), _run_together(line.body)
    if line.kind == "define" and not line[2]:
        heading = f"define {line[0].span.text}"
    return heading if not under else f"{heading}: ({under})" if line.body[1:] else f"{heading}: {under}"


def changes_beside(book: Rulebook, worded: Node) -> str:
    """Such as ` [house rule Slow: costs 2 AP]`. A house rule that has reworded the thing has had its say."""
    return "".join(f" [house rule {name}: {'; '.join(lines)}]" for name, lines in changes_to(book, worded).items())


def changes_to(book: Rulebook, worded: Node, through_terms: bool = True) -> dict[str, list[str]]:
    """By the house rule that made them."""
    if not book.house_rules:
        return {}
    by_house_rule: dict[str, dict[str, None]] = defaultdict(dict)
    authors = [book.house_rule_at(line.span) for line in worded.says]
    own = (*_edits(book, worded, authors[0]), *_from_outside(book, worded))
    for house_rule, change in (*own, *(_through_terms(book, worded) if through_terms else ())):
        if house_rule not in authors and change:
            by_house_rule[house_rule][change] = None
    return {name: list(changes) for name, changes in by_house_rule.items()}


def _edits(book: Rulebook, block: Node, author: str | None) -> Iterator[Change]:
    origin = book.house_rule_at(block.span) or (block.kind != "define" and book.house_rule_at(block[0].span))
    if origin and origin != author:
        is_one_line = block.kind not in WORDED_BLOCKS or (block.kind == "define" and block[2])
        yield origin, f"it is now: {as_it_stands(block) if is_one_line else _run_together(block.body) or 'nothing'}"
    elif block.kind in WORDED_BLOCKS:
        yield from _added(book, block, origin or None)
        yield from _taken_out(book, block)


def _added(book: Rulebook, block: Node, origin: str | None) -> Iterator[Change]:
    for line in block.body:
        if (house_rule := book.house_rule_at(line.span)) and house_rule != origin:
            yield house_rule, _run_together([line])
        else:
            yield from _added(book, line, origin)


def _taken_out(book: Rulebook, block: Node) -> Iterator[Change]:
    written = [line for top in book.written for line in all_lines(top)]
    was = next((line for line in written if line.span == block.span and line.kind == block.kind), block)
    lost = _said_by(was) - _said_by(block)
    for edit in (edit for edit in written if edit.kind in ("drop", "swap", "delete")):
        house_rule = book.house_rule_at(edit.span) or ""
        if edit.kind != "delete":
            gone = (as_it_stands(piece) for piece in pieces_of(edit[0]) if wording(piece) in lost)
            yield from ((house_rule, f'"{line}" is dropped') for line in gone)
        elif lost and (name := edit[0][-1].span.text) in (line[0].span.text for line in was.lines() if line.parts):
            yield house_rule, f"{name} is removed"


def _said_by(block: Node) -> set[object]:
    return {wording(piece) for line in block.lines()[1:] for piece in pieces_of(line)}


def _from_outside(book: Rulebook, block: Node) -> Iterator[Change]:
    """The lines of house rules that hold for everyone, and that hook this block or modify this term."""
    for line in book.standing:
        if not line.rule.kind and (house_rule := book.house_rule_at(line.node.span)) and _bears_on(line, block):
            whose = [line.party.heading] if line.party else []
            conditions = [f"while {condition.span.text}" for condition in line.conditions]
            yield house_rule, ": ".join([*whose, *conditions, _run_together([line.node])])


def _through_terms(book: Rulebook, block: Node) -> Iterator[Change]:
    """Wording often spells a term out, as in `within 1"` for `engaged`, so a change to the term outdates it too."""
    inside, used = set(block.lines()), [block] if block.kind in WORDED_BLOCKS else []
    for user in used:
        words = " ".join(
            part.text for line in user.lines() for part in line.walk() if part.text and not part.is_article
        )
        used += [term for term in book.terms if term not in used and _is_spelt_in(term, f" {words} ")]
    for term in (term for term in used if term not in inside):
        for house_rule, _ in (*_edits(book, term, None), *_from_outside(book, term)):
            is_one_new_line = term[2] and book.house_rule_at(term.span) == house_rule
            yield house_rule, as_it_stands(term) if is_one_new_line else f'changes "{term[0].span.text}"'


def _is_spelt_in(term: Node, words: str) -> bool:
    stretches = (stretch.strip() for stretch in " ".join(pattern_items(term[0])).split(HOLE))
    return all(f" {stretch} " in words for stretch in stretches if stretch)


def _bears_on(line: Standing, block: Node) -> bool:
    node = line.node
    if block.kind == "define":
        changed = atoms_of(change_target(node)) if node.kind in ("change", "limit") else ()
        return tuple(atom.text for atom in changed) == pattern_items(block[0])
    hooked = moment_names(node[1]) if node.kind == "hook" else ()
    is_a_moment = block.kind in ("action", "option", "step", "phase")
    return is_a_moment and any(block[0].text in moments for moments in (hooked, *line.during))

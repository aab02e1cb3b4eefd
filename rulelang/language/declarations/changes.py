"""A block's own lines as one line of text, and what house rules have changed in a block that has wording."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulelang.language.declarations.rulebook import Rulebook, Standing, moment_names
from rulelang.language.house_rules.amendments import as_it_stands, pieces_of
from rulelang.language.syntax.lines import atoms_of, change_target, gives_a_stat, pattern_items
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
    if not book.house_rules:
        return ""
    by_house_rule: dict[str, dict[str, None]] = defaultdict(dict)
    author = book.house_rule_at(worded.says[-1].span)
    for house_rule, change in (*_edits(book, worded), *_from_outside(book, worded)):
        if house_rule != author and house_rule != book.house_rule_at(worded.says[0].span) and change:
            by_house_rule[house_rule][change] = None
    return "".join(f" [house rule {name}: {'; '.join(changes)}]" for name, changes in by_house_rule.items())


def _edits(book: Rulebook, block: Node) -> Iterator[Change]:
    origin = book.house_rule_at(block.span) or (block.kind != "define" and book.house_rule_at(block[0].span))
    if origin and origin != book.house_rule_at(block.says[0].span):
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


def _bears_on(line: Standing, block: Node) -> bool:
    node = line.node
    if block.kind == "define":
        changed = atoms_of(change_target(node)) if node.kind in ("change", "limit") else ()
        return tuple(atom.text for atom in changed) == pattern_items(block[0])
    hooked = moment_names(node[1]) if node.kind == "hook" else ()
    is_a_moment = block.kind in ("action", "option", "step", "phase")
    return is_a_moment and any(block[0].text in moments for moments in (hooked, *line.during))

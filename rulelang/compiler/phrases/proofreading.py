"""Checks every name and phrase in the rules, in lines that nothing uses too."""

from collections.abc import Collection

from rulelang.compiler.phrases import ambiguities
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.language.declarations.roles import parties_in
from rulelang.language.declarations.rulebook import PASSAGES, Rulebook
from rulelang.language.diagnostics import Report, RulesError, mistake, suggestion
from rulelang.language.syntax.lines import READ_IN_PIECES, atoms_of, gives_a_stat, without_articles
from rulelang.language.syntax.tree import Node


def proofread(book: Rulebook, phrases: Phrasebook, report: Report) -> None:
    for top in book.tree:
        for line in top.lines():
            if line.kind not in READ_IN_PIECES and not (top.kind in ("card", "rule") and _is_a_stat_of(top, line)):
                _check(book, phrases, report, line, is_line=True)
            for says in line.says:
                if book.house_rule_at(says.span) or not book.house_rules:  # a house rule may remove what it quotes
                    _check(book, phrases, report, says)


def _is_a_stat_of(top: Node, line: Node) -> bool:
    """In a hook, the same words would be a sentence of the designer's."""
    return gives_a_stat(line) and not any(
        line in hook.lines() for hook in top.lines() if hook.kind in ("hook", "in_role")
    )


def _check(book: Rulebook, phrases: Phrasebook, report: Report, node: Node, is_line: bool = False) -> None:
    try:
        ambiguities.check(phrases, node)
        if node.kind == "sentence" and is_line:
            ambiguities.check_words(phrases.read_sentence(atoms_of(node)))
        elif node.kind in ("phrase", "sentence", "target"):
            phrases.read(atoms_of(node))
        elif node.kind == "after":
            _known(node[0], book.actions, "action")
        elif node.kind == "allow":
            _known(node[0], PASSAGES.values(), "part of a move")
        elif node.kind == "role":
            _check_role(node, book, phrases)
        elif node.kind in ("hook", "during", "resets"):
            _known(node.part("names"), [*book.moments, book.name], "action or step")
        elif node.kind == "end" and node[0].kind == "name":
            _known(node, [*book.moments, book.name], "action or step")
        elif node.kind == "do" and node[1].text not in book.actions:
            _known(Node("names", node.span, (node[1],)), book.steps, "step")
    except RulesError as error:
        report.extend(error.diagnostics)
    for part in node.parts:
        if part.parts:
            _check(book, phrases, report, part)


def _check_role(role: Node, book: Rulebook, phrases: Phrasebook) -> None:
    _, _, parties, moments, callings = role
    if not moments:
        parties_in(role, book)
        return
    _known(moments, [*book.moments, book.name], "action or step")
    given = [*phrases.locals, "it"]
    for party in (*parties, *(who for who, _ in callings)):
        if without_articles(party.text) not in given:
            raise mistake(party.span, f'no line gives the name "{party.text}"', suggestion(party.text, given))


def _known(names: Node, known: Collection[str], what: str) -> None:
    wrong = [name for name in names if name.text not in known]
    found = [mistake(n.span, f'there is no {what} called "{n.text}"', suggestion(n.text, known)) for n in wrong]
    if found:
        raise RulesError(error.diagnostics[0] for error in found)

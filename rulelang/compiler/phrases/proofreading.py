"""Checks every name and phrase in the rules, in lines that nothing uses too."""

from collections.abc import Collection

from rulelang.compiler.phrases import ambiguities
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.language.declarations.rulebook import PASSAGES, Rulebook
from rulelang.language.diagnostics import Report, RulesError, mistake, suggestion
from rulelang.language.syntax.lines import atoms_of
from rulelang.language.syntax.tree import Node

# These lines have words of their own round their phrases, and are checked as they are compiled.
_CHECKED_LATER = frozenset({"cost", "reroll", "discard", "place"})
_DEEDS = ["may", "chooses", "draws", "rolls", "rerolls", "discards", "moves", "places", "takes", "does", "performs"]


def proofread(book: Rulebook, phrases: Phrasebook, report: Report) -> None:
    for top in book.tree:
        for line in top.lines():
            if line.kind not in _CHECKED_LATER and not (top.kind == "card" and line.span.text.startswith("its ")):
                _check(book, phrases, report, line, is_line=True)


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
        elif node.kind in ("hook", "during", "resets"):
            _known(node.part("names"), [*book.moments, book.name], "action or step")
        elif node.kind == "end" and node[0].kind == "name":
            _known(node, [*book.moments, book.name], "action or step")
        elif node.kind in ("choose", "draw") and node[1].text == "action":
            raise mistake(node[1].span, '"action" names the choice of an action, so this needs another name')
        elif node.kind in ("step", "phase") and node[1].kind == "pattern":
            _check_sentence(node[1])
        elif node.kind == "do" and node[1].text not in book.actions:
            _known(Node("names", node.span, (node[1],)), book.steps, "step")
    except RulesError as error:
        report.extend(error.diagnostics)
    for part in node:
        _check(book, phrases, report, part)


def _check_sentence(pattern: Node) -> None:
    for word in pattern.parts[1:]:
        if word.text in _DEEDS:
            raise mistake(
                word.span, f'"{word.text}" starts a deed, so this sentence could never be said', "use another verb"
            )


def _known(names: Node, known: Collection[str], what: str) -> None:
    wrong = [name for name in names if name.text not in known]
    found = [mistake(n.span, f'there is no {what} called "{n.text}"', suggestion(n.text, known)) for n in wrong]
    if found:
        raise RulesError(error.diagnostics[0] for error in found)

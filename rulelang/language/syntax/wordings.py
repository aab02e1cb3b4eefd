"""`says` lines. The parser hangs them on the line that they word, so no reader of a block has to step round them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import WRAPPERS, Lines, Node

OPENING = re.compile(r'(?:add +)?(says) +(?:success +|failure +)?"')
WORDED_BLOCKS = frozenset({"rule", "card", "action", "option", "step", "phase", "define", "house_rule", "amend"})
_VERDICTS = ("SUCCESS", "FAILURE")
_PROMPTING = frozenset(
    {"choose", "choose_several", "choose_state", "menu", "draw", "roll", "reroll", "discard", "move", "place"}
    | {"take_actions", "perform"}
)


def with_wording(node: Node, says: Lines) -> Node:
    """Where one line holds another, as in `if tired: choose Order`, it goes to the first that can have it."""
    if node.kind in WRAPPERS:
        return replace(node, parts=(with_wording(node[0], says),))
    if verdict_of(says) is not None:
        can_have_it = node.kind == "if" or (node.kind == "otherwise" and bool(node[0]))
    else:
        is_chosen = node.kind == "for_each" and node[2].text.endswith("any order")
        can_have_it = is_chosen or node.kind in WORDED_BLOCKS | _PROMPTING
    if can_have_it:
        return replace(node, says=says)
    if node.body and node.body[0].span.line == node.span.line:
        return replace(node, body=(with_wording(node.body[0], says),))
    if verdict_of(says) is not None:
        raise mistake(says[0].span, "only a test can be a success or a failure", 'indent it under the "if"')
    raise misplaced_wording(says[0].span)


def verdict_of(says: Lines) -> bool | None:
    """True for `says success`, and False for `says failure`."""
    return next((line[0].kind == "SUCCESS" for line in says if line[0].kind in _VERDICTS), None)


def misplaced_wording(span: Span) -> RulesError:
    hint = "indent it under a rule, card, action, option, step or term, or under a line that chooses, rolls or moves"
    return mistake(span, "there is nothing here for this to word", hint)


def quotes_in(says: Lines) -> list[Node]:
    """The values in braces."""
    return [piece for piece in pieces_in(says) if isinstance(piece, Node)]


def pieces_in(says: Lines) -> Iterator[str | Node]:
    """Prose and quoted values, in order. Several lines make one paragraph."""
    for line in says:
        yield " " * (line is not says[0])
        yield from (part.text if part.kind.startswith("PROSE") else part for part in line if part.kind not in _VERDICTS)


def without_prose(text: str) -> str:
    """A `says` line with all but its keyword and its quoted values blanked, so that columns hold."""
    return re.sub(r'(?<=\})[^{]*|(?<=says) +\w* *"[^{]*', lambda prose: " " * len(prose[0]), text)

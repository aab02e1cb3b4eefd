"""A house rule with an empty rule for each ability that the game lacks, for a club to fill in."""

import re
import textwrap
from collections.abc import Sequence

from rulelang.files.importing.findings import Lack
from rulelang.files.importing.traits import RENAMED
from rulelang.files.writing import comment
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import folded, listed
from rulelang.language.syntax.kinds import PLURALS

_PLACEHOLDERS = {None: "", "a number": " x", "a target roll": " x+", "a distance": ' x"'}
_INDENT = "    "
_WIDTH = 100
_UNWRITTEN = "(Not in the rules.)"
_NO_QUOTES = str.maketrans(dict.fromkeys('"“”„″', "''"))


def stubs_text(force: str, lacks: Sequence[Lack], book: Rulebook) -> str:
    taken = _names_in(book)
    heading = comment(f"What {force} has and {book.name} lacks. Each rule does nothing until you write its lines.")
    title = f"{force} Abilities"
    while folded(title) in taken:
        title = f"More {title}"
    rules = "\n".join(_stub(lack, taken) for lack in lacks) or f'{_INDENT}assume "The game lacks nothing."\n'
    return f"{heading}\nhouse rule {_as_name(title)} for {_in_quotes(book.name)}:\n{rules}"


def _names_in(book: Rulebook) -> set[str]:
    declared = [name for _, name in (*book.fields, *book.traits)] + [name for name, _ in book.rules]
    return set(map(folded, [*declared, *book.words, *book.moments, *book.cards, *book.measures, *book.house_rules]))


def _stub(lack: Lack, taken: set[str]) -> str:
    """The roster's text goes in `assume` lines, which a datacard prints until the rule has lines of its own."""
    name = RENAMED.format(lack.name) if folded(lack.name) in taken else lack.name
    text = " ".join([_UNWRITTEN, *lack.texts]).translate(_NO_QUOTES)
    return (
        f"{_INDENT}rule {_as_name(name)}{_PLACEHOLDERS[lack.takes]} for {PLURALS[lack.kind]}:\n"
        + comment(f"Who has it: {listed(lack.who, 'and', most=1000)}", 2 * _INDENT)
        + "".join(f'{2 * _INDENT}assume "{line}"\n' for line in textwrap.wrap(text, _WIDTH, break_on_hyphens=False))
    )


def _as_name(name: str) -> str:
    """With a capital, or it could hide a word of the game's own lines, such as "target"."""
    name = " ".join(re.sub('["“”„″]', " ", name).split()) or "Unnamed"
    return _in_quotes(name[0].upper() + name[1:])


def _in_quotes(name: str) -> str:
    """Only if it needs them."""
    return name if re.fullmatch(r"[A-Z][A-Za-z]*( [A-Z][A-Za-z]*)*", name) else f'"{name}"'

"""A house rule with an empty rule for each ability that the game lacks, for a club to fill in."""

import re
from collections.abc import Sequence

from rulelang.files.importing.findings import Lack
from rulelang.files.importing.traits import RENAMED
from rulelang.files.importing.writing import comment
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import folded, listed
from rulelang.language.syntax.kinds import PLURALS

_PLACEHOLDERS = {None: "", "a number": " x", "a target roll": " x+", "a distance": ' x"'}
_INDENT = "    "


def stubs_text(force: str, lacks: Sequence[Lack], book: Rulebook) -> str:
    taken = _names_in(book)
    heading = comment(f"What {force} has and {book.name} lacks. Each rule does nothing until you write its lines.")
    title = f"{force} Abilities"
    while folded(title) in taken:
        title = f"More {title}"
    rules = "\n".join(_stub(lack, taken) for lack in lacks) or f'{_INDENT}assume "The game lacks nothing."\n'
    return f"{heading}\nhouse rule {_as_name(title)} for {_as_name(book.name)}:\n{rules}"


def _names_in(book: Rulebook) -> set[str]:
    declared = [name for _, name in (*book.fields, *book.traits)] + [name for name, _ in book.rules]
    return set(map(folded, [*declared, *book.words, *book.moments, *book.cards, *book.measures, *book.house_rules]))


def _stub(lack: Lack, taken: set[str]) -> str:
    name = RENAMED.format(lack.name) if folded(lack.name) in taken else lack.name
    notes = [f"Who has it: {listed(lack.who, 'and', most=1000)}", *lack.texts]
    return (
        f"{_INDENT}rule {_as_name(name)}{_PLACEHOLDERS[lack.takes]} for {PLURALS[lack.kind]}:\n"
        + "".join(comment(note, 2 * _INDENT) for note in notes)
        + f'{2 * _INDENT}assume "Not written yet."\n'
    )


def _as_name(name: str) -> str:
    if re.fullmatch(r"[A-Z][A-Za-z]*( [A-Z][A-Za-z]*)*", name):
        return name
    return '"' + (" ".join(re.sub('["“”„″]', " ", name).split()) or "Unnamed") + '"'

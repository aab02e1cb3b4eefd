"""Compares what an example wrote with what was found, and words the difference."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import IllegalAnswer, Over
from rulelang.engine.world.setup import Setup
from rulelang.engine.world.values import shown
from rulelang.files.documents import Document
from rulelang.files.sheets import Sheets
from rulelang.game import Game
from rulelang.language.declarations import types
from rulelang.language.diagnostics import Diagnostic, Report, folded

_LOG_QUOTED = 6


def unmet(at: Document, expected: str, found: str, hint: str | None = None) -> Diagnostic:
    return Diagnostic.at(at.span(), f"expected {expected}, but {found}", hint)


def several(value: Document) -> list[Document]:
    return [value] if value.is_single else value.entries()


def says(text: str, words: Document) -> bool:
    """Whole words, so that "= 1" is not found in "= 10". Letter case and spacing don't matter."""
    wanted = r"\s+".join(map(re.escape, words.text.split()))
    return bool(re.search(rf"(?:(?<!\w)|(?!\w)){wanted}(?:(?!\w)|(?<!\w))", text, re.IGNORECASE))


def same_names(wanted: Document, found: Iterable[str]) -> bool:
    return {folded(name.text) for name in several(wanted)} == set(map(folded, found))


def written(value: Document) -> str:
    if isinstance(value.data, dict):
        return "{" + ", ".join(f"{key.text}: {written(inner)}" for key, inner in value.pairs()) + "}"
    return value.text if value.is_single else f"[{', '.join(map(written, value.entries()))}]"


def waiting(game: Game) -> str:
    prompt = game.prompt
    return f"the game is over: {prompt.text}" if isinstance(prompt, Over) else f'{prompt.side} is asked "{prompt.text}"'


def log_hint(lines: Sequence[object]) -> str:
    return "\n    ".join(["the log ends:", *map(str, lines[-_LOG_QUOTED:])]) if lines else "the log is empty"


def as_answer(answer: Document) -> Any:
    """A single value goes as it was typed, so that an id such as 007 stays itself."""
    return answer.text if answer.is_single else answer.data


def why_refused(refusal: IllegalAnswer) -> str:
    return "; ".join([refusal.message, *map(str, refusal.reasons)])


def differs(found: object, wanted: Document, type: types.Type, what: str, state: State) -> bool:
    if type.is_thing:
        return folded(str(found)) != folded(wanted.text)
    value = Sheets(state.code.program.book, Setup(None), Report()).value(wanted, type, what)
    return folded(shown(found, type)) != folded(shown(value, type))

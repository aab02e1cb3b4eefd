"""Why something is refused."""

from dataclasses import dataclass

from rulelang.engine.program.state import State
from rulelang.language.source import Span, citation


@dataclass(frozen=True)
class Reason:
    """Why something is refused: the clause as written, where it is, and what it saw."""

    text: str
    file: str
    line: int
    detail: str = ""
    house_rule: str | None = None

    def __str__(self) -> str:
        cited = f", house rule {self.house_rule}" if self.house_rule else ""
        return f"{self.text} ({citation(self.file, self.line)}{cited})" + (f": {self.detail}" if self.detail else "")


def reason_at(state: State, span: Span, detail: str) -> Reason:
    text = span.text.removesuffix(":")
    return Reason(text, span.file, span.line, detail, state.code.program.book.house_rule_at(span))

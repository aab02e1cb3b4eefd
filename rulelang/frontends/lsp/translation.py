"""The project's records as the protocol's. Ours count characters from 1; the protocol counts code units from 0."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate, count
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from rulelang.analysis import highlighting
from rulelang.analysis.symbols import Description, Heading, Suggestion
from rulelang.frontends.lsp.project import Problem
from rulelang.frontends.markdown import escaped, fenced
from rulelang.language.diagnostics import Diagnostic
from rulelang.language.source import Source, Span

# Standard token types only, so that every colour theme has them.
_TOKEN_TYPES: dict[highlighting.Kind, str] = {
    "keyword": "keyword",
    "name": "type",
    "term": "variable",
    "number": "number",
    "string": "string",
    "comment": "comment",
    "declaration": "function",
}
LEGEND = types.SemanticTokensLegend(list(_TOKEN_TYPES.values()), ["declaration"])
_TOKEN_NUMBERS = {kind: number for number, kind in enumerate(_TOKEN_TYPES)}
# The names that the protocol's kinds of symbol and of completion have in common, and Keyword and Text.
_ICONS = {
    **dict.fromkeys(("game", "house rule", "neutral side"), "Module"),
    **dict.fromkeys(("step", "phase"), "Event"),
    **dict.fromkeys(("stat", "state"), "Field"),
    **dict.fromkeys(("rule", "card"), "Class"),
    **dict.fromkeys(("action", "option"), "Method"),
    **dict.fromkeys(("term", "measure", "force limit", "built-in"), "Function"),
    **dict.fromkeys(("trait", "word", "kind of action"), "EnumMember"),
    "die": "Enum",
    "change": "Operator",
    "given": "Variable",
    "keyword": "Keyword",
    "line": "Text",
}


class Translator:
    """Uses UTF-16, unless the editor has asked for another encoding."""

    def __init__(self, codec: PositionCodec, uri_of: Callable[[Path], str]) -> None:
        self._units, self._uri_of = codec.client_num_units, uri_of

    def place(self, source: Source, position: types.Position) -> tuple[int, int]:
        line = source.span(position.line + 1)
        offsets = accumulate(map(self._units, line.whole_line))
        return line.line, 1 + bisect_right(list(offsets), position.character)

    def range(self, span: Span) -> types.Range:
        return self._range(span.whole_line, span.line, span.column, span.end)

    def location(self, span: Span) -> types.Location:
        return types.Location(self._uri_of(Path(span.file)), self.range(span))

    def diagnostic(self, problem: Problem) -> types.Diagnostic:
        fault, code, cause = problem
        related = None
        if cause:
            where = types.Location(self._uri_of(Path(cause.file)), self._marked(cause))
            related = [types.DiagnosticRelatedInformation(where, cause.message)]
        return types.Diagnostic(
            self._marked(fault),
            message=f"{fault.message}\nhint: {fault.hint}" if fault.hint else fault.message,
            severity=types.DiagnosticSeverity[fault.severity.title()],
            code=code,
            source="rulelang",
            related_information=related,
        )

    def completion(self, suggestion: Suggestion, cursor: Span, rank: int, snippets: bool) -> types.CompletionItem:
        text, start = suggestion.text, cursor._replace(column=suggestion.column)
        has_holes = suggestion.kind in ("term", "built-in", "step") and "(" in text and not text.startswith('"')
        has_holes = has_holes and not re.match(r"\s*(amend|replace|remove) +define\b", cursor.whole_line)
        if has_holes:
            text = _as_snippet(text) if snippets else text.partition("(")[0] or text
        return types.CompletionItem(
            suggestion.text,
            kind=types.CompletionItemKind[_ICONS[suggestion.kind]],
            detail=suggestion.detail or None,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(self.range(start), text),
            insert_text_format=types.InsertTextFormat.Snippet if has_holes and snippets else None,
        )

    def symbol(self, heading: Heading) -> types.DocumentSymbol:
        last = self.range(heading.span.source.span(heading.last_line))
        return types.DocumentSymbol(
            name=heading.name.strip() or heading.span.text,
            detail=heading.kind,
            kind=types.SymbolKind[_ICONS[heading.kind]],
            range=types.Range(types.Position(heading.span.line - 1, 0), last.end),
            selection_range=self.range(heading.span),
            children=list(map(self.symbol, heading.under)),
        )

    def tokens(self, source: Source) -> types.SemanticTokens:
        data, last = [], types.Position(0, 0)
        for token in highlighting.tokens(source.text):
            where = self.range(source.span(token.line, token.column, token.column + token.length))
            start = where.start
            down, length = start.line - last.line, where.end.character - start.character
            across = start.character if down else start.character - last.character
            data += [down, across, length, _TOKEN_NUMBERS[token.kind], int(token.kind == "declaration")]
            last = start
        return types.SemanticTokens(data)

    def _marked(self, fault: Diagnostic) -> types.Range:
        return self._range(fault.source_line, max(1, fault.line), max(1, fault.column), fault.column + fault.length)

    def _range(self, text: str, line: int, column: int, end: int) -> types.Range:
        first, last = (types.Position(line - 1, self._units(text[: edge - 1])) for edge in (column, end))
        return types.Range(first, last)


def _as_snippet(text: str) -> str:
    numbers = count(1)
    return re.sub(r"\(([^)]*)\)", lambda hole: f"${{{next(numbers)}:{hole[1]}}}", text)


def hover_text(descriptions: Iterable[Description]) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(map(_described, descriptions)))


def _described(description: Description) -> str:
    paragraphs = [
        f"**{escaped(description.name)}** · {description.what}",
        description.text and fenced(description.text, "rulelang"),
        *map(escaped, description.notes),
        *(f"*Assumes:* {escaped(assumption)}" for assumption in description.assumptions),
    ]
    return "\n\n".join(filter(None, paragraphs))

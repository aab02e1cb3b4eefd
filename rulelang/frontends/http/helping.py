"""The language server's help, for an editor in a page."""

from functools import lru_cache

from rulelang.analysis import symbols
from rulelang.analysis.explaining import read_back_at
from rulelang.frontends.http.refusals import check_known
from rulelang.frontends.http.requests import Cursor
from rulelang.frontends.http.responses import Completion, Completions, Meaning, Meanings, Place
from rulelang.language.source import Source

_MOST_COMPLETIONS = 50
_index = lru_cache(maxsize=4)(symbols.Index)


def completions(cursor: Cursor) -> Completions:
    source = _source(cursor)
    found = symbols.suggestions(_index_at(cursor), source, cursor.line, cursor.column)[:_MOST_COMPLETIONS]
    return Completions(completions=[Completion(**suggestion._asdict()) for suggestion in found])


def meanings(cursor: Cursor) -> Meanings:
    line, index = _source(cursor).span(cursor.line), _index_at(cursor)
    mention = index.at(cursor.file, cursor.line, cursor.column)
    found = [*(symbols.describe(index, mention) if mention else ()), *read_back_at(index, line, mention)]
    spans = mention.declarations() if mention else []
    return Meanings(
        meanings=[Meaning(**description._asdict()) for description in found],
        declared=[Place(file=span.file, line=span.line, column=span.column) for span in spans],
    )


def _source(cursor: Cursor) -> Source:
    check_known("file", cursor.file, cursor.files)
    return Source(cursor.file, cursor.files[cursor.file])


def _index_at(cursor: Cursor) -> symbols.Index:
    def readable(name: str, text: str) -> Source:
        last_good = Source(name, cursor.last_good) if name == cursor.file and cursor.last_good else None
        return symbols.mended(Source(name, text), last_good)

    return _index(tuple(readable(name, text) for name, text in cursor.files.items()))

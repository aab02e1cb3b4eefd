"""YAML, and so JSON, as a tree in which every value knows its place and how it was typed.

The tree is built from the parser's events, without recursion, so that limits on nesting and size are met before
the work is done. YAML's own guesses (`No` is false, `007` is 7, `12:30` is 750) are not made: only unmistakable
numbers, `true`, `false` and `null` are read as such. `schemas.check` settles the rest by what the schema wants.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import yaml

from rulelang.files.yaml_errors import explained, too_deep
from rulelang.language import limits
from rulelang.language.diagnostics import Diagnostic, Report, mistake
from rulelang.language.source import Source, Span

Steps = Sequence[str | int]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,30}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,30})(\.[0-9]+|(\.[0-9]+)?[eE][-+][0-9]{1,2})")
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map", "merge")}
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_ESCAPED_PAIR = re.compile(r"\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})", re.IGNORECASE)
MOST_MISTAKES = 300


class BoundedReport(Report):
    """Gives up on a file that is nothing but mistakes: each hint takes time to find."""

    def __init__(self) -> None:
        super().__init__()
        self._reports = 0

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        super().extend(diagnostics)
        self._reports += 1
        if self._reports >= MOST_MISTAKES:
            self.raise_if_any()


class Document:
    """A value in a file, with all that is under it. One that stands for a missing key is false."""

    __slots__ = ("source", "data", "text", "children", "keys", "faulty", "_place")

    def __init__(self, source: Source, place: tuple[int, int, int | None], data: Any = None, text: str = "") -> None:
        self.source, self._place, self.data = source, place, data
        self.text = text  # a single value as it was typed
        self.children: dict[str | int, Document] = {}
        self.keys: dict[str, Document] = {}
        self.faulty = False  # the schema's check has reported its shape or one of its keys

    @classmethod
    def of(cls, data: object, file: str) -> "Document":
        """Data that came from no file is written out as YAML, so that a mistake in it has a line to show."""
        try:
            text = yaml.dump(
                data, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120
            )
        except RecursionError:
            raise too_deep(Source(file, "").span()) from None
        except (yaml.YAMLError, ValueError):
            hint = "use only text, numbers, true and false, lists, and names with values"
            raise mistake(Source(file, "").span(), "this is not plain data", hint) from None
        return read_document(Source(file, text))

    def __copy__(self) -> "Document":
        twin = Document(self.source, self._place, self.data, self.text)
        twin.children, twin.keys, twin.faulty = self.children, self.keys, self.faulty
        return twin

    def __bool__(self) -> bool:
        return self.data is not None

    @property
    def is_single(self) -> bool:
        return self.data is not None and not isinstance(self.data, list | dict)

    def at(self, path: Steps) -> "Document":
        """What is at `path`. Where there is nothing, an empty document that is placed at the nearest value."""
        found = self
        for step in path:
            found = found.get(step)
        return found

    def get(self, key: str | int) -> "Document":
        return self.children[key] if key in self.children else Document(self.source, self._place)

    def entries(self) -> list["Document"]:
        """A list's members. Anything else has none, so a reader can go on past a reported mistake."""
        return list(self.children.values()) if isinstance(self.data, list) else []

    def pairs(self) -> Iterator[tuple["Document", "Document"]]:
        return ((key, self.children[name]) for name, key in self.keys.items())

    def span(self, path: Steps = ()) -> Span:
        return self.source.span(*self.at(path)._place)

    def key_span(self, path: Steps) -> Span:
        keys = self.at(path[:-1]).keys
        return keys[str(path[-1])].span() if path and path[-1] in keys else self.span(path)

    def put(self, key: "Document", value: "Document") -> None:
        self.keys[key.text], self.children[key.text], self.data[key.text] = key, value, value.data


def read_document(source: Source) -> Document:
    composer = _Composer(source)
    with composer.report.catching():
        try:
            for event in yaml.parse(_as_yaml(source.text), _LOADER):
                composer.take(event)
        except (yaml.YAMLError, UnicodeError) as error:
            raise explained(error, source) from None
    composer.report.raise_if_any()
    if not composer.root:
        raise mistake(source.span(), "this file has nothing in it but comments", "check that it was saved")
    return composer.root


def _as_yaml(text: str) -> str:
    """JSON is YAML, except that it escapes an emoji as two halves."""
    if not text.lstrip().startswith("{"):
        return text
    return _ESCAPED_PAIR.sub(lambda found: json.loads(f'"{found[1]}"') if found[1] else found[0], text)


def _plain_value(text: str) -> object:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _WHOLE.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


class _Open:
    """A list or mapping whose end has not come yet."""

    def __init__(self, document: Document, anchor: str | None, size_before: int) -> None:
        self.document, self.anchor, self.size_before = document, anchor, size_before
        self.depth = 1
        self.key: Document | None = None
        self.merged: list[Document] = []


class _Composer:
    def __init__(self, source: Source) -> None:
        self.source, self.report = source, BoundedReport()
        self.root = Document(source, (1, 1, None))
        self.open: list[_Open] = []
        self.anchors: dict[str | None, tuple[Document, int, int]] = {}  # with its size and depth, written out
        self.size, self.largest = 0, max(limits.FILE_BYTES, len(source.text))

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._begin(event)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._end()
        elif isinstance(event, yaml.AliasEvent):
            self._alias(event)

    def _new(self, event: Any, data: object, text: str = "") -> Document:
        start, end = event.start_mark, event.end_mark
        last = end.column + 1 if text and end.line == start.line else None
        document = Document(self.source, (start.line + 1, start.column + 1, last), data, text)
        if getattr(event, "tag", None) and event.tag not in _TAGS:
            self.report.add(document.span(), 'a value cannot start with "!"', "if it is text, put it in quotes")
        self._grow(len(text) + 1, document)
        return document

    def _grow(self, size: int, at: Document) -> None:
        self.size += size
        if self.size > self.largest:
            message = f"with every *reference written out, this file is over the limit of {self.largest:,} bytes"
            raise mistake(at.span(), message, "repeat less")

    def _scalar(self, event: Any) -> None:
        is_text = event.style or (event.tag or "").endswith(":str")
        document = self._new(event, event.value if is_text else _plain_value(event.value), event.value)
        if event.style == '"' and (control := _CONTROL.search(event.value)):
            hint = "a backslash has a special meaning in double quotes; take it out, or use single quotes"
            self.report.add(document.span(), f"this text has an invisible character (U+{ord(control[0]):04X})", hint)
        if event.anchor:
            self.anchors[event.anchor] = document, len(event.value) + 1, 0
        self._attach(document, 0)

    def _begin(self, event: Any) -> None:
        document = self._new(event, {} if isinstance(event, yaml.MappingStartEvent) else [])
        if len(self.open) >= limits.NESTING:
            raise too_deep(document.span())
        self.open.append(_Open(document, event.anchor, self.size - 1))

    def _end(self) -> None:
        done = self.open.pop()
        for other in done.merged:
            for key, value in other.pairs():
                if key.text not in done.document.keys:
                    done.document.put(key, value)
        if done.anchor:
            self.anchors[done.anchor] = done.document, self.size - done.size_before, done.depth
        self._attach(done.document, done.depth)

    def _alias(self, event: Any) -> None:
        here = self._new(event, None, event.anchor)
        if event.anchor not in self.anchors:
            hint = f'mark a value with "&{event.anchor}" further up; if this is text, put it in quotes'
            raise mistake(here.span(), f'"*{event.anchor}" refers to nothing that is complete by this line', hint)
        document, size, depth = self.anchors[event.anchor]
        self._grow(size, here)
        if len(self.open) + depth > limits.NESTING:
            raise too_deep(here.span())
        self._attach(document, depth)

    def _attach(self, document: Document, depth: int) -> None:
        if not self.open:
            if self.root and document:
                raise mistake(document.span(), "a second document starts here", 'remove the "---" above it')
            self.root = self.root or document
            return
        parent = self.open[-1]
        parent.depth = max(parent.depth, depth + 1)
        if isinstance(parent.document.data, list):
            parent.document.children[len(parent.document.data)] = document
            parent.document.data.append(document.data)
        elif parent.key is None:
            parent.key = document
        else:
            self._pair(parent, parent.key, document)
            parent.key = None

    def _pair(self, parent: _Open, key: Document, value: Document) -> None:
        if isinstance(key.data, list | dict):
            self.report.add(key.span(), "a name is missing here", "look for doubled brackets, or a stray colon")
        elif key.text == "<<":
            merged = value.entries() if isinstance(value.data, list) else [value]
            if not all(isinstance(other.data, dict) for other in merged):
                self.report.add(key.span(), '"<<" can bring in only names with values', "it reads like: <<: *trooper")
            parent.merged += merged
        elif key.text in parent.document.keys:
            hint = f"the first is on line {parent.document.keys[key.text].span().line}; keep one"
            self.report.add(key.span(), f'"{key.text}" is given twice', hint)
        else:
            parent.document.put(key, value)

"""Checks a document against a JSON Schema. A schema's `description` is the hint for a fault in that value."""

import json
import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from rulelang.data import DATA
from rulelang.files.documents import MOST_MISTAKES, Document, Steps
from rulelang.files.spellings import TRUTHS, plain_number, quoted, slip_in
from rulelang.language.diagnostics import Report, listed, nearest, suggestion

_REFERENCE = re.compile(r'"\$ref":\s*"([\w.-]+\.json)')
_MOST_LOOSE = 20_000
_SHAPES = {
    "object": "names with values",
    "array": "a list",
    "string": "text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "yes or no",
    "null": "empty",
}
_BOUNDS = {
    "minItems": "is too short: it needs at least {:,}",
    "maxItems": "has more than the limit of {:,} entries",
    "minProperties": "is too short: it needs at least {:,}",
    "maxProperties": "has more than the limit of {:,} entries",
    "minLength": "is too short",
    "maxLength": "can have at most {:,} letters",
    "minimum": "should be at least {:,}",
    "maximum": "can be at most {:,}",
}


@cache
def _validator(name: str) -> Draft202012Validator:
    """The registry holds only the files that this schema leads to, and has no way to fetch another."""
    files = [f"{name}.schema.json"]
    registry: Registry[Any] = Registry()
    for file in files:
        text = (DATA / "schemas" / file).read_text(encoding="utf-8")
        registry = registry.with_resource(file, DRAFT202012.create_resource(json.loads(text)))
        files += sorted(set(_REFERENCE.findall(text)) - set(files))
    return Draft202012Validator({"$ref": files[0]}, registry=registry.crawl())


def first_fault(data: Any, name: str) -> str | None:
    """For data that a program wrote: the JSON path of the first value that does not fit."""
    return next((fault.json_path for fault in _validator(name).iter_errors(data)), None)


def check(document: Document, name: str, report: Report) -> None:
    """Reports what does not fit the schema, and turns `yes`, `7` and the like into what it wants there."""
    faults, loose = _faults(document, name)
    if loose and not _hopeless(faults):
        for path, value in loose:
            _settle(document, path, value)
        faults, _ = _faults(document, name)
    for fault in sorted(faults, key=lambda fault: fault.validator == "required"):
        _describe(document, fault, report)
    if _hopeless(faults):
        report.raise_if_any()


def _hopeless(faults: list[ValidationError]) -> bool:
    """Whether checking stops here, short of the end: nothing may then be read from the document."""
    return len(faults) >= MOST_MISTAKES or any(
        fault.validator in ("maxItems", "maxProperties") for fault in faults[-1:]
    )


def _faults(document: Document, name: str) -> tuple[list[ValidationError], list[tuple[Steps, object]]]:
    """What is wrong; and apart from that, what only needs reading in the way that the schema wants."""
    faults: list[ValidationError] = []
    loose: list[tuple[Steps, object]] = []
    for fault in _validator(name).iter_errors(document.data):
        path = list(fault.absolute_path)
        readings = list(_readings(document.at(path), path, _wanted(fault)))
        if readings and len(loose) < _MOST_LOOSE:
            loose.append((path, readings[0]))
        else:
            faults.append(fault)
        if _hopeless(faults):
            break
    return faults, loose


def _wanted(fault: ValidationError) -> list[str]:
    wanted: Any = fault.validator_value if fault.validator == "type" else []
    return [wanted] if isinstance(wanted, str) else list(wanted)


def _readings(value: Document, path: Steps, wanted: list[str]) -> Iterator[object]:
    if path and wanted and not value and isinstance(path[-1], str):
        yield None
    if not path or not value.is_single:
        return
    if "string" in wanted:
        yield value.text
    if "boolean" in wanted and value.text.casefold() in TRUTHS:
        yield TRUTHS[value.text.casefold()]
    number = plain_number(value.text)
    if number is not None and ("number" in wanted or ("integer" in wanted and isinstance(number, int))):
        yield number


def _settle(document: Document, path: Steps, value: object) -> None:
    parent = document.at(path[:-1])
    if value is None:  # a key with nothing after it is as good as left out
        parent.data.pop(path[-1], None)
    else:
        parent.data[path[-1]] = parent.get(path[-1]).data = value


def _describe(document: Document, fault: ValidationError, report: Report) -> None:
    path = list(fault.absolute_path)
    value, subject = document.at(path), _subject(path)
    schema = fault.schema if isinstance(fault.schema, dict) else {}
    hint = schema.get("description", "compare it with the reference for this kind of file")
    value.faulty = True
    if fault.validator == "additionalProperties":
        _unknown_keys(value, list(schema.get("properties", ())), report)
    elif fault.validator == "required":
        if missing := _missing_keys(value, schema):
            report.add(document.key_span(path), f"{subject} needs {listed(map(quoted, missing), 'and')}", hint)
    else:
        span = value.span() if value.text else document.key_span(path)
        report.add(span, f"{subject} {_complaint(fault, value)}", hint)


def _complaint(fault: ValidationError, value: Document) -> str:
    wanted = _wanted(fault)
    if len(wanted) == 1:
        return f"should be {_SHAPES[wanted[0]]}, but is {_found(value)}"
    if wanted:
        return f"cannot be {_found(value)}"
    if value.is_single and not value.text.strip():
        return "is empty"
    return _BOUNDS.get(str(fault.validator), "is not written as it should be").format(fault.validator_value)


def _subject(path: Steps) -> str:
    if not path:
        return "this file"
    if isinstance(path[-1], str):
        return quoted(path[-1])
    return f"this entry of {quoted(path[-2])}" if len(path) > 1 and isinstance(path[-2], str) else "this entry"


def _found(value: Document) -> str:
    if value.is_single:
        return quoted(value.text)
    return _SHAPES["null" if not value else "array" if isinstance(value.data, list) else "object"]


def _unknown_keys(value: Document, known: list[str], report: Report) -> None:
    for name in _strangers(value, known):
        report.add(
            value.key_span([name]), f"{quoted(name)} means nothing here", slip_in(name) or suggestion(name, known)
        )


def _strangers(value: Document, known: Container[str]) -> Iterator[str]:
    return islice((name for name in value.keys if name not in known), MOST_MISTAKES)


def _missing_keys(value: Document, schema: dict[str, Any]) -> list[str]:
    """Less those that are there but misspelt, which are reported as that."""
    known = schema.get("properties", {})
    misspelt = {nearest(name.partition(":")[0], known) for name in _strangers(value, known)}
    return [name for name in schema["required"] if name not in value.data and name not in misspelt]

"""Checks a document against a JSON Schema. A schema's `description` is the hint for a fault in that value."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT202012

from rulelang.data import DATA
from rulelang.files.documents import Document, Steps
from rulelang.files.spellings import TRUTHS, plain_number, quoted
from rulelang.language.diagnostics import Report, listed, nearest, suggestion

_MOST_FAULTS = 200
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
    "minItems": "should have at least {:,} in it",
    "maxItems": "can have at most {:,} in it",
    "minProperties": "should have at least {:,} in it",
    "maxProperties": "can have at most {:,} in it",
    "minLength": "is too short",
    "maxLength": "can have at most {:,} letters",
    "minimum": "should be at least {:,}",
    "maximum": "can be at most {:,}",
    "exclusiveMinimum": "should be above {:,}",
    "exclusiveMaximum": "should be below {:,}",
    "uniqueItems": "has the same thing in it twice",
}


@cache
def _resource(file: str) -> Resource[Any]:
    return DRAFT202012.create_resource(json.loads((DATA / "schemas" / file).read_text(encoding="utf-8")))


@cache
def _validator(name: str) -> Draft202012Validator:
    files = [path.name for path in (DATA / "schemas").glob("*.schema.json")]
    registry: Registry[Any] = Registry().with_resources((file, _resource(file)) for file in files)
    return Draft202012Validator({"$ref": f"{name}.schema.json"}, registry=registry.crawl())


def check(document: Document, name: str, report: Report) -> None:
    faults, loose = _faults(document, name)
    if loose:
        for path, value in loose:
            _settle(document, path, value)
        faults, _ = _faults(document, name)
    for fault in sorted(faults, key=lambda fault: fault.validator == "required"):
        _describe(document, fault, report)
    if len(faults) >= _MOST_FAULTS:
        report.raise_if_any()


def _faults(document: Document, name: str) -> tuple[list[ValidationError], list[tuple[Steps, object]]]:
    """What is wrong; and apart from that, what only needs reading in the way that the schema wants."""
    faults: list[ValidationError] = []
    loose: list[tuple[Steps, object]] = []
    for fault in _validator(name).iter_errors(document.data):
        path = list(fault.absolute_path)
        readings = list(_readings(document.at(path), path, _wanted(fault)))
        if readings:
            loose.append((path, readings[0]))
        else:
            faults.append(fault)
        if len(faults) >= _MOST_FAULTS:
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
    if fault.context:
        fault = best_match([fault])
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
    elif fault.validator in ("enum", "const"):
        choices = map(str, schema.get("enum") or [schema.get("const")])
        report.add(value.span(), f"{subject} cannot be {_found(value)}", suggestion(value.text, choices))
    else:
        span = value.span() if value.text else document.key_span(path)
        report.add(span, f"{subject} {_complaint(fault, value)}", hint)


def _complaint(fault: ValidationError, value: Document) -> str:
    if wanted := _wanted(fault):
        return f"should be {listed(_SHAPES[shape] for shape in wanted)}, but is {_found(value)}"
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
    for name, key in value.keys.items():
        if name not in known:
            hint = "put a space after the colon" if ":" in name else suggestion(name, known)
            report.add(key.span(), f"{quoted(name)} means nothing here", hint)


def _missing_keys(value: Document, schema: dict[str, Any]) -> list[str]:
    """Less those that are there but misspelt, which are reported as that."""
    known = schema.get("properties", {})
    misspelt = {nearest(name.partition(":")[0], known) for name in value.keys if name not in known}
    return [name for name in schema["required"] if name not in value.data and name not in misspelt]

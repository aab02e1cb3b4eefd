"""Rewrites the schemas of schemas/ into the forms that generators of typed clients understand.

A generator drops the properties beside a `$ref`, ignores `if` and `then`, and takes a field with a default as required.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

Schema = dict[str, Any]
COMPONENTS = "#/components/schemas/"
TAGS = {"prompt": "expects", "event": "kind"}


def for_generators(schemas: dict[str, Schema]) -> dict[str, Schema]:
    def flattened(schema: Schema) -> Schema:
        if "$ref" not in schema or not schema.keys() & {"properties", "unevaluatedProperties"}:
            return schema
        return _merged(flattened(schemas[schema["$ref"].removeprefix(COMPONENTS)]), schema)

    rewritten = {name: _each(_each(schema, flattened), _without_defaults) for name, schema in schemas.items()}
    for name, tag in TAGS.items():
        variants = dict(_variants(rewritten[name], tag))
        rewritten |= {f"{name}.{tag}.{value}": variant for value, variant in variants.items()}
        mapping = {value: f"{COMPONENTS}{name}.{tag}.{value}" for value in variants}
        rewritten[name] = {
            "title": rewritten[name]["title"],
            "oneOf": [{"$ref": reference} for reference in mapping.values()],
            "discriminator": {"propertyName": tag, "mapping": mapping},
        }
    return rewritten


def _each(node: Any, change: Callable[[Schema], Schema]) -> Any:
    if isinstance(node, list):
        return [_each(member, change) for member in node]
    return change({key: _each(value, change) for key, value in node.items()}) if isinstance(node, dict) else node


def _merged(base: Schema, more: Schema) -> Schema:
    merged = {**base, **{key: value for key, value in more.items() if key != "$ref"}}
    merged["properties"] = base.get("properties", {}) | more.get("properties", {})
    merged["required"] = list(dict.fromkeys([*base.get("required", ()), *more.get("required", ())]))
    if "unevaluatedProperties" in merged:
        merged["additionalProperties"] = merged.pop("unevaluatedProperties")
    return merged


def _without_defaults(schema: Schema) -> Schema:
    """A field that may be left out has its default in its description."""
    if schema.get("type") != "object" or "properties" not in schema:
        return schema
    required = schema.get("required", ())
    fields = {
        name: field if name in required else _default_in_words(field) for name, field in schema["properties"].items()
    }
    return {**schema, "properties": fields}


def _default_in_words(field: Any) -> Any:
    if not isinstance(field, dict) or "default" not in field:
        return field
    rest = {key: value for key, value in field.items() if key != "default"}
    return {**rest, "description": f"{rest.get('description', '')} By default {json.dumps(field['default'])}.".strip()}


def _variants(schema: Schema, tag: str) -> Iterator[tuple[str, Schema]]:
    """One for each value of the tag, with what the `if` and `then` on that tag say of it."""
    shared = {key: value for key, value in schema.items() if key not in ("allOf", "title")}
    for value in schema["properties"][tag]["enum"]:
        variant = _merged(shared, {"properties": {tag: {"type": "string", "enum": [value]}}})
        for case in schema["allOf"]:
            if value in case["if"]["properties"].get(tag, {}).get("enum", ()):
                variant = _merged(variant, case["then"])
        yield value, variant

"""Brings the documents of schemas/ into the OpenAPI document, so that views, prompts and events are described once."""

import json
from typing import Any

from pydantic import WithJsonSchema

from rulelang.data import DATA
from rulelang.frontends.http.unions import COMPONENTS, for_generators

_MARK = "x-described-by"
_SUFFIX = ".schema.json"


def described_by(schema: str, part: str = "") -> WithJsonSchema:
    """A mark in place of a $ref, as pydantic follows every $ref that it is given."""
    return WithJsonSchema({_MARK: f"{schema}{_SUFFIX}#/$defs/{part}" if part else schema + _SUFFIX})


def with_schemas(document: dict[str, Any]) -> dict[str, Any]:
    added: dict[str, Any] = {}

    def component(reference: str, within: str) -> str:
        file, _, part = reference.partition("#/$defs/")
        file = file or within
        name = f"{file.removesuffix(_SUFFIX)}.{part}".rstrip(".")
        if name not in added:
            added[name] = None  # it may refer to itself
            schema = json.loads((DATA / "schemas" / file).read_text(encoding="utf-8"))
            own = schema["$defs"][part] if part else {k: v for k, v in schema.items() if not k.startswith("$")}
            added[name] = linked(own, file)
        return COMPONENTS + name

    def linked(node: Any, within: str) -> Any:
        if isinstance(node, list):
            return [linked(member, within) for member in node]
        if not isinstance(node, dict):
            return node
        key = "$ref" if within else _MARK
        rest = {name: linked(value, within) for name, value in node.items() if name != key}
        return {**rest, "$ref": component(node[key], within)} if key in node else rest

    whole: dict[str, Any] = linked(document, "")
    whole["components"]["schemas"] = for_generators(whole["components"]["schemas"] | added)
    return whole

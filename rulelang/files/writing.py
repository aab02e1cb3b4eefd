"""The ids, YAML and comments of files that are written for people to edit."""

import re
import textwrap
from itertools import chain, count
from typing import Any

import yaml

from rulelang.language.diagnostics import folded

Data = dict[str, Any]
_WIDTH = 118


def filled(entry: Data) -> Data:
    return {key: value for key, value in entry.items() if value}


def unused_name(name: str, taken: set[str]) -> str:
    free = next(n for n in chain([name], (f"{name} ({copy})" for copy in count(2))) if folded(n) not in taken)
    taken.add(folded(free))
    return free


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()))) or "model"


def ids_of(stem: str, copies: int | None) -> list[str]:
    """The ids that one entry of a force makes."""
    return [f"{stem}-{number + 1}" for number in range(copies)] if copies else [stem]


class OneLine(Data):
    """An entry that is written on one line, whatever is inside it."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)  # a list stands further in than its key


_Dumper.add_representer(
    OneLine, lambda dumper, entry: dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, entry, True)
)


def as_yaml(data: object, flow: bool | None = None) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=1000)


def sections_of(force: Data) -> list[str]:
    return [as_yaml({key: value}, False if key == "name" else None) for key, value in force.items()]


def comment(text: str, indent: str = "") -> str:
    hanging = "  " * text.startswith("- ")
    return textwrap.fill(text, _WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# {hanging}") + "\n"

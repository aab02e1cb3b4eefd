"""What a file is, by what it holds and not by its name."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

from rulelang.files import saves
from rulelang.files.documents import read_document
from rulelang.files.membership import heading_of
from rulelang.files.scenario import SAMPLE_BATTLE
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

# A "part" is rules with no heading. A "position" is a scenario that begins with a model about to act.
# A "mapping" says how rosters are imported.
Kind = Literal["game", "part", "house rule", "scenario", "position", "force", "examples", "save", "mapping", "unknown"]
RULES_SUFFIX = ".rules"
SCENARIOS = ("scenario", "position")
_KEYS_OF_A_MAPPING = frozenset({"systems", "symbols", "weapons"})
_KEYS_OF_A_MAPPINGS_MODELS = frozenset({"columns", "words", "marks", "names", "traits"})
_KEY_AT_THE_MARGIN = re.compile(r"^\w+(?=:)", re.MULTILINE)


def kind_of(source: Source) -> Kind:
    if source.file.lower().endswith(RULES_SUFFIX):
        heading = heading_of(source.text)
        return "part" if not heading else "house rule" if heading.is_house_rule else "game"
    if saves.MARK in source.text:
        return "save"
    keys = _keys_of(source)
    if "examples" in keys:
        return "examples"
    if "sides" in keys or "rules" in keys or Path(source.file).name == SAMPLE_BATTLE:
        return "position" if "start" in keys else "scenario"
    if _is_a_mapping(source, keys):
        return "mapping"
    return "force" if "models" in keys else "unknown"


def _is_a_mapping(source: Source, keys: Collection[str]) -> bool:
    """A force has `models` too, but as a list."""
    with suppress(RulesError):
        if not _KEYS_OF_A_MAPPINGS_MODELS.isdisjoint(read_document(source).get("models").keys):
            return True
    return bool(_KEYS_OF_A_MAPPING.intersection(keys)) and {*_KEYS_OF_A_MAPPING, "models"}.issuperset(keys)


def _keys_of(source: Source) -> Collection[str]:
    """A file with a mistake is still known, so that it can be shown and mended."""
    try:
        return read_document(source).keys
    except RulesError:
        return _KEY_AT_THE_MARGIN.findall(source.text)

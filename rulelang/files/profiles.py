"""Shortens a list of models as a person would, with profiles and counts. Every id stays as it is."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rulelang.files.writing import Data, filled, ids_of

_SIZES = ("base", "height")
_LISTS = ("traits", "cards", "weapons")


def with_profiles(models: Sequence[Data]) -> tuple[Data, list[Data]]:
    """The profiles and the entries, from models that are written out in full and each name a profile."""
    alike: dict[str, list[Data]] = {}
    for model in models:
        alike.setdefault(model["profile"], []).append(model)
    profiles = {name: _shared(group) for name, group in alike.items() if [name] != [model["id"] for model in group]}
    entries = [_beyond(profiles.get(model["profile"]), model) for model in models]
    return profiles, [entry for _, run in groupby(entries, _likeness) for entry in _counted(list(run))]


def _shared(models: Sequence[Data]) -> Data:
    """A model can override a profile's value, but cannot take away one that it has."""
    sizes = {key: _commonest([model[key] for model in models]) for key in _SIZES if all(m[key] for m in models)}
    stats = {
        name: _commonest([model["stats"][name] for model in models])
        for name in models[0].get("stats", ())
        if all(name in model.get("stats", ()) for model in models)
    }
    lists = {key: [p for p in models[0].get(key, ()) if all(p in m.get(key, ()) for m in models)] for key in _LISTS}
    return filled({**sizes, "stats": stats, **lists})


def _commonest(values: Sequence[Any]) -> Any:
    times = Counter(map(repr, values))
    return max(values, key=lambda value: times[repr(value)])


def _beyond(profile: Data | None, model: Data) -> Data:
    """What the model's own entry has to say."""
    if profile is None:
        return filled({**model, "profile": ""})
    sizes = {key: None for key in _SIZES if model[key] == profile.get(key)}
    stats = {name: v for name, v in model.get("stats", {}).items() if v != profile.get("stats", {}).get(name)}
    lists = {key: [part for part in model.get(key, ()) if part not in profile.get(key, ())] for key in _LISTS}
    return filled({**model, **sizes, "stats": stats, **lists})


def _likeness(entry: Data) -> object:
    return {**entry, "id": entry["id"].rpartition("-")[0]}


def _counted(run: list[Data]) -> list[Data]:
    stem = run[0]["id"].rpartition("-")[0]
    if len(run) > 1 and stem and "profile" in run[0] and [entry["id"] for entry in run] == ids_of(stem, len(run)):
        return [{"id": "", "profile": "", "count": len(run)} | run[0] | {"id": stem}]
    return run

"""Lays fitted models out as a force that a person would write: shared profiles, counts, and short ids."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from rulelang.files.importing.findings import Findings
from rulelang.files.importing.fitting import Fitted, FittedModel
from rulelang.files.importing.traits import Traits
from rulelang.files.writing import Data, comment, filled, ids_of, sections_of, slug, unused_name
from rulelang.language.diagnostics import folded

_SHARED = ("traits", "cards", "weapons")


def force_of(name: str, side: Traits, models: Sequence[FittedModel]) -> Data:
    groups: dict[str, list[FittedModel]] = {}
    for model in models:
        groups.setdefault(repr([folded(model.profile), model.stats, model.base]), []).append(model)
    profiles: Data = {}
    entries: dict[str, Data] = {}
    taken: set[str] = set()
    for group in groups.values():
        profile = unused_name(group[0].profile, taken)
        sheets = list(map(_sheet, group))
        shared = {key: [part for part in sheets[0][key] if all(part in s[key] for s in sheets)] for key in _SHARED}
        profiles[profile] = filled({"base": group[0].base, "stats": group[0].stats, **shared})
        for model, sheet in zip(group, sheets, strict=True):
            own = {key: [part for part in sheet[key] if part not in shared[key]] for key in _SHARED}
            entry = {"id": slug(model.name or profile), "profile": profile, "count": 0, "unit": model.unit, **own}
            entries.setdefault(repr(entry), entry)["count"] += model.count
    members = _with_their_own_ids(list(entries.values()))
    return filled({"name": name, **_rules(side), "profiles": profiles, "models": members})


def _rules(traits: Traits) -> Data:
    return {"traits": list(traits.written.values()), "cards": traits.cards}


def _sheet(model: FittedModel) -> Data:
    taken: set[str] = set()
    return {**_rules(model.traits), "weapons": [_weapon(weapon, taken) for weapon in model.weapons]}


def _weapon(weapon: Fitted, taken: set[str]) -> Data:
    return filled({"name": unused_name(weapon.name, taken), "stats": weapon.stats, **_rules(weapon.traits)})


def _with_their_own_ids(entries: list[Data]) -> list[Data]:
    """A model with no unit is a unit of its own, so an id must not be a unit's name either."""
    taken = {folded(entry["unit"]) for entry in entries}
    for entry in entries:
        entry["count"] = entry["count"] if entry["count"] > 1 else None
        stems = chain([entry["id"]], (f"{entry['id']}-{copy}" for copy in count(2)))
        entry["id"] = next(s for s in stems if taken.isdisjoint(map(folded, [s, *ids_of(s, entry["count"])])))
        taken.update(map(folded, [entry["id"], *ids_of(entry["id"], entry["count"])]))
    return list(map(filled, entries))


def force_text(force: Data, heading: Sequence[str], findings: Findings) -> str:
    notes = ["".join(map(comment, note)) for note in _notes(findings)]
    return "\n".join(["".join(map(comment, heading)), *sections_of(force), *notes])


def _notes(findings: Findings) -> Iterator[list[str]]:
    if warnings := findings.warnings:
        yield ["To check:", *(f"- {w.message}" + (f" ({w.hint})" if w.hint else "") for w in warnings)]
    if lacks := findings.lacks:
        lines = (f"- {lack.heading}" + "".join(f": {text}" for text in lack.texts) for lack in lacks)
        yield ["Abilities and special rules that the game lacks:", *lines]
    if sentences := findings.passed_over():
        yield sentences

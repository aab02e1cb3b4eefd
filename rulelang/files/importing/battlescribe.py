"""Reads a BattleScribe roster: a .ros file, or a .rosz, which is one in a zip.

A roster is a tree of selections, and catalogues hang a model's profiles anywhere below it. So each model takes all
that is under it, down to the next model. What a unit has outside its models is shared among them.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, cast

from lxml import etree

from rulelang.files.importing.army_list import (
    Ability,
    ArmyList,
    ListedModel,
    Listing,
    as_name,
    cleaned,
    is_blank,
    key_of,
)
from rulelang.files.importing.findings import Findings
from rulelang.files.importing.mapping import Mapping
from rulelang.files.spellings import plain_number, quoted
from rulelang.language import limits

Element: TypeAlias = etree._Element
_SAVE_AGAIN = "save the roster again in BattleScribe"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def unzipped(content: bytes, findings: Findings) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(_roster_in(archive, findings)) as file:
            roster = file.read(limits.ROSTER_BYTES + 1)
    except _ZIP_FAULTS:
        raise findings.refusal(f'"{findings.file}" is a damaged or locked zip', _SAVE_AGAIN) from None
    if len(roster) > limits.ROSTER_BYTES:
        raise findings.refusal(f'"{findings.file}" unpacks to more than the limit of {limits.ROSTER_BYTES:,} bytes')
    return roster


def _roster_in(archive: zipfile.ZipFile, findings: Findings) -> zipfile.ZipInfo:
    names = [name for name in archive.namelist() if name.lower().endswith(".ros") and not name.startswith("__MACOSX")]
    if not names:
        hint = "name a .rosz that BattleScribe saved; save a spreadsheet as CSV"
        raise findings.refusal(f'"{findings.file}" is a zip with no .ros file in it', hint)
    if len(names) > 1:
        raise findings.refusal(f'"{findings.file}" has {len(names):,} rosters in it', "unpack it, and name one")
    member = archive.getinfo(names[0])
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile unpacks others with no bound
        raise findings.refusal(
            f'"{findings.file}" is not packed as BattleScribe packs it', "unpack it, and name the .ros"
        )
    return member


def read_battlescribe(content: bytes, mapping: Mapping, findings: Findings) -> ArmyList:
    root, file = _parsed(content, findings), findings.file
    if (kind := etree.QName(root).localname) != "roster":
        hint = "name a .ros or .rosz file; a catalogue or a game system has no team in it"
        raise findings.refusal(f'"{file}" is not a BattleScribe roster: it holds a {quoted(kind)}', hint)
    if not mapping.is_for(system := cleaned(root.get("gameSystemName"))):
        hint = f"{mapping.book.name} takes rosters of {' or '.join(mapping.systems)}"
        raise findings.refusal(f'"{file}" is a roster of another game, {quoted(system)}', hint)
    return _Reader(mapping, findings).army(root)


def _parsed(content: bytes, findings: Findings) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        message = f'"{findings.file}" is damaged, or is not XML: {cleaned(error.msg)[:200]}'
        raise findings.refusal(message, _SAVE_AGAIN, error.lineno or 0) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise findings.refusal(f'"{findings.file}" has a DOCTYPE, which no roster needs', _SAVE_AGAIN)
    return root


def _all(element: Element, name: str) -> list[Element]:
    return element.findall(f"{{*}}{name}s/{{*}}{name}")


def _line(element: Element) -> int:
    return cast(int, element.sourceline)  # the stubs mistype it


def _cells(profile: Element) -> dict[str, str]:
    """BattleScribe 2.01 and earlier keep a value in an attribute."""
    return {cleaned(each.get("name")): each.text or each.get("value") or "" for each in _all(profile, "characteristic")}


@dataclass
class _Parts:
    """All that is under one selection, down to the next model."""

    profiles: list[Listing] = field(default_factory=list)
    weapons: list[tuple[Listing, str]] = field(default_factory=list)  # each with how many the roster gives
    abilities: list[Ability] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    costs: dict[str, float] = field(default_factory=dict)
    models: list[Element] = field(default_factory=list)


class _Reader:
    def __init__(self, mapping: Mapping, findings: Findings) -> None:
        self.mapping, self.findings = mapping, findings
        self.units: list[str] = []
        self.entries = 0

    def army(self, root: Element) -> ArmyList:
        army = ArmyList(as_name(root.get("name")))
        for force in root.iterfind(".//{*}force"):
            army.abilities += self._abilities(force, [*_all(force, "profile")])
            for selection in _all(force, "selection"):
                self._select(selection, army, _Parts(), "")
        return army

    def _select(self, selection: Element, army: ArmyList, shared: _Parts, unit: str) -> None:
        parts = _Parts()
        self._gather(selection, parts, is_top=True)
        is_model = selection.get("type") == "model"
        if (parts.profiles and (is_model or not parts.models)) or (is_model and not parts.models):
            army.models.append(self._model(selection, parts, shared, unit))
        elif parts.models:
            self._pass_over_costs(selection, parts)
            unit = unit or (self._unit_name(selection) if selection.get("type") == "unit" else "")
            self._check_numbers(selection, parts.weapons, sum(_number(model) for model in parts.models))
            parts.weapons = [(weapon, "") for weapon, _ in parts.weapons]
            shared = _with(parts, shared)
        else:
            self._pass_over_costs(selection, parts)
            army.abilities += [*parts.abilities, *(Ability(w.name, _as_text(w.cells)) for w, _ in parts.weapons)]
            army.keywords += [as_name(selection.get("name")), *parts.keywords]
        for inner in parts.models:
            self._select(inner, army, shared, unit)

    def _pass_over_costs(self, selection: Element, parts: _Parts) -> None:
        for currency in (currency for currency, total in parts.costs.items() if total):
            self.findings.pass_over("column", currency, as_name(selection.get("name")))

    def _unit_name(self, selection: Element) -> str:
        name = as_name(selection.get("customName")) or as_name(selection.get("name"))
        self.units.append(key_of(name))
        return f"{name} {copy}" if (copy := self.units.count(key_of(name))) > 1 else name

    def _model(self, selection: Element, own: _Parts, shared: _Parts, unit: str) -> ListedModel:
        entry, parts = as_name(selection.get("name")), _with(own, shared)
        name = as_name(selection.get("customName")) or entry
        profiles = own.profiles or shared.profiles or [Listing(entry, {}, _line(selection))]
        profile = max(profiles, key=lambda one: (key_of(one.name) == key_of(entry), key_of(one.name) in key_of(entry)))
        for other in (other for other in own.profiles if other.cells != profile.cells):
            message = f"{name} has a second profile, {quoted(other.name)}, which is left out"
            self.findings.warn(other.line, message, f"it has {_as_text(other.cells)}")
        self._check_numbers(selection, own.weapons, _number(selection))
        self._spend(len(shared.weapons) + len(shared.abilities) + len(shared.keywords) + len(shared.profiles))
        costs = {cost: f"{total / _number(selection):g}" for cost, total in own.costs.items() if total}
        cells = {**costs, "notes": selection.findtext("{*}customNotes") or "", **profile.cells}
        return ListedModel(
            name,
            cells,
            _line(selection),
            parts.abilities,
            profile=profile.name or entry,
            count=selection.get("number", "1"),
            unit=unit,
            keywords=[word for word in parts.keywords if key_of(word) not in (key_of(entry), key_of(profile.name))],
            weapons=[weapon for weapon, _ in parts.weapons],
        )

    def _check_numbers(self, holder: Element, weapons: list[tuple[Listing, str]], models: float) -> None:
        for weapon, number in weapons:
            if plain_number(number) not in (None, models):
                message = f"the roster gives {number} of {weapon.name} to {models:g} of {as_name(holder.get('name'))}"
                self.findings.warn(weapon.line, f"{message}; in the force each has one", "edit it if that is wrong")

    def _spend(self, entries: int) -> None:
        self.entries += entries
        self.findings.check_limit(self.entries, limits.ROSTER_ENTRIES, "entries")

    def _gather(self, selection: Element, parts: _Parts, is_top: bool = False) -> None:
        name, profiles = as_name(selection.get("name")), _all(selection, "profile")
        self._spend(1 + len(profiles) + len(categories := selection.findall("{*}categories/*")))
        by_kind: dict[str | None, list[Element]] = {"model": [], "weapon": [], None: []}
        for profile in profiles:
            by_kind[self.mapping.kind_of(_cells(profile))].append(profile)
        parts.profiles += map(_listing, by_kind["model"])
        weapons, abilities = list(map(_listing, by_kind["weapon"])), list(self._abilities(selection, by_kind[None]))
        if weapons and not is_top:
            _as_one_weapon(name, weapons, abilities)
        else:
            parts.abilities += abilities
        parts.weapons += [(weapon, selection.get("number", "1")) for weapon in weapons]
        if not (is_top or profiles or abilities or _all(selection, "selection")):
            parts.keywords.append(name)
        parts.keywords += [as_name(category.get("name")) for category in categories]
        for cost in _all(selection, "cost"):
            currency = as_name(cost.get("name"))
            parts.costs[currency] = parts.costs.get(currency, 0) + (plain_number(cost.get("value", "")) or 0)
        for inner in _all(selection, "selection"):
            if inner.get("type") in ("model", "unit"):
                parts.models.append(inner)
            else:
                self._gather(inner, parts)

    def _abilities(self, holder: Element, profiles: list[Element]) -> Iterator[Ability]:
        rules = _all(holder, "rule")
        self._spend(len(rules))
        yield from (Ability(as_name(profile.get("name")), _as_text(_cells(profile))) for profile in profiles)
        yield from (Ability(as_name(rule.get("name")), cleaned(rule.findtext("{*}description"))) for rule in rules)


def _listing(profile: Element) -> Listing:
    return Listing(as_name(profile.get("name")), _cells(profile), _line(profile))


def _number(selection: Element) -> float:
    return plain_number(selection.get("number", "1")) or 1


def _with(own: _Parts, shared: _Parts) -> _Parts:
    weapons, abilities = own.weapons + shared.weapons, own.abilities + shared.abilities
    return _Parts(own.profiles or shared.profiles, weapons, abilities, own.keywords + shared.keywords)


def _as_one_weapon(name: str, profiles: list[Listing], abilities: list[Ability]) -> None:
    """A profile that is called only "Supercharge" gains the name of its weapon."""
    words = set(re.findall(r"\w+", name.casefold()))
    for profile in profiles:
        profile.abilities = abilities
        if len(profiles) > 1 and words and words.isdisjoint(re.findall(r"\w+", profile.name.casefold())):
            profile.name = as_name(f"{name} - {profile.name}")


def _as_text(cells: dict[str, str]) -> str:
    filled = {column: cleaned(cell) for column, cell in cells.items() if not is_blank(cell)}
    return "".join(filled.values()) if len(cells) == 1 else "; ".join(f"{c}: {cell}" for c, cell in filled.items())

"""Sides and all that they bring: forces, profiles, units, models and weapons."""

from dataclasses import dataclass
from functools import cache

from rulelang.files.documents import Document, read_document
from rulelang.files.layout import ON_THE_TABLE, Layout
from rulelang.files.schemas import check
from rulelang.files.sheets import Sheets
from rulelang.files.spellings import Names, name_in, plain_number, quoted, tidied
from rulelang.files.text import Files
from rulelang.language import limits
from rulelang.language.diagnostics import RulesError, mistake, suggestion
from rulelang.language.source import Source, Span
from rulelang.table.things import NOBODY, Thing

_MOST_WEAPONS = 20 * limits.THINGS


@dataclass
class _Recruit:
    id: str
    span: Span
    entries: list[Document]  # a later one overrides an earlier one
    amendment: Document | None = None  # the one of them that changes a force's model for this battle

    def last(self, key: str) -> Document:
        given = [entry.get(key) for entry in self.entries if key in entry.keys]
        return next((value for value in reversed(given) if value), self.entries[-1].get(key))


class Forces:
    def __init__(self, scenario: Document, sheets: Sheets, layout: Layout, files: Files) -> None:
        self.scenario, self.sheets, self.layout, self.files = scenario, sheets, layout, files
        self.report = sheets.report
        self.complete = True  # until models are lost to a mistake; names of theirs are then not looked for
        self._force_in = cache(self._read_force)
        self._profiles_in = cache(self._read_profiles)
        self._users: dict[Document, str] = {}
        self._models = self._weapons = 0

    def read(self) -> None:
        self._profiles_in(self.scenario)
        for entry in self.scenario.get("sides").entries():
            try:
                self._side(entry)
            except RulesError as error:
                self.report.extend(error.diagnostics)
                self.complete = False
            if self._models > limits.THINGS or self._weapons > _MOST_WEAPONS:
                self.report.raise_if_any()
        self._set_neutral_sides_apart()

    def _set_neutral_sides_apart(self) -> None:
        """One that the scenario does not list starts with no models."""
        roster = self.sheets.setup.roster
        listed_here = Names((side.id, side) for side in roster.every("side"))
        for name in self.sheets.book.neutral:
            roster.make_neutral(listed_here[name] if name in listed_here else roster.enrol("side", name))
        if self.complete and self.sheets.book.neutral and not roster.every("side"):
            self.report.add(self.scenario.key_span(["sides"]), "all of these sides are neutral", "add a player's side")

    def _side(self, entry: Document) -> None:
        force = self._force(entry)
        name = entry.get("name") or force.get("name")
        if not name and not entry.faulty:
            self.report.add(entry.span(), 'this side needs a "name"', "as in name: Red")
        elif not (force or entry.get("models") or entry.faulty):
            raise mistake(name.span(), 'this side needs "models" or a "force"', "list its models, or name their file")
        if entry.get("models").faulty or force.get("models").faulty or (entry.faulty and not entry.get("models")):
            self.complete = False
        if name.is_single:
            self.sheets.claim(name.text, name.span(), "sides")
        side = self.sheets.add("side", tidied(name), NOBODY, [force, entry], name.span())
        self.sheets.note_listing(side, [force or entry])
        if force:
            self.sheets.setup.forces[side] = tidied(force.get("name") or name), force.source.file
        self._enlist(side, entry, force)

    def _force(self, side: Document) -> Document:
        file = side.get("force")
        if not file:
            return file
        force = self._force_in(self.files.beside(side.source, name_in(file), file.span()))
        if force in self._users:
            hint = "ids must differ, so copy the file and change those of its models"
            raise mistake(file.span(), f"{self._users[force]} uses this force already", hint)
        self._users[force] = f"the side on line {side.span().line}"
        return force

    def _read_force(self, source: Source) -> Document:
        force = read_document(source)
        check(force, "force", self.report)
        self.complete &= not force.faulty
        return force

    def _read_profiles(self, holder: Document) -> list[tuple[str, tuple[str, Document]]]:
        """A profile is checked even if no model uses it."""
        seen: Names[bool] = Names()
        pairs = list(holder.get("profiles").pairs())
        for key, profile in pairs:
            if key.text in seen:
                self.report.add(key.span(), f"the profile {quoted(key.text)} is given twice", "rename one")
            seen[key.text] = True
            self.sheets.read("model", profile)
            for weapon in profile.get("weapons").entries():
                self.sheets.read("weapon", weapon)
        return [(key.text, (tidied(key), profile)) for key, profile in pairs]

    def _enlist(self, side: Thing, entry: Document, force: Document) -> None:
        profiles = Names([*self._profiles_in(self.scenario), *self._profiles_in(force)])
        recruits = [recruit for model in force.get("models").entries() for recruit in self._recruits(model)]
        from_force = Names((recruit.id, recruit) for recruit in recruits)
        for own in entry.get("models").entries():
            recruits += self._amend(from_force, own) if force else self._recruits(own)
        units = _Units(side, [force.get("units"), entry.get("units")], self.sheets)
        for recruit in recruits:
            self.sheets.claim(recruit.id, recruit.span, ON_THE_TABLE)
            profile = self._apply_profile(recruit, profiles)
            model = self.sheets.add("model", recruit.id, units.of(recruit), recruit.entries, recruit.span)
            self.sheets.setup.roster[model].profile = profile
            self.sheets.note_listing(model, [own for own in recruit.entries if own is not recruit.amendment])
            self._equip(model, recruit)
        listed = Names((key.text, [own]) for key, own in (force or entry).get("units").pairs())
        for unit in units.all.values():
            self.sheets.note_listing(unit, listed.get(unit.id, []))
        if self.complete:
            units.report_unused()

    def _recruits(self, entry: Document) -> list[_Recruit]:
        name, count = entry.get("id"), entry.get("count")
        if not name.is_single or count.faulty:
            self.complete = False
            return []
        number = int(plain_number(count.text) or 1)
        self._models += number
        if self._models > limits.THINGS:
            message = f"this takes the scenario past the limit of {limits.THINGS:,} models"
            raise mistake((count or name).span(), message, "use fewer")
        if count and entry.get("at").entries():
            hint = 'leave out "at", or list the models one by one with a "profile"'
            self.report.add(entry.span(["at"]), 'models with a "count" cannot share one place', hint)
        ids = [f"{tidied(name)}-{n + 1}" for n in range(number)] if count else [tidied(name)]
        return [_Recruit(id, name.span(), [entry]) for id in ids]

    def _amend(self, from_force: Names[_Recruit], entry: Document) -> list[_Recruit]:
        """An entry beside a force changes one of its models or, if it says what it is, adds another."""
        name = entry.get("id")
        if name.text in from_force and not entry.get("count"):
            self.sheets.claim(name.text, name.span(), "the changes to forces")
            from_force[name.text].entries.append(entry)
            from_force[name.text].amendment = entry
        elif entry.get("profile") or entry.get("stats") or not name.is_single:
            return self._recruits(entry)
        else:
            hint = suggestion(name.text, from_force.names())
            self.report.add(name.span(), f"the force has no model called {quoted(name.text)}", hint)
        return []

    def _apply_profile(self, recruit: _Recruit, profiles: Names[tuple[str, Document]]) -> str:
        wanted, own = recruit.last("profile"), recruit.entries[0]
        if wanted:
            with self.report.catching():
                name, profile = profiles.find(wanted, "there is no profile")
                recruit.entries.insert(0, profile)
                return name
            self.sheets.read("model", own).faulty = True
        return tidied(own.get("id"))

    def _equip(self, model: Thing, recruit: _Recruit) -> None:
        self.layout.measure(model, recruit.last("base"), recruit.last("height"))
        if recruit.last("at") or not any(entry.faulty for entry in recruit.entries):
            self.layout.place_model(model, recruit.entries[-1].span(["id"]), recruit.last("at"))
        self.layout.turn_model(model, recruit.last("facing"))
        carried: Names[Span] = Names()
        for entry, weapon in ((own, one) for own in recruit.entries for one in own.get("weapons").entries()):
            name = weapon.get("name")
            self._weapons += 1
            if self._weapons > _MOST_WEAPONS:
                message = f"this takes the scenario past the limit of {_MOST_WEAPONS:,} weapons"
                raise mistake(name.span(), message, "use fewer")
            if name.text in carried:
                hint = f"the first is at {carried[name.text]!r}; rename one"
                self.report.add(name.span(), f"{model.id} has two weapons called {quoted(name.text)}", hint)
            elif name.is_single:
                carried[name.text] = name.span()
                added = self.sheets.add("weapon", tidied(name), model, [weapon], name.span())
                if entry is not recruit.amendment:
                    self.sheets.note_listing(added, [weapon])


class _Units:
    """A side's units, each made when its first model comes."""

    def __init__(self, side: Thing, sections: list[Document], sheets: Sheets) -> None:
        self.side, self.sheets = side, sheets
        self.pairs = [pair for section in sections for pair in section.pairs()]
        self.entries: Names[list[Document]] = Names((key.text, []) for key, _ in self.pairs)
        for key, entry in self.pairs:
            self.entries[key.text].append(entry)
        self.shared: Names[Thing] = Names()
        self.all: Names[Thing] = Names()

    def of(self, recruit: _Recruit) -> Thing:
        named = recruit.last("unit")
        if not named.is_single:
            return self._new(recruit.id, recruit.span)
        if named.text not in self.shared:
            self.shared[named.text] = self._new(tidied(named), named.span())
        return self.shared[named.text]

    def _new(self, name: str, span: Span) -> Thing:
        self.sheets.claim(name, span, "units, and models that are a unit of one")
        entries = self.entries.get(name, [])
        self.all[name] = self.sheets.add("unit", name, self.side, entries, span)
        return self.all[name]

    def report_unused(self) -> None:
        for key, _ in self.pairs:
            with self.sheets.report.catching():
                self.all.find(key, "no model of this side is in a unit")

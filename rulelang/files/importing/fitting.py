"""Gives each model and weapon of an army list the game's stats and traits, and notes what does not fit."""

import re
from dataclasses import dataclass, field

from rulelang.engine.world.values import shown
from rulelang.files.importing.army_list import Ability, ArmyList, ListedModel, Listing, cleaned, is_blank, key_of
from rulelang.files.importing.cells import Cells, abilities_in, stem_of
from rulelang.files.importing.findings import Findings
from rulelang.files.importing.mapping import BASE, MAPPING, Mapping, Terms
from rulelang.files.importing.traits import Traits
from rulelang.files.spellings import EXAMPLES, plain_number, quoted
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import listed

_PARTS = re.compile(r" ?[/\\–-] ?")
_DATE = re.compile(r"\d+[-/. ]([^\W\d]{3,}|\d+[-/.]\d)|[^\W\d]{3,}[- ]\d|4\d{4}$")
_BASE_IN_MM = re.compile(r"([1-9]\d{1,2}(?:\.\d+)?) ?(?:mm)?", re.IGNORECASE)


@dataclass
class Fitted:
    name: str
    stats: dict[str, object]
    traits: Traits


@dataclass
class FittedModel(Fitted):
    profile: str = ""
    count: int = 1
    unit: str = ""
    base: str = ""
    weapons: list[Fitted] = field(default_factory=list)


class Fitter:
    def __init__(self, army: ArmyList, mapping: Mapping, findings: Findings) -> None:
        self.army, self.mapping, self.findings = army, mapping, findings
        self.cells = Cells(mapping.symbols)
        listings = [listing for model in army.models for listing in (model, *model.weapons)]
        self.uses_symbols = any(self.cells.has_symbol(cell) for one in listings for cell in one.cells.values())
        self._army_texts = {stem_of(ability.name): ability.text for ability in army.abilities}
        self._explained: set[str] = set()  # the stems of the special rules that the roster's cells name

    def models(self) -> list[FittedModel]:
        models = [fitted for model in self.army.models if (fitted := self._model(model))]
        if not models:
            raise self._nothing_fits()
        return models

    def side(self) -> Traits:
        """Call after `models`, as a rule of the whole army may only explain a word that a weapon has."""
        traits = self._traits(self.mapping.sides, "the whole force", 0)
        for ability in self.army.abilities:
            if stem_of(ability.name) not in self._explained:
                traits.add_ability(ability)
        traits.add_keywords(self.army.keywords)
        return traits

    def _nothing_fits(self) -> Exception:
        game, needed = self.mapping.book.name, listed((stat.name for stat in self.mapping.models.required), "and")
        hint = f"a model needs {needed}; a {MAPPING} beside the rules can say which columns those are"
        if any(self.mapping.models.stats_in(model.cells) for model in self.army.models):
            first = self.findings.warnings[0]
            return self.findings.refusal(f"no model can be read; the first: {first.message}", first.hint, first.line)
        return self.findings.refusal(f'"{self.findings.file}" has no model with the stats of {game}', hint)

    # ---- Models and weapons

    def _model(self, listing: ListedModel) -> FittedModel | None:
        terms, who = self.mapping.models, listing.name or "a model with no name"
        stats, count = self._stats(listing, terms, who), self._count(listing, who)
        if stats is None or not count:
            return None
        if not (listing.name or listing.profile):
            self.findings.warn(listing.line, f"the model on line {listing.line} has no name")
        traits = self._traits(terms, who, listing.line)
        name, profile = traits.unmarked(listing.name), traits.unmarked(listing.profile or listing.name)
        model = FittedModel(name, stats, traits, profile or "Model", count, listing.unit, self._base(listing, who))
        texts = {stem_of(a.name): a.text for one in (listing, *listing.weapons) for a in one.abilities}
        named = {stem for weapon in listing.weapons for stem in self._stems(weapon, self.mapping.weapons)}
        named |= self._stems(listing, terms)
        self._explained |= named
        self._add_rules(listing, traits, texts, named)
        traits.add_keywords(listing.keywords)
        for weapon in listing.weapons:
            model.weapons += filter(None, [self._weapon(weapon, model, texts, named)])
        _sort([weapon.traits for weapon in model.weapons])
        return model

    def _weapon(self, listing: Listing, holder: Fitted, texts: dict[str, str], named: set[str]) -> Fitted | None:
        traits = self._traits(self.mapping.weapons, "", listing.line)
        name = traits.unmarked(listing.name) or "Weapon"
        traits.who = f"{holder.traits.who}'s {name}"
        if (stats := self._stats(listing, self.mapping.weapons, traits.who)) is not None:
            self._add_rules(listing, traits, texts, named)
            return Fitted(name, stats, traits)
        for ability in self._rules_in_cells(listing, traits.terms, texts):  # so that their text is still listed
            traits.add_ability(ability)
        return None

    def _traits(self, terms: Terms, who: str, line: int) -> Traits:
        return Traits(terms, self.cells, self.findings, who, line)

    def _add_rules(self, listing: Listing, traits: Traits, texts: dict[str, str], named: set[str]) -> None:
        """An ability whose name is among the special rules in the cells is only the text of that rule."""
        own = [ability for ability in listing.abilities if stem_of(ability.name) not in named]
        for ability in [*self._rules_in_cells(listing, traits.terms, texts), *own]:
            traits.add_ability(ability)

    def _rules_in_cells(self, listing: Listing, terms: Terms, texts: dict[str, str]) -> list[Ability]:
        cells = [cell for column, cell in listing.cells.items() if _holds_traits(column, terms)]
        return [
            Ability(name, text or texts.get(self._stem(name)) or self._army_texts.get(self._stem(name), ""))
            for cell in cells
            for name, text in abilities_in(cell)
        ]

    def _stems(self, listing: Listing, terms: Terms) -> set[str]:
        names = [ability.name for ability in self._rules_in_cells(listing, terms, {})]
        parts = [part for name in names for part in (name, *self.cells.run_together(name))]
        return {*map(self._stem, parts), *map(stem_of, names)}

    def _stem(self, said: str) -> str:
        return stem_of(self.cells.word(said).name)

    def _count(self, listing: ListedModel, who: str) -> int:
        number = plain_number(listing.count.strip("xX× ")) if listing.count else 1
        if not isinstance(number, int) or number < 0:
            self.findings.warn(listing.line, f"the count of {who} is {quoted(listing.count)}, so there is one")
            return 1
        if number == 0:
            self.findings.warn(listing.line, f"{who} is left out: its count is 0")
        if number > limits.THINGS:
            raise self.findings.refusal(f"the count of {who} is past the limit of {limits.THINGS:,}", line=listing.line)
        return number

    def _base(self, listing: Listing, who: str) -> str:
        cell = next((cleaned(cell) for column, cell in listing.cells.items() if key_of(column) == BASE), "")
        if found := _BASE_IN_MM.fullmatch(cell):
            return f"{found[1]}mm"
        if not is_blank(cell):
            self.findings.warn(
                listing.line, f"the base of {who} is {quoted(cell)}, and is left out", "it reads like 32mm"
            )
        return ""

    # ---- Stats

    def _stats(self, listing: Listing, terms: Terms, who: str) -> dict[str, object] | None:
        """None, with a warning, if one that the game needs is missing or cannot be read."""
        found: dict[Field, object] = {}
        faults: dict[Field, str] = {}
        for column, cell in ((column, cleaned(cell)) for column, cell in listing.cells.items() if not is_blank(cell)):
            if stats := terms.columns.get(key_of(column)):
                values = self._values(cell, stats, f"the {column} of {who}", listing.line)
                found |= values or {}
                faults |= dict.fromkeys(
                    stats if values is None else (), f"its {column} is {quoted(cell)}{_wanted(cell, stats)}"
                )
            elif not _holds_traits(column, terms) and (key_of(column), terms.kind) != (BASE, "model"):
                self.findings.pass_over("column", column, who)
        if missing := [stat for stat in terms.required if stat not in found]:
            self._leave_out(listing, who, [faults.get(stat, f"it has no {stat.name}") for stat in missing])
            return None
        for stat in (stat for stat in faults if stat not in found):
            self.findings.warn(listing.line, f"{who} has no {stat.name}: {faults[stat]}")
        return {stat.name: value for stat, value in found.items()}

    def _values(self, cell: str, stats: list[Field], what: str, line: int) -> dict[Field, object] | None:
        """A cell with fewer parts than its column has stats gives the last of them."""
        parts = _PARTS.split(cell) if len(stats) > 1 else [cell]
        if len(parts) > len(stats) or not all(stat.optional for stat in stats[: len(stats) - len(parts)]):
            return None
        values: dict[Field, object] = {}
        for stat, part in zip(stats[-len(parts) :], parts, strict=True):
            if (reading := self.cells.read(part, stat.type)) is None:
                return None
            is_bare = stat.type == types.DISTANCE and self.uses_symbols and bool(plain_number(part))
            if is_bare or not reading.is_exact:
                self.findings.warn(line, f"{what} is {quoted(cell)}, and is read as {shown(reading.value, stat.type)}")
            values[stat] = shown(reading.value, stat.type) if stat.type == types.TARGET_ROLL else reading.value
        return values

    def _leave_out(self, listing: Listing, who: str, faults: list[str]) -> None:
        had = [f"{column} {cleaned(cell)[:200]}" for column, cell in listing.cells.items() if not is_blank(cell)]
        if isinstance(listing, ListedModel):
            had += [*(weapon.name for weapon in listing.weapons), *(ability.name for ability in listing.abilities)]
        hint = f"mend the roster, or add it by hand; it has {'; '.join(had)}" if had else None
        self.findings.warn(listing.line, f"{who} is left out: {'; '.join(dict.fromkeys(faults))}", hint)


def _holds_traits(column: str, terms: Terms) -> bool:
    return key_of(column) in terms.trait_columns and key_of(column) not in terms.columns


def _wanted(cell: str, stats: list[Field]) -> str:
    if len(stats) > 1 and _DATE.match(cell):
        return ", which a spreadsheet may have made into a date (format the column as text, and type it again)"
    return f", and should read like {'/'.join(map(_example_of, stats))}"


def _example_of(stat: Field) -> str:
    examples = {**EXAMPLES, types.PRINTED_DICE: "D6+1", types.TRUTH: "yes"}
    return examples.get(stat.type) or listed(stat.type.words) or str(stat.type)


def _sort(things: list[Traits]) -> None:
    """Gives each thing one of the sorts that the mapping lists, where the roster does not say which."""
    for thing in things:
        thing.sort_by_its_traits()
    unsorted = [thing for thing in things if thing.terms.sorts and not thing.sorts]
    for thing in unsorted:
        unused = [sort for sort in thing.terms.sorts if not any(sort in other.sorts for other in things)]
        if len(unsorted) == len(unused) == 1:
            thing.assume_sort(unused[0], f"its model has no other {unused[0]} weapon")
        else:
            thing.warn_of_no_sort()

"""The stats, state, traits and cards of one thing, checked against what the rules declare."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from rulelang.engine.world.dice import Pool
from rulelang.engine.world.setup import Listing, Setup
from rulelang.engine.world.values import WordForAmount
from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.spellings import Names, name_in, quoted
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.dice import STAT_DICE, Bands, NamedDie, PrintedDice
from rulelang.language.declarations.rulebook import Field, Remark, Rulebook, Trait
from rulelang.language.diagnostics import Report, RulesError, folded, listed, mistake, nearest, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import PLURALS
from rulelang.table.things import NOBODY, Thing

_VALUE_START = re.compile(r"(?=[-+.(]*[0-9])")
_LONGEST_TRAIT = 200


@dataclass
class _Entry:
    """What one entry says. A profile's is read once, however many models share it."""

    values: dict[Field, object] = field(default_factory=dict)
    references: dict[Field, Document] = field(default_factory=dict)  # looked up once every thing exists
    traits: dict[str, object] = field(default_factory=dict)
    cards: list[Document] = field(default_factory=list)
    attempted: set[str | None] = field(default_factory=set)  # names not to report as missing, as they are misspelt
    faulty: bool = False


class Sheets:
    """Fills a Setup with things, and reports what is wrong with their entries."""

    def __init__(self, book: Rulebook, setup: Setup, report: Report) -> None:
        self.book, self.setup, self.report = book, setup, report
        self.words = Names((word, word) for word in sorted(book.words))
        self.fields = {kind: _by_name(book, book.fields, kind) for kind in PLURALS}
        self.traits = {kind: _by_name(book, book.traits, kind) for kind in PLURALS}
        self.read = cache(self._read)
        self._claimed: dict[str, Names[Span]] = {}
        self._things: dict[tuple[str, Thing], Names[Thing]] = {}
        self._unresolved: list[tuple[Thing, _Entry]] = []

    def claim(self, name: str, span: Span, among: str) -> None:
        claimed = self._claimed.setdefault(among, Names())
        if name in claimed:
            hint = f"the first is at {claimed[name]!r}; give each a name of its own"
            self.report.add(span, f"{quoted(name)} is used twice among {among}", hint)
        else:
            claimed[name] = span

    def add(self, kind: str, id: str, owner: Thing, entries: Sequence[Document], span: Span) -> Thing:
        return self.fill(self.setup.roster.enrol(kind, id, owner), entries, span)

    def fill(self, thing: Thing, entries: Sequence[Document], span: Span) -> Thing:
        """A later entry overrides an earlier one, name by name."""
        filled, self.setup.spans[thing] = self.setup.roster[thing], span
        sheets = [self.read(thing.kind, entry) for entry in entries]
        for sheet in sheets:
            filled.traits |= sheet.traits
            for declared, value in sheet.values.items():
                if declared.tracked:
                    self.setup.state[declared, thing] = value
                else:
                    filled.stats[declared.name] = value
            if sheet.references or sheet.cards:
                self._unresolved.append((thing, sheet))
        self._take_stats_from_traits(thing, span)
        self._require_stats(thing, sheets, span)
        return thing

    def note_listing(self, thing: Thing, entries: Sequence[Document]) -> None:
        listing = self.setup.listings[thing] = Listing()
        for sheet in (self.read(thing.kind, entry) for entry in entries):
            listing.values |= sheet.values
            listing.references.update(sheet.references)
            listing.traits |= sheet.traits
            listing.cards += [card.text for card in sheet.cards]

    def _take_stats_from_traits(self, thing: Thing, span: Span) -> None:
        sheet = self.setup.roster[thing]
        for name, value in self.book.stats_given_by(thing.kind, sheet.traits).items():
            if sheet.stats.setdefault(name, value) != value:
                message = f"{thing.id} has a {name} of its own, so the one that its trait gives does not count"
                self.setup.remarks.append(Remark("odd-value", span, name, message, f"leave {name} out here"))

    def resolve(self) -> None:
        """Call once every thing is there."""
        for thing, sheet in self._unresolved:
            for declared, name in sheet.references.items():
                with self.report.catching():
                    self.setup.state[declared, thing] = self._referred_to(name, declared.type.kind, thing)
            for name in sheet.cards:
                with self.report.catching():
                    self._play(name, thing)

    def things(self, kind: str, near: Thing = NOBODY) -> Names[Thing]:
        """The things of a kind by name. Weapons and cards share names, so `near` says whose are meant."""
        roster = self.setup.roster
        owner = {"weapon": roster[near].model, "card": roster[near].side}.get(kind, NOBODY)
        if (kind, owner) not in self._things:
            found = roster.parts(roster.game if owner is NOBODY else owner, kind)
            self._things[kind, owner] = by_either_name(self.book, ((thing.id, thing) for thing in found))
        return self._things[kind, owner]

    def _referred_to(self, name: Document, kind: str, near: Thing) -> Thing:
        known = self.things(kind, near)
        if name.text in ("nobody", "null", "~") and name.text not in known:
            return NOBODY
        return known.find(name, f"there is no {kind}")

    def _play(self, name: Document, holder: Thing) -> None:
        card = self.things("card", holder).find(name, "there is no card")
        wanted, held = self.book.cards[card.id].holder, self.setup.cards.get(holder, [])
        if wanted != holder.kind:
            owner = "the game" if wanted == "game" else f"a {wanted}"
            where = "at the top of the scenario" if wanted == "game" else f"of {owner}"
            raise mistake(name.span(), f"{card.id} is a card for {owner}", f'list it in the "cards" {where}')
        if card in held:
            raise mistake(name.span(), f"{card.id} is given twice", "keep one")
        self.setup.cards[holder] = [*held, card]

    def _require_stats(self, thing: Thing, sheets: list[_Entry], span: Span) -> None:
        lacking = [
            stat.name
            for stat in self.fields[thing.kind].values()
            if not (stat.tracked or stat.optional or stat.name in self.setup.roster[thing].stats)
            and not any(sheet.faulty or stat.name in sheet.attempted for sheet in sheets)
        ]
        if lacking:
            who = "the game" if thing.kind == "game" else f"the {thing.kind} {quoted(thing.id)}"
            where = 'its "stats", in its side\'s "units"' if thing.kind == "unit" else 'its "stats"'
            hint = f'add what is missing to {where}; or declare it "optional" in the rules'
            self.report.add(span, f"{who} has no {listed(lacking)}", hint)

    def _read(self, kind: str, entry: Document) -> _Entry:
        sheet = _Entry(cards=entry.get("cards").entries(), faulty=entry.faulty or entry.get("stats").faulty)
        for section in ("stats", "state"):
            given: set[Field] = set()
            for key, value in entry.get(section).pairs():
                sheet.attempted.add(self._meant(kind, key.text))
                with self.report.catching():
                    self._read_field(sheet, self._field(kind, section, key, given), key, value)
        self._read_traits(sheet, kind, entry.get("traits").entries())
        return sheet

    def _meant(self, kind: str, name: str) -> str | None:
        known = self.fields[kind]
        return known[name].name if name in known else nearest(name, known.names())

    def _field(self, kind: str, section: str, key: Document, given: set[Field]) -> Field:
        if key.text not in self.fields[kind]:
            raise self._undeclared(kind, section, key.text, key.span())
        declared = self.fields[kind][key.text]
        if declared.tracked != (section == "state"):
            raise self._undeclared(kind, section, key.text, key.span())
        if declared in given:
            raise mistake(key.span(), f"{declared.name} is given twice", "letter case and spacing don't matter")
        given.add(declared)
        return declared

    def _read_field(self, sheet: _Entry, declared: Field, key: Document, value: Document) -> None:
        if declared.type.is_thing and (value or value.text):
            sheet.references[declared] = value
        elif value:
            sheet.values[declared] = self.value(value, declared.type, declared.name)
        elif not declared.optional:
            raise mistake(key.span(), f"{declared.name} has no value", f"it is {_said(declared.type)}")

    def value(self, value: Document, type: types.Type, what: str) -> object:
        """Any value but a thing."""
        if type == types.TRUTH:
            return spellings.truth(value, what)
        if type == types.DICE:
            return _named_dice(value, self.book.dice.values()) or _dice(value, what)
        if type in (types.PRINTED_DICE, types.BANDS):
            return _bands(value, what) if type == types.BANDS else _printed_dice(value, what)
        words = by_either_name(self.book, ((word, word) for word in type.words))
        if type != types.WORD:
            is_word = value.text in words
            return WordForAmount.of(words[value.text]) if is_word else spellings.amount(value, type, what)
        if not type.words:
            return self._open_word(value)
        if name_in(value) not in words:
            raise mistake(value.span(), f"{what} cannot be {quoted(value.text)}", suggestion(value.text, type.words))
        return words[value.text]

    def _open_word(self, value: Document) -> str:
        word = " ".join(name_in(value).split())
        if word not in self.words:
            self.words[word] = word
        return self.words[word]

    def _read_traits(self, sheet: _Entry, kind: str, entries: list[Document]) -> None:
        for entry in entries:
            with self.report.catching():
                trait, value = self._trait(kind, entry)
                if trait.name in sheet.traits:
                    raise mistake(entry.span(), f"{trait.name} is given twice", "keep one")
                sheet.traits[trait.name] = value
        for name in list(sheet.traits):
            for implied in self.book.implied(kind, name):
                sheet.traits.setdefault(implied, True)

    def _trait(self, kind: str, entry: Document) -> tuple[Trait, object]:
        text, known, span = name_in(entry)[:_LONGEST_TRAIT], self.traits[kind], entry.span()
        cuts = [found.start() for found in _VALUE_START.finditer(text)]
        cut = next((cut for cut in [len(text), *reversed(cuts)] if text[:cut] in known), None)
        if cut is None:
            raise self._undeclared(kind, "traits", _VALUE_START.split(text)[0].strip() or text, span)
        trait, value = known[text[:cut]], text[cut:].strip("()")
        if trait.value is None:
            if value:
                raise mistake(span, f"{trait.name} takes no value", f"write just {trait.name}")
            return trait, True
        if not value:
            raise mistake(span, f"{trait.name} needs a value", f"as in {trait.name} {spellings.EXAMPLES[trait.value]}")
        amount = spellings.amount_from(value, trait.value, span, f"the value of {trait.name}")
        if amount < 0:
            message = f"this gives {trait.name} a value of minus {-amount:g}"
            hint = f"if the dash is only part of its name, write {trait.name} {value.lstrip('- ')}"
            self.setup.remarks.append(Remark("odd-value", span, trait.name, message, hint))
        return trait, amount

    def _declared(self, kind: str, section: str) -> list[str]:
        if section == "traits":
            return self.traits[kind].names()
        return [declared.name for declared in self.fields[kind].values() if declared.tracked == (section == "state")]

    def _undeclared(self, kind: str, section: str, name: str, span: Span) -> RulesError:
        owners = "the game has" if kind == "game" else "terrain has" if kind == "terrain" else f"{kind}s have"
        what = {"stats": "stat", "state": "state", "traits": "trait"}[section]
        return mistake(span, f"{owners} no {what} called {quoted(name)}", self._hint(kind, section, name))

    def _hint(self, kind: str, section: str, name: str) -> str:
        if section != "traits" and (slip := spellings.slip_in(name)):
            return slip
        for owner in (kind, *PLURALS):
            for place in ("stats", "state", "traits"):
                if owner != "card" and folded(name) in map(folded, self._declared(owner, place)):
                    whose = "" if owner == kind else " of the game" if owner == "game" else f" of {types.one(owner)}"
                    return f'it belongs in the "{place}"{whose}'
        return suggestion(name, self._declared(kind, section)) or "the rules declare none"


def _by_name(book: Rulebook, declared: Mapping[tuple[str, str], spellings.Named], kind: str) -> Names[spellings.Named]:
    """A name of the game's that a house rule has taken for something else still has its usual spelling here."""
    usual = {new: name for name, new in book.apart.renamed.items()}
    taken = {folded(name) for owner, name in declared if owner == kind}
    found = [(name, thing) for (owner, name), thing in declared.items() if owner == kind]
    spelt = ((usual[name] if name in usual and folded(usual[name]) not in taken else name, one) for name, one in found)
    return by_either_name(book, spelt)


def by_either_name(book: Rulebook, named: Iterable[tuple[str, spellings.Named]]) -> Names[spellings.Named]:
    """What a house rule has renamed can still be given by its old name."""
    pairs = dict(named)
    return Names([*pairs.items(), *((old, pairs[new]) for old, new in book.former_names.items() if new in pairs)])


def _said(type: types.Type) -> str:
    return listed([str(type)] * (type != types.WORD or not type.words) + list(type.words))


def _named_dice(value: Document, dice: Iterable[NamedDie]) -> Pool | None:
    """`[Axe, Horse]`, if the faces are all of one die."""
    faces = [face.text for face in value.entries()] if isinstance(value.data, list) else []
    fitting = [die for die in dice if 0 < len(faces) <= limits.DICE and all(map(die.numbers_of, faces))]
    if len(fitting) > 1:
        raise mistake(
            value.span(),
            f"these could be {listed(die.name for die in fitting)} dice",
            "give each die's faces names of their own",
        )
    return Pool.of([fitting[0].numbers_of(face)[0] for face in faces], fitting[0]) if fitting else None


def _dice(value: Document, what: str) -> Pool:
    hint = "list the faces, as in [6, 3, 3], or by their names if they are all of one die"
    if not isinstance(value.data, list) or len(value.data) > limits.DICE:
        raise mistake(value.span(), f"{what} should be a list of up to {limits.DICE:,} dice", hint)
    faces: list[int] = []
    for die in value.entries():
        face = spellings.plain_number(die.text)
        if not isinstance(face, int) or not 1 <= face <= limits.DICE:
            raise mistake(die.span(), f"a die shows a whole number from 1 to {limits.DICE:,}", hint)
        faces.append(face)
    return Pool.of(faces, max([6, *faces]))


def _printed_dice(value: Document, what: str) -> PrintedDice:
    if printed := PrintedDice.read(value.text) if value.is_single else None:
        return printed
    hint = f"write it like 3, D6 or 2D3+1, with dice of {listed(map(str, STAT_DICE))} faces"
    raise mistake(value.span(), f"{what} cannot be {quoted(value.text)}", hint)


def _bands(value: Document, what: str) -> Bands:
    rows = [
        (spellings.amount(limit, types.DISTANCE, f"a limit of {what}"), spellings.amount(row, types.NUMBER, what))
        for limit, row in value.pairs()
    ]
    if not rows or len(dict(rows)) < len(rows):
        hint = "give each row's limit once, with its value, as in {16: 3, 32: 0, 48: -3}"
        raise mistake(value.span(), f"{what} should be a table", hint)
    return Bands.of(rows)

"""The traits and cards of one thing, from the special rules, abilities and keywords that a roster gives it."""

import re
from collections.abc import Iterable

from rulelang.engine.world.values import shown
from rulelang.files.importing.army_list import Ability, key_of
from rulelang.files.importing.cells import Cells, Word, without_footnote
from rulelang.files.importing.findings import Findings, Lack
from rulelang.files.importing.mapping import Terms
from rulelang.files.spellings import EXAMPLES, quoted
from rulelang.language.declarations.rulebook import Trait
from rulelang.language.diagnostics import listed, nearest

RENAMED = "{} Ability"  # what a rule is called whose own name the game has for something else
_A_SLIP = 0.8  # how like a trait's name a word must be to be taken for a typing error


class Traits:
    def __init__(self, terms: Terms, cells: Cells, findings: Findings, who: str, line: int) -> None:
        self.terms, self.cells, self.findings, self.who, self.line = terms, cells, findings, who, line
        self.written: dict[str, str] = {}  # by name, as a force has them
        self.cards: list[str] = []

    def unmarked(self, name: str) -> str:
        """Takes the traits that marks in the name stand for. A mark that is only a symbol leaves the name."""
        for mark, trait in self.terms.marks.items():
            if mark.casefold() in name.casefold():
                self.written[trait.name] = trait.name
                name = name if re.search(r"\w", mark) else name.replace(mark, " ")
        return " ".join(name.split())

    def add_keywords(self, keywords: Iterable[str]) -> None:
        for keyword in filter(None, keywords):
            if not self._add(keyword):
                self.findings.pass_over("keyword", keyword, self.who)

    def add_ability(self, ability: Ability) -> None:
        if not (ability.name or ability.text) or self._add(ability.name):
            return
        parts = self.cells.run_together(ability.name)
        if len(parts) > 1 and all(map(self._trait_in, parts)):
            self.add_keywords(parts)
            return
        self.findings.lack(self._as_a_lack(ability))
        self._warn_of_a_slip(ability)

    def _as_a_lack(self, ability: Ability) -> Lack:
        name, value = self.cells.word(ability.name)
        kind, type, texts = self.terms.kind, self.cells.type_of(value), [ability.text] if ability.text else []
        if value and self.cells.read(value, type) and self.findings.may_take(kind, name, str(type)):
            return Lack(kind, name, str(type), [value], texts, [self.who])
        return Lack(kind, without_footnote(ability.name) or "Unnamed", None, [], texts, [self.who])

    def _warn_of_a_slip(self, ability: Ability) -> None:
        names = {trait.name for trait in self.terms.traits.values()}
        first_word = re.match(r"[^\W\d_]*", ability.name)
        for said in () if ability.text else (self.cells.word(ability.name).name, first_word[0] if first_word else ""):
            if close := nearest(said, names, _A_SLIP):
                message = f"{self.who} has {quoted(ability.name)}, which the game lacks"
                self.findings.warn(self.line, message, f"if it is {close}, add that to its traits")
                return

    def _trait_in(self, said: str) -> tuple[Trait, str] | None:
        """The trait that this names, and its value as written."""
        for name, value in (Word(said), self.cells.word(said)):
            trait = self.terms.traits.get(key_of(name)) or self.terms.traits.get(key_of(RENAMED.format(name)))
            if trait and (trait.value or not value):
                return trait, value
        return None

    def _add(self, said: str) -> bool:
        """Whether the game has a trait or a card of this name."""
        if found := self._trait_in(said):
            self._give(*found, said)
        elif (card := self.terms.cards.get(key_of(said))) is None:
            return False
        elif card not in self.cards:
            self.cards.append(card)
        return True

    def _give(self, trait: Trait, value: str, said: str) -> None:
        written = trait.name
        if trait.value:
            if not (reading := self.cells.read(value, trait.value)):
                message = f"{self.who} has {quoted(said)}, which is left out: its value cannot be read"
                self.findings.warn(self.line, message, f"it reads like {trait.name} {EXAMPLES[trait.value]}")
                return
            written += f" {shown(reading.value, trait.value)}"
            if not reading.is_exact:
                self.findings.warn(self.line, f"{self.who} has {quoted(said)}, which is read as {written}")
        if (kept := self.written.setdefault(trait.name, written)) != written:
            self.findings.warn(self.line, f"{self.who} has both {kept} and {written}; only the first is kept")

    # ---- Sorts, such as ranged and melee

    @property
    def sorts(self) -> list[str]:
        return [sort for sort in self.terms.sorts if sort in self.written]

    def sort_by_its_traits(self) -> None:
        signs = {sort: [name for name in names if name in self.written] for sort, names in self.terms.sorts.items()}
        shown_by = [(sort, names[0]) for sort, names in signs.items() if names]
        if not self.sorts and len(shown_by) == 1:
            self.assume_sort(shown_by[0][0], f"it has {shown_by[0][1]}")

    def assume_sort(self, sort: str, reason: str) -> None:
        self.written = {sort: sort, **self.written}
        self.findings.warn(self.line, f"{self.who} is taken to be {sort}: the roster does not say, but {reason}")

    def warn_of_no_sort(self) -> None:
        message = f"the roster does not say whether {self.who} is {listed(self.terms.sorts)}"
        self.findings.warn(self.line, message, "add one to its traits; until then, no rule for those applies to it")

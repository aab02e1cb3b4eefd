"""What a rule, card, action, option, weapon or model is, in words for a player."""

from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.program import ACTOR, Program
from rulelang.engine.program.state import State
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.changes import changes_beside, own_lines
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node
from rulelang.table.things import Thing


class Words:
    """For one program. What no game can change is worked out once."""

    def __init__(self, program: Program) -> None:
        self._program, self._book = program, program.book
        self._lines = {line.span: line for top in program.book.tree for line in top.lines()}
        self._fixed: dict[Span, str] = {}

    @classmethod
    def of(cls, state: State) -> "Words":
        words: Words = state.code.plans.get(cls) or state.code.plans.setdefault(cls, cls(state.code.program))
        return words

    def line_at(self, span: Span) -> Node | None:
        return self._lines.get(span)

    def said(self, state: State, span: Span, names: Locals, wording: Wording | None) -> str:
        """Of the block or the line at a span: its wording with any house rule's changes, or else its own lines."""
        if span not in self._fixed:
            line = self._lines.get(span)
            self._fixed[span] = "" if not line else changes_beside(self._book, line) if line.says else own_lines(line)
        return (wording.text(state.code, state, dict(names)) if wording else "") + self._fixed[span]

    def worded(self, state: State, span: Span, names: Locals, wording: Wording | None) -> str:
        """Empty if it has no wording."""
        return self.said(state, span, names, wording) if wording else ""

    def held_by(self, state: State, span: Span, holder: Thing | None) -> str:
        """Of a rule, given what has it, or of a card."""
        return self.said(state, span, {ACTOR: holder} if holder else {}, self._program.wordings.get(span))

    def thing(self, state: State, thing: Thing) -> str:
        if thing.kind == "card":
            return self.held_by(state, self._book.cards[thing.id].span, thing)
        if thing.kind == "unit":
            return ", ".join(filter(None, [shown(state.things("model", thing)), *self._values(state, thing)]))
        if thing.kind == "side":
            return ""
        rules = self._rules(state, thing) if thing.kind == "weapon" else []
        return ". ".join(filter(None, [", ".join(self._values(state, thing)), *rules]))

    def _values(self, state: State, thing: Thing) -> list[str]:
        """Its printed stats, its traits, and the open state that is not as it was at first."""
        sheet, book = state.roster[thing], self._book
        found = [f"{name} {shown(value, book.fields[thing.kind, name].type)}" for name, value in sheet.stats.items()]
        found += [self._trait(thing.kind, name, value) for name, value in sheet.traits.items()]
        for field, column in state.values.items():
            is_shown = field.kind == thing.kind and not (field.secret or field.bookkeeping or field.starts)
            if is_shown and (value := column.get(thing, state.defaults[field])) != state.defaults[field]:
                found.append(field.name if value is True else f"{field.name} {shown(value, field.type)}")
        return found

    def _trait(self, kind: str, name: str, value: object) -> str:
        return name if value is True else f"{name} {shown(value, self._book.traits[kind, name].value)}"

    def _rules(self, state: State, thing: Thing) -> list[str]:
        rules = ((name, self._book.rules.get((name, thing.kind))) for name in state.roster[thing].traits)
        said = ((name, self.held_by(state, rule.span, thing)) for name, rule in rules if rule)
        return [f"{name}: {text.removesuffix('.')}" for name, text in said if text]

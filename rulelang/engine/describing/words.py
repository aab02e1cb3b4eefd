"""What a rule, card, action, option, weapon or model is, in words for a player."""

from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.program import ACTOR, Program
from rulelang.engine.program.state import State
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.changes import changes_beside, own_lines
from rulelang.language.diagnostics import counted
from rulelang.language.source import Span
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
            return self._unit(state, thing)
        if thing.kind == "side":
            return ""
        rules = self.rules_of(state, thing) if thing.kind == "weapon" else []
        return ". ".join(filter(None, [", ".join(self._values(state, thing)), *rules]))

    def _unit(self, state: State, unit: Thing) -> str:
        """With the printed stats of its models, where all have the same."""
        models = state.things("model", unit)
        stats = {", ".join(self._stats(state, model)) for model in models}
        size = counted(len(models), "model") + (f" with {stats.pop()}" if len(stats) == 1 else "")
        return ", ".join([size.removesuffix(" with "), *self._values(state, unit)])

    def _stats(self, state: State, thing: Thing) -> list[str]:
        fields, stats = self._book.fields, state.roster[thing].stats
        return [f"{name} {shown(value, fields[thing.kind, name].type)}" for name, value in stats.items()]

    def _values(self, state: State, thing: Thing) -> list[str]:
        """Its printed stats, its traits, its cards, and the open state that is not as it was at first."""
        found = self._stats(state, thing)
        found += [self._trait(thing.kind, name, value) for name, value in state.roster[thing].traits.items()]
        found += [card.id for card in state.cards.get(thing, ())]
        for field, column in state.values.items():
            if field.kind != thing.kind or field.secret or field.bookkeeping or self._program.worked_out_start(field):
                continue
            if (value := column.get(thing, state.defaults[field])) != state.defaults[field]:
                is_a_flag = isinstance(value, bool)
                found.append(
                    "not " * (not value) + field.name if is_a_flag else f"{field.name} {shown(value, field.type)}"
                )
        return found

    def _trait(self, kind: str, name: str, value: object) -> str:
        return name if value is True else f"{name} {shown(value, self._book.traits[kind, name].value)}"

    def rules_of(self, state: State, thing: Thing) -> list[str]:
        """What each of its traits and of its cards in play does."""
        rules = ((name, self._book.rules.get((name, thing.kind))) for name in state.roster[thing].traits)
        said = [(name, self.held_by(state, rule.span, thing)) for name, rule in rules if rule]
        said += [(card.id, self.thing(state, card)) for card in state.cards.get(thing, ())]
        return [f"{name}: {text.removesuffix('.')}" for name, text in said if text]

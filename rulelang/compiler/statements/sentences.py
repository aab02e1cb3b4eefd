"""Fills the holes of a built-in sentence, and has the sentence emit its instructions."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from rulelang.compiler.expressions import built_ins
from rulelang.compiler.expressions.grants import check_is_whole, granted
from rulelang.compiler.names.operators import changeable, changeable_as, pool_of, word, wrong_type
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.instruction import Attempt, Instruction
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations.cards import CardNamed
from rulelang.engine.operations.conditions import Exists, all_of
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Called, Local, Variable
from rulelang.engine.operations.phrase import holes_in
from rulelang.engine.program.op import Label
from rulelang.language.declarations.rulebook import PLAYED, Trait
from rulelang.language.declarations.types import NO_THING, TRUTH, one
from rulelang.language.diagnostics import RulesError, mistake, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.tree import Node

_NAMES = ("name", "trait")


def compile_sentence(builder: Assembler, reading: Reading, span: Span, scope: Scope) -> Label | None:
    """Gives the label, still to be placed, at which play goes on if the sentence can come to nothing."""
    sentence: Sentence = reading.data
    sentence.compile(saying := _Saying(builder, reading, span, scope))
    return saying.failed


def sized_trait(builder: Assembler, name: str, span: Span, scope: Scope) -> Trait:
    sized = {trait.name: trait for trait in builder.book.traits.values() if trait.size}
    if name not in sized:
        rules = [top for top in builder.book.tree if top.kind == "rule" and top[0].text == name]
        if any(line.kind == "size" or _is_a_broken_size(line) for rule in rules for line in rule.body):
            raise RulesError([])  # that line has the mistake
        kind = next((trait.kind for trait in builder.book.traits.values() if trait.name == name), None)
        hint = (None if kind else suggestion(name, sized)) or _how_to_size(name, kind, has_a_rule=bool(rules))
        raise mistake(span, f'no terrain or marker with measurements is called "{name}"', hint)
    if sized[name].kind == "model":
        check_is_whole(builder.book, sized[name], span)
        if scope.current("side") is None:
            side = next(iter(builder.book.neutral), "first side")
            hint = f'say whose: "{side} places a new {name}"; or put the line under "step Arrival for {side}:"'
            raise mistake(span, "a new model needs a side, and there is none here", hint)
    return sized[name]


def _how_to_size(name: str, kind: str | None, has_a_rule: bool) -> str:
    line = 'measures 1" by 1"' if kind in ("marker", "model") else 'measures 2" by 1" by 1"'
    if kind and not has_a_rule:
        heading = f"rule New {name} for {PLURALS[kind]}:"
        return f'a plain trait has no size, so set up a "{heading}" with two lines: counts as {name}; {line}'
    return f"give its rule a line like: {line}"


def _is_a_broken_size(line: Node) -> bool:
    return line.kind == "broken" and line.text.lower().startswith("measur")


class _Saying:
    """See `Saying`."""

    def __init__(self, builder: Assembler, reading: Reading, span: Span, scope: Scope) -> None:
        self._builder, self._reading, self._scope, self.span = builder, reading, scope, span
        holes = list(zip(holes_in(reading.data.pattern), reading.holes, strict=True))
        self.args = [built_ins.fill(builder.resolver, kind, hole, scope) for kind, hole in holes if kind not in _NAMES]
        self._name = next((hole for kind, hole in holes if kind in _NAMES), reading)
        self.name = self._name.text
        self.failed: Label | None = None

    def emit(self, instruction: Instruction) -> None:
        self._builder.emit(instruction, self.span, self._scope)

    def attempt(self, instruction: Attempt) -> None:
        self.failed = Label()
        self._builder.attempt(instruction, self.failed, self.span, self._scope)

    def held(self, value: Expr) -> Local:
        return self._builder.hold(value, self.span, self._scope)

    @contextmanager
    def repeating_while(self, test: Expr) -> Iterator[None]:
        with self._builder.loop(self.span, self._scope) as past:
            self.emit(Branch(test, past))
            yield

    def random_direction(self) -> Expr:
        return self._builder.random_direction(self.span, self._scope)

    def variable(self, value: Expr) -> Variable:
        return changeable(value)

    def pool_of(self, selection: Expr) -> Variable:
        return pool_of(selection)

    def flag_of(self, thing: Expr) -> Variable:
        return changeable_as(self._builder.resolver.reading(self._name, self._scope.testing(thing), "test"), TRUTH)

    def sized_trait(self) -> Trait:
        return sized_trait(self._builder, self.name, self._name.span, self._scope)

    def granted(self) -> tuple[Expr, Trait, Expr | None]:
        if self._scope.secret:
            raise mistake(self.span, "every side sees traits and weapons, so this cannot be secret", "use secret state")
        return granted(self._builder.resolver, self._reading, self._scope)

    def check_kind(self, thing: Expr, kinds: Set[str], wanted: str) -> None:
        if not thing.type.kinds & kinds:
            raise wrong_type(thing, wanted)

    def playing(self, give: Callable[[Expr, int | None], Instruction]) -> None:
        builder, card, span = self._builder, self.args[0], self.span
        hooks = builder.resolver.standing.at("after", (PLAYED,))
        hooks = [hook for hook in hooks if not isinstance(card, CardNamed) or card.name == hook.rule.name]
        if not hooks:
            self.emit(give(card, None))
            return
        card, slot = self.held(card), builder.resolver.local(NO_THING, span).slot
        self.emit(give(card, slot))
        for hook in hooks:
            holder = Local(slot, one(hook.rule.kind or "game"), span)
            is_this = [Called(TRUTH, span, card, word(hook.rule.name, span)), Exists(TRUTH, span, holder)]
            with builder.only_if(all_of(is_this, span), span, self._scope):
                builder.hook(hook, self._scope.about(holder))

    def own_holder(self) -> Expr | None:
        return self._scope.holder if self._reading.holes[0].text == self._scope.rule else None

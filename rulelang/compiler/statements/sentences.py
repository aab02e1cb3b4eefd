"""Fills the holes of a built-in sentence, and has the sentence emit its instructions."""

from collections.abc import Set

from rulelang.compiler.expressions import built_ins
from rulelang.compiler.names.operators import changeable, changeable_as, pool_of, wrong_type
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Variable
from rulelang.engine.operations.phrase import holes_in
from rulelang.language.declarations.rulebook import Trait
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import RulesError, mistake, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node


def compile_sentence(builder: Assembler, reading: Reading, span: Span, scope: Scope) -> None:
    sentence: Sentence = reading.data
    sentence.compile(_Saying(builder, reading, span, scope))


def sized_trait(builder: Assembler, name: str, span: Span) -> Trait:
    sized = {trait.name: trait for trait in builder.book.traits.values() if trait.size}
    if name not in sized:
        rules = (top for top in builder.book.tree if top.kind == "rule" and top[0].text == name)
        if any(line.kind == "size" or _is_a_broken_size(line) for rule in rules for line in rule.body):
            raise RulesError([])  # that line has the mistake
        hint = suggestion(name, sized) or 'give a rule for terrain or markers a line like: measures 2" by 1" by 1"'
        raise mistake(span, f'no terrain or marker with measurements is called "{name}"', hint)
    return sized[name]


def _is_a_broken_size(line: Node) -> bool:
    return line.kind == "broken" and line.text.lower().startswith("measur")


class _Saying:
    """See `Saying`."""

    def __init__(self, builder: Assembler, reading: Reading, span: Span, scope: Scope) -> None:
        self._builder, self._reading, self._scope, self.span = builder, reading, scope, span
        holes = list(zip(holes_in(reading.data.pattern), reading.holes, strict=True))
        self.args = [built_ins.fill(builder.resolver, kind, hole, scope) for kind, hole in holes if kind != "name"]
        self._name = next((hole for kind, hole in holes if kind == "name"), reading)
        self.name = self._name.text

    def emit(self, instruction: Instruction) -> None:
        self._builder.emit(instruction, self.span, self._scope)

    def held(self, value: Expr) -> Expr:
        return self._builder.hold(value, self.span, self._scope)

    def variable(self, value: Expr) -> Variable:
        return changeable(value)

    def pool_of(self, selection: Expr) -> Variable:
        return pool_of(selection)

    def flag_of(self, thing: Expr) -> Variable:
        return changeable_as(self._builder.resolver.reading(self._name, self._scope.testing(thing), "test"), TRUTH)

    def sized_trait(self) -> Trait:
        return sized_trait(self._builder, self.name, self._name.span)

    def check_kind(self, thing: Expr, kinds: Set[str], wanted: str) -> None:
        if not thing.type.kinds & kinds:
            raise wrong_type(thing, wanted)

    def own_holder(self) -> Expr | None:
        return self._scope.holder if self._reading.holes[0].text == self._scope.rule else None

"""Evaluation on a table without coordinates.

An operation that looks at the table raises Unknown there. The outermost phrase round it that reads
nothing but the table turns that into a question in the designer's words, or gives the answer that
the players already gave. `and`, `or` and `any` look past an Unknown, so nothing is asked that cannot matter.
"""

from collections.abc import Callable, Iterable
from typing import Any, cast

from rulelang.engine.operations.expression import Closures, Expr, Function
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.notes import Granting, Note
from rulelang.engine.operations.printed import RowAt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.table.asked import AskedTable
from rulelang.table.table import Question, Unknown


class Said(Note):
    """The designer's words for a value that hangs on the table. The expressions among `pieces` are left to fill in."""

    def __init__(self, value: Expr, span: Span, subject: Expr | None, pieces: tuple[str | Expr, ...]) -> None:
        super().__init__(value.type, span, value)
        self.subject, self.pieces = subject, pieces

    def build_asking(self, code: Closures) -> Function:
        # The players are asked what a grant or a stat's table hangs on, so that they need not know the rule.
        hides_a_rule = any(isinstance(expr, Granting | RowAt) and expr.reads & Aspect.TABLE for expr in self.walk())
        inner, only_table = code.function(self.inner), not (self.reads & Aspect.PLAY or hides_a_rule)
        # A scenario need not list a real table's terrain, so finding none here proves nothing.
        about_terrain = any(isinstance(expr, Things) and expr.kind == "terrain" for expr in self.walk())
        always_asks = only_table and about_terrain and not self.type.many

        def answer(world: World, names: Locals) -> Any:
            try:
                if not always_asks:
                    return inner(world, names)
            except Unknown as unknown:
                if unknown.questions and not only_table:
                    raise
            question = self._question(lambda expr: code.function(expr)(world, names), names)
            facts = cast(AskedTable, world.table).facts
            if question.key in facts:
                return facts[question.key]
            raise Unknown(question)

        return answer

    def _question(self, value: Callable[[Expr], Any], names: Locals) -> Question:
        pieces = [piece if isinstance(piece, str) else shown(value(piece), piece.type) for piece in self.pieces]
        whose = shown(value(self.subject), self.subject.type) if self.subject else ""
        words = " ".join(pieces).replace(" '", "'")
        others = [other for other in self._unsaid(names) if shown(other) not in (whose, *pieces)]
        if others:
            words += f" (for {', '.join(map(shown, others))})"
        text = self._as_a_question(whose, words)
        key = text, frozenset(others)
        if self.type.many:
            return Question(key, text, "which", value(self.inner.args[0]), self.is_secret)
        return Question(key, text, "yes or no" if self.type == TRUTH else "number", (), self.is_secret)

    def _unsaid(self, names: Locals) -> Iterable[Any]:
        """The values of the given names that the answer hangs on, and that the words leave out."""
        filled_in = [piece.free for piece in (self.subject, *self.pieces) if isinstance(piece, Expr)]
        slots = sorted(name for name in self.free.difference(*filled_in) if isinstance(name, int))
        return dict.fromkeys(names[slot] for slot in slots if slot in names)

    def _as_a_question(self, whose: str, words: str) -> str:
        if self.type.many:
            words = f"which count as {words}"
        elif self.type != TRUTH:
            words = f"what is the {words}"
        elif whose and words.split()[0] not in ("any", "no"):
            return f"Is {whose} {words}?"
        return f"{whose}: {words}?" if whose else f"{words[0].upper()}{words[1:]}?"


def confirm(world: World, names: Locals, test: Function) -> None:
    """The players vouch for a condition. Keeps each fact that follows from it, so that it is not asked later."""
    try:
        test(world, names)
    except Unknown as unknown:
        for question in unknown.questions:
            if (answer := _needed(world, names, test, question)) is not None:
                world.table = cast(AskedTable, world.table).knowing(question.key, answer)


def hanging_on(world: World, names: Locals, test: Function, unknown: Unknown) -> tuple[str, ...]:
    """The questions behind a condition, each with the answer that the condition needs, if only one will do."""
    needs = ((question, _needed(world, names, test, question)) for question in unknown.questions)
    return tuple(q.text if answer is None else f"{q.text} (needs {shown(answer)})" for q, answer in needs)


def _needed(world: World, names: Locals, test: Function, question: Question) -> bool | None:
    if question.answer != "yes or no":
        return None
    table = cast(AskedTable, world.table)
    possible = [
        answer for answer in (True, False) if _may_hold(world, names, test, table.knowing(question.key, answer))
    ]
    return possible[0] if len(possible) == 1 else None


def _may_hold(world: World, names: Locals, test: Function, table: AskedTable) -> bool:
    supposed = world.copy()
    supposed.table = table
    try:
        return bool(test(supposed, names))
    except Unknown:
        return True


def question_of(unknown: Unknown) -> Question:
    assert unknown.questions, "every geometric operation is inside a worded phrase"
    return unknown.questions[0]

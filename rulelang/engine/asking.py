"""Evaluation on a table without coordinates.

A geometric operation there raises Unknown. The outermost phrase round it that reads nothing but
the table turns that into a question in the designer's words, or gives the answer that the players
already gave. `and`, `or` and `any` look past an Unknown, so nothing is asked that cannot matter.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from rulelang.engine.operations.building import Builder
from rulelang.engine.state import Function, Locals, State
from rulelang.engine.values import shown
from rulelang.language import types
from rulelang.language.program import Expr, Reads, Wording
from rulelang.table.asked import AskedTable
from rulelang.table.table import Question, Unknown

if TYPE_CHECKING:
    from collections.abc import Callable

    from rulelang.engine.code import Code


def _question(state: State, names: Locals, expr: Expr) -> Question:
    wording: Wording = expr.data

    def said(piece: str | Expr) -> str:
        return piece if isinstance(piece, str) else shown(state.code.function(piece)(state, names), piece.type)

    words = " ".join(map(said, wording.pieces)).replace(" '", "'")
    whose = said(wording.subject) if wording.subject else ""
    shown_slots = {
        slot for piece in (wording.subject, *wording.pieces) if isinstance(piece, Expr) for slot in piece.free
    }
    unsaid = [names[slot] for slot in sorted(s for s in expr.free - shown_slots if isinstance(s, int) and s in names)]
    if others := [value for value in dict.fromkeys(unsaid) if shown(value) not in (whose, *map(said, wording.pieces))]:
        words += f" (for {', '.join(map(shown, others))})"
    if expr.type == types.TRUTH and whose and words.split()[0] not in ("any", "no"):
        text = f"Is {whose} {words}?"
    else:
        asked = "which count as " if expr.type.many else "" if expr.type == types.TRUTH else "what is the "
        text = f"{whose}: {asked}{words}?" if whose else f"{(asked + words)[0].upper()}{(asked + words)[1:]}?"
    key, secret = (text, frozenset(others)), bool(expr.reads & Reads.SECRET)
    if expr.type.many:
        return Question(key, text, "which", state.code.function(expr.args[0].args[0])(state, names), secret)
    return Question(key, text, "yes or no" if expr.type == types.TRUTH else "number", (), secret)


def _said(code: "Code", expr: Expr) -> Function:
    inner, only_table = code.function(expr.args[0]), not expr.reads & Reads.STATE
    # A scenario need not list a real table's terrain, so finding none here proves nothing.
    unlisted = only_table and not expr.type.many and any(e.op == "things" and e.data == "terrain" for e in expr.walk())

    def answer(state: State, names: Locals) -> Any:
        try:
            if not unlisted:
                return inner(state, names)
        except Unknown as unknown:
            if unknown.questions and not only_table:
                raise
        question, facts = _question(state, names, expr), cast(AskedTable, state.table).facts
        if question.key in facts:
            return facts[question.key]
        raise Unknown(question)

    return answer


def _decided_by(decisive: bool, tests: Iterable["Callable[[], bool]"]) -> bool:
    pending: list[Unknown] = []
    for test in tests:
        try:
            if test() == decisive:
                return decisive
        except Unknown as unknown:
            pending.append(unknown)
    if pending:
        raise Unknown(*(question for unknown in pending for question in unknown.questions))
    return not decisive


def _connective(code: "Code", expr: Expr) -> Function:
    tests = code.arguments(expr)
    return lambda state, names: _decided_by(expr.op != "all", (partial(test, state, names) for test in tests))


def _any(code: "Code", expr: Expr) -> Function:
    members = expr.args[0]
    if members.op != "filter":
        group = code.function(members)
        return lambda state, names: bool(group(state, names))
    (group, test), slot = code.arguments(members), members.binds or 0

    def tests(state: State, names: Locals) -> Iterator["Callable[[], bool]"]:
        for member in group(state, names):
            names[slot] = member
            yield partial(test, state, names)

    return lambda state, names: _decided_by(True, tests(state, names))


def confirm(state: State, names: Locals, test: Function) -> None:
    """The players vouch for a condition. Keeps each fact that follows from it, so that it is not asked later."""
    try:
        test(state, names)
    except Unknown as unknown:
        for question in unknown.questions:
            if (answer := _needed(state, names, test, question)) is not None:
                state.table = cast(AskedTable, state.table).knowing(question.key, answer)


def hanging_on(state: State, names: Locals, test: Function, unknown: Unknown) -> tuple[str, ...]:
    """The questions behind a condition, each with the answer that the condition needs, if only one will do."""
    needs = ((question, _needed(state, names, test, question)) for question in unknown.questions)
    return tuple(q.text if answer is None else f"{q.text} (needs {shown(answer)})" for q, answer in needs)


def _needed(state: State, names: Locals, test: Function, question: Question) -> bool | None:
    if question.answer != "yes or no":
        return None
    table = cast(AskedTable, state.table)
    possible = [
        answer for answer in (True, False) if _may_hold(state, names, test, table.knowing(question.key, answer))
    ]
    return possible[0] if len(possible) == 1 else None


def _may_hold(state: State, names: Locals, test: Function, table: AskedTable) -> bool:
    supposed = state.copy()
    supposed.table = table
    try:
        return bool(test(supposed, names))
    except Unknown:
        return True


def question_of(unknown: Unknown) -> Question:
    assert unknown.questions, "every geometric operation is inside a worded phrase"
    return unknown.questions[0]


BUILDERS: dict[str, Builder] = {
    "said": _said,
    "all": _connective,
    "either": _connective,
    "waivable": _connective,
    "any": _any,
}

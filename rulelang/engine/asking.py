"""Evaluation on a table without coordinates.

A geometric operation there raises Unknown. The outermost phrase round it that reads nothing but
the table turns that into a question in the designer's words, or gives the answer that the players
already gave. `and`, `or` and `any` look past an Unknown, so nothing is asked that cannot matter.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from rulelang.engine.operations import Builder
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
    key = text, frozenset(others)
    if expr.type.many:
        return Question(key, text, "which", state.code.function(expr.args[0].args[0])(state, names))
    return Question(key, text, "yes or no" if expr.type == types.TRUTH else "number")


def _said(code: "Code", expr: Expr) -> Function:
    inner, only_table = code.function(expr.args[0]), not expr.reads & Reads.STATE
    # A scenario need not list a real table's terrain, so finding none here proves nothing.
    unlisted = only_table and not expr.type.many and any(e.op == "things" and e.data == "terrain" for e in expr.walk())

    def answer(state: State, names: Locals) -> Any:
        try:
            if not unlisted:
                return inner(state, names)
        except Unknown as unknown:
            if unknown.question and not only_table:
                raise
        question, facts = _question(state, names, expr), cast(AskedTable, state.table).facts
        if question.key in facts:
            return facts[question.key]
        raise Unknown(question)

    return answer


def _decided_by(decisive: bool, tests: Iterable["Callable[[], bool]"]) -> bool:
    pending = None
    for test in tests:
        try:
            if test() == decisive:
                return decisive
        except Unknown as unknown:
            pending = pending or unknown
    if pending:
        raise pending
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
    while isinstance(table := state.table, AskedTable):
        try:
            test(state, names)
            return
        except Unknown as unknown:
            question = unknown.question
        if question is None or question.answer != "yes or no":
            return
        possible = [
            answer for answer in (True, False) if _may_hold(state, names, test, table.knowing(question.key, answer))
        ]
        if len(possible) != 1:
            return
        state.table = table.knowing(question.key, possible[0])


def _may_hold(state: State, names: Locals, test: Function, table: AskedTable) -> bool:
    supposed = state.copy()
    supposed.table = table
    try:
        return bool(test(supposed, names))
    except Unknown:
        return True


def question_of(unknown: Unknown) -> Question:
    assert unknown.question, "every geometric operation is inside a worded phrase"
    return unknown.question


BUILDERS: dict[str, Builder] = {
    "said": _said,
    "all": _connective,
    "either": _connective,
    "waivable": _connective,
    "any": _any,
}

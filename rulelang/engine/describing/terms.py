"""What the game's own terms mean, where a real table is asked about them."""

from collections.abc import Iterable, Iterator

from rulelang.engine.describing.words import Words
from rulelang.engine.operations.asking import Posed
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.changes import own_lines
from rulelang.language.syntax.lines import HOLE, pattern_items
from rulelang.table.table import Question


def terms_in(state: State, questions: Iterable[Question]) -> list[dict[str, str]]:
    """Each term that the questions use, and each that its own meaning uses in turn."""
    posed = {question.value: question.names for question in questions if isinstance(question, Posed)}
    meanings: dict[str, str] = {}
    for value, names in posed.items():
        for term in _outermost(value):
            _explain(state, names, term, meanings)
    return [{"term": name, "text": text} for name, text in meanings.items()]


def _outermost(expr: Expr) -> Iterator[Term]:
    if expr.reads & Aspect.TABLE:
        yield from [expr] if isinstance(expr, Term) else (term for arg in expr.args for term in _outermost(arg))


def _explain(state: State, names: Locals, term: Term, meanings: dict[str, str]) -> None:
    line = term.definition
    name = line[0].span.text.replace("(", "").replace(")", "")
    if name in meanings:
        return
    worded = Words.of(state).worded(state, line.span, names, term.wording)
    meanings[name] = worded or (line[2].span.text if line[2] else own_lines(line))
    for inner in _outermost(term.inner):
        # Wording stands by itself, unless it names another term that has wording.
        if not worded or (inner.wording and _key_word(inner) in worded.lower()):
            _explain(state, names, inner, meanings)


def _key_word(term: Term) -> str:
    """Such as "cover" of `in cover from (shooter)`."""
    return max((word for word in pattern_items(term.definition[0]) if word != HOLE), key=len).lower()

"""`its path`, read in an action that makes no move, and so perhaps that of an earlier round."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.acting import BeginsActions
from rulelang.engine.instructions.marching import March
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.options import Bind, Menu, Pay
from rulelang.engine.instructions.units import MoveUnit
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import After
from rulelang.engine.operations.paths import PathOf
from rulelang.engine.program.program import Routine
from rulelang.engine.world.aspects import Aspect


def holes(survey: Survey) -> Iterator[Hole]:
    actions = survey.program.actions
    moves = [name for name, one in actions.items() if any(isinstance(op, Move | March | MoveUnit) for op in one.ops)]
    for name, routine in actions.items():
        if not moves or name in moves or any(isinstance(op, BeginsActions) for op in routine.ops):
            continue
        trees = _trees_by_rule(routine)
        for rule, path in _own_paths(trees):
            tests = (part for other, tree in trees if other == rule for part in tree.walk() if isinstance(part, After))
            asked = (test for test in tests if not test.span.whole_line.lstrip().startswith("not after"))
            if not any(move in test.span.text for test in asked for move in moves):
                message = "this is its latest move, even if that was in an earlier activation"
                hint = f'to count only this activation\'s, test "after {moves[0]}" too'
                yield Hole("not-yet-done", path.span, rule or name, message, hint)


def _trees_by_rule(routine: Routine) -> list[tuple[str, Expr]]:
    clauses = routine.offer.clauses if routine.offer else ()
    effects = (op for op in routine.ops if not isinstance(op, Bind | Menu | Pay))
    return [*((one.rule, one.test) for one in clauses), *((op.rule, tree) for op in effects for tree in op.reads())]


def _own_paths(trees: list[tuple[str, Expr]]) -> Iterator[tuple[str, PathOf]]:
    for rule, tree in trees:
        for part in tree.walk() if tree.reads & Aspect.PATHS else ():
            if isinstance(part, PathOf) and part.span.text in ("path", "its path", "where it stood"):
                yield rule, part

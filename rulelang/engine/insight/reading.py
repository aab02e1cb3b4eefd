"""Ways to read a routine without running it."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TypeVar

from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.control import Branch, Jump
from rulelang.engine.operations.conditions import AllOf, Either, Not, Waivable
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.names import Local, StateOf
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.program.code import Code
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.language.declarations.rulebook import Field

Found = TypeVar("Found")
Wanted = TypeVar("Wanted", bound=Op)


def read_once(read: Callable[[Program], Found]) -> Callable[[Code], Found]:
    """Keeps what a function finds in a program with the program's code."""

    @wraps(read)
    def kept(code: Code) -> Found:
        if read not in code.plans:
            code.plans[read] = read(code.program)
        found: Found = code.plans[read]
        return found

    return kept


def every(program: Program, kind: type[Wanted]) -> Iterator[tuple[Routine, int, Wanted]]:
    for routine in program.routines:
        yield from ((routine, pc, op) for pc, op in enumerate(routine.ops) if isinstance(op, kind))


def bare(expr: Expr) -> Expr:
    while isinstance(expr, Wrapper):
        expr = expr.inner
    return expr


def fields_in(exprs: Iterable[Expr]) -> list[Field]:
    return list(dict.fromkeys(expr.field for expr in walk(exprs) if isinstance(expr, StateOf)))


def written_out(expr: Expr, routine: Routine, pc: int) -> Expr:
    """With each name that a `let` before this place has given replaced by what it stands for."""
    if isinstance(expr, Local):
        for earlier in reversed(range(pc)):
            if expr.slot in (op := routine.ops[earlier]).writes():
                return written_out(op.value, routine, earlier) if isinstance(op, Let) else expr
        return expr
    if not any(isinstance(name, int) for name in expr.free):
        return expr
    args = tuple(written_out(arg, routine, pc) for arg in expr.args)
    return expr if args == expr.args else expr.with_args(*args)


def guards(routine: Routine, pc: int) -> Iterator[tuple[int, Branch, bool]]:
    """The `if` lines round an instruction, the innermost first, each with the answer that leads to it."""
    for at in reversed(range(pc)):
        if isinstance(branch := routine.ops[at], Branch):
            before_otherwise = routine.ops[branch.otherwise.pc - 1]
            if branch.otherwise.pc > pc:
                yield at, branch, True
            elif isinstance(before_otherwise, Jump) and before_otherwise.to.pc > pc:
                yield at, branch, False


def parts_of(test: Expr, wanted: bool = True) -> Iterator[tuple[Expr, bool]]:
    """The tests that `and`, `or` and `not` join, each with the answer that helps the whole to be as wanted."""
    test = bare(test)
    if isinstance(test, Not):
        yield from parts_of(test.args[0], not wanted)
    elif isinstance(test, Waivable):
        yield from parts_of(test.clause, wanted)
    elif isinstance(test, AllOf | Either):
        for part in test.args:
            yield from parts_of(part, wanted)
    else:
        yield test, wanted


def slot_of_a(kinds: set[str], expr: Expr) -> Local | None:
    """The name in an expression that stands for one thing of these kinds."""
    names = (one for one in expr.walk() if isinstance(one, Local) and one.slot in expr.free)
    return next((name for name in names if name.type.is_thing and name.type.kinds <= kinds), None)

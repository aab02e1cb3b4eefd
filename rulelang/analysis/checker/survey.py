"""One pass over a program: where each kind of instruction is, and what changes each piece of state."""

from collections import defaultdict
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar, cast

from rulelang.engine.instructions.changes import ResetState
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.instructions.options import Bind, Menu
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.world.setup import Setup
from rulelang.language.declarations.rulebook import Field, Standing, moment_names
from rulelang.language.source import Span

Kind = TypeVar("Kind", bound=Op, covariant=True)


class Found(NamedTuple, Generic[Kind]):
    """An instruction, and where it is."""

    op: Kind
    routine: Routine
    pc: int

    @property
    def about(self) -> str:
        """The rule that put it there, or else the routine."""
        return self.op.rule or self.routine.name


class Survey:
    def __init__(self, program: Program, setup: Setup | None = None) -> None:
        self.program, self.book, self.setup = program, program.book, setup
        self.every_site = [Found(op, routine, pc) for routine in program.routines for pc, op in enumerate(routine.ops)]
        self._kinds = {type(site.op) for site in self.every_site}
        self.changes: dict[Field, list[Found[Op]]] = defaultdict(list)  # all but resets
        for site in self.every_site:
            for name in () if isinstance(site.op, ResetState) else site.op.writes():
                if isinstance(name, Field):
                    self.changes[name].append(site)

    def sites(self, kind: type[Kind]) -> list[Found[Kind]]:
        kinds = {other for other in self._kinds if issubclass(other, kind)}
        return cast("list[Found[Kind]]", [site for site in self.every_site if type(site.op) in kinds])

    @cached_property
    def expressions(self) -> list[Expr]:
        """Every tree in the program, but for those of the instructions that change a variable."""
        program = self.program
        found = [measure for routine in program.actions.values() for measure in routine.measures.values()]
        found += [*(start for _, start in program.starts.values()), *program.force_limits.values()]
        # A menu and a choice of parameter hold only what the offer's Pay holds too.
        found += [
            expr
            for site in self.every_site
            if not isinstance(site.op, (Changing, Menu, Bind))
            for expr in site.op.reads()
        ]
        return found

    @cached_property
    def every_operation(self) -> list[Expr]:
        """Each part of each tree in the program, once."""
        return list(walk([*self.expressions, *(expr for op in self.changing for expr in op.reads())]))

    @cached_property
    def changing(self) -> list[Changing]:
        return [site.op for site in self.every_site if isinstance(site.op, Changing)]

    @cached_property
    def hook_round(self) -> dict[Span, Standing]:
        """For each line of a hook, that hook."""
        return {line.span: hook for hook in self.book.hooks() for line in hook.node.lines()}

    @cached_property
    def hooked_after(self) -> dict[Span, tuple[str, ...]]:
        """For each line of an `after` hook, the steps and actions that it follows."""
        afters = ((span, hook.node) for span, hook in self.hook_round.items() if hook.node[0].text == "after")
        return {span: moment_names(hook[1]) for span, hook in afters}

    @cached_property
    def given(self) -> dict[Field, list[object]]:
        """The state that the scenario sets."""
        values = defaultdict(list)
        for (field, _), value in self.setup.state.items() if self.setup else ():
            values[field].append(value)
        return values

"""What the changed lines can affect, and so where to look.

Terms, steps and hooks are expanded where they are used, and keep the lines that they came from. So an expression
or an instruction hangs on the change when it, or anything inside it, stands on a changed line of either version.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from rulelang.analysis.diff.changes import Edit, Place, name_of, place_of
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.options import Bind, Pay
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.names import Local
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.language.declarations.rulebook import Field, Rulebook
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.lines import gives_a_stat

_DECLARING = ("counts_as", "size", "field", "die", "copies")


def all_expressions(routines: Iterable[Routine]) -> list[Expr]:
    return list(walk(expr for routine in routines for op in routine.ops for expr in op.reads()))


class Influence:
    def __init__(self, programs: Sequence[Program], edits: Sequence[Edit]) -> None:
        self.edits, self.programs = edits, programs
        self.lines = {place_of(line) for edit in edits for line in (*edit.gone, *edit.new)}
        self.actions: set[str] = set()
        self.effects: set[str] = set()  # the actions whose outcome, not only whose legality, can change
        self._hangs: dict[Expr, bool] = {}
        self._users: list[Expr] = []  # of instructions that are not changed themselves
        self._blocks: dict[str, None] = {}
        for program in programs:
            for routine in program.routines:
                self._survey(routine)
        self._follow_grants()
        if self._changes_things():
            self.effects |= {name for program in programs for name in program.actions}

    @property
    def is_used(self) -> bool:
        """Whether any instruction or measure hangs on the change."""
        return bool(self.actions or self.effects) or any(
            self._touches(op) for p in self.programs for op in p.sequence.ops
        )

    def is_changed(self, span: Span) -> bool:
        return (span.file, span.line) in self.lines

    def _hangs_on_change(self, expr: Expr) -> bool:
        if expr not in self._hangs:
            inner = [self._hangs_on_change(arg) for arg in expr.args]
            self._hangs[expr] = any(inner) or (not isinstance(expr, Local) and self.is_changed(expr.span))
        return self._hangs[expr]

    def _touches(self, op: Op) -> bool:
        inner = [self._hangs_on_change(expr) for expr in op.reads()]
        return any(inner) or self.is_changed(op.span)

    def _survey(self, routine: Routine) -> None:
        touched = list(filter(self._touches, routine.ops))
        is_whole = routine.offer and self.is_changed(routine.offer.span)  # added or removed
        for op in () if is_whole else touched:
            if not self.is_changed(op.span):
                self._users += op.reads()
            self._blocks |= {f"{r.kind} {r.name}": None for r in op.within[-1:] if r.kind in ("step", "phase")}
        measured = [self._hangs_on_change(measure) for measure in routine.measures.values()]
        if routine.offer and (touched or any(measured)):
            self.actions.add(routine.name)
            if any(measured) or any(is_an_effect(op, routine.offer) for op in touched):
                self.effects.add(routine.name)

    def _follow_grants(self) -> None:
        routines = [routine for program in self.programs for routine in program.actions.values()]
        performing = [(routine.name, op) for routine in routines for op in routine.ops if isinstance(op, Perform)]
        grants = [(name, granted) for name, op in performing for granted in op.performance.actions]
        while more := {name for name, granted in grants if granted in self.actions | self.effects} - self.effects:
            self.effects |= more

    def _changes_things(self) -> bool:
        """What a trait counts as and what state starts as are settled before any instruction runs."""
        starts = [self._hangs_on_change(start) for _, start in self.programs[0].starts.values()]
        redeclared = [edit for edit in self.edits if edit.change.how != "added"]
        lines = (line for edit in redeclared for line in (*edit.gone, *edit.new))
        return any(starts) or any(line.kind in _DECLARING or gives_a_stat(line) for line in lines)

    @cached_property
    def dependents(self) -> list[str]:
        owners: dict[Place, str] = {}
        for block in (block for program in self.programs for block in program.book.tree):
            for line in block.lines():
                owners[place_of(line)] = name_of(block) if block.kind not in ("step", "phase", "game") else ""
        users = {owners.get((expr.span.file, expr.span.line), "") for expr in self._leading_to_change()}
        names = {*users, *self._blocks, *(f"action {name}" for name in self.actions)}
        return sorted(names - {"", *(name_of(line) for e in self.edits for line in (e.block, *e.gone, *e.new))})

    def _leading_to_change(self) -> set[Expr]:
        """Not what a changed line only makes use of."""
        found, waiting = set[Expr](), list(self._users)
        while waiting:
            expr = waiting.pop()
            if expr not in found and self._hangs[expr] and not self.is_changed(expr.span):
                found.add(expr)
                waiting += expr.args
        return found

    # ---- What the changed lines speak of

    @cached_property
    def nearby(self) -> list[Expr]:
        """The changed expressions with all that they expand to, and the other modifiers of what they modify."""
        roots = [e for e, hangs in self._hangs.items() if self.is_changed(e.span) or (hangs and self._is_modified(e))]
        return list({expr: None for root in roots for expr in root.walk()})

    @cached_property
    def enclosing(self) -> list[Expr]:
        """The innermost terms that have the change inside them, with all that they expand to."""
        terms = [e for e, hangs in self._hangs.items() if hangs and isinstance(e, Term) and not self._is_rewritten(e)]
        every = set[Expr](terms)
        return list(walk(term for term in terms if every.isdisjoint(term.inner.walk())))

    def _is_rewritten(self, term: Term) -> bool:
        return self.is_changed(term.definition.span) or self.is_changed(term.inner.span)

    def _is_modified(self, expr: Expr) -> bool:
        return isinstance(expr, Modified) and any(self.is_changed(modifier.span) for modifier in expr.modifiers)

    @cached_property
    def state(self) -> set[tuple[str, str]]:
        """The kinds and names of the state that the changed lines read, and of what is tested together with them."""
        hanging = [expr for expr, hangs in self._hangs.items() if hangs and expr.type == TRUTH]
        return {(f.kind, f.name) for expr in (*self.nearby, *hanging) for f in expr.free if isinstance(f, Field)}

    def named(self, names: Iterable[str]) -> list[str]:
        """Those that a changed line or the heading over it has."""
        lines = [line for edit in self.edits for line in (edit.block, *edit.gone, *edit.new)]
        return _found_in("\n".join(line.span.text for line in lines), names)

    def named_traits(self, book: Rulebook) -> list[tuple[str, str]]:
        """Things of two kinds can have traits of one name, and the noun after it says which is meant."""
        found = []
        for kind, name in book.traits:
            others = [
                f"{name} {noun}"
                for noun, other in KIND_OF_WORD.items()
                if other != kind and (other, name) in book.traits
            ]
            found += [(kind, name)] if self.named([name]) and not self.named(others) else []
        return found

    def implied(self, names: Iterable[str], enclosing_too: bool = False) -> list[str]:
        """Those that the terms of a changed line have."""
        exprs = [*self.nearby, *self.enclosing] if enclosing_too else self.nearby
        return _found_in("\n".join({expr.span.text for expr in exprs}), names)


def is_an_effect(op: Op, action: Offer) -> bool:
    """Not the choices and costs that head the action."""
    return not isinstance(op, Bind) and not (isinstance(op, Pay) and op.offer is action)


def _found_in(text: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text)]

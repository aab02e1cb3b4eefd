"""Numbers that a loop only adds up, such as the total of an exploding die.

If no line further on tests a number, and it reaches the measure by sums alone, then each point of it
is worth the same on every path. All such tallies can then be replaced by their worth together. That
merges many states. And where the measure is itself a sum, the worth can be set aside altogether:
the loop comes back to the very same state, so that its mean can be solved exactly.

The weights are worked out backwards from the measure. A name that is used in any other way is
barred, and the work starts again.
"""

from collections import Counter
from collections.abc import Iterable

from rulelang.analysis.odds.subject import Subject
from rulelang.engine.instructions.acting import Able, BeginsActions
from rulelang.engine.instructions.changes import Assign, Let, ResetState
from rulelang.engine.operations.amounts import ChangeIn, Multiply, Sum
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, Name, walk
from rulelang.engine.operations.names import Constant, Local, OwnerOf, StateOf, TheGame
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.program.op import Forking, Op
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Cell, World
from rulelang.table.things import Thing

Tally = int | Cell  # a slot, or one thing's state
Weights = Counter[Tally]


class Tallies:
    """Those of the states that are at one instruction, with the same things in hand."""

    def __init__(self, subject: Subject, state: State) -> None:
        frame = state.frames[-1]
        self._subject, self._state, self._ops = subject, state, frame.routine.ops
        self._ahead = _reachable(self._ops, frame.pc)
        self._written = {name for pc in self._ahead for name in self._ops[pc].writes()}
        self._barred: set[Name] = set()
        self._found: set[Tally] = set()
        self.weights: dict[Tally, int] = {}
        self.make_a_sum = not isinstance(_bare(subject.measure), Compare)  # or else only a comparison of sums
        if not any(_runs_other_rules(self._ops[pc], subject.program) for pc in self._ahead):
            barred = None
            while barred != self._barred:
                barred, self._found = self._barred.copy(), set()
                weights = self._weights_by_counter().get(frame.pc, Weights())
            self.weights = {tally: weights[tally] for tally in self._found}

    def take_from(self, state: State) -> float:
        """Sets them all to 0, and gives their worth."""
        worth, names = 0.0, state.frames[-1].locals
        for tally, weight in self.weights.items():
            if isinstance(tally, int):
                value, names[tally] = names.get(tally, 0), 0
            else:
                value = state.get(*tally)
                World.set(state, *tally, 0)
            worth += weight and weight * value
        return worth

    def _weights_by_counter(self) -> dict[int, Weights]:
        """Bars a name whose weight is not the same down every branch."""
        ops, weights = self._ops, dict[int, Weights]()
        following = {pc: ops[pc].successors(pc) for pc in sorted(self._ahead, reverse=True)}
        at_the_end, known = self._of_the_measure(), -1
        while known < len(weights):
            known = len(weights)
            for pc, nexts in following.items():
                later = [weights[one] for one in nexts if one in weights]
                if ops[pc].facts.forking is Forking.LEAVES and not [*ops[pc].exits()]:
                    later.append(at_the_end)
                if later and pc not in weights:
                    weights[pc] = self._before(ops[pc], later[0])
                for other in later[1:]:
                    self._barred.update(_name(one) for one in (*other, *later[0]) if other[one] != later[0][one])
        return weights

    def _of_the_measure(self) -> Weights:
        measure = _bare(self._subject.measure)
        return self._sum(zip(measure.args, (1, -1), strict=True) if isinstance(measure, Compare) else [(measure, 1)])

    def _before(self, op: Op, after: Weights) -> Weights:
        variable = Local(op.slot, op.value.type, op.span) if isinstance(op, Let) else getattr(op, "variable", None)
        if isinstance(op, Let | Assign) and variable and (tally := self._tally(variable)) is not None:
            before = Counter({other: weight for other, weight in after.items() if other != tally})
            before.update(self._sum([(op.value, after[tally])]))
            return before
        self._barred.update(op.writes(), *(expr.free for expr in op.reads()))
        return after

    def _sum(self, terms: Iterable[tuple[Expr, int]]) -> Weights:
        found = Weights()
        for expr, weight in terms:
            expr = _bare(expr)
            factors = [_bare(arg) for arg in expr.args] if isinstance(expr, Multiply) else []
            whole = next((one for one in factors if isinstance(one, Constant) and type(one.value) is int), None)
            if isinstance(expr, Sum):
                found.update(self._sum(zip(expr.args, (weight, weight * expr.sign), strict=True)))
            elif whole:
                factors.remove(whole)
                found.update(self._sum([(factors[0], weight * whole.value)]))
            elif isinstance(expr, ChangeIn):
                self._barred.update(name for name in expr.free if isinstance(name, int))  # a name has no baseline
                found.update(self._sum([(expr.args[0], weight)]))
            elif (tally := self._tally(expr)) is not None:
                found[tally] += weight
            else:
                self._barred |= expr.free
        return found

    def _tally(self, expr: Expr) -> Tally | None:
        if not isinstance(expr, Local | StateOf) or expr.name in self._barred or expr.is_secret:
            return None
        if expr.type.many or not expr.type.is_amount:
            return None
        if isinstance(expr, Local):
            tally: Tally = expr.slot
        elif (owner := self._settled(expr.owner)) and owner.kind == expr.field.kind:
            tally = expr.field, owner
        else:
            return None
        self._found.add(tally)
        return tally

    def _settled(self, owner: Expr) -> Thing | None:
        """The thing that it will mean from here on, if that is sure. A step's name for a thing is looked through."""
        names, owner = self._state.frames[-1].locals, _bare(owner)
        is_plain = all(isinstance(part, Local | TheGame | OwnerOf | Wrapper) for part in owner.walk())
        if is_plain and self._written.isdisjoint(owner.free):
            thing: Thing = self._state.value(owner, names)
            return thing
        if isinstance(owner, Local):
            namings = [op for op in self._ops if owner.slot in op.writes()]
            if len(namings) == 1 and isinstance(namings[0], Let) and (given := self._settled(namings[0].value)):
                return given if names.get(owner.slot, given) is given else None
        return None


def _bare(expr: Expr) -> Expr:
    while isinstance(expr, Wrapper):
        expr = expr.inner
    return expr


def _name(tally: Tally) -> Name:
    return tally if isinstance(tally, int) else tally[0]


def _reachable(ops: list[Op], start: int) -> set[int]:
    found, waiting = {start}, [start]
    for pc in waiting:
        fresh = set(ops[pc].successors(pc)) - found
        found |= fresh
        waiting += fresh
    return found


def _runs_other_rules(op: Op, program: Program) -> bool:
    """What those read is not among the instruction's own expressions."""
    if isinstance(op, ResetState):
        return program.worked_out_start(op.field) is not None
    return isinstance(op, BeginsActions) or any(isinstance(expr, Able) for expr in walk(op.reads()))

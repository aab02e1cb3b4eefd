"""What a position is worth to one side, in the game's usual points."""

from collections.abc import Hashable, Sequence

from rulelang.analysis.planner.calendar import Calendar, Stopping
from rulelang.analysis.planner.trying import Luck, Trial
from rulelang.engine.insight.health import gauges, health
from rulelang.engine.insight.reading import bare, every, fields_in, read_once
from rulelang.engine.insight.scoring import scoring
from rulelang.engine.insight.victory import lead, tallies
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.options import Pay
from rulelang.engine.operations.amounts import Add, Modified, Multiply
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant, StateOf
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.roster import Roster
from rulelang.engine.world.world import Cell
from rulelang.language.declarations.rulebook import Field
from rulelang.table.things import Thing

_COUNTED = Aspect.VALUES | Aspect.MEMBERS | Aspect.SHEETS | Aspect.SECRET
WIN = 4.0
_TIE_BREAK = 0.2  # what each amount of the victory counts for, beside the one before it
_MODEL = 0.6  # less than a point, so that a model is given up for one
_FORCE = 5.0  # the most that all of a side's models are worth
_SCRATCHED = 0.7  # a model that is all but removed still acts, so it has lost only this share
_OFF_THE_TABLE = 0.6
_SAVINGS = 0.005  # for each point that a side has left to spend


@read_once
def usual_point(program: Program) -> float:
    """A step at the low end of those by which the rules raise the amount that decides the game."""
    deciding = fields_in(tally.amount for tally in tallies(Code(program))[:1])
    raised = [bare(op.value) for _, _, op in every(program, Assign) if op.variable.name in deciding]
    steps = sorted(_step(value.args[1]) for value in raised if isinstance(value, Add))
    return steps[len(steps) // 4] if steps else 1


def _step(amount: Expr) -> float:
    amount = bare(amount)
    if isinstance(amount, Modified):
        return _step(amount.base)
    if isinstance(amount, Multiply):
        return _step(amount.args[0]) * _step(amount.args[1])
    return abs(amount.value) if isinstance(amount, Constant) and amount.value else 1


@read_once
def accounts(program: Program) -> list[Field]:
    """The state that costs are paid from."""
    costs = [cost for _, _, op in every(program, Pay) for cost in op.offer.costs]
    return list(dict.fromkeys(cost.account.field for cost in costs if isinstance(cost.account, StateOf)))


class Worth:
    """It holds for one round, as it knows how many are left."""

    def __init__(self, state: State, side: Thing, luck: Luck) -> None:
        code = state.code
        self.side, self.luck, self.calendar = side, luck, Calendar(state, luck)
        self._tallies = [(tally, _TIE_BREAK**place) for place, tally in enumerate(tallies(code))]
        self._point = usual_point(code)
        self._wounds = [field for gauge in gauges(code) for field in gauge.fields]
        self._savings = [field for field in accounts(code) if field.kind == "side" and not field.resets]
        self._counted = [*scoring(code).fields, *self._wounds, *self._savings]
        self._reads_the_table = any(tally.amount.reads & ~_COUNTED for tally in tallies(code))
        self._standings: dict[Hashable, tuple[Roster, float]] = {}
        self._fitness: dict[Hashable, float] = {}
        self._forecasts: dict[Hashable, tuple[State, float]] = {}
        models = max(len(state.roster.parts(one, "model")) for one in state.sides)
        self._model = min(_MODEL, _FORCE / max(1, models))
        sequence = code.program.sequence.ops
        self._read = fields_in(expr for part in scoring(code).stretches for pc in part for expr in sequence[pc].reads())

    def total(self, state: State) -> float:
        return self.standing(state) + self.forecast(state)

    def score(self, state: State) -> float:
        """The part of the total that is the game's own score, made or to come."""
        return self.margin(state) + self.forecast(state)

    def standing(self, state: State) -> float:
        """It is asked at the end of every sample, and most of those end alike."""
        if self._reads_the_table:
            return self._standing(state)
        columns = (tuple(state.values[field].items()) for field in self._counted)
        key = (id(state.roster), state.removed, len(state.table.placed), state.winners, *columns)
        if key not in self._standings:
            self._standings[key] = state.roster, self._standing(state)
        return self._standings[key][1]

    def _standing(self, state: State) -> float:
        savings = sum(
            self._sign(one) * min(state.get(field, one), 100) for field in self._savings for one in state.sides
        )
        return self.margin(state) + self._model * self._models(state) + _SAVINGS * savings

    def margin(self, state: State) -> float:
        value = sum(weight * lead(tally, state, self.side) for tally, weight in self._tallies) / self._point
        if state.winners is None:
            return value
        return value + (-WIN if self.side not in state.winners else WIN if len(state.winners) == 1 else 0)

    def forecast(self, state: State) -> float:
        """What the margin would gain from the scoring still to come, if nothing moved."""
        if not self.calendar.visits or state.winners is not None:
            return 0.0
        shared = state.roster, state.table, state.removed, state.cards, *(state.values[field] for field in self._read)
        if (key := tuple(map(id, shared))) not in self._forecasts:
            self._forecasts[key] = state.copy(), self._scored(state)  # the copy keeps those ids in use
        return self._forecasts[key][1]

    def forget(self) -> None:
        self._forecasts.clear()
        self._standings.clear()

    def _scored(self, state: State) -> float:
        trial, before, gain = Trial(state, self.luck), self.margin(state), 0.0
        for stretch, frame, round, weight in self.calendar.visits:
            trial.state.frames = [Frame(frame.routine, frame.pc, dict(frame.locals), frame.grant)]
            trial.state.round, trial.state.effort, trial.answers = round, 0, 0
            trial.run(course=Stopping.outside(state.code, stretch))
            after = self.margin(trial.state)
            gain, before = gain + weight * (after - before), after
            if trial.state.winners is not None:
                break
        return gain

    def _sign(self, side: Thing) -> float:
        return 1 if side is self.side else -1

    def _models(self, state: State) -> float:
        """How many more it has than the enemy, with the hurt counting for less."""
        placed, removed, value = state.table.placed, state.removed, 0.0
        hurt = {model for field in self._wounds for model in state.values[field]}
        for side in state.sides:
            models = 0.0
            for model in state.roster.parts(side, "model"):
                if model not in removed:
                    fitness = self._fit(state, model) if model in hurt else 1
                    models += fitness if model in placed else fitness * _OFF_THE_TABLE
            value += models if side is self.side else -models / (len(state.sides) - 1)
        return value

    def _fit(self, state: State, model: Thing) -> float:
        if (key := (model, *self.wounds_of(state, model))) not in self._fitness:
            left = health(state, model)
            self._fitness[key] = left and 1 - _SCRATCHED * (1 - left)
        return self._fitness[key]

    def cells_read(self, state: State, models: Sequence[Thing]) -> set[Cell]:
        """The state that `standing` hangs on, where only these models can be hurt."""
        owners = [*models, *state.sides, state.game]
        return {(field, owner) for field in self._counted for owner in owners if owner.kind == field.kind}

    def wounds_of(self, state: State, model: Thing) -> list[object]:
        return [state.get(field, model) for field in self._wounds]

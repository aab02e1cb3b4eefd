"""What the planner has worked out for one side, and keeps from one choice to the next."""

from collections.abc import Hashable
from random import Random

from rulelang.analysis.planner.aims import Aims
from rulelang.analysis.planner.attacks import Attacks
from rulelang.analysis.planner.calendar import next_round, set_between_activations
from rulelang.analysis.planner.cards import Cards
from rulelang.analysis.planner.likeness import marks_in_attacks
from rulelang.analysis.planner.lures import Alone, Lures
from rulelang.analysis.planner.trying import Luck
from rulelang.analysis.planner.worth import Worth
from rulelang.engine.program.state import State
from rulelang.language.declarations.rulebook import Field
from rulelang.table.things import Thing


class Knowledge:
    def __init__(self, state: State, side: Thing, random: Random, effort: int) -> None:
        self.side, self.effort, self.luck = side, effort, Luck(random)
        self.round = state.round
        self.attacks, self.aims = Attacks(Worth(state, side, self.luck), effort), Aims(effort)
        self.cards = Cards(self.attacks)
        self._alone: Alone = {}
        self._marks: dict[Hashable, list[tuple[Field, object]]] = {}

    @property
    def worth(self) -> Worth:
        return self.attacks.worth

    def keep_up_with(self, state: State) -> None:
        """Drops what held only for the last choice, or for the last round."""
        self.worth.forget()
        self.aims.forget()
        if state.round != self.round:
            self.round, self._alone = state.round, {}
            self.attacks.begin_round(Worth(state, self.side, self.luck))

    def settled(self, start: State, state: State, actor: Thing) -> State:
        """With the marks that the end of the round will give the actor for what it has done, such as standing still."""
        written = set_between_activations(state.code)
        fields = [field for field in marks_in_attacks(state.code) if field.kind == actor.kind and field in written]
        fields = [field for field in fields if state.get(field, actor) == start.get(field, actor)]
        key = frozenset(done.action for done in state.done.get(actor, ())), *fields
        if key not in self._marks and fields and (later := next_round(state, self.luck)) and later.standing(actor):
            self._marks[key] = [(field, later.get(field, actor)) for field in fields]
        settled = state.copy()
        for field, value in self._marks.setdefault(key, []):
            settled.set(field, actor, value)
        return settled

    def lures(self, state: State, actor: Thing) -> Lures:
        return Lures(state, actor, self.attacks, self._alone)

"""What the planner has worked out for one side, and keeps from one choice to the next."""

from random import Random

from rulelang.analysis.planner.aims import Aims
from rulelang.analysis.planner.attacks import Attacks
from rulelang.analysis.planner.cards import Cards
from rulelang.analysis.planner.lures import Alone, Lures
from rulelang.analysis.planner.trying import Luck
from rulelang.analysis.planner.worth import Worth
from rulelang.engine.program.state import State
from rulelang.table.things import Thing


class Knowledge:
    def __init__(self, state: State, side: Thing, random: Random, effort: int) -> None:
        self.side, self.effort, self.luck = side, effort, Luck(random)
        self.round = state.round
        self.attacks, self.aims = Attacks(Worth(state, side, self.luck), effort), Aims(effort)
        self.cards = Cards(self.attacks)
        self._alone: Alone = {}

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

    def lures(self, state: State, actor: Thing) -> Lures:
        return Lures(state, actor, self.attacks, self._alone)

"""What a card in play is worth beyond its score: the planner spars with it and without it."""

from collections.abc import Hashable
from statistics import fmean

from rulelang.analysis.planner.attacks import Attacks, Care, attacker_for
from rulelang.analysis.planner.worth import accounts
from rulelang.engine.insight.actions import paces
from rulelang.engine.insight.reading import bare, every, read_once
from rulelang.engine.insight.scoring import scoring
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.operations.amounts import Add
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.table.things import Thing

_PAIRS = 2
_USES = 3  # the attacks that a card for one model is taken to change; a side's changes twice as many
_PACE = 0.3  # what a model would gain by moving twice as far
_POINTS = 0.4  # and by having twice the action points
_HOPE = 0.02  # for a card that could score later


@read_once
def _scoring_cards(program: Program) -> set[str]:
    fields = scoring(Code(program)).fields
    return {
        op.rule for _, _, op in every(program, Assign) if op.variable.name in fields and isinstance(bare(op.value), Add)
    }


class Cards:
    def __init__(self, attacks: Attacks) -> None:
        self._attacks = attacks
        self._known: dict[Hashable, float] = {}

    def gain(self, before: State, after: State) -> float:
        """Of the cards that have come into play between two states."""
        new = [(holder, card) for holder, held in after.cards.items() for card in held]
        return sum(self._of(before, holder, card) for holder, card in new if card not in before.cards.get(holder, ()))

    def _of(self, state: State, holder: Thing, card: Thing) -> float:
        if card.id in _scoring_cards(state.code):
            return _HOPE
        if (key := (card, state.roster[holder].side)) not in self._known:
            played = state.copy()
            played.cards = {**state.cards, holder: (*state.cards.get(holder, ()), card)}
            gains = [self._edge(played, *pair) - self._edge(state, *pair) for pair in self._pairs(state, holder)]
            self._known[key] = fmean(gains or [0]) * _USES * (1 if holder.kind in ("model", "unit") else 2)
        return self._known[key]

    def _pairs(self, state: State, holder: Thing) -> list[tuple[Thing, Thing]]:
        """Models of its own and of the enemy's, with the holder's among them."""
        side = self._attacks.worth.side
        held = (holder,) if holder.kind == "model" else state.things("model", holder)
        models = [*held, *(model for model in state.things("model", state.game) if model not in held)]
        ours, theirs = ([m for m in models if (state.roster[m].side is side) == own] for own in (True, False))
        if holder.kind in ("model", "unit"):
            return list(zip(ours, theirs, strict=False))[:1]
        return list(zip(ours[:: max(1, len(ours) - 1)], theirs[::-1], strict=False))[:_PAIRS]

    def _edge(self, state: State, ours: Thing, theirs: Thing) -> float:
        """Every attack both ways, as if it were allowed where the two stand, and how much each can do."""
        edge = 0.0
        for model, enemy, sign in ((ours, theirs, 1), (theirs, ours, -1)):
            actor = attacker_for(state, model)
            edge += fmean([gain for _, gain in self._attacks.prospects(state, actor, enemy, Care.ALL)] or [0])
            edge += sign * (_PACE * sum(paces(state, actor)) / 20 + _POINTS * _action_points(state, actor) / 2)
        return edge


def _action_points(state: State, actor: Thing) -> float:
    fresh, fields = state.copy(), [field for field in accounts(state.code) if field.resets and field.kind == actor.kind]
    for field in fields:
        fresh.reset(field, [actor])
    return float(sum(fresh.get(field, actor) for field in fields))

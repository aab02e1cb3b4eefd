"""Models that the rest of a question cannot tell apart are counted, not listed.

Like models have the same stats, traits, weapons and owners, and began the question in the same state.
If no line further on asks where they stand (measuring.py), it cannot matter which of them is the
wounded one. So they trade all that has happened to them until they are in a standard order, and states
that differed only in who was who become equal. Of several that are still the same, one is tried for all.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rulelang.analysis.odds.budget import Budget
from rulelang.analysis.odds.foresight import Ahead, foresight
from rulelang.analysis.odds.measuring import Places
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import WatchedState
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Option
from rulelang.engine.world.roster import Roster
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Cell
from rulelang.table.things import Thing

Swaps = dict[Thing, Thing]  # from each thing to the one that takes its part
Marks = dict[Thing, list[tuple[Any, ...]]]  # all that sets each model apart from those like it, fit for sorting


class LikeModels:
    def __init__(self, subject: Subject, budget: Budget, places: Places) -> None:
        self.budget, self._places = budget, places
        self._start = start = subject.start
        self._foresight = foresight(subject.program, start.frames[subject.depth].routine, subject.measure)
        named = set(_things_in([[*column.values()] for column in subject.baseline.values.values()]))
        named.update(_things_in([*start.done.values(), *subject.baseline.done.values()]))
        self._kit = {model: _kit_of(start.roster, model) for model in start.roster.every("model")}
        self._model_of = {thing: model for model, kit in self._kit.items() for thing in kit}
        self._order = {thing: number for number, thing in enumerate(start.roster)}
        likeness = {
            model: self._likeness(subject, kit) if model in start.table.placed and named.isdisjoint(kit) else model
            for model, kit in self._kit.items()
        }
        squads: dict[Hashable, list[Thing]] = defaultdict(list)
        for model, like in likeness.items():
            squads[like].append(model)
        self._squads = [squad for squad in squads.values() if len(squad) > 1]
        self._squad_of = {model: squad for squad in self._squads for model in squad}
        self._neighbours = [list(run) for _, run in groupby(likeness, likeness.get)]

    def _likeness(self, subject: Subject, kit: Sequence[Thing]) -> Hashable:
        roster, before = subject.start.roster, subject.baseline
        sheet = roster[kit[0]]
        own = [
            (
                (thing.kind, roster[thing].is_lent),
                self._foresight.reads_names and (thing.id, roster[thing].profile),
                frozenset(roster[thing].stats.items()),
                frozenset(roster[thing].traits.items()),
                tuple(column.get(thing) for column in before.values.values()),
                tuple((world.done.get(thing, ()), world.cards.get(thing)) for world in (before, subject.start)),
            )
            for thing in kit
        ]
        profile = self._foresight.reads_profiles and sheet.profile
        return sheet.side, sheet.unit in kit or sheet.unit, profile, kit[0] in before.table.placed, *own

    def _ahead(self, state: WatchedState) -> Ahead | None:
        """What is still to come, if like models are worth sorting and nothing in it can tell them apart."""
        start = self._start
        if not self._squads or len(state.frames) - 1 != state.depth:
            return None
        ahead = self._foresight.ahead(state.frames[-1].pc, again=bool(state.repeats))
        if Ahead.ANYTHING in ahead or Ahead.PICKS not in ahead or (Ahead.PLACES in ahead and state.code.asks):
            return None
        are_still_alike = state.roster is start.roster and state.done == start.done and state.cards == start.cards
        return ahead if are_still_alike else None

    def sort(self, state: WatchedState) -> Swaps:
        """Changes the state, and says how. Where the scenario's order still counts, the living keep to it."""
        if (ahead := self._ahead(state)) is None:
            return {}
        marks, fixed = self._marks(state, ahead)
        keeps_order = Ahead.ORDER in ahead and Ahead.LISTING in ahead
        swaps: Swaps = {}
        if keeps_order:
            runs = (run for squad in self._neighbours for run in groupby(squad, fixed.__contains__))
            squads = [list(models) for is_fixed, models in runs if not is_fixed]
        else:
            squads = [[model for model in squad if model not in fixed] for squad in self._squads]
        for free in squads:
            ranked = sorted(free, key=state.removed.__contains__ if keeps_order else marks.__getitem__)
            for model, place in zip(ranked, free, strict=True):
                if model is not place:
                    swaps.update(zip(self._kit[model], self._kit[place], strict=True))
        if swaps:
            self._taken_for_others(swaps, ahead)
            self._swap(state, swaps, Ahead.ORDER in ahead)
        return swaps

    def twins(self, state: WatchedState, options: Sequence[Option]) -> list[list[Option]]:
        """The options of a pick, with those that are sure to turn out the same together."""
        ahead = self._ahead(state)
        if ahead is None or (Ahead.ORDER in ahead and Ahead.LISTING in ahead):
            return [[option] for option in options]
        marks, fixed = self._marks(state, ahead)
        squad_of = {model: squad[0] for squad in self._squads for model in squad if model not in fixed}
        found: dict[Hashable, list[Option]] = defaultdict(list)
        for option in options:
            model = option.value
            found[(squad_of[model], *marks[model]) if model in squad_of else option.id].append(option)
        self._taken_for_others([twin.value for twins in found.values() if len(twins) > 1 for twin in twins], ahead)
        return list(found.values())

    def read_of_all(self, twins: Sequence[Option], reads: set[Cell]) -> set[Cell]:
        """What was read of one twin would have been read of another, had that been picked."""
        kits = [self._kit[twin.value] for twin in twins]
        part = {thing: index for kit in kits for index, thing in enumerate(kit)}
        parts_read = {(field, part[thing]) for field, thing in reads if thing in part}
        return {(field, kit[index]) for field, index in parts_read for kit in kits}

    def _marks(self, state: State, ahead: Ahead) -> tuple[Marks, set[Thing | None]]:
        """Also the models that must stay who they are, as state names them or their places matter."""
        model_of, frame, removed = self._model_of, state.frames[-1], state.removed
        marks: Marks = {model: [(model in removed,)] for model in self._kit}
        named = [*_things_in(frame.grant.given), *(thing for thing in removed if thing.kind != "model")]
        named += [model for model in marks if model not in state.table.placed and model not in removed]
        is_ordered = Ahead.ORDER in ahead
        for slot in self._foresight.live[frame.pc]:
            value = frame.locals.get(slot)
            for position, thing in enumerate(value if type(value) is tuple else (value,)):
                if model := model_of.get(thing):
                    marks[model].append((0, slot, position * is_ordered, self._kit[model].index(thing)))
        for number, field in enumerate(self._foresight.fields, 1):
            column = state.values[field]
            named += column.values() if field.type.is_thing else ()
            for thing, value in column.items():
                if model := model_of.get(thing):
                    marks[model].append((number, self._kit[model].index(thing), *_sortable(value, thing)))
        for own in marks.values():
            if len(own) > 2:
                own[1:] = sorted(own[1:])
        self.budget.work += len(marks)
        fixed = {model_of.get(thing) for thing in named}
        if Ahead.PLACES in ahead:
            fixed |= self._places.asked
        return marks, fixed

    def _taken_for_others(self, things: Iterable[Thing], ahead: Ahead) -> None:
        if Ahead.PLACES in ahead:
            self._places.ignored.update({thing: self._squad_of.get(thing, []) for thing in things})

    def _swap(self, state: State, swaps: Swaps, keeps_groups_in_order: bool) -> None:
        """Each model keeps its own spot on the table, which nothing will ask about."""
        for field in self._foresight.fields:
            state.values[field] = {swaps.get(thing, thing): value for thing, value in state.values[field].items()}
        frame = state.frames[-1]
        for slot, value in frame.locals.items():
            if type(value) is Thing:
                frame.locals[slot] = swaps.get(value, value)
            elif type(value) is tuple and value and all(member in self._order for member in value):
                group: list[Thing] = [swaps.get(member) or member for member in value]
                if not keeps_groups_in_order:
                    group.sort(key=self._order.__getitem__)
                frame.locals[slot] = tuple(group)
        removed = frozenset([swaps.get(thing, thing) for thing in state.removed])
        for model in state.removed - removed:
            state.table = state.table.placing(model, self._start.table.placed[model])
        for model in removed - state.removed:
            state.table = state.table.without(model, falls=True)
        state.removed = removed
        state.last_to_fall = frozenset([swaps.get(model, model) for model in state.last_to_fall])


def _sortable(value: object, owner: Thing) -> tuple[object, ...]:
    """Dice that look the same may not be, so their owners are never twins."""
    return (0, value) if type(value) in (int, float, bool, str) else (1, shown(value), owner.id)


def _kit_of(roster: Roster, model: Thing) -> tuple[Thing, ...]:
    """A model, and all that goes with it alone."""
    unit = roster[model].unit
    return model, *roster.parts(model, "weapon"), *([unit] if len(roster.parts(unit, "model")) == 1 else [])


def _things_in(values: Iterable[Any]) -> Iterator[Thing]:
    for value in values:
        if isinstance(value, Thing):
            yield value
        elif isinstance(value, tuple | list):
            yield from _things_in(value)

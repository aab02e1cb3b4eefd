"""The first state of a game: at its set-up, or at one model's choice of action."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.choices import Pick, TakeFirst
from rulelang.engine.instructions.control import NextRound
from rulelang.engine.instructions.instruction import Naming
from rulelang.engine.instructions.options import pay
from rulelang.engine.operations.members import Remaining
from rulelang.engine.operations.names import Local
from rulelang.engine.program.code import Code
from rulelang.engine.program.newcomers import lend_weapons
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.setup import Setup, Start
from rulelang.engine.world.values import default_of
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.diagnostics import mistake
from rulelang.table.asked import AskedTable
from rulelang.table.measured import MeasuredTable
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing


def first_state(code: Code, setup: Setup) -> State:
    state = State(code, setup, MeasuredTable(setup.size, setup.placed) if setup.size else AskedTable(setup.placed))
    if code.program.lent_weapons:
        lend_weapons(state, state.roster.every("model"))
        state.roster.original = state.roster
    if setup.facings or code.program.aspects & Aspect.FACING:
        state.facings = setup.facings
        for thing in setup.placed:
            state.give_a_facing(thing)
    if code.program.aspects & Aspect.PATHS:
        state.trails = {}
    for (field, owner), value in setup.state.items():
        state.set(field, owner, value)
    worked_out = [field for field in code.program.starts if code.program.worked_out_start(field)]
    chained = sum(not code.program.starts[field][1].free.isdisjoint(worked_out) for field in worked_out)
    for field in worked_out * (1 + min(chained, limits.NESTING)):  # one may start from another that is declared later
        with suppress(Unknown):
            state.reset(field, [owner for owner in state.owners_of(field) if (field, owner) not in setup.state])
    if setup.start:
        _jump_to_activation(state, setup.start)
        _pay_for_what_is_done(state, setup.start._replace(active=state.active))
    return state


def _jump_to_activation(state: State, start: Start) -> None:
    """Runs only the lines that name things on the way there, making each choice the one that leads to the model."""
    frame = state.frames[0]
    sites = {pc: op for pc, op in enumerate(frame.routine.ops) if isinstance(op, TakeActions)}
    if not sites:
        raise mistake(start.span, f'a position needs a "take actions" in the sequence of {frame.routine.name}')
    in_a_round = [pc for pc, site in sites.items() if any(isinstance(op, NextRound) for op in site.lead_in)]
    state.round = 1
    in_order = sorted(in_a_round or sites, key=lambda pc: (start.active.kind not in sites[pc].subject.type.kinds, pc))
    for pc in in_order:
        frame.pc, names = pc, _names_at(sites[pc], start.active, state)
        if sites[pc].is_reached(state, names):
            break
    frame.locals.update(names)
    for op in reversed(sites[frame.pc].things_named()):  # of two for one piece of state, the later counts
        if state.value(op.variable, names) is NOBODY:
            state.store(op.variable, names, state.value(op.value, names))
    if state.active not in (start.active, state.roster[start.active].unit):
        hint = "a position needs the rules to reach their models through choose, draw or for each"
        raise mistake(start.span, f'these rules never let "{start.active}" take actions first', hint)


def _names_at(site: TakeActions, model: Thing, state: State) -> Locals:
    lines = [op for op in site.lead_in if isinstance(op, Naming)]
    ways = islice(_ways_to(model, lines, state, {}), site.ways_here())
    first = next(ways)
    return next((way for way in chain([first], ways) if way.is_true), first).names


class _Way(NamedTuple):
    names: Locals
    is_true: bool  # whether the rules could really have made each of these picks


def _ways_to(
    model: Thing, lines: Sequence[Naming], state: State, names: Locals, is_true: bool = True
) -> Iterator[_Way]:
    """A line picks the model, its unit or its side if it can. Any other line tries each member in turn."""
    names, sheet = dict(names), state.roster[model]
    for index, op in enumerate(lines):
        if not isinstance(op, Pick):
            with suppress(Unknown):
                names[op.slot] = state.value(op.source, names)
            continue
        members = None
        with suppress(Unknown):
            members = state.value(op.group, names)
        own = next((thing for thing in (model, sheet.unit, sheet.side) if thing.kind in op.group.type.kinds), None)
        if own:
            names[op.slot] = own
            is_true &= members is None or own in members
        elif members:
            for place in range(len(members)):
                yield from _ways_to(
                    model, lines[index + 1 :], state, _having_picked(op, members, place, names), is_true
                )
            return
        elif members is not None:
            names[op.slot] = default_of(op.group.type.member)
    yield _Way(names, is_true)


def _having_picked(op: Pick, members: tuple[Any, ...], place: int, names: Locals) -> Locals:
    """A `for each` has had its turns for the members before this one."""
    waiting = op.group.args[0] if isinstance(op.group, Remaining) else None
    passed = {waiting.slot: members[place:]} if isinstance(op, TakeFirst) and isinstance(waiting, Local) else {}
    return {**names, **passed, op.slot: members[place]}


def _pay_for_what_is_done(state: State, start: Start) -> None:
    for done in start.done:
        offer, given = state.code.program.actions[done.action].offer, dict(done.arguments)
        assert offer
        for parameter in offer.parameters:
            value, wanted = given.get(parameter.name), parameter.choices.type.member
            kind = value.kind if isinstance(value, Thing) else "word" if isinstance(value, str) else "number"
            if value is not None and kind not in wanted.kinds and not (kind == "number" and wanted.is_amount):
                raise mistake(start.span, f"the {parameter.name} of {offer.name} is {wanted}, and {value} is not")
        with suppress(Unknown):
            pay(
                state,
                {ACTOR: start.active, **{p.slot: given[p.name] for p in offer.parameters if p.name in given}},
                offer,
            )
        state.done = {start.active: (*state.done.get(start.active, ()), done)}

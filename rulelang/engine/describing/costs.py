"""What an action or an option would pay, and what there is to pay with."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.names import StateOf
from rulelang.engine.program.offer import Cost
from rulelang.engine.program.state import State
from rulelang.engine.world.values import as_data
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.rulebook import Field
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing


class Amount(NamedTuple):
    thing: Thing
    field: Field
    amount: float

    def as_data(self) -> dict[str, Any]:
        return {"thing": self.thing.id, "name": self.field.name, "amount": as_data(self.amount)}


Bill = tuple[Amount, ...]


def bills(judge: Judge) -> list[Bill]:
    """Each different bill that the choices still to be made can lead to, the cheapest first."""
    ways = [(way, _bill(way)) for way in _ways(judge)]
    if len({bill for _, bill in ways}) > 1:  # only then does it matter which ways are legal, which is dear to learn
        ways = [(way, bill) for way, bill in ways if way.questions() is not None] or ways
    return sorted(dict.fromkeys(bill for _, bill in ways), key=lambda bill: sum(due.amount for due in bill)) or [()]


def _costs(judge: Judge) -> list[Cost]:
    """As in an event's `paid`, only those paid from state. A price that hangs on secret state is not shown."""
    costs = [] if judge.grant.free else judge.offer.costs
    return [
        cost
        for cost in costs
        if isinstance(cost.account, StateOf) and not any(isinstance(n, Field) and n.secret for n in cost.amount.free)
    ]


def _ways(judge: Judge) -> Iterator[Judge]:
    """The judge with each way to pick the parameters that the costs read."""
    still_open = judge.offer.parameters[judge.bound :]
    read = frozenset().union(*(cost.account.free | cost.amount.free for cost in _costs(judge)))
    if not any(parameter.slot in read for parameter in still_open):
        yield judge
        return
    for choice in judge.open_choices(judge.bound)[0]:
        names = {**judge.names, still_open[0].slot: choice}
        yield from _ways(Judge(judge.state, judge.offer, names, judge.grant, judge.bound + 1))


def _bill(judge: Judge) -> Bill:
    return tuple(filter(None, (_due(judge.state, judge.names, cost) for cost in _costs(judge))))


def _due(state: State, names: Locals, cost: Cost) -> Amount | None:
    assert isinstance(cost.account, StateOf)
    with suppress(Unknown):
        amount, payer = state.value(cost.amount, names), state.value(cost.account.owner, names)
        return Amount(payer, cost.account.field, amount) if amount > 0 and payer is not NOBODY else None
    return None


def funds(state: State, dues: list[Amount]) -> list[Amount]:
    """What is in each account that these would be paid from, unless that is secret."""
    accounts = dict.fromkeys((due.thing, due.field) for due in dues)
    return [
        Amount(thing, field, state.values[field].get(thing, state.defaults[field]))
        for thing, field in accounts
        if not field.secret
    ]

"""Which names a routine may still read at each instruction. States that differ only in the rest are one state."""

from collections.abc import Iterator

from rulelang.language.program import ACTOR, Activation, Expr, Movement, Offer, Op, Placement, Routine
from rulelang.language.rulebook import ANY_ACTION

_SETS_ITS_SLOT = frozenset({"let", "choose", "bind", "pick dice", "move"})


def live_slots(routine: Routine) -> list[tuple[int, ...]]:
    ops = routine.ops
    read = [_slots_read(op, routine) for op in ops]
    written = [_slots_written(op) for op in ops]
    successors = [tuple(_successors(op, pc)) for pc, op in enumerate(ops)]
    live: list[frozenset[int]] = [frozenset()] * len(ops)
    changed = True
    while changed:
        changed = False
        for pc in reversed(range(len(ops))):
            later = frozenset().union(*(live[following] for following in successors[pc]))
            now = read[pc] | (later - written[pc])
            changed |= now != live[pc]
            live[pc] = now
    return [tuple(sorted(slots)) for slots in live]


def _successors(op: Op, pc: int) -> Iterator[int]:
    if op.kind not in ("jump", "loop", "return", "finish", "victory", "menu", "walk"):
        yield pc + 1
    if op.jump:
        yield op.jump.pc
    if op.kind == "menu":
        yield from (offer.entry.pc for offer in op.data)
    elif op.kind == "walk":
        yield from (passage.hooks.pc for passage in op.data.passages.values() if passage.hooks)
    elif op.kind in ("end", "perform", "actions"):  # an action can end a block round the line that began it
        wanted = op.data if op.kind == "end" else ANY_ACTION
        yield from (
            region.end.pc for region in op.within if wanted in (region.name, ANY_ACTION) or region.kind == "action"
        )


def _slots_written(op: Op) -> frozenset[int]:
    if op.kind == "forget":
        return frozenset(op.data)
    if op.kind in _SETS_ITS_SLOT and op.slot is not None:
        return frozenset({op.slot})
    return frozenset({op.args[0].data} if op.kind in ("roll", "assign") and op.args[0].op == "local" else ())


def _slots_read(op: Op, routine: Routine) -> frozenset[int]:
    overwrites = op.kind in ("roll", "assign") and op.args[0].op == "local"
    slots = _slots([op.subject, op.decider or op.subject, *op.args[overwrites:]])
    if op.kind == "menu":
        slots = slots.union(*(_of_offer(offer, 0) for offer in op.data))
    elif op.kind == "bind":
        slots |= _of_offer(*op.data)
    elif op.kind == "pay":
        slots |= _of_offer(op.data, len(op.data.parameters)) | {p.slot for p in op.data.parameters}
    elif isinstance(op.data, Movement | Placement | Activation):
        slots |= _slots([clause.test for clause in op.data.must])
        passages = op.data.passages.values() if isinstance(op.data, Movement) else ()
        slots |= _slots([expr for passage in passages for price in passage.prices for expr in price])
    if op.kind in ("return", "victory", "end", "perform", "actions"):  # each can finish the question
        parameters = routine.offer.parameters if routine.offer else ()
        slots |= _slots(list(routine.measures.values())) | {ACTOR, *(parameter.slot for parameter in parameters)}
    return slots


def _of_offer(offer: Offer, bound: int) -> frozenset[int]:
    exprs = [parameter.choices for parameter in offer.parameters] + [clause.test for clause in offer.clauses]
    exprs += [expr for cost in offer.costs for expr in (cost.account, cost.amount)]
    opening = _slots_read(offer.opening, Routine("")) if offer.opening else frozenset()
    return (_slots(exprs) | opening) - {parameter.slot for parameter in offer.parameters[bound:]}


def _slots(exprs: list[Expr]) -> frozenset[int]:
    return frozenset(slot for expr in exprs for slot in expr.free if isinstance(slot, int))

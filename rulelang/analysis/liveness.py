"""Which names a routine may still read at each instruction.

To the odds, states that differ only in the rest are one state. To the checker, changing one of the rest is in vain.
"""

from rulelang.engine.program.op import Forking, slots_in
from rulelang.engine.program.program import ACTOR, Routine


def live_slots(routine: Routine) -> list[tuple[int, ...]]:
    ops, at_the_end = routine.ops, _needed_at_the_end(routine)
    may_end = (Forking.LEAVES, Forking.BEGINS_ACTIONS)
    read = [op.slots_needed() | at_the_end if op.facts.forking in may_end else op.slots_needed() for op in ops]
    lost = [frozenset(op.slots_overwritten()) for op in ops]
    successors = [op.successors(pc) for pc, op in enumerate(ops)]
    live: list[frozenset[int]] = [frozenset()] * len(ops)
    changed = True
    while changed:
        changed = False
        for pc in reversed(range(len(ops))):
            later = frozenset().union(*(live[following] for following in successors[pc]))
            now = read[pc] | (later - lost[pc])
            changed |= now != live[pc]
            live[pc] = now
    return [tuple(sorted(slots)) for slots in live]


def _needed_at_the_end(routine: Routine) -> frozenset[int]:
    """To measure the action, and to take it again."""
    parameters = routine.offer.parameters if routine.offer else ()
    return slots_in(routine.measures.values()) | {ACTOR, *(parameter.slot for parameter in parameters)}

"""What rules text used to do, for the saves that were made before it was corrected.

A save names the corrections that it was played under, and is replayed without the others, so it
opens at the very position that it was left in. Nothing else compiles with an old reading.

To correct what an operation or an instruction does: mend its class, keep the old way here as a
subclass, and add a Correction. A correction's name is in saves, so it never changes.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.members import Gone
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.world.world import World
from rulelang.table.things import Thing


class Correction(NamedTuple):
    says: str  # what is now so, for a player whose save it would change
    old_ways: Mapping[type, type] = {}  # for a class of operation or instruction, a subclass that acts as it once did


class _GoneFromTheScenario(Gone):
    def result(self, world: World, whose: Thing) -> tuple[Thing, ...]:
        return tuple(thing for thing in super().result(world, whose) if thing in world.setup.roster)


OWN_NAMES_WIN = "own names win"  # the compiler asks for this one by name
CORRECTIONS = {
    OWN_NAMES_WIN: Correction("a designer's own name now wins over a built-in word"),
    "removed new pieces": Correction(
        "removed markers and terrain now include those that the rules set up", {Gone: _GoneFromTheScenario}
    ),
}


def with_old_readings(program: Program, uncorrected: frozenset[str], *more: Routine) -> Program:
    """Changes a program that has just been compiled, and any further routines of it."""
    program.uncorrected = uncorrected
    old_ways = {new: old for name in uncorrected for new, old in CORRECTIONS[name].old_ways.items()}
    for part in _parts(program, [*program.routines, *more]) if old_ways else ():
        part.__class__ = old_ways.get(type(part), type(part))
    return program


def _parts(program: Program, routines: Sequence[Routine]) -> list[object]:
    ops = [op for routine in routines for op in routine.ops]
    roots = [expr for op in ops for expr in (op.subject, *op.reads())]
    roots += [measure for routine in routines for measure in routine.measures.values()]
    roots += [*(start for _, start in program.starts.values()), *program.modified_stats.values()]
    return [*ops, *walk(roots)]

"""Two models alone on open ground, and the attacks that the rules allow one of them there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rulelang.analysis.diff.duels import MARGIN, Pairings, rounded_up
from rulelang.analysis.diff.positions import fitted
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.shifts import is_a_gamble
from rulelang.analysis.sequences import activations
from rulelang.engine.program.program import Program
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.roster import NEUTRAL
from rulelang.engine.world.setup import Done, Setup
from rulelang.files.documents import Document
from rulelang.files.saves import Origin
from rulelang.files.scenario import read_setup
from rulelang.files.text import Files
from rulelang.game import Game, code_for
from rulelang.table.shapes import Base

USUAL_GAPS = (4, 0)  # inches between the bases
OTHER_GAPS = (2, 1, 8, 12, 24)  # for a weapon that the usual ones do not suit
_FACE_TO_FACE = (0, 180)  # degrees, as the attacker stands west of its target


class Stand(NamedTuple):
    """Where the two stand, and what the attacker has done."""

    gap: float
    done: tuple[str, ...] = ()


class Attack(NamedTuple):
    action: str
    choices: dict[str, str]
    stand: Stand


class Duel:
    """One position, in which the gap can be changed without reading it again."""

    def __init__(self, program: Program, position: Data) -> None:
        self.program, self.position = program, position
        self.setup = read_setup(Document.of(position, "position"), program.book, Files())

    def game(self, stand: Stand) -> Game:
        roster, start = self.setup.roster, self.setup.start
        by_name = {side.id: side for side in (*roster.every("side"), *roster.every(NEUTRAL))}
        sides = [by_name[side["name"]] for side in self.position["sides"]]
        (attacker, *_), (target, *mates) = (roster.parts(side, "model") for side in sides)
        assert start
        x = rounded_up(MARGIN + roster[attacker].radius + stand.gap + roster[target].radius)
        spots = {model: base.at for model, base in self.setup.placed.items() if isinstance(base, Base)}
        behind = {model: (spots[model][0] - spots[target][0], spots[model][1]) for model in (target, *mates)}
        placed = {**self.setup.placed, **{m: roster[m].base_at((x + by, y, 0.0)) for m, (by, y) in behind.items()}}
        setup = replace(self.setup, placed=placed, start=start._replace(done=tuple(map(Done, stand.done))))
        return Game(code_for(self.program, False), setup, Origin("position", (), {}, 0, "manual"))


class OpenGround:
    def __init__(self, program: Program, pairings: Pairings, gap: float | None = None) -> None:
        self.program, self.pairings = program, pairings
        self.gaps: Sequence[float] = (*USUAL_GAPS, *OTHER_GAPS) if gap is None else (gap,)
        self.actions = [name for name, action in program.actions.items() if is_a_gamble(action)]

    @classmethod
    def of(cls, program: Program, setup: Setup, gap: float | None = None) -> "OpenGround":
        return cls(program, Pairings(setup, program.book), gap)

    @cached_property
    def _lead_ins(self) -> list[tuple[str, ...]]:
        """What has to come first, in a game where an attack cannot open an activation."""
        sequences = activations(self.program, setup=self.pairings.setup).sequences
        firsts = (next((tuple(s[:-1]) for s in sequences if s[-1] == name), ()) for name in self.actions)
        return list(dict.fromkeys([(), *firsts]))

    def duel(self, attacker: Data, target: Data, with_units: Sequence[Data] = ()) -> Duel:
        """`with_units` are those of the two that bring their units."""
        position = self.pairings.duel(attacker, target, max(self.gaps))
        for leader in with_units:
            self.pairings.add_mates(position, leader)
        if self.program.aspects & Aspect.FACING:
            for side, facing in zip(position["sides"], _FACE_TO_FACE, strict=True):
                for model in side["models"]:
                    model["facing"] = facing
        return Duel(self.program, fitted(position, self.program.book))

    def stands(self) -> Iterator[Stand]:
        return (Stand(gap, done) for gap in self.gaps for done in self._lead_ins)

    def attacks(self, duel: Duel) -> list[Attack]:
        """Each at the first gap that allows it."""
        attacker, target = (side["models"][0] for side in duel.position["sides"])
        aims, unused = {target["id"], target.get("unit")}, {weapon["name"] for weapon in attacker.get("weapons", ())}
        found: dict[str, Attack] = {}
        for stand in self.stands():
            if stand.gap in OTHER_GAPS and found and not unused:
                break
            for action in duel.game(stand).actions():
                for option in action.options if action.name in self.actions else ():
                    choices = {name: str(value) for name, value in option.items()}
                    if not aims.isdisjoint(choices.values()):
                        found.setdefault(repr([action.name, choices]), Attack(action.name, choices, stand))
                        unused.difference_update(choices.values())
        return list(found.values())

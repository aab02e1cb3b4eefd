"""Prompts for the faces of a roll, and for a pick among dice."""

import re
from itertools import islice
from random import Random
from typing import Any

from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, IllegalAnswer, Kind, Option, Prompt
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.values import shown
from rulelang.language import limits
from rulelang.language.declarations.dice import NamedDie, face_in_words
from rulelang.language.diagnostics import folded


class Roll(Prompt):
    kind: Kind = "chance"
    expects = "faces"

    def __init__(self, name: str, side: str | None, text: str, dice: int, die: int, secret: bool) -> None:
        super().__init__(name, side, text, secret)
        self.dice, self.die = dice, die

    def details(self) -> dict[str, Any]:
        names = {"faces": list(self.die.faces)} if isinstance(self.die, NamedDie) else {}
        return {"dice": self.dice, "die": int(self.die), **names}

    def accept(self, answer: Any) -> Accepted:
        faces = faces_in(answer, self.die)
        if faces is None or len(faces) != self.dice:
            wanted = "1 face" if self.dice == 1 else f"{self.dice} faces"
            sample = [face_in_words(1, self.die)] * min(self.dice, 8) + ["..."] * (self.dice > 8)
            raise IllegalAnswer(f'"{self.text}" needs {wanted}, such as {" ".join(sample)}')
        for face in faces:
            if not 1 <= face <= self.die:
                raise IllegalAnswer(f"a d{self.die} has no face {face}")
        return Accepted(faces, faces)

    def at_random(self, random: Random) -> list[int]:
        return [int(random.random() * self.die) + 1 for _ in range(self.dice)]


def faces_in(answer: Any, sides: int) -> list[int] | None:
    """As numbers, or by their names where they have them."""
    if (numbers := whole_numbers(answer)) is not None or not isinstance(sides, NamedDie):
        return numbers
    said, numbers = (
        folded(("".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)).replace(",", "")),
        [],
    )
    longest_first = sorted(sides.faces, key=len, reverse=True)
    while name := next((name for name in longest_first if said.startswith(folded(name))), None):
        numbers.append(sides.numbers_of(name)[0])
        said = said.removeprefix(folded(name))
    return None if said else numbers


def whole_numbers(answer: Any) -> list[int] | None:
    if isinstance(answer, str):
        return (
            [int(n) for n in re.findall(r"\d+", answer)] if re.fullmatch(r"[\s,]*(\d{1,9}\b[\s,]*)+", answer) else None
        )
    numbers = list(answer) if isinstance(answer, list | tuple) else [answer]
    return numbers if all(type(number) is int for number in numbers) else None


class DiceChoice(Choice):
    """Which of some dice. Each distinct handful is offered once, and any can be given by its faces."""

    def __init__(
        self, verb: str, side: str, text: str, pool: Pool, sizes: tuple[int, int], optional: bool, secret: bool
    ) -> None:
        self.pool, self.sizes = pool, sizes
        handfuls = list(islice(pool.selections(*sizes), limits.THINGS + 1))
        self.is_cut = len(handfuls) > limits.THINGS
        text += " (more can be given by their faces)" if self.is_cut else ""
        candidates = list({option.id: option for option in (self._option(verb, h) for h in handfuls)}.values())
        super().__init__(verb, side, text, [*candidates, *([DECLINE] if optional else [])], secret)

    @staticmethod
    def _option(verb: str, handful: Pool) -> Option:
        faces = shown(handful)
        return Option(faces, f"{verb.capitalize()} {faces}", value=handful, kind="die")

    def candidate(self, answer: Any) -> Option | None:
        sides = self.pool.sides
        faces = faces_in(answer.id if isinstance(answer, Option) else answer, sides)
        if faces is None:
            return DECLINE if super().candidate(answer) is DECLINE else None
        left, picked = sorted(self.pool.dice, reverse=True), []  # of two alike, the one re-rolled already
        for face in faces:
            if alike := [die for die in left if face_in_words(die.face, sides) == face_in_words(face, sides)]:
                picked.append(alike[0])
                left.remove(alike[0])
        fits = len(picked) == len(faces) and self.sizes[0] <= len(faces) <= self.sizes[1]
        return self._option(self.name, self.pool.only(sorted(picked))) if fits else None

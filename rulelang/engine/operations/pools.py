"""What can be asked of rolled dice, and made of them."""

import math
from abc import abstractmethod
from collections import Counter
from typing import Any

from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, applied
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.phrase import Phrase, Use
from rulelang.engine.world.dice import Bonus, Pool
from rulelang.engine.world.die import Die, whole
from rulelang.engine.world.sites import Refined
from rulelang.language import limits
from rulelang.language.declarations.dice import NamedDie, face_in_words
from rulelang.language.declarations.types import DICE, HANDFUL, NUMBER, TARGET_ROLL, WORD
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span


class DiceOperation(Calculation):
    """One that can do with less than exact dice in the odds, which are then much quicker."""

    @abstractmethod
    def coarsely(self, *values: Any, **never: Any) -> Any:
        """As `result`, once it has asked the dice's site for all that it needs to be sure of the true one."""

    def build_for_odds(self, code: Closures) -> Function:
        return applied(self.coarsely, code.arguments(self))


def coarse_total(pool: Pool) -> float:
    """Under `totals_only` the first die is the total, and a blank die follows for each `treat` that it has had."""
    site = pool.site
    if site and pool.dice and site.totals_only and len(pool.dice) - 1 == len(site.treats):
        site.total_read = True
        return pool.total
    return pool.with_true_faces().total


class Total(DiceOperation):
    def result(self, pool: Pool) -> float:
        return pool.total

    def coarsely(self, pool: Pool) -> float:
        if pool.site and pool.site is pool.site.leeway.site:
            pool.site.leeway.room = 0
        return coarse_total(pool)


class CountDice(DiceOperation):
    def result(self, pool: Pool) -> int:
        return len(pool.dice)

    def coarsely(self, pool: Pool) -> int:
        if pool.site:
            pool.site.tell_dice_apart()
        return len(pool.dice)


class Faces(DiceOperation):
    def result(self, pool: Pool) -> tuple[int, ...]:
        if isinstance(pool.sides, NamedDie):
            raise mistake(self.span, "these faces are names, not numbers", 'list them, as in "from Hit or Miss"')
        return tuple(dict.fromkeys(pool.faces))

    def coarsely(self, pool: Pool) -> tuple[int, ...]:
        return self.result(pool.with_true_faces())


class FacesByNumber(Faces):
    """For asking only whether there are any, which named faces can answer too."""

    def result(self, pool: Pool) -> tuple[int, ...]:
        return tuple(dict.fromkeys(pool.faces))


class Selection(DiceOperation):
    """Some of the dice of a pool. A line that re-rolls, discards or keeps them changes that pool."""

    @property
    def pool(self) -> Expr:
        return next(arg for arg in self.args if arg.type == DICE)


class Best(Selection):
    def result(self, number: float, pool: Pool) -> Pool:
        return pool.holding(pool.dice[::-1][: whole(number)])

    def coarsely(self, number: float, pool: Pool) -> Pool:
        return self.result(number, pool.as_dice())


class Worst(Selection):
    def result(self, number: float, pool: Pool) -> Pool:
        return pool.holding(pool.dice[: whole(number)])

    def coarsely(self, number: float, pool: Pool) -> Pool:
        return self.result(number, pool.as_dice())


class ByFace(Selection):
    """The dice whose faces pass a test. Where a number is needed, they could be counted or added up."""


class Matching(ByFace):
    def result(self, pool: Pool) -> Pool:
        faces = [face_in_words(face, pool.sides) for face in pool.faces]
        counts = Counter(faces)
        return pool.only(die for die, face in zip(pool.dice, faces, strict=True) if counts[face] > 1)

    def coarsely(self, pool: Pool) -> Pool:
        return self.result(pool.with_true_faces())


class FacesBetween(ByFace):
    @abstractmethod
    def bounds(self, face: float) -> tuple[float, float]: ...

    def result(self, pool: Pool, face: float) -> Pool:
        return pool.between(*self.bounds(face))

    def coarsely(self, pool: Pool, face: float) -> Pool:
        site = pool.site
        if site is None:
            return self.result(pool, face)
        found: Pool | None = site.selections.get(key := (self, pool, face))
        if found is None:
            lowest, highest = self.bounds(face)
            if pool.dice:
                site.cut_at(lowest, math.floor(min(highest, site.faces)) + 1)
            found = site.selections[key] = pool.between(lowest, highest)
        return found


class Showing(FacesBetween):
    def bounds(self, face: float) -> tuple[float, float]:
        return face, math.inf if self.args[1].type == TARGET_ROLL else face


class ShowingLess(FacesBetween):
    def bounds(self, face: float) -> tuple[float, float]:
        return -math.inf, face - 1e-9


class ShowingAtMost(FacesBetween):
    def bounds(self, face: float) -> tuple[float, float]:
        return -math.inf, face


class ShowingAtLeast(FacesBetween):
    def bounds(self, face: float) -> tuple[float, float]:
        return face, math.inf


class ShowingNamed(FacesBetween):
    def bounds(self, face: Any) -> tuple[float, float]:
        """`face` is what NumbersOfFace gives."""
        return (face[0], face[-1]) if face else (0, 0)


class ShowingOneOf(ByFace):
    """`showing (1 or 6)`, `showing (Hit or Surge)`"""

    def result(self, pool: Pool, faces: tuple[Any, ...]) -> Pool:
        numbers = self._numbers(pool, faces)
        return pool.only([die for die in pool.dice if die.face in numbers])

    def coarsely(self, pool: Pool, faces: tuple[Any, ...]) -> Pool:
        if pool.site and pool.dice:
            pool.site.cut_at(*(cut for face in self._numbers(pool, faces) for cut in (face, face + 1)))
        return self.result(pool, faces)

    def _numbers(self, pool: Pool, faces: tuple[Any, ...]) -> set[float]:
        if self.args[1].type.member != WORD:
            return set(faces)
        return {number for face in faces for number in _numbers_of(face, pool, self.span)}


class NumbersOfFace(Calculation):
    """The numbers that a named face has on the dice of a pool."""

    hands_dice_on = True  # it looks only at what kind of dice they are

    def result(self, pool: Pool, face: str) -> tuple[int, ...]:
        return _numbers_of(face, pool, self.span)


def _numbers_of(face: str, pool: Pool, span: Span) -> tuple[int, ...]:
    if isinstance(pool.sides, NamedDie):
        return tuple(pool.sides.numbers_of(face))
    if pool.dice:
        raise mistake(span, f"these dice are not all of one kind with named faces, so none can show {face}")
    return ()


class NotRerolled(Selection):
    def result(self, pool: Pool) -> Pool:
        return pool.only([die for die in pool.dice if not die.rerolled])

    def coarsely(self, pool: Pool) -> Pool:
        return self.result(pool.with_rerolls_known())


class Treated(DiceOperation):
    def result(self, pool: Pool, face: float, counts_as: float) -> Pool:
        return pool.treating(face, counts_as)

    def coarsely(self, pool: Pool, face: float, counts_as: float) -> Pool:
        site = pool.site
        if site is None or not pool.dice:
            return pool.treating(face, counts_as)
        if site.totals_only:
            done = len(pool.dice) - 1  # see coarse_total
            if site.treats[done : done + 1] == [(face, counts_as)]:
                return pool._replace(dice=(*pool.dice, Die(0)))
            if done == len(site.treats) and not site.total_read:
                site.treats.append((face, counts_as))
                raise Refined
        site.cut_at(face, face + 1)
        return pool.treating(face, site.lowest_like(whole(counts_as)))


class LessDice(DiceOperation):
    def result(self, pool: Pool, other: Pool) -> Pool:
        return pool.less(other)

    def coarsely(self, pool: Pool, other: Pool) -> Pool:
        return pool.as_dice().less(other)


class MoreDice(DiceOperation):
    def result(self, pool: Pool, other: Pool) -> Pool:
        if len(pool.dice) + len(other.dice) > limits.DICE:
            raise mistake(self.span, f"at most {limits.DICE:,} dice can be kept together")
        return pool.more(other)

    def coarsely(self, pool: Pool, other: Pool) -> Pool:
        """Dice that two lines rolled can share a pool only if both are exact."""
        if pool.site and pool.site is other.site and pool.hides_rerolls == other.hides_rerolls:
            return self.result(pool.as_dice(), other)
        return self.result(pool.exactly(), other.exactly())


class Shifted(Calculation):
    """Each die is so much higher."""

    def result(self, pool: Pool, amount: float) -> Pool:
        shift = int(max(-limits.LARGEST_NUMBER, min(amount, limits.LARGEST_NUMBER)))
        return pool.holding(Die(die.face + shift, die.rerolled) for die in pool.dice)


class Turned(Calculation):
    """The same dice, all showing one face."""

    def result(self, pool: Pool, face: Any) -> Pool:
        number = _number_of(face, pool, self.span)
        return pool.holding(Die(number, die.rerolled) for die in pool.dice)


class WithDiceShowing(Calculation):
    def result(self, pool: Pool, how_many: float, face: Any) -> Pool:
        if len(pool.dice) + how_many > limits.DICE:
            raise mistake(self.span, f"at most {limits.DICE:,} dice can be kept together")
        return pool.holding(pool.dice + (Die(_number_of(face, pool, self.span)),) * whole(how_many))


def _number_of(face: Any, pool: Pool, span: Span) -> int:
    if not isinstance(face, str):
        return whole(face)
    if isinstance(pool.sides, NamedDie) and (numbers := pool.sides.numbers_of(face)):
        return numbers[0]
    raise mistake(span, f"these dice have no face called {face}")


class AsFirstRolled(DiceOperation):
    """Dice that can still be re-rolled."""

    def result(self, pool: Pool) -> Pool:
        return pool.holding(Die(die.face) for die in pool.dice)

    def coarsely(self, pool: Pool) -> Pool:
        return self.result(pool.as_dice())._replace(hides_rerolls=False)


class WithBonus(Calculation):
    hands_dice_on = True

    def __init__(self, sign: int, rule: str, span: Span, pool: Expr, amount: Expr) -> None:
        super().__init__(DICE, span, pool, amount)
        self.sign, self.rule = sign, rule

    def result(self, pool: Pool, amount: float) -> Pool:
        return pool._replace(bonuses=(*pool.bonuses[-limits.DICE :], Bonus.of(self.sign * amount, self.rule)))


def showing(span: Span, dice: Expr, face: Expr) -> Expr:
    if face.type.many:
        return ShowingOneOf(DICE, span, dice, face)
    if face.type == WORD:
        return ShowingNamed(DICE, span, dice, NumbersOfFace(NUMBER.group, face.span, dice, face))
    return Showing(DICE, span, dice, face)


def _by_number(selection: type[FacesBetween], words: str, meaning: str) -> Phrase:
    def make(use: Use) -> Expr:
        dice, face = use.args
        return selection(DICE, use.span, dice, face if face.type == TARGET_ROLL else use.converted(face, NUMBER))

    return Phrase(f"{{dice}} showing {words} {{face}}", make, DICE, meaning)


_HANDFUL = "That many six-sided dice, to be rolled."
PHRASES = (
    Phrase("{number} dice", Same, HANDFUL, _HANDFUL),
    Phrase("{number} die", Same, HANDFUL, _HANDFUL),
    Phrase("total of {dice}", Total, NUMBER, "The sum of the faces, with bonuses."),
    Phrase("faces of {dice}", Faces, NUMBER.group, "The different faces, as a group of numbers."),
    Phrase("best {number} of {dice}", Best, DICE, "The highest dice."),
    Phrase("worst {number} of {dice}", Worst, DICE, "The lowest dice."),
    Phrase("matching {dice}", Matching, DICE, "The dice that share their face with another."),
    _by_number(ShowingLess, "less than", "The dice below that face."),
    _by_number(ShowingAtMost, "at most", "The dice with that face or a lower one."),
    _by_number(ShowingAtLeast, "at least", "The dice with that face or a higher one."),
    Phrase(
        "{dice} showing {face}",
        lambda use: showing(use.span, *use.args),
        DICE,
        "The dice with that face; with 4+, that face or more; with (1 or 6), either.",
    ),
)

"""Lines that read a roll in another way than the game does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.rolls import Reroll, RollDice
from rulelang.engine.operations.amounts import Arithmetic, Divide, Modified
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, Name, walk
from rulelang.engine.operations.names import Constant, Local, Variable
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.operations.pools import (
    ByFace,
    NumbersOfFace,
    Selection,
    Shifted,
    Showing,
    ShowingOneOf,
    Total,
    WithBonus,
)
from rulelang.engine.operations.printed import WithOtherParts
from rulelang.engine.program.op import Op
from rulelang.language.declarations.dice import NamedDie
from rulelang.language.declarations.types import TARGET_ROLL
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _Rolls(survey).holes()
    yield from _faces_of_another_die(survey)
    yield from _passing_taken_for_equalling(survey)
    for roll in survey.sites(RollDice):
        for span in _unrounded(roll.op.handful, roll.routine.ops[: roll.pc]):
            message = f'this can leave part of a die for "{roll.op.span.text}", which is dropped'
            yield Hole("unclear-roll", span, roll.about, message, 'follow it with "rounded up" or "rounded down"')


def _unrounded(dice: Expr, earlier: Sequence[Op]) -> Iterator[Span]:
    """The divisions that go into a number of dice."""
    if isinstance(dice, Divide):
        yield dice.span
    elif isinstance(dice, Modified):
        if not any(modifier.how.startswith("round") for modifier in dice.modifiers):
            yield from (modifier.span for modifier in dice.modifiers if modifier.how == "divide")
            parts = (dice.base, *(amount for _, _, amount in dice.entries))
            yield from (span for part in parts for span in _unrounded(part, earlier))
    elif isinstance(dice, Arithmetic | Wrapper):
        yield from (span for part in dice.args for span in _unrounded(part, earlier))
    elif isinstance(dice, Local):
        for pc, op in enumerate(earlier):
            if isinstance(op, Let) and op.slot == dice.slot:
                yield from _unrounded(op.value, earlier[:pc])


def _faces_of_another_die(survey: Survey) -> Iterator[Hole]:
    """`attack showing Shield`, where only the defence's die has that face."""
    sizes: dict[Name | None, set[int]] = defaultdict(set)
    for roll in (site.op for site in survey.sites(RollDice) if isinstance(site.op.variable, Local)):
        sizes[roll.variable.name].add(roll.handful.type.faces)
    tested: dict[tuple[Span, str], list[tuple[Expr, NamedDie]]] = defaultdict(list)  # a term may test several rolls
    for test in (part for part in survey.every_operation if isinstance(part, NumbersOfFace | ShowingOneOf)):
        pool, faces = test.args
        dice = [(pool, die) for die in sizes[_pool_of(pool)] if isinstance(die, NamedDie)]
        for face in faces.type.words if dice and not faces.free else ():
            tested[faces.span, face] += dice
    for (span, face), rolls in tested.items():
        if not any(die.numbers_of(face) for _, die in rolls):
            pool, die = rolls[0]
            message = f"{pool.span.text} is rolled with {die.name} dice, which never show {face}"
            hint = f"their faces are {listed(dict.fromkeys(die.faces), 'and')}"
            yield Hole("always-the-same", span, pool.span.text, message, hint)


def _chains_of_cases(survey: Survey) -> Iterator[list[Node]]:
    """The `if` and `otherwise` lines of each block that has an `otherwise`."""
    for block in survey.book.lines():
        if any(line.kind == "otherwise" for line in block.body):
            yield [line for line in block.body if line.kind in ("if", "otherwise")]


def _passing_taken_for_equalling(survey: Survey) -> Iterator[Hole]:
    """`nerve is Pluck`, beside `nerve is below Pluck`, where Pluck is a target roll."""
    tests = [test for test in survey.every_operation if isinstance(test, Compare) and test.args[1].type == TARGET_ROLL]
    said = {test.span.text for test in tests}
    chains = [[line[0].span.text for line in lines if line[0]] for lines in _chains_of_cases(survey)]
    for test in (test for test in tests if test.how == "at least" and not test.args[1].span.text.endswith("+")):
        roll, needed = (part.span.text for part in test.args)
        equal, above, below = (f"{roll} is {how}{needed}" for how in ("", "above ", "below "))
        leaves_a_third_case = above in said or any(equal in chain and below in chain for chain in chains)
        if test.span.text == equal and leaves_a_third_case:
            message = f"{needed} is a target roll, so this holds for that number or more"
            hint = f'for that number alone, write "{roll} is at least {needed} and {roll} is at most {needed}"'
            yield Hole("unclear-roll", test.span, needed, message, hint)


def _pool_of(dice: Expr) -> Name | None:
    while isinstance(dice, Selection | Wrapper):
        dice = dice.pool if isinstance(dice, Selection) else dice.inner
    return dice.name if isinstance(dice, Variable) else None


def _how_many(handful: Expr) -> int | None:
    while isinstance(handful, Wrapper):
        handful = handful.inner
    return int(handful.value) if isinstance(handful, Constant) else None


def _is_an_unsaid_total(amount: Expr) -> bool:
    return isinstance(amount, Total) and amount.span == amount.args[0].span


class _Rolls:
    """Where a game counts a roll die by die, a line about its total is probably meant for each die."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        nodes = survey.every_operation
        self.counted = {_pool_of(expr) for expr in nodes if isinstance(expr, ByFace)} - {None}
        self.added_up = {_pool_of(expr.args[0]) for expr in nodes if isinstance(expr, Total)}
        self.comparisons = [expr for expr in nodes if isinstance(expr, Compare)]
        rolls = (site.op for site in survey.sites(RollDice) if _how_many(site.op.handful) != 1)
        # Only of rolls of several dice.
        self.highest_face: dict[Name | None, int] = {roll.variable.name: roll.handful.type.faces for roll in rolls}

    def holes(self) -> Iterator[Hole]:
        yield from self._bonuses_in_vain()
        yield from self._modifiers_in_vain()
        yield from self._totals_against_a_face()
        yield from self._totals_taken_for_naturals()
        yield from self._faces_that_were_shifted()

    def _bonuses_in_vain(self) -> Iterator[Hole]:
        for site in self.survey.sites(Assign):
            op, name = site.op, site.op.variable.span.text
            if isinstance(op.value, WithBonus) and op.variable.name in self.counted - self.added_up:
                message = f"this changes the total of {name}, but only its faces are read, and they stay as they are"
                hint = 'change the roll that is needed instead, with "improve" or "worsen"'
                yield Hole("no-effect", op.span, site.about, message, hint)

    def _modifiers_in_vain(self) -> Iterator[Hole]:
        """`reduce Shots by 1`, where Shots is a stat that is dice."""
        for site in self.survey.sites(Let):
            stat = site.op.value
            roll = next((op for op in site.routine.ops[site.pc :] if isinstance(op, RollDice)), None)
            if isinstance(stat, WithOtherParts) and isinstance(bonus := stat.args[2], Modified) and roll:
                is_only_counted = roll.span == site.op.span and roll.variable.name in self.counted - self.added_up
                for modifier in bonus.modifiers if is_only_counted else ():
                    message = f"this changes the total of {roll.name}, but only its faces are read"
                    hint = 'for more or fewer dice, write the amount like "1 die"'
                    yield Hole("no-effect", modifier.span, modifier.rule, message, hint)

    def _totals_against_a_face(self) -> Iterator[Hole]:
        for test in self.comparisons:
            total, face = test.args
            if _is_an_unsaid_total(total) and isinstance(face, Constant):
                name, pool = total.span.text, total.args[0]
                is_counted = isinstance(pool, Variable) and pool.name in self.counted
                if is_counted and 1 <= face.value <= self.highest_face.get(_pool_of(pool), 0):
                    message = f"this compares the total of {name}, though the rules count its dice one by one"
                    hint = f'write "any {name} showing {face.span.text}", or "total of {name}"'
                    yield Hole("unclear-roll", test.span, name, message, hint)

    def _totals_taken_for_naturals(self) -> Iterator[Hole]:
        """`attack is 1`, after `roll d10 + Fight as attack`"""
        boosted = {
            op.variable.name for site in self.survey.sites(Assign) if isinstance((op := site.op).value, WithBonus)
        }
        extremes: dict[Name | None, set[int]] = defaultdict(set)
        for roll in (site.op for site in self.survey.sites(RollDice)):
            if (dice := _how_many(roll.handful)) and (roll.extras or roll.variable.name in boosted):
                extremes[roll.variable.name] |= {dice, dice * roll.handful.type.faces}
        for test in (test for test in self.comparisons if test.how == "is" and " is " in test.span.text):
            total, number = test.args
            if not (_is_an_unsaid_total(total) and isinstance(number, Constant)):
                continue
            if number.value in extremes[pool := _pool_of(total.args[0])]:
                name = total.span.text
                message = f"this compares the total of {name}, with what is added to the dice"
                natural = f'"showing", as in "any {name} showing {self.highest_face.get(pool, number.span.text)}"'
                hint = f'for a natural roll use {natural}; or write "total of {name}"'
                yield Hole("unclear-roll", test.span, name, message, hint)

    def _faces_that_were_shifted(self) -> Iterator[Hole]:
        """`showing 6`, after `add 1 to each of`"""
        for shift in self.survey.sites(Assign):
            if not any(isinstance(part, Shifted) for part in shift.op.value.args):
                continue
            yield from _lost_by_a_reroll(shift)
            pool = shift.op.variable.name
            for test in (
                part for op in _until_rolled_again(shift) for part in walk(op.reads()) if isinstance(part, Showing)
            ):
                face = test.args[1]
                if isinstance(face, Constant) and face.type != TARGET_ROLL and _pool_of(test) == pool:
                    message = f'this is the face after "{shift.op.span.text}", and not the one that was rolled'
                    hint = f'count them with "let" before that line; for that face or more, write {face.span.text}+'
                    yield Hole("unclear-roll", test.span, shift.about, message, hint)


def _lost_by_a_reroll(shift: Found[Assign]) -> Iterator[Hole]:
    for op in _until_rolled_again(shift):
        if isinstance(op, Reroll) and op.variable.name == shift.op.variable.name:
            message = f'a die loses this when it is rolled again by "{op.span.text}"'
            hint = 'make the change after the re-rolls; or "improve" or "worsen" the roll that is needed'
            yield Hole("no-effect", shift.op.span, shift.about, message, hint)
            return


def _until_rolled_again(change: Found[Assign]) -> Iterator[Op]:
    name, later = change.op.variable.name, change.routine.ops[change.pc + 1 :]
    return takewhile(lambda op: not (isinstance(op, RollDice) and op.variable.name == name), later)

from fractions import Fraction
from random import Random

import icepool
import pytest
from brute_force import as_if_large, as_if_small
from support import yard

import rulelang


def duel(*lines):
    header = "state of models:\n    Spare: dice\naction Duel:\n    choose target from enemies\n"
    return yard(header + "".join(f"    {line}\n" for line in lines))


def chances(die):
    return {value: die.probability(value) for value in die.outcomes()}


CHANGES = [
    "keep best {few} of {pool}",
    "keep worst {few} of {pool}",
    "keep {pool} showing less than {face}",
    "keep {pool} showing {face}+",
    "treat {face}s as {few}s in {pool}",
    "discard best 1 of {pool}",
    "{who} discards one of {pool}",
    "increase {pool} by 1",
    "{who} chooses call from 2 to 3\n    increase target's Hurt by number of {pool} showing call",
    "set Spare to {pool}\n    roll 2d3 as {pool}\n    choose call from 2 to 3\n    keep Spare showing call",
    "set Spare to best {few} of {pool}",
    "set Spare to {pool}",
    "keep worst 1 of {pool} in Spare",
    "keep {pool} showing {face} in {other}",
    "reroll Spare showing 1",
    "if any {pool} showing {face}: roll 2d5 as Spare",
    "repeat 2 times:\n        set Spare to {pool}\n        roll 2d3 as {pool}",
]
SCORES = [
    "total of {pool}",
    "total of best {few} of {pool}",
    "total of worst 1 of Spare",
    "total of Spare - total of {pool} showing {face}+",
    "number of {pool} showing {face}",
    "number of {pool} showing (2 or 4)",
    "number of {pool} showing less than (total of best 1 of {other})",
    "number of matching {pool}",
    "number of faces of best 2 of {pool}",
]


@pytest.mark.parametrize("seed", range(40))
def test_veiled_dice_give_the_odds_that_listed_dice_do(seed):
    random = Random(seed)

    def filled(line):
        pool, other = random.sample(["mine", "yours"], 2)
        who = random.choice(["it", "target"])
        return line.format(pool=pool, other=other, face=random.randint(2, 4), few=random.randint(1, 3), who=who)

    lines = [f"roll {random.choice(['3d5', '4d4'])} as mine", "roll 2d4 as yours"]
    lines += map(filled, random.sample(CHANGES, random.randint(0, 3)))
    lines += [f"increase target's Hurt by {filled(score)}" for score in random.sample(SCORES, 2)]
    game = duel(*lines)
    with as_if_small():
        listed = rulelang.odds(game, "Duel")
    with as_if_large():
        veiled = rulelang.odds(game, "Duel")
    assert veiled.mean == listed.mean, lines
    assert veiled.distribution == listed.distribution or any("discards" in line for line in lines), lines


def test_the_best_of_twenty_dice():
    game = duel("roll 20d10 as throw", "set target's Hurt to total of best 3 of throw")
    expected = icepool.d10.pool(20).highest(3).sum()
    assert rulelang.odds(game, "Duel", limit=5_000).distribution == chances(expected)


def test_a_total_and_then_a_count_of_the_same_twenty_dice():
    game = duel("roll 20d6 as throw", "set target's Hurt to total of throw + 10 * (number of throw showing 6)")
    assert rulelang.odds(game, "Duel", limit=5_000).distribution == chances(20 @ icepool.d6.map({6: 16}))


def test_two_pools_of_d20s_face_to_face():
    game = duel(
        "roll 6d20 as mine",
        "roll 5d20 as yours",
        "set target's Hurt to 6 - number of mine showing less than (total of best 1 of yours + 1)",
    )
    expected = icepool.d20.highest(5).map(lambda top: 6 @ (icepool.d20 > top))
    found = rulelang.odds(game, "Duel", limit=5_000)
    assert found.distribution == {value: chance for value, chance in chances(expected).items() if chance}
    assert found.mean == Fraction(273_999, 320_000)

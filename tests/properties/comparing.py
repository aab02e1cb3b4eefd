"""Pairs forms with places, and compares the arena's play under two texts."""

from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

import pytest
from fuzz.fuzzing import SCALE
from properties.arena import battle, position, real_table
from properties.playing import transcript
from support import compiled, opened

from rulelang.analysis.checker import find_holes

# Each holds, or fails, wherever it stands. The second reads a stat, which rules may modify.
TRUE_AND_FALSE = [
    ("round is at least 0", "round is below 0"),
    ("no models with a Might above 99", "any models with a Might above 99"),
]
_SCENARIOS = (battle, position, real_table)
_TRIES = 18


def each_in_each(forms, places):
    """Runs a test with `form` and `place`. Each form and each place is tried, and RULELANG_FUZZ=100 tries each pair."""
    pairs = [(form, place) for form in forms for place in places if form.needs not in place.lacks]
    Random(0).shuffle(pairs)
    wanted, sample = dict.fromkeys([*forms, *places], ceil(SCALE)), {}
    for needed in (all, any):  # pairs that are new in both ways come first, which keeps the sample small
        for pair in pairs:
            if pair not in sample and needed(wanted[part] > 0 for part in pair):
                sample[pair] = f"{pair[1]} | {pair[0]}"
                wanted |= {part: wanted[part] - 1 for part in pair}
    return pytest.mark.parametrize(("form", "place"), list(sample), ids=list(sample.values()))


def some_of(ways, random):
    return random.sample(ways, min(len(ways), ceil(2 * SCALE)))


@lru_cache(maxsize=256)
def play(rules, holder, seed, swapped=False):
    scenario = _SCENARIOS[seed % len(_SCENARIOS)](holder)
    if swapped:
        scenario["sides"].reverse()
    return transcript(opened(scenario, rules), seed)


def warnings(rules, *kinds):
    return [finding for finding in find_holes(compiled(rules)) if finding.kind in kinds]


class Trial(NamedTuple):
    """A battle in which some line makes a difference."""

    holder: tuple[str, str] | None
    seed: int
    with_it: list
    without_it: list

    def play(self, rules, swapped=False):
        return play(rules, self.holder, self.seed, swapped)


def trial_of(text, place):
    """None if the line makes no difference in any battle that is tried."""
    first = Random(f"{text} {place}").randrange(len(_SCENARIOS) * ceil(SCALE))
    for seed in range(first, first + _TRIES):
        with_it, without_it = (play(place.rules(lines), place.holder, seed) for lines in (text, ""))
        if with_it != without_it:
            return Trial(place.holder, seed, with_it, without_it)
    return None

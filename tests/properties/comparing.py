"""Pairs forms with places, and compares the arena's play under two texts."""

from collections import Counter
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
    """Runs a test with `form` and `place`, on a seeded sample of the pairs. RULELANG_FUZZ=100 tries them all.

    The usual sample has each form, and each slot and heading that a place is made of.
    """
    pairs = [(form, place) for form in forms for place in places if form.needs not in place.lacks]
    Random(0).shuffle(pairs)
    tried, sample = Counter(), []
    for enough in (all, any):  # pairs that are new in every way come first, which keeps the sample small
        for form, place in pairs:
            parts = [form, *place.parts]
            if enough(tried[part] < SCALE for part in parts) and not tried[form, place]:
                sample.append(pytest.param(form, place, id=f"{place} | {form}"))
                tried.update([*parts, (form, place)])
    return pytest.mark.parametrize(("form", "place"), sample)


def some_of(ways, random):
    return random.sample(ways, min(len(ways), ceil(SCALE)))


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

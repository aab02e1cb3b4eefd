"""Odds the slow and sure way, and ways to turn the methods for large questions on and off."""

import math
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from itertools import product
from unittest.mock import patch

from rulelang.analysis.odds import budget, rolling
from rulelang.game import state_of


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def enumerated(game, measure, side="Red"):
    """Every face of every die, and every option, through the public game. Nothing is merged."""
    prompt = game.prompt
    if len(state_of(game).frames) == 1 or prompt.kind == "over":
        return {measure(game): Fraction(1)}
    answers = product(range(1, prompt.die + 1), repeat=prompt.dice) if prompt.expects == "faces" else prompt.options
    outcomes = []
    for answer in answers:
        (branch := game.copy()).answer(answer)
        outcomes.append(enumerated(branch, measure, side))
    if prompt.kind == "choice":
        return (max if prompt.side == side else min)(outcomes, key=mean)
    chances = Counter()
    for outcome in outcomes:
        chances.update({value: chance / len(outcomes) for value, chance in outcome.items()})
    return dict(chances)


def as_if_small():
    return patch.object(budget, "_SMALL", math.inf)


@contextmanager
def as_if_large():
    """Every roll of several dice is veiled, and like models are sorted from the start."""
    with patch.object(budget, "_SMALL", -1), patch.multiple(rolling, _FEW_CLASSES=0, _FEW_OUTCOMES=0):
        yield

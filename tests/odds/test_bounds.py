"""Stopping at an option that cannot be bettered changes no answer."""

import math

import pytest
from support import yard

from rulelang.analysis.odds import odds
from rulelang.analysis.odds.bounds import Bounds

DUEL = """\
measure Taken: change in (target's Hurt, at most target's Might)
measure Felled: target's Hurt is at least 3
action Probe:
    choose target from models
    repeat 3 times:
        roll 1 die as luck
        choose one:
            option Hit: increase target's Hurt by 1
            option Gamble:
                if luck is 4+: increase target's Hurt by 2
        first enemy chooses one:
            option Stand: nothing
            option Rest:
                if luck is 6: reduce target's Hurt by 1
"""


@pytest.mark.parametrize("measure", ["Taken", "Felled"])
def test_the_odds_are_those_of_trying_every_option(measure, monkeypatch):
    game = yard(DUEL)
    cut = odds(game, "Probe", measure)
    monkeypatch.setattr(Bounds, "unbeatable", lambda *args: math.inf)
    assert cut.distribution == odds(game, "Probe", measure).distribution

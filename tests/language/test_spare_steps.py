"""A step that says `skip unless hooked`."""

import pytest
from support import hurt, play, yard

from rulelang import RulesError

SPARE = """\
step Spare:
    skip unless hooked
    step Inner: nothing
    increase Hurt by 1
action Probe:
    do Spare
    do Spare
"""


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", 0),
        ("rule Hook:\n    after Spare: nothing\n", 2),
        ("rule Hook:\n    before Inner: nothing\n", 2),
        ("state of models:\n    Mark: a number, resets after Inner\n", 2),
        ("house rule Club:\n    replace step Inner:\n        increase Hurt by 10\n", 22),
    ],
)
def test_it_runs_only_if_a_rule_has_a_use_for_it(more, expected):
    game = yard(SPARE + more)
    before = hurt(game, "ann")
    play(game, "Probe")
    assert hurt(game, "ann") - before == expected


def test_its_mistakes_are_found_though_it_is_skipped():
    with pytest.raises(RulesError, match="Hrut"):
        yard(SPARE.replace("Hurt", "Hrut"))


def test_the_line_is_refused_anywhere_else():
    with pytest.raises(RulesError, match="cannot stand here"):
        yard("action Probe:\n    skip unless hooked\n")

"""A line under a role is that party's, whoever "it" is where the value is read."""

import pytest
from support import hurt, play, yard

from rulelang import RulesError

DUEL = """\
role when it duels: it during Duel
role when it is challenged: target during Duel
role in either role: it or target during Duel
define guard: 0
step Parry:
    increase Hurt by guard
action Duel:
    choose target from enemies
    increase target's Hurt by Might
    increase Hurt by target's Might
    target does Parry
"""


def hurts(role, line, holder):
    """Of ann, who starts the duel, and of bob. Both are 2 with no rule."""
    game = yard(DUEL, f"rule Keen for models:\n    {role}:\n        {line}\n", **{holder: {"traits": ["Keen"]}})
    play(game, "Duel")
    if game.prompt.name == "target":
        play(game, "bob")
    return hurt(game, "ann"), hurt(game, "bob")


@pytest.mark.parametrize(
    ("role", "line", "red_has_it", "blue_has_it"),
    [
        ("when it duels", "increase Might by 1", (2, 3), (2, 2)),
        ("when it is challenged", "increase Might by 1", (2, 2), (3, 2)),
        ("in either role", "increase Might by 1", (2, 3), (3, 2)),
        ("when it duels", "increase guard by 5", (2, 7), (2, 2)),
        ("when it is challenged", "increase guard by 5", (2, 2), (2, 7)),
        ("when it duels", "after Parry: increase Hurt by 5", (7, 2), (2, 2)),
        ("when it is challenged", "after Duel: increase Hurt by 5", (2, 2), (2, 7)),
    ],
)
def test_a_line_holds_only_for_the_party_that_has_the_rule(role, line, red_has_it, blue_has_it):
    assert (hurts(role, line, "red"), hurts(role, line, "blue")) == (red_has_it, blue_has_it)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rule Keen for models:\n    when it duel:\n        increase Might by 1\n", "when it duels"),
        ("role when it duels: target during Duel\n", "declared twice"),
        ("action Probe:\n    when it duels:\n        nothing\n", "stands in a rule"),
    ],
)
def test_a_mistake_with_a_role_is_named(text, message):
    with pytest.raises(RulesError, match=message):
        yard(DUEL, text)

"""The invented samples, and a designer's own cards beside them."""

import pytest
from support import POSITIONS, model, play

import rulelang
from rulelang.data import SHIPPED
from rulelang.files.rules import game_sources, load_program
from rulelang.files.text import Files

OWN_CARDS = """\
card Last Stand for the game:
    counts as Mission
    after Battle:
        for each side: increase VP by number of its operatives

card Open Ground for the game:
    counts as Killzone

card Stay Together for sides:
    counts as Tac Op
    its Archetype is Guard
    after Battle:
        increase VP by 1

card Lone Card for sides:
    counts as Tac Op
    its Archetype is Stealth

card War Cry for sides:
    counts as Strategic Ploy
    its Cost is 1
    during Fight:
        increase Attacks by 1

card Spare Boots for models:
    counts as Equipment
    its Cost is 2
    increase Movement by 1"
"""


def test_the_rosters_use_every_weapon_and_model_trait():
    declared = load_program(game_sources(SHIPPED / "kill-team", Files())).book.traits
    models = [model for side in rulelang.Game.open("kill-team").view()["sides"] for model in side["models"]]
    used = {("model", trait) for model in models for trait in model["traits"]}
    used |= {("weapon", trait) for model in models for weapon in model["weapons"] for trait in weapon["traits"]}
    assert used == {(kind, name) for kind, name in declared if kind in ("model", "weapon")}
    assert len(used) == 29  # 26 special rules, as Stun has two rows, and Leader, Ranged and Melee


def test_a_designers_own_cards_are_offered_and_take_effect(tmp_path):
    cards = tmp_path / "my-cards.rules"
    cards.write_text(OWN_CARDS)
    game, player = rulelang.Game.open("kill-team", house_rules=[cards], seed=1), rulelang.bot("random", seed=1)
    wanted = [
        ("mission", "Last Stand"),
        ("killzone", "Open Ground"),
        ("archetype", "Guard"),
        ("tac op", "Stay Together"),
        ("option", "Take Equipment"),
        ("item", "Spare Boots"),
        ("option", "Play A Ploy"),
        ("ploy", "War Cry"),
    ]
    while wanted and game.prompt.kind != "over":
        offered = {(game.prompt.name, option.id) for option in game.prompt.options}
        assert ("archetype", "Stealth") not in offered  # it has fewer than six cards
        game.answer(wanted.pop(0)[1] if wanted[0] in offered else player(game))
    assert not wanted
    view = game.view()
    assert view["cards"] == ["Last Stand", "Open Ground"]
    assert not view["markers"]
    assert any("War Cry" in side["cards"] for side in view["sides"])
    assert any("Spare Boots" in model["cards"] for model in view["sides"][0]["models"])


def duel(house_rule, tmp_path, *answers):
    (tmp_path / "club.rules").write_text("house rule Club:\n" + "".join(f"    {line}\n" for line in house_rule))
    game = rulelang.Game.open(POSITIONS / "duel.yaml", [tmp_path / "club.rules"], dice="manual")
    play(game, "Shoot", *answers)
    return model(game, "grunt")["state"]["Wounds Lost"]


def test_an_action_in_the_middle_of_a_shot_leaves_its_hits(tmp_path):
    dodging = ["before Defence:", "    may perform Dash for free"]
    assert duel(dodging, tmp_path, [6, 4, 1, 1], "Dash", "east", [1, 1, 1]) == 7


@pytest.mark.parametrize(("verb", "wounds"), [("improve", 7), ("worsen", 4)])
def test_a_1_fails_and_a_6_hits_whatever_changes_the_hit_roll(verb, wounds, tmp_path):
    assert duel([f"{verb} hit roll by 9"], tmp_path, [6, 2, 1, 1], [1, 1, 1]) == wounds

"""Grants and named dice as players meet them: in refusals, views, and the questions of a real table."""

from squads import BARROW, field
from support import action, model, play, played

from rulelang import Game

AURA = """\
trait Keen for models
rule Banner for models:
    friends within 4" gain Keen
action Rally for units:
    choose caller from its Keen models
    nothing
"""


def test_any_and_no_ask_about_named_faces():
    rules = """\
        die Fray: Hit, Blank
        action Brawl for units:
            roll 1 Fray die as fray
            if any fray showing Hit: announce "some"
            if no fray showing Hit: announce "none"
    """
    assert [play(field(rules), "Brawl", face)[-1].split()[0] for face in ("Hit", "Blank")] == ["some", "none"]


def test_saltmarch_does_not_wait_for_a_neutral_units_orders(tmp_path):
    (tmp_path / "wilds.rules").write_text(
        "house rule Wilds:\n    neutral side Wilds\n    after Muster: first unit joins Wilds\n"
    )
    assert played(Game.open("saltmarch", [tmp_path / "wilds.rules"], seed=1)).prompt.kind == "over"


def test_a_refusal_does_not_recite_the_grants_that_do_not_hold():
    assert action(field(AURA), "Rally").reasons[0].detail.endswith("a2 is not Keen, and a3 is not Keen")


def test_a_named_newcomer_can_open_an_action():
    rules = """\
        rule Wolf for models:
            measures 1" by 1"
            its Speed is 6"
        action Summon for units:
            place a new Wolf as wolf:
                must be within 1" of any marker
    """
    assert action(field(rules), "Summon").status == "illegal"


def test_a_weapon_that_is_lent_on_a_secret_condition_does_not_show():
    rules = """\
        state of sides:
            Armed: yes or no, secret, starts yes
        rule Sling for weapons:
            its Shots is 2
        rule Cache:
            while Armed:
                it gains a Sling
    """
    game = field(rules)
    assert [weapon["id"] for weapon in model(game, "a1")["weapons"]] == ["Rifle"]


def test_a_real_table_asks_what_a_grant_or_a_table_hangs_on(tmp_path):
    digger = "stats: {Pace: 4, Aim: 2}, weapons: [{name: Bow, stats: {Shots: 1, Bands: {6: 1}}}]"
    red = f"[{{id: abe, unit: diggers, {digger}}}, {{id: ann, unit: diggers, traits: [Banner], {digger}}}]"
    sides = f"[{{name: Red, models: {red}}}, {{name: Blue, models: [{{id: bea, {digger}}}]}}]"
    (tmp_path / "real.yaml").write_text(f"rules: {BARROW}\nsides: {sides}\nstart: {{active: diggers}}\n")
    game, asked = Game.open(tmp_path / "real.yaml", seed=1), []
    game.answer("Volley")
    while game.prompt.name != "action":
        asked += [game.prompt.text] * (game.prompt.kind == "question")
        game.answer(3 if game.prompt.expects == "number" else game.prompt.options[0].id)
    assert any("distance to" in text for text in asked) and any('friends within 4"' in text for text in asked)
    assert not any("Bands" in text or "showing" in text for text in asked), asked

"""Facing, templates and floors at the terminal."""

import json

import pytest
from command_line import run
from support import YARD, yard_scenario

MORE = """
rule Nimble:
    allow Climbing or Dropping for 0"
action Wheel:
    turn up to 90 degrees
action Lob:
    choose a point within 8" as aim
    for each model under a 3" circle on aim: increase Hurt by 1
"""
LOFT = [
    {"id": "loft", "elevation": 3, "height": 0.5, "rectangle": [[3, 6.5], [9, 10]]},
    {"id": "post", "height": 3, "rectangle": [[8.5, 9.5], [9, 10]]},
]


@pytest.fixture
def play(tmp_path):
    (tmp_path / "yard.rules").write_text(YARD + MORE)
    (tmp_path / "battle.yaml").write_text(json.dumps(yard_scenario(rules=".", terrain=LOFT, red={"facing": "east"})))
    return lambda *typed: run("play", tmp_path, typed=typed).out


def test_a_model_turns_within_its_limit_and_the_map_shows_it(play):
    out = play("Wheel", "west", "n")
    assert "R1>" in out and "Refused" in out and "ann turns to face north" in out and "R1^" in out


def test_a_template_is_tried_before_it_is_laid(play):
    tried = play("Lob", "aim 8, 5")
    assert "+ template" in tried and "bob's Hurt" not in tried
    assert "bob's Hurt: 1" in play("Lob", "8, 5")


@pytest.mark.parametrize(("point", "where"), [("5, 8", "under loft"), ("5, 8, 3.5", "on loft")])
def test_a_third_number_picks_a_floor(play, point, where):
    out = play("Walk", point, "show ann")
    assert "3.5 for loft" in out and where in out


def test_a_referee_turns_a_model(play):
    assert "The referee turns bob to face south" in play("turn bob south")

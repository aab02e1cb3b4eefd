"""Two games that differ only in one side's secrets must look the same to everyone else."""

import json
from random import Random

import pytest

import rulelang

RAID = ["Cut Off The Head", "Thin The Ranks", "Break Through", "Leave Them Bleeding", "Close Quarters", "First Blood"]
OTHER_RAID = ["Smash And Grab", *RAID[1:]]
GUARD = ["Hold The Line", "Keep The Chief Safe", "High Ground", "Wide Cordon", "Bring Them Home", "Man The Barricades"]

# Small teams on a bare table, as a view searches for every path that its prompt suggests.
SKIRMISH = """\
rules: kill-team
table: {width: 30, depth: 22}
terrain:
  - {id: litter, traits: [Insignificant], outline: [[14, 1], [16, 1], [16, 2], [14, 2]]}
profiles:
  Trooper:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 7}
    weapons:
      - {name: Rifle, stats: {Attacks: 4, Skill: 3+, Normal Damage: 2, Critical Damage: 3}, traits: [Ranged]}
sides:
  - {name: Red, models: [{id: red, profile: Trooper, count: 2}]}
  - {name: Blue, models: [{id: blue, profile: Trooper, count: 2}]}
"""


@pytest.fixture
def skirmish(tmp_path):
    path = tmp_path / "skirmish.yaml"
    path.write_text(SKIRMISH)
    return path


def secrets(archetype="Raid", shortlist=RAID, draws=RAID, keep=0, plan="Fortify"):
    """A side's secret answers, in the order in which they are asked for."""
    pairs = [draws[start : start + 2] for start in (0, 2, 4)]
    return [archetype, *shortlist, *(card for pair in pairs for card in (*pair, pair[keep])), plan]


VARIANTS = {
    "archetype": secrets("Guard", GUARD, GUARD),
    "shortlist": secrets(shortlist=OTHER_RAID, draws=OTHER_RAID),
    "draws": secrets(draws=RAID[::-1]),
    "kept": secrets(keep=1),
}


def seen_by(game, side, since=0):
    events = [event.as_data() for event in game.events(side)[since:]]
    return json.dumps([game.view(side), events])


class Twins:
    """Plays two games in step. `keeper` gives each its own secrets, and reveals no Tac Op."""

    def __init__(self, scenario, keeper, scripts, seed):
        self.games = [rulelang.Game.open(scenario, seed=seed, dice="manual") for _ in scripts]
        self.keeper, self.scripts, self.random = keeper, [list(script) for script in scripts], Random(seed)
        self.watchers = {side: 0 for side in (None, *self.games[0].sides) if side != keeper}

    @property
    def prompt(self):
        return self.games[0].prompt

    def step(self):
        if self.prompt.secret and self.prompt.side == self.keeper:
            answers = [script.pop(0) if script else "none" for script in self.scripts]
        else:
            answer = self.prompt.at_random(self.random)
            answers = [getattr(answer, "id", answer)] * 2
        for game, answer in zip(self.games, answers, strict=True):
            game.answer(answer)

    def assert_alike(self):
        for side, since in self.watchers.items():
            assert seen_by(self.games[0], side, since) == seen_by(self.games[1], side, since), (side, self.prompt)
            self.watchers[side] = len(self.games[0].events(side))

    def differ_for(self, side):
        return seen_by(self.games[0], side) != seen_by(self.games[1], side)


@pytest.mark.parametrize(
    ("variant", "keeper", "seed"),
    [("archetype", "Red", 1), ("shortlist", "Blue", 2), ("draws", "Red", 3), ("kept", "Blue", 4)],
)
def test_tac_ops_stay_secret_until_they_are_revealed(skirmish, variant, keeper, seed):
    twins = Twins(skirmish, keeper, [secrets(), VARIANTS[variant]], seed)
    while twins.prompt.kind != "over":
        twins.step()
        twins.assert_alike()
    assert twins.scripts == [[], []]
    assert twins.differ_for(keeper)


@pytest.mark.parametrize("plan", ["Infiltrate", "Recon"])
def test_the_first_scouting_pick_is_hidden_until_the_second_is_made(skirmish, plan):
    twins = Twins(skirmish, "Red", [secrets(), secrets(plan=plan)], seed=5)
    while twins.scripts[0]:
        twins.step()
        twins.assert_alike()
    assert (twins.prompt.name, twins.prompt.side) == ("Secret Plan", "Blue")
    assert twins.differ_for("Red")
    twins.step()
    assert [game.view("Blue")["sides"][0]["state"]["Plan"] for game in twins.games] == ["Fortify", plan]


def test_revealing_a_tac_op_shows_that_one_and_no_other(skirmish):
    twins = Twins(skirmish, "Blue", [secrets(), secrets()], seed=6)
    while twins.scripts[0] or not (twins.prompt.secret and twins.prompt.side == "Blue"):
        twins.step()
    game = twins.games[0]
    game.answer({"option": "Reveal A Tac Op", "tac op": "Break Through"})
    public = [event.text for event in game.events("Red") if event.only_for is None]
    assert [card for card in RAID if any(card in text and "Blue" in text for text in public)] == ["Break Through"]
    assert [card for card in game.view("Red")["sides"][1]["cards"] if card in RAID] == ["Break Through"]

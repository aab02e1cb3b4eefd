"""Two games that differ only in one side's secrets must give everyone else the very same replies."""

from random import Random

import pytest
from http_server import ok, refused, shared_server, yard_files

SKIRMISH = """\
rules: kill-team
table: {width: 30, depth: 22}
terrain:
  - {id: litter, traits: [Insignificant], outline: [[14, 1], [16, 1], [16, 2], [14, 2]]}
profiles:
  Trooper:
    stats: {Movement: 6, APL: 2, GA: 1, Defence: 3, Save: 4+, Wounds: 7}
sides:
  - {name: Red, models: [{id: red, profile: Trooper}]}
  - {name: Blue, models: [{id: blue, profile: Trooper}]}
"""
PLOT = """\
state of sides:
    Hand: a number, secret
action Plot:
    in secret:
        choose victim from enemies + it
        if victim is it:
            choose second victim from enemies + it
        choose third victim from enemies + it
        roll 1 die as luck
        set its side's Hand to total of luck
"""
SEED = 918273645546372


def replies(game, who):
    """All that a token can get without changing the game."""
    version = game.state(who)["version"]
    found = [
        *(game.get(who, path) for path in ("", "/events", "/actions", "/save")),
        game.post(who, "/answer", version=version, answer="no such option"),
        game.post(who, "/answer", version=-1, answer="no such option"),
        game.post(who, "/path", path=[-5, -5]),
    ]
    if not found[0].json()["may_answer"]:
        found.append(game.post(who, "/odds", action="Shoot"))
    if not found[0].json()["may_undo"]:
        found.append(game.post(who, "/undo", version=version, confirm=True))
    return [(reply.status_code, reply.text) for reply in found]


def test_a_whole_kill_team_set_up_gives_away_nothing():
    body = {"scenario": "a.yaml", "files": {"a.yaml": SKIRMISH}, "seed": SEED}
    games, random, secrets = [shared_server().create(**body) for _ in range(2)], Random(1), []
    while (view := games[0].state()["view"])["round"] == 0:
        side, is_secret = view["prompt"]["side"], view["prompt"]["name"] == "secret"
        options = [[o["id"] for o in game.state(side)["view"]["prompt"]["options"]] for game in games]
        answers = [random.choice(options[0])] * 2
        # The scouting picks are revealed together, so only the Tac Ops can differ to the end.
        if is_secret and side == "Red" and "Fortify" not in options[0]:
            answers = [options[0][0], options[1][-1]]
            secrets.append(answers)
        for game, answer in zip(games, answers, strict=True):
            ok(game.answer(side, answer))
        seen = [replies(game, "Blue") for game in games]
        assert seen[0] == seen[1]
        assert str(SEED) not in str(seen)
    assert len(secrets) == 10 and all(one != other for one, other in secrets[:2])
    assert replies(games[0], "spectator") == replies(games[1], "spectator")
    assert games[0].log("Red") != games[1].log("Red")


@pytest.fixture
def plotting():
    return lambda: shared_server().create(**yard_files(PLOT), dice="manual", steps=[{"answer": "Plot"}])


def test_versions_and_cursors_do_not_count_secret_answers(plotting):
    games = plotting(), plotting()
    for game, answers in zip(games, (["ann", "bob", "bob", [1]], ["bob", "ann", [6]]), strict=True):
        for answer in answers:
            ok(game.answer("Red", answer))
    assert replies(games[0], "Blue") == replies(games[1], "Blue")
    assert games[0].state("Red")["version"] == games[1].state("Red")["version"] + 1


def test_the_host_is_warned_of_a_secret_roll_without_seeing_it(plotting):
    game = plotting()
    for answer in ("bob", "bob", [5]):
        ok(game.answer("Red", answer))
    (warning,) = refused(game.change("host", "/undo"), 409, "unconfirmed")["crosses"]
    assert (warning["text"], warning["data"]) == ("Red has seen something in secret", {})
    (roll,) = refused(game.change("host", "/undo?side=Red"), 409, "unconfirmed")["crosses"]
    assert roll["data"]["faces"] == [5]


def test_looking_ahead_to_a_move_reads_no_secret():
    sneak = 'action Sneak:\n    for each side:\n        increase Score by Hand\n    move up to 2"\n'
    game = shared_server().create(**yard_files(PLOT, sneak))
    moves = {action["name"]: action["move"] for action in ok(game.get("Red", "/actions"))["actions"]}
    assert moves["Sneak"] is None and moves["Walk"]["allowance"] == 4


def test_a_refusal_that_reads_a_secret_is_not_shown_to_the_other_side():
    bluff = "action Bluff:\n    only if its side's Hand is 1\n    nothing\n"
    edits = [[{"thing": "Red", "name": "Hand", "value": hand}] for hand in (1, 77)]
    one, other = (shared_server().create(**yard_files(PLOT, bluff), steps=steps) for steps in edits)
    assert replies(one, "Blue") == replies(other, "Blue")

"""What prompts, options and the log tell a player who has not read the rules."""

import random

import pytest
import shapely
from support import GAMES, YARD, opened, play, yard, yard_scenario

import rulelang

SHOP = """\
stats of cards:
    Cost: a number
state of sides:
    Gold: a number, starts 5
card Boots for models:
    says "Speed is 1" more, for {Cost} Gold."
    its Cost is 1
    increase Speed by 1"
card Helm for models:
    its Cost is 3
    while Hurt is above 0:
        increase Might by 1
action Shop:
    may choose repeatedly:
        option Buy:
            says "Buy for {bearer}."
            choose item from cards
                says "Pick an item"
            choose bearer from models
            costs item's Cost in Gold
            not if bearer is holding item
            give item to bearer
"""


def gold(amount):
    return [{"thing": "Red", "name": "Gold", "amount": amount}]


def probe(lines, more="", **scenario):
    game = yard(f"{more}\naction Probe:\n" + "".join(f"    {line}\n" for line in lines.splitlines()), **scenario)
    game.answer("Probe")
    return game


def option(game, id):
    return next(option for option in game.prompt.options if option.id == id)


# ---- Prompts and options


def test_a_purchase_shows_its_wording_its_cost_and_what_is_left():
    game = yard(SHOP)
    game.answer("Shop")
    buy = option(game, "Buy")
    assert (buy.kind, buy.text, buy.cost, buy.cost_varies) == ("option", "Buy for bearer.", gold(1), True)
    game.answer("Buy")
    assert (game.prompt.text, game.prompt.step, game.prompt.left) == ("ann, Buy: Pick an item", "Buy", gold(5))
    assert [(o["kind"], o["text"], o["cost"]) for o in game.view("Red")["prompt"]["options"]] == [
        ("card", 'Speed is 1" more, for 1 Gold.', gold(1)),
        ("card", "while Hurt is above 0: increase Might by 1", gold(3)),
    ]
    game.answer("Helm")
    assert (game.prompt.text, game.prompt.chosen) == ("ann, Buy: choose bearer (item: Helm)", {"item": "Helm"})
    assert play(game, "bob")[0] == "ann chooses Buy (item: Helm, bearer: bob); pays 3 Gold (2 left)"
    assert option(game, "Buy").text == "Buy for bearer."  # and not for bob, who was picked last time


def test_the_least_cost_is_of_what_can_be_picked():
    game = yard(SHOP.replace("not if bearer is holding item", "only if item's Cost is 3"))
    game.answer("Shop")
    assert (option(game, "Buy").cost, option(game, "Buy").cost_varies) == (gold(3), False)


def test_an_action_for_free_costs_nothing():
    game = probe("may perform Walk for free")
    assert option(game, "Walk").cost == []


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        ("repeat Might + 1 times:\n    choose foe from models", [(1, 3), (2, 3), (3, 3)]),
        ("set Hurt to 2\nrepeat Hurt times:\n    choose foe from models\n    set Hurt to 0", [(1, 2), (2, 2)]),
        ("choose 2 picks from 1 to 5", [(1, 2), (2, 2)]),
        ("for each pace among 1 to 3, in any order: nothing", [(1, 3), (2, 3)]),
    ],
)
def test_a_repeated_choice_says_how_far_it_has_got(lines, seen):
    game, found = probe(lines), []
    while game.prompt.name != "action":
        found.append(tuple(game.prompt.progress.values()))
        assert game.prompt.text.endswith("({} of {})".format(*found[-1]))
        game.answer(game.prompt.options[0])
    assert found == seen


@pytest.mark.parametrize(
    ("edit", "beside"),
    [
        ("amend action Rest:\n        costs 2 Energy", "costs 2 Energy"),
        ("amend action Rest:\n        remove not after Walk", '"not after Walk" is dropped'),
        ("replace action Rest:\n        set Hurt to 1", "it is now: set Hurt to 1"),
        ("after Rest: set Hurt to 1", "after Rest: set Hurt to 1"),
        ('replace define engaged: any enemy within 0"', 'define engaged: any enemy within 0"'),
        ('amend action Rest:\n        says "Sit down."\n        costs 2 Energy', None),
        ("amend action Walk:\n        costs 2 Energy", None),
    ],
)
def test_a_house_rules_change_is_shown_beside_wording_that_it_leaves(edit, beside):
    rest = 'action Rest:\n    says "Sit down."\n    costs 1 Energy\n    not after Walk or Strike\n    not engaged\n'
    game = opened(yard_scenario(), YARD + rest, f"house rule Mine:\n    {edit}\n")
    assert option(game, "Rest").text == "Sit down." + (f" [house rule Mine: {beside}]" if beside else "")


def test_wording_asks_a_real_table_nothing():
    rules = 'action Rest:\n    says "With {number of enemies within 2"} near, and {Might} Might."'
    game = yard(rules, table=None, red={"at": None}, blue={"at": None})
    assert option(game, "Rest").text == 'With number of enemies within 2" near, and 2 Might.'


def test_a_refusal_names_the_card_that_is_held():
    game = yard(SHOP)
    play(game, "Shop", "Buy", "Boots", "ann", "Buy")
    with pytest.raises(rulelang.IllegalAnswer, match="ann has Boots"):
        game.answer({"item": "Boots", "bearer": "ann"})


def test_a_move_shows_the_whole_sum_of_its_allowance():
    game = probe('move up to Speed + 2"', 'rule Mud:\n    reduce Speed by 1"')
    assert game.prompt.text == 'ann, Probe: move up to 5" (4 Speed - 1 Mud + 2 = 5")'


@pytest.mark.parametrize("name", GAMES)
def test_every_prompt_of_a_shipped_game_says_where_it_is_asked_and_of_whom(name):
    game, player = rulelang.Game.open(name, seed=1), rulelang.bot("random", 1)
    for _ in range(120):
        if (prompt := game.prompt).kind != "over":
            assert all([prompt.thing, prompt.step, prompt.file, prompt.line])
            if prompt.expects == "option":
                assert all(o.text for o in prompt.options if o.kind in ("card", "action", "option", "weapon"))
            game.answer(player(game))


# ---- The score


def scores(game, side=None):
    view = game.view(side)
    return view["score_name"], [one["score"] for one in view["sides"]]


def test_the_score_is_what_victory_first_ranks_by():
    assert scores(probe("set Score to 3")) == ("Score", [3, 0])
    assert scores(rulelang.Game.open("street-brawl", seed=1)) == ("Score", [0, 0])


def test_a_secret_score_is_shown_only_to_its_side():
    game = opened(yard_scenario(), YARD.replace("Score: a number", "Score: a number, secret"))
    assert scores(game, "Blue") == ("Score", [None, 0])


# ---- Rolls


@pytest.mark.parametrize(
    ("lines", "needed", "passed", "tail"),
    [
        ("set Hurt to number of luck showing Aim", 4, True, "; needs 4+: 1 of 2 pass"),
        ("set Hurt to number of luck showing less than 6+", 6, False, "; needs 6+: 0 of 2 pass"),
        ("set Hurt to number of luck showing 6+\nset Score to number of luck showing 2+", 2, True, ": 2 of 2 pass"),
        ("let mark be Aim + 1\nset Hurt to number of luck showing mark", 5, True, "; needs 5+: 1 of 2 pass"),
        ("if luck is 8+: nothing", 8, False, "; needs 8+: fails"),
        ("if luck is at most 9: nothing", 9, True, "; tested for at most 9: yes"),
        ('if luck is at most 9: nothing\n    says failure "Oh."', 9, False, "; needs above 9: fails"),
        ('if luck is at most 9: nothing\n    says success "Ah."', 9, True, "; needs at most 9: passes"),
        ('if not luck is above 9: nothing\n    says failure "Oh."', 9, False, "; needs above 9: fails"),
        ("if Tough: set Hurt to number of luck showing 2+", None, None, ": 2 5"),
        ("if Tough: nothing\notherwise: set Hurt to number of luck showing 2+", None, None, ": 2 5"),
        ("choose mark from 2 to 3\nset Hurt to number of luck showing at least mark", None, None, ": 2 5"),
        ("roll 1 die as other\nif luck is above other: nothing", None, None, ": 2 5"),
        ("roll 1 die as luck\nset Hurt to number of luck showing 3+", None, None, ": 2 5"),
        ("set Hurt to number of luck showing Knack", None, None, ": 2 5"),
    ],
)
def test_a_roll_says_what_it_needed_only_if_that_is_sure(lines, needed, passed, tail):
    game = probe(f"roll 2 dice as luck\n{lines}", "state of models:\n    Knack: a target roll, secret")
    assert game.prompt.needed == needed
    roll = game.answer([2, 5])[0]
    assert (roll.data["needed"], roll.data["passed"]) == (needed, passed)
    assert roll.text.endswith(tail)


def test_a_failed_test_is_told_in_the_designers_words():
    game = probe('roll 2 dice as nerve\nif nerve is at most 9:\n    says failure "{it} flees."\n    set Hurt to 1')
    assert play(game.copy(), [1, 4])[1:3] == ["Probe: 1 + 4 = 5 against 9; nerve fails", "ann flees."]
    assert play(game, [6, 4])[1:] == ["Probe: 4 + 6 = 10 against 9; nerve passes"]


def test_cover_shows_on_a_roll_that_hits_nothing():
    game = yard("rule Fog:\n    worsen Aim by 1")
    [_, roll] = play(game, "Strike", [1, 4])
    assert roll == "ann rolls 2d6 as blow: 1 4; needs 5+: 0 of 2 pass (dice from Might; 4 Aim + 1 Fog = 5+)"


def test_a_reroll_has_its_pool_and_says_which_die_was_replaced():
    game = yard('rule Lucky:\n    says "Try again."\n    after Blow: may reroll one of blow')
    play(game, "Strike", [1, 6])
    prompt = game.view("Red")["prompt"]
    assert [prompt[key] for key in ("pool", "needed", "rule", "help")] == [[1, 6], 4, "Lucky", "Try again."]
    data = game.answer("1") or game.answer([5])
    assert [data[0].data[key] for key in ("replaced", "faces", "pool", "successes")] == [[1], [5], [5, 6], 2]


def test_each_fighter_of_kill_team_rolls_against_its_own_skill():
    game = rulelang.Game.open("examples/positions/after-charge.yaml", dice="manual")
    game.set("grunt", "Wounds Lost", 6)
    game.answer({"action": "Fight", "weapon": "Blade", "target": "grunt"})
    first = game.prompt.needed
    game.answer([1] * game.prompt.dice)
    skill = {m["id"]: m["weapons"][-1]["stats"]["Skill"] for side in game.view()["sides"] for m in side["models"]}
    assert (first, game.prompt.needed) == (skill[game.view()["active"]], skill["grunt"] + 1)


# ---- Areas

WALL = [{"id": "wall", "outline": [[3, 6.5], [7, 6.5], [7, 7], [3, 7]], "height": 2, "traits": ["Low"]}]


@pytest.mark.parametrize(
    ("lines", "turned"),
    [
        ("move up to Speed", None),
        ('move up to Speed:\n    must not end within 1" of any enemy', None),
        ('place it:\n    must be within 2" of any Low terrain', 0),
        ('place a new Fence:\n    must be within 3" of any enemy', 90),
    ],
)
def test_the_area_holds_just_the_points_that_are_accepted(lines, turned):
    prompt = probe(lines, 'rule Fence for terrain:\n    measures 2" by 0.5" by 1"', terrain=WALL).prompt
    polygons = prompt.area() if turned is None else prompt.area(turned)
    area, rolls, seen = shapely.MultiPolygon([(p[0], p[1:]) for p in polygons]), random.Random(1), set()
    for point in (shapely.Point(rolls.uniform(0, 12), rolls.uniform(0, 11)) for _ in range(120)):
        if area.boundary.distance(point) > 0.25:
            try:
                is_legal = bool(prompt.accept({"at": point.coords[0], "turned": 90} if turned else point.coords[0]))
            except rulelang.IllegalAnswer:
                is_legal = False
            assert area.contains(point) == is_legal, point
            seen.add(is_legal)
    assert seen == {True, False}


def test_a_piece_to_place_has_a_size_and_its_options_a_turn():
    prompt = probe("place a new Fence", 'rule Fence for terrain:\n    measures 2" by 0.5" by 1"').prompt.as_data()
    assert prompt["size"] == {"length": 2, "width": 0.5, "height": 1, "round": False}
    assert {option["turned"] for option in prompt["options"]} == {0, 90}

"""Lines with one plain meaning, and that they do it."""

from contextlib import nullcontext
from textwrap import indent

import pytest
from squads import field
from support import YARD, hurt, model, opened, option_ids, play, value_of, yard, yard_scenario

from rulelang import IllegalAnswer


def test_a_roll_in_a_rule_for_terrain_is_made_by_the_model_that_met_it():
    rules = "rule Risky for terrain:\n    after Jump: roll 1 die as peril\naction Jump: nothing\n"
    pit = {"id": "pit", "traits": ["Risky"], "height": 1, "outline": [[1, 1], [2, 1], [2, 2]]}
    game = yard(rules, terrain=[pit], start={"active": "bob"}, dice="manual")
    game.answer("Jump")
    assert (game.prompt.side, game.prompt.text) == ("Blue", "bob, Risky: roll 1d6")


PLATED = """
step Denting means (victim) takes (amount) dents:
    if not Tough: increase Hurt by amount
action Hammer:
    choose target from enemies
    target takes 1 dents
"""


@pytest.mark.parametrize(
    "rule",
    [
        "rule Keen for models:\n    during Hammer: target loses Tough\n",
        "trait Keen for models\nrule Piercing:\n    during Hammer:\n        while Keen: target loses Tough\n",
    ],
)
@pytest.mark.parametrize(("red", "blue", "dents"), [(["Keen"], [], 1), ([], ["Keen"], 0), ([], [], 0)])
def test_what_a_target_loses_with_no_role_is_by_the_acting_models_rule(rule, red, blue, dents):
    game = yard(PLATED + rule, red={"traits": red}, blue={"traits": ["Tough", *blue]}, start={"active": "ann"})
    play(game, "Hammer")
    assert hurt(game) == dents


def test_two_given_names_in_brackets_are_one_group():
    lines = "choose up to 1 foes from enemies\n    let boss be it\n    for each of (foes and boss): increase Hurt by 1"
    game = yard(f"action Rally:\n    nothing\n    {lines}\n", start={"active": "ann"})
    play(game, "Rally", "bob")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (1, 1)


@pytest.mark.parametrize(
    ("dice", "faces", "rolled", "count"),
    [
        ("4 dice", "(2 or 4 or 6)", "1 2 2 6", 3),
        ("4 dice", "(2 to 3)", "1 2 3 4", 2),
        ("3 Fate dice", "(Hit or Surge)", "Hit Blank Surge", 2),
    ],
)
def test_dice_can_show_any_of_several_faces(dice, faces, rolled, count):
    lines = f"    roll {dice} as luck\n    increase Hurt by number of luck showing {faces}\n"
    game = yard(f"die Fate: Hit, Hit, Blank, Surge\naction Try:\n{lines}", start={"active": "ann"})
    play(game, "Try", rolled)
    assert hurt(game, "ann") == count


@pytest.mark.parametrize(
    ("lines", "might"),
    [
        (["divide Might by 2", "increase Might by 4"], 3),
        (["divide Might by 2", "divide Might by 2"], 0.5),
        (["limit Might to at most 5", "multiply Might by 3"], 5),
        (["divide Might by 0"], 0),
        (["divide Might by 2 rounded up", "increase Might by 1"], 2),
        (["multiply Might by 1.4 rounded down"], 2),
    ],
)
def test_products_count_after_sums_and_before_limits(lines, might):
    rules = "".join(f"rule Change {'ABC'[place]}:\n    {line}\n" for place, line in enumerate(lines))
    assert value_of("Might", rules) == might


def test_a_term_takes_otherwise_if_and_a_plural_in_es_has_a_singular():
    rules = "define heroes: models\ndefine size:\n    if no hero: 1\n    otherwise if any hero: 2\n    otherwise: 3\n"
    assert value_of("size", rules) == 2


def test_a_position_can_start_in_an_option_of_a_menu():
    option = indent("option Go:\n    choose fighter from its models\n    fighter does Activation", " " * 12)
    rules = YARD.replace("for each of its models:\n            do Activation", f"choose one:\n{option}")
    assert "Walk" in option_ids(opened(yard_scenario(start={"active": "bob"}), rules))


def test_where_it_has_no_such_stat_a_member_is_measured_against_its_own():
    rules = "action Try:\n    for each side: set Score to number of its models with Hurt below Might\n"
    game = yard(rules, start={"active": "ann"})
    play(game, "Try")
    assert [side["state"]["Score"] for side in game.view()["sides"]] == [1, 1]


def test_an_effect_that_divides_can_round_its_result():
    game = yard("action Try:\n    set Hurt to 5\n    divide Hurt by 2 rounded up\n", start={"active": "ann"})
    play(game, "Try")
    assert hurt(game, "ann") == 3


def test_a_distance_is_rounded_alike_by_a_modifier_and_by_a_phrase():
    assert value_of('Speed / 1"', "rule Spur:\n    multiply Speed by 1.001 rounded up\n") == 4
    assert value_of('((Speed * 1.001) rounded up) / 1"') == 4


def test_an_instead_of_hook_that_does_its_step_goes_on_to_the_hook_before_it():
    rules = "action Try:\n    step Jolt: increase Hurt by 100\nrule Plated:\n    instead of Jolt: increase Hurt by 10\n"
    game = yard(rules + "rule Lucky:\n    instead of Jolt:\n        increase Hurt by 1\n        do Jolt\n")
    play(game, "Try")
    assert hurt(game, "ann") == 11


def test_in_a_loop_over_markers_a_bare_side_is_the_one_in_hand():
    rules = """
    action Hold:
        for each side:
            for each marker:
                if any of side's models is within 1": increase Score by 2
    """
    game = yard(rules, markers=[{"id": "flag", "at": [5, 6]}], start={"active": "ann"})
    play(game, "Hold")
    assert [side["state"]["Score"] for side in game.view()["sides"]] == [2, 0]


def test_each_option_that_is_not_after_itself_is_offered_once_each_time_that_its_menu_is_reached():
    game = yard("""
        rule Frenzy:
            during Surge: waive not after itself
        action Surge:
            not after itself
            may choose repeatedly:
                option Harder:
                    not after itself
                    increase Hurt by 1
                option Faster:
                    not after itself
                    increase Hurt by 2
    """)
    for total in (3, 6):
        play(game, "Surge", "Harder")
        with pytest.raises(IllegalAnswer, match="has been taken already"):
            game.answer("Harder")
        play(game, "Faster")
        assert hurt(game, "ann") == total


NO_WAY = ":\n        option Duck:\n            only if Hurt is 9\n            nothing"


@pytest.mark.parametrize(
    ("deed", "said"),
    [
        ("choose one" + NO_WAY, ["ann cannot choose Duck"]),
        ("may choose one" + NO_WAY, []),
        ("choose repeatedly" + NO_WAY, []),
        ("choose one" + NO_WAY + "\n    otherwise: nothing", []),
        ("choose ally from Tough friends", ["There is no ally to choose: choose ally from Tough friends"]),
        ("draw ally from Tough friends", ["There is no ally to draw: draw ally from Tough friends"]),
        ("choose ally from Tough friends: nothing", []),
        ("choose up to 2 allies from Tough friends", []),
        ("for each Tough friend, in any order: nothing", []),
    ],
)
def test_the_log_tells_of_a_choice_that_had_to_be_made_and_could_not(deed, said):
    game = yard(f"action Fumble:\n    nothing\n    {deed}\n", start={"active": "ann"})
    assert play(game, "Fumble")[1:] == said


def test_a_whole_unit_backs_away_from_the_enemy_that_is_nearest_to_the_unit():
    lurkers = [{"id": id, "base": "1in", "at": at, "stats": {"Speed": 4}} for id, at in [("w", [3, 4]), ("e", [14, 4])]]
    game = field('action Flee for units: move 1" away from nearest enemy\n', blue=lurkers)
    play(game, "Flee")
    assert [model(game, f"a{n}")["at"][0] for n in (1, 2, 3)] == pytest.approx([7, 9, 11], abs=0.02)


ROUT = """
action Snipe for units:
    choose victim from enemies
    remove victim
action Rout for units:
    choose target from enemy units
    for each of target's models, in any order: remove it
    for each friend within 1" of target: increase Hurt by 1
"""


@pytest.mark.parametrize(
    ("answers", "wounds"),
    [(["Rout", "b1", "b2"], 1), (["Rout", "b3", "b2"], 1), (["Snipe", "b1", "Rout", "b2"], 0)],
)
def test_a_unit_that_is_wiped_out_is_measured_from_all_that_it_lost_in_that_action(answers, wounds):
    game = field(ROUT, red=[{"id": "spy", "base": "1in", "at": [4.5, 14], "stats": {"Speed": 4}}])
    play(game, *answers)
    assert hurt(game, "spy") == wounds


@pytest.mark.parametrize(
    ("naming", "turns"),
    [
        ("remove enemies\n    choose up to 1 ghosts from removed models", 1),
        ("remove enemies\n    let fallen be removed models\n    let ghosts be fallen other than it", 1),
        ("let ghosts be enemies\n    remove enemies", 0),
    ],
)
def test_a_loop_reaches_the_removed_only_in_a_group_that_was_picked_from_them(naming, turns):
    game = yard(f"action Haunt:\n    {naming}\n    for each ghost among ghosts: increase Hurt by 1\n")
    play(game, "Haunt")
    if game.prompt.name == "ghosts":
        play(game, "bob")
    assert hurt(game, "ann") == turns


@pytest.mark.parametrize(
    ("line", "north"), [('move target 1" away from it', 15), ('move target 1" directly toward it', 13)]
)
def test_a_unit_that_is_pushed_in_a_straight_line_keeps_its_shape(line, north):
    wings = [
        {"id": id, "unit": "b", "base": "1in", "at": [x, 14], "stats": {"Speed": 4}} for id, x in [("w", 2), ("e", 14)]
    ]
    game = field(f"action Shove for units:\n    choose target from enemy units\n    {line}\n", blue=wings)
    play(game, "Shove")
    places = [model(game, id)["at"][:2] for id in ("w", "b1", "b2", "b3", "e")]
    assert places == [pytest.approx([x, north], abs=0.02) for x in (2, 6, 8, 10, 14)]


def test_the_log_says_that_a_removed_model_cannot_perform():
    game = yard("action Fumble:\n    remove it\n    perform Walk\n", start={"active": "ann"})
    assert "ann cannot perform Walk, as it is not on the table" in play(game, "Fumble")


@pytest.mark.parametrize(("given", "gap"), [({}, 1), ({"base": "1in"}, 2)])
def test_a_listed_model_has_the_size_of_its_trait_unless_it_gives_its_own(given, gap):
    scenario = yard_scenario(start={"active": "ann"})
    [ann], [bob] = (side["models"] for side in scenario["sides"])
    ann |= {"at": [5, 5], "base": "1in"}
    del bob["base"]
    bob |= {"at": [8, 5], "traits": ["Huge"], **given}
    rules = 'rule Huge for models:\n    measures 3" by 2"\naction Gauge: set Hurt to distance to enemies / 1"\n'
    game = opened(scenario, YARD, rules)
    play(game, "Gauge")
    assert hurt(game, "ann") == gap


@pytest.mark.parametrize(
    ("line", "face", "total"),
    [
        ("reduce luck by 3, to at least 0", 5, 2),
        ("reduce luck by 3, to at least 0", 1, 0),
        ("reduce luck by 3, to at least 4", 2, 2),
        ("increase luck by 3, to at most 6", 5, 6),
    ],
)
def test_a_bonus_to_a_roll_takes_a_limit_on_its_total(line, face, total):
    game = yard(f"action Try:\n    roll 1 die as luck\n    {line}\n    set Hurt to luck\n", dice="manual")
    play(game, "Try", [face])
    assert hurt(game, "ann") == total


def test_a_roll_is_asked_for_with_what_will_be_added_to_it():
    game = yard("action Try:\n    roll 2d6 - Might as luck\n    if luck is at most 0: set Hurt to 1\n", dice="manual")
    play(game, "Try")
    assert game.prompt.text == "ann, Try: roll 2d6 (tested for at most 0, after -2)"


def test_a_sentence_can_be_given_a_name_that_is_spelt_like_its_next_word():
    step = "step Resisting means (victim) takes (count) hits at (power): increase Hurt by count * power\n"
    game = yard(step, "action Try:\n    let hits be 2\n    it takes hits hits at 3\n")
    play(game, "Try")
    assert hurt(game, "ann") == 6


def test_a_unit_backs_straight_away_from_the_part_of_a_long_line_that_it_faces():
    line = [{"id": f"c{x}", "unit": "b", "base": "1in", "at": [x, 14], "stats": {"Speed": 4}} for x in range(12, 23, 2)]
    game = field(
        'action Flee for units:\n    choose target from enemy units\n    move 2" away from target\n', blue=line
    )
    play(game, "Flee")
    assert [model(game, f"a{n}")["at"][:2] for n in (1, 2, 3)] == [pytest.approx([x, 2], abs=0.1) for x in (6, 8, 10)]


@pytest.mark.parametrize(
    ("join", "end", "is_legal"), [(8, [13, 5], True), (8.5, [13, 5], False), (8, [13, 6.9], False)]
)
def test_a_path_is_wholly_on_a_road_whose_lengths_meet(join, end, is_legal):
    ends = {"west": (2, 8), "east": (join, 16)}
    road = [
        {"id": id, "traits": ["Low"], "passable": True, "outline": [[a, 3], [b, 3], [b, 7], [a, 7]]}
        for id, (a, b) in ends.items()
    ]
    rules = 'rule Road:\n    while its path is wholly inside Low terrain: increase move allowance by 6"\n'
    game = yard(rules, terrain=road, red={"at": [4, 5]}, blue={"at": [18, 18]}, start={"active": "ann"})
    game.answer("Walk")
    with nullcontext() if is_legal else pytest.raises(IllegalAnswer):
        game.answer(end)
    assert model(game, "ann")["at"][:2] == (end if is_legal else [4, 5])


def test_a_term_can_be_a_list_of_words():
    game = yard('define zones: "Head" or "Legs"\naction Aim Low:\n    choose zone from zones\n    nothing\n')
    game.answer("Aim Low")
    assert option_ids(game) == ["Head", "Legs"]


@pytest.mark.parametrize(("way", "said"), [("east", ['ann cannot go the whole 4" east']), ("north", [])])
def test_the_log_says_when_a_forced_move_is_cut_short(way, said):
    game = yard(f'action Fly: move 4" {way}\n', red={"at": [5, 5]}, blue={"at": [8, 5]}, start={"active": "ann"})
    assert [line for line in play(game, "Fly") if "cannot" in line] == said


@pytest.mark.parametrize("heading", ["if Spy:", "if not Spy: nothing\n    otherwise:"])
def test_a_choice_that_is_skipped_under_a_secret_test_is_not_logged(heading):
    rules = f"state of models:\n    Spy: yes or no, secret, starts yes\naction Try:\n    {heading}\n"
    game = yard(rules + "        choose ally from friends\n", start={"active": "ann"})
    assert play(game, "Try") == ["ann performs Try"]


def test_a_unit_between_two_enemies_goes_toward_one_of_them():
    lurkers = [{"id": id, "base": "1in", "at": at, "stats": {"Speed": 4}} for id, at in [("w", [2, 4]), ("e", [14, 4])]]
    game = field('action Rush for units: move 1" directly toward enemies\n', blue=lurkers)
    play(game, "Rush")
    assert [model(game, f"a{n}")["at"][0] for n in (1, 2, 3)] == pytest.approx([5, 7, 9], abs=0.02)


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("north edge is in its front 90 degrees", 1),
        ("south edge is in its front 90 degrees", 0),
        ('north edge is under a 30" cone from it', 1),
        ('north edge is under a 3" cone from it', 0),
        ('a 2" circle on it is under a 3" cone from it', 1),
    ],
)
def test_an_edge_or_an_area_can_be_in_an_arc_or_under_a_template(test, holds):
    game = yard(f"action Try:\n    turn to face north\n    if {test}: set Hurt to 1\n", start={"active": "ann"})
    play(game, "Try")
    assert hurt(game, "ann") == holds


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("target is after Wave", 1),
        ("target is not after Wave", 0),
        ("target is after Walk or Strike", 0),
        ("it is after Wave", 0),
        ("any enemy is after Wave", 1),
    ],
)
def test_after_can_be_said_of_another(test, holds):
    lines = f"action Wave: nothing\naction Try:\n    choose target from enemies\n    if {test}: set Hurt to 1\n"
    game = yard(lines, start={"active": "bob"})
    play(game, "Wave", "end", "Try")
    assert hurt(game, "ann") == holds


@pytest.mark.parametrize(
    ("at", "arc"),
    [
        ([6, 6], "front"),
        ([4, 6], "front"),
        ([6.001, 6], "right"),
        ([6, 4], "right"),
        ([4, 4], "left"),
        ([4.001, 4], "rear"),
    ],
)
def test_a_point_is_in_only_one_of_four_arcs(at, arc):
    tests = "".join(
        f'    if centre of first enemy is in its {side} 90 degrees: announce "{side}"\n'
        for side in ("front", "left", "rear", "right")
    )
    game = yard(f"action Try:\n    turn to face north\n{tests}", blue={"at": at}, start={"active": "ann"})
    assert [line.split()[-1] for line in play(game, "Try")[2:]] == [arc]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("any enemy within their Speed", 1),
        ("any enemy within its Speed", 0),
        ("any enemy is within their Speed of it", 1),
        ('target is within (their Speed - 2")', 1),
        ("any enemy with Might above their Might", 0),
        ("any enemy with Might above its Might", 1),
        ('any enemy that is within their Speed of (models with Speed below 2")', 1),
    ],
)
def test_their_is_whoever_is_tested(test, holds):
    red, blue = {"stats": {"Speed": 1, "Might": 1, "Aim": "4+"}}, {"stats": {"Speed": 9, "Might": 3, "Aim": "4+"}}
    lines = f"action Try:\n    choose target from enemies\n    if {test}: set Hurt to 1\n"
    game = yard(lines, red=red, blue={**blue, "at": [10, 5]}, start={"active": "ann"})
    play(game, "Try")
    assert hurt(game, "ann") == holds


@pytest.mark.parametrize(("test", "dealt"), [("not during Dent", [1, 3]), ("during Dent or Walk", [3, 1])])
def test_during_can_be_a_test(test, dealt):
    lines = "".join(f"action {name}: set Hurt to Might - 1\n" for name in ("Dent", "Bash"))
    lines += f"rule Mighty:\n    while {test}: increase Might by 2\n"
    games = [yard(lines, start={"active": "ann"}) for _ in dealt]
    for game, action in zip(games, ("Dent", "Bash"), strict=True):
        play(game, action)
    assert [hurt(game, "ann") for game in games] == dealt


def test_a_term_that_is_added_to_a_roll_is_logged_by_its_name():
    lines = (
        "define edge: 2 * Might, at least 0\naction Try:\n    roll 1 die + edge as luck\n    if luck is 9: nothing\n"
    )
    assert "+ 4 edge = 7" in "".join(play(yard(lines, start={"active": "ann"}, dice="manual"), "Try", "3"))


@pytest.mark.parametrize(
    ("change", "asked"),
    [
        ("reduce Shots by 1 die", "2d10"),
        ("increase Shots by (1 die)", "4d10"),
        ("increase Shots by bonus dice\n    define bonus dice: 2", "3d10"),
        ("increase Shots by Might dice", "5d10"),
    ],
)
def test_a_stat_that_is_dice_gains_and_loses_dice_of_its_own_size(change, asked):
    rules = f"stats of models:\n    Shots: dice, optional\naction Try: roll Shots as shots\nrule Odd:\n    {change}\n"
    stats = {"Speed": 4, "Might": 2, "Aim": "4+", "Shots": "3d10"}
    game = yard(rules, red={"stats": stats}, start={"active": "ann"}, dice="manual")
    game.answer("Try")
    assert f"roll {asked}" in game.prompt.text


@pytest.mark.parametrize(("asked", "answer"), [("top face", 8), ("maximum", 17)])
def test_a_stat_that_is_dice_has_a_top_face_and_a_maximum(asked, answer):
    rules = f"stats of models:\n    Shots: dice, optional\naction Try: set Hurt to {asked} of Shots\n"
    game = yard(rules, red={"stats": {"Speed": 4, "Might": 2, "Aim": "4+", "Shots": "2d8+1"}}, start={"active": "ann"})
    play(game, "Try")
    assert hurt(game, "ann") == answer


def test_a_roll_that_two_lines_test_is_logged_with_the_easier():
    lines = "roll 2d6 as luck\n    if luck is 9+: increase Score by 1\n    if luck is 6+: increase Score by 1\n"
    log = play(yard(f"action Try:\n    {lines}", start={"active": "ann"}, dice="manual"), "Try", "3 4")
    assert log[1].endswith("needs 6+: passes")


def test_a_unit_goes_straight_back_from_a_longer_line():
    line = [{"id": f"e{x}", "base": "1in", "at": [x, 12], "stats": {"Speed": 4}} for x in (6, 8, 10, 11.1)]
    game = field('action Fall Back for units: move 1" away from enemies\n', blue=line)
    before = [model(game, f"a{n}")["at"][0] for n in (1, 2, 3)]
    play(game, "Fall Back")
    assert [model(game, f"a{n}")["at"][0] for n in (1, 2, 3)] == pytest.approx(before, abs=0.005)


@pytest.mark.parametrize("spot", ["tower", "centre of tower"])
def test_a_piece_that_is_put_where_another_stood_is_on_the_ground(spot):
    rules = 'rule Heap for terrain:\n    measures 1" by 1" by 1"\naction Raze:\n    let tower be first terrain\n'
    tower = {"id": "tower", "height": 4, "rectangle": [[10, 10], [12, 12]]}
    game = yard(f"{rules}    remove tower\n    put a new Heap at {spot}\n", terrain=[tower], start={"active": "ann"})
    play(game, "Raze")
    assert [(piece["height"], piece.get("elevation", 0)) for piece in game.view()["terrain"]] == [(1, 0)]

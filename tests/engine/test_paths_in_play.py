"""Paths as places, ground that costs by the inch, moves that are interrupted, and moves that nobody chooses."""

import pytest
from support import hurt, option_ids, play
from tables import box, field, holds, probe, where

from rulelang import Game, IllegalAnswer, RulesError

MUD = box("mud", (7, 0), (10, 20), 0, passable=True, traits=["Rough"])
BY_THE_INCH = 'rule Slow:\n    while piece is Rough:\n        allow Crossing for 2" an inch\n'
SLIT = [box("south", (0, 9), (9.95, 10), 4), box("north", (10.05, 9), (20, 10), 4)]
WATCHED = {"ann": (4, 5), "blue": [("bob", (10, 15))], "terrain": SLIT}


def cost(game, path):
    game = game.copy()
    game.answer("Walk")
    return round(game.prompt.route(path).cost, 2)


def test_rough_ground_costs_by_the_inch_however_the_path_is_cut():
    game = field(BY_THE_INCH, terrain=[MUD])
    assert cost(game, [12, 5]) == cost(game, [[7.5, 5], [8, 5], [12, 5]]) == 7 + 3
    assert cost(field(BY_THE_INCH, ann=(9, 5), terrain=[MUD]), [12, 5]) == 3 + 1


def test_overlapping_ground_costs_the_dearest_and_a_flat_price_replaces_it():
    bog = box("bog", (9, 0), (11, 20), 0, passable=True, traits=["Wood"])
    rules = BY_THE_INCH + '    while piece is Wood:\n        allow Crossing for 3" an inch\n'
    assert cost(field(rules, ann=(6, 5), terrain=[MUD, bog]), [12, 5]) == 6 + 2 + 2 * 2
    flying = 'rule Wings:\n    while Tough:\n        allow Crossing for 0"\n'
    assert cost(field(rules + flying, terrain=[MUD, bog], traits=["Tough"]), [12, 5]) == 7


def test_a_destination_is_reached_round_rough_ground_if_that_is_cheaper():
    assert cost(field(BY_THE_INCH, terrain=[{**MUD, "rectangle": [[7, 4.5], [10, 5.5]]}]), [12, 5]) < 8


def test_a_path_that_touches_something_is_capped():
    rules = 'rule Cap:\n    while its path is touching Rough terrain:\n        limit move allowance to at most 4"\n'
    game = field(rules, terrain=[MUD])
    game.answer("Walk")
    assert game.prompt.route([5, 15]).cost == 10
    assert {option.id: option.path for option in game.prompt.options}["toward bob"][-1] == (9, 5, 0)
    with pytest.raises(IllegalAnswer, match='it has 4" by that path'):
        game.answer([11, 5])


def test_a_path_that_touches_something_can_earn_a_longer_move():
    rules = 'rule Road:\n    while its path is touching Rough terrain:\n        increase move allowance by 2"\n'
    game = field(rules, terrain=[MUD])
    game.answer("Walk")
    far = game.prompt.allowance + 2
    assert game.prompt.route([[5 + far / 2, 5], [5 + far / 2, 5 + far / 2]]).cost == far
    for refused in ([5, 5 + far], [[5 + far / 2, 5], [5 + far / 2, 6 + far / 2]]):
        with pytest.raises(IllegalAnswer, match="that takes"):
            game.answer(refused)


def test_a_must_line_can_judge_the_whole_path():
    game = field(
        probe('move up to 12":', '    must not end its path is within 1" of any enemy'), blue=[("bob", (9, 6.5))]
    )
    game.answer("Probe")
    with pytest.raises(IllegalAnswer):
        game.answer([13, 5])
    game.answer([[9, 4], [13, 5]])
    assert where(game) == (13, 5, 0)


SEES = "define seeing (quarry): quarry is visible to it\n"


@pytest.mark.parametrize(
    ("test", "end", "is_so"),
    [
        ("its path is visible to target", (16, 5), True),
        ("its path is visible to target", (9, 5), False),
        ("visible to target", (16, 5), False),
        ("any enemy seeing any point of its path", (16, 5), True),
        ("target is visible from its path", (16, 5), True),
        ('any enemy within 9" of its path', (16, 5), True),
        ('any enemy within 8.9" of its path', (16, 5), False),
        ('its path is more than 9.5" from target', (16, 5), False),
        ('any point of its path is more than 9.5" from target', (16, 5), True),
        ('any point of its path is (visible to target and more than 9.5" from target)', (16, 5), False),
        ("target's distance to its path is 9\"", (16, 5), True),
        ('length of its path is 12"', (16, 5), True),
        ('within 4" of where it stood', (9, 5), True),
        ("target is visible from where it stood", (10, 5), False),
    ],
)
def test_a_path_is_a_place(test, end, is_so):
    assert holds(test, SEES, first=["Walk", list(end)], **WATCHED) is is_so


HALT = 'rule Halt:\n    as soon as it is within 1" of an enemy:\n        end Moving\n'


def test_a_move_stops_where_the_test_first_holds():
    game = field(HALT, blue=[("bob", (10, 6.5))])
    play(game, "Walk", [15, 5])
    assert where(game) == pytest.approx((10 - (2.01**2 - 1.5**2) ** 0.5, 5, 0), abs=0.01)


SENTRY = """
rule Sentry for models:
    as soon as mover is an enemy and mover is visible:
        increase mover's Hurt by 1
        if mover's Hurt is Might: remove mover
"""


def test_each_watcher_reacts_once_and_the_move_goes_on():
    sentry = {"traits": ["Sentry"], "stats": {"Speed": 1, "Might": 9, "Aim": 4}}
    game = field(SENTRY, ann=(4, 5), blue=[("bob", (9.8, 15), sentry), ("cat", (10.3, 18), sentry)], terrain=SLIT)
    log = [line for line in play(game, "Walk", [16, 5]) if "moves" in line]
    assert (hurt(game, "ann"), where(game), len(log)) == (2, (16, 5, 0), 3)


def test_a_model_that_is_removed_part_of_the_way_goes_no_further():
    guards = [("bob", (10, 15), {"traits": ["Sentry"]})]
    game = field(SENTRY, ann=(4, 5), blue=guards, terrain=SLIT, state={"Hurt": 1})
    log = play(game, "Walk", [16, 5])
    assert [line for line in log if "moves" in line or "removed" in line] == [
        'ann moves 5.42" to 9.42, 5',
        "ann is removed [Sentry]",
    ]


def test_a_markers_hook_is_about_the_model_that_moves():
    rules = """
rule Mine for markers:
    as soon as it is within 1" of marker:
        increase Hurt by 3
        remove marker
"""
    mines = [{"id": f"mine-{x}", "at": [x, y], "traits": ["Mine"]} for x, y in ((8, 6), (11, 4), (12, 12))]
    game = field(rules, markers=mines)
    play(game, "Walk", [13, 5])
    assert (hurt(game, "ann"), [marker["id"] for marker in game.view()["markers"]]) == (6, ["mine-12"])


def test_a_model_is_not_stopped_on_anothers_base():
    rules = HALT + '    allow Passing for 0"\n'
    game = field(rules, red=[("amy", (9, 5))], blue=[("bob", (9, 7))])
    play(game, "Walk", [13, 5])
    assert where(game) == pytest.approx((10, 5, 0), abs=0.06)


def test_hooks_on_a_leg_run_once_though_it_is_interrupted():
    rules = 'rule Count:\n    before Crossing: increase Hurt by 1\n    as soon as length of its path is at least 4":\n'
    game = field(rules + "        increase Hurt by 10\n", terrain=[MUD])
    log = play(game, "Walk", [13, 5])
    assert hurt(game, "ann") == 11 and where(game) == (13, 5, 0)
    assert 'ann moves 1.5" to 6.5, 5' in log and 'ann moves 2.49" to 8.99, 5 (Crossing)' in log


def test_an_interrupted_move_is_saved_and_undone(tmp_path):
    game = field(HALT.replace("end Moving", "roll 1 die as luck"), blue=[("bob", (10, 6.5))])
    play(game, "Walk", [15, 5])
    game.save(tmp_path / "save.json")
    loaded = Game.load(tmp_path / "save.json")
    loaded.answer([3])
    assert where(loaded) == (15, 5, 0)
    game.undo()
    assert where(game) == (5, 5, 0)


def test_a_real_table_is_asked_where_a_move_was_interrupted():
    game = field(
        SENTRY, blue=[("bob", (0, 0), {"traits": ["Sentry"]})], red=[("amy", (0, 0), {"traits": ["Sentry"]})], real=True
    )
    play(game, "Walk", "done")
    assert [option.label for option in game.prompt.options][1:] == ["Sentry of bob: ann is an enemy and ann is visible"]
    game.answer("Sentry of bob")
    assert (hurt(game, "ann"), game.prompt.text, option_ids(game)) == (
        1,
        "ann, Moving: move ann on along its path",
        ["done"],
    )


WALL = box("wall", (9, 3), (10, 7), 3)


@pytest.mark.parametrize(
    ("line", "table", "who", "end"),
    [
        ('move 6" toward the nearest enemy', {}, "ann", (11, 5)),
        ('move 20" toward the nearest enemy', {}, "ann", (14, 5)),
        ('move 20" directly toward target', {}, "ann", (14, 5)),
        ('move 6" directly toward target', {"terrain": [WALL]}, "ann", (8.5, 5)),
        ('move 3" directly away from target', {}, "ann", (2, 5)),
        ("move Speed away from target", {}, "ann", (0.5, 5)),
        ('move 3" north', {}, "ann", (5, 8)),
        ('move 2" backward', {"facing": "north"}, "ann", (5, 3)),
        ('move target 3" directly away from it', {}, "bob", (18, 5)),
        ('target moves 3" toward it', {}, "bob", (12, 5)),
        ('move target 2" toward the nearest table edge', {"blue": [("bob", (16, 10))]}, "bob", (18, 10)),
        ('for each enemy: move 1" away from it', {}, "bob", (16, 5)),
    ],
)
def test_nobody_chooses_a_move_in_a_direction(line, table, who, end):
    lines = line.replace(": ", ":\n        ")
    game = field(probe("let target be first of enemies", lines), **table)
    game.answer("Probe")
    assert where(game, who) == pytest.approx((*end, 0), abs=0.011) and game.prompt.name == "action"


def test_a_move_toward_something_goes_round_and_keeps_to_its_must_lines():
    game = field(probe('move 20" toward the nearest enemy:', '    must not end within 2" of any enemy'), terrain=[WALL])
    game.answer("Probe")
    x, y, _ = where(game)
    assert ((x - 15) ** 2 + (y - 5) ** 2) ** 0.5 == pytest.approx(3, abs=0.05)


def test_a_random_direction_is_drawn():
    game = field(probe('move 2" in a random direction'))
    play(game, "Probe", "north")
    assert where(game) == (5, 7, 0)


def test_a_move_toward_nobody_is_logged_and_has_an_otherwise():
    game = field(probe('move 6" toward the nearest visible enemy', "otherwise: set Hurt to 1"), terrain=[WALL])
    assert "ann does not move toward visible enemy: there is none on the table" in play(game, "Probe")
    assert hurt(game, "ann") == 1


def test_a_unit_moves_front_first():
    game = field(
        "action Rush for units:\n    nothing\n" + probe('its unit moves 3" east'),
        red=[("amy", (6, 5), {"unit": "u"})],
        unit="u",
    )
    game.answer("Probe")
    assert (where(game), where(game, "amy")) == ((8, 5, 0), (9, 5, 0))


def test_a_real_table_is_told_how_to_move():
    game = field(probe('move 6" toward the nearest visible enemy'), blue=[("bob", (0, 0)), ("cat", (0, 0))], real=True)
    play(game, "Probe", ["bob", "cat"])
    assert game.prompt.text == 'ann, Probe: move 6" toward the nearest of bob, cat; it stops where it can go no further'


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (probe('move 6"'), "does not say which way"),
        (probe("move toward first of enemies"), "does not say how far"),
        (probe('move 6" toward its path'), "a path has many"),
        (probe('move up to 6" toward first of enemies'), 'move 6" toward first of enemies'),
        (probe("turn sideways"), "no way to turn"),
        (probe('choose aim from points within 6"'), 'choose a point within 6" as aim'),
        (probe('as soon as it is within 1" of an enemy:', "    nothing"), "put it in a rule"),
        ('rule Bog for terrain:\n    each inch inside costs 2"\n', 'allow Crossing for 2" an inch'),
        ("rule Fog for terrain:\n    blocks sight into it\n", "counts as Opaque"),
        ('rule Road:\n    allow Crossing for 0.5" an inch\n', "at least 1"),
        ('rule Cliff:\n    allow Climbing for 2" an inch\n', "no price by the inch"),
        ('rule Low Wall for terrain:\n    set height to 1"\n', "only a model's height"),
    ],
)
def test_what_cannot_be_meant_gets_a_message(rules, says):
    with pytest.raises(RulesError) as refusal:
        field(rules)
    assert says in str(refusal.value)


def test_a_move_that_is_stopped_short_of_a_piece_does_not_cross_it():
    rules = 'rule Count:\n    before Crossing: increase Hurt by 1\n    as soon as length of its path is at least 1":\n'
    game = field(rules + "        end Moving\n", terrain=[MUD])
    play(game, "Walk", [13, 5])
    assert hurt(game, "ann") == 0 and where(game)[0] < 6.5

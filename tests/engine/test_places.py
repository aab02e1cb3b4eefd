"""Points, edges, facing, templates, floors, smoke and heights, as rules text says them."""

import pytest
from support import hurt, model, option_ids, play, statuses
from tables import box, field, holds, probe, where

from rulelang import IllegalAnswer, RulesError, odds
from rulelang.engine import machine
from rulelang.language import limits

BRIDGE = [box("pier", (8, 0), (12, 2), 3), box("deck", (8, 2), (12, 12), 0.25, elevation=2.75)]
WALL = [box("wall", (9, 0), (10, 10), 3)]
CLIMBING = "rule Climb:\n    allow Climbing or Dropping for height\n"


@pytest.mark.parametrize(
    ("test", "table", "is_so"),
    [
        ('within 3" of a table edge', {"ann": (3.5, 10)}, True),
        ('within 3" of a table edge', {"ann": (3.6, 10)}, False),
        ('wholly within 3" of a table edge', {"ann": (2.5, 10)}, True),
        ('wholly within 3" of a table edge', {"ann": (2.6, 10)}, False),
        ('target is wholly within 10"', {}, True),
        ('target is wholly within 9.5"', {}, False),
        ('within 1" of the north edge', {"ann": (5, 19)}, True),
        ('within 1" of the south edge', {"ann": (5, 19)}, False),
        ('within 2" of any table corner', {"ann": (18.5, 1.5)}, True),
        ('within 1" of the centre of the table', {"ann": (10, 11.5)}, True),
        ('within 1" of the edge of terrain', {"ann": (10, 7, 3), "terrain": BRIDGE}, False),
        ('within 1" of the edge of terrain', {"ann": (9, 7, 3), "terrain": BRIDGE}, True),
        ('within 1" of the edge of terrain', {"ann": (9, 7), "terrain": BRIDGE}, False),
        ("target is in its front 90 degrees", {"facing": "east"}, True),
        ("target is in its front 180 degrees", {"facing": "west"}, False),
        ("target is in its rear 90 degrees", {"facing": "west"}, True),
        ("target is in its right 90 degrees", {"facing": 90}, True),
        ("target is in its front 180 degrees", {"facing": "north"}, True),
        ("target is wholly inside its front 180 degrees", {"facing": "north"}, False),
        ("it is in target's front 90 degrees", {"blue": [("bob", (15, 5), {"facing": "west"})]}, True),
        ("any model in its front 90 degrees", {"facing": "west"}, False),
        ('target is under a 9" cone from it', {"facing": "east"}, False),
        ('target is under a 9.1" cone from it', {"facing": "east"}, True),
        ('it is under a 9" cone from it', {"facing": "east"}, False),
        ('target is under a 12" cone from it', {"facing": 30}, False),
        ('target is under a 12" cone of 60 degrees from it', {"facing": 30}, True),
        ('target is wholly under an 11" by 3" teardrop from it toward target', {}, True),
        ('target is under a 12" line from it toward the centre of the table', {}, False),
        ('target is under a 12" line from it toward the east edge', {}, True),
        ('target is under a 3" circle on target', {}, True),
        ("any terrain under the line from it to target", {"terrain": WALL}, True),
        ("any terrain under the line from it to target", {"terrain": [box("hut", (9, 6), (10, 9), 3)]}, False),
        ("target is the nearest enemy", {"blue": [("bob", (15, 5)), ("cat", (5, 8))]}, False),
        ("target is the nearest visible enemy", {"blue": [("bob", (5, 15)), ("cat", (11, 5))], "terrain": WALL}, True),
        ("target is its side's nearest model to the east edge", {}, False),
        ("it is its side's nearest model to the east edge", {}, True),
        ("it is the nearest of its side's models to the east edge", {}, True),
        ("it is target's nearest enemy", {}, True),
        ("target is target's side's nearest model", {"blue": [("bob", (15, 5)), ("cat", (5, 8))]}, False),
        ("target is target's side's nearest model", {"blue": [("bob", (15, 5)), ("cat", (18, 5))]}, True),
        ("target is visible", {"terrain": BRIDGE}, True),
        ("under terrain", {"ann": (10, 7), "terrain": BRIDGE}, True),
        ("target is visible", {"ann": (10, 7), "blue": [("bob", (10.5, 7, 3))], "terrain": BRIDGE}, False),
        ("target is visible", {"ann": (10, 7, 3), "blue": [("bob", (10, 7))], "terrain": BRIDGE}, False),
        ("target is visible", {"ann": (1, 7), "blue": [("bob", (9, 7, 3))], "terrain": BRIDGE}, True),
        ("target is visible to it ignoring terrain", {"terrain": WALL}, True),
    ],
)
def test_a_place_is_where_it_says(test, table, is_so):
    assert holds(test, **table) is is_so


@pytest.mark.parametrize(
    ("trait", "ann", "bob", "is_seen"),
    [
        ("Wood", (5, 5), (10, 5), True),
        ("Wood", (10, 5), (15, 5), True),
        ("Wood", (5, 5), (15, 5), False),
        ("Cloud", (5, 5), (10, 5), False),
        ("Cloud", (10, 5), (15, 5), False),
        ("Cloud", (9.4, 5), (10.6, 5), False),
        ("Cloud", (5, 5), (8.2, 5), True),
    ],
)
def test_a_wood_is_seen_into_and_smoke_is_not(trait, ann, bob, is_seen):
    piece = {"id": "p", "circle": {"at": [10, 5], "across": 4}, "height": 3, "passable": True, "traits": [trait]}
    assert holds("target is visible", ann=ann, blue=[("bob", bob)], terrain=[piece]) is is_seen


LYING = 'rule Lying:\n    while Stance is Prone:\n        set height to 0.5"\n'


@pytest.mark.parametrize(("stance", "is_seen"), [("Upright", True), ("Prone", False)])
def test_a_height_that_a_rule_changes_hides_a_model(stance, is_seen):
    bob = ("bob", (15, 5), {"state": {"Stance": stance}})
    table = {"blue": [bob], "terrain": [box("sill", (13, 0), (14, 10), 1)]}
    assert holds("target is visible", LYING, **table) is is_seen
    assert holds("target's height is 0.5\"", LYING, **table) is not is_seen
    assert model(field(LYING, **table), "bob")["height"] == (1.5 if is_seen else 0.5)


@pytest.mark.parametrize(("line", "shown"), [("set height to unlimited", 1e9), ('reduce height by 2"', 0)])
def test_a_view_has_a_height_that_can_be_drawn(line, shown):
    assert model(field(f"rule Growth:\n    {line}\n"), "bob")["height"] == shown


@pytest.mark.parametrize(
    "line", ['move 1" toward ({})', 'let zone be 3" cone from it toward ({})', "let aim be centre of (first of {})"]
)
def test_a_real_table_refuses_a_line_that_needs_the_place_of_a_crossing(line):
    game = field(probe(line.format("crossings of terrain from enemies")), terrain=WALL, real=True)
    with pytest.raises(RulesError, match="where crossings lie") as refused:
        game.answer("Probe")
    assert line[:12] in str(refused.value)


def test_a_model_crawls_under_what_it_cannot_walk_under():
    low = [box("post", (8, 0), (9, 1), 2), box("beam", (8, 1), (9, 20), 1, elevation=1)]
    with pytest.raises(IllegalAnswer, match="beam is in the way"):
        play(field(LYING, terrain=low), "Walk", [11, 5])
    game = field(LYING, terrain=low, state={"Stance": "Prone"})
    play(game, "Walk", [11, 5])
    assert where(game) == (11, 5, 0)


def test_a_move_keeps_to_its_floor_unless_it_says_another():
    game = field(CLIMBING, terrain=BRIDGE)
    above = game.copy()
    play(game, "Walk", [10, 7])
    play(above, "Walk", [10, 7, 3])
    assert (where(game), where(above)) == ((10, 7, 0), (10, 7, 3))
    game = field(CLIMBING, ann=(10, 7, 3), terrain=BRIDGE)
    play(game, "Walk", [10, 10])
    assert where(game) == (10, 10, 3)


@pytest.mark.parametrize(("start", "end"), [(0, 3), (3, 0)])
def test_nobody_goes_straight_through_a_floor(start, end):
    game = field(CLIMBING, ann=(10, 7, start), terrain=BRIDGE)
    game.answer("Walk")
    with pytest.raises(IllegalAnswer, match="deck is in the way"):
        game.answer([[10, 7.1, end]])
    assert game.prompt.route([10, 7, end]).cost == pytest.approx(3 + 2 * 2.5, abs=0.3)


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ({"terrain": BRIDGE[1:]}, 'nothing holds "deck" up'),
        ({"terrain": [box("pier", (8, 0), (12, 2), 1), BRIDGE[1]]}, 'nothing holds "deck" up'),
        ({"terrain": BRIDGE, "ann": (10, 7), "height": 3}, "does not fit under"),
        ({"terrain": [box("thin", (8, 2), (8, 4), 1)]}, "too thin"),
        ({"terrain": [{**WALL[0], "circle": {"at": [9, 9], "across": 2}}]}, "one shape"),
        ({"terrain": [box("mist", (8, 2), (9, 4), 0, traits=["Cloud"])]}, "would hide nothing"),
        ({"facing": "up"}, "not a way to face"),
    ],
)
def test_a_table_that_cannot_be_gets_a_message(table, says):
    with pytest.raises(RulesError, match=says):
        field(**table)


def test_a_floor_whose_support_is_removed_is_told_of():
    game = field(probe('remove all terrain called "pier"'), terrain=BRIDGE)
    assert "Nothing holds deck up now, and it stays in the air" in play(game, "Probe")


BLAST = probe(
    'choose a point within 8" as aim:',
    "    must be visible",
    "roll 1 die as drift",
    "aim scatters drift inches",
    "for each victim among models under a 3\" circle on aim: increase victim's Hurt by 1",
    "put a new Cloud at aim",
)


def test_a_point_is_chosen_scattered_and_measured_from():
    game = field(BLAST, blue=[("bob", (12, 5))])
    game.answer("Probe")
    assert (game.prompt.expects, option_ids(game)[0]) == ("place", "at bob")
    with pytest.raises(IllegalAnswer, match="within 8"):
        game.answer([14, 5])
    log = play(game, [12, 8], [2], "south")
    assert 'aim scatters 2" south to 12, 6' in log and 'The 3" circle on 12, 6 is laid' in log
    assert (hurt(game), hurt(game, "ann")) == (1, 0)
    assert [(piece["id"], piece["opaque"]) for piece in game.view()["terrain"]] == [("cloud-1", True)]


def test_the_odds_of_a_scatter_are_exact():
    lines = "choose target from enemies", "let aim be centre of target", "roll d3 as drift", "scatter aim drift inches"
    game = field(probe(*lines, "if target is within 1\" of aim: increase target's Hurt by 1"))
    assert odds(game, "Probe").mean * 3 == 1


def test_an_action_that_starts_with_a_point_needs_one():
    game = field(probe('choose a point within 1":', '    must be more than 2" from it'))
    assert statuses(game)["Probe"] == "illegal"


def test_a_point_can_be_kept_in_state():
    rules = "state of models:\n    Camp: a point\nrule Home:\n    before Walk: set Camp to where it stands\n"
    assert holds('more than 2.9" from Camp and within 3.1" of Camp', rules, first=["Walk", [9, 5]])


def test_a_template_with_no_size_is_refused_or_logged():
    with pytest.raises(RulesError, match="cannot be laid out"):
        field(probe('remove all models under a 0" cone from it'))
    log = play(field(probe("remove all models under a (Hurt inches) cone from it")), "Probe")
    assert any("covers nothing" in line for line in log)


@pytest.mark.parametrize(
    ("line", "answers", "degrees"),
    [
        ("turn toward the nearest enemy", [], 0),
        ("turn away from the nearest enemy", [], 180),
        ("turn to face south", [], 270),
        ("turn around", [], 270),
        ("turn 45 degrees right", [], 45),
        ("turn left 90 degrees", [], 180),
        ("turn in a random direction", ["north-west"], 135),
        ("turn", ["toward bob"], 0),
        ("turn", [[1, 1]], 225),
        ("turn", ["200"], 200),
        ("turn up to 30 degrees", ["left"], 120),
    ],
)
def test_a_model_turns(line, answers, degrees):
    game = field(probe(line), facing="north")
    play(game, "Probe", *answers)
    assert model(game, "ann")["facing"] == degrees


def test_a_turn_keeps_to_its_limit():
    game = field(probe("turn up to 30 degrees"), facing="north")
    game.answer("Probe")
    with pytest.raises(IllegalAnswer, match="a turn of 90 degrees, and it has 30"):
        game.answer("east")


def test_only_a_game_that_speaks_of_facing_has_one():
    assert "facing" not in model(field(), "ann")
    assert model(field(probe("turn")), "ann")["facing"] == 45


def test_a_real_table_is_asked_in_the_designers_words():
    game = field(
        BLAST + "action Peer:\n    choose foe from enemies\n    if foe is in its front 90 degrees: turn\n", real=True
    )
    said = []
    for answer in ("Probe", "done", [2], "south", "done", "bob", "Peer", "yes", "done"):
        said.append(game.prompt.text)
        game.answer(answer)
    assert [text for text in said if "action" not in text and "roll" not in text and "draw" not in text] == [
        'ann, Probe: choose a point within 8" as aim; it must be visible, and mark it',
        'ann, Probe: move the aim 2" south',
        'Which count as models under the 3" circle on the aim?',
        "Is bob in ann's front 90 degrees?",
        "ann, Peer: turn to face any way",
    ]
    assert hurt(game) == 1


NOWHERE = 'within 1" of Rival'


@pytest.mark.parametrize(
    ("lines", "turns"),
    [
        (["place it:", f"    must be {NOWHERE}"], 4),
        (["place its unit:", f"    must be {NOWHERE}"], 4),
        ([f"choose a point {NOWHERE}"], 4),
        (['move up to 1":', f"    must end {NOWHERE}"], 4),
        (['its unit moves up to 1":', f"    must end {NOWHERE}"], 4),
        (["perform Vanish"], 4),
        (["place it:", "    must be (Hurt is 99 and visible to first enemy)"], 1),
        (['move 1" west'], 20),
    ],
    ids=str,
)
def test_a_search_of_the_table_counts_toward_the_limit_on_a_loop(lines, turns, monkeypatch):
    monkeypatch.setattr(limits, "INSTRUCTIONS", 1_900)
    monkeypatch.setattr(machine, "_WATCH_FROM", 1_000)
    rules = f"state of models and units:\n    Rival: a model\naction Vanish: choose a point {NOWHERE}\n"
    game = field(rules + probe(f"repeat {turns} times:", *(f"    {line}" for line in lines)))
    with pytest.raises(RulesError, match="this loop does not end"):
        game.answer("Probe")

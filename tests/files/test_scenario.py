import copy
from dataclasses import astuple

import pytest
from files.reading import BOOK, TABLE, assert_one, document, load, mistakes, scenario, sheet, state, thing

from rulelang.engine.world.setup import Done
from rulelang.files.documents import Document
from rulelang.files.scenario import read_setup
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError
from rulelang.table.shapes import Base
from rulelang.table.things import NOBODY

SQUARE = "outline: [[2, 2], [6, 2], [6, 6], [2, 6]]"
WALL = f"{TABLE}terrain: [{{id: wall, height: 3, {SQUARE}}}]"
FORCE = """\
    name: Reds
    state: {Score: 2}
    units: {squad: {traits: [Brave], state: {Score: 5}}}
    profiles:
      Guard:
        base: 1in
        stats: {Speed: 5, Armour: 4+}
        weapons: [{name: Spear, stats: {Power: 3}, state: {Shots: 1}}]
    models:
      - {id: chief, profile: guard, stats: {Speed: 7}, traits: [Brave], weapons: [{name: Axe, stats: {Power: 4}}]}
      - {id: guard, profile: Guard, count: 2, unit: squad}
"""
WITH_FORCE = TABLE + "sides:\n  - {name: Blue, models: []}\n  - force: red.yaml\n"


def armed(traits):
    return scenario(f"weapons: [{{name: Bow, stats: {{Power: 1}}, traits: [{traits}]}}]")


@pytest.mark.parametrize("typed", ["6", "6.0", '6"', "6''", "6\u201d", "6in", "6 Inches", "152.4mm", "15.24 cm", "'6'"])
def test_a_distance_as_people_type_it(typed):
    speed = sheet(load(scenario(stats=f"speed: {typed}")), "model", "a").stats["Speed"]
    assert speed == 6 and isinstance(speed, int)


def test_stats_take_their_declared_types():
    setup = load(scenario(stats="Speed: 2.5, Armour: 4+, NERVE: fearless, Clan: 007"))
    stats = sheet(setup, "model", "a").stats
    assert stats == {"Speed": 2.5, "Armour": 4, "Nerve": 0, "Clan": "007"}
    assert stats["Nerve"].word == "Fearless"
    assert sheet(setup, "model", "b").stats == {"Speed": 4}


def test_open_words_that_differ_in_case_are_one():
    setup = load(scenario(stats="Speed: 1, Clan: Red Hand").replace("Speed: 4", "Speed: 4, Clan: red hand"))
    assert [setup.roster[model].stats["Clan"] for model in setup.roster.every("model")] == ["Red Hand", "Red Hand"]


def test_state_takes_its_declared_types():
    said = "state: {Stunned: No, Stance: prone, Rolled: [6, 2], Rival: b, Drawn: bow}, weapons: "
    setup = load(scenario(said + "[{name: Bow, stats: {Power: 1}}]", more="state: {First: Blue}"))
    a = thing(setup, "model", "a")
    assert state(setup, a, "Stunned") is False
    assert state(setup, a, "Stance") == "Prone"
    assert state(setup, a, "Rolled").faces == (2, 6)
    assert state(setup, a, "Rival") is thing(setup, "model", "b")
    assert state(setup, a, "Drawn") is setup.roster[a].parts["weapon"][0]
    assert state(setup, setup.roster.game, "First") is thing(setup, "side", "Blue")
    assert list(load(scenario("state: {Rival: nobody}")).state.values()) == [NOBODY]


@pytest.mark.parametrize(
    "typed", ['Pierce 1, Deadly 5+, Reach 2"', "pierce1, DEADLY 5, Reach 2", "Pierce (1), Deadly5+, reach 50.8mm"]
)
def test_traits_as_people_type_them(typed):
    assert sheet(load(armed(typed)), "weapon", "Bow").traits == {"Pierce": 1, "Deadly": 5, "Reach": 2}


def test_cards_go_to_their_holders():
    setup = load(scenario("cards: [shield]", side="cards: [Ambush]", more="cards: [Night]"))
    held = {
        holder.id: [(card.id, setup.roster[card].side.id) for card in cards] for holder, cards in setup.cards.items()
    }
    assert held == {"the game": [("Night", "nobody")], "Red": [("Ambush", "Red")], "a": [("Shield", "Red")]}


def test_a_force_with_profiles_counts_and_amendments():
    amended = "    models: [{id: guard-2, at: [3, 4], state: {Stunned: yes}}, {id: extra, profile: Guard}]"
    setup = load(WITH_FORCE + amended, red=FORCE)
    reds = thing(setup, "side", "Reds")
    chief, first, second, _ = models = setup.roster[reds].parts["model"]
    assert [(model.id, setup.roster[model].unit.id, setup.roster[model].profile) for model in models] == [
        ("chief", "chief", "Guard"),
        ("guard-1", "squad", "Guard"),
        ("guard-2", "squad", "Guard"),
        ("extra", "extra", "Guard"),
    ]
    assert (setup.roster[chief].stats, setup.roster[chief].traits) == ({"Speed": 7, "Armour": 4}, {"Brave": True})
    assert (setup.roster[first].stats, setup.roster[first].traits) == ({"Speed": 5, "Armour": 4}, {})
    assert [weapon.id for weapon in setup.roster[chief].parts["weapon"]] == ["Spear", "Axe"]
    assert setup.roster[first].parts["weapon"][0] is not setup.roster[second].parts["weapon"][0]
    assert state(setup, setup.roster[second].parts["weapon"][0], "Shots") == 1
    assert (
        state(setup, reds, "Score"),
        state(setup, setup.roster[first].unit, "Score"),
        setup.roster[setup.roster[first].unit].traits,
    ) == (
        2,
        5,
        {"Brave": True},
    )
    assert setup.placed == {second: Base((3, 4, 0), 0.5, 1.5)}
    assert state(setup, second, "Stunned") is True


def test_a_mistake_in_a_force_is_shown_in_the_force():
    found = mistakes(load, WITH_FORCE, red=FORCE.replace("Armour", "Armor"))
    assert_one(found, 7, "did you mean Armour?")
    assert (found[0].file, found[0].source_line[found[0].column - 1 :][: found[0].length]) == ("red.yaml", "Armor")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (WITH_FORCE.replace("red.", "rde.") + "start: {active: chief}", 4, "did you mean red.yaml?"),
        (WITH_FORCE + "    models: [{id: chef, at: [1, 1]}]", 5, "did you mean chief?"),
        (WITH_FORCE + "  - {name: Green, force: red.yaml}", 5, "line 4 uses this force"),
    ],
)
def test_mistakes_about_a_force(text, line, words):
    assert_one(mistakes(load, text, red=FORCE), line, words)


def test_terrain_and_markers():
    scenery = f"""{TABLE}terrain:
      - {{id: hedge, traits: [Hedge], side: Red, {SQUARE}}}
      - {{id: pond, passable: yes, {SQUARE}}}
      - {{id: tower, height: 3, {SQUARE}}}
markers: [{{id: flag, at: [4, 4, 3], traits: [Flag]}}, {{id: coin, at: [18, 18]}}, {{id: spare, at: off}}]"""
    setup = load(scenario("at: [4, 4, 3]", more=scenery))
    hedge, pond, tower = setup.roster.every("terrain")
    flag, coin, spare = setup.roster.every("marker")
    assert (setup.roster[hedge].traits, setup.roster[hedge].side.id) == (
        {"Hedge": True, "Wood": True, "Passable": True},
        "Red",
    )
    assert (setup.roster[pond].traits, setup.roster[pond].side) == ({"Passable": True}, NOBODY)
    assert (
        astuple(setup.placed[hedge])
        == astuple(setup.placed[pond])
        == (((2, 2), (6, 2), (6, 6), (2, 6)), 0, True, False, False, 0)
    )
    assert not setup.placed[tower].passable
    assert (setup.placed[flag], setup.placed[coin]) == (Base((4, 4, 3), 1, 3), Base((18, 18, 0), 0.5, 0))
    assert spare not in setup.placed


@pytest.mark.parametrize(
    ("model", "start", "placed"),
    [("", "", "m t"), ("", "start: {active: b}", "a b m t"), ("at: off", "start: {active: b}", "b m t")],
)
def test_what_is_on_a_real_table(model, start, placed):
    setup = load(scenario(model, more=f"terrain: [{{id: t}}]\nmarkers: [{{id: m}}]\n{start}"))
    assert setup.size is None
    assert {thing.id: shape for thing, shape in setup.placed.items()} == dict.fromkeys(placed.split())


def test_what_has_been_done():
    start = "start: {active: a, done: [stepaside, {action: Strike, Weapon: bow, victim: b}]}"
    setup = load(armed("") + start)
    arguments = (("weapon", thing(setup, "weapon", "Bow")), ("victim", thing(setup, "model", "b")))
    assert setup.start[:2] == (thing(setup, "model", "a"), (Done("Step Aside"), Done("Strike", arguments)))


MISTAKES = [
    (scenario(stats="Sped: 6"), 4, "did you mean Speed?"),
    (scenario(stats=""), 4, 'the model "a" has no Speed'),
    (scenario(stats="Speed: "), 4, "Speed has no value"),
    (scenario(stats="Speed: 6, speed: 5"), 4, "given twice"),
    (scenario(stats="Speed: 6, Stunned: yes"), 4, 'belongs in the "state"'),
    (scenario(stats="Speed: 6, Power: 1"), 4, 'belongs in the "stats" of a weapon'),
    (scenario(stats="Speed: 6,5"), 4, "as in 1.5"),
    (scenario(stats="Speed: .nan"), 4, "should be a distance"),
    (scenario(stats="Speed: .inf"), 4, "should be a distance"),
    (scenario(stats="Speed: 1e999"), 4, "limit of 1,000,000,000"),
    (scenario(stats="Speed: -1"), 4, "below 0"),
    (scenario(stats="Speed: 4+"), 4, "should be a distance"),
    (scenario(stats="Speed: 6, Armour: 3.5"), 4, "should be a target roll"),
    (scenario(stats="Speed: 6, Nerve: Bold"), 4, "or Fearless"),
    (scenario().replace("a, stats", "a, stat"), 4, "did you mean stats?"),
    (scenario("state: {Stance: Pron}"), 4, "did you mean Prone?"),
    (scenario("state: {Stunned: 1}"), 4, "yes or no"),
    (scenario("state: {Rolled: [0]}"), 4, "from 1 to 1,000"),
    (scenario("state: {Rival: Red}"), 4, 'no model called "Red"'),
    (scenario("traits: [Brav]"), 4, "did you mean Brave?"),
    (scenario("traits: [Brave 2]"), 4, "takes no value"),
    (scenario("cards: [Ambush]"), 4, "a card for a side"),
    (scenario("profile: Guard", stats=""), 4, 'no profile called "Guard"'),
    (scenario("base: 32"), 4, "write 32mm"),
    (scenario("at: [1, 1]"), 4, "no table"),
    (scenario("unit: b"), 7, "used twice among units"),
    (scenario("count: 1000"), 7, "limit of 1,000 models"),
    (scenario("weapons: [&w {name: Bow, stats: {Power: 1}}, *w]"), 4, "two weapons"),
    (armed("Pierce"), 4, "as in Pierce 2"),
    (armed("Peirce 1"), 4, "did you mean Pierce?"),
    (armed("Pierce 1, Pierce 2"), 4, "given twice"),
    (armed('Deadly 5"'), 4, "should be a target roll"),
    (scenario(side="units: {squad: {}}"), 5, 'unit called "squad"'),
    (scenario().replace("Blue", "red"), 6, "used twice among sides"),
    (scenario().replace("id: b", "id: a"), 7, "s.yaml:4"),
    (scenario().partition("  - name: Blue")[0], 1, "two or more sides"),
    ("sides: [{name: Red, models: []}, {name: Blue, models: []}]", 1, "no models"),
    (scenario(more="markers: [{id: a}]"), 8, "used twice"),
    (scenario(more="profiles: {Unused: {traits: [Bold]}}"), 8, "no trait"),
    (scenario(more="terrain: [{id: t, side: Reed}]"), 8, "did you mean Red?"),
    (scenario(more="terrain: [{id: t, traits: [Hedge], passable: no}]"), 8, "make it passable"),
    (scenario(more="table: {width: 0, depth: 5}"), 8, "too small"),
    (scenario("at: [17.5, 18]", more=TABLE), 7, 'the bases of "b" and "a" overlap'),
    (scenario("at: [0.2, 5]", more=TABLE), 4, "not wholly on the table"),
    (scenario("at: [5]", more=TABLE), 4, "[5, 11]"),
    (scenario("at: [9, 9], count: 2", more=TABLE), 4, "share one place"),
    (scenario("at: [4, 4]", more=WALL), 4, 'inside the solid terrain "wall"'),
    (scenario("at: [4, 4, 5]", more=WALL), 4, 'the top of "wall" is at 3'),
    (scenario("at: [4, 4, 3]", more=WALL.replace("height: 3, ", "")), 9, "no height"),
    (scenario(more=WALL.replace("[6, 2], [6, 6]", "[6, 6], [6, 2]")), 9, "crosses"),
    (scenario(more=WALL.replace("[6, 6]", "[26, 6]")), 9, "not wholly on the table"),
    (scenario(more=TABLE + "markers: [{id: m}]"), 9, "no place"),
    (scenario(more=TABLE + "start: {active: b}"), 4, '"at: off"'),
    (scenario("at: off", more=TABLE + "start: {active: a}"), 9, "off the table"),
    (scenario(more="start: {active: c}"), 8, "the choices are a and b"),
    (scenario(more="start: {active: a, done: [Strik]}"), 8, "did you mean Strike?"),
    (scenario(more="start: {active: a, done: [{action: Strike, target: b}]}"), 8, "weapon and victim"),
    (scenario(more="start: {active: a, done: [{action: Strike, weapon: b}]}"), 8, "a has no weapon"),
    (scenario(more="start: {active: a, done: [{action: Strike, victim: c}]}"), 8, 'nothing called "c"'),
]


@pytest.mark.parametrize(("text", "line", "words"), MISTAKES, ids=[words for *_, words in MISTAKES])
def test_a_mistake_is_reported_once_at_its_line(text, line, words):
    assert_one(mistakes(load, text), line, words)


def test_one_run_shows_mistakes_of_every_kind():
    text = scenario("traits: [Bold]", side="colour: red", more=TABLE + "markers: [{id: m, at: [30, 1]}]")
    assert [found.line for found in mistakes(load, text)] == [4, 5, 9]


def test_a_file_of_nothing_but_mistakes_is_given_up():
    stats = ", ".join(f"k{number}: 1" for number in range(5000))
    assert len(mistakes(load, scenario(stats=stats))) == 300


def test_an_embedded_scenario_keeps_its_lines():
    outer = document("about: x\ngiven:\n" + "".join(f"  {line}\n" for line in scenario(stats="").splitlines()))
    assert_one(mistakes(read_setup, outer.at(["given"]), BOOK, Files({})), 6, "no Speed")


def test_a_thousand_models_fit_on_a_table():
    models = [{"id": n, "at": [1 + n % 40 * 2, 1 + n // 40 * 2], "stats": {"Speed": 6}} for n in range(1000)]
    sides = [{"name": "A", "models": models[:500]}, {"name": "B", "models": models[500:]}]
    given = Document.of({"table": {"width": 80, "depth": 80}, "sides": sides}, "given")
    assert len(read_setup(given, BOOK, Files({})).placed) == 1000


def places_in(data):
    for key in range(len(data)) if isinstance(data, list) else list(data) if isinstance(data, dict) else ():
        yield data, key
        yield from places_in(data[key])


@pytest.mark.parametrize("wrong", [None, "", "zz", -2.0, True, [], [[]], [None], {}, {"a": [1]}], ids=repr)
def test_any_value_anywhere_is_read_or_explained(wrong):
    model = "at: [9, 9], profile: P, unit: u, base: 1, cards: [Shield], state: {Rival: b, Rolled: [1], Stance: Prone}"
    more = f"""{WALL}
profiles: {{P: {{weapons: [{{name: Bow, stats: {{Power: 1}}, traits: [Pierce 1]}}]}}}}
markers: [{{id: m, at: [1, 1], side: Red}}]
start: {{active: a, done: [{{action: Strike, weapon: Bow, victim: b}}]}}"""
    data = document(scenario(model, more, side="units: {u: {traits: [Brave]}}")).data
    data["sides"].append({"force": "f.yaml", "models": [{"id": "c-1", "at": "off"}]})
    files = Files({"f.yaml": "{name: Green, models: [{id: c, count: 1, stats: {Speed: 1}}]}"})
    read_setup(Document.of(data, "given"), BOOK, files)
    for holder, key in places_in(data):
        right, holder[key] = holder[key], copy.deepcopy(wrong)
        try:
            read_setup(Document.of(data, "given"), BOOK, files)
        except RulesError as error:
            assert all(found.hint and found.source_line for found in error.diagnostics)
        holder[key] = right


def test_a_place_of_the_wrong_shape_is_one_mistake():
    assert_one(mistakes(load, scenario("at: {x: 3, y: 8}", TABLE)), 4, "as in [5, 11]")


def test_one_anchor_can_serve_as_text_and_as_a_number():
    setup = load(scenario("count: &n 2, unit: *n"))
    assert [model.id for model in sheet(setup, "unit", "2").parts["model"]] == ["a-1", "a-2"]

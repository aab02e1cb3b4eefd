"""From rosters to forces. Every roster here is invented."""

import csv
import io
from random import Random

import pytest
from rosters import (
    KILN,
    STATS,
    WARDENS,
    ability,
    gun,
    imported,
    keyword,
    model,
    profile,
    roster,
    rule,
    selection,
    warnings,
    zipped,
)
from support import YARD

from rulelang import RulesError
from rulelang.language import limits

HEADINGS = "Name,M,APL,GA,DF,SV,W,Weapon,A,BS,D,SR"


def weapons_of(result, profile="Scout"):
    return result.force["profiles"][profile].get("weapons", [])


def refusal(content, **more):
    with pytest.raises(RulesError) as error:
        imported(content, **more)
    return error.value.diagnostics[0].message


def sheet(*rows):
    return imported("\n".join([HEADINGS, *rows]), "team.csv")


# ---- BattleScribe


def test_a_roster_becomes_profiles_and_counts():
    result = imported(KILN.read_bytes())
    assert result.force["profiles"]["Foreman"] == {
        "stats": {"Movement": 6, "APL": 2, "GA": 1, "Defence": 3, "Save": "4+", "Wounds": 10},
        "traits": ["Leader"],
        "weapons": [
            {
                "name": "Rivet pistol",
                "stats": {"Attacks": 4, "Skill": "3+", "Normal Damage": 3, "Critical Damage": 4},
                "traits": ["Ranged", 'Rng 6"', "P 1"],
            },
            {
                "name": "Sledge",
                "stats": {"Attacks": 4, "Skill": "3+", "Normal Damage": 4, "Critical Damage": 6},
                "traits": ["Melee", "Brutal", "Stun"],
            },
        ],
    }
    assert result.force["models"][-1] == {"id": "stoker", "profile": "Stoker", "count": 6}
    assert (result.models, warnings(result)) == (10, [])
    assert imported(zipped(team_ros=KILN.read_bytes()), "team.rosz").force == result.force


@pytest.mark.parametrize(
    ("said", "traits"),
    [
        ("Rng ⬟, Blast ▲, Torrent ⬛", ['Rng 6"', 'Blast 1"', 'Torrent 3"']),
        ("Rng 2⬤", ['Rng 4"']),
        ("Rng ⬟+⬛", ['Rng 9"']),
        ("Rng ⬟ + 2▲", ['Rng 8"']),
        ("Rng⬛\ufe0f", ['Rng 3"']),
        ('Range 8"; lethal5+ ,AP 1.', ['Rng 8"', "Lethal 5+", "AP 1"]),
        ("Blast (2), no-cover,\nMW3", ['Blast 2"', "No Cover", "MW 3"]),
        ("Rng ⬟ Lethal 5+ P1", ['Rng 6"', "Lethal 5+", "P 1"]),
        ("Heavy*, Heavy,,", ["Heavy"]),
    ],
)
def test_special_rules_are_read_as_rosters_type_them(said, traits):
    result = imported(roster(model("Scout", gun(rules=said))))
    assert (weapons_of(result)[0]["traits"], warnings(result), result.findings.lacks) == (["Ranged", *traits], [], [])


@pytest.mark.parametrize(
    ("part", "warning"),
    [
        (gun(A="4+"), 'the A of Scout\'s Gun is "4+", and is read as 4'),
        (gun(D="3/4*"), 'the D of Scout\'s Gun is "3/4*", and is read as 4'),
        (gun(rules="AP1, AP2"), "Scout's Gun has both AP 1 and AP 2; only the first is kept"),
        (gun(rules="Blast"), 'Scout\'s Gun has "Blast", which is left out: its value cannot be read'),
        (gun(rules="Letal 5+"), 'Scout\'s Gun has "Letal 5+", which the game lacks'),
        (gun("Gun", "Rng ⬟"), "Scout's Gun is taken to be Ranged: the roster does not say, but it has Rng"),
        (gun("Gun"), "the roster does not say whether Scout's Gun is Ranged or Melee"),
        (selection("Gun", gun(), number=2), "the roster gives 2 of ⌖ Gun to 1 of Scout; in the force each has one"),
        (gun() + profile("Risen", STATS | {"W": "3"}), 'Scout has a second profile, "Risen", which is left out'),
    ],
)
def test_what_is_assumed_is_said(part, warning):
    result = imported(roster(model("Scout", part)))
    assert (warnings(result), len(weapons_of(result))) == ([warning], 1)


def test_a_bare_distance_among_symbols_is_read_as_inches_and_pointed_out():
    result = imported(roster(model("Scout", M="3"), model("Runner")))
    assert warnings(result) == ['the M of Scout is "3", and is read as 3"']


def test_an_unmarked_weapon_is_of_the_one_sort_that_its_model_lacks():
    assert weapons_of(imported(roster(model("Scout", gun(), gun("Butt")))))[1]["traits"] == ["Melee"]


def test_a_number_that_cannot_be_read_costs_only_its_weapon_or_its_model():
    result = imported(roster(model("Scout", gun(), gun("⌖ Odd", D="D6")), model("Ghost", gun(), W="*")))
    assert warnings(result) == [
        'Scout\'s Odd is left out: its D is "D6", and should read like 2/2',
        'Ghost is left out: its W is "*", and should read like 2',
    ]
    assert (result.models, [weapon["name"] for weapon in weapons_of(result)]) == (1, ["Gun"])
    assert "# - Ghost is left out" in result.text


def test_each_profile_of_a_weapon_is_a_weapon_with_a_name_of_its_own():
    result = imported(roster(model("Scout", selection("Sun gun", gun("⌖ Low"), gun("⌖ High")), gun(), gun(A="5"))))
    assert [weapon["name"] for weapon in weapons_of(result)] == ["Gun", "Gun (2)", "Sun gun - Low", "Sun gun - High"]


def test_copies_are_counted_and_namesakes_kept_apart():
    scout, other = model("Scout", gun()), model("Scout", gun(), gun("⚔ Axe"))
    force = imported(roster(scout, other, scout, model("Scout", W="9"), model("Scout 1"))).force
    assert [(m["id"], m["profile"], m.get("count"), len(m.get("weapons", ()))) for m in force["models"]] == [
        ("scout", "Scout", 2, 0),
        ("scout-3", "Scout", None, 1),
        ("scout-4", "Scout (2)", None, 0),
        ("scout-1-2", "Scout 1", None, 0),
    ]


def test_a_unit_shares_its_profile_weapons_and_rules_among_its_models():
    members = selection("Trooper", type="model", number=3) + selection("Chief", keyword("Leader"), type="model")
    squad = selection("Squad", profile("Trooper", STATS), selection("Gun", gun(), number=4), members, type="unit")
    result = imported(roster(squad, squad))
    assert [(m.get("count"), m["unit"], m.get("traits")) for m in result.force["models"]] == [
        (3, "Squad", None),
        (None, "Squad", ["Leader"]),
        (3, "Squad 2", None),
        (None, "Squad 2", ["Leader"]),
    ]
    assert (len(weapons_of(result, "Trooper")), warnings(result)) == (1, [])


def lacking_team():
    burner = selection("Burner", gun("⌖ Burner", "AP1, Sear 2, Drip*"), rule("APx", "Known."), rule("Sear x", "Hot."))
    scout = model("Scout", burner, ability("*Drip", "Wet."), ability("Ready", 'Within 6".'), keyword("Marsh"))
    vest = selection("Plated Vest", profile("Plated Vest", {"Equipment": "Thick."}))
    runner = model("Runner", ability("Look Out! (1AP)", "Shout."), ability("Ready", 'Within 6".'), vest, Luck="2")
    return roster(rule("Old Oath", "Sworn."), scout, runner)


def test_what_the_game_lacks_is_listed_with_its_text_and_who_has_it():
    result = imported(lacking_team())
    assert [(lack.kind, lack.heading, lack.texts) for lack in result.findings.lacks] == [
        ("model", "Ready (Scout and Runner)", ['Within 6".']),
        ("weapon", "Sear 2 (Scout's Burner)", ["Hot."]),
        ("weapon", "Drip (Scout's Burner)", ["Wet."]),
        ("model", "Look Out! (1AP) (Runner)", ["Shout."]),
        ("side", "Old Oath (the whole force)", ["Sworn."]),
    ]
    unplaced = [(one.what, one.name, one.who) for one in result.findings.unplaced]
    assert unplaced == [("keyword", "Marsh", ["Scout"]), ("column", "Luck", ["Runner"])]
    assert result.force["profiles"]["Runner"]["cards"] == ["Plated Vest"]


def test_with_stubs_the_force_has_those_traits_and_loads_with_them():
    result = imported(lacking_team(), stubs="more.rules")
    assert result.force["traits"] == ["Old Oath"]
    assert result.force["profiles"]["Runner"]["traits"] == ["Look Out! (1AP)", "Ready Ability"]
    assert weapons_of(result)[0]["traits"] == ["Ranged", "AP 1", "Sear 2", "Drip"]
    assert "rule Sear x for weapons:" in result.stubs and len(result.findings.lacks) == 5


def test_any_name_and_text_stays_text_in_a_force_and_its_stubs():
    names = ['a "b": #c', "No", "007", "=1+1", "- [x]", "&a *b", "Ænd\u2028ø", "x", "it", "Engage", "!", "1", "A" * 300]
    models = [model(name, gun(f"⌖ {name}"), ability(name, f"{name}\n    action Oops:" * 9)) for name in names]
    result = imported(roster(*models), stubs="more.rules")
    assert list(result.force["profiles"]) == [" ".join(name.split())[:150] for name in names]
    assert all(len(profile["traits"]) == 1 for profile in result.force["profiles"].values())


# ---- Spreadsheets


def saved_as(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_a_sheet_as_people_save_it_gives_the_same_force():
    headings, *rows = csv.reader(io.StringIO(WARDENS.read_text()))
    filled = [rows[0]]
    for row in rows[1:]:
        filled.append(row if row[0] else [*filled[-1][:9], *row[9:]])
    clean, blank = imported(WARDENS.read_bytes(), "team.csv"), [""] * len(headings)
    for text in (
        "\ufeff" + saved_as([headings, *rows], delimiter=";"),
        "sep=\t\n" + saved_as([headings, *rows], delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\r"),
        saved_as([["Our team, by name", *blank], [], headings, blank, *rows[:2], blank, headings, *rows[2:], blank]),
        saved_as([[heading.upper() for heading in headings], *([*row[:-1], row[-1].lower()] for row in rows)]),
        saved_as([["", *(f" {cell} " for cell in reversed(row))] for row in (headings, *rows)]),
        saved_as([headings, *filled]),
    ):
        result = imported(text, "team.csv")
        assert (warnings(result), result.models) == ([], 10)
        assert unordered(result.force) == unordered(clean.force)


def unordered(data):
    if isinstance(data, dict):
        return {key: sorted(value) if key == "traits" else unordered(value) for key, value in data.items()}
    return list(map(unordered, data)) if isinstance(data, list) else data


def test_rows_that_repeat_a_name_are_one_model_until_a_weapon_comes_again():
    rifle, knife = "Scout,6,2,1,3,4+,8,⌖ Rifle,4,3+,3/4,", "Scout,6,2,1,3,4+,8,⚔ Knife,3,3+,2/3,"
    assert sheet(rifle, knife, rifle, knife).force["models"] == [{"id": "scout", "profile": "Scout", "count": 2}]
    assert "starts another Scout" in warnings(sheet(rifle, knife, knife))[0]


def test_abilities_can_run_on_over_the_rows_of_a_model():
    text = "Name,M,APL,GA,DF,SV,W,Abilities\nScout,6,2,1,3,4+,8,Fly\n,,,,,,,Leader"
    assert imported(text, "team.csv").force["profiles"]["Scout"]["traits"] == ["Fly", "Leader"]


def test_a_sheet_says_what_it_cannot_read_and_where():
    result = sheet("Scout,6,2,1,3,4+,8,⌖ Rifle,4,3+,03-Apr,", ",,,,,,,⌖ Pistol,4,3+,'3/4,AP1,Hot", "Total,,,,,,8")
    [date, extra, total] = sorted(result.findings.warnings, key=lambda warning: warning.line)
    assert (date.line, extra.line, total.line) == (2, 3, 4)
    assert "into a date" in date.message and '"Hot"' in extra.message and "Total is left out" in total.message
    assert weapons_of(result)[0]["traits"] == ["Ranged", "AP 1"]


# ---- Other games


@pytest.fixture
def yard(tmp_path):
    stats = "    Least: a distance, optional\n    Reach: a distance\n    Harm: dice, optional\n"
    (tmp_path / "yard.rules").write_text(f"{YARD}stats of weapons:\n{stats}trait Thrown for weapons\n")
    return tmp_path


def test_without_a_mapping_names_are_matched(yard):
    result = imported("Model;speed;MIGHT;Aim;Traits;Base;Points\nAnn;15,24cm;２;4;tough;25;30", "a.csv", yard)
    stats = {"Speed": 6, "Might": 2, "Aim": "4+"}
    assert result.force["profiles"] == {"Ann": {"base": "25mm", "stats": stats, "traits": ["Tough"]}}
    assert result.findings.passed_over() == ["Columns that the game has no use for: Points"]
    assert "has no model with the stats of Yard" in refusal(KILN.read_bytes(), game=yard)


def test_a_game_has_a_mapping_of_its_own(yard):
    mapping = (
        "symbols: {§: 5}\nmodels: {columns: {Go: Speed}}\nweapons: {columns: {R: [Least, Reach]}, marks: {↑: Thrown}}"
    )
    (yard / "rosters.yaml").write_text(mapping)
    parts = profile("Ann", {"Go": "2§", "Might": "1", "Aim": "3+"}), profile("↑Axe", {"R": "3-7"})
    text = roster(selection("Ann", *parts, profile("Club", {"R": "1", "Harm": "d3 + 1"})), system="Anything")
    ann = imported(text, game=yard).force["profiles"]["Ann"]
    assert (ann["stats"]["Speed"], ann["weapons"]) == (
        10,
        [
            {"name": "Axe", "stats": {"Least": 3, "Reach": 7}, "traits": ["Thrown"]},
            {"name": "Club", "stats": {"Reach": 1, "Harm": "D3+1"}},
        ],
    )
    (yard / "rosters.yaml").write_text(mapping.replace("Speed", "Sped"))
    assert refusal(text, game=yard) == 'models have no stat called "Sped"'


# ---- Refusals

ENTITY = '<!DOCTYPE roster [<!ENTITY a "aaaa">]>' + roster(model("Scout")).replace(">8<", ">&a;<")
REFUSED = {
    "another game": (roster(model("Scout"), system="Mud Run"), 'is a roster of another game, "Mud Run"'),
    "a catalogue": ("<catalogue/>", "is not a BattleScribe roster"),
    "cut short": (KILN.read_bytes()[:900], "is damaged"),
    "an entity": (ENTITY, "has a DOCTYPE"),
    "too deep": (roster("<selections><selection>" * 500 + "</selection></selections>" * 500), "is damaged"),
    "no models": (roster(), "has no model"),
    "no model that reads": (roster(model("Scout", W="?")), "no model can be read; the first: Scout is left out"),
    "too many models": (roster(*[model("Scout", number=600)] * 2), "limit of 1,000 models"),
    "too many entries": (roster(selection("a") * 20_001), "limit of 20,000 entries"),
    "a zip cut short": (zipped(a_ros=KILN.read_bytes())[:-30], "damaged or locked zip"),
    "a zip too large": (zipped(a_ros=" " * (limits.ROSTER_BYTES + 1)), "unpacks to more than the limit"),
    "a workbook": (zipped(sheet_xml="<a/>"), "a zip with no .ros file"),
    "two rosters": (zipped(a_ros="<a/>", b_ros="<a/>"), "has 2 rosters"),
    "no headings": ("Scout,6,2,1", "has no row of headings"),
    "an open quote": (f'{HEADINGS}\nScout,"6,2\nRunner,6', "this row cannot be read"),
    "a column twice": (f"{HEADINGS},w\n", 'the column "w" is given twice'),
    "too many cells": (HEADINGS + "\na" * 9_000, "limit of 100,000 cells"),
    "too many weapons": (roster(model("Scout", gun() * 101)), "limit of 100 weapons"),
    "too many rules": (roster(model("Scout", gun(rules="a," * 20_001))), "limit of 20,000 entries"),
    "not UTF-8": (f"{HEADINGS}\nZoë".encode("cp1252"), "not UTF-8"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    content, cause = REFUSED[case]
    assert cause in refusal(content, file="team")


@pytest.mark.parametrize("file", [KILN, WARDENS], ids=lambda file: file.suffix)
def test_a_mistyped_roster_gives_a_force_that_loads_or_a_refusal_that_names_it(file):
    random, original = Random(1), file.read_text(encoding="utf-8")
    cuts = [index + 1 for index, letter in enumerate(original) if letter in ">,"]
    for _ in range(25):
        text = original
        for cut in sorted(random.sample(cuts, 8), reverse=True):
            text = (
                text[:cut] + random.choice(["*", "-", "⬤", "9" * 12, "+", " ", "/", "1e9", "(", "'", ": "]) + text[cut:]
            )
        try:
            assert imported(text, file.name).models
        except RulesError as error:
            assert error.diagnostics[0].file == file.name

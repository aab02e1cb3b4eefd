"""A mangled roster or rosters.yaml gives a refusal that names the file, or a force that loads and can be played."""

import json
from functools import cache
from pathlib import Path

import yaml
from fuzzing import check_forces, play_on, run_cases
from mutating import mutated_data, mutated_text
from mutating_rosters import mutated_bytes, mutated_sheet, mutated_tree
from rosters import KILN, WARDENS, ability, keyword, profile, roster, rule, selection, zipped
from support import YARD, yard_scenario

from rulelang import RulesError
from rulelang.files.finding import find
from rulelang.files.importing import MAPPING, import_roster
from rulelang.files.mustering import force_alone
from rulelang.files.rules import load_program
from rulelang.files.text import Files
from rulelang.game import open_from
from rulelang.language.source import Source

# A game with a stat of each type, which loads far sooner than Kill Team.
RULES = f"""{YARD}
stats of models:
    Burst: dice, optional
    Guard: a number or Auto, optional
    Clan: a word, optional
    Build: Light or Heavy, optional
    Flies: yes or no, optional
    Bands: a table, optional
stats of weapons:
    Least: a distance, optional
    Reach: a distance
    Shots: a number
trait Leader, Medic for models
trait Ranged, Melee for weapons
rule Keen x for models: increase Might by x
rule Sure x+ for weapons: limit Shots to at most 9
rule Long x" for weapons: increase Reach by x
card Charm for models: increase Might by 1
"""
COLUMNS = """\
systems: [Yard]
symbols:
  ▲: 1"
  ⬤: 2"
models:
  names: [Fighter]
  columns: {M: Speed}
  traits: [Gifts]
  words: {Sharp: Keen}
  marks: {(Leader): Leader}
weapons:
  columns:
    Range: [Least, Reach]
  traits: [SR]
  marks: {⚔: Melee}
  sorts:
    Ranged: [Long]
    Melee: []
"""
SHEET = """\
Fighter,Count,Unit,Base,M,Might,Aim,Burst,Guard,Clan,Build,Flies,Bands,Gifts,Weapon,Range,Shots,SR
Boss (Leader),1,,40,2⬤,3,3+,D6+1,Auto,Rats,Heavy,yes,,"Sharp 1, Charm",Gun,1-12,2,"Sure 4+, Long ▲"
,,,,,,,,,,,,,Grit: It does not give up.,⚔ Axe,1,1,Snag 2
Hand,2,Pack,25mm,5,1,4+,2,1,Rats,Light,no,,Medic,Bow,⬤+▲,1,Snag 1
"""
_FIGHTER = {"M": "2⬤", "Might": "2", "Aim": "4+", "Burst": "D3", "Clan": "Rats", "Gifts": "Keen 1"}
_GUN = selection("Gun", profile("Burst", {"Range": "1-12", "Shots": "2", "SR": "Snag 2"}), rule("Snag x", "It holds."))
_COST = '<costs><cost name="pts" value="10"/></costs>'
_HAND = selection("Hand", profile("Hand", _FIGHTER), _GUN, _COST, keyword("Medic"), type="model", number=2)
TREE = roster(
    selection("Pack", _HAND, ability("Grit", "It does not give up."), _COST, type="unit"),
    selection("Boss", profile("Boss", _FIGHTER), selection("Charm"), _GUN, type="model"),
    selection("Creed", rule("Zeal", "All are bold.")),
    system="Yard",
)


def mangled(sheet, tree, random):
    """A file's name and its content."""
    how = random.random()
    if how < 0.4:
        return "team.csv", mutated_sheet(sheet, random)
    if how < 0.8:
        content = mutated_tree(tree, random)
        return ("team.ros", content) if how < 0.75 else ("team.rosz", zipped(team_ros=content))
    file, content = random.choice([("team.csv", sheet.encode()), ("team.ros", tree.encode())])
    file, content = ("team.rosz", zipped(team_ros=tree)) if how < 0.92 else (file, content)
    return file, mutated_bytes(content, random)


def force_from(file, content, game, rules, files, stubs):
    """None after a refusal. Any other mistake is in what the import wrote, and is raised."""
    try:
        result = import_roster(file, content, game, rules, files, stubs)
    except RulesError as error:
        if not all(fault.message and Path(fault.file).name in (file, MAPPING) for fault in error.diagnostics):
            raise
        return None
    json.dumps(result.as_data(), allow_nan=False, ensure_ascii=False).encode()
    book = load_program([*rules, *([Source(stubs, result.stubs)] if stubs else [])]).book
    assert len(force_alone(Source("force.yaml", result.text), book).roster.every("model")) == result.models
    return result


def imported_and_played(file, content, columns, random):
    stubs, files = random.choice([None, "stubs.rules"]), {"yard.rules": RULES, MAPPING: columns}
    result = force_from(file, content, Path("yard.rules"), [Source("yard.rules", RULES)], Files(files), stubs)
    if result and result.models < 20:
        rivals = yard_scenario(blue={"id": "the one rival", "at": "off"})["sides"][1]
        battle = {"rules": "yard.rules", "sides": [{"name": "Ours", "force": "force.yaml"}, rivals]}
        files |= {"battle.yaml": json.dumps(battle), "force.yaml": result.text, "stubs.rules": result.stubs or ""}
        check_forces(play_on(open_from(Files(files), "battle.yaml", [stubs] if stubs else [], 1), random, 3))
    return result is not None


def mutated_roster(random):
    return imported_and_played(*mangled(SHEET, TREE, random), COLUMNS, random)


def mutated_columns(random):
    as_data = yaml.safe_dump(mutated_data(yaml.safe_load(COLUMNS), random))
    columns = random.choice([as_data, mutated_text(COLUMNS, random)])
    file, text = random.choice([("team.csv", SHEET), ("team.ros", TREE)])
    return imported_and_played(file, text.encode(), columns, random)


@cache
def kill_team():
    return find("kill-team")


def mutated_kill_team(random):
    found = kill_team()
    file, content = mangled(WARDENS.read_text(encoding="utf-8"), KILN.read_text(encoding="utf-8"), random)
    return force_from(file, content, found.game, found.base, Files(), None) is not None


def test_mutated_rosters():
    assert set(run_cases(mutated_roster, 20)) == {True, False}


def test_mutated_files_of_columns():
    assert set(run_cases(mutated_columns, 20)) == {True, False}


def test_mutated_rosters_of_kill_team():
    assert set(run_cases(mutated_kill_team, 10)) == {True, False}

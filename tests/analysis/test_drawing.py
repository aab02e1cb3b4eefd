import json
import re
import shutil
import subprocess

import pytest

from rulelang.analysis.drawing import dot, graph_data, mermaid
from rulelang.data import SHIPPED
from rulelang.files.rules import game_sources, load_program, shipped_games
from rulelang.files.text import Files
from rulelang.language.source import Source

CLUB = "house rule Club:\n    amend action Fight:\n        add not after Pass\n"
ODD = "<b>x</b> \\N | ] &amp; %% `"
NESTED = f"""game Nested:
    phase Day:
        phase Dawn: nothing
        phase "{ODD}":
            for each model: take actions
    each round:
        phase Night:
            phase Dusk: nothing
action "end":
    nothing
"""
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="graphviz is not installed")


def shipped(name, *house_rules):
    return load_program([*game_sources(SHIPPED / name, Files()), *(Source("club.rules", t) for t in house_rules)])


def edges(data, kind):
    names = {node["id"]: node["name"] for node in (*data["phases"], *data["actions"])}
    return {(names[e["from"]], names[e["to"]]): e for e in data["edges"] if e["kind"] == kind}


def rendered(program):
    done = subprocess.run(["dot", "-Tjson"], input=dot(program), text=True, capture_output=True, check=True)
    assert not done.stderr
    return [op["text"] for node in json.loads(done.stdout)["objects"] for op in node["_ldraw_"] if op["op"] == "T"]


def test_mutual_exclusions_are_one_edge_and_self_exclusions_a_mark():
    data = json.loads(json.dumps(graph_data(shipped("kill-team"))))
    excludes = edges(data, "excludes")
    assert len(excludes["Charge", "Dash"]["lines"]) == 2
    assert (excludes["Charge", "Shoot"]["always"], excludes["Charge", "Shoot"]["rule"]) == (False, "Heavy")
    assert ("Dash", "Charge") not in excludes and not edges(data, "forbids")
    assert [action["name"] for action in data["actions"] if not action["once"]] == ["Pass"]


def test_offers_grants_and_requires():
    data = graph_data(shipped("kill-team"))
    assert len(edges(data, "offers")) == len(data["actions"])
    assert ("Firefight Phase", "Overwatch") in edges(data, "grants")
    assert ("Walk", "Throw") in edges(graph_data(shipped("street-brawl")), "requires")


def test_phases_keep_their_order_and_nesting():
    data = graph_data(load_program([Source("nested.rules", NESTED)]))
    assert [phase["parent"] for phase in data["phases"]] == [None, "p0", "p1", "p1", "p0", "p4"]
    assert set(edges(data, "then")) == {("Day", "Night"), ("Dawn", ODD)}
    assert set(edges(data, "next round")) == {("Night", "Night")}


def test_a_house_rules_edge_is_marked():
    program = shipped("kill-team", CLUB)
    assert edges(graph_data(program), "forbids")["Pass", "Fight"]["house_rule"] == "Club"
    assert '--x|"house rule Club"|' in mermaid(program)
    assert 'label="house rule Club"' in dot(program)


def test_one_line_offers_all_the_actions():
    assert re.findall(r'"offers"\| (\w+)', mermaid(shipped("kill-team"))) == ["actions"]


def test_names_stay_text_in_mermaid():
    text = mermaid(load_program([Source("nested.rules", NESTED)]))
    (label,) = re.findall(r'p3\["([\w #;]*)"\]', text)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == ODD


@needs_graphviz
def test_names_stay_text_in_dot():
    assert ODD in rendered(load_program([Source("nested.rules", NESTED)]))


@needs_graphviz
@pytest.mark.parametrize("name", shipped_games())
def test_graphviz_draws_every_action(name):
    assert set(shipped(name).actions) <= set(rendered(shipped(name)))

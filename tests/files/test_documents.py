import json

import pytest
from files.reading import assert_one, document, mistakes
from jsonschema import Draft202012Validator

from rulelang.data import DATA
from rulelang.files.documents import Document
from rulelang.files.schemas import check
from rulelang.language.diagnostics import Report


def checked(text, schema="scenario"):
    found, report = document(text), Report()
    check(found, schema, report)
    report.raise_if_any()
    return found.data


@pytest.mark.parametrize("text", ["No", "on", "007", "1e3", "2026-01-01", "12:30", "0x10", "1_000", ".nan", "4+"])
def test_what_yaml_would_guess_at_stays_text(text):
    assert document(f"{text}: {text}").data == {text: text}


def test_json_is_read_as_json():
    data = {"a": [1, -2.5, 1e-07, True, None, "7", "true"], "b \U0001f600": {"/": "\\ud83d\\ude00"}}
    assert document(json.dumps(data)).data == data
    assert document(json.dumps(data, indent="\t")).data == data
    assert Document.of(data, "given").data == data


def test_the_schema_settles_what_is_text_a_truth_or_a_number():
    data = checked("""
        terrain: [{id: 1.50, passable: No}, {id: true, passable: yes}]
        markers:
        sides: [{name: 7, models: [{id: a, count: 03}]}, {name: No}]
    """)
    assert data == {
        "terrain": [{"id": "1.50", "passable": False}, {"id": "true", "passable": True}],
        "sides": [{"name": "7", "models": [{"id": "a", "count": 3}]}, {"name": "No"}],
    }


def test_values_and_keys_know_their_places():
    found = document("a:\n  é: [one, two]\n  c: 1\n")
    assert found.span(["a", "é", 1])[1:] == (2, 12, 15)
    assert found.key_span(["a", "c"])[1:] == (3, 3, 4)
    assert found.at(["a"]).span(["c"]).line == 3
    assert not found.at(["a", "missing", 4])


def test_a_merge_gives_way_to_own_keys_and_to_earlier_merges():
    found = document("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")
    assert found.data["c"] == {"x": 3, "y": 1, "z": 2}
    assert found.span(["c", "z"]).line == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: 2\na: 3", 3, "the first is on line 1"),
        ("a:\n\tb: 1", 2, "a tab"),
        ("a:\u00a0x\n\nb: 1", 1, "special kind of space"),
        ('// mine\n{"a": 1}', 1, "start it with #"),
        ("```yaml\na: 1\n```", 1, "Markdown"),
        ("a: [1, 2\nb: 3", 1, "not closed"),
        ("a: 1\nb: 'x\nc: 2", 2, "never closed"),
        ("a:\n    b: 1\n  c: 2", 3, "line up"),
        ("a: 1\nb 2\nc: 3", 2, "no colon"),
        ("a: b: c", 1, "a colon cannot"),
        ('a: "forces\\quick.yaml"', 1, "backslash"),
        ('a: "\\e[32m"', 1, "U+001B"),
        ("a: 1\nb: x\x01", 2, "U+0001"),
        ("a: 1\nb: x\0", 2, "U+0000"),
        ("a: 1\nb: *c", 2, "&c"),
        ("a: &a [*a]", 1, "&a"),
        ("a: !!python/name:len x", 1, '"!"'),
        ("a: 1\n---\nb: 2", 3, "second document"),
        ("a: {{b: 1}}", 1, "doubled brackets"),
        ("a: {<<: 3}", 1, "<<"),
        ("# nothing", 1, "comments"),
        pytest.param("[" * 51 + "]" * 51, 1, "50 deep", id="deep"),
        pytest.param("[" * 500_000, 1, "50 deep", id="endless"),
        pytest.param("a: &a " + "[" * 30 + "]" * 30 + "\nb: " + "[" * 30 + "*a" + "]" * 30, 2, "50 deep", id="alias"),
    ],
)
def test_broken_yaml_is_explained_at_its_line(text, line, words):
    assert_one(mistakes(document, text), line, words)


def test_references_cannot_multiply_past_the_limit():
    lines = ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30))]
    assert_one(mistakes(document, "\n".join(lines)), 7, "1,000,000 bytes")


def test_data_must_be_plain():
    assert_one(mistakes(Document.of, {"a": object()}, "given"), 1, "not plain data")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("name: A\nmodles: []", 2, "did you mean models?"),
        ("name: A", 1, 'needs "models"'),
        ("models:\n  - id: a\n  - unit: b", 3, 'needs "id"'),
        ("models:\n  - id: a\n  - id:", 3, 'needs "id"'),
        ("models:\n  - id: ' '", 2, '"id" is empty'),
        ("models:\n  - id: a\n    traits: Brave", 3, 'should be a list, but is "Brave"'),
        ("models:\n  - {id: a, base:32mm}", 2, "space after the colon"),
        ("models:\n  - {id: a, height: 1,5}", 2, "as in 1.5"),
        ("models:\n  - {id: a, count: 0}", 2, "at least 1"),
        pytest.param("models: [" + "{id: a}," * 1001 + "]", 1, "limit of 1,000", id="too many"),
    ],
)
def test_a_schema_fault_is_explained_at_its_line(text, line, words):
    assert_one(mistakes(checked, text, "force"), line, words)


@pytest.mark.parametrize("name", ["scenario", "force"])
def test_the_schemas_are_valid(name):
    Draft202012Validator.check_schema(json.loads((DATA / f"schemas/{name}.schema.json").read_text()))

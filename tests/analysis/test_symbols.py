import random

import pytest

from rulelang.analysis.highlighting import tokens
from rulelang.analysis.symbols import Index, built_ins, describe, mended, outline, suggestions
from rulelang.data import SHIPPED
from rulelang.engine.vocabulary import NOUNS, PHRASES, SENTENCES, SUPPLIED_NAMES
from rulelang.files.rules import game_sources, shipped_games
from rulelang.files.text import Files
from rulelang.language.source import Source

GAME = Source(
    "game.rules",
    """game Tag:
    each round:
        for each model:
            step Turn: take actions
stats of models:
    Pace: a distance
stats of weapons:
    Power: a number
state of models:
    AP, Hurt: a number
    Tired: yes or no
define close to (rival):
    assume "Close is two inches."
    only if within 2" of rival
action Fall Back:
    costs 1 AP
    not after "Hit and Run"
    move up to Pace
action "Hit and Run":
    choose target from enemies
    only if target is close to it
    target takes-on 1 harm
step Harm means (victim) takes-on (amount) harm:
    increase Hurt by amount
rule AP x for weapons:
    during Fall Back:
        increase Pace by 1"
""",
)
CLUB = Source(
    "club.rules",
    """house rule Club for Tag:
    amend action Fall Back:
        add not if any enemy close to it
    replace define close to (foe): touching foe
""",
)


def mention(index, source, line_with, word):
    line = next(number for number, text in enumerate(source.lines, 1) if line_with in text)
    return index.at(source.file, line, source.lines[line - 1].index(word) + 1)


def places(found):
    return [(each.span.file, each.span.line) for each in found]


@pytest.mark.parametrize(
    ("line_with", "word", "kind", "line"),
    [
        ("not after", "Run", "action", 19),
        ("costs", "AP", "state", 10),
        ("move up", "Pace", "stat", 6),
        ("target is close", "to", "term", 12),
        ("target is close", "target", "given", 20),
        ("1 harm", "harm", "step", 23),
        ("by amount", "amount", "given", 23),
        ("during", "Back", "action", 15),
    ],
)
def test_a_word_leads_to_its_declaration(line_with, word, kind, line):
    found = mention(Index([GAME]), GAME, line_with, word)
    assert [(symbol.kind, symbol.span.line) for symbol in found.symbols] == [(kind, line)]


def test_a_house_rule_leads_into_its_game():
    index = Index([GAME, CLUB])
    assert places(mention(index, CLUB, "house rule", "Tag").symbols) == [("game.rules", 1)]
    assert places(mention(index, CLUB, "add not", "close").symbols) == [("game.rules", 12), ("club.rules", 4)]
    found = index.references(mention(index, CLUB, "amend", "Fall"))
    assert sorted(places(found)) == [("club.rules", 2), ("game.rules", 15), ("game.rules", 26)]


def test_descriptions():
    index = Index([GAME])
    [term] = describe(index, mention(index, GAME, "target is close", "close"))
    assert term.text == 'define close to (rival):\n    only if within 2" of rival'
    assert term.assumptions == ["Close is two inches."]
    [stat] = describe(index, mention(index, GAME, "move up", "Pace"))
    assert (stat.what, stat.notes) == ("stat of models", ["Rules that touch it: AP."])
    [phrase] = describe(index, mention(index, GAME, "within", "of"))
    assert phrase.name == "within (distance) of (place)" and "nearest edges" in phrase.notes[0]


def test_a_description_shows_what_a_house_rule_amends():
    index = Index([GAME, CLUB])
    [action] = describe(index, mention(index, GAME, "during", "Fall"))
    assert action.text.endswith("amend action Fall Back:\n    add not if any enemy close to it")
    assert "Changed by the house rule Club." in action.notes


def test_every_built_in_is_explained():
    names = [*(phrase.pattern for phrase in (*PHRASES, *SENTENCES)), *NOUNS, *SUPPLIED_NAMES]
    assert [name for name in names if not built_ins.meaning(name)] == []


@pytest.mark.parametrize("game", shipped_games())
def test_every_name_in_a_shipped_game_is_known(game):
    sources = game_sources(SHIPPED / game, Files())
    index = Index(sources)
    names = [(source, token) for source in sources for token in tokens(source.text) if token.kind == "name"]
    unknown = {s.lines[t.line - 1][t.column - 1 :] for s, t in names if not index.at(s.file, t.line, t.column)}
    assert unknown <= index.book.words  # a card's "its Colour is Red" declares its word in passing


def offered(text):
    source = Source("club.rules", f"house rule Club for Tag:\n    {text}")
    index = Index([GAME, mended(source, None)])
    typed = source.lines[-1]
    found = suggestions(index, source, len(source.lines), len(typed) + 1)
    return {each.text: typed[: each.column - 1].lstrip() + each.text for each in found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("action A:\n        not after ", {"A", "Fall Back", '"Hit and Run"', "itself"}),
        ("action A:\n        not after Fall Back or H", {'"Hit and Run"'}),
        ("before T", {"Turn", "Tag"}),
        ("after Turn:\n        do ", {"Turn", "Harm"}),
        ("after Turn: it becomes ", {"Tired"}),
        ("after Turn:\n        if weapon's P", {"Pace", "Power", "profile"}),
        ("after Turn:\n        if model’s P", {"Pace", "profile"}),
        ("action A:\n        costs 1 A", {"AP", "amount"}),
        ("amend action ", {"Fall Back", '"Hit and Run"'}),
        ("rule A for w", {"weapons"}),
        ("state of models:\n        A: a d", {"a distance", "dice"}),
        ("action ", set()),
        ('assume "not after ', set()),
        ("before Turn: # do ", set()),
    ],
)
def test_completion_knows_the_place(text, expected):
    assert set(offered(text)) == expected


def test_completion_replaces_all_the_words_that_are_typed():
    assert offered("action A:\n        not after Fall B")["Fall Back"] == "not after Fall Back"
    assert offered("while close t")["close to (rival)"] == "while close to (rival)"
    assert offered("while wholly ")["wholly inside (place)"] == "while wholly inside (place)"
    assert offered("after Turn: it tak")["takes-on (amount) harm"] == "after Turn: it takes-on (amount) harm"


def test_completion_offers_the_lines_that_can_be_removed():
    lines = offered("amend action Fall Back:\n        costs 2 AP\n        remove ")
    assert list(lines) == ["costs 1 AP", 'not after "Hit and Run"', "move up to Pace"]
    assert list(offered("amend action Fall Back:\n        remove ")) == list(lines)


def test_outline():
    headings = {heading.name: heading for heading in outline(GAME)}
    assert [(h.kind, h.name) for h in headings["Tag"].under] == [("step", "Turn")]
    assert (headings["Fall Back"].span.line, headings["Fall Back"].last_line) == (15, 18)
    assert [h.name for h in outline(CLUB)[0].under] == ["amend action Fall Back", "close to (foe)"]


def test_a_half_typed_heading_keeps_its_block_at_its_new_place():
    typing = Source(GAME.file, "# new\n\n" + GAME.text.replace("action Fall Back:", "action Fall Ba("))
    index = Index([mended(typing, GAME)])
    assert places(mention(index, typing, "during", "Fall").symbols) == [("game.rules", 17)]
    assert places(mention(index, typing, "move up", "Pace").symbols) == [("game.rules", 8)]


def test_damaged_text_gets_answers_inside_the_text():
    chance = random.Random(1)
    for _ in range(60):
        whole = GAME.text + CLUB.text
        cut = chance.randrange(len(whole))
        source = Source(
            "a.rules", whole[:cut] + chance.choice(["", "\n", ":", " ("]) + whole[cut + chance.randrange(30) :]
        )
        index = Index([mended(source, chance.choice([None, Source("a.rules", whole)]))])
        line = whole.count("\n", 0, cut) + 1
        for column in range(1, len(source.span(line).whole_line) + 2, 5):
            assert all(1 <= each.column <= column for each in suggestions(index, source, line, column))
            if found := index.at("a.rules", line, column):
                assert all(description.name for description in describe(index, found))

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelang.analysis.highlighting import KINDS, tokens
from rulelang.data import SHIPPED
from rulelang.language.source import Source


def coloured(text):
    lines = Source("", text).lines
    return [(lines[t.line - 1][t.column - 1 :][: t.length], t.kind) for t in tokens(text)]


def test_each_kind():
    assert coloured('action Fall Back:  # why\n    assume "a # b"\n    move up to Pace + 2d6 * 1.5"') == [
        *[("action", "keyword"), ("Fall Back", "declaration"), ("# why", "comment")],
        *[("assume", "keyword"), ('"a # b"', "string")],
        *[("move up to", "keyword"), ("Pace", "name"), ("2d6", "number"), ('1.5"', "number")],
    ]


def test_a_word_is_a_keyword_only_where_the_grammar_has_it():
    assert coloured("step A: set Gap to distance to target")[2:] == [
        *[("set", "keyword"), ("Gap", "name"), ("to", "keyword"), ("distance to target", "term")]
    ]


def test_declarations():
    text = 'rule "Hit and Run" x+ for models:\n  state of sides:\n    A, B: dice\ndefine near (foe): within 2” of foe'
    assert [said for said, kind in coloured(text) if kind == "declaration"] == ['"Hit and Run"', "A", "B", "near"]
    assert [said for said, kind in coloured(text) if kind == "number"] == ["x+", "2”"]


def test_broken_lines_are_still_coloured():
    assert coloured('\ufeffaction Walk\r\n\tnot after Run, "open') == [
        *[("action", "keyword"), ("Walk", "name"), ("not after", "keyword"), ("Run", "name"), ('"open', "string")]
    ]


@pytest.mark.parametrize("file", sorted(SHIPPED.glob("*/*.rules")), ids=lambda file: file.name)
def test_no_word_of_a_shipped_game_is_missed(file):
    text = file.read_text(encoding="utf-8")
    letters = sum(map(str.isalnum, text)) - sum(sum(map(str.isalnum, said)) for said, _ in coloured(text))
    assert 0 <= letters <= text.count("'s")


PIECES = [
    "action ",
    "define ",
    "A",
    "é",
    "e\u0301",
    "😀",
    ":",
    " ",
    "\n",
    "\n  ",
    "\r",
    '"',
    "#",
    "2",
    "d6",
    "'s",
    "(",
    "x+",
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_ordered_tokens_inside_their_lines(text):
    lines, reached = Source("", text).lines, (0, 0)
    for line, column, length, kind in tokens(text):
        assert (line, column) >= reached and length > 0 and kind in KINDS
        assert column + length - 1 <= len(lines[line - 1])
        reached = line, column + length

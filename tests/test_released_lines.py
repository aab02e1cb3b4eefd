"""House rules quote the shipped games' lines, so a released line is never reworded or moved out of its block."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import pytest
from support import ROOT

SAVES = sorted((Path(__file__).parent / "released").glob("*/*/save.json"))

# As in the grammar, a quote that follows a word or a number is an inch mark, and opens no string.
BEFORE_COMMENT = re.compile(r'(?:(?<!\w)"[^"]*"|[^#])*')


@dataclass
class Block:
    line: str
    under: list = field(default_factory=list)


def blocks_of(text):
    top = Block("")
    enclosing = [(-1, top)]
    for written in text.splitlines():
        line = BEFORE_COMMENT.match(written)[0].strip()
        if not line:
            continue
        indent = len(written) - len(written.lstrip())
        while enclosing[-1][0] >= indent:
            enclosing.pop()
        block = Block(line)
        enclosing[-1][1].under.append(block)
        enclosing.append((indent, block))
    return top.under


def lost(released, current):
    """Each released line that is gone or out of order, after the headings that it was under."""
    faults = []
    start = 0
    for block in released:
        # A heading such as `state of models:` can come twice, so its lines decide which one is meant.
        matches = {
            index: lost(block.under, current[index].under)
            for index in range(start, len(current))
            if current[index].line == block.line
        }
        if not matches:
            faults.append(block.line)
            continue
        best = min(matches, key=lambda index: len(matches[index]))
        faults += [f"{block.line} > {fault}" for fault in matches[best]]
        start = best + 1
    return faults


def lost_lines(released_texts, current_texts):
    """Both are a game's files in the order in which they load. A block may move from one to another."""
    return lost(blocks_of("\n".join(released_texts)), blocks_of("\n".join(current_texts)))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parents[1].name}-{path.parent.name}")
def test_a_shipped_game_keeps_every_released_line(path):
    game = path.parent.name
    save = json.loads(path.read_text("utf-8"))
    released = [save["files"][name] for name in save["rules"] if PurePosixPath(name).parent.name == game]
    files = sorted((ROOT / "rules" / game).glob("*.rules"), key=lambda file: (file.stem != game, file.name))
    assert released
    assert lost_lines(released, [file.read_text("utf-8") for file in files]) == []


WALK = """\
action Walk:
    costs 1 AP
    move up to 3":
        must end touching "Gate #1"
"""
REST = """\
action Rest:
    not after Walk
"""
RELEASED = WALK + REST


@pytest.mark.parametrize(
    "files",
    [
        pytest.param([RELEASED.replace("AP\n", "AP\n    not in contact\n")], id="a line is added"),
        pytest.param([WALK + "action Run:\n    costs 1 AP\n" + REST], id="a block is added"),
        pytest.param([WALK + "action Rest:\n    never\n" + REST], id="a heading is repeated"),
        pytest.param([RELEASED.replace('3":\n', '3":  # was 4"\n\n# why\n')], id="comments are added"),
        pytest.param([RELEASED.replace("    ", "  ")], id="the indentation is narrower"),
        pytest.param([WALK, REST], id="the file is split"),
    ],
)
def test_the_check_allows(files):
    assert lost_lines([RELEASED], files) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        pytest.param(RELEASED.replace("1 AP", "2 AP"), "action Walk: > costs 1 AP", id="a line is reworded"),
        pytest.param(RELEASED.replace("#1", "#2"), '"Gate #1"', id="a quoted name is reworded"),
        pytest.param(RELEASED.replace("Rest", "Wait"), "action Rest:", id="a heading is reworded"),
        pytest.param(RELEASED.replace("not after", "# not after"), "not after Walk", id="a line is commented out"),
        pytest.param(RELEASED.replace("        must", "    must"), '"Gate #1"', id="a line leaves its block"),
        pytest.param(RELEASED.replace("not after", "if tired:\n        not after"), "Walk", id="a line is nested"),
        pytest.param(REST + WALK, "action Rest:", id="the order changes"),
    ],
)
def test_the_check_refuses(text, fault):
    [found] = lost_lines([RELEASED], [text])
    assert found.endswith(fault)

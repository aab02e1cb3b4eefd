"""What `check` warns of in a house rule for a shipped game, and rules that several tests of that use."""

from textwrap import indent

from rulelang.analysis.checker import find_holes
from rulelang.data import SHIPPED
from rulelang.files.rules import game_sources, load_program
from rulelang.files.text import Files
from rulelang.language.source import Source

SAVING = """define save roll: 5+
define luck roll: 6+
role when stabbed: target during Stab
action Stab:
    choose target from enemies
    step Saving: target rolls 1 die as saves
    if no saves showing save roll: remove target
    if saves is luck roll: increase Score by 1
rule Shield for models:
    {}:
        {}
"""


def warned(game, lines):
    sources = [
        *game_sources(SHIPPED / game, Files()),
        Source("mine.rules", "house rule Mine:\n" + indent(lines, "    ")),
    ]
    return [hole.diagnostic.message for hole in find_holes(load_program(sources))]

"""The words that every game has, gathered from the operations and instructions that they stand for.

Among phrases that start alike, the first that fits is taken, so a longer one goes before a shorter.
"""

from rulelang.engine.instructions import acting, changes, control, handling_dice, membership, placing, points
from rulelang.engine.instructions import cards as card_instructions
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations import (
    amounts,
    cards,
    conditions,
    geometry,
    groups,
    members,
    names,
    paths,
    places,
    pools,
    printed,
    templates,
)
from rulelang.engine.operations.phrase import Phrase
from rulelang.language.syntax.kinds import PLURALS

_OF_ANY_VALUE = names, conditions, paths, groups, amounts, pools, printed
PHRASES: list[Phrase] = [
    phrase for home in (*_OF_ANY_VALUE, geometry, members, cards, acting, places, templates) for phrase in home.PHRASES
]
SENTENCES: list[Sentence] = [
    sentence
    for home in (changes, placing, points, handling_dice, card_instructions, membership, control)
    for sentence in home.SENTENCES
]

# Each noun's kind of thing, and whether it is singular. A singular alone means the one in hand.
NOUNS = {
    **{kind: (kind, True) for kind in PLURALS},
    **{plural: (kind, False) for kind, plural in PLURALS.items() if kind != "game"},
    "enemy": ("enemy", True),
    "enemies": ("enemy", False),
    "friend": ("friend", True),
    "friends": ("friend", False),
}


# Names that the engine supplies: a trait's value, the leg of a move that is being priced or hooked, and who moves.
SUPPLIED_NAMES = ("x", "piece", "height", "gap", "mover")


# What each phrase and sentence means, by its pattern.
PATTERNS = {phrase.pattern: phrase.meaning for phrase in PHRASES} | {said.pattern: said.meaning for said in SENTENCES}

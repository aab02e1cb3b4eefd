"""The parts of a game that an operation can read and an instruction can change."""


class Aspect:
    """Bits, to be joined with `|`. They are plain numbers because an enum's would slow the compiler."""

    NOTHING = 0
    TABLE = 1  # distances, sight and terrain: what a real table has to ask the players
    PRESENCE = 2  # what is on the table at all
    MEMBERS = 4  # which things there are, and which have been removed
    SHEETS = 8  # each thing's stats, traits and owners
    VALUES = 16  # the state that rules declare
    HISTORY = 32  # what each model has done in its activation
    CARDS = 64  # which cards are in play, and for whom
    ROUND = 128
    SEQUENCE = 256  # which steps of the game are under way
    SECRET = 512  # not a part, but a mark on a value that only one side may know
    # Marks on what looks at the table. A game keeps facings and paths only if some line has that mark.
    FACING = 1024
    PATHS = 2048
    TEMPLATE = 4096

    PLACES = TABLE | PRESENCE
    # These change with no change to the table, so an answer from the players must not rest on them.
    PLAY = VALUES | HISTORY | CARDS | ROUND | SEQUENCE

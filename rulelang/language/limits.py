"""How much the engine accepts. Rules come from strangers, so each limit is a quick refusal."""

FILE_BYTES = 1_000_000
SAVE_BYTES = 20_000_000
ROSTER_BYTES = 5_000_000
ROSTER_ENTRIES = 20_000
ROSTER_CELLS = 100_000
ROSTER_WEAPONS = 100  # on one model
NESTING = 50
DICE = 1_000
THINGS = 1_000
INSTRUCTIONS = 1_000_000
ODDS_STATES = 2_000_000
MATCHUPS = 2_500
LINE_LENGTH = 1_000
PHRASE_WORDS = 40
BINDINGS = 100_000
EXPRESSION_WORK = 5_000_000
LARGEST_NUMBER = 1_000_000_000


def expanded_size(lines: int) -> int:
    """It grows with the text, so that a long game loads, but a short one that doubles itself is still soon refused."""
    return max(100_000, min(50 * lines, 500_000))

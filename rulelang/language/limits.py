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
COPIES = 100
INSTRUCTIONS = 1_000_000
ODDS_STATES = 2_000_000
ODDS_WORK = 1_150_000  # before an exact answer gives way to an estimate, where one is allowed
ODDS_CUT = 1e-6  # the chance below which a value of an endless loop is not listed
ODDS_UNFOLLOWED = 1e-12  # the chance of the plays that the odds of an endless loop may leave out
MATCHUPS = 2_500
LINE_LENGTH = 1_000
PHRASE_WORDS = 40
SECOND_PARSES = 2_000
BINDINGS = 100_000
EXPRESSION_WORK = 5_000_000
LARGEST_NUMBER = 1_000_000_000


def expanded_size(lines: int) -> int:
    """It grows with the text, so that a long game loads, but a short one that doubles itself is still soon refused."""
    return max(100_000, min(50 * lines, 500_000))

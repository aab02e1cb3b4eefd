"""Counts the prompts of Kill Team on a real table: `python tests/benchmarks/real_table.py [GAMES]`.

Two greedy bots play the sample battle with coordinates. The same decisions are then made on a real table, whose
questions are answered by measuring the first one. Dice are the game's own, so no roll is a prompt.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from hidden_table import as_first_released, decisions, follow, played_on  # noqa: E402
from support import without_coordinates  # noqa: E402

import rulelang  # noqa: E402
from rulelang import Game  # noqa: E402
from rulelang.game import state_of  # noqa: E402


def prompts(scenario, seed):
    """By the way of asking, the turning point and the kind of prompt."""
    measured = Game.open("kill-team", seed=seed)
    script = decisions(measured, played_on(measured, rulelang.bot("greedy", seed), lambda game: False))
    counts = Counter()
    for way in ("first release", "now", "now, with shortcuts"):
        real = Game.open(scenario, seed=seed)
        real = as_first_released(real) if way == "first release" else real
        for prompt, _ in follow(real, script, state_of(measured).setup.size, takes_shortcuts="shortcuts" in way):
            counts[way, state_of(real).round, prompt.kind] += 1
    return counts


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 5
    with tempfile.TemporaryDirectory() as folder:
        scenario = without_coordinates("kill-team", Path(folder))
        counts = sum((prompts(scenario, seed) for seed in range(games)), Counter())
    for way in dict.fromkeys(way for way, _, _ in counts):
        each = [[counts[way, round, kind] / games for kind in ("choice", "question")] for round in (1, 2, 3, 4)]
        print(f"{way:<20}", *(f"{choices + asked:4.0f} ({asked:3.0f} questions)" for choices, asked in each), sep="   ")

"""How the planner does against another bot, and how long it takes. docs/fairness.md has the figures and the method.

python tests/benchmarks/planner.py strength                  # or name some games
python tests/benchmarks/planner.py strength salvage --bot planner:3 --against planner
python tests/benchmarks/planner.py time
python tests/benchmarks/planner.py judgement
"""

import argparse
import math
import sys
import time
from pathlib import Path
from statistics import fmean, stdev

import rulelang
from rulelang.analysis.bots import seated

HERE = Path(__file__).parent
SHIPPED = ["shockforce", "last-nerve", "street-brawl", "kill-team", "saltmarch"]
INVENTED = ["beacons", "salvage", "sabotage"]


def opened(name, seed, house_rules=()):
    return rulelang.Game.open(HERE / "games" / name / "battle.yaml" if name in INVENTED else name, house_rules, seed)


def play(game, names):
    players = seated(game, dict(zip(game.sides, names, strict=True)))
    while game.prompt.kind != "over":
        game.answer(players[game.prompt.side](game))
    return game


def result(name, seed, seat, bot, against):
    """1 for a win, a half for a draw and 0 for a loss."""
    game = play(opened(name, seed), [bot, against] if seat == 0 else [against, bot])
    return {game.sides[seat]: 1, None: 0.5}.get(game.prompt.winner, 0)


def strength(name, given):
    """Each seed is played from both seats, and the interval is over seeds."""
    pairs = []
    for seed in range(given.first_seed, given.first_seed + given.games // 2):
        pairs.append([result(name, seed, seat, given.bot, given.against) for seat in (0, 1)])
        print(name, seed, *pairs[-1], file=sys.stderr, flush=True)
    return summary(pairs)


def summary(pairs):
    results, means = [one for pair in pairs for one in pair], [fmean(pair) for pair in pairs]
    spread = 1.96 * stdev(means) / math.sqrt(len(means)) if means[1:] else math.inf
    record = "-".join(str(results.count(points)) for points in (1, 0.5, 0))
    return f"{len(results)} games, {record} won, drawn and lost, {fmean(results):.1%} ± {spread:.1%}"


def timing(name, given):
    """Whole games with one bot on both sides, in turns and in processor time, after one of each to warm up."""
    seconds = dict.fromkeys((given.bot, given.against), 0.0)
    for seed in range(given.first_seed - (not given.cold), given.first_seed + given.games):
        for bot in seconds:
            game, start = opened(name, seed), time.process_time()
            play(game, [bot, bot])
            seconds[bot] += (time.process_time() - start) * (seed >= given.first_seed) / given.games
    mine, theirs = seconds.values()
    return f"{given.games} games, {mine:.2f} s against {theirs:.2f} s, {mine / theirs:.1f} times"


def judgement(name, given):
    """With a house rule that adds an action which plainly scores, and two ploys that only harm."""
    chances = taken = offered = played = 0
    for seed in range(given.first_seed, given.first_seed + given.games):
        game = opened(name, seed, [HERE / "games" / "temptations.rules"])
        players = seated(game, dict.fromkeys(game.sides, given.bot))
        could, did = set(), set()
        while game.prompt.kind != "over":
            ids, view = [option.id for option in game.prompt.options if game.prompt.expects == "option"], game.view()
            could |= {(view["round"], view["active"])} if "Plant Flag" in ids else set()
            offered += "Play A Ploy" in ids
            events = game.answer(players[game.prompt.side](game))
            did |= {(view["round"], view["active"]) for event in events if "performs Plant Flag" in event.text}
            played += sum(event.kind == "option" and "Play A Ploy" in event.text for event in events)
        chances, taken = chances + len(could), taken + len(did)
    return f"scored in {taken} of {chances} activations that could; played {played} ploys in {offered} chances"


MEASURES = {
    "strength": (strength, 200, SHIPPED + INVENTED),
    "time": (timing, 6, SHIPPED + INVENTED),
    "judgement": (judgement, 20, ["beacons"]),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--bot", default="planner")
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--cold", action="store_true", help="time: no game to warm up")
    given = parser.parse_args()
    measure, games, names = MEASURES[given.measure]
    given.games = given.games or games
    for name in given.names or names:
        print(f"{name}: {measure(name, given)}", flush=True)


if __name__ == "__main__":
    main()

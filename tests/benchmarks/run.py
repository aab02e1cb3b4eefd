"""Measures rulelang beside outside references, in one run: `python tests/benchmarks/run.py [SECTION ...]`.

Each figure is a ratio to the reference, so that it carries over between machines.
"""

import gc
import json
import math
import os
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import cache, partial
from pathlib import Path

import icepool
import yaml

import rulelang
from rulelang import Game
from rulelang.analysis.checker import find_holes
from rulelang.compiler.compiling import compile_rules
from rulelang.data import SHIPPED, cache_folder
from rulelang.engine.operations import expression
from rulelang.engine.world import sites
from rulelang.files.rules import game_sources, shipped_games
from rulelang.files.text import Files
from rulelang.game import open_from
from rulelang.language.source import Source
from rulelang.language.syntax import lines as syntax_lines
from rulelang.language.syntax import parser

POSITIONS = Path(__file__).parents[2] / "examples" / "positions"
TROOPER = yaml.safe_load((POSITIONS / "duel.yaml").read_text())["profiles"]["Trooper"]
BRAWLER = {"stats": {"Move": 5, "Fight": 2, "Dodge": 2, "Throw": 2, "Wounds": 3, "Faction": "Any"}}
CROWDS = {"kill-team": (TROOPER, ["Heavy", "Climbable"]), "street-brawl": (BRAWLER, [])}
SUPPLEMENT = """define close@: any enemy within 3"
action Scurry@:
    {clause}
    not after itself
    not close@
    move up to 2"
rule Keen@ for models:
    after {step}:
        if close@: increase {state} by 1
rule Knack@ for models:
    during Fight:
        while close@:
            increase {stat} by 1
"""
SUPPLEMENT_WORDS = {
    "kill-team": {"clause": "costs 1 AP", "step": "Retain Hits", "state": "Normal Hits", "stat": "Normal Damage"},
    "street-brawl": {"clause": "not after Run", "step": "Fight Result", "state": "Score", "stat": "Fight"},
}


def timed(job, times=1):
    start = time.perf_counter()
    for _ in range(times):
        job()
    return (time.perf_counter() - start) / times


def median_time(job, runs=7):
    return statistics.median(timed(job) for _ in range(runs))


def medians_in_turns(ours, theirs, runs=15):
    return map(statistics.median, zip(*((timed(ours), timed(theirs)) for _ in range(runs)), strict=True))


def forget_caches(*modules):
    """So that what is measured starts cold."""
    for module in modules:
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear") and cached.cache_parameters()["maxsize"]:
                cached.cache_clear()


def row(what, ours, theirs, note=""):
    print(f"{what:<58} {ours * 1e3:>10.4f} ms {ours / theirs:>8.2f} x  {note}")


@cache
def tic_tac_toe():
    import pyspiel
    from open_spiel.python.games import tic_tac_toe  # noqa: F401 (registers the game)

    return pyspiel.load_game("python_tic_tac_toe")


def reference_steps(seed):
    """Seconds and steps of some random games of OpenSpiel's."""
    game, chooser, steps, start = tic_tac_toe(), random.Random(seed), 0, time.perf_counter()
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
            steps += 1
    return time.perf_counter() - start, steps


def reference_clone():
    state = tic_tac_toe().new_initial_state()
    for square in (0, 4, 8, 2):
        state.apply_action(square)
    return timed(state.clone, 5_000)


def play_out(game, seed, most=sys.maxsize):
    """Seconds an answer, with the bot's own time."""
    player, answers, start = rulelang.bot("random", seed), 0, time.perf_counter()
    while game.prompt.kind != "over" and answers < most:
        game.answer(player(game))
        answers += 1
    return time.perf_counter() - start, answers


def action_lists(game, seed):
    player = rulelang.bot("random", seed)
    while game.prompt.kind != "over":
        if game.actions():
            yield timed(lambda: [action.as_data() for action in game.actions()])
        game.answer(player(game))


def views(game, seed):
    """Each at a prompt that nothing has read yet."""
    player = rulelang.bot("random", seed)
    while game.prompt.kind != "over":
        yield timed(game.view)
        game.answer(player(game))


def play():
    for name in shipped_games():
        play_out(Game.open(name, seed=0), 0)
        # In turns, so that both meet the same noise.
        runs = [(*play_out(Game.open(name, seed=n), n), *reference_steps(n)) for n in range(1, 31)]
        seconds, answers, their_seconds, steps = map(sum, zip(*runs, strict=True))
        rate, step = answers / seconds, their_seconds / steps
        print(f"{name + ': answers a second':<58} {rate:>13,.0f} {rate * step:>8.3f} x  its steps ({1 / step:,.0f})")
        lists = [seconds for n in range(1, 6) for seconds in action_lists(Game.open(name, seed=n), n)]
        row(f"{name}: full action list, 95th percentile", statistics.quantiles(lists, n=20)[-1], step, "one step")
        row(f"{name}: view", statistics.mean(views(Game.open(name, seed=1), 1)), 1 / rate, "one answer")
        game, clone = Game.open(name, seed=1), reference_clone()
        play_out(game, 1, most=150)
        row(f"{name}: copy in mid-battle", timed(game.copy, 5_000), clone, f"its clone ({clone * 1e6:.0f} µs)")
        row(f"{name}: copy, and its prompt", timed(lambda: game.copy().prompt, 500), clone, "its clone")  # noqa: B023


def own_games():
    """In processor time, which a busy machine disturbs less."""
    totals = {"saltmarch": [0, 0], "tin-watch": [0, 0], "kill-team": [0, 0]}
    for seed in range(31):
        for name, total in totals.items():
            game, start = Game.open(name, seed=seed), time.process_time()
            answers = play_out(game, seed)[1]
            if seed:  # the first game warms the caches
                total[:] = total[0] + answers, total[1] + time.process_time() - start
    rates = {name: answers / seconds for name, (answers, seconds) in totals.items()}
    theirs = rates.pop("kill-team")
    for name, ours in rates.items():
        print(f"{name + ': answers a second':<58} {ours:>13,.0f} {ours / theirs:>8.3f} x  Kill Team's ({theirs:,.0f})")
    print(f"a whole Saltmarch battle: {megabytes_of_a_battle('saltmarch')} MB")
    usual, larger = (sum(play_out(walled_yard(times, n), n)[0] for n in range(1, 11)) for times in (1, 10))
    row("tin-watch: ten games with ten times the terrain", larger, usual, "the sample battle's")


def walled_yard(times, seed):
    """Tin Watch's battle, with posts scattered over the same table until it has so many times the pieces."""
    battle = yaml.safe_load((SHIPPED / "tin-watch" / "battle.yaml").read_text())
    taken = [thing["at"][:2] for thing in (*battle["sides"][1]["models"], *battle["markers"])]
    cells = [(x * 1.5 + 0.5, y * 1.5 + 4) for x in range(16) for y in range(13)]
    clear = [cell for cell in cells if all(math.dist(cell, at) > 1.5 for at in taken)]
    for n, (x, y) in enumerate(random.Random(1).sample(clear, (times - 1) * len(battle["terrain"]))):
        battle["terrain"].append({"id": f"post {n}", "height": 2, "rectangle": [[x, y], [x + 0.3, y + 0.3]]})
    battle["sides"][0] = {**yaml.safe_load((SHIPPED / "tin-watch" / "forces" / "magpies.yaml").read_text())}
    battle["profiles"] |= battle["sides"][0].pop("profiles")
    return from_texts({**battle, "rules": "tin-watch"}).copy(seed=seed)


def megabytes_of_a_battle(name):
    peak = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024)"
    battle = f"import rulelang as r; g = r.Game.open({name!r}, seed=1); b = r.bot('random', 1)\n"
    battle += "while g.prompt.kind != 'over': g.answer(b(g))\n"
    return int(subprocess.run([sys.executable, "-c", battle + peak], check=True, capture_output=True).stdout)


def process(*words):
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return lambda: subprocess.run([sys.executable, *words], check=True, capture_output=True, env=settings)


ACTIONS = process("-m", "rulelang", "actions", str(POSITIONS / "after-charge.yaml"))


def afresh(job):
    """As after an edit of the rules, when no compiled ones have been kept."""

    def job_with_none_kept():
        for file in cache_folder().glob("*.program"):
            file.unlink()
        job()

    return job_with_none_kept


def start_up():
    for when, command in {"again": ACTIONS, "after an edit": afresh(ACTIONS)}.items():
        ours, imports = medians_in_turns(command, process("-c", "import lark, networkx, yaml, jsonschema"))
        row(f"rulelang actions on Kill Team, {when}", ours, imports, f"the imports ({imports * 1e3:.0f} ms)")


def diff():
    for name in ("quick-feet", "severe"):
        command = process("-m", "rulelang", "diff", "kill-team", f"--with={POSITIONS.parent}/house-rules/{name}.rules")
        for when, prepared in {"after an edit": afresh, "again": lambda job: job}.items():
            ours, actions = medians_in_turns(prepared(command), prepared(ACTIONS), runs=3)
            row(f"diff: {name}, {when}", ours, actions, f"rulelang actions, {when} ({actions * 1e3:.0f} ms)")


def matchups():
    teams = [f"--force={POSITIONS.parent / 'club' / file}" for file in ("kiln-guard.ros", "marsh-wardens.csv")]
    for title, more in {"two ten-model teams": teams, "the sample battle's two rosters of twelve": []}.items():
        table = process("-m", "rulelang", "matchups", "kill-team", *more, "--workers=1")
        ours, actions = medians_in_turns(table, ACTIONS, runs=3)
        row(f"matchups: {title}", ours, actions, f"rulelang actions ({actions * 1e3:.0f} ms)")


def position(file, change):
    scenario = yaml.safe_load((POSITIONS / file).read_text())
    change(scenario)
    return from_texts(scenario)


def from_texts(scenario, *more_rules):
    game = SHIPPED / scenario["rules"]
    texts = {source.file: source.text for source in game_sources(game, Files())}
    added = {f"more-{number}.rules": text for number, text in enumerate(more_rules)}
    texts |= {"scenario.yaml": json.dumps({**scenario, "rules": str(game)}), **added}
    return open_from(Files(texts), "scenario.yaml", list(added), seed=1)


def melee(attack, defence, traits):
    def fighter(id, x, more):
        club = {"name": "Club", "stats": {"AV": attack}, "traits": ["Melee"]}
        stats = {"Mv": 6, "Df": defence, "Mn": 3}
        return {
            "name": id.title(),
            "models": [{"id": id, "base": "1in", "at": [x, 5], "stats": stats, "weapons": [club], **more}],
        }

    sides = [fighter("red", 5, {}), fighter("blue", 6, {"traits": traits})]
    return from_texts(
        {"rules": "shockforce", "table": {"width": 10, "depth": 10}, "sides": sides, "start": {"active": "red"}}
    )


def ceaseless_by_icepool():
    hit = icepool.d6.reroll([1], depth=1).map(lambda face: icepool.Vector((int(3 <= face < 6), int(face == 6))))
    save = icepool.d6.map(lambda face: icepool.Vector((int(4 <= face < 6), int(face == 6))))

    def damage(hits, saves):
        def left(on_criticals, pairs):
            normal = max(0, hits[0] - (saves[0] - 2 * pairs) - (saves[1] - on_criticals))
            return 3 * normal + 4 * max(0, hits[1] - on_criticals - pairs)

        return min(10, *(left(n, pairs) for n in range(saves[1] + 1) for pairs in range(saves[0] // 2 + 1)))

    return icepool.map(damage, 5 @ hit, 3 @ save).mean()


def odds():
    def ceaseless(scenario):
        scenario["profiles"]["Trooper"]["weapons"][0] |= {"traits": ["Ranged", "Ceaseless"]}
        scenario["profiles"]["Trooper"]["weapons"][0]["stats"]["Attacks"] = 5

    def fresh(faces=None):
        return icepool.Die([faces.get(face, face) if faces else face for face in range(1, 7)])

    questions = {
        "6d6 against 5d6 with 1s and 2s as 3s": (
            (melee(6, 5, ["Heavy Vehicle"]), "Close Combat", "Kill"),
            lambda: (6 @ fresh() > 5 @ fresh({1: 3, 2: 3})).probability(True),
        ),
        "20d6 against 20d6": (
            (melee(20, 20, []), "Close Combat", "Kill"),
            lambda: (20 @ fresh() > 20 @ fresh()).probability(True),
        ),
        "five Ceaseless dice against three saves": (
            (position("duel.yaml", ceaseless), "Shoot", "Damage"),
            ceaseless_by_icepool,
        ),
    }
    for title, (question, reference) in questions.items():

        def ours(question=question):
            forget_caches(sites)
            return rulelang.odds(*question).mean

        assert ours() == reference(), title
        seconds, theirs = medians_in_turns(ours, reference)
        row(f"odds: {title}", seconds, theirs, f"icepool ({theirs * 1e3:.1f} ms)")


def crowd(game, models, pieces):
    """A position as crowded as usual, on a table that grows with it."""
    side = 24 * (max(models / 20, pieces / 10)) ** 0.5
    across = int(side // 3)
    cells = [(x * 3 + 1.5, y * 3 + 1.5) for x in range(across) for y in range(across)]
    cells = random.Random(1).sample(cells, models + pieces)
    profile, traits = CROWDS[game]
    figures = [{"id": f"m{n}", "at": list(cell), "profile": "One"} for n, cell in enumerate(cells[:models])]
    corners = ((-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7))
    terrain = [
        {"id": f"t{n}", "height": 2, "traits": traits, "outline": [[x + a, y + b] for a, b in corners]}
        for n, (x, y) in enumerate(cells[models:])
    ]
    sides = [{"name": name, "models": figures[n::2]} for n, name in enumerate(("Red", "Blue"))]
    layout = {"table": {"width": side, "depth": side}, "terrain": terrain}
    return {"rules": game, **layout, "profiles": {"One": profile}, "sides": sides, "start": {"active": "m0"}}


def more_rules(game, lines, salt):
    """A supplement of that many lines, in equal numbers of actions, terms, hooks and modifiers."""
    text = SUPPLEMENT.format(**SUPPLEMENT_WORDS[game])
    return "".join(text.replace("@", f"{salt}n{n}") for n in range(max(1, lines // text.count("\n"))))


def costs(game, models=20, pieces=10, lines=4):
    """The time and memory of loading, and the time of one answer."""

    def loaded(salt):
        forget_caches(parser, syntax_lines, expression)
        position = from_texts(crowd(game, models, pieces), more_rules(game, lines, f"{models}x{pieces}{salt}"))
        gc.collect(1)  # what the compiler put off belongs to the load
        return position

    load = statistics.median(timed(partial(loaded, salt)) for salt in "abc")
    gc.collect()  # it empties the free lists, from which objects would come untraced
    tracemalloc.start()
    position = loaded("d")
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    runs = [play_out(position.copy(), seed, most=300) for seed in range(5)]
    return load, memory, statistics.median(seconds / answers for seconds, answers in runs)


def scale():
    for game in CROWDS:
        costs(game, models=10)
        texts = [line.strip() for source in game_sources(SHIPPED / game, Files()) for line in source.lines]
        usual, lines = costs(game), sum(bool(text) and not text.startswith(("#", "assume")) for text in texts)
        larger = {"models": {"models": 200}, "terrain": {"pieces": 100}, "rules": {"lines": 9 * lines}}
        for what, more in larger.items():
            load, memory, answer = (large / small for large, small in zip(costs(game, **more), usual, strict=True))
            title = f"{game}: ten times the {what}"
            print(f"{title:<40} load {load:5.1f} x   memory {memory:5.1f} x   one answer {answer:5.1f} x")
    print(f"a whole Kill Team battle: {megabytes_of_a_battle('kill-team')} MB")


def editing():
    first, *others = game_sources(SHIPPED / "kill-team", Files())
    edits = iter(range(2, 100))

    def check():
        edited = Source(first.file, first.text.replace("costs 1 AP", f"costs 1 AP  # {next(edits)}", 1))
        find_holes(compile_rules([edited, *others]))

    check()
    print(f"{'from an edit of Kill Team to its diagnostics':<58} {median_time(check) * 1e3:>10.0f} ms")


if __name__ == "__main__":
    sections = {one.__name__: one for one in (play, own_games, start_up, odds, diff, matchups, scale, editing)}
    for name in sys.argv[1:]:
        sections[name]()
    for name in () if sys.argv[1:] else sections:  # a process each, so that one's garbage does not slow the next
        subprocess.run([sys.executable, __file__, name], check=True)

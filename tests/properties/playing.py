"""Plays a game with seeded players, and writes down all that they were offered and all that happened."""

import re
from collections import defaultdict
from itertools import count
from random import Random

from rulelang.engine.prompts.prompt import Choice

LONGEST = 2_000  # answers
# The parts of each kind of event that quote the rules, and so change with a rewrite.
_QUOTES = {
    "announcement": r"; it must .*|^.*: (?=the row is)",
    "roll": r" \(.*\)|; (needs|tested for) .*",
    "contest": r"^.*: ",
    "fact": r"^.*\? ",
}


def transcript(game, seed, until=lambda game: False, longest=LONGEST):
    """Each prompt and what followed, then the winner and the last state. It cites no line of the rules.

    The game's dice are "manual". Each side answers each kind of prompt from a stream of its own, so that what it
    does owes nothing to the order in which the sides are listed.
    """
    asked, lines = defaultdict(count), []
    while game.prompt.kind != "over" and len(lines) < longest and not until(game):
        prompt = game.prompt
        random = Random(f"{seed} {prompt.side} {prompt.name} {next(asked[prompt.side, prompt.name])}")
        offered, answer = _offer_and_answer(prompt, random)
        happened = (event for event in game.answer(answer) if event.kind != "value")  # that only shows a sum's parts
        events = _as_whole_moves([_without_quotes(event) for event in happened])
        lines.append((prompt.side, prompt.name, prompt.secret, offered, events))
    return [*lines, game.prompt.winner, *sorted(map(repr, _things(game)))]


def _without_quotes(event):
    text = re.sub(r'moves [\d.]+" (to [-\d., ]*\d).*', r"moves \1", event.text)
    return event.kind, re.sub(_QUOTES.get(event.kind, ""), "", text), event.only_for


def _as_whole_moves(events):
    """The log gives each leg of a move that has a hook, whether that applies or not."""
    following = [*events[1:], ("", "")]
    return [one for one, next in zip(events, following, strict=False) if not _are_legs(one, next)]


def _are_legs(one, other):
    return one[0] == other[0] == "move" and one[1].split()[0] == other[1].split()[0]


def _offer_and_answer(prompt, random):
    if prompt.expects == "path":  # one path stands for all, as listing them is slow
        north = prompt.checked(prompt.candidate("north"))
        return (prompt.allowance, north and north.label), prompt.at_random(random)
    if prompt.expects == "options":
        return None, [id for id in sorted(option.id for option in prompt.options) if random.random() < 0.5]
    if not isinstance(prompt, Choice) or prompt.expects in ("place", "places", "paths"):  # slow to list
        return None, prompt.at_random(random)
    ids = sorted(option.id for option in prompt.options)
    if prompt.name == "move" and "done" in ids:  # a real table offers each leg that has a hook, applying or not
        return None, "done"
    going_on = [id for id in ids if (prompt.name, id) != ("action", "end")]  # a model takes every action that it can
    return ids, random.choice(going_on or ids)


def _things(game):
    for name in game.sides:
        view = game.view(name)
        side = next(side for side in view["sides"] if side["id"] == name)
        yield view["state"], view["cards"]
        for thing in (side, *side["units"], *side["models"], *view["terrain"], *view["markers"]):
            yield [thing.get(key) for key in ("id", "state", "modified", "cards", "status", "at")]

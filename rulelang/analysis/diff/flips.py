"""Turns a witness into what a reader is shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.positions import entries, fitted
from rulelang.analysis.diff.report import Branch, Data, Flip
from rulelang.analysis.diff.saving import checked_steps
from rulelang.analysis.diff.search import Witness
from rulelang.analysis.diff.twins import option_ids
from rulelang.analysis.diff.versions import Versions
from rulelang.engine.program.events import Event
from rulelang.engine.prompts.offer_prompts import END, ActionPrompt
from rulelang.engine.prompts.prompt import DECLINE, IllegalAnswer, Over
from rulelang.engine.world.roster import Roster
from rulelang.engine.world.values import number, shown
from rulelang.game import Game
from rulelang.language.diagnostics import RulesError, listed
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Piece
from rulelang.table.things import Thing

_STORY, _BRANCH = 6, 4  # lines of the log
_SEQUEL = 3  # answers
_NEAREST = 4  # things


def flip_of(witness: Witness, duels: Duels, whole: Versions) -> Flip:
    """`whole` has all the changes, which an example must pass with. The witness may be from a trial of one."""
    fork, versions = witness.fork, duels.versions
    position = fitted(witness.position, versions.after.book)
    before, after = (_lines(branch[:_BRANCH]) for branch in witness.branches)
    story, games = _lines(witness.story), _replayed(witness, position, versions)
    return Flip(
        kind=fork.kind,
        title=fork.title,
        setting=list(_setting(position, duels)),
        story=story if len(story) <= _STORY else ["...", *story[-_STORY:]],
        before=Branch(fork.before, before),
        after=Branch(fork.after, after),
        sequel=_sequel(*games) if games and fork.is_new and witness.is_asked else [],
        position=position,
        steps=checked_steps(witness, position, whole, games) if games else None,
    )


def _lines(events: Sequence[Event]) -> list[str]:
    return [str(event) for event in events]


def _replayed(witness: Witness, position: Data, versions: Versions) -> list[Game]:
    try:
        games = versions.games(position)
        for index, game in enumerate(games):
            for given in (given for given in witness.given if given.asked[index]):
                game.answer(given.answer)
    except (IllegalAnswer, RulesError):
        return []
    return games


def _sequel(before: Game, after: Game) -> list[str]:
    """Takes what is new, and plays on a little."""
    game, random, log = after.copy(), Random(0), list[Event]()
    known, answered = option_ids(before.prompt), len(game.history)
    with suppress(RulesError):
        for _ in range(_SEQUEL):
            prompt = game.prompt
            moved_on = log and isinstance(prompt, ActionPrompt) and not log[-1].house_rule
            if isinstance(prompt, Over) or moved_on:
                break
            options = [option for option in prompt.options if option.id not in (DECLINE.id, END.id)]
            fresh = options if len(game.history) > answered else [o for o in options if o.id not in known][::-1]
            log += game.answer(fresh[0] if fresh else prompt.at_random(random))
    return _lines(log[:_STORY])


# ---- The position


def _setting(position: Data, duels: Duels) -> Iterator[str]:
    _, setup = duels.versions.setups(position)
    if not setup.start or not setup.size:
        yield "from the scenario's set-up"
        return
    active, done = setup.start.active, [done.action for done in setup.start.done]
    yield f"{active} ({setup.roster[active].side}) is acting" + (f", after {listed(done, 'and')}" if done else "")
    yield from _surroundings(active, MeasuredTable(setup.size, setup.placed), setup.roster)
    for (field, thing), value in setup.state.items():
        whose = "" if thing.kind == "game" else f"{thing}'s "
        yield f"{thing} is {field.name}" if value is True else f"{whose}{field.name} is {shown(value, field.type)}"
    yield from (f"{holder} has {listed(map(str, cards), 'and')}" for holder, cards in setup.cards.items())
    for _, entry in entries(position):
        if given := list(filter(duels.is_lent, entry.get("traits", ()))):
            yield f"{entry.get('id') or entry.get('name', 'a unit')} is given {listed(given, 'and')}"


def _surroundings(active: Thing, table: MeasuredTable, roster: Roster) -> Iterator[str]:
    own = [thing for thing in table.placed if active in (thing, roster[thing].unit)]
    others = [thing for thing in table.placed if own and thing not in own]
    gaps = {thing: min(table.distance(model, (thing,)) for model in own) for thing in others}
    for thing in sorted(gaps, key=lambda thing: (gaps[thing], thing.id))[:_NEAREST]:
        height = [f'{number(shape.height)}" high'] if isinstance(shape := table.placed[thing], Piece) else []
        what = (
            roster[thing].side.id
            if thing.kind == "model"
            else ", ".join([*roster[thing].traits, *height]) or thing.kind
        )
        yield f"{thing} ({what}) " + (f'is {number(gaps[thing])}" away' if gaps[thing] > 0.01 else "touches it")
    if rest := max(0, len(gaps) - _NEAREST):
        yield f"{rest} more {'thing is' if rest == 1 else 'things are'} on the table"

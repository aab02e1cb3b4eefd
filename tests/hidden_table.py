"""Plays a game with coordinates, and then the same game on a real table whose players look at the first one's."""

from collections import deque
from typing import NamedTuple

from rulelang.engine import machine
from rulelang.engine.operations.asking import Said
from rulelang.engine.program.code import Code
from rulelang.engine.prompts.offer_prompts import Offers
from rulelang.engine.world.values import as_data
from rulelang.frontends.cli.playing.shortcuts import shortcuts
from rulelang.game import _replayed, code_for, origin_of, state_of
from rulelang.table.measured import MeasuredTable
from rulelang.table.table import Unknown


class Decision(NamedTuple):
    """One answer of the game with coordinates, and where everything stood."""

    name: str
    line: str
    value: object
    shapes: dict
    legal: set | None  # the ids of its options, for an offer


def as_first_released(game):
    """The same start, asking what the first release asked."""
    origin = origin_of(game)
    return _replayed(origin._replace(corrections=tuple(set(origin.corrections) - {"facts are kept"})), [])


def played_on(start, player, until):
    """A real table tells of one hooked leg in a move, such as a jump, so a path with more is not taken."""
    game = start.copy()
    while game.prompt.kind != "over" and not until(game):
        answer, prompt = player(game), game.prompt
        if prompt.expects == "path" and (route := prompt.accept(answer)).record != "none":
            answer = _plainest(game) if len(_hooked_legs(state_of(game), route.value)) > 1 else answer
        game.answer(answer)
    return game


def _plainest(game):
    return min(game.prompt.options, key=lambda o: len(_hooked_legs(state_of(game), game.prompt.accept(o).value)))


def decisions(start, end, with_options=False):
    """From one to the other, with those that nobody was asked for. The last is the one that is still to be made."""
    state, waiting, found, shapes = state_of(start).copy(), deque(end.history[len(start.history) :]), [], {}

    def answer_for(prompt):
        shapes.update({(t.kind, t.id): shape for t, shape in {**state.table.fallen, **state.table.placed}.items()})
        entry = waiting.popleft() if waiting else None
        accepted = entry and prompt.accept(entry.value)
        value = entry and _by_hand(state, prompt, accepted)
        legal = {option.id for option in prompt.legal()} if with_options and isinstance(prompt, Offers) else None
        found.append(Decision(prompt.name, repr(state.frames[-1].op.span), value, dict(shapes), legal))
        return accepted

    machine.run(state, answer_for)
    return found


def _by_hand(state, prompt, accepted):
    if prompt.expects not in ("path", "place", "paths", "places") or accepted.record == "none":
        return accepted.record
    legs = _hooked_legs(state, accepted.value) if prompt.expects == "path" else []
    return legs[0] if legs else "done"


def _hooked_legs(state, route):
    passages = state.frames[-1].op.movement.passages
    return [passages[leg.kind].name for leg in route.legs if leg.kind != "level" and passages[leg.kind].hooks]


class _Listening(Code):
    """Notes which words of the rules each question comes from."""

    def __init__(self, program):
        super().__init__(program, asks=True)
        self.heard = {}

    def make(self, expr):
        function = super().make(expr)

        def listened(world, names):
            try:
                return function(world, names)
            except Unknown as unknown:
                for question in unknown.questions:
                    self.heard.setdefault(question.text, (expr, dict(names)))
                raise

        return listened if isinstance(expr, Said) else function


def _look(real, size, shapes):
    """The answer to its question, as measured on the hidden table."""
    state, prompt = state_of(real).copy(), real.prompt
    state.code = ears = _Listening(state.code.program)
    machine.run(state)
    table = MeasuredTable(size, {thing: shapes[thing.kind, thing.id] for thing in state.table.placed})
    table.fallen = {thing: shapes[thing.kind, thing.id] for thing in state.table.fallen}
    state.table, state.code = table, code_for(state.code.program, False)
    if prompt.text not in ears.heard:
        return [one.words.whose.id for one in prompt.question.each if state.value(*ears.heard[one.text])]
    value = state.value(*ears.heard[prompt.text])
    return ("yes" if value else "no") if isinstance(value, bool) else as_data(value)


def _with_a_shortcut(real, script):
    """The answer that the terminal offers for this decision and those that follow it, if there is one."""
    option = next((option for option in real.prompt.options if option.id == script[0].value), None)
    for shortcut in shortcuts(real, option) if option else ():
        wanted = {decision.name: decision.value for decision in reversed(script[: len(shortcut.answer) + 3])}
        if all(wanted.get(name) == id for name, id in shortcut.answer.items()):
            return shortcut.answer
    return script[0].value


def follow(real, script, size, takes_shortcuts=False):
    """Makes the same decisions on the real table. Yields each prompt, with the decision that is due."""
    at = 0
    while at < len(script) - 1 or real.prompt.kind == "question" or _is_extra(real, script[at]):
        prompt, answered = real.prompt, len(real.history)
        yield prompt, None if prompt.kind == "question" or _is_extra(real, script[at]) else script[at]
        if prompt.kind == "question":
            real.answer(_look(real, size, script[at].shapes))
        elif _is_extra(real, script[at]):
            real.answer("none")
        else:
            real.answer(_with_a_shortcut(real, script[at:]) if takes_shortcuts else script[at].value)
            at += 1
        at += len(real.history) - answered - 1


def _is_extra(real, due):
    """With coordinates, an offer of nothing that is legal is never made. On a real table it is declined."""
    return repr(state_of(real).frames[-1].op.span) != due.line

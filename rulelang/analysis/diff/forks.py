"""How two machines that have had the same answers differ."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rulelang.analysis.diff.changes import place_of
from rulelang.analysis.diff.reach import Reach
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.twins import Twin, Twins
from rulelang.engine.code import Code
from rulelang.engine.events import Event
from rulelang.engine.instructions.choices import ActionPrompt
from rulelang.engine.legality import Action
from rulelang.engine.prompts import DECLINE, Choice, Over, Prompt, Reason, Roll
from rulelang.engine.state import State
from rulelang.engine.table_prompts import MovePrompt, written_point
from rulelang.engine.values import shown
from rulelang.language import types
from rulelang.language.diagnostics import listed
from rulelang.table.shapes import Base, Shape
from rulelang.table.things import full_name

Facts = dict[tuple[str, str], str]  # a thing and something about it, to the value as it is written
Differences = dict[tuple[str, str], tuple[str, str]]  # likewise, to the values before and after
_PLACE = ""  # stands for where a thing is, among the names of its state
_CARDS = "list of cards"
_CONSEQUENCES = ("change", "reveal", "removal", "round", "phase", "activation", "result", "contest", "draw")


@dataclass(frozen=True)
class Fork:
    kind: str
    key: Hashable  # equal for forks that show the same thing
    title: str
    before: str
    after: str
    check: Data | None = None  # an example's step that holds only after the change
    goes_on: bool = False  # whether the two can still be given the same answers
    is_new: bool = False  # whether the house rules ask or offer something here that the game did not


def forks(twins: Twins, reach: Reach) -> list[Fork]:
    before, after = twins
    if before.fault or after.fault:
        old, new = (twin.fault or _waiting(twin.prompt) for twin in twins)
        title = "The rules fail in play" if after.fault else "The rules no longer fail in play"
        return [] if before.fault and after.fault else [Fork("fault", "fault", title, old, new)]
    found = differing(before.state, after.state)
    # Two blocks may happen to ask the same, as when each rolls one die.
    in_step = twins.ask_the_same() and (_block(before) == _block(after) or not (found or _are_other_menus(twins)))
    if found := found if in_step else _causes(found, twins, reach):
        return [_of_state(found, twins, reach)]
    if not in_step:
        return [_of_prompts(before, after, reach)]
    if isinstance(before.prompt, ActionPrompt) and isinstance(after.prompt, ActionPrompt):
        return list(_of_actions(before.prompt, after.prompt, after.state)) or list(_of_options(before, after))
    return list(_of_options(before, after))


def _are_other_menus(twins: Twins) -> bool:
    if twins.after.prompt.expects != "option" or isinstance(twins.after.prompt, ActionPrompt):
        return False
    old, new = ({option.id for option in twin.prompt.options} - {DECLINE.id} for twin in twins)
    return old.isdisjoint(new) and old != new


def _waiting(prompt: Prompt) -> str:
    if isinstance(prompt, Over):
        return f"the game is over: {prompt.text if prompt.winner else 'a draw'}"
    choices = [option.id for option in prompt.options] if prompt.expects == "option" else []
    among = f" ({listed(choices, most=5)})" if choices and not isinstance(prompt, ActionPrompt) else ""
    return f'{prompt.side} is asked "{prompt.text}"{among}'


def _block(twin: Twin) -> str:
    """A rule of the game that only runs a step gives way to that step's name."""
    op, book = twin.op, twin.state.code.program.book
    rules = [node for (name, _), node in book.rules.items() if name == op.rule]
    in_rule = any(
        book.house_rule_at(r.span) or place_of(line) == (op.span.file, op.span.line)
        for r in rules
        for line in r.lines()
    )
    if op.rule and (in_rule or op.rule in book.house_rules):
        return op.rule
    return op.within[-1].name if op.within else twin.state.frames[-1].routine.name


# ---- State


def _facts(state: State, other: Code) -> Facts:
    facts: Facts = {(thing.id, _PLACE): "removed" for thing in state.removed}
    facts |= {(thing.id, _PLACE): _where(shape) for thing, shape in state.table.placed.items()}
    for field, column in state.values.items():
        for thing, value in column.items():
            facts[full_name(thing), field.name] = shown(value, field.type)
    for holder, cards in state.cards.items():
        facts[holder.id, _CARDS] = ", ".join(sorted(c.id for c in cards if c.id in other.program.book.cards)) or "none"
    return facts


@lru_cache(maxsize=4096)
def _where(shape: Shape | None) -> str:
    return f"at {written_point(shape.at)}" if isinstance(shape, Base) else "on the table"


@lru_cache(maxsize=4)
def _defaults(code: Code) -> dict[str, str]:
    return {_PLACE: "off the table", _CARDS: "none"} | {f.name: shown(v, f.type) for f, v in code.defaults.items()}


def differing(before: State, after: State) -> Differences:
    """State and cards that only one version has are left out: they show once they have an effect."""
    was, now, old, new = (
        _facts(before, after.code),
        _facts(after, before.code),
        _defaults(before.code),
        _defaults(after.code),
    )
    keys = sorted({key for key, _ in was.items() ^ now.items() if key[1] in old and key[1] in new})
    pairs = {key: (was.get(key, old[key[1]]), now.get(key, new[key[1]])) for key in keys}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _causes(found: Differences, twins: Twins, reach: Reach) -> Differences:
    """Where the two ask different things, one may only have run further, so not all that differs is a cause."""

    def set_apart(key: tuple[str, str]) -> bool:
        old, new = ([e.data.get("value") for e in twin.latest if _subject(e) == key] for twin in twins)
        return any(a != b for a, b in zip(old, new, strict=False))

    first = _first_to_stop(twins.before, twins.after, reach)
    paused = first.prompt.kind == "chance" and not _has_moved_on(first)
    paused |= any(reach.is_changed(twin.op.span) for twin in twins)
    return {key: pair for key, pair in found.items() if set_apart(key) or ("removed" in pair and not paused)}


def _of_state(found: Differences, twins: Twins, reach: Reach) -> Fork:
    events = [event for twin in twins for event in twin.latest]
    told = list(map(_subject, events))
    keys = sorted(found, key=lambda k: ("removed" not in found[k], told.index(k) if k in told else len(told)))
    (thing, name), (was, now) = keys[0], found[keys[0]]
    if "removed" in (was, now):
        title = f"{thing} is {'now' if now == 'removed' else 'no longer'} removed{_when(twins.after)}"
        said = (f"{thing} is {'removed' if value == 'removed' else 'not removed'}" for value in (was, now))
        return Fork("state", ("removed", now == "removed"), title, next(said), next(said))
    before, after = ("; ".join(_fact(key, found[key][index]) for key in keys[:3]) for index in (0, 1))
    title = f"{thing}'s {name} is {now}, not {was}" if name else f"{thing} ends up {now}, not {was}"
    cause = next(((e.file, e.line) for e in events if (e.file, e.line) in reach.lines and e.kind == "change"), None)
    when = _when(twins.after)
    return Fork("state", cause or (name, _rises(was, now)), f"{title},{when}" if when else title, before, after)


def _when(twin: Twin) -> str:
    state = twin.state
    if len(state.frames) > 1:
        return f" in {state.frames[-1].routine.name}"
    return "".join(f" after {done.action}" for done in state.done.get(state.active, ())[-1:])


def _subject(event: Event) -> tuple[str, str]:
    return (event.data.get("thing", ""), event.data.get("name", _PLACE))


def _fact(key: tuple[str, str], value: str) -> str:
    return f"{key[0]}'s {key[1]} is {value}" if key[1] else f"{key[0]} is {value}"


def _rises(was: str, now: str) -> bool | None:
    try:
        return float(now.rstrip('"+')) > float(was.rstrip('"+'))
    except ValueError:
        return None


# ---- Prompts


def _first_to_stop(before: Twin, after: Twin, reach: Reach) -> Twin:
    def progress(twin: Twin) -> tuple[object, ...]:
        frame, other = twin.state.frames[-1], before if twin is after else after
        ahead = [op.span for op in frame.routine.ops[frame.pc :]]
        distance = ahead.index(other.op.span) if other.op.span in ahead else math.inf
        consequences = sum(event.kind in _CONSEQUENCES for event in twin.latest)
        return (
            isinstance(twin.prompt, Over),
            not reach.is_changed(twin.op.span),
            consequences,
            -len(twin.state.frames),
            distance,
        )

    return min((after, before), key=progress)


def _has_moved_on(twin: Twin) -> bool:
    return any(event.kind in ("round", "activation") for event in twin.latest)


def _are_turns(before: Twin, after: Twin) -> bool:
    """Whether both are in one block, or one has begun an activation where the other picks who has the next."""
    picking = all(twin.op.kind in ("choose", "actions") and not twin.op.optional for twin in (before, after))
    return _block(before) == _block(after) or (picking and (_has_moved_on(before) or _has_moved_on(after)))


def _of_prompts(before: Twin, after: Twin, reach: Reach) -> Fork:
    old, new = before.prompt, after.prompt
    said = _waiting(old), _waiting(new)
    if isinstance(old, Over) and isinstance(new, Over):
        return Fork("result", "winner", "The game has another result", *said)
    if isinstance(old, Over) and _has_moved_on(after):
        return Fork("result", "later", "Play goes on where the game used to end", *said)
    if isinstance(new, Over) and _has_moved_on(before):
        return Fork("result", "sooner", "The game ends where play used to go on", *said)
    if isinstance(old, Roll) and isinstance(new, Roll) and _block(before) == _block(after) and old.side == new.side:
        title = f"{_block(after)} rolls {new.dice}d{new.faces}, not {old.dice}d{old.faces}"
        return Fork("dice", (_block(after), new.dice > old.dice), title, *said)
    if old.side != new.side and old.kind == new.kind and _are_turns(before, after):
        return Fork("prompt", "side", f"{new.side} goes next, not {old.side}", *said)
    first = _first_to_stop(before, after, reach)
    what = "roll" if isinstance(first.prompt, Roll) else "draw" if first.prompt.kind == "chance" else "choice"
    what = "move" if first.prompt.name == "move" else "action" if first.prompt.name == "action" else what
    title = f"A new {what} in {_block(first)}" if first is after else f"The {what} in {_block(first)} is gone"
    if _block(before) == _block(after):
        title = f"{_block(after)} asks something else"
    return Fork("prompt", (first is after, what, _block(first)), title, *said, is_new=first is after)


def _of_options(before: Twin, after: Twin) -> Iterator[Fork]:
    old, new, block = before.prompt, after.prompt, _block(after)
    if isinstance(old, MovePrompt) and isinstance(new, MovePrompt) and old.allowance != new.allowance:
        was, now = (shown(prompt.allowance, types.DISTANCE) for prompt in (old, new))
        title = f"{new.model} may move {now} in {block}, not {was}"
        yield Fork("allowance", new.allowance > old.allowance, title, old.text, new.text, {"prompt": {"text": now}})
    elif isinstance(old, Choice) and isinstance(new, Choice) and new.expects == "option":
        had, has = ([option.id for option in prompt.options] for prompt in (old, new))
        is_parameter = after.op.kind == "bind" and after.state.frames[-1].routine.offer is after.op.data[0]
        if set(had) != set(has) and not is_parameter:  # an action's are compared where it is chosen
            gained, lost = [id for id in has if id not in had], [id for id in had if id not in has]
            title = f"{block} {'now' if gained else 'no longer'} offers {listed(gained or lost, 'and', 3)}"
            key = block, new.name, bool(gained)
            yield Fork(
                "options", key, title, _waiting(old), _waiting(new), {"prompt": {"options": has}}, True, bool(gained)
            )


def refused(twins: Twins, answer: Any) -> Fork:
    """For a move or a place, which have too many answers to list."""
    old, new = (twin.refusal(answer) for twin in twins)
    said = [
        f"{answer} is refused: {'; '.join([r.message, *map(_cited, r.reasons)])}" if r else f"{answer} is allowed"
        for r in (old, new)
    ]
    block, name = _block(twins.after), twins.after.prompt.name
    title = f"A {name} in {block} is {'no longer' if new else 'now'} allowed"
    check = (
        {"refused": answer, "because": new.message} if new else {"answer": answer, "log": _mover(twins.after.prompt)}
    )
    return Fork("refusal", (block, bool(new)), title, said[0], said[1], check)


def _mover(prompt: Prompt) -> str:
    return f"{prompt.model} moves" if isinstance(prompt, MovePrompt) else "is set down"


# ---- Actions


def _of_actions(old: ActionPrompt, new: ActionPrompt, state: State) -> Iterator[Fork]:
    had, has = ({action.name: action for action in prompt.actions()} for prompt in (old, new))
    for name in {**had, **has}:
        was, now = (name in offered and offered[name].status == "legal" for offered in (had, has))
        if was != now:
            done = [done.action for model, some in state.done.items() if model.id == new.model for done in some]
            yield _of_legality(new.model, done, name, now, (had if now else has).get(name))
        elif now and has[name].options != had[name].options:
            yield from _of_parameters(new.model, had[name], has[name])


def _cited(reason: Reason) -> str:
    return f'"{reason.text}"' + (f": {reason.detail}" if reason.detail else "")


def _of_legality(model: str, done: list[str], name: str, is_legal: bool, barred: Action | None) -> Fork:
    reasons = barred.reasons[:1] if barred else []
    refusal = f"{name} is illegal: {_cited(reasons[0])}" if reasons else f"there is no {name} to take"
    said = (refusal, f"{name} is legal") if is_legal else (f"{name} is legal", refusal)
    check: Data = (
        {"legal" if is_legal else "illegal": [name]} if barred or is_legal else {"prompt": {"does not offer": [name]}}
    )
    key = name, is_legal, *((reason.file, reason.line) for reason in reasons)
    when = f" after {listed(done, 'and')}" if done else ""
    return Fork(
        "action",
        key,
        f"{model} {'may now' if is_legal else 'may no longer'} {name}{when}",
        *said,
        check,
        True,
        is_legal,
    )


def _of_parameters(model: str, old: Action, new: Action) -> Iterator[Fork]:
    for parameter in (name for name in new.options[0] if name in old.options[0]):
        had, has = (list(dict.fromkeys(shown(option[parameter]) for option in a.options)) for a in (old, new))
        gained, lost = [v for v in has if v not in had], [v for v in had if v not in has]
        if gained or lost:
            change = "may now" if gained else "may no longer"
            title = f"{model} {change} {new.name} with {listed(gained or lost, most=3)} as {parameter}"
            before, after = (f"the {parameter} of {new.name} is {listed(values)}" for values in (had, has))
            check = {"may choose": {new.name: {parameter: has}}}
            yield Fork("action", (new.name, parameter, bool(gained)), title, before, after, check, True)
            return

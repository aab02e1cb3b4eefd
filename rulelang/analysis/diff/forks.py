"""How two machines that have had the same answers differ.

While they are in step, asking the same of the same side, any difference in state is the fork, and else any in what
the prompt offers. Out of step, one has run further than the other, so their states differ for that reason alone.
The fork is then state that both have set, to other values, and else the prompt of the one that stopped first.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any

from rulelang.analysis.diff.facts import PLACE, REMOVED, Differences, Subject, differing
from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.twins import Twin, Twins, option_ids
from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.options import Bind
from rulelang.engine.judging.legality import Action
from rulelang.engine.judging.reasons import Reason
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.dice_prompts import Roll
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import DECLINE, Choice, IllegalAnswer, Over, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt
from rulelang.engine.world.values import shown
from rulelang.language.declarations import types
from rulelang.language.diagnostics import listed

_CONSEQUENCES = ("change", "reveal", "removal", "round", "phase", "activation", "result", "contest", "draw")


@dataclass(frozen=True)
class Fork:
    kind: str
    about: Hashable
    title: str
    before: str
    after: str
    _: KW_ONLY
    check: Data | None = None  # an example's step that holds only after the change
    goes_on: bool = False  # whether the two can still be given the same answers
    is_new: bool = False  # whether the house rules ask or offer something here that the game did not

    @property
    def likeness(self) -> Hashable:
        """Equal for forks that show the same thing."""
        return self.kind, self.about


def forks(twins: Twins, reach: Influence) -> list[Fork]:
    before, after = twins
    if before.fault or after.fault:
        old, new = (twin.fault or _waiting(twin.prompt) for twin in twins)
        title = "The rules fail in play" if after.fault else "The rules no longer fail in play"
        return [] if before.fault and after.fault else [Fork("fault", None, title, old, new)]
    found = differing(before.state, after.state)
    if not _are_in_step(twins, found):
        causes = _causes(found, twins, reach)
        return [_of_state(causes, twins, reach) if causes else _of_prompts(twins, reach)]
    if found:
        return [_of_state(found, twins, reach)]
    return list(_of_actions(before, after)) or list(_of_options(before, after))


def _are_in_step(twins: Twins, found: Differences) -> bool:
    """Two blocks may happen to ask the same, as when each rolls one die."""
    if not twins.ask_the_same():
        return False
    return twins.before.block == twins.after.block or not (found or _are_other_menus(twins))


def _are_other_menus(twins: Twins) -> bool:
    if twins.after.prompt.expects != "option" or isinstance(twins.after.prompt, ActionPrompt):
        return False
    old, new = (set(option_ids(twin.prompt)) - {DECLINE.id} for twin in twins)
    return old.isdisjoint(new) and old != new


def _waiting(prompt: Prompt) -> str:
    if isinstance(prompt, Over):
        return f"the game is over: {prompt.text if prompt.winner else 'a draw'}"
    choices = option_ids(prompt) if prompt.expects == "option" and not isinstance(prompt, ActionPrompt) else []
    return f'{prompt.side} is asked "{prompt.text}"' + (f" ({listed(choices, most=5)})" if choices else "")


def _gained_and_lost(had: Sequence[str], has: Sequence[str]) -> tuple[list[str], list[str]]:
    return [name for name in has if name not in had], [name for name in had if name not in has]


# ---- State


def _causes(found: Differences, twins: Twins, reach: Influence) -> Differences:
    def is_set_apart(subject: Subject) -> bool:
        old, new = ([e.data.get("value") for e in twin.latest if Subject.of(e) == subject] for twin in twins)
        return any(a != b for a, b in zip(old, new, strict=False))

    first = _first_to_stop(twins, reach)
    is_unsettled = isinstance(first.prompt, Roll) or (first.prompt.kind == "chance" and len(first.state.frames) > 1)
    may_yet_remove = (is_unsettled and not first.has_moved_on) or any(reach.is_changed(t.op.span) for t in twins)
    return {s: pair for s, pair in found.items() if is_set_apart(s) or (REMOVED in pair and not may_yet_remove)}


def _of_state(found: Differences, twins: Twins, reach: Influence) -> Fork:
    """A removal is told first, and else what changed first."""
    events, when = [event for twin in twins for event in twin.latest], _when(twins.after.state)
    told = [*map(Subject.of, events), *found]
    subjects = sorted(found, key=lambda subject: (REMOVED not in found[subject], told.index(subject)))
    first, (was, now) = subjects[0], found[subjects[0]]
    if REMOVED in (was, now):
        title = f"{first.thing} is {'now' if now == REMOVED else 'no longer'} removed{when}"
        before, after = (first.being(REMOVED if value == REMOVED else "not removed") for value in (was, now))
        return Fork("state", (REMOVED, now == REMOVED), title, before, after)
    title = f"{first.thing} ends up {now}, not {was}" if first.name == PLACE else f"{first.being(now)}, not {was}"
    before, after = ("; ".join(s.being(found[s][version]) for s in subjects[:3]) for version in (0, 1))
    line = next(((e.file, e.line) for e in events if (e.file, e.line) in reach.lines and e.kind == "change"), None)
    return Fork("state", line or (first.name, _rises(was, now)), f"{title},{when}" if when else title, before, after)


def _when(state: State) -> str:
    if len(state.frames) > 1:
        return f" in {state.frames[-1].routine.name}"
    return "".join(f" after {done.action}" for done in state.done.get(state.active, ())[-1:])


def _rises(was: str, now: str) -> bool | None:
    try:
        return float(now.rstrip('"+')) > float(was.rstrip('"+'))
    except ValueError:
        return None


# ---- Prompts


def _first_to_stop(twins: Twins, reach: Influence) -> Twin:
    def progress(twin: Twin) -> tuple[object, ...]:
        frame, other = twin.state.frames[-1], twins.before if twin is twins.after else twins.after
        ahead = [op.span for op in frame.routine.ops[frame.pc :]]
        return (
            isinstance(twin.prompt, Over),
            not reach.is_changed(twin.op.span),
            sum(event.kind in _CONSEQUENCES for event in twin.latest),
            -len(twin.state.frames),
            ahead.index(other.op.span) if other.op.span in ahead else math.inf,
        )

    return min((twins.after, twins.before), key=progress)


def _must_pick(op: Op) -> bool:
    return isinstance(op, TakeActions) or (isinstance(op, Choose) and not op.optional)


def _are_turns(before: Twin, after: Twin) -> bool:
    """Whether both are in one block, or one has begun an activation where the other picks who has the next."""
    picking = all(_must_pick(twin.op) for twin in (before, after))
    return before.block == after.block or (picking and (before.has_moved_on or after.has_moved_on))


def _of_prompts(twins: Twins, reach: Influence) -> Fork:
    before, after = twins
    old, new = before.prompt, after.prompt
    said = _waiting(old), _waiting(new)
    if isinstance(old, Over) and isinstance(new, Over):
        return Fork("result", "winner", "The game has another result", *said)
    if isinstance(old, Over) and after.has_moved_on:
        return Fork("result", "later", "Play goes on where the game used to end", *said)
    if isinstance(new, Over) and before.has_moved_on:
        return Fork("result", "sooner", "The game ends where play used to go on", *said)
    if isinstance(old, Roll) and isinstance(new, Roll) and before.block == after.block and old.side == new.side:
        title = f"{after.block} rolls {new.dice}d{new.die}, not {old.dice}d{old.die}"
        return Fork("dice", (after.block, new.dice > old.dice), title, *said)
    if old.side != new.side and old.kind == new.kind and _are_turns(before, after):
        return Fork("prompt", "side", f"{new.side} goes next, not {old.side}", *said)
    first = _first_to_stop(twins, reach)
    what = _noun(first.prompt)
    title = f"A new {what} in {first.block}" if first is after else f"The {what} in {first.block} is gone"
    if before.block == after.block:
        title = f"{after.block} asks something else"
    return Fork("prompt", (first is after, what, first.block), title, *said, is_new=first is after)


def _noun(prompt: Prompt) -> str:
    if prompt.name in ("move", "action"):
        return prompt.name
    return "roll" if isinstance(prompt, Roll) else "draw" if prompt.kind == "chance" else "choice"


def _of_options(before: Twin, after: Twin) -> Iterator[Fork]:
    old, new = before.prompt, after.prompt
    if isinstance(old, MovePrompt) and isinstance(new, MovePrompt) and old.allowance != new.allowance:
        was, now = (shown(prompt.allowance, types.DISTANCE) for prompt in (old, new))
        title, is_more = f"{new.model} may move {now} in {after.block}, not {was}", new.allowance > old.allowance
        yield Fork("allowance", is_more, title, old.text, new.text, check={"prompt": {"text": now}})
    elif isinstance(old, UnitMovePrompt) and isinstance(new, UnitMovePrompt):
        yield from islice(_of_allowances(old, new, after.block), 1)
    elif isinstance(new, Choice) and new.expects == "option" and not _picks_for_an_action(after):
        gained, lost = _gained_and_lost(option_ids(old), option_ids(new))
        if gained or lost:
            title = f"{after.block} {'now' if gained else 'no longer'} offers {listed(gained or lost, 'and', 3)}"
            about, check = (after.block, new.name, bool(gained)), {"prompt": {"options": option_ids(new)}}
            said = _waiting(old), _waiting(new)
            yield Fork("options", about, title, *said, check=check, goes_on=True, is_new=bool(gained))


def _of_allowances(old: UnitMovePrompt, new: UnitMovePrompt, block: str) -> Iterator[Fork]:
    had = {model.id: inches for model, inches in old.march.allowances.items()}
    for model, has in new.march.allowances.items():
        if had.get(model.id, has) != has:
            was, now = (shown(inches, types.DISTANCE) for inches in (had[model.id], has))
            title, check = f"{model} may move {now} in {block}, not {was}", {"prompt": {"text": new.text}}
            yield Fork("allowance", has > had[model.id], title, old.text, new.text, check=check)


def _picks_for_an_action(twin: Twin) -> bool:
    """An action's weapons and targets were compared where it was chosen."""
    return isinstance(twin.op, Bind) and twin.state.frames[-1].routine.offer is twin.op.offer


def refused(twins: Twins, answer: Any) -> Fork:
    """For a move or a place, which have too many answers to list."""
    old, new = (twin.refusal(answer) for twin in twins)
    block, prompt = twins.after.block, twins.after.prompt
    title = f"A {prompt.name} in {block} is {'no longer' if new else 'now'} allowed"
    if isinstance(prompt, MovePrompt):
        logged = f"{prompt.model} moves"
    else:
        logged = "moves" if prompt.name == "move" else "is set down"
    check = {"refused": answer, "because": new.message} if new else {"answer": answer, "log": logged}
    return Fork("refusal", (block, bool(new)), title, _verdict(answer, old), _verdict(answer, new), check=check)


def _verdict(answer: Any, refusal: IllegalAnswer | None) -> str:
    if refusal is None:
        return f"{answer} is allowed"
    return f"{answer} is refused: {'; '.join([refusal.message, *map(_cited, refusal.reasons)])}"


def _cited(reason: Reason) -> str:
    return f'"{reason.text}"' + (f": {reason.detail}" if reason.detail else "")


# ---- Actions


def _of_actions(before: Twin, after: Twin) -> Iterator[Fork]:
    old, new, state = before.prompt, after.prompt, after.state
    if not (isinstance(old, ActionPrompt) and isinstance(new, ActionPrompt)):
        return
    had, has = ({action.name: action for action in prompt.actions()} for prompt in (old, new))
    was_legal, is_legal = option_ids(old), option_ids(new)
    for name in had | has:
        if (name in was_legal) != (name in is_legal):
            done = [done.action for model, some in state.done.items() if model.id == new.model for done in some]
            yield _of_legality(new.model, done, name, name in is_legal, (had if name in is_legal else has).get(name))
        elif name in before.bindings and name in after.bindings:
            yield from _of_parameters(new.model, name, before.bindings[name], after.bindings[name])


def _of_legality(model: str, done: list[str], name: str, is_legal: bool, barred: Action | None) -> Fork:
    """`barred` is the action in the version that does not allow it, if that has it at all."""
    reasons = barred.reasons[:1] if barred else []
    refusal = f"{name} is illegal: {_cited(reasons[0])}" if reasons else f"there is no {name} to take"
    said = (refusal, f"{name} is legal") if is_legal else (f"{name} is legal", refusal)
    gone: Data = {"illegal": [name]} if barred else {"prompt": {"does not offer": [name]}}
    check = {"legal": [name]} if is_legal else gone
    about = name, is_legal, *((reason.file, reason.line) for reason in reasons)
    when = f" after {listed(done, 'and')}" if done else ""
    title = f"{model} may {'now' if is_legal else 'no longer'} {name}{when}"
    return Fork("action", about, title, *said, check=check, goes_on=True, is_new=is_legal)


def _of_parameters(model: str, action: str, old: list[Data], new: list[Data]) -> Iterator[Fork]:
    for parameter in (name for name in new[0] if name in old[0]):
        had, has = (list(dict.fromkeys(shown(binding[parameter]) for binding in legal)) for legal in (old, new))
        gained, lost = _gained_and_lost(had, has)
        if gained or lost:
            values = listed(gained or lost, most=3)
            title = f"{model} may {'now' if gained else 'no longer'} {action} with {values} as {parameter}"
            before, after = (f"the {parameter} of {action} is {listed(choices)}" for choices in (had, has))
            check = {"may choose": {action: {parameter: has}}}
            yield Fork("action", (action, parameter, bool(gained)), title, before, after, check=check, goes_on=True)
            return

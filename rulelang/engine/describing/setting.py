"""Where in the rules a prompt is asked, whom it is about, and what its options would do."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from rulelang.engine.describing.costs import Bill, bills, funds
from rulelang.engine.describing.terms import terms_in
from rulelang.engine.describing.words import Words
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.needs import need_of
from rulelang.engine.instructions.options import Bind, Menu
from rulelang.engine.instructions.placing import Place
from rulelang.engine.instructions.rolls import PickDice, Reroll, RollDice
from rulelang.engine.instructions.units import MoveUnit, PlaceUnit
from rulelang.engine.operations.names import Variable
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt, Offers
from rulelang.engine.prompts.prompt import DECLINED, Option, Prompt, Setting
from rulelang.engine.prompts.question_prompts import Asking
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.values import as_data, number, shown
from rulelang.engine.world.world import Locals
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing

_WITH_MUST = MoveUnit | Place | PlaceUnit


class InPlay(Setting):
    """The state must stay as it is, with the prompt's instruction current."""

    def __init__(self, state: State) -> None:
        self._state = state

    @cached_property
    def _names(self) -> Locals:
        """Without those of a header that are still to be picked, which may hold what was picked last time."""
        names, op = dict(self._state.frames[-1].locals), self._state.frames[-1].op
        offers = op.offers if isinstance(op, Menu) else ()
        still_open = [p for offer in offers for p in offer.parameters]
        for parameter in op.offer.parameters[op.index :] if isinstance(op, Bind) else still_open:
            names.pop(parameter.slot, None)
        return names

    # ---- The prompt

    def text(self, prompt: Prompt) -> str:
        if prompt.kind in ("question", "over"):
            return prompt.plain_text
        op, text = self._state.frames[-1].op, prompt.plain_text
        wording = op.offer.parameters[op.index].wording if isinstance(op, Bind) else op.wording
        if worded := Words.of(self._state).worded(self._state, op.span, self._names, wording):
            only_names_it = isinstance(op, Choose) or isinstance(prompt, Offers)
            text = f"{text.rpartition(': ')[0]}: {worded}" if only_names_it else f"{text.removesuffix('?')}. {worded}"
        notes = [f"{name}: {shown(value)}" for name, value in self._chosen().items()]
        if progress := self._progress(prompt):
            notes.append(f"{progress['number']} of {progress['of']}")
        notes += self._dice_in_words(prompt)
        return f"{text} ({'; '.join(notes)})" if notes else text

    def facts(self, prompt: Prompt) -> dict[str, Any]:
        frame, is_a_choice = self._state.frames[-1], prompt.kind not in ("question", "over")
        op = frame.op
        block = op.offer.name if isinstance(op, Bind) else op.within[-1].name if op.within else frame.routine.name
        found: dict[str, Any] = {"thing": self._thing(prompt), "step": block, "rule": op.rule or None}
        found |= {"file": op.span.file, "line": op.span.line, "help": self._help() if is_a_choice else ""}
        extras = {"progress": self._progress(prompt), "chosen": _as_data(self._chosen())} if is_a_choice else {}
        found |= {key: value for key, value in extras.items() if value}
        if isinstance(prompt, Asking | Offers) and (terms := terms_in(self._state, prompt.table_questions)):
            found["terms"] = terms
        return found | (self._dice() if is_a_choice else {})

    def left(self, prompt: Prompt) -> list[dict[str, Any]]:
        if not isinstance(prompt, Offers):
            return []
        dues = [due for option in prompt.legal() for bill in self._bills(prompt, option) for due in bill]
        return [held.as_data() for held in funds(self._state, dues)]

    def _thing(self, prompt: Prompt) -> str | None:
        state, op = self._state, self._state.frames[-1].op
        if prompt.kind == "over":
            return prompt.winner
        if isinstance(prompt, Asking) and prompt.subject:
            return prompt.subject.id
        if prompt.name == "place" and isinstance(op, Place):
            return op.figure(state, self._names).thing.id
        about = state.value(
            op.unit if prompt.name == "place" and isinstance(op, PlaceUnit) else op.subject, self._names
        )
        return prompt.side if about is NOBODY or about.kind == "game" else str(about.id)

    def _help(self) -> str:
        return " ".join(filter(None, dict.fromkeys([self._purpose(), *self._terms_to_meet()])))

    def _terms_to_meet(self) -> Iterator[str]:
        """What the terms in the `must` lines of a move or a place mean."""
        op, words = self._state.frames[-1].op, Words.of(self._state)
        must = op.movement.must if isinstance(op, Move) else op.must if isinstance(op, _WITH_MUST) else ()
        for clause in must:
            term = next(
                (e for e in clause.test.walk() if isinstance(e, Term) and e.span.line == clause.span.line), None
            )
            if term and term.wording:
                meaning = words.worded(self._state, term.definition.span, self._names, term.wording)
                yield f"{term.span.text[0].upper()}{term.span.text[1:]}: {meaning}"

    def _purpose(self) -> str:
        """What the option, rule or step that asks is for."""
        state, op, words = self._state, self._state.frames[-1].op, Words.of(self._state)
        if isinstance(op, Bind):
            return words.worded(state, op.offer.span, self._names, op.offer.wording)
        if isinstance(op, Move | MoveUnit) and op.within and op.within[-1].kind == "action":
            return ""  # it would only say again how far
        inner = op.within[-1] if op.within and (not op.in_hook or op.within[-1].kind == "option") else None
        source = inner.wording if inner else op.rule_wording
        return words.worded(state, source.of, self._names, source) if source else ""

    def _chosen(self) -> dict[str, Any]:
        op = self._state.frames[-1].op
        picked = op.offer.parameters[: op.index] if isinstance(op, Bind) else ()
        return {parameter.name: self._names[parameter.slot] for parameter in picked}

    def _progress(self, prompt: Prompt) -> dict[str, int] | None:
        progress = self._state.frames[-1].op.progress
        if progress and (prompt.secret or not (progress.number.is_secret or progress.of.is_secret)):
            with suppress(Unknown):
                at, of = (self._state.value(expr, self._names) for expr in (progress.number, progress.of))
                return {"number": int(min(at, of)), "of": int(of)} if 1 < of < float("inf") else None
        return None

    # ---- Dice

    def _roll_in_hand(self) -> Variable | None:
        """The dice that are being rolled or picked from, or that an option of the menu would pick from."""
        op = self._state.frames[-1].op
        if isinstance(op, Menu):
            return next((offer.opening.pool for offer in op.offers if isinstance(offer.opening, PickDice)), None)
        return op.pool if isinstance(op, PickDice) else op.variable if isinstance(op, RollDice | Reroll) else None

    def _pool(self, variable: Variable) -> Pool | None:
        is_rolled = not isinstance(self._state.frames[-1].op, RollDice)
        return self._state.value(variable, self._names) if is_rolled else None

    def _dice(self) -> dict[str, Any]:
        if (variable := self._roll_in_hand()) is None:
            return {}
        need, pool = need_of(self._state, self._state.frames[-1], variable), self._pool(variable)
        return {**({"pool": as_data(pool)} if pool else {}), **(need.as_data() if need else {"needed": None})}

    def _dice_in_words(self, prompt: Prompt) -> list[str]:
        if (variable := self._roll_in_hand()) is None:
            return []
        need, pool = need_of(self._state, self._state.frames[-1], variable), self._pool(variable)
        is_unsaid = pool and not prompt.plain_text.endswith(f" of {shown(pool)}?")
        words = [f"the dice show {shown(pool)}"] if is_unsaid else []
        return [*words, need.in_words() + ("" if need.of_each_die else self._bonus_in_words())] if need else words

    def _bonus_in_words(self) -> str:
        """What will be added to a roll that is about to be made."""
        frame = self._state.frames[-1]
        if not isinstance(frame.op, RollDice) or any(extra.is_secret for _, extra in frame.op.extras):
            return ""
        bonus = sum(amount for amount, _ in frame.op.bonuses(self._state, frame))
        return f", after {'+' if bonus > 0 else '-'}{number(abs(bonus))}" if bonus else ""

    # ---- Options

    def cost(self, prompt: Prompt, option: Option) -> tuple[list[dict[str, Any]], bool]:
        cheapest, *dearer = self._bills(prompt, option) if isinstance(prompt, Offers) else [()]
        return [due.as_data() for due in cheapest], bool(dearer)

    @cached_property
    def _known_bills(self) -> dict[str, list[Bill]]:
        return {}

    def _bills(self, prompt: Offers, option: Option) -> list[Bill]:
        if option.id not in self._known_bills:
            self._known_bills[option.id] = [()] if option.value is DECLINED else bills(prompt.judge(option.value))
        return self._known_bills[option.id]

    def option_text(self, prompt: Prompt, option: Option) -> str:
        state, value, words = self._state, option.value, Words.of(self._state)
        if isinstance(value, Thing):
            return words.thing(state, value)
        if isinstance(prompt, ActionPrompt) and (offer := state.code.program.actions[value].offer):
            return words.said(state, offer.span, {ACTOR: prompt.actor}, offer.wording)
        return words.said(state, value.span, self._names, value.wording) if isinstance(value, Offer) else ""


def _as_data(values: dict[str, Any]) -> dict[str, Any]:
    return {name: as_data(value) for name, value in values.items()}

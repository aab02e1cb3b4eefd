"""Which actions and named rules one game used.

Bots try out moves that they never make, so the finished history is played once more, on code that
counts. A rule fires when one of its lines does something: an effect runs, a modifier changes a
value, or an offer is taken up. A test, or an offer that is declined, is not enough. A rule that
forbids leaves no trace in a history, so it is counted apart, wherever it rules out part of a choice.
Either counts at most once between one choice of action and the next.
"""

import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rulelang.analysis.simulation.forbidding import Restriction
from rulelang.engine import machine
from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import NextRound
from rulelang.engine.instructions.options import Bind, Pay
from rulelang.engine.judging.legality import Judge
from rulelang.engine.program.code import Code
from rulelang.engine.program.offer import Clause, Offer
from rulelang.engine.program.op import Op, Role
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import Offers
from rulelang.engine.prompts.prompt import DECLINED, Asking, Prompt
from rulelang.files.saves import Answer
from rulelang.language.source import Span
from rulelang.language.syntax.lines import gives_a_stat
from rulelang.language.syntax.tree import CLAUSES, Node
from rulelang.table.table import Unknown

# Declarations do nothing, and `must` is tried at spots that nobody picks.
_UNCOUNTED = frozenset(
    {
        "stats",
        "state",
        "traits",
        "counts_as",
        "size",
        "assume",
        "measure",
        "must",
        "role",
        "copies",
        "force_limit",
        "die",
        "neutral",
    }
)


class Usage(NamedTuple):
    actions: Counter[str]
    fired: Counter[str]
    forbade: Counter[str]


class _NamedLine(NamedTuple):
    rules: tuple[str, ...]  # the rule or card that it is in, and the house rule that wrote it
    node: Node


@lru_cache(maxsize=8)
def _lines(program: Program) -> dict[tuple[str, int], _NamedLine]:
    """The lines of named rules that can do something. On a line such as `if A: B`, that is B."""
    found = {}
    for top in program.book.tree:
        named = top[0].text if top.kind in ("rule", "card") else None
        for node in _statements(top):
            house_rule = program.book.house_rule_at(node.span)
            rules = tuple(dict.fromkeys(filter(None, (None if node.kind == "define" else named, house_rule))))
            if rules:
                found[node.span.file, node.span.line] = _NamedLine(rules, node)
    return found


def _statements(node: Node) -> Iterator[Node]:
    if node.kind not in _UNCOUNTED:
        if not node.body or node.kind in ("define", "perform", "move", "march", "place", "choose_point"):
            yield node
        for line in node.body:
            if not (node.kind in ("card", "rule") and gives_a_stat(line)):
                yield from _statements(line)


def named_rules(program: Program) -> dict[str, Span]:
    """The rules, cards and house rules that could fire, each with its first line that could."""
    places: dict[str, Span] = {}
    for line in _lines(program).values():
        for rule in line.rules:
            places.setdefault(rule, line.node.span)
    return places


def usage_of(start: State, history: Sequence[Answer]) -> Usage:
    state = start.copy()
    return _counter(state.code.program, state.code.asks, threading.get_ident()).replay(state, deque(history))


@lru_cache(maxsize=32)
def _counter(program: Program, asks: bool, thread: int) -> "_Counter":
    """One for each thread, as a cluster's worker plays several games at once."""
    return _Counter(program, asks)


class _Counter:
    def __init__(self, program: Program, asks: bool) -> None:
        self.reached = Counter[Span]()
        self.code, self.lines, self.names = Code(program, asks, self.reached), _lines(program), named_rules(program)
        self._restrictions: dict[Offer, list[list[Restriction]]] = {}
        self._fired, self._forbade = set[str](), set[str]()

    def replay(self, state: State, answers: deque[Answer]) -> Usage:
        usage = Usage(Counter(), Counter(), Counter())
        state.code, self._fired, self._forbade = self.code, set(), set()
        while state.winners is None:
            op = state.frames[-1].op
            if isinstance(op, TakeActions | NextRound):
                self._add_to(usage)
            if self._step(state, op, answers) and isinstance(op, Pay) and not op.offer.menu:
                usage.actions[op.offer.name] += 1
        self._add_to(usage)
        return usage

    def _add_to(self, usage: Usage) -> None:
        usage.fired.update(self._fired)
        usage.forbade.update(self._forbade)
        self._fired, self._forbade = set(), set()

    def _step(self, state: State, op: Op, answers: deque[Answer]) -> bool:
        """Runs one instruction with its answer. False if it only asked about the table, and so runs again."""
        self.reached.clear()
        prompt, acted = self._run(state, op), op.facts.role is Role.EFFECT
        if isinstance(prompt, Offers) and not isinstance(op, Bind):
            self._judge_candidates(prompt)
        if prompt and prompt.kind != "over":
            accepted = prompt.accept(answers.popleft().value)
            machine.resume(state, prompt, accepted)
            acted = accepted.value is not DECLINED and not isinstance(op, Choose)
        if isinstance(prompt, Asking):
            return False
        self._note_effects(op, acted)
        return True

    def _note_effects(self, op: Op, acted: bool) -> None:
        for line in self._lines_at(() if op.facts.role is Role.OFFER else self.reached):
            (self._forbade if line.node.kind in CLAUSES else self._fired).update(line.rules)
        if acted and op.rule in self.names:  # in its own lines, or in a step that it calls
            self._fired.add(op.rule)
        for line in self._lines_at([op.span] if acted or op.facts.role is Role.HEADING else ()):
            if acted or line.node.kind == "nothing" or not op.rule:
                self._fired.update(line.rules)
            elif op.rule in line.rules:  # a call: a house rule is known only by its lines
                self._fired.update(rule for rule in line.rules if rule != op.rule)

    def _run(self, state: State, op: Op) -> Prompt | None:
        for clause in op.offer.clauses if isinstance(op, Pay) else ():  # for the waivers and modifiers that let it be
            with suppress(Unknown):
                state.value(clause.test, state.frames[-1].locals)
        return machine.step(state)

    def _lines_at(self, spans: Iterable[Span]) -> Iterator[_NamedLine]:
        for span in spans:
            line = self.lines.get((span.file, span.line))
            if line and span.column >= line.node.span.column:
                yield line

    # ---- What was forbidden

    def _judge_candidates(self, prompt: Offers) -> None:
        for candidate in prompt.candidates:
            if candidate.value is not DECLINED:
                judge = prompt.judge(candidate.value)
                self._note_refusals(judge, judge.bound)

    def _note_refusals(self, judge: Judge, level: int) -> None:
        """Tries only the clauses that a named rule has a hand in, as the others can mean finding a path."""
        levels = self._restrictions_of(judge)
        for restriction in levels[level]:
            self._forbade |= restriction.forbidders(judge)
        if any(levels[level + 1 :]) and _may_pass(judge, level):
            for choice in judge.open_choices(level)[0]:
                judge.names[judge.offer.parameters[level].slot] = choice
                self._note_refusals(judge, level + 1)

    def _restrictions_of(self, judge: Judge) -> list[list[Restriction]]:
        if judge.offer not in self._restrictions:
            tests = [[check.test for check, _ in checks if isinstance(check, Clause)] for checks in judge.levels]
            self._restrictions[judge.offer] = [
                [found for test in level if (found := Restriction(test, self.code, self._rules_at))] for level in tests
            ]
        return self._restrictions[judge.offer]

    def _rules_at(self, spans: Iterable[Span]) -> set[str]:
        return {rule for line in self._lines_at(spans) if line.node.kind != "waive" for rule in line.rules}


def _may_pass(judge: Judge, level: int) -> bool:
    with suppress(Unknown):
        return all(passes(judge.state, judge.names) for _, passes in judge.levels[level])
    return True

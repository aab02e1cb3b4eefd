"""Plays one action once, and reports each rule that applied or did not, and why."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from rulelang.analysis.explaining.sentences import named
from rulelang.analysis.explaining.watching import Outcome, Watcher
from rulelang.compiler.compiling import compile_witnessed
from rulelang.engine import machine
from rulelang.engine.judging.legality import Judge
from rulelang.engine.judging.reasons import Reason
from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Event
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Grant, State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import Accepted, IllegalAnswer, Prompt, options_for
from rulelang.engine.world.values import shown
from rulelang.game import Game, state_of
from rulelang.language.declarations.rulebook import Rulebook, Standing, moment_names
from rulelang.language.diagnostics import folded, suggestion
from rulelang.language.source import Span
from rulelang.table.things import Thing

_MOST_REASONS = 4


@dataclass
class TracedLine:
    text: str
    file: str
    line: int
    outcome: str
    why: list[str]


@dataclass
class TracedRule:
    name: str
    house_rule: str | None
    applied: bool
    outcome: str  # that of its line which came nearest to applying
    lines: list[TracedLine]


@dataclass
class Trace:
    action: str
    model: str
    choices: dict[str, str]
    seed: int
    refusals: list[Reason]  # if there are any, the action was not played
    log: list[Event]
    rules: list[TracedRule]

    def as_data(self) -> dict[str, Any]:
        return {**asdict(self), "log": [event.as_data() for event in self.log]}


def trace(game: Game, action: str, choices: Mapping[str, Any], seed: int) -> Trace:
    """Dice, choices and a real table's answers come from the seed. Raises IllegalAnswer for a wrong name."""
    prompt = game.prompt
    if not isinstance(prompt, ActionPrompt):
        raise IllegalAnswer(f'no model is about to act: the game is at "{prompt.text}"')
    action = _pick(action, {offered.name: offered.name for offered in prompt.actions()}, "action on offer")
    judge, watcher, reached = prompt.judge(action), Watcher(), Counter[Span]()
    model, grant = judge.names[ACTOR], _settled(judge, choices)
    state = state_of(game).copy()
    state.code = Code(compile_witnessed(state.code.program, watcher), state.code.asks, reached)
    state.log, watcher.is_watching = [], True
    refusals = Judge.of_action(state, action, model, grant).reasons()
    if not refusals:
        _play(state, action, model, grant, Random(seed))
    rules = _Report(state.code.program.book, action, watcher, reached, bool(refusals)).rules()
    given = {name: shown(value) for name, value in grant.given}
    return Trace(action, model.id, given, seed, refusals, state.log, rules)


def _pick(wanted: Any, known: Mapping[str, Any], what: str) -> Any:
    for name, value in known.items():
        if folded(name) == folded(str(wanted)):
            return value
    hint = suggestion(str(wanted), known) or "there are none"
    raise IllegalAnswer(f'there is no {what} called "{wanted}"; {hint}')


def _settled(judge: Judge, choices: Mapping[str, Any]) -> Grant:
    """Fixes the action's parameters: as they are given, and the rest as in the first way that is legal."""
    parameters = {parameter.name: parameter for parameter in judge.offer.parameters}
    wanted = {_pick(name, parameters, f"choice in {judge.offer.name}").name: id for name, id in choices.items()}
    given = dict(judge.grant.given)
    for level, parameter in enumerate(parameters.values()):
        candidates = judge.open_choices(level)[0]
        if parameter.name in wanted:
            options = options_for(candidates, parameter.choices.type, judge.state.roster)
            given[parameter.name] = _pick(wanted[parameter.name], {o.id: o.value for o in options}, parameter.name)
        if candidates:
            judge.names[parameter.slot] = given.get(parameter.name, candidates[0])
    judge.grant = judge.grant._replace(given=tuple(given.items()))
    if (first := next(judge.bindings(), None)) and None not in first.values:
        return judge.grant._replace(given=tuple(zip(parameters, first.values, strict=True)))
    return judge.grant


def _play(state: State, action: str, model: Thing, grant: Grant, random: Random) -> None:
    def at_random(prompt: Prompt) -> Accepted | None:
        return None if prompt.kind == "over" else prompt.accept(prompt.at_random(random))

    floor = len(state.frames)
    state.push_action(state.code.program.actions[action], model, grant)
    machine.run(state, at_random, floor=floor)


@dataclass
class _Report:
    book: Rulebook
    action: str
    watcher: Watcher
    reached: Counter[Span]
    was_refused: bool

    def rules(self) -> list[TracedRule]:
        by_rule: dict[str, dict[Span, Standing]] = defaultdict(dict)
        for standing in self.book.standing:
            by_rule[standing.rule.name][standing.node.span] = standing
        return [self._rule(name, list(lines.values())) for name, lines in by_rule.items()]

    def _rule(self, name: str, lines: list[Standing]) -> TracedRule:
        spans, outcomes = [line.node.span for line in lines], list(map(self._outcome, lines))
        traced = [
            TracedLine(span.text, span.file, span.line, _in_words(outcome), why)
            for span, (outcome, why) in zip(spans, outcomes, strict=True)
        ]
        best = max(outcome for outcome, _ in outcomes)
        origin = next(filter(None, map(self.book.house_rule_at, spans)), None)
        return TracedRule(name, origin, best is Outcome.APPLIED, _in_words(best), traced)

    def _outcome(self, standing: Standing) -> tuple[Outcome, list[str]]:
        span = standing.node.span
        if not (notes := self.watcher.notes[span]):
            if later := self._taking_its_place(standing):
                return Outcome.NOT_REACHED, [f'"{later.node.span.text}" in {later.rule.name} ran in its place']
            return self._never_tested(self.watcher.places[span])
        best = max(outcome for outcome, _ in notes)
        if best is Outcome.APPLIED and standing.node.kind in ("change", "limit") and not self.reached[span]:
            return Outcome.NO_DIFFERENCE, ["it held, but left the value as it was"]
        return best, list(dict.fromkeys(why for outcome, why in notes if outcome is best))[:_MOST_REASONS]

    def _taking_its_place(self, standing: Standing) -> Standing | None:
        """Only the last `instead of` that applies is run."""
        applied = (hook for hook in self.book.hooks() if self.reached[hook.node.span])
        return next((hook for hook in applied if _replaced_by(hook) & _replaced_by(standing)), None)

    def _never_tested(self, places: list[tuple[str, ...]]) -> tuple[Outcome, list[str]]:
        blocks = [within[-1] for within in places if within[0] == self.action]
        if not blocks:
            others = [within[0] if within[0] in self.book.actions else within[-1] for within in places]
            return Outcome.OUT_OF_REACH, [f"it reaches only {named(others)}" if others else "it reaches nothing"]
        why = f"{self.action} is refused before" if self.was_refused else "this play did not come to"
        return Outcome.NOT_REACHED, [f"{why} the point in {named(blocks, 'or')} where it counts"]


def _replaced_by(line: Standing) -> set[str]:
    is_instead = line.node.kind == "hook" and line.node[0].kind == "INSTEAD_OF"
    return set(moment_names(line.node[1])) if is_instead else set()


def _in_words(outcome: Outcome) -> str:
    return outcome.name.lower().replace("_", " ")

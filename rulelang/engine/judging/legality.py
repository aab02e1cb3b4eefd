"""Whether an action or an option can be taken: one walk gives both the legal bindings and the refusal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol, cast

from rulelang.engine.judging.explain import HANGS_ON_A_SECRET, Explainer, written
from rulelang.engine.judging.reasons import Reason, reason_at
from rulelang.engine.judging.vouching import Doubt, Need, in_short
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import AllOf, Waivable
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import YES, Constant, StateOf
from rulelang.engine.operations.notes import RuleLine, Term, unwrapped
from rulelang.engine.program.code import Code
from rulelang.engine.program.offer import Clause, Cost, Offer, Parameter
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Grant, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, number
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table.table import Question, Unknown
from rulelang.table.things import Thing

Status = Literal["legal", "illegal", "depends"]
_CASES_EXPLAINED = 3


class Opening(Protocol):
    """An instruction that can be the first effect of an offer, and then has to be possible."""

    span: Span
    secret: bool

    def is_possible(self, state: State, names: Locals) -> bool: ...

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]: ...


Check = Clause | Cost | Opening
Test = Callable[[Any, Locals], Any]  # of a State


class Binding(NamedTuple):
    values: tuple[Any, ...]  # of the parameters that were still open
    doubts: tuple[Doubt, ...]

    @property
    def needs(self) -> list[Need]:
        return [need for doubt in self.doubts for need in doubt.needs]


def _affordable(code: Code, cost: Cost, earlier: Sequence[Cost]) -> Test:
    """`earlier` are the costs in the same state, which may turn out to be the same thing's."""
    price, account = code.function(cost.amount), code.function(cost.account)
    [(modifier, guard, amount), *adjustments] = cost.amount.entries
    is_fixed = modifier.how == "set" and guard is YES and not adjustments and code.reached is None
    if is_fixed and not earlier and isinstance(amount, Constant) and (fixed := amount.value) > 0:
        return lambda state, names: fixed <= account(state, names)
    if not earlier:
        return lambda state, names: (due := price(state, names)) <= 0 or due <= account(state, names)
    shares = [(code.function(c.account.args[0]), code.function(c.amount)) for c in (cost, *earlier)]

    def affordable(state: State, names: Locals) -> bool:
        payer = shares[0][0](state, names)
        due = sum(max(amount(state, names), 0) for owner, amount in shares if owner(state, names) is payer)
        return bool(due <= 0 or due <= account(state, names))

    return affordable


def _checks_by_level(code: Code, offer: Offer, grant: Grant) -> list[list[tuple[Check, Test]]]:
    """Each check is made as soon as the parameters that it reads are picked, the cheap ones first."""

    def level(*exprs: Expr) -> int:
        read = [index + 1 for index, p in enumerate(offer.parameters) if any(p.slot in expr.free for expr in exprs)]
        return max(read, default=0)

    levels: list[list[tuple[Check, Test]]] = [[] for _ in range(len(offer.parameters) + 1)]
    for index, cost in enumerate(() if grant.free else offer.costs):
        earlier = [other for other in offer.costs[:index] if other.account.name == cost.account.name]
        reads = [expr for shared in (cost, *earlier) for expr in (shared.account, shared.amount)]
        levels[level(*reads)].append((cost, _affordable(code, cost, earlier)))
    for clause in sorted(offer.clauses_but(grant.waived), key=lambda clause: clause.test.reads & Aspect.TABLE):
        levels[level(clause.test)].append((clause, code.function(clause.test)))
    if offer.opening:
        opening = cast(Opening, offer.opening)
        levels[-1].append((opening, opening.is_possible))
    return levels


def _levels(code: Code, offer: Offer, grant: Grant) -> list[list[tuple[Check, Test]]]:
    key = offer, grant.free, grant.waived
    levels: list[list[tuple[Check, Test]]] | None = code.plans.get(key)
    return levels or code.plans.setdefault(key, _checks_by_level(code, offer, grant))


def is_barred(state: State, names: Locals, offer: Offer, grant: Grant = Grant()) -> bool:  # noqa: B008
    """Whether it is refused before anything is picked, as most options are. One with no choices is otherwise legal."""
    code = state.code
    if code.asks:
        return False
    for _, passes in (code.plans.get((offer, grant.free, grant.waived)) or _levels(code, offer, grant))[0]:
        if not passes(state, names):
            return True
    return bool(offer.parameters) and not state.code.function(offer.parameters[0].choices)(state, names)


class Judge:
    """Judges one offer in one state. The first `bound` parameters are already in `names`."""

    def __init__(self, state: State, offer: Offer, names: Locals, grant: Grant = Grant(), bound: int = 0) -> None:  # noqa: B008
        self.state, self.offer, self.grant, self.bound = state, offer, grant, bound
        self.names, self._tried = dict(names), 0
        self.levels = _levels(state.code, offer, grant)

    @classmethod
    def of_action(cls, state: State, action: str, model: Thing, grant: Grant) -> "Judge":
        if grant.set_aside:
            state = state.copy()
            state.done = {**state.done, model: ()}
        offer = state.code.program.actions[action].offer
        assert offer
        return cls(state, offer, {ACTOR: model}, grant)

    def _value(self, expr: Expr) -> Any:
        return self.state.code.function(expr)(self.state, self.names)

    def choices(self, level: int) -> tuple[Any, ...]:
        parameter = self.offer.parameters[level]
        choices: tuple[Any, ...] = self._value(parameter.choices)
        given = [value for name, value in self.grant.given if name == parameter.name]
        return tuple(choice for choice in choices if choice in given) if given else choices

    def open_choices(self, level: int) -> tuple[tuple[Any, ...], tuple[Doubt, ...]]:
        try:
            choices = self.choices(level)
            # Each later choice divides a way that is counted already.
            self._tried += len(choices) if level == self.bound else max(len(choices) - 1, 0)
            if self._tried > limits.BINDINGS:
                raise mistake(
                    self.offer.span, f"{self.offer.name} has more than {limits.BINDINGS:,} ways to make its choices"
                )
            return choices, ()
        except Unknown as unknown:
            candidates = self._candidates(unwrapped(self.offer.parameters[level].choices))
            return candidates, (Doubt(self.state, self.names, None, None, unknown),)

    def _candidates(self, group: Expr) -> tuple[Any, ...]:
        """All that a group might hold, where the players have yet to say."""
        try:
            members: tuple[Any, ...] = self._value(group)
        except Unknown:
            inner = [self._candidates(unwrapped(arg)) for arg in group.args if arg.type == group.type]
            members = tuple(dict.fromkeys(member for some in inner for member in some))
        return members

    def bindings(self, level: int | None = None) -> Iterator[Binding]:
        if level is None:
            level, self._tried = self.bound, 0
        doubts: tuple[Doubt, ...] = ()
        for check, passes in self.levels[level]:
            try:
                if not passes(self.state, self.names):
                    return
            except Unknown as unknown:
                doubts += (Doubt(self.state, dict(self.names), check, passes, unknown),)
        if level == len(self.offer.parameters):
            yield Binding((), doubts)
            return
        choices, asked = self.open_choices(level)
        if asked and not choices:  # not even what it might choose from is known
            yield Binding((None,) * (len(self.offer.parameters) - level), (*doubts, *asked))
        for choice in choices:
            self.names[self.offer.parameters[level].slot] = choice
            for rest in self.bindings(level + 1):
                yield Binding((choice, *rest.values), (*doubts, *asked, *rest.doubts))

    def may_be_legal(self) -> bool:
        if not self.offer.parameters and not self.state.code.asks:
            return not is_barred(self.state, self.names, self.offer, self.grant)
        return any(True for _ in self.bindings())

    @cached_property
    def doubtful(self) -> list[Binding] | None:
        """None if it is illegal, and empty if it is sure to be legal. Else the ways that a real table may allow."""
        if not self.state.code.asks:
            return [] if self.may_be_legal() else None
        ways = []
        for binding in self.bindings():
            if not binding.doubts:
                return []
            ways.append(binding)
        return ways or None

    def questions(self) -> tuple[str, ...] | None:
        """None if it is illegal; else what it hangs on, which is nothing if it is sure to be legal."""
        if not (ways := self.doubtful):
            return None if ways is None else ()
        names = [parameter.name for parameter in self.offer.parameters[self.bound :]]
        return in_short([(dict(zip(names, way.values, strict=True)), way.needs) for way in ways])

    def needs(self) -> list[Need]:
        return [need for way in self.doubtful or () for need in way.needs]

    def reasons(self) -> list[Reason]:
        self._tried = 0
        by_check: dict[Check | Parameter, list[Locals]] = {}
        for check, names in self._failures(self.bound):
            by_check.setdefault(check, []).append(names)
        details: dict[Span, dict[str, None]] = {}
        for check, cases in by_check.items():
            for names in cases[:_CASES_EXPLAINED]:
                self.names = names
                for span, detail in self._explained(check):
                    details.setdefault(span, {})[detail] = None
            if len(cases) > _CASES_EXPLAINED and len(details.get(check.span, ())) > 1:
                details[check.span][f"and {len(cases) - _CASES_EXPLAINED} more"] = None
        return [reason_at(self.state, span, "; ".join(filter(None, seen))) for span, seen in details.items()]

    def _failures(self, level: int) -> list[tuple[Check | Parameter, Locals]]:
        """What fails here, and what fails further on whichever way the parameters are picked."""
        failures: list[tuple[Check | Parameter, Locals]] = []
        for check, passes in self.levels[level]:
            with suppress(Unknown):
                if not passes(self.state, self.names):
                    failures.append((check, self.names.copy()))
        if level == len(self.offer.parameters):
            return failures
        parameter, further = self.offer.parameters[level], []
        for choice in self._nearest_first(self.open_choices(level)[0]):
            self.names[parameter.slot] = choice
            further.append(self._failures(level + 1))
            if not further[-1]:
                return failures
        return failures + ([failure for some in further for failure in some] or [(parameter, self.names.copy())])

    def _nearest_first(self, choices: tuple[Any, ...]) -> Sequence[Any]:
        """Only the first few refusals are explained, and the nearest targets are the ones that a player means."""
        if self.state.code.asks or not all(isinstance(choice, Thing) for choice in choices):
            return choices
        subject = self._value(self.offer.subject)
        return sorted(choices, key=lambda choice: self.state.table.distance(subject, (choice,)))

    def _explained(self, check: Check | Parameter) -> list[tuple[Span, str]]:
        explainer = Explainer(self.state, self.names)
        if isinstance(check, Parameter):
            why = "" if check.choices.is_secret else explainer.why_empty(check.choices)
            return [(check.span, f"there is no {check.name} to choose" + (f": {why}" if why else ""))]
        if isinstance(check, Clause):
            inner = _failing_line(explainer, check.test.args[0])
            return list(dict.fromkeys([check.span, *inner], explainer.why(check.test)).items())
        if isinstance(check, Cost):
            return self._unpaid(check, explainer)
        return [(check.span, HANGS_ON_A_SECRET)] if check.secret else check.why_impossible(self.state, self.names)

    def _unpaid(self, cost: Cost, explainer: Explainer) -> list[tuple[Span, str]]:
        account, amount = cost.account, cost.amount
        if account.is_secret or amount.is_secret:
            return [(cost.span, "there is not enough to pay it")]
        parts, due, held = explainer.parts(amount), self._value(amount), self._value(account)
        price = number(due) + (f" ({written(parts)})" if len(parts) > 1 else "")
        if due <= held:  # an earlier cost has taken the rest
            price += " more"
        if isinstance(account, StateOf):
            detail = f"it takes {price} {account.label}, and {self._value(account.owner)} has {number(held)}"
        else:
            detail = f"it takes {price} {account.span.text}, and there are {number(held)}"
        lines = [modifier.span for modifier, _, _ in explainer.active(amount)] or [cost.span]
        return [(span, detail) for span in lines]


def any_is_legal(judges: Iterable[Judge]) -> bool:
    """Raises Unknown if only the players of a real table can say."""
    pending: list[Question] = []
    for judge in judges:
        if (ways := judge.doubtful) == []:
            return True
        pending += [question for way in ways or () for doubt in way.doubts for question in doubt.unknown.questions]
    if pending:
        raise Unknown(*pending)
    return False


def _failing_line(explainer: Explainer, test: Expr) -> list[Span]:
    """The line of a term that makes the term false, where it is written as a list of clauses."""
    parts: Sequence[Expr] = ()
    match test:
        case RuleLine(counts_when=False):
            return [test.span]
        case Waivable():
            parts = [test.clause]
        case Modified():
            parts = [test.base]
        case AllOf() | Term() | Said():
            parts = test.args
    failing = next((part for part in parts if explainer.is_known_to_be(part, False)), None)
    return _failing_line(explainer, failing) if failing else []


@dataclass(eq=False)
class Action:
    """One of the acting model's actions, legal or not. Its bindings and reasons are worked out when read."""

    name: str
    _judge: Judge

    @cached_property
    def _questions(self) -> tuple[str, ...] | None:
        return self._judge.questions()

    @property
    def questions(self) -> list[str]:
        return list(self._questions or ())

    @property
    def every_question(self) -> list[str]:
        """For each way to make its choices, and down to what each condition is made of."""
        needs = self._judge.needs()
        return list(dict.fromkeys(text for need in needs for text in (need.text, need.behind.text)))

    @property
    def status(self) -> Status:
        return "illegal" if self._questions is None else "depends" if self._questions else "legal"

    @cached_property
    def options(self) -> list[dict[str, Any]]:
        parameters = self._judge.offer.parameters
        if self._questions is None or not parameters:
            return [] if self._questions is None else [{}]
        return [
            {p.name: as_data(value) for p, value in zip(parameters, binding.values, strict=True)}
            for binding in self._judge.bindings()
        ]

    @cached_property
    def reasons(self) -> list[Reason]:
        return self._judge.reasons() if self.status == "illegal" else []

    def as_data(self) -> dict[str, Any]:
        lists = {"options": self.options, "questions": self.questions, "reasons": [vars(r) for r in self.reasons]}
        return {"name": self.name, "status": self.status, **lists}

    def __repr__(self) -> str:
        return f"<{self.name}: {self.status}>"

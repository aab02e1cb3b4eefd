"""Turns blocks of statements into instructions, expanding steps and weaving in the hooks of rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from rulelang.compiler.expressions.values import UNKNOWN, Resolver
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.compiler.names.witness import Applied
from rulelang.compiler.statements import effects, flow
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.deeds import dispatch
from rulelang.compiler.statements.doubts import note_lost_names
from rulelang.compiler.statements.further_parties import FurtherParties
from rulelang.compiler.statements.spare_steps import SpareSteps
from rulelang.engine.instructions.changes import Let, ResetOnLeaving, ResetState
from rulelang.engine.instructions.control import Branch, Enter, Mark
from rulelang.engine.operations.conditions import Exists, negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.members import Removed, Things
from rulelang.engine.operations.names import GAME, Constant, Local
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.op import Label
from rulelang.language.declarations.roles import misplaced_role
from rulelang.language.declarations.rulebook import ANY_ACTION, Rule, Standing
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.lines import names_given, parameter_names
from rulelang.language.syntax.tree import CLAUSES, Node

_CAN_FAIL = frozenset(
    ["if", "choose", "choose_several", "draw", "menu", "reroll", "discard", "move", "place", "perform"]
    + ["choose_point", "march", "sentence"]
)
_HEADER = "put it at the top of an action or an option, before any effect"
_IN_A_RULE = "put it in a rule of its own"
_MISPLACED = {
    **dict.fromkeys((*CLAUSES, "cost", "waive"), _HEADER),
    **dict.fromkeys(("hook", "allow", "counts_as", "size"), _IN_A_RULE),
    "during": 'in a rule, "during" goes round the hook, and not under it',
    "as_soon_as": 'put it in a rule, under "during" the action',
    "limit": "put it in a rule, under no hook; or limit a value once, as in: set Energy to Energy, at most 3",
    "while": 'write "if" to test once, or "repeat while" to loop',
    "option": 'put it under "choose one:"',
    "must": 'put it under "move", "place", "choose a point" or "take actions"',
    "otherwise": 'it follows an "if", a "put", or a choice that can be declined or come to nothing',
}


class _Moment(NamedTuple):
    """A step that has begun, and whose `resets after` are still to come."""

    names: tuple[str, ...]
    span: Span
    scope: Scope
    depth: int  # how many regions are round it


class Builder(Assembler):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        self._resetting = [(field, reset) for field in self.book.fields.values() for reset in field.resets]
        self._under_way: list[_Moment] = []
        self._further = FurtherParties(self)
        self._spare = SpareSteps(resolver)
        self._handlers = {**flow.HANDLERS, **effects.HANDLERS}

    def block(self, body: Sequence[Node], scope: Scope) -> Scope:
        for line, alternatives in _with_alternatives(body):
            try:
                scope = self._statement(line, alternatives, scope)
            except RulesError as error:
                self.resolver.report.extend(error.diagnostics)
                given = (name for under in line.lines() for name in names_given(under))
                scope = scope.naming(dict.fromkeys(given, UNKNOWN))
        return scope

    def _statement(self, line: Node, alternatives: list[Node], scope: Scope) -> Scope:
        if line.kind in ("assume", "broken"):
            return scope
        if line.kind in ("step", "phase"):
            return self._step_in_place(line, scope)
        self.resolver.witness.line(line.span, scope)
        if line in self._spare.lines:
            self.emit(Mark(), line.span, scope)
            return scope
        if line.kind == "if":
            return flow.conditional(self, line[0], line, alternatives, scope)
        if line.kind in dispatch.HANDLERS:
            return dispatch.compile_deed(self, line, alternatives, scope)
        if line.kind == "sentence":
            if failed := effects.sentence(self, line, scope):
                flow.otherwise(self, failed, alternatives, scope)
            elif alternatives:
                raise mistake(alternatives[0].span, "this line cannot stand here", _MISPLACED["otherwise"])
            return scope
        if line.kind in self._handlers:
            return self._handlers[line.kind](self, line, scope) or scope
        if line.kind == "in_role":
            raise misplaced_role(line, self.book)
        hint = _MISPLACED.get(line.kind, "declarations go at the left margin, or in a rule")
        raise mistake(line.span, "this line cannot stand here", hint)

    # ---- Steps

    def _step_in_place(self, step: Node, scope: Scope) -> Scope:
        if step[1].kind == "pattern":
            raise mistake(step.span, "a step with a sentence of its own goes at the left margin")
        return scope.naming(self._step(step, scope).names)

    def call(self, step: Node, arguments: dict[str, Expr], span: Span, scope: Scope) -> None:
        hooks = [index for index, entered in enumerate(scope.expanding) if isinstance(entered, Standing)]
        if step in scope.expanding[hooks[-1] if hooks else 0 :]:
            raise mistake(span, f"{step[0].text} leads back to itself", 'to do something again, use "repeat"')
        if missing := [name for name in parameter_names(step.part("pattern")) if name not in arguments]:
            raise mistake(span, f"{step[0].text} needs its {missing[0]}", f"write its sentence: {step[1].span.text}")
        self.emit(Mark(), span, scope)
        if not self._spare.is_skipped(step):
            self._called(step, arguments, span, scope)
        elif step.span not in self.resolver.expanded:  # written out once, so that its mistakes are still found
            with self.only_if(Constant(False, TRUTH), span, scope):
                self._called(step, arguments, span, scope)

    def _called(self, step: Node, arguments: dict[str, Expr], span: Span, scope: Scope) -> None:
        scope = scope.but(home=object(), caller=scope)
        for name, value in arguments.items():
            local = self.named(name, value, span, scope)
            self.emit(Let(local.slot, value), span, scope)
            self.resolver.identities.copied(local, value)
            scope = scope.naming({name: local})
        leads = step[1].kind == "pattern" and step[1][0].kind == "parameter"
        first = scope.names[next(iter(arguments))] if leads else GAME
        with self.about(first if leads and first.type.is_thing else None, span, scope, is_held=True) as inside:
            self._step(step, scope.leading_with(first) if leads else inside)

    def _step(self, step: Node, scope: Scope) -> Scope:
        self.resolver.expanded.add(step.span)
        self.resolver.callers.setdefault(step[0].text, scope)
        subject = self.resolver.value(step[1], scope) if step[1] and step[1].kind != "pattern" else None
        with self.about(subject, step.span, scope.entering(step, step.span)) as inside:
            self.resolver.witness.line(step.span, inside.but(within=(*inside.within, step[0].text)))
            wording = self.resolver.quotes.wording(step, inside)
            return self.moment(step.kind, step[0].text, step.span, inside, lambda s: self.block(step.body, s), wording)

    @contextmanager
    def about(self, subject: Expr | None, span: Span, scope: Scope, is_held: bool = False) -> Iterator[Scope]:
        """Makes something the subject. What is said of nobody is skipped."""
        if subject is None:
            yield scope
            return
        held = subject if is_held else self.hold(operators.as_thing(subject), span, scope)
        with self.only_if(Exists(TRUTH, span, held), span, scope):
            yield scope.about(held)

    # ---- Hooks

    def moment(
        self,
        kind: str,
        name: str,
        span: Span,
        scope: Scope,
        body: Callable[[Scope], Scope],
        wording: Wording | None = None,
    ) -> Scope:
        names = (name, ANY_ACTION) if kind == "action" else (name,)
        outside = scope.within
        scope = scope.but(within=(*outside, *names)) if kind != "action" else scope
        scope = scope.at_the_start_of(names)
        self._resets("before", names, span, scope)
        self._under_way.append(_Moment(names, span, scope, len(self.regions)))
        try:
            scope = self._with_hooks(kind, names, span, scope, body, wording)
        finally:
            self._under_way.pop()
        self._resets("after", names, span, scope)
        return scope.but(within=outside)

    def _with_hooks(
        self,
        kind: str,
        names: tuple[str, ...],
        span: Span,
        scope: Scope,
        body: Callable[[Scope], Scope],
        wording: Wording | None,
    ) -> Scope:
        name = names[0]
        afters = self.resolver.standing.at("after", names)
        with self.region(kind, name, wording) as region, self._further.noting(name, afters, scope) as casts:
            self.emit(Enter(region), span, scope)
            befores = self.resolver.standing.at("before", names)
            insteads = self.resolver.standing.at("instead of", names[::-1])
            may_skip_lines = befores or insteads or not self.resolver.ended.isdisjoint(names)
            stale, known = self.forgetting(span, scope) if may_skip_lines else [], scope.names
            noted: dict[str, dict[str, Expr]] = {}  # a rule's `after` can use the names that its `before` gave
            for hook in befores:
                given = self.hook(hook, scope).names
                noted.setdefault(hook.rule.name, {}).update({n: v for n, v in given.items() if isinstance(v, Local)})
            past = Label()
            if kind == "action" and befores:  # one of them may have removed the model
                still_there = negation(Removed(TRUTH, span, scope.subject))
                self.emit(Branch(still_there, past), span, scope)
            in_its_place = [
                (hook, _given_since(scope, self.hook(hook, scope, then=past))) for hook in reversed(insteads)
            ]
            start, scope = scope, body(scope)
            for hook, given in in_its_place:
                note_lost_names(self, hook, given, _given_since(start, scope))
            self.mark(past)
            stale += _slots(*noted.values(), scope.names) - _slots(known, dict(enumerate(scope.subjects)))
        for hook in afters:
            own = {name: value for name, value in noted.get(hook.rule.name, {}).items() if known.get(name) is not value}
            self.hook(hook, scope.naming(own))
            if hook in casts:
                self._further.run_for_the_others(hook, casts[hook], name, scope.naming(own))
        return scope

    def reset_for_leaving(self, block: str) -> None:
        if depths := [depth for depth, region in enumerate(self.regions) if region.answers_to(block)]:
            first_left = depths[-1] + 1
        elif self._under_way and ANY_ACTION in self._under_way[0].names:
            # The block is outside this action. The action does its own resets, unless the `end` is in a hook after it.
            first_left = 1 if self.regions and self.regions[0].kind == "action" else 0
        else:
            return
        for left in reversed(self._under_way):
            if left.depth >= first_left:
                self._resets("after", left.names, left.span, left.scope, ResetOnLeaving)

    def hook(self, hook: Standing, scope: Scope, then: Label | None = None) -> Scope:
        span = hook.node.span
        if then is None:  # only `instead of` gives names in the step's place
            scope = scope.but(home=(scope.home, hook.rule.name))
        with self.resolver.report.catching():
            if reach := self.resolver.standing.reach(hook, scope):
                for_each_holder = self.each(*reach.each, "listed", span, scope) if reach.each else nullcontext()
                with for_each_holder, self.only_if(reach.guard, span, scope), self._as_part_of(hook.rule, reach):
                    self.emit(Mark(), span, reach.scope)
                    after = self.block(hook.node.body, reach.scope)
                    if then:
                        self.jump(then, span, scope)
                return scope.naming(_given_since(reach.scope, after)) if hook.party else after
        return scope

    @contextmanager
    def _as_part_of(self, rule: Rule, reach: Applied) -> Iterator[None]:
        outer = self.rule_wording, self.guards
        self.rule_wording = self.resolver.quotes.wording(self.book.block_of(rule), reach.scope)
        self.guards += (reach.guard,)
        try:
            yield
        finally:
            self.rule_wording, self.guards = outer

    def _resets(
        self, when: str, names: tuple[str, ...], span: Span, scope: Scope, make: type[ResetState] = ResetState
    ) -> None:
        for field, reset in self._resetting:
            if reset.when == when and (names[0] in reset.moments or names[-1] in reset.moments):
                owners = _own(scope.subject, field.kind, span) if reset.own else None
                self.emit(make(field, owners), span, scope)


def _own(subject: Expr, kind: str, span: Span) -> Expr:
    """The thing of this kind that the subject is or belongs to, or else those that belong to it."""
    one = as_kind(subject, kind)
    return operators.as_group(one) if one else Things(kind, span, subject)


def _given_since(start: Scope, end: Scope) -> dict[str, Expr]:
    """Not the names that a role brings in from the action round a step, which must outlast the hook."""
    return {name: value for name, value in end.names.items() if start.names.get(name) is not value}


def _slots(*namings: Mapping[Any, Expr]) -> set[int]:
    return {value.slot for naming in namings for value in naming.values() if isinstance(value, Local)}


def _with_alternatives(body: Sequence[Node]) -> list[tuple[Node, list[Node]]]:
    """Each line, with the `otherwise` lines that belong to it."""
    grouped: list[tuple[Node, list[Node]]] = []
    for line in body:
        last, alternatives = grouped[-1] if grouped else (None, [])
        closed = alternatives and not alternatives[-1][0]
        if line.kind == "otherwise" and last and last.kind in (*_CAN_FAIL, "broken") and not closed:
            alternatives.append(line)
        else:
            grouped.append((line, []))
    return grouped

"""Calls of steps, activations and granted actions."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

from rulelang.compiler.names.identities import THE_ACTOR
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.offers import header_of
from rulelang.engine.instructions.acting import Activate, Perform, Performance, TakeActions
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import Edge
from rulelang.engine.operations.members import FriendlyUnits, Friends
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark, Rulebook, moment_names
from rulelang.language.declarations.types import UNIT
from rulelang.language.diagnostics import listed, mistake, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.lines import names_given, without_articles
from rulelang.language.syntax.tree import ABSENT, Node, requirement, wording

_OF_OTHERS = re.compile(r" from ([A-Z]\w* )*(enem|friend)(?!.* (and|or|\+) )")


def do(act: Deed) -> None:
    name, steps = act.line[1], act.builder.book.steps
    if name.text not in steps:
        hint = f"an action is taken with: perform {name.text}" if name.text in act.builder.book.actions else None
        raise mistake(name.span, f'there is no step called "{name.text}"', hint or suggestion(name.text, steps))
    act.builder.call(steps[name.text], {}, act.line.span, act.scope)


def _offering_node(act: Deed) -> str:
    """The action or the innermost phase that this line is in."""
    builder = act.builder
    builder.resolver.standing.round_actions.update(
        r.name for r in builder.regions if ANY_ACTION not in act.scope.within
    )
    holders = [region for region in builder.regions if region.kind in ("game", "phase", "action")]
    if not holders:  # a hook after an action, or after the game
        return act.scope.within[0]
    builder.resolver.graph.add_node(holders[-1].name, "action" if holders[-1].kind == "action" else "phase")
    return holders[-1].name


def _actions_for(act: Deed, kind: str) -> tuple[str, ...]:
    book = act.builder.book
    actions = tuple(name for name in book.actions if book.actor_of(name) == kind)
    if kind == "unit" and not actions:
        hint = 'declare one like "action Advance for units:", or go through its models with "for each"'
        raise mistake(act.line.span, "this is about a unit, and no action is for units", hint)
    return actions


def take_actions(act: Deed) -> None:
    builder, phase = act.builder, _offering_node(act)
    act.scope = act.scope.about(act.actor())
    for action in _actions_for(act, act.scope.subject.type.kind):
        builder.resolver.graph.add(Edge(phase, action, "offers", act.line.span), "offers")
    activation = TakeActions(act.must(act.scope), phase, tuple(builder.lead_in), builder.guards)
    act.emit(Activate())
    act.emit(activation)


def performance_of(act: Deed, doer: Expr) -> tuple[Performance, list[Expr]]:
    book, (_, which, arguments, free, *evens) = act.builder.book, act.line
    any_action = "unit" if doer.type == UNIT else "model"
    names = _actions_for(act, any_action) if which.kind == "ANY_ACTION" else moment_names(which)
    given = tuple(without_articles(argument[1].text) for argument in arguments)
    values = [act.builder.resolver.value(argument[0], act.speaker) for argument in arguments]
    for name in names:
        if name not in book.actions:
            raise mistake(which.span, f'there is no action called "{name}"', suggestion(name, book.actions))
        takes = [
            given for line in header_of(book.actions[name], act.builder.resolver.phrases) for given in names_given(line)
        ]
        for argument, wanted in zip(arguments, given, strict=True):
            if wanted not in takes:
                raise mistake(argument[1].span, f'{name} chooses no "{wanted}"', suggestion(wanted, takes))
    for argument, name, value in zip(arguments, given, values, strict=True):
        if act.builder.resolver.identities.are_one(value, doer):
            _note_if_against_itself(act, argument, name, names)
    waived = frozenset(span for even in evens for span in _clauses_lifted_by(even, names, book))
    return Performance(names, given, bool(free), waived), values


def _note_if_against_itself(act: Deed, argument: Node, name: str, actions: Sequence[str]) -> None:
    """`guard performs Strike with it as target`, in a block where "it" has become the guard."""
    resolver = act.builder.resolver
    lines = (line for action in actions for line in header_of(resolver.book.actions[action], resolver.phrases))
    if any(name in names_given(line) and _OF_OTHERS.search(line.span.text) for line in lines):
        message = f'"{argument[0].span.text}" is the very one that performs this, so it can never be the {name}'
        hint = 'name the other model before this block, as in "let foe be it"'
        resolver.remarks.append(Remark("whose-rule", argument.span, act.scope.rule, message, hint))


def _clauses_lifted_by(even: Node, actions: tuple[str, ...], book: Rulebook) -> list[Span]:
    """`even on Conceal order` lifts `not on Conceal order`, and `even if not visible` lifts `only if visible`."""
    own = [line for action in actions for line in book.actions[action].body]
    added = [s.node for s in book.standing if any({*actions, ANY_ACTION} & {*moments} for moments in s.moments)]
    clauses = [line for line in (*own, *added) if line.kind in ("only", "unless")]
    if lifted := [line.span for line in clauses if _demand(line) == _demand(replace(even, kind="unless"))]:
        return lifted
    there = listed((f'"{line.span.text}"' for line in clauses), "and")
    how = 'say what one clause forbids, in all its words, with "not" if it starts with "only"'
    hint = f"{how}; there {'are' if clauses[1:] else 'is'} {there}" if clauses else 'it has no "only" or "not" line'
    if any(line.kind == "choose" and even[0].span.text.split()[-1] in line.span.text for line in own):
        hint += '; a test in a "choose" cannot be lifted, so give it an "only if" line of its own'
    raise mistake(even[0].span, f"no clause of {listed(actions)} forbids this in just these words", hint)


def _demand(clause: Node) -> tuple[bool, Hashable]:
    """The same for `not if target is not visible` as for `only if target is visible`."""
    wanted, test = requirement(clause)
    if test.kind == "comparison" and test[2]:
        wanted, test = not wanted, replace(test, parts=(*test.parts[:2], ABSENT, *test.parts[3:]))
    return wanted, wording(test)


def perform(act: Deed) -> None:
    performance, values = performance_of(act, act.scope.subject)
    granter = _offering_node(act)
    for name in performance.actions:
        edge = Edge(granter, name, "grants", act.line.span, rule=act.scope.rule)
        act.builder.resolver.graph.add(edge, f"grants {act.line.span!r}")
    act.scope = act.scope.about(act.builder.resolver.actor_of(performance.actions, act.line.span, act.scope))
    is_by_the_actor = act.builder.resolver.identities.are_one(act.scope.subject, THE_ACTOR)
    if isinstance(act.builder.resolver.identities.source_of(act.scope.subject), Friends | FriendlyUnits):
        act.builder.resolver.commanded[act.line.span] = performance.actions
    act.attempt(Perform(performance, values, is_by_the_actor, act.is_volunteered))

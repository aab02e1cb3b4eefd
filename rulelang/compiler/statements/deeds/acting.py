"""Calls of steps, activations and granted actions."""

from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.offers import header_of
from rulelang.engine.instructions.acting import Activate, Perform, Performance, TakeActions
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import Edge
from rulelang.language.declarations.rulebook import ANY_ACTION, moment_names
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.syntax.lines import names_given, without_articles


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


def take_actions(act: Deed) -> None:
    builder, phase = act.builder, _offering_node(act)
    act.scope = act.scope.about(act.model())
    for action in builder.book.actions:
        builder.resolver.graph.add(Edge(phase, action, "offers", act.line.span), "offers")
    activation = TakeActions(act.must(act.scope), phase, tuple(builder.lead_in))
    act.emit(Activate())
    act.emit(activation)


def performance_of(act: Deed) -> tuple[Performance, list[Expr]]:
    book, (_, which, arguments, free) = act.builder.book, act.line
    names = tuple(book.actions) if which.kind == "ANY_ACTION" else moment_names(which)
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
    return Performance(names, given, bool(free)), values


def perform(act: Deed) -> None:
    performance, values = performance_of(act)
    granter = _offering_node(act)
    for name in performance.actions:
        edge = Edge(granter, name, "grants", act.line.span, rule=act.scope.rule)
        act.builder.resolver.graph.add(edge, f"grants {act.line.span!r}")
    act.scope = act.scope.about(act.model())
    act.attempt(Perform(performance, values))

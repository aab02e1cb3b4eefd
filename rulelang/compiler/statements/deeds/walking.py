"""Moves and placements."""

from dataclasses import replace

from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import convert
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.compiler.statements.sentences import sized_trait
from rulelang.engine.instructions.moves import Move, Stride, Walk
from rulelang.engine.instructions.placing import Place
from rulelang.engine.instructions.units import MoveUnit, NextToGo, PlaceUnit
from rulelang.engine.judging.moving import Movement, Passage
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import ALLOWANCE, Local
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.op import Label
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import MOVING, PASSAGES
from rulelang.language.declarations.types import DISTANCE, MODEL, NUMBER, UNIT
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.language.syntax.lines import atoms_of, names_given, without_articles
from rulelang.language.syntax.tree import text_of


def move(act: Deed) -> None:
    resolver, mover = act.builder.resolver, act.line[1]
    if is_a_push := bool(mover):
        is_named = mover.text != "it" or "it" in act.scope.names
        who = resolver.named(without_articles(mover.text), mover.span, act.scope) if is_named else act.actor()
    else:
        who = act.actor()
    who = who if who.type == UNIT else convert(who, MODEL)
    scope = act.scope if who is act.scope.subject else act.scope.about(who)
    judged = act.scope.testing(who) if is_a_push else scope
    if who.type == UNIT:
        _move_unit(act, scope, judged, is_a_push)
        return
    # Who pushes reads the distance off their own stats.
    movement, legs = _movement(act, scope, act.scope if is_a_push else scope, judged)
    way = resolver.local(NUMBER, act.line.span)
    replace(act, scope=scope).attempt(Move(way.slot, movement, act.scope.subject))
    _go(act, way, movement, scope, legs)


def _move_unit(act: Deed, scope: Scope, judged: Scope, is_a_push: bool) -> None:
    """Each model has its own allowance, and sets off the hooks on moves by itself."""
    builder, resolver, span = act.builder, act.builder.resolver, act.line.span
    model = resolver.member(Things("model", scope.subject.span, scope.subject), span)
    each = scope.about(model)
    movement, legs = _movement(act, each, act.scope if is_a_push else each, None)
    ways, way = resolver.local(NUMBER, span), resolver.local(NUMBER, span)
    replace(act, scope=scope).attempt(MoveUnit(ways.slot, movement, act.scope.subject, model.slot, act.must(judged)))
    with builder.loop(span, scope) as past:
        builder.attempt(NextToGo(ways, (ways.slot, model.slot, way.slot)), past, span, scope)
        _go(act, way, movement, each, legs)


def _movement(act: Deed, scope: Scope, said: Scope, judged: Scope | None) -> tuple[Movement, dict[str, Scope]]:
    """Also gives the scope of each kind of leg. With no scope to judge them in, the `must` lines are left out."""
    resolver, span = act.builder.resolver, act.line.span
    allowance = resolver.standing.modified(resolver.typed(act.line[2], said, DISTANCE), ALLOWANCE, scope)
    piece = resolver.local(types.one("terrain"), span)
    leg = {"piece": piece, "height": resolver.local(DISTANCE, span), "gap": resolver.local(DISTANCE, span)}
    passed = {**leg, "piece": Local(piece.slot, MODEL, span)}
    scopes = {kind: scope.naming(passed if kind == "through" else leg) for kind in PASSAGES}
    passages = {kind: _passage(act.builder, name, scopes[kind]) for kind, name in PASSAGES.items()}
    slots = piece.slot, leg["height"].slot, leg["gap"].slot
    return Movement(allowance, act.must(judged) if judged else (), passages, slots), scopes


def _go(act: Deed, route: Local, movement: Movement, scope: Scope, scopes: dict[str, Scope]) -> None:
    builder, span = act.builder, act.line.span

    def stride(inside: Scope) -> Scope:
        builder.emit(Stride(route, movement), span, scope)
        return inside

    def walk(inside: Scope) -> Scope:
        onward, arrived = builder.mark(), Label()
        builder.emit(Walk(route, movement, arrived), span, scope)
        for kind, passage in movement.passages.items():
            if passage.hooks:
                builder.mark(passage.hooks)
                with builder.sometimes():
                    builder.moment(
                        "leg",
                        builder.book.part_of_a_move(passage.name),
                        span,
                        scopes[kind].but(within=inside.within),
                        stride,
                    )
                builder.jump(onward, span, scope)
        builder.mark(arrived)
        return inside

    builder.moment("leg", builder.book.part_of_a_move(MOVING), span, scope, walk)


def _passage(builder: Assembler, name: str, scope: Scope) -> Passage:
    resolver, prices = builder.resolver, []
    for standing in resolver.standing.at("allow", (name,)):
        with resolver.report.catching():
            if reach := resolver.standing.reach(standing, scope):
                price = resolver.typed(standing.node[1], reach.scope, DISTANCE)
                prices.append((reach.guard, RuleLine(DISTANCE, standing.node.span, price)))
    hooked = any(
        resolver.standing.at(when, (builder.book.part_of_a_move(name),)) for when in ("before", "after", "instead of")
    )
    return Passage(name, tuple(prices), Label() if hooked else None)


def place(act: Deed) -> dict[str, Local]:
    resolver, atoms, span = act.builder.resolver, atoms_of(act.line[1]), act.line[1].span
    if atoms[0].text == "new" and len(atoms) > 1:
        return _place_new(act, text_of(atoms[1:]), span)
    if act.line[2]:
        raise mistake(act.line[2].span, "only a new thing is given a name here")
    thing = operators.as_thing(resolver.value(act.line[1], act.scope))
    if thing.type != UNIT and not thing.type.kinds <= {"model", "marker"}:
        raise operators.wrong_type(thing, "a model, a unit or a marker")
    must = act.must(act.scope.testing(thing))
    act.attempt(PlaceUnit(thing, must) if thing.type == UNIT else Place(thing, must, None))
    return {}


def _place_new(act: Deed, pattern: str, span: Span) -> dict[str, Local]:
    builder, trait = act.builder, sized_trait(act.builder, pattern, span, act.scope)
    name, type = next(names_given(act.line), None), types.one(trait.kind)
    thing = builder.named(name, type, span, act.scope) if name else builder.resolver.local(type, span)
    names = {name: thing} if name else {}
    act.attempt(Place(thing, act.must(act.scope.naming(names).testing(thing)), trait))
    return names

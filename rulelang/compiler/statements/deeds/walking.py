"""Moves whose path a player gives, and the walk along any path."""

from dataclasses import replace

from rulelang.compiler.names.operators import convert
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.deeds.deed import Deed
from rulelang.engine.instructions.control import Mark
from rulelang.engine.instructions.interrupting import Lookout, Watch
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.units import MoveUnit, NextToGo
from rulelang.engine.instructions.walking import Stride, Walk
from rulelang.engine.judging.moving import Movement, Passage
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import ALLOWANCE, GAME, Constant, Local
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.op import Label
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import MOVER, MOVING, PART_WAY, PASSAGES, Standing
from rulelang.language.declarations.types import DISTANCE, MODEL, NUMBER, UNIT
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.lines import without_articles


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
    movement, legs = movement_of(act, _allowance_of(act, scope, act.scope if is_a_push else scope), scope, judged)
    way = resolver.local(NUMBER, act.line.span)
    replace(act, scope=scope).attempt(Move(way.slot, movement, act.scope.subject))
    go(act, way, movement, scope, legs)


def _move_unit(act: Deed, scope: Scope, judged: Scope, is_a_push: bool) -> None:
    """Each model has its own allowance, and sets off the hooks on moves by itself."""
    builder, resolver, span = act.builder, act.builder.resolver, act.line.span
    model = resolver.member(Things("model", scope.subject.span, scope.subject), span)
    each = scope.about(model)
    movement, legs = movement_of(act, _allowance_of(act, each, act.scope if is_a_push else each), each, None)
    must = act.must(judged)
    ways, way = resolver.local(NUMBER, span), resolver.local(NUMBER, span)
    replace(act, scope=scope).attempt(MoveUnit(ways.slot, movement, act.scope.subject, model.slot, must))
    with builder.loop(span, scope) as past:
        builder.attempt(NextToGo(ways, (ways.slot, model.slot, way.slot)), past, span, scope)
        go(act, way, movement, each, legs)


def _allowance_of(act: Deed, mover: Scope, said: Scope) -> Expr:
    resolver = act.builder.resolver
    return resolver.modified(resolver.typed(act.line[2], said, DISTANCE), ALLOWANCE, mover)


def movement_of(act: Deed, allowance: Expr, scope: Scope, judged: Scope | None) -> tuple[Movement, dict[str, Scope]]:
    """Also gives the scope of each kind of leg. With no scope to judge them in, the `must` lines are left out."""
    resolver, span = act.builder.resolver, act.line.span
    piece = resolver.local(types.one("terrain"), span)
    leg = {"piece": piece, "height": resolver.local(DISTANCE, span), "gap": resolver.local(DISTANCE, span)}
    passed = {**leg, "piece": Local(piece.slot, MODEL, span)}
    scopes = {kind: scope.naming(passed if kind == "through" else leg) for kind in PASSAGES}
    passages = {kind: _passage(act.builder, name, scopes[kind]) for kind, name in PASSAGES.items()}
    slots = piece.slot, leg["height"].slot, leg["gap"].slot
    height = resolver.changed_height(scope.subject, scope)
    return Movement(allowance, act.must(judged) if judged else (), passages, slots, height), scopes


def go(act: Deed, route: Local, movement: Movement, scope: Scope, scopes: dict[str, Scope]) -> None:
    builder, span = act.builder, act.line.span

    def stride(inside: Scope) -> Scope:
        builder.emit(Stride(route, movement), span, scope)
        return inside

    def walk(inside: Scope) -> Scope:
        onward, arrived = builder.mark(), Label()
        watching = _watching(builder, inside)
        if watching:
            builder.emit(Lookout(route, movement, tuple(watch for watch, _, _ in watching)), span, scope)
        builder.emit(Walk(route, movement, arrived, onward), span, scope)
        for watch, hook, reached in watching:
            builder.mark(watch.hook)
            with builder.sometimes():
                builder.emit(Mark(), hook.node.span, reached)
                builder.block(hook.node.body, reached)
            builder.jump(onward, span, scope)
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


def _watching(builder: Assembler, moving: Scope) -> list[tuple[Watch, Standing, Scope]]:
    """The `as soon as` lines that reach a move, each with the scope of its block."""
    resolver, found = builder.resolver, []
    names = {name: value for name, value in moving.names.items() if name not in ("piece", "marker")}
    for hook in resolver.standing.at("after", (PART_WAY,)):
        is_about_the_holder = hook.names_the_mover and hook.rule.kind not in (None, "game", "weapon")
        scope = moving.but(names={**names, MOVER: moving.subject}, home=(moving.home, hook.rule.name))
        with resolver.report.catching():
            if reach := resolver.standing.reach(hook, scope.but(subjects=(GAME,)) if is_about_the_holder else scope):
                words = hook.conditions[-1].span.text
                watch = Watch(reach.guard, reach.each, Label(), hook.rule.name, words, is_about_the_holder)
                found.append((watch, hook, reach.scope))
    return found


def _passage(builder: Assembler, name: str, scope: Scope) -> Passage:
    resolver, prices, rates = builder.resolver, list[tuple[Expr, Expr]](), list[tuple[Expr, Expr]]()
    for standing in resolver.standing.at("allow", (name,)):
        with resolver.report.catching():
            if reach := resolver.standing.reach(standing, scope):
                price = resolver.typed(standing.node[1], reach.scope, DISTANCE)
                if is_a_rate := bool(standing.node[2]):
                    _check_rate(name, price)
                (rates if is_a_rate else prices).append((reach.guard, RuleLine(DISTANCE, standing.node.span, price)))
    hooked = any(
        resolver.standing.at(when, (builder.book.part_of_a_move(name),)) for when in ("before", "after", "instead of")
    )
    return Passage(name, tuple(prices), Label() if hooked else None, tuple(rates))


def _check_rate(leg: str, price: Expr) -> None:
    if leg != PASSAGES["across"]:
        raise mistake(price.span, f"{leg} has no price by the inch", 'for a climb, write it like "for twice height"')
    if isinstance(price, Constant) and price.value < 1:
        raise mistake(price.span, 'an inch costs at least 1"', 'for a road, "increase move allowance" under a "while"')

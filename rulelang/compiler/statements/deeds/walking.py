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
from rulelang.engine.judging.moving import Movement, Passage
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import ALLOWANCE, Local
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.op import Label
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import MOVING, PASSAGES
from rulelang.language.declarations.types import DISTANCE, MODEL, NUMBER
from rulelang.language.syntax.lines import atoms_of, without_articles


def move(act: Deed) -> None:
    builder, resolver, span = act.builder, act.builder.resolver, act.line.span
    mover = act.line[1]
    if mover and (mover.text != "it" or "it" in act.scope.names):
        model = convert(resolver.named(without_articles(mover.text), mover.span, act.scope), MODEL)
    else:
        model = act.model()
    scope = act.scope if model is act.scope.subject else act.scope.about(model)
    said = act.scope if mover else scope  # who pushes reads the distance off their own stats
    allowance = resolver.standing.modified(resolver.typed(act.line[2], said, DISTANCE), ALLOWANCE, scope)
    piece = resolver.local(types.one("terrain"), span)
    leg = {"piece": piece, "height": resolver.local(DISTANCE, span), "gap": resolver.local(DISTANCE, span)}
    passed = {**leg, "piece": Local(piece.slot, MODEL, span)}
    scopes = {kind: scope.naming(passed if kind == "through" else leg) for kind in PASSAGES}
    passages = {kind: _passage(builder, name, scopes[kind]) for kind, name in PASSAGES.items()}
    movement = Movement(
        allowance,
        act.must(act.scope.testing(model) if mover else scope),
        passages,
        (piece.slot, leg["height"].slot, leg["gap"].slot),
    )
    route = resolver.local(NUMBER, span)
    replace(act, scope=scope).attempt(Move(route.slot, movement, act.scope.subject))

    def stride(inside: Scope) -> Scope:
        builder.emit(Stride(route, movement), span, scope)
        return inside

    def walk(inside: Scope) -> Scope:
        onward, arrived = builder.mark(), Label()
        builder.emit(Walk(route, movement, arrived), span, scope)
        for kind, passage in passages.items():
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


def place(act: Deed) -> None:
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    thing: Expr
    if atoms[0].text == "new" and len(atoms) > 1:
        trait = sized_trait(act.builder, " ".join(atom.text for atom in atoms[1:]), act.line[1].span)
        thing, new = resolver.local(types.one(trait.kind), act.line[1].span), trait
    else:
        thing, new = operators.as_thing(resolver.value(act.line[1], act.scope)), None
        if not thing.type.kinds <= {"model", "marker"}:
            raise operators.wrong_type(thing, "a model or a marker")
    act.attempt(Place(thing, act.must(act.scope.testing(thing)), new))

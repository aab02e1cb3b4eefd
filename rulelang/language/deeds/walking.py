"""Moves and placements."""

from typing import TYPE_CHECKING

from rulelang.language import operators, types
from rulelang.language.deeds.deed import Deed
from rulelang.language.effects import sized_trait
from rulelang.language.operators import convert
from rulelang.language.phrases import atoms_of, without_articles
from rulelang.language.program import Expr, Label, Movement, Passage, Placement
from rulelang.language.rulebook import MOVING, PASSAGES
from rulelang.language.scope import Scope
from rulelang.language.standing import ALLOWANCE
from rulelang.language.types import DISTANCE, MODEL, NUMBER

if TYPE_CHECKING:
    from rulelang.language.statements import Builder


def move(act: Deed) -> None:
    builder, resolver, span = act.builder, act.builder.resolver, act.line.span
    mover = act.line[1]
    if mover and mover.text != "it":
        model = convert(resolver.named(without_articles(mover.text), mover.span, act.scope), MODEL)
    else:
        model = act.model()
    scope = act.scope if model is act.scope.subject else act.scope.about(model)
    said = act.scope if mover else scope  # who pushes reads the distance off their own stats
    allowance = resolver.standing.modified(resolver.typed(act.line[2], said, DISTANCE), ALLOWANCE, scope)
    piece = resolver.local(types.one("terrain"), span)
    leg = {"piece": piece, "height": resolver.local(DISTANCE, span), "gap": resolver.local(DISTANCE, span)}
    passed = {**leg, "piece": Expr("local", MODEL, span, data=piece.data)}
    scopes = {kind: scope.naming(passed if kind == "through" else leg) for kind in PASSAGES}
    passages = {kind: _passage(builder, name, scopes[kind]) for kind, name in PASSAGES.items()}
    movement = Movement(
        act.must(act.scope.testing(model) if mover else scope),
        passages,
        (piece.data, leg["height"].data, leg["gap"].data),
    )
    route = resolver.local(NUMBER, span)
    outcome = {"jump": act.failed, "optional": act.optional, "decider": act.scope.subject}
    builder.emit("move", span, scope, allowance, slot=route.data, data=movement, **outcome)

    def stride(inside: Scope) -> Scope:
        builder.emit("stride", span, scope, route, data=movement)
        return inside

    def walk(inside: Scope) -> Scope:
        onward, arrived = builder.mark(), Label()
        builder.emit("walk", span, scope, route, jump=arrived, data=movement)
        for kind, passage in passages.items():
            if passage.hooks:
                builder.mark(passage.hooks)
                with builder.sometimes():
                    builder.moment("leg", passage.name, span, scopes[kind].but(within=inside.within), stride)
                builder.jump(onward, span, scope)
        builder.mark(arrived)
        return inside

    builder.moment("leg", MOVING, span, scope, walk)


def _passage(builder: "Builder", name: str, scope: Scope) -> Passage:
    resolver, prices = builder.resolver, []
    for standing in resolver.standing.at("allow", (name,)):
        with resolver.report.catching():
            if reach := resolver.standing.reach(standing, scope):
                price = resolver.typed(standing.node[1], reach.scope, DISTANCE)
                prices.append((reach.guard, Expr("line", DISTANCE, standing.node.span, (price,))))
    hooked = any(resolver.standing.at(when, (name,)) for when in ("before", "after", "instead of"))
    return Passage(name, tuple(prices), Label() if hooked else None)


def place(act: Deed) -> None:
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    if atoms[0].text == "new" and len(atoms) > 1:
        trait = sized_trait(act.builder, " ".join(atom.text for atom in atoms[1:]), act.line[1].span)
        thing, new = resolver.local(types.one(trait.kind), act.line[1].span), trait
    else:
        thing, new = operators.as_thing(resolver.value(act.line[1], act.scope)), None
        if not thing.type.kinds <= {"model", "marker"}:
            raise operators.wrong_type(thing, "a model or a marker")
    act.attempt("place", thing, data=Placement(act.must(act.scope.testing(thing)), new))

"""Statements that someone carries out: choices, rolls, moves and actions. Each can wait at a prompt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from rulelang.language import flow, operators, types
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.effects import changeable, pool_of, sized_trait
from rulelang.language.graph import Edge
from rulelang.language.offers import compile_offer, is_header, is_secret
from rulelang.language.operators import constant, convert, negation
from rulelang.language.phrases import atoms_of, names_given, without_articles
from rulelang.language.program import (
    Activation,
    Clause,
    Expr,
    Label,
    Movement,
    Offer,
    Op,
    Passage,
    Performance,
    Placement,
    Reads,
)
from rulelang.language.rulebook import ANY_ACTION, MOVING, PASSAGES, moment_names
from rulelang.language.scope import Scope
from rulelang.language.standing import ALLOWANCE
from rulelang.language.syntax import Node
from rulelang.language.types import DICE, DISTANCE, HANDFUL, MODEL, NUMBER, TRUTH

if TYPE_CHECKING:
    from rulelang.language.statements import Builder


@dataclass
class Deed:
    builder: "Builder"
    line: Node
    scope: Scope  # with whoever does it as the subject
    speaker: Scope  # where the line stands
    optional: bool
    failed: Label  # where play goes on if it is declined or comes to nothing

    def attempt(self, kind: str, *args: Expr, **more: Any) -> Op:
        more |= {"jump": self.failed, "optional": self.optional}
        return self.builder.emit(kind, self.line.span, self.scope, *args, **more)

    def emit(self, kind: str, *args: Expr, **more: Any) -> Op:
        return self.builder.emit(kind, self.line.span, self.scope, *args, **more)

    def model(self) -> Expr:
        if model := self.scope.current("model"):
            return model
        raise mistake(self.line.span, "only a model can do this, and there is none here", 'use "for each", or name one')

    def must(self, scope: Scope) -> tuple[Clause, ...]:
        clauses = []
        for line in self.line.body:
            if line.kind == "must":
                with self.builder.resolver.report.catching():
                    test = self.builder.resolver.typed(line[1], scope, TRUTH)
                    test = Expr("line", TRUTH, line.span, (negation(test) if line[0] else test,), data=False)
                    clauses.append(Clause(test, line.span, scope.rule))
        return tuple(clauses)


def deed(builder: "Builder", line: Node, alternatives: Sequence[Node], scope: Scope) -> Scope:
    """Compiles `[who] [may] verb ...`, the block that follows if it is done, and its `otherwise`."""
    who = line[0].part("sentence")
    act = Deed(builder, line, scope, scope, bool(line[0].part("MAY")), Label())
    if act.optional and line.kind in ("roll", "do", "take_actions", "draw", "choose_state"):
        raise mistake(line.span, '"may" does not go with this', 'put it in an option under "may choose one:"')
    stale = builder.forgetting(line.span, scope) if who and any(names_given(line)) else []
    if alternatives and line.part("REPEATEDLY"):
        raise mistake(alternatives[0].span, 'a menu that repeats has no "otherwise"')
    if who:
        _name_doer(act, who)
    names = HANDLERS[line.kind](act) or {}
    stale += [local.data for name, local in names.items() if scope.names.get(name) is not local]
    if line.kind != "menu":
        with builder.sometimes():
            follows = [under for under in line.body if under.kind != "must" or line.kind not in _HAVE_MUST]
            builder.block(follows, act.scope.naming(names))
    flow.otherwise(builder, act.failed, alternatives, scope)
    return scope.naming(names)


def _name_doer(act: Deed, who: Node) -> None:
    resolver, span = act.builder.resolver, act.line.span
    reading = resolver.phrases.read(atoms_of(who))
    if reading.form == "phrase" and reading.data.op == "one of":
        _pick_doer(act, operators.as_group(resolver.reading(reading.holes[0], act.scope, "group")))
    else:
        doer = act.builder.hold(operators.as_thing(resolver.value(who, act.scope)), span, act.scope)
        act.emit("branch", Expr("exists", TRUTH, span, (doer,)), jump=act.failed)
        act.scope = act.scope.about(doer)


def _pick_doer(act: Deed, group: Expr) -> None:
    """`one of enemies may perform ...`: their own side picks who, from those that can. Sides are asked in turn."""
    builder, span = act.builder, act.line.span
    doer, side = builder.resolver.local(group.type.member, group.span), builder.resolver.local(types.SIDE, span)
    side_of_doer = Expr("owner", types.SIDE, span, (operators.as_thing(doer),), "side")
    tests, what = [Expr("equal", TRUTH, span, (side_of_doer, side))], doer.type.kind
    if act.line.kind == "perform":
        performance, arguments = _performance(act)
        tests.append(Expr("able", TRUTH, span, (convert(doer, MODEL), *arguments), performance, reads=Reads.STATE))
        what += f" for {act.line[1].span.text}"
    able = Expr("filter", group.type, group.span, (group, operators.all_of(tests, span)), binds=doer.data)
    found, passed = Label(), Label()
    with builder.each(
        side, Expr("every", side.type.group, span, (group, side_of_doer), binds=doer.data), "listed", span, act.scope
    ):
        asked = act.scope.about(side)
        builder.emit(
            "choose", span, asked, able, slot=doer.data, data=("any", what), jump=passed, optional=act.optional
        )
        chosen = builder.lead_in[-1]
        builder.jump(found, span, asked)
        builder.mark(passed)
    builder.jump(act.failed, span, act.scope)
    builder.mark(found)
    builder.lead_in.append(chosen)
    act.scope, act.optional = act.scope.about(doer), False


# ---- Choices


def _choose(act: Deed) -> dict[str, Expr]:
    name, group = next(names_given(act.line)), act.builder.resolver.group(act.line[2], act.scope)
    local = act.builder.named(name, operators.member_of(group), act.line[1].span, act.scope)
    op = act.attempt("choose", group, slot=local.data, data=("random" if act.line.kind == "draw" else "any", name))
    if not op.secret:
        act.builder.open_choices.add(local.data)
    return {name: local}


def _choose_state(act: Deed) -> None:
    resolver, name = act.builder.resolver, act.line[1]
    if name.text not in resolver.phrases.names:
        hint = suggestion(name.text, resolver.phrases.names) if not act.line[2] else "a new name is in lower case"
        raise mistake(name.span, f'nothing is called "{name.text}"', hint)
    place = changeable(resolver.name(name.text, name.span, act.scope))
    if act.line[2]:
        choices = convert(resolver.group(act.line[2], act.scope), place.type.group)
    elif place.type == types.WORD and place.type.words:
        choices = constant(place.type.words, place.type.group, name.span)
    else:
        raise mistake(
            name.span, f"{name.text} has no list of words to choose from", f"write: choose {name.text} from ..."
        )
    picked = resolver.local(place.type, name.span)
    act.attempt("choose", choices, slot=picked.data, data=("any", name.text), secret=place.data.secret)
    act.emit("assign", place, picked, data="quietly")


def _menu(act: Deed) -> None:
    builder, line = act.builder, act.line
    offers: list[Offer] = []
    menu, past = Label(), Label()
    builder.jump(menu, line.span, act.scope)  # the options come first, so that the menu knows whether it is secret
    for option in line.body:
        if option.kind == "option":
            with builder.sometimes():
                offers.append(compile_offer(builder, option, act.scope)[0])
            if line[1].kind == "REPEATEDLY":
                act.emit("loop", jump=menu)
            else:
                builder.jump(past, option.span, act.scope)
        elif option.kind not in ("assume", "broken"):
            builder.resolver.report.add(option.span, "only options can stand here", "start one with: option My Name:")
    for offer in offers:
        offer.menu = menu
    builder.mark(menu)
    act.attempt("menu", data=tuple(offers), secret=any(map(is_secret, offers)))
    builder.mark(past)


# ---- Dice


def _roll(act: Deed) -> dict[str, Expr]:
    resolver, scope = act.builder.resolver, act.scope
    terms = [(sign, resolver.value(node, scope)) for sign, node in _signed_terms(act.line[1])]
    handfuls = [(sign, term) for sign, term in terms if term.type == HANDFUL]
    if not handfuls or handfuls[0][0] < 0:
        raise mistake(act.line[1].span, "this does not say which dice to roll", "write it like 3 dice, 2d6 or d10 + 1")
    dice = handfuls[0][1]
    for sign, more in handfuls[1:]:
        dice = operators.arithmetic("+" if sign > 0 else "-", dice, more, act.line[1].span)
    bonuses = [(sign, convert(term, NUMBER)) for sign, term in terms if term.type != HANDFUL]
    names = {name: act.builder.named(name, DICE, act.line[2].span, scope) for name in names_given(act.line)}
    place = next(iter(names.values())) if names else convert(changeable(resolver.value(act.line[2], scope)), DICE)
    signs = tuple(sign for sign, _ in bonuses)
    act.emit("roll", place, dice, *(bonus for _, bonus in bonuses), data=(act.line[2].span.text, signs))
    return names


def _signed_terms(node: Node) -> list[tuple[int, Node]]:
    if node.kind == "arithmetic" and node[1].text in "+-":
        return [*_signed_terms(node[0]), (1 if node[1].text == "+" else -1, node[2])]
    return [(1, node)]


def _pick_dice(act: Deed) -> None:
    """`reroll` and `discard`, of all, any, one, `2 of` or `up to 2 of` some dice."""
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    said = [atom.text for atom in atoms]
    cut = said.index("of") if "of" in said and said[0] not in ("best", "worst") else 0
    at_most = said[:2] == ["up", "to"]
    how, number = "all", constant(0, NUMBER)
    if cut and said[:cut] in (["any"], ["one"]):
        how, number = (
            ("up to", constant(float("inf"), NUMBER)) if said[0] == "any" else ("exactly", constant(1, NUMBER))
        )
    elif cut > 2 * at_most:
        how = "up to" if at_most else "exactly"
        number = convert(resolver.reading(resolver.phrases.read(atoms[2 * at_most : cut]), act.scope), NUMBER)
    selection = convert(
        resolver.reading(resolver.phrases.read(atoms[cut + 1 :] or atoms if cut else atoms), act.scope), DICE
    )
    pool, picked = pool_of(selection), resolver.local(DICE, act.line.span)
    if act.line.kind == "reroll":
        selection = Expr("not rerolled", DICE, selection.span, (selection,))
    act.attempt(
        "pick dice", selection, number, slot=picked.data, data=(act.line.kind, how, act.optional or bool(act.line.body))
    )
    if act.line.kind == "reroll":
        act.emit("reroll", pool, picked)
    else:
        act.emit("assign", pool, Expr("less dice", DICE, act.line.span, (pool, picked)))


# ---- The table


def _move(act: Deed) -> None:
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
    movement = Movement(act.must(scope), passages, (piece.data, leg["height"].data, leg["gap"].data))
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


def _place(act: Deed) -> None:
    resolver, atoms = act.builder.resolver, atoms_of(act.line[1])
    if atoms[0].text == "new" and len(atoms) > 1:
        trait = sized_trait(act.builder, " ".join(atom.text for atom in atoms[1:]), act.line[1].span)
        thing, new = resolver.local(types.one(trait.kind), act.line[1].span), trait
    else:
        thing, new = operators.as_thing(resolver.value(act.line[1], act.scope)), None
        if not thing.type.kinds <= {"model", "marker"}:
            raise operators.wrong_type(thing, "a model or a marker")
    act.attempt("place", thing, data=Placement(act.must(act.scope.testing(thing)), new))


# ---- Steps and actions


def _do(act: Deed) -> None:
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


def _take_actions(act: Deed) -> None:
    builder, phase = act.builder, _offering_node(act)
    act.scope = act.scope.about(act.model())
    for action in builder.book.actions:
        builder.resolver.graph.add(Edge(phase, action, "offers", act.line.span), "offers")
    activation = Activation(act.must(act.scope), phase, tuple(builder.lead_in))
    act.emit("activate")
    act.emit("actions", data=activation)


def _performance(act: Deed) -> tuple[Performance, list[Expr]]:
    book, (_, which, arguments, free) = act.builder.book, act.line
    names = tuple(book.actions) if which.kind == "ANY_ACTION" else moment_names(which)
    given = tuple(without_articles(argument[1].text) for argument in arguments)
    values = [act.builder.resolver.value(argument[0], act.speaker) for argument in arguments]
    for name in names:
        if name not in book.actions:
            raise mistake(which.span, f'there is no action called "{name}"', suggestion(name, book.actions))
        takes = [given for line in takewhile(is_header, book.actions[name].body) for given in names_given(line)]
        for argument, wanted in zip(arguments, given, strict=True):
            if wanted not in takes:
                raise mistake(argument[1].span, f'{name} chooses no "{wanted}"', suggestion(wanted, takes))
    return Performance(names, given, bool(free)), values


def _perform(act: Deed) -> None:
    performance, values = _performance(act)
    granter = _offering_node(act)
    for name in performance.actions:
        edge = Edge(granter, name, "grants", act.line.span, rule=act.scope.rule)
        act.builder.resolver.graph.add(edge, f"grants {act.line.span!r}")
    act.scope = act.scope.about(act.model())
    act.attempt("perform", *values, data=performance)


_HAVE_MUST = ("move", "place", "take_actions")
HANDLERS: dict[str, Callable[[Deed], dict[str, Expr] | None]] = {
    "choose": _choose,
    "draw": _choose,
    "choose_state": _choose_state,
    "menu": _menu,
    "roll": _roll,
    "reroll": _pick_dice,
    "discard": _pick_dice,
    "move": _move,
    "place": _place,
    "do": _do,
    "take_actions": _take_actions,
    "perform": _perform,
}

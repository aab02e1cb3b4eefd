"""Statements that change something without asking anyone."""

from typing import TYPE_CHECKING

from rulelang.language import built_ins, operators, types
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.flow import Handler
from rulelang.language.operators import constant, convert, unwrapped
from rulelang.language.phrases import Reading, atoms_of, names_given
from rulelang.language.program import Expr, Reads
from rulelang.language.rulebook import Standing, Trait
from rulelang.language.scope import GAME, Scope
from rulelang.language.source import Span
from rulelang.language.syntax import Node, says_one
from rulelang.language.types import DICE, NUMBER, TRUTH

if TYPE_CHECKING:
    from rulelang.language.statements import Builder

# An increase that is limited never lowers what is past the limit already, and a reduction never raises it.
_NEVER_BACKWARDS = {("add", "at most"): "at least", ("subtract", "at least"): "at most"}
_SELECTIONS = frozenset({"showing", "showing less", "best", "worst", "matching"})


def changeable(expr: Expr) -> Expr:
    place = unwrapped(expr)
    if place.op not in ("state", "local"):
        hint = 'a stat or a term is changed by a rule, under "while" or "during"'
        raise mistake(expr.span, f'"{expr.span.text}" is not state, so it cannot be changed here', hint)
    return place


def pool_of(selection: Expr) -> Expr:
    """The kept dice that a phrase such as `attack showing 1` picks from."""
    selection = unwrapped(convert(selection, DICE))
    while selection.op in _SELECTIONS:
        selection = unwrapped(next(arg for arg in selection.args if arg.type == DICE))
    return changeable(selection)


def sized_trait(builder: "Builder", name: str, span: Span) -> Trait:
    sized = {trait.name: trait for trait in builder.book.traits.values() if trait.size}
    if name not in sized:
        hint = suggestion(name, sized) or 'give a rule for terrain or markers a line like: measures 2" by 1" by 1"'
        raise mistake(span, f'no terrain or marker with measurements is called "{name}"', hint)
    return sized[name]


def check_is_used(line: Node, scope: Scope) -> None:
    """A hook's names are its own, so one that it gives again and never uses was meant to change the step's."""
    hook = scope.expanding[-1] if scope.expanding else None
    if not isinstance(hook, Standing) or hook.node[0].kind == "INSTEAD_OF":
        return
    for name in names_given(line):
        others = [other for other in hook.node.lines() if other is not line]
        if name in scope.names and not any(name in other.span.text for other in others):
            hint = f"give it another name, and then write: set {name} to that name"
            raise mistake(
                line.span, f'this "{name}" is the hook\'s own, so the step would go on with the old one', hint
            )


def _one_or_all(builder: "Builder", said: Node, scope: Scope) -> Expr:
    value = builder.resolver.value(said, scope)
    if value.type.many and says_one(said):
        raise mistake(said.span, "this does not say which one", 'choose it first, or write "first" or "all"')
    return value


def _let(builder: "Builder", line: Node, scope: Scope) -> Scope:
    check_is_used(line, scope)
    value = _one_or_all(builder, line[1], scope)
    name = next(names_given(line))
    local = builder.named(name, value, line[0].span, scope)
    builder.emit("let", line.span, scope, value, slot=local.data, data=name)
    return scope.naming({name: local})


def _change(builder: "Builder", line: Node, scope: Scope) -> None:
    place = changeable(builder.resolver.value(operators.change_target(line), scope))
    amount = builder.resolver.value(line[2], scope, "test" if place.type == TRUTH else "value")
    if place.reads & Reads.SECRET and not scope.secret and builder.open_choices & amount.free:
        hint = f'write "choose {place.span.text} from ...", or put the choice under "in secret:"'
        raise mistake(line.span, f"{place.span.text} is secret, but every side saw this being chosen", hint)
    if place.type == DICE and line[0].text in ("increase", "reduce"):
        bonus = convert(amount, NUMBER)
        value = Expr("bonus", DICE, line.span, (place, bonus), (1 if line[0].text == "increase" else -1, scope.rule))
    else:
        how, amount = operators.change_of(line, place.type, amount)
        value = amount if how == "set" else Expr(how, place.type, line.span, (place, amount))
    if limit := line.part("result_limit"):
        bound = builder.resolver.typed(limit[1], scope, operators.as_amount(value).type)
        direction = operators.bound_direction(limit[0], value.type)
        if opposite := _NEVER_BACKWARDS.get((value.op, direction)):
            bound = Expr(opposite, value.type, line.span, (bound, place))
        value = Expr(direction, value.type, line.span, (value, bound))
    builder.resolver.identities.changed(place)
    builder.emit("assign", line.span, scope, place, value)


def _remove(builder: "Builder", line: Node, scope: Scope) -> None:
    things = operators.as_group(operators.models_of_a_unit(_one_or_all(builder, line[0], scope)))
    if not things.type.kinds <= {"model", "marker", "terrain", "card"}:
        raise operators.wrong_type(things, "a model, a marker, terrain or a card")
    builder.emit("remove", line.span, scope, things)


def _victory(builder: "Builder", line: Node, scope: Scope) -> None:
    builder.emit("victory", line.span, scope, builder.resolver.typed(line[0], scope, types.SIDE.group))


def _sentence(builder: "Builder", line: Node, scope: Scope) -> None:
    resolver = builder.resolver
    reading = resolver.phrases.read_sentence(atoms_of(line))
    if reading.form == "term":
        _call(builder, reading, line, scope)
        return
    holes = zip(built_ins.hole_kinds(reading.data), reading.holes, strict=True)
    args = [built_ins.fill(resolver, kind, hole, scope) for kind, hole in holes if kind != "name"]
    _built_in(builder, reading, args, line.span, scope)


def _call(builder: "Builder", reading: Reading, line: Node, scope: Scope) -> None:
    """A sentence that starts with `every` or `all` is said of each member in turn."""
    resolver, step, span = builder.resolver, reading.data[0], line.span
    first = reading.leading_hole
    if first is None or first.op != "all of":
        arguments = resolver.arguments(step[1], reading, scope)
        who = next(iter(arguments.values())) if first else GAME
        if first and (who.type == TRUTH or first.op == "any" or (who.type.many and says_one(line))):
            raise mistake(first.span, "this does not say which one", 'choose it first, or write "first" or "every"')
        builder.call(step, arguments, span, scope)
        return
    group = resolver.reading(first, scope, "group")
    member = resolver.local(group.type.member, first.span)
    with builder.each(member, group, "listed", span, scope):
        builder.call(step, resolver.arguments(step[1], reading, scope, {first: member}), span, scope)


def _built_in(builder: "Builder", reading: Reading, args: list[Expr], span: Span, scope: Scope) -> None:
    match op := reading.data.op:
        case "becomes" | "no longer":
            name = reading.holes[1]
            place = changeable(builder.resolver.reading(name, scope.testing(args[0]), "test"))
            builder.emit("assign", span, scope, convert(place, TRUTH), constant(op == "becomes", TRUTH))
        case "treat":
            pool = changeable(args[2])
            builder.emit("assign", span, scope, pool, Expr("treat", DICE, span, (pool, args[0], args[1])))
        case "keep":
            source, store, kept = pool_of(args[0]), changeable(args[1]), builder.hold(args[0], span, scope)
            builder.emit("assign", span, scope, source, Expr("less dice", DICE, span, (source, kept)))
            builder.emit("assign", span, scope, store, Expr("more dice", DICE, span, (store, kept)))
        case "keep only":
            builder.emit("assign", span, scope, pool_of(args[0]), args[0])
        case "put new":
            trait = sized_trait(builder, reading.holes[0].text, reading.holes[0].span)
            builder.emit(op, span, scope, *args, data=trait)
        case "lift" | "put":
            for thing in args:
                if not thing.type.kinds & {"model", "marker"}:
                    raise operators.wrong_type(thing, "a model or a marker")
            builder.emit(op, span, scope, *args)
        case "play":
            builder.emit("give", span, scope, args[0], Expr("player of", GAME.type, span, (args[0],)), data="played")
        case "withdraw" if len(args) == 1 and scope.holder and reading.holes[0].text == scope.rule:
            builder.emit(op, span, scope, args[0], scope.holder)
        case "announce":
            builder.emit(op, span, scope, data=reading.holes[0].text)
        case _:
            builder.emit(op, span, scope, *args)


HANDLERS: dict[str, Handler] = {
    "let": _let,
    "change": _change,
    "remove": _remove,
    "victory": _victory,
    "sentence": _sentence,
}

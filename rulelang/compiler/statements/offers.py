"""Actions and options: a header of parameters, clauses and costs, and then effects."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile

from rulelang.compiler.expressions.values import UNKNOWN
from rulelang.compiler.names.operators import changeable_as, convert, member_of
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.changes import Forget
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.options import Bind, Pay
from rulelang.engine.instructions.placing import Place
from rulelang.engine.instructions.points import ChoosePoint
from rulelang.engine.instructions.rolls import PickDice
from rulelang.engine.instructions.units import MoveUnit, PlaceUnit
from rulelang.engine.operations.amounts import Modified, Modifier
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import Waivable, negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import OnTheTable
from rulelang.engine.operations.names import YES, Constant, Variable
from rulelang.engine.operations.notes import RuleLine, Term
from rulelang.engine.program.offer import Clause, Cost, Offer, Parameter
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import ANY_ACTION
from rulelang.language.declarations.types import DICE, NUMBER, TRUTH, UNIT
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.syntax.lines import cost_parts, is_header, names_given, second_cost
from rulelang.language.syntax.tree import CLAUSES, Node

_OPENINGS: dict[str, tuple[type[Op], ...]] = {
    "move": (Move, MoveUnit),
    "place": (Place, PlaceUnit),
    "choose_point": (ChoosePoint,),
    "reroll": (PickDice,),
    "discard": (PickDice,),
}


def header_of(offer: Node, phrases: Phrasebook) -> list[Node]:
    """A line that is not understood, which is reported already, may have been meant for the header."""
    return list(takewhile(lambda line: is_header(line) or phrases.is_nonsense(line), offer.body))


def compile_offer(builder: Assembler, node: Node, scope: Scope) -> tuple[Offer, Scope]:
    """Emits the offer's code. Also returns the scope of its header, which has its parameters."""
    name, kind = node[0].text, node.kind
    header = header_of(node, builder.resolver.phrases)
    effects = node.body[len(header) :]
    offer = Offer(name, node.span, scope.subject)
    builder.mark(offer.entry)
    names = (name, ANY_ACTION) if kind == "action" else (name,)
    outside = scope.within
    scope = _parameters(builder, offer, header, scope.but(within=(*outside, *names), home=object()), names)
    for line in (node, *(line for line in header if line.kind in ("choose", "cost"))):
        builder.resolver.witness.line(line.span, scope)
    _conditions(builder, offer, header, names, scope)
    offer.wording = builder.resolver.quotes.wording(node, scope)
    secret = offer.is_secret
    for index, parameter in enumerate(offer.parameters):
        if not scope.secret and not (secret and kind == "option"):
            builder.open_choices.add(parameter.slot)
        builder.emit(Bind(offer, index), parameter.span, scope, secret)
        if kind == "option":  # for a position that starts inside it
            builder.lead_in.append(Choose(parameter.slot, parameter.choices, parameter.name))
    builder.emit(Pay(offer), node.span, scope, secret and kind == "option")

    def body(inside: Scope) -> Scope:
        start = len(builder.ops)
        inside = builder.block(effects, inside)
        offer.opening = _opening(effects, builder.ops[start:])
        if kind == "action" and offer.subject.type == UNIT and not isinstance(offer.opening, PlaceUnit):
            is_there = RuleLine(TRUTH, node.span, OnTheTable(TRUTH, node.span, offer.subject))
            offer.clauses.insert(0, Clause(is_there, node.span))
        return inside

    builder.moment(kind, name, node.span, scope if kind == "action" else scope.but(within=outside), body, offer.wording)
    return offer, scope


def _opening(effects: Sequence[Node], ops: list[Op]) -> Op | None:
    mandatory = effects and effects[0].kind in _OPENINGS and not effects[0][0].parts
    has_fallback = len(effects) > 1 and effects[1].kind == "otherwise"
    ops = ops[1:] if ops and isinstance(ops[0], Forget) else ops  # as `place a new Wolf as wolf` starts
    if mandatory and not has_fallback and ops and isinstance(ops[0], _OPENINGS[effects[0].kind]):
        return ops[0]
    return None


def _parameters(builder: Assembler, offer: Offer, header: list[Node], scope: Scope, names: tuple[str, ...]) -> Scope:
    scope = scope.at_the_start_of(names)
    for line in header:
        if line.kind == "choose":
            name = next(names_given(line))
            given: Expr = UNKNOWN
            with builder.resolver.report.catching():
                choices = builder.resolver.group(line[2], scope)
                given = local = builder.named(name, member_of(choices), line[1].span, scope)
                builder.resolver.identities.drawn(local, choices)
                wording = builder.resolver.quotes.wording(line, scope)
                offer.parameters.append(Parameter(name, local.slot, choices, line.span, wording))
            scope = scope.naming({name: given}).at_the_start_of(names)
    return scope


def _conditions(builder: Assembler, offer: Offer, header: list[Node], names: tuple[str, ...], scope: Scope) -> None:
    resolver = builder.resolver
    prices: dict[object, list[tuple[Variable, Modifier, Expr, Expr]]] = {}
    for line, guard, inside, is_under_a_role in _header_lines(builder, header, names, scope):
        with resolver.report.catching():
            if line.kind == "cost":
                amount, how, account = cost_parts(line)
                paid_from = resolver.phrases.read(account)
                # Under a role "it" may be another party, but whoever acts pays, unless the line says whose.
                payer = inside.about(scope.subject) if paid_from.form == "name" and is_under_a_role else inside
                place = _account(resolver.reading(paid_from, payer))
                price = convert(resolver.reading(resolver.phrases.read(amount), inside), NUMBER)
                entries = prices.setdefault(_form(place), [])
                if how == "set" and line in header and any(modifier.how == "set" for _, modifier, _, _ in entries):
                    raise second_cost(line)
                entries.append((place, Modifier(how, inside.rule, line.span), guard, price))
            else:
                test = resolver.clause(line, inside, always=guard is YES, of_action=ANY_ACTION in names)
                if guard is not YES:
                    test = Waivable(line.span, negation(guard), test)
                offer.clauses.append(Clause(test, line.span, inside.rule))
    for entries in prices.values():
        place, first = entries[0][:2]
        total = Modified(Constant(0, NUMBER), [entry[1:] for entry in entries])
        offer.costs.append(Cost(place, total, first.span))


def _form(expr: Expr) -> Hashable:
    """Equal for two ways to say one account."""
    if isinstance(expr, Term):
        return expr.definition, expr.free
    return _form(expr.inner) if isinstance(expr, Said) else (expr.detail, *map(_form, expr.args))


def _account(expr: Expr) -> Variable:
    if expr.type == DICE:
        hint = f"make it the first effect, and it has to be possible: discard 2 of {expr.span.text}"
        raise mistake(expr.span, "dice are not paid with a cost, as the player picks which to give up", hint)
    return changeable_as(expr, NUMBER)


def _header_lines(
    builder: Assembler, header: list[Node], names: tuple[str, ...], scope: Scope
) -> Iterator[tuple[Node, Expr, Scope, bool]]:
    """The offer's own clauses and costs, then those that rules add to it, each with whether a role is round it."""
    for line in header:
        if line.kind in CLAUSES or line.kind == "cost":
            yield line, YES, scope, False
    for standing in builder.resolver.standing.at("offer", names):
        try:
            reach = builder.resolver.standing.reach(standing, scope)
        except RulesError as error:
            builder.resolver.report.extend(error.diagnostics)
        else:
            if reach:
                yield standing.node, reach.guard, reach.scope, standing.party is not None

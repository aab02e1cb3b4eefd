"""Actions and options: a header of parameters, clauses and costs, and then effects."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from rulelang.language import operators
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.effects import changeable
from rulelang.language.expressions import UNKNOWN
from rulelang.language.operators import YES, constant, convert, member_of
from rulelang.language.phrases import Phrasebook, atoms_of, names_given
from rulelang.language.program import Clause, Cost, Expr, Modifier, Offer, Op, Parameter, Reads
from rulelang.language.rulebook import ANY_ACTION
from rulelang.language.scope import Scope
from rulelang.language.standing import with_modifiers
from rulelang.language.syntax import CLAUSES, Atoms, Node
from rulelang.language.types import DICE, NUMBER, TRUTH

if TYPE_CHECKING:
    from rulelang.language.statements import Builder

_OPENINGS = {"move": "move", "place": "place", "reroll": "pick dice", "discard": "pick dice"}


def is_header(line: Node) -> bool:
    if line.kind == "choose":
        return not line[0].parts and not line.body
    return line.kind in CLAUSES or line.kind in ("cost", "waive", "assume", "broken")


def header_of(offer: Node, phrases: Phrasebook) -> list[Node]:
    """A line that is not understood, which is reported already, may have been meant for the header."""
    return list(takewhile(lambda line: is_header(line) or phrases.is_nonsense(line), offer.body))


def cost_parts(line: Node) -> tuple[Atoms, str, Atoms]:
    """`costs 1 more AP` as its amount, "set", "add" or "subtract", and what it is paid from."""
    atoms = atoms_of(line[0])
    said = [atom.text for atom in atoms]
    cut = said.index("in") if "in" in said else 1
    amount, account = atoms[:cut], atoms[cut:]
    how = "set"
    while account and account[0].text in ("in", "of", "more", "less"):
        how = {"more": "add", "less": "subtract"}.get(account[0].text, how)
        account = account[1:]
    if not amount or not account:
        raise mistake(line.span, "a cost needs an amount and what it is paid in", "it reads like: costs 1 Energy")
    return amount, how, account


def second_cost(line: Node) -> RulesError:
    return mistake(line.span, "there is such a cost already", "to add to it, write it like: costs 1 more Energy")


def compile_offer(builder: "Builder", node: Node, scope: Scope) -> tuple[Offer, Scope]:
    """Emits the offer's code. Also returns the scope of its header, which has its parameters."""
    name, kind = node[0].text, node.kind
    header = header_of(node, builder.resolver.phrases)
    effects = node.body[len(header) :]
    offer = Offer(name, node.span, scope.subject)
    builder.mark(offer.entry)
    names = (name, ANY_ACTION) if kind == "action" else (name,)
    outside = scope.within
    scope = _parameters(builder, offer, header, scope.but(within=(*outside, *names), home=object()))
    _conditions(builder, offer, header, names, scope)
    secret = is_secret(offer)
    for index, parameter in enumerate(offer.parameters):
        if not scope.secret and not (secret and kind == "option"):
            builder.open_choices.add(parameter.slot)
        builder.emit("bind", parameter.span, scope, slot=parameter.slot, data=(offer, index), secret=secret)
    builder.emit("pay", node.span, scope, data=offer, secret=secret and kind == "option")

    def body(inside: Scope) -> Scope:
        start = len(builder.ops)
        inside = builder.block(effects, inside)
        offer.opening = _opening(effects, builder.ops[start:])
        return inside

    builder.moment(kind, name, node.span, scope if kind == "action" else scope.but(within=outside), body)
    return offer, scope


def is_secret(offer: Offer) -> bool:
    """Whether even knowing that it can be taken would tell another side a secret."""
    header = [p.choices for p in offer.parameters] + [clause.test for clause in offer.clauses]
    header += [expr for cost in offer.costs for expr in (cost.account, cost.amount)]
    opens_on_a_secret = offer.opening is not None and offer.opening.secret
    return opens_on_a_secret or any(expr.reads & Reads.SECRET for expr in header)


def _opening(effects: Sequence[Node], ops: list[Op]) -> Op | None:
    mandatory = effects and effects[0].kind in _OPENINGS and not effects[0][0].parts
    has_fallback = len(effects) > 1 and effects[1].kind == "otherwise"
    return ops[0] if mandatory and not has_fallback and ops and ops[0].kind == _OPENINGS[effects[0].kind] else None


def _parameters(builder: "Builder", offer: Offer, header: list[Node], scope: Scope) -> Scope:
    for line in header:
        if line.kind == "choose":
            name, local = next(names_given(line)), UNKNOWN
            with builder.resolver.report.catching():
                choices = builder.resolver.group(line[2], scope)
                local = builder.named(name, member_of(choices), line[1].span, scope)
                builder.resolver.identities.drawn(local, choices)
                offer.parameters.append(Parameter(name, local.data, choices, line.span))
            scope = scope.naming({name: local})
    return scope


def _conditions(builder: "Builder", offer: Offer, header: list[Node], names: tuple[str, ...], scope: Scope) -> None:
    resolver = builder.resolver
    prices: dict[object, list[tuple[Expr, Modifier, Expr, Expr]]] = {}
    for line, guard, inside in _header_lines(builder, header, names, scope):
        with resolver.report.catching():
            if line.kind == "cost":
                amount, how, account = cost_parts(line)
                place = _account(resolver.reading(resolver.phrases.read(account), inside))
                price = convert(resolver.reading(resolver.phrases.read(amount), inside), NUMBER)
                entries = prices.setdefault(_form(place), [])
                if how == "set" and line in header and any(modifier.how == "set" for _, modifier, _, _ in entries):
                    raise second_cost(line)
                entries.append((place, Modifier(how, inside.rule, line.span), guard, price))
            else:
                test = resolver.clause(line, inside, always=guard is YES, of_action=ANY_ACTION in names)
                if guard is not YES:
                    test = Expr("waivable", TRUTH, line.span, (operators.negation(guard), test))
                offer.clauses.append(Clause(test, line.span, inside.rule))
    for entries in prices.values():
        place, first = entries[0][:2]
        total = with_modifiers(constant(0, NUMBER), [entry[1:] for entry in entries])
        offer.costs.append(Cost(place, total, first.span))


def _form(expr: Expr) -> Hashable:
    """Equal for two ways to say one account."""
    if expr.op == "term":
        return expr.data, expr.free
    return (expr.op, expr.data, *map(_form, expr.args)) if expr.op != "said" else _form(expr.args[0])


def _account(expr: Expr) -> Expr:
    if expr.type == DICE:
        hint = f"make it the first effect, and it has to be possible: discard 2 of {expr.span.text}"
        raise mistake(expr.span, "dice are not paid with a cost, as the player picks which to give up", hint)
    return convert(changeable(expr), NUMBER)


def _header_lines(
    builder: "Builder", header: list[Node], names: tuple[str, ...], scope: Scope
) -> Iterator[tuple[Node, Expr, Scope]]:
    """The offer's own clauses and costs, then those that rules add to it."""
    for line in header:
        if line.kind in CLAUSES or line.kind == "cost":
            yield line, YES, scope
    for standing in builder.resolver.standing.at("offer", names):
        try:
            reach = builder.resolver.standing.reach(standing, scope)
        except RulesError as error:
            builder.resolver.report.extend(error.diagnostics)
        else:
            if reach:
                yield standing.node, reach.guard, reach.scope

"""The wording of rules and cards, which stands at no one place in play. It is read about the thing that has it."""

from dataclasses import replace

from rulelang.compiler.expressions.values import Resolver
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.names import Constant, Local, StatOf
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Card, Rule
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node


def all_wordings(resolver: Resolver) -> dict[Span, Wording]:
    """By the line that each words. A rule's is given its holder as the actor, and a card's the card."""
    book, quotes = resolver.book, resolver.quotes
    found: dict[Span, Wording] = {}
    for (name, kind), rule in book.rules.items():
        if rule.says and (wording := quotes.wording(rule, _scope_of_a_rule(resolver, Rule(name, kind), rule))):
            found.setdefault(rule.span, wording)
    for card in book.cards.values():
        if wording := quotes.wording(card.block, Scope().about(Local(ACTOR, types.one("card"), card.span))):
            found[card.span] = _with_printed_stats(wording, card)
    for line in book.lines():
        if line.says and line.span not in quotes.first:
            quotes.without_a_place(line)
    resolver.report.extend(quotes.mistakes())
    return quotes.first | found


def _scope_of_a_rule(resolver: Resolver, rule: Rule, node: Node) -> Scope:
    """A rule for no kind of thing is read about a model."""
    holder = Local(ACTOR, types.one(rule.kind or "model"), node.span)
    scope = Scope().about(holder)
    with resolver.aside():
        return scope.naming(resolver.standing.names_of_the_holder(rule, holder, node.span, scope) if rule.kind else {})


def _with_printed_stats(wording: Wording, card: Card) -> Wording:
    """A card's own stats are constants, unless a rule changes them."""
    printed = {
        quote: Constant(card.stats[stat.field.name], stat.type)
        for quote, stat in wording.quoted.items()
        if isinstance(stat, StatOf) and isinstance(stat.owner, Local) and stat.field.name in card.stats
    }
    return replace(wording, quoted={**wording.quoted, **printed})

"""Roles: the game's own words for whose rule a line is, such as `when it shoots`."""

from collections.abc import Callable

from rulelang.language.declarations.rulebook import Party, Rulebook, moment_names
from rulelang.language.diagnostics import Report, RulesError, mistake, nearest, suggestion
from rulelang.language.source import Span
from rulelang.language.syntax.errors import describe
from rulelang.language.syntax.lines import pattern_items, without_articles
from rulelang.language.syntax.tree import Lines, Node


def roles_in(tree: Lines, report: Report, origin: Callable[[Span], str | None]) -> list[Node]:
    roles = [line for top in tree for line in top.lines() if line.kind == "role"]
    for index, role in enumerate(roles):
        if role[0].part("parameter"):
            report.add(role[0].part("parameter").span, "a role has no brackets", 'its words can say "it"')
        for earlier in roles[:index]:
            if _words(earlier) == _words(role) and bool(origin(earlier.span)) == bool(origin(role.span)):
                hint = f'the first is at {earlier.span!r}; join parties, or steps, with "or"'
                report.add(role[0].span, f'the role "{role[0].span.text}" is declared twice', hint)
    return roles


def parties_of(heading: Node, book: Rulebook) -> list[Party]:
    """Raises a RulesError if the heading is no role."""
    role = _role_called(_words(heading), heading.span, book)
    if role is None:
        raise no_such_role(heading, book)
    return list(dict.fromkeys(party._replace(role=role) for party in parties_in(role, book)))


def parties_in(role: Node, book: Rulebook) -> list[Party]:
    """With no `during`, a role joins others. Those must each have a `during`, so roles make no circle."""
    _, _, parties, moments, callings = role
    if moments:
        called = tuple((without_articles(name.text), without_articles(who.text)) for who, name in callings)
        return [Party(role, without_articles(party.text), moment_names(moments), called) for party in parties]
    return [party for said in parties for party in parties_in(_joined_role(said, role, book), book)]


def _joined_role(said: Node, joining: Node, book: Rulebook) -> Node:
    role = _role_called(tuple(without_articles(said.text).split()), said.span, book)
    if role is None:
        known = [other[0].span.text for other in book.roles if other is not joining]
        close = nearest(said.text, known, likeness=0.8)
        hint = f"did you mean {close}?" if close else f'a party needs a "during", as in: {said.text} during My Action'
        raise mistake(said.span, f'there is no role that reads "{said.text}"', hint)
    if not role[3]:
        raise mistake(said.span, "this role joins others itself", f"list those here: {role[2].span.text}")
    return role


def _role_called(words: tuple[str, ...], used: Span, book: Rulebook) -> Node | None:
    """On a house rule's line, its own role comes before the game's."""
    found = [role for role in book.roles if _words(role) == words]
    is_clubs = bool(book.house_rule_at(used))
    return min(found, key=lambda role: bool(book.house_rule_at(role.span)) != is_clubs, default=None)


def no_such_role(heading: Node, book: Rulebook) -> RulesError:
    said, known = heading.span.text, [role[0].span.text for role in book.roles]
    if said.startswith("when it ") or nearest(said, known, likeness=0.8):
        hint = suggestion(said, known) or f"declare it like: role {said}: it during My Action"
        return mistake(heading.span, f'there is no role that reads "{said}"', hint)
    return describe(None, said, heading.span, "line")


def misplaced_role(heading: Node, book: Rulebook) -> RulesError:
    parties_of(heading, book)
    return mistake(heading.span, "a role says when a rule's lines count, so it stands in a rule", 'put it under "rule"')


def _words(line: Node) -> tuple[str, ...]:
    return pattern_items(line[0])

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
    """Raises a RulesError if the heading is no role. A house rule's own role comes before the game's."""
    found = [role for role in book.roles if _words(role) == _words(heading)]
    if not found:
        raise no_such_role(heading, book)
    is_clubs = bool(book.house_rule_at(heading.span))
    role = next((role for role in found if bool(book.house_rule_at(role.span)) == is_clubs), found[0])
    _, _, *names, moments = role.parts
    return [Party(role, without_articles(name.text), moment_names(moments)) for name in names]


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

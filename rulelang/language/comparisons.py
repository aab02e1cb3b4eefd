"""What `is` means: a comparison, or a test said of one thing, of any, of none or of all."""

from typing import TYPE_CHECKING

from rulelang.language import operators
from rulelang.language.diagnostics import mistake
from rulelang.language.operators import as_group, negation
from rulelang.language.program import Expr
from rulelang.language.scope import Scope
from rulelang.language.syntax import Node
from rulelang.language.types import TRUTH

if TYPE_CHECKING:
    from rulelang.language.expressions import Resolver


def resolve(resolver: "Resolver", node: Node, scope: Scope) -> Expr:
    left = resolver.phrases.reading_of(node[0])
    if left is None or left.op not in ("any", "none", "all of"):
        return _said_of(resolver, resolver.value(node[0], scope), node, scope)
    group = operators.members(resolver.reading(left.holes[0], scope, "group"))
    if (right := resolver.phrases.reading_of(node[4])) and right.op == "removed":
        hint = f"write it like: any removed {left.holes[0].text}"
        raise mistake(node.span, f'"{left.holes[0].span.text}" leaves out what has been removed', hint)
    member = resolver.local(group.type.member, left.span)
    test = _said_of(resolver, member, node, scope)
    found = Expr(
        "filter", group.type, node.span, (group, negation(test) if left.op == "all of" else test), binds=member.data
    )
    some = Expr("any", TRUTH, node.span, (found,))
    return some if left.op == "any" else negation(some)


def _said_of(resolver: "Resolver", left: Expr, node: Node, scope: Scope) -> Expr:
    _, verb, denied, how, right = node
    reading, category = resolver.phrases.reading_of(right), resolver.phrases.category(right)
    if not how and left.type.is_thing and category == "test":
        test = resolver.typed(right, scope.testing(left, owned=verb.kind == "HAS"), TRUTH)
    elif not how and left.type.is_thing and category == "group" and right[0].text in ("a", "an"):
        group = resolver.group(right, scope.testing(left, owned=True) if verb.kind == "HAS" else scope)
        test = Expr("any", TRUTH, node.span, (group,)) if verb.kind == "HAS" else _among(left, group, node)
    elif left.type == TRUTH and not (
        reading and reading.form in ("possessive", "its", "local") or right.span.text in ("yes", "no")
    ):
        hint = f'a test is said of a thing, as in "target is {right.span.text}"; two tests are joined with "and"'
        raise mistake(node.span, f'"{left.span.text}" is a test already', hint)
    else:
        other = resolver.compared_with(left, reading, scope) if reading else resolver.value(right, scope)
        test = operators.comparison(how.text or "is", left, other, node.span)
    return Expr("not", TRUTH, node.span, (test,)) if denied else test


def _among(thing: Expr, group: Expr, node: Node) -> Expr:
    if not thing.type.kinds & group.type.kinds:
        raise operators.wrong_type(thing, group.type.member)
    return Expr("one of", TRUTH, node.span, (thing, as_group(group)))

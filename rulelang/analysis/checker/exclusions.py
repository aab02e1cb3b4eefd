"""A `not after` that a player can dodge by taking the two actions the other way round.

Many are orderings, and are left alone: no moving after an attack, no aiming after a shot. One is
suspect where it is the price of a move, or where the two actions look like alternatives.
"""

from collections import defaultdict
from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.order import Search
from rulelang.analysis.checker.survey import Survey
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span


def one_sided(survey: Survey, search: Search) -> Iterator[Hole]:
    edges = [edge for edge in search.order.clause_edges() if edge.kind == "forbids" and edge.start != edge.end]
    barred = {(edge.start, edge.end) for edge in edges}
    rivals = defaultdict(set)
    for first, second in barred:
        if (second, first) in barred:
            rivals[first].add(second)
    moves = {r.name for r, pc in survey.sites["move"] if r.offer and r.ops[pc].subject.free == r.offer.subject.free}
    attacks = {r.name for r, _ in survey.sites["roll"] if r.offer and r.offer.parameters} - moves
    dodges: dict[tuple[Span, str], list[str]] = defaultdict(list)
    for first, second, _, span, *_ in edges:
        alike = {first, second} <= attacks or bool(rivals[first] & rivals[second])
        suspect = first in moves or (alike and second not in moves)
        if not suspect or (second, first) in barred or {first, second} & search.ruled_out:
            continue
        if second not in search.helpers(first) and search.can_follow(second, first):
            dodges[span, second].append(first)
    for (span, second), firsts in dodges.items():
        message = f"{second} cannot follow {listed(firsts)}, but {listed(firsts, 'and')} can follow {second}"
        hint = f'if a model may not take both, add "not after {second}" to {listed(firsts, "and")}'
        yield Hole("one-sided-exclusion", span, second, message, hint)

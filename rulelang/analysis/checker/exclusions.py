"""A `not after` that a player can dodge by taking the two actions the other way round.

Many are orderings, and are left alone: no moving after an attack, no aiming after a shot. One is
suspect where it is the price of a move, or where the two actions look like alternatives.
"""

from collections import defaultdict
from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.order import OrderSearch
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.instructions.units import MoveUnit
from rulelang.engine.program.op import Op
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span


def one_sided(survey: Survey, search: OrderSearch) -> Iterator[Hole]:
    edges = [edge for edge in search.order.clause_edges() if edge.kind == "forbids" and edge.start != edge.end]
    barred = {(edge.start, edge.end) for edge in edges}
    rivals = defaultdict(set)
    for first, second in barred:
        if (second, first) in barred:
            rivals[first].add(second)
    moves = {site.routine.name for site in (*survey.sites(Move), *survey.sites(MoveUnit)) if _is_the_actors(site)}
    rolling = (site.routine.offer for site in survey.sites(RollDice))
    attacks = {offer.name for offer in rolling if offer and offer.parameters} - moves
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
        actor = survey.book.actor_of(second)
        hint = f'if a {actor} may not take both, add "not after {second}" to {listed(firsts, "and")}'
        yield Hole("one-sided-exclusion", span, second, message, hint)


def _is_the_actors(site: Found[Op]) -> bool:
    return site.routine.offer is not None and site.op.subject.free == site.routine.offer.subject.free

"""Points and lines against outlines, as plain arithmetic: these are too small and too frequent to hand to shapely."""

import math
from collections.abc import Iterable
from itertools import pairwise

XY = tuple[float, float]
Outline = tuple[XY, ...]
Edge = tuple[float, float, float, float]
Box = tuple[float, float, float, float]
Span = tuple[float, float]

EPSILON = 1e-9


def edges_of(outline: Outline) -> tuple[Edge, ...]:
    """The edges, anticlockwise whichever way the outline was written."""
    edges = [(*a, *b) for a, b in zip(outline, outline[1:] + outline[:1], strict=True) if a != b]
    if sum(ax * by - bx * ay for ax, ay, bx, by in edges) < 0:
        return tuple((bx, by, ax, ay) for ax, ay, bx, by in reversed(edges))
    return tuple(edges)


def box_of(points: Iterable[XY]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def boxes_meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def box_is_aside(box: Box, x: float, y: float, ux: float, uy: float, margin: float) -> bool:
    """Whether all of it is more than `margin` to one side of the endless line through (x, y)."""
    left, near, right, far = box
    aside = (near + far - 2 * y) * ux - (left + right - 2 * x) * uy
    return abs(aside) > (right - left) * abs(uy) + (far - near) * abs(ux) + 2 * margin


def direction(ax: float, ay: float, bx: float, by: float) -> tuple[float, float, float]:
    """The unit vector from a to b, and the length. A point faces along the x axis."""
    length = math.hypot(bx - ax, by - ay)
    return ((bx - ax) / length, (by - ay) / length, length) if length > EPSILON else (1.0, 0.0, 0.0)


def outward(edge: Edge) -> XY:
    ux, uy, _ = direction(*edge)
    return uy, -ux


def corners(edges: tuple[Edge, ...]) -> list[tuple[float, float, float, float]]:
    """Each corner's x and y, the angle of the outward normal before it, and its turn (negative when reflex)."""
    angles = [math.atan2(ax - bx, by - ay) for ax, ay, bx, by in edges]
    return [
        (edge[0], edge[1], angles[i - 1], math.remainder(angles[i] - angles[i - 1], math.tau))
        for i, edge in enumerate(edges)
    ]


def is_convex(edges: tuple[Edge, ...]) -> bool:
    """Strictly: it turns the same way at every corner, and goes round once."""
    turns = [turn for _, _, _, turn in corners(edges)]
    return all(1e-6 < turn < math.pi - 1e-6 for turn in turns) and abs(sum(turns) - math.tau) < 1


def area(outline: Outline) -> float:
    return abs(sum([ax * by - bx * ay for (ax, ay), (bx, by) in pairwise(outline + outline[:1])])) / 2


def left_of(outline: Outline, ax: float, ay: float, bx: float, by: float) -> Outline:
    """The part of a convex outline that is to the left of the line from a to b."""
    dx, dy, kept = bx - ax, by - ay, []
    for (px, py), (qx, qy) in pairwise(outline + outline[:1]):
        p, q = (py - ay) * dx - (px - ax) * dy, (qy - ay) * dx - (qx - ax) * dy
        if p >= 0:
            kept.append((px, py))
        if p * q < 0:
            kept.append((px + (qx - px) * p / (p - q), py + (qy - py) * p / (p - q)))
    return tuple(kept)


def encloses(edges: Iterable[Edge], x: float, y: float) -> bool:
    enclosed = False
    for ax, ay, bx, by in edges:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            enclosed = not enclosed
    return enclosed


def nearest_on(edges: Iterable[Edge], x: float, y: float) -> XY:
    least, nearest = math.inf, (x, y)
    for ax, ay, bx, by in edges:
        dx, dy = bx - ax, by - ay
        along, full = (x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy
        if along >= full:
            ax, ay = bx, by
        elif along > 0:
            ax, ay = ax + dx * along / full, ay + dy * along / full
        squared = (x - ax) * (x - ax) + (y - ay) * (y - ay)
        if squared < least:
            least, nearest = squared, (ax, ay)
    return nearest


def clearance(edges: tuple[Edge, ...], x: float, y: float) -> float:
    """The distance to the outline, negative inside it."""
    nx, ny = nearest_on(edges, x, y)
    away = math.hypot(x - nx, y - ny)
    return -away if encloses(edges, x, y) else away


def disc_spans(along: float, aside: float, radius: float) -> list[Span]:
    """The stretch of a line inside a disc whose centre is that far along it and that far to one side."""
    if abs(aside) >= radius:
        return []
    half = math.sqrt(radius * radius - aside * aside)
    return [(along - half, along + half)]


def outline_spans(edges: Iterable[Edge], x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
    """The stretches of the endless line through (x, y) that are inside the outline or within `margin` of it."""
    spans: list[Span] = []
    cuts = []
    for ax, ay, bx, by in edges:
        aside_a, aside_b = (ay - y) * ux - (ax - x) * uy, (by - y) * ux - (bx - x) * uy
        if (aside_a > margin and aside_b > margin) or (aside_a < -margin and aside_b < -margin):
            continue
        edge = ((ax - x) * ux + (ay - y) * uy, aside_a, (bx - x) * ux + (by - y) * uy, aside_b)
        if (aside_a > 0) != (aside_b > 0):
            cuts.append(edge[0] + (edge[2] - edge[0]) * aside_a / (aside_a - aside_b))
        if margin > 0 and (ends := _capsule_cuts(edge, margin)):
            spans.append((min(ends), max(ends)))
    cuts.sort()
    return merged(spans + list(zip(cuts[::2], cuts[1::2], strict=False)))


def band_spans(edges: Iterable[Edge], x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
    """The stretches of the endless line through (x, y) that are within `margin` of an edge, on either side of it."""
    spans = []
    for ax, ay, bx, by in edges:
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        if ends := _capsule_cuts((ax * ux + ay * uy, ay * ux - ax * uy, bx * ux + by * uy, by * ux - bx * uy), margin):
            spans.append((min(ends), max(ends)))
    return merged(spans)


def _capsule_cuts(edge: Edge, margin: float) -> list[float]:
    """Where the x axis cuts the two end discs and the two sides of a thickened edge."""
    ax, ay, bx, by = edge
    cuts = []
    for x, y in ((ax, ay), (bx, by)):
        if -margin < y < margin:
            half = math.sqrt(margin * margin - y * y)
            cuts += [x - half, x + half]
    if ay != by:
        scale = margin / math.hypot(bx - ax, by - ay)
        for side in (scale, -scale):
            share = (ay + (bx - ax) * side) / (ay - by)
            if 0 <= share <= 1:
                cuts.append(ax + (ay - by) * side + (bx - ax) * share)
    return cuts


def merged(spans: list[Span]) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(spans):
        if not result or start > result[-1][1] + EPSILON:
            result.append((start, end))
        elif end > result[-1][1]:
            result[-1] = (result[-1][0], end)
    return result

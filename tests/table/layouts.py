"""Small tables and price lists for the geometry tests."""

import math

from rulelang.table.shapes import Base, Ground, Piece, misfit, rectangle

RADIUS = 0.5


def model(x, y, z=0.0, radius=RADIUS, height=1.5):
    return Base((x, y, z), radius, height)


def block(left, near, right, far, height=3.0, passable=False):
    return Piece(((left, near), (right, near), (right, far), (left, far)), height, passable)


def table(*shapes, width=30.0, depth=22.0):
    pieces = tuple(shape for shape in shapes if isinstance(shape, Piece))
    return Ground(width, depth, pieces, tuple(shape for shape in shapes if isinstance(shape, Base)))


def anywhere(point):
    return True


def on_foot(kind, shape, height, gap):
    return None


def unhindered(kind, shape, height, gap):
    return 0.0


def agile(kind, shape, height, gap):
    """Crosses low pieces for 2, climbs and drops from within 1, and jumps up to 3."""
    if kind == "across":
        return 2.0 if height <= 1 else None
    if kind in ("up", "down"):
        return 2.0 * (math.ceil if kind == "up" else math.floor)(height / 2) if gap <= 1 else None
    return 0.0 if kind == "gap" and gap <= 3 and height <= 2 else None


def random_piece(rng, width, depth):
    x, y, height = rng.uniform(1, width - 1), rng.uniform(1, depth - 1), rng.choice([1.0, 2.0, 2.0, 4.0])
    if rng.random() < 0.3:
        ell = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)]
        flip = rng.choice([-1, 1])
        return Piece(tuple((x + flip * dx, y + dy) for dx, dy in ell), height)
    return Piece(
        rectangle((x, y), rng.uniform(1, 5), rng.uniform(0.2, 3), rng.choice([0, 90, rng.uniform(0, 180)])), height
    )


def random_model(rng, ground, tops=False):
    while True:
        z = rng.choice([0.0, 1.0, 2.0, 4.0]) if tops else 0.0
        base = model(rng.uniform(0, ground.width), rng.uniform(0, ground.depth), z)
        if not misfit(base, ground):
            return base


def random_table(rng, pieces=4, bases=5, width=14.0, depth=12.0, tops=False):
    ground = Ground(width, depth, tuple(random_piece(rng, width, depth) for _ in range(pieces)), ())
    for _ in range(bases):
        ground = ground._replace(bases=(*ground.bases, random_model(rng, ground, tops)))
    return ground

from itertools import pairwise
from random import Random

import pytest

from tracker.grid.cover import cover, is_exposed
from tracker.grid.ground import Ground
from tracker.grid.outlook import Outlook
from tracker.grid.reach import squares_in_reach
from tracker.grid.segments import first_hit
from tracker.grid.squares import Space


def tangle(rng):
    """Walls along the grid and off it."""
    ground, walls = Ground(20, 20), []
    for key in range(rng.choice([4, 12, 25])):
        points, straight = [(rng.randrange(20), rng.randrange(20))], rng.random() < 0.6
        for _ in range(rng.randint(1, 6)):
            dx, dy = rng.choice([(2, 0), (0, 1), (0, -2), (-1, 0), (1, 1)])
            dx, dy = (dx, dy) if straight else (dx + rng.uniform(-1, 1), dy + rng.uniform(-1, 1))
            points.append((points[-1][0] + dx, points[-1][1] + dy))
        ground.add_barrier(key, pairwise(points))
        walls += [(*a, *b) for a, b in pairwise(points)]
    return ground, walls


def space(rng, *sides):
    side = rng.choice(sides)
    return Space(rng.randrange(21 - side), rng.randrange(21 - side), side)


def points_of(ground, it):
    return [point for square in ground.body(it) for point in ground.outline(square)]


def by_trying_every_line(starts, ends, walls):
    return any(first_hit(start, end, walls) is None for start in starts for end in ends)


@pytest.mark.parametrize("seed", range(8))
def test_a_giants_reach_and_line_of_effect_agree_with_trying_every_line(seed):
    rng = Random(seed)
    ground, walls = tangle(rng)
    giant = space(rng, 2, 3, 4)
    points, band = points_of(ground, giant), ground.band(giant, 15, 0)
    assert set(band) == {
        at
        for at in squares_in_reach(giant, 15)
        if ground.contains(Space(*at)) and by_trying_every_line(points, ground.outline(at), walls)
    }
    for other in (space(rng, 1, 2, 3) for _ in range(10)):
        expected = by_trying_every_line(points, points_of(ground, other), walls)
        assert ground.line_of_effect(giant, other) == expected


@pytest.mark.parametrize("eye", [(x, y) for x in (-3, 0, 1, 2, 5) for y in (-3, 0, 1, 2, 5)])
def test_a_gap_in_a_ring_of_walls_is_found_from_every_side(eye):
    points = [(x / 2, y / 2) for x in range(5) for y in range(5)]
    ring = [(-1, -1), (1, -1), (3, -1), (3, 1), (3, 3), (1, 3), (-1, 3), (-1, 1), (-1, -1)]
    walls = [(*a, *b) for a, b in pairwise(ring)]
    for gap in range(len(walls) + 1):
        left = walls[:gap] + walls[gap + 1 :]
        assert Outlook(points, left).sees_any([eye]) == by_trying_every_line([eye], points, left)


@pytest.mark.parametrize("seed", range(8))
def test_the_exposed_are_those_with_no_cover(seed):
    rng = Random(seed)
    ground, _ = tangle(rng)
    found = set()
    for _ in range(150):
        pair = space(rng, 1, 2, 4, 6), space(rng, 1, 1, 3)
        bodies = [space(rng, 1, 2, 3) for _ in range(12)]
        found.add(
            (cover(ground, *pair, bodies, melee=True).kind, is_exposed(ground, *pair, bodies))
        )
    assert {exposed for kind, exposed in found if kind == "none"} == {True}
    assert {exposed for kind, exposed in found if kind != "none"} == {False}

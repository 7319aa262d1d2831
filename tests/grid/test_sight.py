from random import Random

import pytest

from tests.support.sight import seen_by
from tracker.grid.ground import Ground
from tracker.grid.segments import first_hit
from tracker.grid.squares import Space, feet_between
from tracker.grid.standing import middle, outline

SQUARES = Space(0, 0, 20).squares()


def test_an_open_map_is_seen_as_far_as_the_range():
    ground, ogre = Ground(20, 20), Space(1, 8, 2)
    assert seen_by(ground, ogre) == set(SQUARES)
    near = {square for square in SQUARES if feet_between(ogre, Space(*square)) <= 30}
    assert seen_by(ground, ogre, feet=30) == near


def test_a_door_hides_a_room_until_it_opens_and_a_window_never_does(walled):
    ground = walled([(10, 0), (10, 9)], [(10, 10), (10, 20)])
    for kind, shown in (("wall", False), ("window", True), ("low", True)):
        ground.add_barrier("door", [((10, 9), (10, 10))], kind)
        assert ((15, 9) in seen_by(ground, Space(9, 9))) == shown


@pytest.mark.parametrize("seed", range(25))
def test_nobody_sees_through_a_cave_wall_or_its_joints(walled, cave, seed):
    rng = Random(seed)
    ring, is_inside = cave(rng)
    ground = walled(ring)
    for square in rng.sample(SQUARES, 15):
        seen = seen_by(ground, Space(*square))
        assert square in seen
        assert {is_inside(other) for other in seen} == {is_inside(square)}


@pytest.mark.parametrize("seed", range(6))
def test_sight_agrees_with_trying_every_line(grid_walls, seed):
    rng, ground = Random(seed), Ground(20, 20)
    ends = grid_walls(rng, 20, 20)
    ends += [[(rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(2)] for _ in range(3)]
    ground.add_barrier("all", ends)
    walls, viewer = [(*a, *b) for a, b in ends], rng.choice(SQUARES)
    eyes = outline(viewer, walls)
    expected = {s for s in SQUARES if any(first_hit(e, middle(*s), walls) is None for e in eyes)}
    assert seen_by(ground, Space(*viewer)) == expected
    assert all(ground.line_of_sight(Space(*viewer), Space(*square)) for square in expected)


@pytest.mark.parametrize("seed", range(12))
def test_walls_through_middles_and_along_rows_hide_what_every_line_says(seed):
    rng, ground = Random(seed), Ground(20, 20)
    starts = [(rng.randint(0, 40) / 2, rng.randint(0, 40) / 2) for _ in range(40)]
    ends = [((x, y), (x + rng.randint(-2, 2) / 2, y + rng.randint(-2, 2) / 2)) for x, y in starts]
    ground.add_barrier("all", ends)
    walls, viewer = ground.solid.within(-1, -1, 21, 21), Space(*rng.choice(SQUARES))
    eyes, feet = outline(viewer.corner, walls), rng.choice((20, 45, 200))
    near = (s for s in SQUARES if feet_between(viewer, Space(*s)) <= feet)
    expected = {s for s in near if any(first_hit(e, middle(*s), walls) is None for e in eyes)}
    assert seen_by(ground, viewer, feet=feet) == expected


def test_a_light_that_is_left_beyond_the_edge_still_reaches_the_map():
    light = Space(22, 23)
    near = {square for square in SQUARES if feet_between(light, Space(*square)) <= 40}
    assert near and seen_by(Ground(20, 20), light, feet=40) == near

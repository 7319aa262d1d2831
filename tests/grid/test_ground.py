import random
from itertools import product
from math import cos, sin, tau
from random import Random

import pytest

from tracker.grid.ground import Ground
from tracker.grid.paths import Routes
from tracker.grid.reach import squares_in_reach
from tracker.grid.segments import first_hit
from tracker.grid.sight import region_seen
from tracker.grid.squares import Space, Square
from tracker.grid.standing import outline


def feet(ground, start, end):
    route = Routes(ground, start, limit=1000, goal=Square(*end)).to(Square(*end))
    return route and route.feet


def test_diagonals_alternate_five_and_ten_feet():
    ground, odd, costs = Ground(9, 9), False, []
    for n in range(4):
        cost, odd = ground.step(Space(n, n), Square(n + 1, n + 1), odd)
        costs.append(cost)
    assert costs == [5, 10, 5, 10]


@pytest.mark.parametrize(("times", "straight", "diagonal"), [(1, 10, 15), (2, 20, 30), (3, 40, 60)])
@pytest.mark.parametrize("odd", [False, True])
def test_hindrances_double_and_leave_the_parity_alone(times, straight, diagonal, odd):
    ground = Ground(9, 9)
    ground.set_difficult(Space(0, 0, 9).squares(), True)
    assert ground.step(Space(1, 1), Square(2, 1), odd, times - 1) == (straight, odd)
    assert ground.step(Space(1, 1), Square(2, 2), odd, times - 1) == (diagonal, odd)


def test_a_step_goes_only_to_a_neighbour_on_the_map():
    ground = Ground(4, 4)
    assert ground.step(Space(0, 0), Square(-1, 0), False) is None
    assert ground.step(Space(0, 0), Square(2, 0), False) is None
    assert ground.step(Space(2, 0, 2), Square(3, 0), False) is None


def test_a_big_creature_pays_for_its_worst_square():
    ground = Ground(9, 9)
    ground.set_difficult([Square(2, 1)], True)
    assert ground.step(Space(0, 0, 2), Square(1, 0), False) == (10, False)
    ground.set_difficult([Square(2, 1)], False)
    assert ground.step(Space(0, 0, 2), Square(1, 0), False) == (5, False)


def test_no_diagonal_passes_the_end_or_the_corner_of_a_wall(walled):
    assert feet(walled([(5, 0), (5, 5)]), Space(4, 4), (5, 5)) == 10
    pillar = walled([(1, 0), (2, 0), (2, 1), (1, 1), (1, 0)])
    assert pillar.step(Space(0, 0), Square(1, 1), False) is None
    assert walled([(5, 0), (5, 3)]).step(Space(3, 2, 2), Square(4, 3), False) is None


def test_a_diagonal_corridor_is_walked_diagonally(walled):
    ground = walled([(0.7, 0), (20, 19.3)], [(0, 0.7), (19.3, 20)])
    assert feet(ground, Space(2, 2), (6, 6)) == 30


@pytest.mark.parametrize(
    ("side", "width", "cost"), [(2, 2, 30), (2, 1, 60), (3, 2, 60), (6, 3, 60)]
)
def test_a_corridor_costs_the_same_in_every_direction(walled, side, width, cost):
    across = walled([(0, 5), (20, 5)], [(0, 5 + width), (20, 5 + width)])
    down = walled([(5, 0), (5, 20)], [(5 + width, 0), (5 + width, 20)])
    assert (
        feet(across, Space(2, 5, side), (8, 5)) == feet(across, Space(8, 5, side), (2, 5)) == cost
    )
    assert feet(down, Space(5, 2, side), (5, 8)) == feet(down, Space(5, 8, side), (5, 2)) == cost
    assert across.squeezes(Space(2, 5, side)) == (width < side)


@pytest.mark.parametrize("side", [2, 3, 4, 6])
@pytest.mark.parametrize("width", [0, 1, 2, 3])
def test_a_doorway_must_be_half_a_creatures_width(walled, side, width):
    ground = walled([(10, 0), (10, 7)], [(10, 7 + width), (10, 20)])
    there, back = feet(ground, Space(1, 7, side), (13, 7)), feet(ground, Space(13, 7, side), (1, 7))
    assert there == back
    assert (there is not None) == (2 * width >= side)


def test_a_big_creature_cannot_back_into_a_wall_of_a_wide_room(walled):
    room = walled([(2, 2), (8, 2), (8, 8), (2, 8), (2, 2)])
    reach = Routes(room, Space(4, 4, 2), limit=100).reach()
    assert set(reach) == set(Space(2, 2, 5).squares())


def test_a_squeezing_creature_is_not_on_the_far_side_of_the_wall(walled):
    ground = walled([(0, 5), (20, 5)], [(0, 6), (20, 6)])
    ground.set_difficult([Square(4, 6)], True)
    ogre = Space(4, 5, 2)
    assert ground.body(ogre) == [(4, 5), (5, 5)]
    assert not ground.is_difficult(ogre)
    assert not ground.line_of_effect(ogre, Space(4, 7))


def test_a_low_obstacle_costs_ten_feet_more_once(walled):
    ground = walled([(5, 0), (5, 20)], kind="low")
    assert feet(ground, Space(4, 4), (5, 4)) == 15
    assert feet(ground, Space(2, 4, 2), (6, 4)) == feet(ground, Space(6, 4, 2), (2, 4)) == 30
    assert ground.line_of_effect(Space(4, 4), Space(5, 4))


def test_a_window_stops_steps_and_effects_but_not_sight(walled):
    ground = walled([(5, 0), (5, 20)], kind="window")
    assert ground.step(Space(4, 4), Square(5, 4), False) is None
    assert not ground.line_of_effect(Space(4, 4), Space(7, 4))
    assert ground.line_of_sight(Space(4, 4), Space(7, 4))


def test_one_length_of_wall_parts_the_two_squares_beside_it(walled):
    ground = walled([(5, 4), (5, 5)])
    assert not ground.line_of_effect(Space(4, 4), Space(5, 4))
    assert ground.line_of_effect(Space(4, 4), Space(5, 5))


def test_a_narrow_doorway_is_passable_at_any_angle_and_a_crack_is_not(walled):
    rng = Random(1)
    for n in range(150):
        x, y = rng.uniform(5, 6), rng.uniform(5, 6)
        angle = rng.uniform(0, tau) if n % 2 else tau * rng.randrange(8) / 8
        dx, dy = cos(angle), sin(angle)
        start, end = (Square(int(x + dy * far), int(y - dx * far)) for far in (3, -3))
        for gap, passable in ((0.75, True), (0.03, False)):
            halves = [[(x + dx * t, y + dy * t) for t in (s * gap / 2, s * 30)] for s in (1, -1)]
            assert (
                feet(walled(*halves, size=(11, 11)), Space(*start), end) is not None
            ) == passable


@pytest.mark.parametrize("seed", range(25))
def test_nothing_leaks_out_of_a_closed_cave(walled, cave, seed):
    rng = Random(seed)
    ring, is_inside = cave(rng)
    ground = walled(ring)
    squares = Space(0, 0, 20).squares()
    inside = [square for square in squares if is_inside(square)]
    outside = [square for square in squares if not is_inside(square)]
    for side in (1, 2, 3):
        for corner in Routes(ground, Space(9, 9, side), limit=500).reach():
            assert all(map(is_inside, ground.body(Space(*corner, side))))
    for _ in range(60):
        assert not ground.line_of_sight(Space(*rng.choice(inside)), Space(*rng.choice(outside)))


@pytest.mark.parametrize("seed", range(2))
def test_an_edited_ground_matches_one_built_afresh(grid_walls, seed):
    rng = Random(seed)
    edited, standing = Ground(24, 24), {}
    walls = grid_walls(rng, 24, 6)
    for _ in range(10):
        key = rng.randrange(4)
        if key in standing and rng.random() < 0.6:
            del standing[key]
            edited.remove_barrier(key)
        else:
            first = rng.randrange(len(walls))
            standing[key] = walls[first : first + 3], rng.choice(["wall", "wall", "window", "low"])
            edited.add_barrier(key, *standing[key])
        fresh = Ground(24, 24)
        for key, barrier in standing.items():
            fresh.add_barrier(key, *barrier)
        for side in (1, 2, 4):
            kept, made = edited.step_table(side), fresh.step_table(side)
            for x, y in Space(0, 0, 21).squares():
                assert kept[y * kept.row + x] == made[y * made.row + x]
        viewer = Space(rng.randrange(24), rng.randrange(24))
        assert region_seen(edited, viewer, 120) == region_seen(fresh, viewer, 120)


@pytest.mark.parametrize("seed", range(8))
def test_squares_in_reach_are_those_that_some_line_gets_to_as_walls_come_and_go(seed):
    dice, ground = random.Random(seed), Ground(16, 16)
    spaces = [Space(dice.randrange(3, 9), dice.randrange(3, 9), side) for side in (1, 2, 4)]
    walls = {}

    def points(squares):
        return [point for at in squares for point in outline(at, ground.walls_at(at))]

    for _ in range(12):
        key, x, y = dice.randrange(8), dice.randrange(2, 14), dice.randrange(2, 14)
        end = dice.choice([(x + 3, y), (x, y + 3), (x + dice.uniform(-3, 3), y + 1.3)])
        walls[key] = x, y, *end
        ground.add_barrier(key, [((x, y), end)])
        for space in spaces:
            starts = points(ground.body(space))
            assert set(ground.recall(Ground.band, space, 15, 0)) == {
                at
                for at in squares_in_reach(space, 15)
                if ground.contains(Space(*at))
                and any(
                    first_hit(start, end, walls.values()) is None
                    for start, end in product(starts, points([at]))
                )
            }

from functools import reduce
from operator import or_
from random import Random

import pytest

from tracker.grid.chunks import chunks_around, region_of
from tracker.grid.patch import Patch, block, row_for
from tracker.grid.squares import Space

ROW = row_for(20)


def some_squares(rng):
    top = rng.randrange(30)
    return {(rng.randrange(20), top + rng.randrange(6)) for _ in range(rng.choice([0, 1, 40]))}


@pytest.mark.parametrize("seed", range(40))
def test_patches_combine_and_compare_as_sets_do(seed):
    rng = Random(seed)
    one, other = some_squares(rng), some_squares(rng)
    a, b = Patch.of(ROW, one), Patch.of(ROW, other)
    for patch, squares in ((a | b, one | other), (a & b, one & other), (a - b, one - other)):
        assert patch == Patch.of(ROW, squares)
        parts = [Patch.of_chunk(ROW, *each) for each in region_of(squares).items()]
        assert patch == reduce(or_, parts, Patch(ROW))
        assert patch.chunks() == (chunks_around(squares) if squares else [])
        assert (set(patch), len(patch), bool(patch)) == (squares, len(squares), bool(squares))
        assert {at for at in Space(-3, -3, 45).squares() if at in patch} == squares
        rows = patch.rows().items()
        assert {(x, y) for y, bits in rows for x in range(ROW) if bits >> x & 1} == squares


def test_what_lies_off_the_map_is_left_out():
    assert list(Patch.of(ROW, [(-1, 2), (20, 2), (3, -1), (19, 2)])) == [(19, 2)]
    assert list(Patch.at(ROW, 0, block(ROW, 18, -4, 30, 0))) == [(18, 0), (19, 0)]


def test_top_left_squares_fill_their_spaces():
    assert list(Patch.of(ROW, [(17, 4)]).filled(3)) == Space(17, 4, 3).squares()

"""Squares, their spreadsheet names, the spaces that creatures fill, and 5-10-5 distance."""

import re
from functools import partial
from typing import NamedTuple

FEET_PER_SQUARE = 5

_NAME = re.compile(r"([A-Za-z]{1,2})([1-9][0-9]{0,2})")


class Square(NamedTuple):
    """A square, or the corner at its top left. A1 is (0, 0) and y runs down."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


square_at = partial(tuple.__new__, Square)
"""A Square from a pair, in half the time that calling the class takes."""


class Space(NamedTuple):
    """The block of squares that a creature fills, from its top-left square."""

    x: int
    y: int
    side: int = 1

    @property
    def corner(self) -> Square:
        return Square(self.x, self.y)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.side / 2, self.y + self.side / 2

    def squares(self) -> list[Square]:
        left, top, side = self
        if side == 1:
            return [square_at((left, top))]
        columns = range(left, left + side)
        return [square_at((x, y)) for y in range(top, top + side) for x in columns]

    def moved_to(self, square: Square) -> "Space":
        return Space(square.x, square.y, self.side)

    def nearest(self, other: "Space") -> Square:
        """One of its squares that is as near as any to another space."""
        x, y, side = self
        return Square(min(max(other.x, x), x + side - 1), min(max(other.y, y), y + side - 1))

    def gap(self, other: "Space") -> tuple[int, int]:
        """Columns and rows between the nearest squares: 1 when adjacent, 0 when overlapping."""
        (x, y, side), (to_x, to_y, to_side) = self, other
        columns = to_x - x - side + 1 if to_x > x else x - to_x - to_side + 1
        rows = to_y - y - side + 1 if to_y > y else y - to_y - to_side + 1
        return columns if columns > 0 else 0, rows if rows > 0 else 0


def column_name(x: int) -> str:
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def square_named(name: str) -> Square | None:
    """The square with this name, or None when the word is no square's name."""
    match = _NAME.fullmatch(name)
    if not match:
        return None
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return Square(column - 1, int(match[2]) - 1)


def feet_across(columns: int, rows: int) -> int:
    """The length of an offset, where every second diagonal counts double."""
    columns, rows = abs(columns), abs(rows)
    return (columns + rows // 2 if columns > rows else rows + columns // 2) * FEET_PER_SQUARE


def columns_within(squares: int, rows: int) -> int:
    """The most columns that an offset of so many rows can have, and be no longer than `squares`."""
    return squares - rows // 2 if squares - rows // 2 >= rows else 2 * (squares - rows) + 1


def feet_between(one: Space, other: Space) -> int:
    return feet_across(*one.gap(other))

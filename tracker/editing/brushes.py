"""The GM's brushes, pen and eraser."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist
from typing import Annotated

from tracker.editing.easel import Easel, spans_of, squares_under
from tracker.editing.floors import dots_of_room
from tracker.editing.props import plant
from tracker.editing.walls import MapEdit
from tracker.engine.action import Rectangle, Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.brush import Span, curve, swept
from tracker.grid.segments import Point, nearest_point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.encounter import Board
from tracker.model.places import (
    BARE,
    FINE,
    HIGHEST,
    LETTERS,
    MOST_POINTS,
    Drawing,
    PenColour,
    Prop,
    prop_id,
)
from tracker.rules.space.fixtures import remove_props
from tracker.rules.space.ground import check_squares
from tracker.rules.space.land import CHASM_FEET
from tracker.rules.space.rooms import room_at

LITTER = ("rubble", "undergrowth")
BRUSHES = (*LETTERS, *LITTER, "raised", "clear")
WIDEST = 20
"""Squares."""

Brush = Annotated[str, Suggest(lambda *_: (*BRUSHES, "water", "woods"), closed=True)]


def paint(fight: Fight, brush: str, spans: Iterable[Span], feet: int | None = None) -> None:
    """New ground covers any rubble or undergrowth, and keeps its height."""
    brush = "shallow water" if brush == "water" else brush
    if brush == "woods":
        plant(fight, squares_under(spans))
        return
    if brush not in BRUSHES:
        raise Refused(f"There is no brush “{brush}”.")
    if feet is not None and brush not in ("raised", "chasm"):
        raise Refused("Only raised ground and a chasm take feet.")
    if feet is not None and (not 0 <= feet <= HIGHEST or feet % FEET_PER_SQUARE):
        raise Refused(f"A height or depth is 0 to {HIGHEST:,} feet, in steps of 5.")
    easel, spans = Easel(fight), list(spans)
    squares = squares_under(spans)
    if brush == "raised":
        easel.level(squares, FEET_PER_SQUARE if feet is None else feet)
    elif brush in LITTER:
        easel.strew(squares, brush)
    else:
        easel.daub(spans, LETTERS.get(brush, BARE))
        easel.strew(squares, "")
    if brush in ("chasm", "clear"):
        easel.level(squares, -(feet or CHASM_FEET) if brush == "chasm" else 0)
    easel.finish()


def _check_stroke(fight: Fight, points: tuple[Point, ...], width: float) -> None:
    board = fight.one(Board)
    if not 0 < width <= WIDEST:
        raise Refused(f"A brush is 1 to {WIDEST} squares wide.")
    if not 0 < len(points) <= MOST_POINTS:
        raise Refused(f"A stroke has 1 to {MOST_POINTS:,} points.")
    if not all(-1 <= x <= board.width + 1 and -1 <= y <= board.height + 1 for x, y in points):
        raise Refused("That stroke leaves the map.")


def _middles(squares: Iterable[Square]) -> tuple[Point, ...]:
    return tuple(Space(*square).centre for square in squares)


def _stroke(fight: Fight, points: tuple[Point, ...], width: float) -> Iterator[Span]:
    """One that ends in a square at the map's edge runs off the map."""
    _check_stroke(fight, points, width)
    board = fight.one(Board)

    def beyond(end: Point, before: Point) -> list[Point]:
        (x, y), reach = end, width / (dist(end, before) or 1)
        at_edge = not (1 < x < board.width - 1 and 1 < y < board.height - 1)
        return [(x + (x - before[0]) * reach, y + (y - before[1]) * reach)] if at_edge else []

    if len(points) > 1:
        points = (*beyond(*points[:2]), *points, *beyond(points[-1], points[-2]))
    return swept(points, width, FINE)


class PaintSquares(MapEdit, frozen=True, kw_only=True):
    """Paint ground, such as `paint grass A1:T13`. With no squares, the whole map.

    With `width`, a smooth band so many squares wide runs through the squares: `paint road A6 J8
    T5 width=2`. With `room`, it fills the rooms that they are in. `feet` is the height of `raised`
    ground or the depth of a `chasm`. `water` is shallow water, and `clear` takes paint away.
    """

    verb = "paint"
    title = "Paint"

    ground: Brush
    squares: tuple[Rectangle, ...] = ()
    width: int | None = None
    feet: int | None = None
    room: bool = False

    def perform(self, fight: Fight) -> None:
        paint(fight, self.ground, self.spans(fight), self.feet)

    def spans(self, fight: Fight) -> Iterator[Span]:
        board = fight.one(Board)
        ends = list(dict.fromkeys(square for block in self.squares for square in block))
        check_squares(fight, ends)
        if not ends and (self.room or self.width is not None):
            raise Refused("Name the squares to paint.")
        if self.width is not None:
            yield from _stroke(fight, _middles(ends), self.width)
        elif self.room:
            for square in ends:
                if not (room := room_at(fight, square)):
                    raise Refused(f"{square} is not in a room that walls close in.")
                yield from dots_of_room(fight, room)
        else:
            whole = (Square(0, 0), Square(board.width - 1, board.height - 1))
            for block in self.squares or [whole]:
                (left, right), (top, bottom) = (sorted(each) for each in zip(*block, strict=True))
                yield from spans_of(left, top, right, bottom)


class PaintStroke(MapEdit, frozen=True, kw_only=True):
    """A freehand stroke of a brush."""

    verb = "paint stroke"
    title = "Paint"
    typed = False

    ground: str
    points: tuple[Point, ...]
    width: float = 2
    feet: int | None = None

    def perform(self, fight: Fight) -> None:
        paint(fight, self.ground, _stroke(fight, self.points, self.width), self.feet)


def _draw(fight: Fight, points: tuple[Point, ...], colour: PenColour) -> None:
    _check_stroke(fight, points, 1)
    if len(set(points)) < 2:
        raise Refused("A line needs two different places.")
    rounded = tuple((round(x, 2), round(y, 2)) for x, y in points)
    fight.add(Drawing(points=rounded, colour=colour))


class Pen(MapEdit, frozen=True, kw_only=True):
    """A line through the middles of some squares. It has no rule."""

    verb = "pen"
    title = "Pen"

    squares: tuple[Square, ...]
    colour: PenColour = "white"

    def perform(self, fight: Fight) -> None:
        check_squares(fight, self.squares)
        _draw(fight, _middles(self.squares), self.colour)


class PenStroke(MapEdit, frozen=True, kw_only=True):
    """A freehand line."""

    verb = "pen stroke"
    title = "Pen"
    typed = False

    points: tuple[Point, ...]
    colour: PenColour = "white"

    def perform(self, fight: Fight) -> None:
        _draw(fight, self.points, self.colour)


def _rub_out(fight: Fight, spans: list[Span], touched: list[Drawing]) -> None:
    """Lines and props go first. Only where there are none does the ground go."""
    squares, mark = squares_under(spans), fight.mark()
    for drawing in touched:
        fight.remove(drawing.id)
    remove_props(fight, [each for each in squares if fight.get(Prop, prop_id(each))])
    if mark == fight.mark():
        paint(fight, "clear", spans)
    if mark == fight.mark():
        raise Refused("There is no line, prop or paint there to rub out.")


def _near(drawing: Drawing, points: list[Point], reach: float) -> bool:
    xs, ys = zip(*drawing.points, strict=True)
    left, top, right, bottom = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    return any(
        dist(point, nearest_point((*a, *b), point)) <= reach
        for point in points
        if left <= point[0] <= right and top <= point[1] <= bottom
        for a, b in pairwise(drawing.points)
        if a != b
    )


class RubOut(MapEdit, frozen=True, kw_only=True):
    """Rub out the pen's lines and the props on some squares or, if there are none, the paint."""

    verb = "rub"
    title = "Rub out"

    squares: tuple[Rectangle, ...]

    def perform(self, fight: Fight) -> None:
        spans = list(PaintSquares(ground="clear", squares=self.squares).spans(fight))
        middles = list(_middles(squares_under(spans))) if fight.count(Drawing) else []
        _rub_out(fight, spans, [each for each in fight.all(Drawing) if _near(each, middles, 0.6)])


class RubStroke(MapEdit, frozen=True, kw_only=True):
    """A freehand stroke of the eraser."""

    verb = "rub stroke"
    title = "Rub out"
    typed = False

    points: tuple[Point, ...]
    width: float = 1

    def perform(self, fight: Fight) -> None:
        spans, path = list(_stroke(fight, self.points, self.width)), curve(self.points, 0.4)
        touched = [each for each in fight.all(Drawing) if _near(each, path, self.width / 2)]
        _rub_out(fight, spans, touched)

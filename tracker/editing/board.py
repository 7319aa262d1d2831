"""The map as a whole: its size, its picture, and loading another."""

from math import ceil, floor, isclose
from typing import Literal

from msgspec.structs import replace

from tracker.editing.easel import Easel
from tracker.editing.light import put_out
from tracker.editing.painting import paint_fog, whole_map
from tracker.editing.walls import MapEdit
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.grid.cutting import in_box
from tracker.grid.segments import Point
from tracker.grid.squares import Square
from tracker.model import limits
from tracker.model.battlefield import Backdrop, Door, Fog, FogChunk, Label, Terrain, Trap, Wall
from tracker.model.creature import Creature
from tracker.model.encounter import Board
from tracker.model.light import AmbientPatch, Light
from tracker.model.places import Drawing, Paint, Prop
from tracker.model.record import Record
from tracker.rules.creature.profile import profile
from tracker.rules.space.fixtures import remove_props
from tracker.rules.space.fog import Layers, layers_of, party_view, set_layers
from tracker.rules.space.ground import ground
from tracker.rules.space.placing import free_squares
from tracker.rules.space.walls import WallOrDoor, add_walls, cut_barriers

_SLIVER = 0.12
"""So little of a square at a picture's edge is not worth a row of its own."""
_SAME_SCALE = 0.03
_AT_HAND = 10
"""Feet round the party that a new map shows, when fog is painted by hand."""


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refused(f"A map has 1 to {limits.MAP_SIDE} squares a side, not {width}x{height}.")


def set_size(fight: Fight, width: int, height: int) -> None:
    """What falls off the map is erased, and whoever does is brought to the nearest free place."""
    check_size(width, height)
    fight.amend(Board, width=width, height=height)

    def inside(square: Square) -> bool:
        return square.x < width and square.y < height

    barriers: list[WallOrDoor] = [*fight.all(Wall), *fight.all(Door)]
    cut_barriers(fight, barriers, in_box(0, 0, width, height), keep=True)
    patches: list[Terrain | Trap] = [*fight.all(Terrain), *fight.all(Trap)]
    for patch in patches:
        squares = tuple(filter(inside, patch.squares))
        fight.write(patch.id, replace(patch, squares=squares) if squares else None)
    for label in fight.all(Label):
        fight.write(label.id, label if inside(label.square) else None)
    remove_props(fight, [prop.square for prop in fight.all(Prop) if not inside(prop.square)])
    put_out(fight, lambda square: not inside(square))
    for drawing in fight.all(Drawing):
        if not any(x <= width and y <= height for x, y in drawing.points):
            fight.remove(drawing.id)
    easel = Easel(fight)
    easel.trim()
    easel.finish()
    whole = whole_map(fight)
    for record in fight.all(FogChunk):
        kept = whole.get(record.chunk, 0)
        set_layers(fight, record.chunk, Layers(*(bits & kept for bits in layers_of(record))))
    _bring_back(fight, width, height)


def _bring_back(fight: Fight, width: int, height: int) -> None:
    placed = [profile(fight, each.id) for each in fight.all(Creature) if each.at]
    for stray in [stray for stray in placed if not ground(fight).contains(stray.space)]:
        x, y, side = stray.space
        nearest = Square(max(0, min(x, width - side)), max(0, min(y, height - side)))
        at = next(free_squares(fight, side, nearest), None)
        if at is None:
            raise Refused(f"A map of {width}x{height} has no room for {stray}.")
        fight.log("{} is brought back on to the map, at {}.", stray.creature, at, secret=True)
        fight.update(stray.id, at=at)


class Resize(MapEdit, frozen=True, kw_only=True):
    """Add or remove columns on the right and rows at the bottom."""

    verb = "resize"
    title = "Resize map"
    typed = False

    width: int
    height: int

    def perform(self, fight: Fight) -> None:
        set_size(fight, self.width, self.height)


def _clear(fight: Fight) -> None:
    kinds: tuple[type[Record], ...] = (Wall, Door, Terrain, Label, Trap, FogChunk, Backdrop)
    kinds += (Paint, Prop, Drawing, AmbientPatch)
    put_out(fight, lambda square: True)
    for kind in kinds:
        for record in fight.all(kind):
            fight.remove(record.id)


class LoadMap(MapEdit, frozen=True, kw_only=True):
    """Put another map under the creatures. Fog stays on or off, and what was explored is lost."""

    verb = "load map"
    title = "Load map"
    typed = False

    width: int
    height: int
    backdrop: Backdrop = Backdrop()
    walls: tuple[tuple[Point, ...], ...] = ()
    windows: tuple[tuple[Point, ...], ...] = ()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    bare: bool = False
    """It is only a picture, whose grid has been guessed."""

    def goes_under_walls(self, fight: Fight) -> bool:
        """Some exporters keep the picture in a file of its own, beside the walls."""
        board, (across, down) = fight.one(Board), self.backdrop.pixels
        waiting = self.bare and fight.count(Wall) > 0 and not fight.one(Backdrop).picture
        return waiting and isclose(across / board.width, down / board.height, rel_tol=0.01)

    def perform(self, fight: Fight) -> None:
        if self.goes_under_walls(fight):
            scale = self.backdrop.pixels[0] / fight.one(Board).width
            fight.put(replace(self.backdrop, pixels_per_square=scale))
            fight.log("The picture is laid under the walls.", secret=True)
            return
        _clear(fight)
        fight.amend(Board, width=self.width, height=self.height)
        fight.put(self.backdrop)
        for fitting in (*self.doors, *self.lights):
            fight.add(fitting)
        add_walls(fight, self.walls)
        add_walls(fight, self.windows, "window")
        _bring_back(fight, self.width, self.height)
        if fight.one(Fog).mode == "hand":
            paint_fog(fight, party_view(fight, _AT_HAND), "lift")
        doors = f", with {counted(len(self.doors), 'door')}" if self.doors else ""
        fight.log("Loaded a map of {}x{}{}.", self.width, self.height, doors, secret=True)


def _whole_squares(pixels: tuple[int, int], scale: float, corner: Point) -> float | None:
    """The scale near a measured one at which the picture is whole squares, as most maps are."""
    across = pixels[0] / scale
    counts = range(max(1, floor(across * (1 - _SAME_SCALE))), ceil(across * (1 + _SAME_SCALE)) + 1)
    for count in sorted(counts, key=lambda each: abs(each - across)):
        exact = pixels[0] / count
        down, x, y = (abs(n / exact - round(n / exact)) for n in (pixels[1], *corner))
        if isclose(exact, scale, rel_tol=_SAME_SCALE) and down < 0.03 and max(x, y) < _SLIVER:
            return exact
    return None


class AlignGrid(MapEdit, frozen=True, kw_only=True):
    """Scale and shift the picture so that two of its grid's corners are so many squares apart."""

    verb = "align between"
    title = "Align grid"
    typed = False

    corners: tuple[Point, Point]
    squares: int = 1

    def perform(self, fight: Fight) -> None:
        old = _backdrop(fight)
        (ax, ay), (bx, by) = (
            (
                (x - old.offset[0]) * old.pixels_per_square,
                (y - old.offset[1]) * old.pixels_per_square,
            )
            for x, y in self.corners
        )
        scale = max(abs(bx - ax), abs(by - ay)) / max(1, self.squares)
        if scale < 4:
            raise Refused("Those two corners are too close together. Zoom in and try again.")
        exact = _whole_squares(old.pixels, scale, (ax, ay))
        lay_picture(fight, exact or scale, (0, 0) if exact else (ax, ay))


def _backdrop(fight: Fight) -> Backdrop:
    if not fight.one(Backdrop).picture:
        raise Refused("The map has no picture.")
    return fight.one(Backdrop)


def lay_picture(fight: Fight, scale: float, corner: Point) -> None:
    """Size the map to its picture, with a grid corner on a given pixel."""
    old = _backdrop(fight)
    x, y = (ceil(each / scale - _SLIVER) - each / scale for each in corner)
    width, height = (
        max(1, ceil(start + pixels / scale - _SLIVER))
        for start, pixels in zip((x, y), old.pixels, strict=True)
    )
    set_size(fight, width, height)
    fight.put(replace(old, pixels_per_square=float(scale), offset=(x, y)))


class Align(MapEdit, frozen=True, kw_only=True):
    """Fit the grid to the picture: so many pixels to a square, with a corner at a pixel."""

    verb = "align"
    title = "Align grid"

    pixels: int
    x: int = 0
    y: int = 0

    def perform(self, fight: Fight) -> None:
        if self.pixels < 1:
            raise Refused("A square is at least 1 pixel wide.")
        lay_picture(fight, self.pixels, (self.x, self.y))


class ShowGrid(MapEdit, frozen=True, kw_only=True):
    """Draw grid lines or not. A picture may have its own."""

    verb = "grid"
    title = "Grid lines"

    position: Literal["on", "off"]

    def perform(self, fight: Fight) -> None:
        fight.amend(Backdrop, grid=self.position == "on")


class RemovePicture(MapEdit, frozen=True, kw_only=True):
    """Take the picture from under the map, and keep the walls."""

    verb = "erase picture"
    title = "Remove picture"

    def perform(self, fight: Fight) -> None:
        fight.remove(_backdrop(fight).id)

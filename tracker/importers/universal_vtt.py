"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): a picture with its walls, doors and lights."""

from base64 import b64decode
from itertools import pairwise
from math import ceil, dist, isclose
from typing import Annotated, NamedTuple

import msgspec

from tracker.errors import Refused
from tracker.grid.joints import close_gaps
from tracker.grid.segments import Point, clipped
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.importers.file_kinds import UNIVERSAL_VTT, data_kind, text_of, wrong_kind
from tracker.importers.picture import read_picture
from tracker.model import limits
from tracker.model.light import FARTHEST_LIGHT, MOST_LIGHTS, Light
from tracker.patterns import regex

# A cropped export keeps the whole map's walls, so a file may hold more than its picture shows.
_MOST_POINTS = 10 * limits.WALL_SEGMENTS
_MOST_SQUARES_OF_WALL = 4 * limits.WALL_SEGMENTS
_READABLE = "A map is a PNG, JPEG or WebP picture, or a Universal VTT file (.dd2vtt, .uvtt)."
_FILE_NAME = regex(r".{1,1000}\.\w{3,4}")


class Portal(NamedTuple):
    """A door or a window: the format does not say which."""

    ends: tuple[Point, Point]
    closed: bool


class MapFile(NamedTuple):
    """Lengths are in squares from the picture's top left."""

    width: int
    height: int
    walls: list[tuple[Point, ...]]
    objects: list[tuple[Point, ...]]
    """Pillars and furniture. Some exporters put every wall here."""
    portals: list[Portal]
    picture: bytes | None
    pixels_per_square: float
    bare: bool = False
    """It is only a picture, whose grid has been guessed."""
    lights: tuple[Light, ...] = ()

    @property
    def openings(self) -> int:
        """How many portals are not closed. Only the GM knows whether they are windows."""
        return sum(not portal.closed for portal in self.portals)


_Length = Annotated[float, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class _Point(msgspec.Struct, frozen=True, gc=False):
    x: _Length
    y: _Length


class _Resolution(msgspec.Struct):
    map_size: _Point
    pixels_per_grid: Annotated[float, msgspec.Meta(ge=1, le=limits.NUMBER)]
    map_origin: _Point = _Point(0, 0)


class _Portal(msgspec.Struct):
    # Its `position` and `rotation` are wrong in some exporters' files.
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Light(msgspec.Struct):
    position: _Point | None = None
    range: _Length | None = None
    intensity: float | None = None


class _File(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None


def read_universal_vtt(data: bytes) -> MapFile:
    """Read a map of any version, keeping only what lies on its picture."""
    file = _parse(data)
    size, origin = file.resolution.map_size, file.resolution.map_origin
    width, height = ceil(round(size.x, 2)), ceil(round(size.y, 2))
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise Refused(
            f"The map is {size.x:g} × {size.y:g} squares. "
            f"Each side must be from 1 to {limits.MAP_SIDE}."
        )

    def on_picture(*polylines: list[_Point]) -> list[list[Point]]:
        moved = ([_tidy(p.x - origin.x, p.y - origin.y) for p in points] for points in polylines)
        return [piece for points in moved for piece in _pieces(points, width, height)]

    walls = on_picture(*file.line_of_sight or ())
    objects = on_picture(*file.objects_line_of_sight or ())
    portals = [
        (ends, portal.closed)
        for portal in file.portals or ()
        for ends in on_picture(list(portal.bounds))
    ]
    doors = [ends for ends, _ in portals]
    _check_amount(walls + objects + doors)
    close_gaps(walls + objects, doors)
    picture = _picture_bytes(file.image or "")
    return MapFile(
        width,
        height,
        [tuple(points) for points in walls],
        [tuple(points) for points in objects],
        [Portal((start, end), closed) for (start, end), closed in portals],
        picture,
        _pixels_per_square(file.resolution, picture),
        lights=_lights(file, width, height),
    )


def _lights(file: _File, width: int, height: int) -> tuple[Light, ...]:
    """Each is shadowy to its range, and bright for half of that, as the SRD's lights are."""
    found, origin = [], file.resolution.map_origin
    for each in file.lights or ():
        if each.position and each.range and each.range > 0 and each.intensity != 0:
            x, y = each.position.x - origin.x, each.position.y - origin.y
            if 0 <= x <= width and 0 <= y <= height:
                square = Square(min(int(x), width - 1), min(int(y), height - 1))
                feet = min(FARTHEST_LIGHT, max(1, round(each.range)) * FEET_PER_SQUARE)
                found.append(Light(square=square, bright=feet // 2, shadowy=feet))
    if len(found) > MOST_LIGHTS:
        raise Refused(f"The map has too many lights: the limit is {MOST_LIGHTS}.")
    return tuple(found)


def _parse(data: bytes) -> _File:
    if len(data) > limits.IMPORT_BYTES:
        raise Refused(f"The map is too big: the limit is {limits.IMPORT_BYTES >> 20} MB.")
    text = text_of(data, _READABLE)
    if text.count("{") + text.count("[") > _MOST_POINTS:
        raise _too_many_walls()
    try:
        return msgspec.json.decode(text, type=_File, strict=False)
    except msgspec.ValidationError as error:
        if (kind := data_kind(text)) != UNIVERSAL_VTT:
            raise wrong_kind(kind or "JSON data", _READABLE) from None
        raise Refused(f"This is not a valid Universal VTT map. {error}.") from None
    except (msgspec.DecodeError, RecursionError):
        if text.lstrip()[:1] not in "{":
            raise wrong_kind(data_kind(text) or "not a map", _READABLE) from None
        raise Refused("The map is damaged or cut short. Export or download it again.") from None


def _tidy(x: float, y: float) -> Point:
    """Without exporters' rounding noise, so that a wall on a grid line lies exactly on it."""
    return round(x, 4) + 0.0, round(y, 4) + 0.0


def _pieces(points: list[Point], width: int, height: int) -> list[list[Point]]:
    """The runs of a polyline that lie on the map, without repeated points."""
    pieces: list[list[Point]] = []
    for a, b in pairwise(points):
        part = clipped((*a, *b), 0, 0, width, height)
        if part is None:
            continue
        start, end = _tidy(*part[:2]), _tidy(*part[2:])
        if start == end:
            continue
        if pieces and pieces[-1][-1] == start:
            pieces[-1].append(end)
        else:
            pieces.append([start, end])
    return pieces


def _check_amount(polylines: list[list[Point]]) -> None:
    lengths = [dist(a, b) for points in polylines for a, b in pairwise(points)]
    if len(lengths) > limits.WALL_SEGMENTS or sum(lengths) > _MOST_SQUARES_OF_WALL:
        raise _too_many_walls()


def _too_many_walls() -> Refused:
    return Refused(
        f"The map has too many walls: the limit is {limits.WALL_SEGMENTS:,} segments, "
        f"{_MOST_SQUARES_OF_WALL:,} squares long in all."
    )


def _picture_bytes(image: str) -> bytes | None:
    """None when the picture is kept in another file, which some exporters name here."""
    if not image.strip() or _FILE_NAME.fullmatch(image):
        return None
    try:
        return b64decode(image.rpartition(",")[2])
    except ValueError:
        raise Refused("The map's picture is damaged. Export or download the map again.") from None


def _pixels_per_square(resolution: _Resolution, picture: bytes | None) -> float:
    """The picture's own scale if it has the map's shape: it may have been shrunk since export."""
    if picture is not None:
        _, width, height = read_picture(picture)
        across, down = width / resolution.map_size.x, height / resolution.map_size.y
        if isclose(across, down, rel_tol=0.01):
            return across
    return resolution.pixels_per_grid

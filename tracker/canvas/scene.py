"""The items of a map, indexed by where they lie, so that a change costs only what it touches."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise, product
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tracker.canvas.fog import FogMask
from tracker.canvas.light import ShadeMask
from tracker.canvas.pictures import Picture, Pictures
from tracker.display.scene import (
    FINE,
    Area,
    Board,
    Door,
    Drawing,
    Fog,
    Item,
    Label,
    Lamp,
    Link,
    Marker,
    Paint,
    Point,
    Prop,
    SceneChange,
    Shadows,
    Space,
    Terrain,
    Token,
    Wall,
)

LABEL_SQUARES = 8  # the widest that words on the map are drawn
NO_BOARD = Board(0, 0)
_BUCKET = 8


class Extent(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, margin: float) -> "Extent":
        left, top, right, bottom = self
        return Extent(left - margin, top - margin, right + margin, bottom + margin)


ALL = Extent(-10_000, -10_000, 10_000, 10_000)
"""More than any view shows."""


class Layer(IntEnum):
    GROUND = 0
    FIXTURES = 1
    PIECES = 2


class Underfoot(Marker, frozen=True):
    """A prize's second part, which lies among the tokens and shows when one covers the first."""


class Part(Struct, eq=False):
    """An item, or one segment of a wall."""

    key: str
    item: Item
    extent: Extent
    order: bytes  # its own data, so that neither keys nor history decide what is on top
    picture: Picture | None


class Scene:
    def __init__(self, pictures: Pictures) -> None:
        self.board = NO_BOARD
        self.picture: Picture | None = None
        self.fog = FogMask(self.board)
        self.shades = ShadeMask(self.board)
        self.lamps: dict[str, Lamp] = {}
        self.acting: set[Part] = set()
        self.lifted: set[Part] = set()
        """Pieces that are in motion, and so are not drawn in their places."""
        self._pictures = pictures
        self._items: dict[str, Item] = {}
        self._parts: dict[str, list[Part]] = {}
        self._buckets: dict[tuple[Layer, int, int], set[Part]] = defaultdict(set)

    def apply(self, change: SceneChange) -> list[Part] | None:
        """Returns the parts that went or came, or None when the whole map has changed."""
        put = {key: item for key, item in change.put.items() if self._items.get(key) != item}
        removed = self._items if change.reset else change.remove
        gone = [key for key in removed if key not in change.put]
        board = self.board
        touched = []
        for key in (*gone, *put):
            if self._items.pop(key, None) is self.board:
                board = NO_BOARD
            self.lamps.pop(key, None)
            for part in self._parts.pop(key, ()):
                touched.append(part)
                self.acting.discard(part)
                for bucket in self._buckets_of(part):
                    bucket.discard(part)
                if isinstance(part.item, Fog):
                    self.fog.write(part.item, erase=True)
                elif isinstance(part.item, Shadows):
                    self.shades.write(part.item, erase=True)
        for key, item in put.items():
            self._items[key] = item
            if isinstance(item, Board):
                board = item
            else:
                touched += self._add(key, item)
        if board is self.board:
            return touched
        self._set_board(board)
        return None

    def within(self, extent: Extent, layer: Layer) -> list[Part]:
        left, top, right, bottom = extent
        near: set[Part] = set()
        for x, y in self._span(extent):
            near.update(self._buckets.get((layer, x, y), ()))
        found = [
            part
            for part in near
            if (e := part.extent)[0] <= right and e[2] >= left and e[1] <= bottom and e[3] >= top
        ]
        return sorted(found, key=attrgetter("order"))

    def is_crowded(self, extent: Extent, most: int) -> bool:
        """Whether there are more than so many pieces in and around an extent."""
        near: set[Part] = set()
        for x, y in self._span(extent):
            near.update(self._buckets.get((Layer.PIECES, x, y), ()))
            if len(near) > most:
                return True
        return False

    def token_at(self, point: Point) -> str | None:
        """The key of the topmost token at a point."""
        parts = self.within(Extent(*point, *point), Layer.PIECES)
        hits = [
            (stacking(part.item), part.order, part.key)
            for part in parts
            if isinstance(part.item, Token)
            and point[0] < part.extent.right
            and point[1] < part.extent.bottom
        ]
        return max(hits)[2] if hits else None

    def parts_of(self, key: str) -> list[Part]:
        return self._parts.get(key, [])

    def tokens_in(self, space: Space) -> list[Part]:
        """Those that have just this space."""
        x, y, side = space
        parts = self.within(Extent(x, y, x + side, y + side), Layer.PIECES)
        return [p for p in parts if isinstance(p.item, Token) and space_of(p.item) == space]

    def shown_to_players(self, part: Part) -> bool:
        token = part.item
        if not isinstance(token, Token) or token.party or not self.board.fog:
            return True
        (x, y), span = token.square, range(math.ceil(token.space))
        return any(self.fog.seen(x + dx, y + dy) for dx, dy in product(span, span))

    def find_portraits(self) -> None:
        """Again, as the folder of token pictures has changed."""
        for parts in self._parts.values():
            for part in parts:
                part.picture = self._portrait(part.item)

    def _portrait(self, item: Item) -> Picture | None:
        key = self._pictures.key_for(item.face) if isinstance(item, Token) else ""
        return self._pictures.get(key) if key else None

    def _add(self, key: str, item: Item) -> list[Part]:
        picture = self._portrait(item)
        shapes: list[Item] = [item]
        if isinstance(item, Wall):
            shapes = [Wall(ends, item.kind, item.look) for ends in pairwise(item.points)]
        elif isinstance(item, Marker) and item.kind == "prize":
            shapes.append(Underfoot(item.square, item.kind, hidden=item.hidden))
        elif isinstance(item, Fog):
            self.fog.write(item)
        elif isinstance(item, Shadows):
            self.shades.write(item)
        elif isinstance(item, Lamp):
            self.lamps[key] = item
        parts = self._parts[key] = [
            Part(key, shape, extent_of(shape), msgspec.json.encode(shape), picture)
            for shape in shapes
        ]
        for part in parts:
            for bucket in self._buckets_of(part):
                bucket.add(part)
        if isinstance(item, Token) and item.current:
            self.acting.update(parts)
        return parts

    def _set_board(self, board: Board) -> None:
        self.board = board
        self.picture = self._pictures.get(board.picture) if board.picture else None
        self.fog = FogMask(board)
        self.shades = ShadeMask(
            board, (it for it in self._items.values() if isinstance(it, Shadows))
        )
        for item in self._items.values():
            if isinstance(item, Fog):
                self.fog.write(item)

    def _buckets_of(self, part: Part) -> Iterator[set[Part]]:
        if not isinstance(part.item, Fog | Shadows | Lamp):
            layer = layer_of(part.item)
            yield from (self._buckets[layer, x, y] for x, y in self._span(part.extent))

    @staticmethod
    def _span(extent: Extent) -> Iterable[tuple[int, int]]:
        # The outermost buckets hold all that lies beyond, however far off the board.
        left, top, right, bottom = [
            0 if edge < 0 else 64 if edge > 64 * _BUCKET else int(edge) // _BUCKET
            for edge in extent
        ]
        return product(range(left, right + 1), range(top, bottom + 1))


_LAYERS: dict[type, Layer] = {
    **dict.fromkeys((Terrain, Area, Paint, Prop, Drawing), Layer.GROUND),
    **dict.fromkeys((Wall, Door, Marker, Label), Layer.FIXTURES),
    **dict.fromkeys((Token, Link, Underfoot), Layer.PIECES),
}


def layer_of(item: Item) -> Layer:
    return _LAYERS[type(item)]


def stacking(token: Token) -> tuple[bool, bool, float, int, bool]:
    """The dead lie lowest and riders highest. Between them the small top the big."""
    return token.state != "dead", token.carrier > 0, -token.space, token.height, token.current


def space_of(token: Token) -> Space:
    return *token.square, max(1, int(token.space))


def token_extent(token: Token) -> Extent:
    """Where a token is drawn. Small ones are enlarged to stay legible, and overlap a little."""
    x, y = token.square
    if token.carrier:
        size = min(max(token.space, 0.5), token.carrier * 0.56)
        left = x + (token.carrier - size) * (token.slot % 3) / 2
        return Extent(left, y, left + size, y + size)
    if token.space >= 1 and token.shared:
        size, spare = token.space * 0.66, token.space * 0.34
        left, top = x + spare * (token.slot % 4 in (1, 2)), y + spare * (token.slot % 2)
        return Extent(left, top, left + size, top + size)
    if token.space >= 1:
        return Extent(x, y, x + token.space, y + token.space)
    size, across = (0.62, 2) if token.space >= 0.5 else (0.48, 3)
    row, column = divmod(token.slot % across**2, across)
    step = (1 - size) / (across - 1)
    left, top = x + column * step, y + row * step
    return Extent(left, top, left + size, top + size)


def overhang(area: Area) -> float:
    """The squares by which an area's name may stick out on either side of it."""
    return max(1, min(LABEL_SQUARES / 2, len(area.name) / 6))


def extent_of(item: Item) -> Extent:
    match item:
        case Wall():
            return around(item.points)
        case Token():
            return token_extent(item)
        case Link():
            ends = (*item.ends, item.on) if item.on else item.ends
            return around_spaces(ends).grown(1.3)
        case Door():
            return around((item.start, item.end)).grown(math.dist(item.start, item.end))
        case Terrain():
            return around(item.squares, 1)
        case Area():
            left, top, right, bottom = around(item.squares, 1)
            beside = overhang(item)
            return Extent(left - beside, top - 1, right + beside, bottom + 1)
        case Label():
            x, y = item.at
            return Extent(x - LABEL_SQUARES / 2, y, x + LABEL_SQUARES / 2, y)
        case Paint():
            (x, y), side = item.corner, len(item.rows) // FINE
            return Extent(x, y, x + side, y + side).grown(1)
        case Drawing():
            return around([point for run in item.runs for point in run])
        case Marker() | Prop():
            return around((item.square,), 1).grown(0.5)
        case Lamp():
            return around([item.space[:2]], item.space[2])
        case Fog() | Shadows():
            x, y = item.corner
            return Extent(x, y, x + max(map(len, item.rows), default=0), y + len(item.rows))
        case Board():
            return Extent(0, 0, item.columns, item.rows)


def around(points: Iterable[Point], side: int = 0) -> Extent:
    xs, ys = zip(*(points or [(0, 0)]), strict=True)
    return Extent(min(xs), min(ys), max(xs) + side, max(ys) + side)


def around_spaces(spaces: Iterable[Space]) -> Extent:
    return around([(x + d, y + d) for x, y, side in spaces for d in (0, side)])

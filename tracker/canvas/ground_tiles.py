"""Keeps the ground drawn in tiles, of which only the squares that are wanted are ever drawn."""

import time
from collections.abc import Iterator
from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from tracker.canvas.ground import draw_ground
from tracker.canvas.ink import Ink, Look
from tracker.canvas.patches import gathered, pixels_of, squares_under
from tracker.canvas.scene import Extent, Layer, Part, Scene
from tracker.display.scene import Paint

_MOST_PIXELS = 200_000  # in one block, which takes a millisecond or two

Place = tuple[int, int]


def places_under(area: QRect, side: int) -> list[Place]:
    columns = range(area.left() // side, area.right() // side + 1)
    return list(product(columns, range(area.top() // side, area.bottom() // side + 1)))


class GroundTiles(dict[Place, QImage | None]):
    """A tile has so many `squares` to a side."""

    def __init__(self, scene: Scene, look: Look, squares: int) -> None:
        self._scene, self._look, self._squares = scene, look, squares
        self._drawn = QRegion()
        self.outdated = QRegion()
        """The squares that are drawn as they were, until `renew`."""
        self.painted = False
        """Whether any of it has been drawn with paint, which runs on under the players' fog."""
        self._bare: dict[tuple[int, int], QImage] = {}

    def clear(self) -> None:
        super().clear()
        self._bare.clear()
        self._drawn, self.outdated = QRegion(), QRegion()

    def __delitem__(self, place: Place) -> None:
        super().__delitem__(place)
        self._drawn -= QRegion(self._squares_of(place))
        self.outdated &= self._drawn

    def outdate(self, squares: QRegion) -> None:
        self.outdated += squares & self._drawn

    def prepare(self, area: QRect, deadline: float) -> bool:
        """Draw what an area of pixels lacks. True if that was done in time."""
        lacking = QRegion(self._under(area)) - self._drawn
        if lacking.isEmpty():
            return True
        for place in places_under(lacking.boundingRect(), self._squares):
            if place not in self and lacking.intersects(self._squares_of(place)):
                self._begin(place)
        for block in self._blocks(lacking - self._drawn):
            self._draw(block)
            if time.perf_counter() > deadline:
                return False
        return True

    def holds(self, area: QRect) -> bool:
        return (QRegion(self._under(area)) - self._drawn).isEmpty()

    def renew(self, area: QRect, deadline: float) -> None:
        """Draw again what is outdated in an area. What is outdated elsewhere is let go."""
        due = self.outdated & self._under(area)
        self._drawn -= self.outdated - due
        self.outdated = due
        for block in self._blocks(due):
            if time.perf_counter() >= deadline:
                return
            self._draw(block)

    def _under(self, area: QRect) -> QRect:
        board = self._scene.board
        return squares_under(area, self._look.cell) & QRect(0, 0, board.columns, board.rows)

    def _squares_of(self, place: Place) -> QRect:
        side, board = self._squares, self._scene.board
        return QRect(place[0] * side, place[1] * side, side, side) & QRect(
            0, 0, board.columns, board.rows
        )

    def _begin(self, place: Place) -> None:
        """Tiles of bare ground share their pixels until something is drawn on them."""
        squares = self._squares_of(place)
        if self._scene.board.picture or self._parts_on(squares):
            tile = self[place] = QImage(
                squares.size() * self._look.cell, QImage.Format.Format_RGB32
            )
            tile.fill(QColor(self._look.colours.window))
            return
        if (size := (squares.width(), squares.height())) not in self._bare:
            self._bare[size] = self._image_of(squares).copy()
        self[place] = QImage(self._bare[size])
        self._drawn += squares

    def _blocks(self, squares: QRegion) -> Iterator[QRect]:
        side, pixels = self._squares, self._look.cell**2
        for block in gathered(squares, pixels):
            if self._scene.board.picture:
                # Each row of a picture must begin at the same place, to come out the same.
                left, right = block.left() // side * side, block.right() // side * side + side
                right = min(right, self._scene.board.columns)
                block = QRect(left, block.top(), right - left, block.height())
            count = -(-block.width() * block.height() * pixels // _MOST_PIXELS)
            rows = -(-block.height() // count)
            for top in range(block.top(), block.bottom() + 1, rows):
                yield block & QRect(block.left(), top, block.width(), rows)

    def _draw(self, squares: QRect) -> None:
        image, cell = self._image_of(squares), self._look.cell
        for place in places_under(squares, self._squares):
            if (tile := self.get(place)) is not None:
                with QPainter(tile) as painter:
                    corner = squares.topLeft() - QPoint(*place) * self._squares
                    painter.drawImage(corner * cell, image)
                self._drawn += squares & self._squares_of(place)
        self.outdated -= QRegion(squares)

    def _image_of(self, squares: QRect) -> QImage:
        pixels = pixels_of(squares, self._look.cell)
        image, parts = QImage(pixels.size(), QImage.Format.Format_RGB32), self._parts_on(squares)
        self.painted = self.painted or any(isinstance(part.item, Paint) for part in parts)
        with QPainter(image) as painter:
            painter.translate(-pixels.topLeft())
            ink = Ink(painter, self._look, QRectF(pixels))
            draw_ground(ink, self._scene, parts, squares, self._squares)
        return image

    def _parts_on(self, squares: QRect) -> list[Part]:
        extent = Extent(squares.left(), squares.top(), squares.right() + 1, squares.bottom() + 1)
        return self._scene.within(extent.grown(self._look.overhang), Layer.GROUND)

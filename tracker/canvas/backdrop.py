"""What lies beneath the overlays and the pieces: the ground, its light, the fog and the walls."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from tracker.canvas.ink import Ink
from tracker.canvas.light import draw_light, lit_by
from tracker.canvas.patches import differing, gathered, pixels_of, squares_under
from tracker.canvas.scene import Layer, Part, Scene
from tracker.canvas.tiles import Tiles
from tracker.display.scene import Fog, Lamp, Shadows

_MOST_SPARE = 300  # pixels of width and height that the image may have beyond the view


def draw_backdrop(ink: Ink, scene: Scene, tiles: Tiles) -> None:
    board, view = scene.board, ink.bounds.toRect()
    covered = QRect(0, 0, board.columns * ink.cell, board.rows * ink.cell).contains(view)
    if not covered or tiles.look != ink.look:
        ink.painter.fillRect(view, ink.colours.window)
    tiles.draw(ink, Layer.GROUND)
    draw_light(ink, scene.shades, scene.lamps.values())
    if board.fog:
        scene.fog.draw(ink)
    tiles.draw(ink, Layer.FIXTURES)


class Backdrop:
    """Keeps the view, and draws only what has changed in it or come into it.

    Its image wraps round at the edges, so that a pan moves no pixels.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, self._image = scene, QImage()
        self._tiles: Tiles | None = None
        self._view, self._start = QRect(), QPoint()  # The image begins at that pixel of the map.
        self._changed = QRegion()  # squares
        self._fog: list[str] = []
        self._shades: list[str] = []
        self.held = False
        """While it is, changes wait."""

    def forget(self, parts: list[Part] | None = None) -> None:
        """Hear of parts that went or came. The tiles tell of those that they hold."""
        if parts is None or self._tiles is None:
            self._tiles = None
            return
        for part in parts:
            if isinstance(part.item, Lamp):
                self._changed += lit_by(part.item)
        if any(isinstance(part.item, Fog | Shadows) for part in parts):
            fog, shades, corner = self._fog, self._shades, self._note_masks(self._tiles)
            if fog != self._fog:
                self._changed += differing(corner, fog, self._fog, 0)
            if shades != self._shades:
                self._changed += differing(corner, shades, self._shades, 1)

    def _note_masks(self, tiles: Tiles) -> tuple[int, int]:
        """Keep the fog and the light of the squares that bear on the view. Returns the first."""
        scene = self._scene
        squares = squares_under(self._view, tiles.look.cell).adjusted(-1, -1, 1, 1)
        squares &= QRect(0, 0, scene.board.columns, scene.board.rows)
        left, right, rows = (
            squares.left(),
            squares.right() + 1,
            range(squares.top(), squares.bottom() + 1),
        )
        self._fog = [scene.fog.row(y, left, right) for y in rows]
        self._shades = [scene.shades.row(y, left, right) for y in rows]
        return left, rows.start

    def outdated(self) -> QRect:
        """The pixels of the view that its next drawing may change."""
        if self._tiles is None:
            return self._view
        squares = (self._changed + self._tiles.changed) & squares_under(
            self._view, self._tiles.look.cell
        )
        return pixels_of(squares.boundingRect(), self._tiles.look.cell) & self._view

    def draw(self, ink: Ink, scene: Scene, tiles: Tiles) -> None:
        view = ink.bounds.toRect()
        kept = tiles is self._tiles and view == self._view
        if tiles.look != ink.look or not (kept or tiles.holds(view)):
            self._tiles = None
            draw_backdrop(ink, scene, tiles)
            return
        if not (patches := self._due(view, tiles)).isEmpty():
            self._mend(ink, patches, tiles)
        for part, shift in self._wrapped(view):
            ink.painter.drawImage(part.topLeft(), self._image, part.translated(shift))

    def _due(self, view: QRect, tiles: Tiles) -> QRegion:
        """The pixels that the image lacks, which are then taken to be drawn."""
        spare = self._image.size() - view.size()
        if not spare.isValid() or spare.width() + spare.height() > _MOST_SPARE:
            self._image, self._tiles = QImage(view.size(), QImage.Format.Format_RGB32), None
        due = QRegion()
        if tiles is not self._tiles or view != self._view:
            if tiles is not self._tiles or not view.intersects(self._view):
                self._view, self._start = QRect(), view.topLeft()
            due = QRegion(view) - QRegion(self._view)
            self._tiles, self._view = tiles, view
            self._note_masks(tiles)
        if not (self.held or tiles.outdated):
            cell = tiles.look.cell
            squares = (self._changed + tiles.changed) & squares_under(view, cell)
            self._changed, tiles.changed = QRegion(), QRegion()
            for block in gathered(squares, cell**2):
                due += pixels_of(block, cell) & view
        return due

    def _mend(self, ink: Ink, patches: QRegion, tiles: Tiles) -> None:
        with QPainter(self._image) as painter:
            for patch in gathered(patches, 1):
                for part, shift in self._wrapped(patch):
                    painter.resetTransform()
                    painter.translate(shift)
                    painter.setClipRect(part)
                    draw_backdrop(Ink(painter, ink.look, QRectF(part)), self._scene, tiles)

    def _wrapped(self, pixels: QRect) -> Iterator[tuple[QRect, QPoint]]:
        """Each part of a block that lies unbroken in the image, and the step to its place there."""
        size, start = self._image.size(), self._start
        width, height = size.width(), size.height()
        moved = pixels.translated(-start)
        for x in range(moved.left() // width, moved.right() // width + 1):
            for y in range(moved.top() // height, moved.bottom() // height + 1):
                corner = start + QPoint(x * width, y * height)
                yield pixels & QRect(corner, size), -corner

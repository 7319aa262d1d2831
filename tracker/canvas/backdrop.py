"""What lies beneath the overlays and the pieces: the ground, its light, the fog and the walls."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from tracker.canvas.ink import Ink
from tracker.canvas.light import draw_light
from tracker.canvas.scene import Layer, Part, Scene
from tracker.canvas.tiles import Tiles
from tracker.display.scene import Link, Token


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
    """Keeps the view once it has stayed the same for two frames."""

    def __init__(self) -> None:
        self._image = QImage()
        self._kept = False
        self._last: object = None

    def forget(self, parts: list[Part] | None = None) -> None:
        if parts is None or not all(isinstance(part.item, Token | Link) for part in parts):
            self._last = None

    def draw(self, ink: Ink, scene: Scene, tiles: Tiles) -> None:
        view, last = ink.bounds.toRect(), self._last
        self._last = view, ink.look
        if self._last != last:
            self._kept = False
            if self._image.size() != view.size():
                self._image = QImage()
            draw_backdrop(ink, scene, tiles)
            return
        if not self._kept:
            self._kept = True
            if self._image.isNull():
                self._image = QImage(view.size(), QImage.Format.Format_RGB32)
            with QPainter(self._image) as painter:
                painter.translate(-view.topLeft())
                draw_backdrop(Ink(painter, ink.look, ink.bounds), scene, tiles)
        ink.painter.drawImage(view.topLeft(), self._image)

"""Keeps a scene drawn in tiles, so that a frame is mostly copying.

There are three layers, because fog and shaded squares go between them. Pieces change at every act,
so they get tiles only when there are too many in view to draw one by one.
"""

import math
import time
from itertools import product

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from tracker.canvas.fog import unveiled
from tracker.canvas.ground import draw_fixtures, draw_ground
from tracker.canvas.ink import Ink, Look
from tracker.canvas.paint import MARGIN, repainted
from tracker.canvas.pieces import Pieces
from tracker.canvas.scene import Extent, Layer, Part, Scene, around, layer_of
from tracker.display.scene import Fog, Paint, Prop, Square

TILE = 256
"""Pixels, roughly: a tile is a whole number of squares, so that those of bare ground are alike."""
_MANY_PARTS = 300  # past this, it is quicker to draw the view again than to find what changed
_FEW_PIECES = 200
_SPARE_TILES = 8  # of each layer, beyond those in view

_SEE_THROUGH = QImage.Format.Format_ARGB32_Premultiplied

Place = tuple[int, int]


class Tiles:
    def __init__(self, scene: Scene, look: Look) -> None:
        self.look = look
        self._scene, self._pieces = scene, Pieces(scene, look)
        self._squares = max(1, round(TILE / look.cell))
        self._side = self._squares * look.cell
        self._layers: dict[Layer, dict[Place, QImage | None]] = {layer: {} for layer in Layer}
        self._outdated: set[tuple[Layer, Place]] = set()
        self._bare: dict[tuple[int, int], QImage] = {}
        self._easels: dict[QImage.Format, QImage] = {}
        self._shown = QRect()
        # How far a label or a thick line can stick out of its item, in squares.
        self._margin = 0.75 + 10 / look.scale

    def forget(self, parts: list[Part] | None) -> None:
        """Mark as outdated the tiles that these parts touch, or drop them all."""
        if parts is None or len(parts) > _MANY_PARTS:
            self._pieces.forget()
            self._bare.clear()
            self._outdated.clear()
            for tiles in self._layers.values():
                tiles.clear()
            return
        fogs, paints = [], []
        for part in parts:
            if isinstance(part.item, Fog):
                fogs.append(part.item)
            elif isinstance(part.item, Paint):
                paints.append(part.item)
            else:
                self._outdate(part)
        self._outdate_ground(repainted(paints))
        if self.look.players and (squares := unveiled(fogs)):
            self._outdate_unveiled(squares)

    def _outdate_ground(self, squares: list[Square]) -> None:
        """Paint blends with what lies beside it, and for players runs on under the fog."""
        far = MARGIN if self.look.players else 1
        steps, side = range(-far, far + 1), self._squares
        places = {((x + dx) // side, y) for x, y in squares for dx in steps}
        for place in {(x, (y + dy) // side) for x, y in places for dy in steps}:
            if place in self._layers[Layer.GROUND]:
                self._outdated.add((Layer.GROUND, place))

    def _outdate_unveiled(self, squares: list[Square]) -> None:
        """Fog decides whether a thing is drawn at all, and the thing may reach beyond it."""
        near = around(squares, 1).grown(1)
        parts = [part for layer in Layer for part in self._scene.within(near, layer)]
        if any(isinstance(part.item, Paint) for part in parts):
            self._outdate_ground(squares)
        for part in parts:
            left, top, right, bottom = part.extent
            if not isinstance(part.item, Paint | Prop) and any(
                left - 2 <= x <= right + 1 and top - 2 <= y <= bottom + 1 for x, y in squares
            ):
                self._outdate(part)

    def prepare(self, area: QRect, seconds: float = math.inf) -> bool:
        """Draw the tiles that an area lacks, for at most so long. True when it has them all."""
        deadline, places = time.perf_counter() + seconds, self._places(area)
        for layer, tiles in self._layers.items():
            for place in places if layer is not Layer.PIECES or self._is_crowded(area) else ():
                if place not in tiles:
                    tiles[place] = self._render(place, layer)
                    if time.perf_counter() > deadline:
                        return False
        return True

    def renew(self, area: QRect, seconds: float) -> bool:
        """Draw again the outdated tiles of an area, for about so long. True if the ground changed.

        Those of the pieces are never left, and those outside the area are dropped.
        """
        deadline, places = time.perf_counter() + seconds, set(self._places(area))
        outdated = sorted(self._outdated, reverse=True)
        for layer, place in outdated:
            tiles = self._layers[layer]
            due = place in places and (layer is not Layer.PIECES or self._is_crowded(area))
            if due and layer is not Layer.PIECES and time.perf_counter() >= deadline:
                continue
            self._outdated.remove((layer, place))
            tiles.pop(place, None)
            if due:
                tiles[place] = self._render(place, layer)
        return any(each[0] is not Layer.PIECES and each not in self._outdated for each in outdated)

    @property
    def outdated(self) -> bool:
        return bool(self._outdated)

    def trim(self, area: QRect) -> None:
        """Let go of the tiles that are farthest from an area."""
        needed = set(self._places(area))
        x, y = area.center().x() / self._side - 0.5, area.center().y() / self._side - 0.5
        for tiles in self._layers.values():
            if len(tiles) > len(needed) + _SPARE_TILES:
                spare = sorted(tiles.keys() - needed, key=lambda at: math.dist(at, (x, y)))
                for place in spare[_SPARE_TILES:]:
                    del tiles[place]

    def draw(self, ink: Ink, layer: Layer) -> None:
        """They are stretched if the ink has another scale."""
        painter, stretch, side = ink.painter, ink.cell / self.look.cell, self._side
        area = QTransform.fromScale(1 / stretch, 1 / stretch).mapRect(ink.bounds).toAlignedRect()
        if stretch == 1:
            self._shown = area
        painter.save()
        painter.scale(stretch, stretch)
        # A stretched view may take in a crowd, for which there are no tiles at this scale.
        if layer is Layer.PIECES and not self._is_crowded(self._shown):
            shown = area if stretch == 1 or not self._is_crowded(area) else self._shown
            parts = self._scene.within(self._extent_of(shown), layer)
            self.draw_pieces(Ink(painter, self.look, QRectF(area)), self._at_rest(parts))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            tiles = self._layers[layer]
            for place in self._places(area):
                if (tile := tiles.get(place)) is not None:
                    painter.drawImage(QPoint(*place) * side + tile.offset(), tile)
        painter.restore()

    def draw_pieces(self, ink: Ink, parts: list[Part]) -> None:
        self._pieces.draw(ink, parts)

    def _at_rest(self, parts: list[Part]) -> list[Part]:
        lifted = self._scene.lifted
        return [part for part in parts if part not in lifted] if lifted else parts

    def _is_crowded(self, area: QRect) -> bool:
        return self._scene.is_crowded(self._extent_of(area), _FEW_PIECES)

    def _extent_of(self, area: QRect) -> Extent:
        edges = area.left(), area.top(), area.right() + 1, area.bottom() + 1
        return Extent(*(edge / self.look.cell for edge in edges)).grown(self._margin)

    def _places(self, area: QRect) -> list[Place]:
        columns = range(area.left() // self._side, area.right() // self._side + 1)
        rows = range(area.top() // self._side, area.bottom() // self._side + 1)
        return list(product(columns, rows))

    def _outdate(self, part: Part) -> None:
        left, top, right, bottom = (e // self._squares for e in part.extent.grown(self._margin))
        tiles = self._layers[layer := layer_of(part.item)]
        for place in [(x, y) for x, y in tiles if left <= x <= right and top <= y <= bottom]:
            self._outdated.add((layer, place))

    def _render(self, place: Place, layer: Layer) -> QImage | None:
        board, squares = self._scene.board, self._squares
        x, y = place[0] * squares, place[1] * squares
        extent = Extent(x, y, x + squares, y + squares)
        parts = self._scene.within(extent.grown(self._margin), layer)
        if layer is not Layer.GROUND:
            return self._drawn(place, layer, parts) if parts else None
        if not (0 <= x < board.columns and 0 <= y < board.rows):
            return None
        if parts or board.picture:
            return self._drawn(place, layer, parts)
        size = min(squares, board.columns - x), min(squares, board.rows - y)
        if size not in self._bare:
            self._bare[size] = self._drawn(place, layer, parts)
        return self._bare[size]

    def _drawn(self, place: Place, layer: Layer, parts: list[Part]) -> QImage:
        """It is a copy, since an image that was painted on keeps the painter's buffers."""
        side, ground = self._side, layer is Layer.GROUND
        kind = QImage.Format.Format_RGB32 if ground else _SEE_THROUGH
        if kind not in self._easels:
            self._easels[kind] = QImage(side, side, kind)
        tile = self._easels[kind]
        tile.fill(QColor(self.look.colours.window if ground else Qt.GlobalColor.transparent))
        x, y = place[0] * side, place[1] * side
        with QPainter(tile) as painter:
            painter.translate(-x, -y)
            ink = Ink(painter, self.look, QRectF(x, y, side, side))
            if layer is Layer.PIECES:
                self.draw_pieces(ink, self._at_rest(parts))
            else:
                (draw_ground if layer is Layer.GROUND else draw_fixtures)(ink, self._scene, parts)
        used = tile.rect() if ground else tile.rect() & self._pixels_of(parts).translated(-x, -y)
        kept = tile.copy(used)
        kept.setOffset(used.topLeft())
        return kept

    def _pixels_of(self, parts: list[Part]) -> QRect:
        lefts, tops, rights, bottoms = zip(*(part.extent for part in parts), strict=True)
        whole = Extent(min(lefts), min(tops), max(rights), max(bottoms)).grown(self._margin)
        left, top, right, bottom = (edge * self.look.cell for edge in whole)
        return QRectF(left, top, right - left, bottom - top).toAlignedRect()

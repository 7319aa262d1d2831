"""Keeps a scene drawn in tiles, so that a frame is mostly copying.

There are three layers, because fog and shaded squares go between them. Pieces change at every act,
so they get tiles only when there are too many in view to draw one by one.
"""

import math
import time

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from tracker.canvas.dots import MARGIN
from tracker.canvas.fog import unveiled
from tracker.canvas.ground import draw_fixtures
from tracker.canvas.ground_tiles import GroundTiles, Place, places_under
from tracker.canvas.ink import Ink, Look
from tracker.canvas.paint import repainted
from tracker.canvas.patches import grown, squares_round
from tracker.canvas.pieces import Pieces
from tracker.canvas.scene import Extent, Layer, Part, Scene, extent_of, layer_of
from tracker.display.scene import Fog, Paint, Prop

TILE = 256
"""Pixels, roughly: a tile is a whole number of squares, so that those of bare ground are alike."""
_MANY_PARTS = 300  # past this, it is quicker to draw the view again than to find what changed
_FEW_PIECES = 200
_SPARE_TILES = 8  # of each layer, beyond those in view


class Tiles:
    def __init__(self, scene: Scene, look: Look) -> None:
        self.look = look
        self.changed = QRegion()
        """The squares that ground, fixtures or fog have outdated, for a backdrop to take."""
        self._scene, self._pieces = scene, Pieces(scene, look)
        self._squares = max(1, round(TILE / look.cell))
        self._side, self._margin = self._squares * look.cell, look.overhang
        self._ground = GroundTiles(scene, look, self._squares)
        self._layers: dict[Layer, dict[Place, QImage | None]] = {layer: {} for layer in Layer}
        self._layers[Layer.GROUND] = self._ground
        self._outdated: set[tuple[Layer, Place]] = set()
        self._easel = QImage()
        self._shown = QRect()

    def forget(self, parts: list[Part] | None) -> None:
        """Mark as outdated what these parts touch, or drop everything."""
        if parts is None or len(parts) > _MANY_PARTS:
            self._pieces.forget()
            self._outdated.clear()
            self.changed = QRegion(squares_round(extent_of(self._scene.board)))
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
        if paints:
            # Paint blends with what lies beside it, and for players runs on under the fog.
            self._outdate_ground(repainted(paints, MARGIN if self.look.players else 1))
        if fogs and self.look.players and not (squares := unveiled(fogs)).isEmpty():
            self._outdate_unveiled(squares)

    def _outdate_ground(self, squares: QRegion) -> None:
        self._ground.outdate(squares)
        self.changed += squares

    def _outdate_unveiled(self, squares: QRegion) -> None:
        """Fog decides whether a thing is drawn at all, and the thing may reach beyond it."""
        if self._ground.painted:
            self._outdate_ground(grown(squares, MARGIN))
        box = squares.boundingRect()
        near = Extent(box.left(), box.top(), box.right() + 1, box.bottom() + 1)
        for layer in Layer:
            beyond = 2 if layer is Layer.PIECES else 0.05  # A token may not fill its space.
            for part in self._scene.within(near.grown(beyond), layer):
                if not isinstance(part.item, Paint | Prop) and squares.intersects(
                    squares_round(part.extent.grown(beyond))
                ):
                    self._outdate(part)
                    if layer is Layer.PIECES:
                        self.changed += squares_round(part.extent.grown(self._margin))

    def prepare(self, area: QRect, seconds: float = math.inf) -> bool:
        """Draw what an area lacks, for at most so long. True when it has it all."""
        deadline, places = time.perf_counter() + seconds, places_under(area, self._side)
        if not self._ground.prepare(area, deadline):
            return False
        for layer in (Layer.FIXTURES, Layer.PIECES):
            tiles = self._layers[layer]
            lacking = [place for place in places if place not in tiles]
            for place in lacking if layer is Layer.FIXTURES or self._is_crowded(area) else ():
                tiles[place] = self._render(place, layer)
                if time.perf_counter() > deadline:
                    return False
        return True

    def holds(self, area: QRect) -> bool:
        """Whether all the ground and fixtures of an area have been drawn."""
        fixtures = self._layers[Layer.FIXTURES].keys()
        return fixtures >= {*places_under(area, self._side)} and self._ground.holds(area)

    def renew(self, area: QRect, seconds: float) -> None:
        """Draw again what is outdated in an area, for about so long.

        Tiles of the pieces are never left, and those outside the area are dropped.
        """
        deadline, places = time.perf_counter() + seconds, set(places_under(area, self._side))
        for layer, place in sorted(self._outdated, reverse=True):
            tiles = self._layers[layer]
            due = place in places and (layer is not Layer.PIECES or self._is_crowded(area))
            if due and layer is not Layer.PIECES and time.perf_counter() >= deadline:
                continue
            self._outdated.remove((layer, place))
            tiles.pop(place, None)
            if due:
                tiles[place] = self._render(place, layer)
        self._ground.renew(area, deadline)

    @property
    def outdated(self) -> bool:
        return bool(self._outdated) or not self._ground.outdated.isEmpty()

    def trim(self, area: QRect) -> None:
        """Let go of the tiles that are farthest from an area."""
        needed = set(places_under(area, self._side))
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
            due = ink.due if stretch == 1 else None
            self.draw_pieces(Ink(painter, self.look, QRectF(area), due), self._at_rest(parts))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            tiles = self._layers[layer]
            for place in places_under(area, side):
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

    def _outdate(self, part: Part) -> None:
        layer = layer_of(part.item)
        extent = part.extent if isinstance(part.item, Prop) else part.extent.grown(self._margin)
        if layer is Layer.GROUND:
            self._outdate_ground(QRegion(squares_round(extent)))
            return
        if layer is Layer.FIXTURES:
            self.changed += squares_round(extent)
        if tiles := self._layers[layer]:
            left, top, right, bottom = (edge // self._squares for edge in extent)
            self._outdated.update(
                (layer, (x, y)) for x, y in tiles if left <= x <= right and top <= y <= bottom
            )

    def _render(self, place: Place, layer: Layer) -> QImage | None:
        """It is a copy, since an image that was painted on keeps the painter's buffers."""
        side, squares = self._side, self._squares
        x, y = place[0] * squares, place[1] * squares
        parts = self._scene.within(
            Extent(x, y, x + squares, y + squares).grown(self._margin), layer
        )
        if not parts:
            return None
        if self._easel.isNull():
            self._easel = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
        self._easel.fill(0)
        x, y = place[0] * side, place[1] * side
        with QPainter(self._easel) as painter:
            painter.translate(-x, -y)
            ink = Ink(painter, self.look, QRectF(x, y, side, side))
            if layer is Layer.PIECES:
                self.draw_pieces(ink, self._at_rest(parts))
            else:
                draw_fixtures(ink, self._scene, parts)
        used = self._easel.rect() & self._pixels_of(parts).translated(-x, -y)
        kept = self._easel.copy(used)
        kept.setOffset(used.topLeft())
        return kept

    def _pixels_of(self, parts: list[Part]) -> QRect:
        lefts, tops, rights, bottoms = zip(*(part.extent for part in parts), strict=True)
        whole = Extent(min(lefts), min(tops), max(rights), max(bottoms)).grown(self._margin)
        left, top, right, bottom = (edge * self.look.cell for edge in whole)
        return QRectF(left, top, right - left, bottom - top).toAlignedRect()

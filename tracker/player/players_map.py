"""The players' map, with a marker at its edge for each creature in sight that lies beyond."""

from math import atan2, ceil, degrees
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QTransform

from tracker.canvas.faces import draw_face
from tracker.canvas.ink import PLAYERS_TEXT, centred
from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.pictures import Pictures
from tracker.canvas.rulers import ruler_sizes
from tracker.canvas.sprites import sprite
from tracker.canvas.theme import CASING, WHITE
from tracker.display.scene import Face, SceneChange, Space, Token
from tracker.player.camera import in_view

_FACE, _INSET, _PITCH = 30, 30, 64
_DEGREES = 5  # between the ways that a pin can point


class Marker(NamedTuple):
    """At the edge of the view, for a creature that is beyond it."""

    centre: QPointF
    angle: int
    face: Face
    reach: QRect
    """The widget's pixels that it may touch."""


class PlayersMap(MapCanvas):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures, players=True)
        self.tokens: dict[str, Token] = {}
        self.standing: dict[str, Space] = {}
        """The spaces of those still in the fight, and of heroes who are down."""
        self._markers: tuple[object, list[Marker]] = None, []

    def apply(self, change: SceneChange) -> None:
        super().apply(change)
        if change.reset:
            self.tokens.clear()
            self.standing.clear()
        gone = [key for key in change.remove if self.tokens.pop(key, None)]
        put = {key: item for key, item in change.put.items() if isinstance(item, Token)}
        self.tokens |= put
        for key in (*gone, *put):
            self.standing.pop(key, None)
        self.standing |= {key: space_of(it) for key, it in put.items() if _counts(it)}
        if put or gone or change.reset:
            shown, self._markers = self._markers[1], (None, [])
            if (now := self.markers()) != shown:
                for marker in (it for it in (*shown, *now) if (it in shown) != (it in now)):
                    self.update(marker.reach)

    def markers(self) -> list[Marker]:
        """Neighbours share one."""
        looking = self.destination, self.size(), self.enlarged
        if self._markers[0] != looking:
            self._markers = looking, self._find_markers()
        return self._markers[1]

    def _find_markers(self) -> list[Marker]:
        camera = self.destination
        corner = QPointF(self.width(), self.height()) / self.enlarged
        area = QRectF(QPointF(*ruler_sizes(True)), corner)
        left, top, right, bottom = in_view(self, camera)
        across, down = max(1, area.width() / 2 - _INSET), max(1, area.height() / 2 - _INSET)
        sharing: dict[tuple[int, int], list[tuple[bool, float, float, float, Token]]] = {}
        for key, (column, row, side) in self.standing.items():
            x, y = column + side / 2, row + side / 2
            if not (left < x < right and top < y < bottom):
                dx, dy, token = x - camera.x, y - camera.y, self.tokens[key]
                far = max(abs(dx) / across, abs(dy) / down)
                slot = round(dx / far / _PITCH), round(dy / far / _PITCH)
                sharing.setdefault(slot, []).append((not token.party, far, dx, dy, token))
        found = []
        for _, group in sorted(sharing.items()):
            _, far, dx, dy, first = min(group, key=lambda it: (*it[:4], it[4].label))
            face = replace(first.face, number=f"×{len(group)}") if group[1:] else first.face
            centre, wide = area.center() + QPointF(dx, dy) / far, 4 * _INSET * self.enlarged
            angle = round(degrees(atan2(dy, dx)) / _DEGREES) * _DEGREES
            reach = centred(centre * self.enlarged, wide, wide).toAlignedRect()
            found.append(Marker(centre, angle, face, reach))
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        is_due = event.region().intersects
        if markers := [each for each in self.markers() if is_due(each.reach)]:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(self.enlarged, self.enlarged)
                for centre, angle, face, _ in markers:
                    self._draw_marker(painter, centre, angle, face)

    def _draw_marker(self, painter: QPainter, centre: QPointF, angle: int, face: Face) -> None:
        """A face in a pin, so that it is not taken for a token."""
        ratio, half = painter.deviceTransform().m11(), _INSET + 2

        def draw_pin(painter: QPainter) -> None:
            pin = QPainterPath(QPointF(_INSET, 0))
            pin.arcTo(QRectF(-21, -21, 42, 42), 45, 270)
            pin.closeSubpath()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(QTransform().scale(ratio, ratio).translate(half, half))
            painter.rotate(angle)
            painter.fillPath(pin, QColor(WHITE))
            painter.strokePath(pin, QPen(QColor(CASING), 2))

        side = ceil(2 * half * ratio)
        pin = sprite(("pin", angle), side, side, draw_pin, ratio)
        painter.drawPixmap(round(centre.x()) - half, round(centre.y()) - half, pin)
        corner = centre - QPointF(_FACE, _FACE) / 2
        draw_face(
            painter,
            QRectF(corner.x(), corner.y(), _FACE, _FACE),
            face,
            self._pictures,
            PLAYERS_TEXT,
        )


def _counts(token: Token) -> bool:
    return token.state == "up" or (token.party and token.state != "dead")


def space_of(token: Token) -> Space:
    return *token.square, ceil(token.space)

"""The alliance graph: the sides in a ring, joined by their pacts and by the aims between them."""

from collections.abc import Callable
from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.canvas.ink import centred, rounded
from tracker.canvas.text import CENTRE, as_tooltip, draw_text, text_width
from tracker.canvas.theme import blend, colours
from tracker.gm.kit.menu import Menu

_NODE_HEIGHT, _WIDEST_NODE, _TEXT, _COUNT = 24, 92, 12, 11
_CROWDED = 7
"""With more sides than this, only alliances are drawn."""


class Node(NamedTuple):
    side: str
    name: str
    colour: int
    secret: bool


class Edge(NamedTuple):
    ends: tuple[Node, Node]
    allied: bool
    feigned: bool
    shared: tuple[str, ...]
    disputed: tuple[str, ...]

    @property
    def title(self) -> str:
        return " and ".join(end.name for end in self.ends)

    @property
    def state(self) -> str:
        return "Feigned" if self.feigned else "Allies" if self.allied else "Foes"

    def __str__(self) -> str:
        state = "allies, while the front lasts" if self.feigned else self.state.lower()
        lines = [f"{self.title}: {state}"]
        lines += [f"Share: {aim}" for aim in self.shared]
        return "\n".join([*lines, *(f"Dispute: {aim}" for aim in self.disputed)])


class AllianceGraph(QWidget):
    """A click on a side or on a line opens its menu. The cards below give the keyboard the same."""

    def __init__(
        self,
        nodes: list[Node],
        edges: list[Edge],
        fill: Callable[[Node | Edge, Menu], object],
    ) -> None:
        super().__init__()
        self._nodes, self._fill = nodes, fill
        self.edges = [each for each in edges if each.allied or len(nodes) <= _CROWDED]
        self.setFixedHeight(48 if len(nodes) < 3 else min(60 + 22 * len(nodes), 420))
        self.setMouseTracking(True)
        self.setAccessibleName("Alliances")

    def _centre(self, node: Node) -> QPointF:
        count = len(self._nodes)
        first = pi if count == 2 else -pi / 2
        angles = [first + 2 * pi * index / count for index in range(count)]
        angle = angles[self._nodes.index(node)]
        widest, lowest = max(abs(cos(a)) for a in angles), max(map(sin, angles))
        x = self.width() / 2 + cos(angle) / max(widest, 0.1) * (self.width() - _WIDEST_NODE) / 2
        down = (sin(angle) + 1) / (lowest + 1) if count > 2 else 0.5
        return QPointF(x, _NODE_HEIGHT / 2 + 2 + down * (self.height() - _NODE_HEIGHT - 4))

    def box(self, part: Node | Edge) -> QRectF:
        if isinstance(part, Node):
            width = min(_WIDEST_NODE, text_width(part.name, _TEXT, True) + 22)
            return centred(self._centre(part), width, _NODE_HEIGHT)
        # Off the middle in a square, where the two diagonals cross.
        along = 0.5 if len(self._nodes) < 4 else 0.4
        width = sum(text_width(text, _COUNT, True) + 4 for text, _ in _counts(part)) + 8
        return centred(self._line(part).pointAt(along), width, 17)

    def _line(self, edge: Edge) -> QLineF:
        return QLineF(*map(self._centre, edge.ends))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for edge in self.edges:
                allied, foes = QPen(QColor(theme.good), 3), QPen(QColor(theme.disabled), 1.2)
                foes.setStyle(Qt.PenStyle.DashLine)
                allied.setStyle(Qt.PenStyle.DotLine if edge.feigned else Qt.PenStyle.SolidLine)
                painter.setPen(allied if edge.allied else foes)
                painter.drawLine(self._line(edge))
            for edge in (each for each in self.edges if _counts(each)):
                box = self.box(edge)
                painter.fillPath(rounded(box, 8), QColor(theme.raised))
                left = box.left() + 4
                for text, colour in _counts(edge):
                    place = QRectF(
                        left, box.top(), text_width(text, _COUNT, True) + 4, box.height()
                    )
                    draw_text(painter, place, text, _COUNT, colour, True, CENTRE)
                    left = place.right()
            for node in self._nodes:
                box, colour = self.box(node), theme.side(node.colour)
                shape = rounded(box.adjusted(1, 1, -1, -1), _NODE_HEIGHT / 2)
                painter.fillPath(shape, QColor(blend(theme.panel, colour, 0.14)))
                style = Qt.PenStyle.DotLine if node.secret else Qt.PenStyle.SolidLine
                painter.strokePath(shape, QPen(QColor(colour), 1.6, style))
                inner = box.adjusted(7, 0, -7, 0)
                draw_text(painter, inner, node.name, _TEXT, theme.text, True, CENTRE)

    def _at(self, point: QPointF) -> Node | Edge | None:
        parts: list[Node | Edge] = [*self._nodes, *self.edges]
        return next((p for p in parts if self.box(p).adjusted(-4, -4, 4, 4).contains(point)), None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            part = self._at(QPointF(event.pos()))
            text = part.name if isinstance(part, Node) else str(part or "")
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if part := self._at(event.position()):
            place = event.globalPosition().toPoint()
            Menu.pop_up(self.window(), place, lambda menu: self._fill(part, menu))


def _counts(edge: Edge) -> list[tuple[str, str]]:
    """How many aims are shared and disputed, each with its colour."""
    marks = ("=", edge.shared, colours().good), ("≠", edge.disputed, colours().danger)
    return [(f"{sign}{len(aims)}", colour) for sign, aims, colour in marks if aims]

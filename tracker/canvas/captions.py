"""Puts names and captions beside what they are about, where they cover least."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF

from tracker.canvas.ink import Ink, centred
from tracker.canvas.scene import Extent, Layer, Part, Scene
from tracker.canvas.theme import WHITE
from tracker.canvas.tokens import box_of
from tracker.display.scene import Link, Token


class Captions:
    """Those of one frame. The first has the best place."""

    def __init__(self, ink: Ink, scene: Scene) -> None:
        self._ink, self._scene = ink, scene
        self._taken: list[QRectF] = []
        self._named: set[Part] = set()

    def avoid(self, box: QRectF) -> None:
        self._taken.append(box)

    def name(self, parts: Iterable[Part], more: str = "", colour: str = WHITE) -> bool:
        """Name each token once. False if there was none to name."""
        ink, before = self._ink, len(self._named)
        for part in parts:
            shown = not ink.look.players or self._scene.shown_to_players(part)
            fresh = part not in self._named and part not in self._scene.lifted
            if isinstance(token := part.item, Token) and shown and fresh:
                self._named.add(part)
                text = " · ".join(filter(None, (token.label, more)))
                self.put(box_of(ink, token), text, colour)
        return len(self._named) > before

    def put(self, beside: QRectF, text: str, colour: str = WHITE, above: bool = False) -> None:
        ink = self._ink
        if not text or not ink.bounds.intersects(beside):
            return
        size, gap = ink.pill_size(text), ink.look.line(5)
        across = QPointF((beside.width() + size.width()) / 2 + gap, 0)
        down = QPointF(0, (beside.height() + size.height()) / 2 + gap) * (-1 if above else 1)
        along = QPointF(max(0, size.width() - beside.width()) / 2, 0)
        farther = down + QPointF(0, ink.cell) * (-1 if above else 1)
        shifts = (down, -down, down + along, down - along, -down + along, -down - along)
        places = [
            self._in_view(centred(beside.center() + shift, size.width(), size.height()))
            for shift in (*shifts, across, -across, farther, -farther)
        ]
        obstacles = [*self._taken, *self._taken, *self._pieces_near(places)]
        costs = (
            sum(_shared(place, each) for each in obstacles) + rank * ink.cell**2 * 0.015
            for rank, place in enumerate(places)
        )
        best = places[min(zip(costs, range(len(places)), strict=True))[1]]
        self._taken.append(best)
        ink.pill(best, text, colour)

    def _in_view(self, box: QRectF) -> QRectF:
        view = self._ink.bounds
        box.moveLeft(max(view.left(), min(box.left(), view.right() - box.width())))
        box.moveTop(max(view.top(), min(box.top(), view.bottom() - box.height())))
        return box

    def _pieces_near(self, places: list[QRectF]) -> list[QRectF]:
        ink, whole = self._ink, QRectF()
        for place in places:
            whole |= place
        edges = whole.left(), whole.top(), whole.right(), whole.bottom()
        found = []
        for part in self._scene.within(Extent(*(e / ink.cell for e in edges)), Layer.PIECES)[:60]:
            item = part.item
            if isinstance(item, Token) and item.state != "dead":
                if not ink.look.players or self._scene.shown_to_players(part):
                    spill = ink.cell * 0.35 if item.ritual is not None or item.height else 0
                    found.append(box_of(ink, item).adjusted(-spill, -spill, spill, spill))
            elif isinstance(item, Link) and item.kind == "engagement":
                pair = ink.box(item.ends[0]) | ink.box(item.ends[-1])
                found.append(QRectF(pair.x(), pair.y() - ink.cell * 0.7, pair.width(), ink.cell))
        return found


def _shared(one: QRectF, other: QRectF) -> float:
    both = one & other
    return both.width() * both.height()

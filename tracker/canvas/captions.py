"""Puts names and captions beside what they are about, where they cover least."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from PySide6.QtCore import QRectF

from tracker.canvas.ink import Measures
from tracker.canvas.scene import Extent, Layer, Part, Scene
from tracker.canvas.theme import WHITE
from tracker.canvas.tokens import box_of
from tracker.display.scene import Link, Token

_MOST_OBSTACLES = 60


class Caption(NamedTuple):
    box: tuple[int, int, int, int]
    text: str
    colour: str


class Captions:
    """Those of one frame. The first has the best place. It measures in squares."""

    def __init__(self, measures: Measures, scene: Scene) -> None:
        self.placed: list[Caption] = []
        self._measures, self._scene = measures, scene
        self._view = self._extent(measures.bounds)
        self._taken: list[Extent] = []
        self._named: set[Part] = set()

    def avoid(self, box: QRectF) -> None:
        self._taken.append(self._extent(box))

    def name(self, parts: Iterable[Part], more: str = "", colour: str = WHITE) -> bool:
        """Name each token once. False if there was none to name."""
        before = len(self._named)
        for part in parts:
            fresh = part not in self._named and part not in self._scene.lifted
            if isinstance(token := part.item, Token) and fresh and self._shown(part):
                self._named.add(part)
                text = " · ".join(filter(None, (token.label, more)))
                self.put(box_of(self._measures, token), text, colour)
        return len(self._named) > before

    def put(self, beside: QRectF, text: str, colour: str = WHITE, above: bool = False) -> None:
        measures = self._measures
        if not text or not measures.bounds.intersects(beside):
            return
        size, best, least = measures.pill_size(text), self._view, float("inf")
        places = self._places(self._extent(beside), *size, above)
        for rank, place in enumerate(places):
            if (cost := rank * 0.015) >= least:
                break
            cost += 2 * _covered(place, self._taken) + _covered(place, self._pieces_in(place))
            if cost < least:
                best, least = place, cost
        self._taken.append(best)
        x, y = round(best.left * measures.cell), round(best.top * measures.cell)
        self.placed.append(Caption((x, y, *size), text, colour))

    def _places(self, beside: Extent, wide: float, high: float, above: bool) -> Iterator[Extent]:
        """Within the view, the best first."""
        cell, view = self._measures.cell, self._view
        wide, high, gap = wide / cell, high / cell, self._measures.look.line(5) / cell
        left, top, right, bottom = beside
        across, along = (right - left + wide) / 2 + gap, max(0, wide - right + left) / 2
        down = ((bottom - top + high) / 2 + gap) * (-1 if above else 1)
        farther = down + (-1 if above else 1)
        for dx, dy in (
            *((0, down), (0, -down), (along, down), (-along, down), (along, -down)),
            *((-along, -down), (across, 0), (-across, 0), (0, farther), (0, -farther)),
        ):
            x = max(view.left, min((left + right - wide) / 2 + dx, view.right - wide))
            y = max(view.top, min((top + bottom - high) / 2 + dy, view.bottom - high))
            yield Extent(x, y, x + wide, y + high)

    def _pieces_in(self, place: Extent) -> Iterator[Extent]:
        for part in self._scene.within(place.grown(0.35), Layer.PIECES)[:_MOST_OBSTACLES]:
            item = part.item
            if isinstance(item, Token) and item.state != "dead" and self._shown(part):
                yield part.extent.grown(0.35 if item.ritual is not None or item.height else 0)
            elif isinstance(item, Link) and item.kind == "engagement":
                (x, y, side), (other_x, other_y, other_side) = item.ends[0], item.ends[-1]
                top = min(y, other_y)
                yield Extent(min(x, other_x), top - 0.7, max(x + side, other_x + other_side), top)

    def _shown(self, part: Part) -> bool:
        return not self._measures.look.players or self._scene.shown_to_players(part)

    def _extent(self, box: QRectF) -> Extent:
        edges = cast(tuple[float, ...], box.getCoords())
        return Extent(*(edge / self._measures.cell for edge in edges))


def _covered(place: Extent, others: Iterable[Extent]) -> float:
    left, top, right, bottom = place
    return sum(
        (min(right, x2) - max(left, x1)) * (min(bottom, y2) - max(top, y1))
        for x1, y1, x2, y2 in others
        if x1 < right and x2 > left and y1 < bottom and y2 > top
    )

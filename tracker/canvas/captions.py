"""Puts names and captions beside what they are about, where they cover least."""

import math
from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Struct
from PySide6.QtCore import QRectF

from tracker.canvas.ink import Measures
from tracker.canvas.scene import Extent, Layer, Part, Scene
from tracker.canvas.theme import WHITE
from tracker.canvas.tokens import box_of
from tracker.display.scene import Link, Token

_MOST_OBSTACLES = 100


class Caption(Struct, frozen=True):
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
        size = measures.pill_size(text)
        best = self._best(self._extent(beside), *size, above)
        self._taken.append(best)
        x, y = round(best.left * measures.cell), round(best.top * measures.cell)
        self.placed.append(Caption((x, y, *size), text, colour))

    def _best(self, beside: Extent, wide: float, high: float, above: bool) -> Extent:
        """Of some places within the view, the first of those that cover least."""
        cell, view = self._measures.cell, self._view
        wide, high, gap = wide / cell, high / cell, self._measures.look.line(5) / cell
        left, top, right, bottom = beside
        across, along = (right - left + wide) / 2 + gap, max(0, wide - right + left) / 2
        down = ((bottom - top + high) / 2 + gap) * (-1 if above else 1)
        farther = down + (-1 if above else 1)
        around = Extent(left - wide, top - high - 1, right + wide, bottom + high + 1)
        # Another caption counts twice as much as a piece.
        obstacles = [*self._taken, *self._taken, *self._pieces_in(around.grown(gap))]
        x0, y0 = (left + right - wide) / 2, (top + bottom - high) / 2
        best, least = (x0, y0), math.inf
        for rank, (dx, dy) in enumerate(
            (
                *((0, down), (0, -down), (along, down), (-along, down), (along, -down)),
                *((-along, -down), (across, 0), (-across, 0), (0, farther), (0, -farther)),
            )
        ):
            if (cost := rank * 0.015) >= least:
                break
            x = max(view.left, min(x0 + dx, view.right - wide))
            y = max(view.top, min(y0 + dy, view.bottom - high))
            if (cost := cost + _covered(x, y, x + wide, y + high, obstacles)) < least:
                best, least = (x, y), cost
        return Extent(*best, best[0] + wide, best[1] + high)

    def _pieces_in(self, place: Extent) -> Iterator[Extent]:
        for part in self._scene.within(place.grown(0.35), Layer.PIECES)[:_MOST_OBSTACLES]:
            item = part.item
            if isinstance(item, Token) and item.state != "dead" and self._shown(part):
                tall = item.ritual is not None or item.height
                yield part.extent.grown(0.35) if tall else part.extent
            elif isinstance(item, Link) and item.kind == "engagement":
                (x, y, side), (other_x, other_y, other_side) = item.ends[0], item.ends[-1]
                top = min(y, other_y)
                yield Extent(min(x, other_x), top - 0.7, max(x + side, other_x + other_side), top)

    def _shown(self, part: Part) -> bool:
        return not self._measures.look.players or self._scene.shown_to_players(part)

    def _extent(self, box: QRectF) -> Extent:
        edges = cast(tuple[float, ...], box.getCoords())
        return Extent(*(edge / self._measures.cell for edge in edges))


def _covered(left: float, top: float, right: float, bottom: float, others: list[Extent]) -> float:
    area = 0.0
    for x1, y1, x2, y2 in others:
        if x1 < right and x2 > left and y1 < bottom and y2 > top:
            area += (min(right, x2) - max(left, x1)) * (min(bottom, y2) - max(top, y1))
    return area

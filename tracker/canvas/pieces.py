"""Draws tokens and links, each from strokes that are worked out once."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any, cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.canvas.ground import draw_underfoot
from tracker.canvas.ink import Ink, Look
from tracker.canvas.links import draw_link_above, draw_link_beneath
from tracker.canvas.scene import Part, Scene, Underfoot, stacking
from tracker.canvas.tokens import draw_token, draw_trimmings
from tracker.display.scene import Link, Token

_MOST_KEPT = 300

_Strokes = list[tuple[Callable[..., object], tuple[object, ...]]]
_Pass = tuple[tuple[object, ...], _Strokes]
"""Strokes, after their height in the pile."""


class _Recorder:
    """Stands in for a painter, and keeps the calls for real ones."""

    def __init__(self) -> None:
        self._strokes: _Strokes = []

    def taken(self) -> _Strokes:
        strokes, self._strokes = self._strokes, []
        return strokes

    def __getattr__(self, name: str) -> Callable[..., None]:
        stroke = getattr(QPainter, name)
        setattr(self, name, record := lambda *args: self._strokes.append((stroke, args)))
        return record


class Pieces:
    """For one look. A piece is drawn again at every frame, or whenever a neighbour moves."""

    def __init__(self, scene: Scene, look: Look) -> None:
        self._scene, self._recorder = scene, _Recorder()
        self._ink = Ink(cast(QPainter, self._recorder), look, QRectF())
        self._recorder.taken()
        self._box_of = lru_cache(_MOST_KEPT)(look.pixels_near)
        self._passes: dict[bytes, list[_Pass]] = {}
        """By a piece's data, which comes again with each round and each undo."""

    def forget(self) -> None:
        self._passes.clear()

    def draw(self, ink: Ink, parts: list[Part]) -> None:
        if ink.due is not None:
            parts = [part for part in parts if ink.due.intersects(self._box_of(part.extent))]
        if ink.look.players:
            parts = [part for part in parts if self._scene.shown_to_players(part)]
        passes = [each for part in parts for each in self._passes_of(part)]
        painter = ink.painter
        for _, strokes in sorted(passes, key=itemgetter(0)):
            for stroke, args in strokes:
                stroke(painter, *args)
        for prize in (part.item for part in parts if isinstance(part.item, Underfoot)):
            if any(_stands_on(part, *prize.square) for part in parts):
                draw_underfoot(ink, prize)

    def _passes_of(self, part: Part) -> list[_Pass]:
        if (known := self._passes.pop(part.order, None)) is not None:
            self._passes[part.order] = known
            return known
        if len(self._passes) >= _MOST_KEPT:
            del self._passes[next(iter(self._passes))]

        def recorded(draw: Callable[..., None], *more: Any) -> _Strokes:
            draw(self._ink, part.item, *more)
            return self._recorder.taken()

        passes: list[_Pass] = []
        if isinstance(part.item, Link):
            passes = [((0,), recorded(draw_link_beneath)), ((2,), recorded(draw_link_above))]
        elif isinstance(part.item, Token):
            height = stacking(part.item)
            passes = [
                ((1, height), recorded(draw_token, part.picture)),
                ((3, height), recorded(draw_trimmings)),
            ]
        self._passes[part.order] = passes
        return passes


def _stands_on(part: Part, x: int, y: int) -> bool:
    if not isinstance(token := part.item, Token):
        return False
    left, top = token.square
    return left <= x < left + token.space and top <= y < top + token.space

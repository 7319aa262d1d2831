"""Draws walls, windows, low obstacles and doors."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPen

from tracker.canvas.fog import FogMask
from tracker.canvas.ink import DOTTED, FLAT, SQUARE, Ink, Look, Measures, disc, through
from tracker.canvas.text import CENTRE, draw_text
from tracker.canvas.theme import CASING, MARKS, faded
from tracker.display.scene import Door, Wall

_STONE, _TIMBER = "#aaa396", "#c08a45"


def draw_walls(ink: Ink, walls: list[Wall], doors: list[Door], veil: FogMask | None) -> None:
    """With a veil, only what touches seen squares."""
    lines: dict[str, list[QLineF]] = {"wall": [], "window": [], "low": []}
    cell = ink.cell
    for wall in walls:
        start, end = wall.points
        for (x1, y1), (x2, y2) in veil.seen_parts(start, end) if veil else [(start, end)]:
            lines[wall.kind].append(QLineF(x1 * cell, y1 * cell, x2 * cell, y2 * cell))
    for kind, pen in _strokes(ink.look):
        if lines[kind]:
            ink.lines(lines[kind], pen)
    for door in doors:
        if not veil or any(veil.seen_parts(door.start, door.end)):
            _draw_door(ink, door)


@lru_cache(maxsize=4)
def _strokes(look: Look) -> list[tuple[str, QPen]]:
    """From the bottom up, each with the kind of wall that it is for."""
    pen = Measures(look, QRectF()).pen
    thick, near = _thickness(look), look.scale >= 12
    shadows = [("wall", pen(faded("#000000", 0.11), thick * n, cap=FLAT)) for n in (3.4, 2.4)]
    return [
        *(shadows if look.detailed else ()),
        ("low", pen(CASING, 7.5, cap=FLAT)),
        ("low", pen(_STONE, 4.5, (2.2, 0.6), FLAT)),
        ("window", pen(CASING, thick + 2, cap=FLAT)),
        ("window", pen("#9fd8ff", thick - 2, cap=FLAT)),
        ("window", pen("#2f6287", 2, cap=FLAT)),
        *([("wall", pen(CASING, thick + 4, cap=SQUARE))] if near else ()),
        ("wall", pen(_STONE if near else look.colours.wall, thick, cap=SQUARE)),
    ]


def _thickness(look: Look) -> float:
    return 7.5 * max(1, look.scale / 48)


def _draw_door(ink: Ink, door: Door) -> None:
    colours, thick = MARKS, _thickness(ink.look)
    colour = colours.magic if door.secret else _TIMBER
    line = QLineF(ink.at(door.start), ink.at(door.end))
    hinge, latch = line.pointAt(0.05), line.pointAt(0.95)
    if door.open:
        ink.polyline((hinge, latch), ink.pen(colour, 1.8, DOTTED))
        leaf = QLineF(hinge, latch)
        leaf.setAngle(leaf.angle() + 65)
        ink.cased(through((hinge, leaf.pointAt(0.8))), colour, 4.5)
    else:
        ink.lines([line], ink.pen(CASING, thick + 5, cap=FLAT))
        ink.lines([QLineF(hinge, latch)], ink.pen(colour, thick + 1, cap=FLAT))
    if door.secret and ink.look.detailed:
        size = ink.look.text
        mark = disc(line.center(), size * 0.7)
        ink.shape(mark, colour, ink.pen(colours.plate, 1))
        draw_text(ink.painter, mark.boundingRect(), "S", size, colours.on_tone, True, CENTRE)

"""Draws walls, windows, low obstacles and doors."""

from PySide6.QtCore import QLineF

from tracker.canvas.fog import FogMask
from tracker.canvas.ink import DOTTED, FLAT, SQUARE, Ink, disc
from tracker.canvas.text import CENTRE, draw_text
from tracker.canvas.theme import faded
from tracker.display.scene import Door, Wall


def draw_walls(
    ink: Ink, walls: list[Wall], doors: list[Door], veil: FogMask | None, cased: bool
) -> None:
    """With a veil, only what touches seen squares. A casing sets walls off from a picture."""
    lines: dict[str, list[QLineF]] = {"wall": [], "window": [], "low": []}
    cell, colours = ink.cell, ink.colours
    for wall in walls:
        start, end = wall.points
        for (x1, y1), (x2, y2) in veil.seen_parts(start, end) if veil else [(start, end)]:
            lines[wall.kind].append(QLineF(x1 * cell, y1 * cell, x2 * cell, y2 * cell))
    width = 5 if ink.look.players else 4
    strokes = [
        ("low", ink.pen(colours.wall, 4.5, DOTTED)),
        ("window", ink.pen(colours.accent, 6, cap=FLAT)),
        ("window", ink.pen(colours.ground, 2, cap=FLAT)),
        ("wall", ink.pen(colours.wall, width, cap=SQUARE)),
    ]
    if cased and ink.look.detailed:
        strokes.insert(0, ("wall", ink.pen(faded(colours.plate, 0.7), width + 2, cap=SQUARE)))
    for kind, pen in strokes:
        if lines[kind]:
            ink.lines(lines[kind], pen)
    for door in doors:
        if not veil or any(veil.seen_parts(door.start, door.end)):
            _draw_door(ink, door)


def _draw_door(ink: Ink, door: Door) -> None:
    colours = ink.colours
    colour = colours.magic if door.secret else colours.door
    line = QLineF(ink.at(door.start), ink.at(door.end))
    hinge, latch = line.pointAt(0.05), line.pointAt(0.95)
    if door.open:
        ink.polyline((hinge, latch), ink.pen(colour, 1.8, DOTTED))
        leaf = QLineF(hinge, latch)
        leaf.setAngle(leaf.angle() + 65)
        ink.polyline((hinge, leaf.pointAt(0.8)), ink.pen(colour, 4))
    else:
        ink.lines([line], ink.pen(colours.plate, 9, cap=FLAT))
        ink.lines([QLineF(hinge, latch)], ink.pen(colour, 7, cap=FLAT))
    if door.secret and ink.look.detailed:
        size = ink.look.text
        mark = disc(line.center(), size * 0.7)
        ink.shape(mark, colour, ink.pen(colours.plate, 1))
        draw_text(ink.painter, mark.boundingRect(), "S", size, colours.on_tone, True, CENTRE)

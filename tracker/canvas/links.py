"""Draws the relations between creatures, each with a shape of its own."""

import math
from collections.abc import Iterable
from itertools import combinations

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from tracker.canvas.ink import DOTTED, FLAT, Ink, between, centred, polygon, rounded, through
from tracker.canvas.theme import CASING, MARKS, faded
from tracker.display.scene import Link

TETHER, SHIELD = "mdi6.sword-cross", "mdi6.shield"

_EMBLEMS = {
    "bind": ("mdi6.link-variant", MARKS.magic, 0.8),
    "grapple": ("mdi6.hand-back-right", MARKS.danger, 0.0),
    "disregard": ("mdi6.eye-off", MARKS.muted, -0.8),
    "aim": ("mdi6.crosshairs-gps", MARKS.good, 0.0),
}
"""With how far aside each lies, as two creatures can have several links at once."""


def draw_link_beneath(ink: Ink, link: Link) -> None:
    """The part of a link that the tokens lie on."""
    boxes = [ink.box(end) for end in link.ends]
    line = through((boxes[0].center(), boxes[-1].center()))
    match link.kind:
        case "back-to-back":
            huddle = _huddle(ink, boxes)
            ink.shape(huddle, faded(MARKS.teal, 0.45))
            ink.cased(huddle, MARKS.teal, 4)
        case "flank":
            # There may be dozens, and their ends lie under tokens.
            straight = [QLineF(boxes[0].center(), boxes[-1].center())]
            ink.lines(straight, ink.pen(CASING, 6, cap=FLAT))
            ink.lines(straight, ink.pen(MARKS.gold, 3, cap=FLAT))
        case "bind":
            ink.cased(line, MARKS.magic, 7)
        case "grapple":
            ink.cased(line, MARKS.danger, 13)
        case "disregard":
            ink.cased(line, MARKS.muted, 3, DOTTED)
        case "aim":
            ink.cased(line, MARKS.good, 2, (7, 3, 0.01, 3))


def draw_link_above(ink: Ink, link: Link) -> None:
    """The mark that names a link."""
    if ink.look.scale < 12:
        return
    start, end = ink.box(link.ends[0]), ink.box(link.ends[-1])
    size = min(max(ink.cell * 0.52, 13 * ink.look.ratio), 34 * ink.look.ratio)
    match link.kind:
        case "flank":
            middle = centred((start.center() + end.center()) / 2, ink.cell, ink.cell)
            for flanker in (start, end):
                _draw_jaw(ink, ink.box(link.on) if link.on else middle, flanker.center())
        case "engagement":
            _draw_tether(ink, start, end, size)
        case "back-to-back":
            line = QLineF(start.center(), ink.box(link.ends[1]).center())
            place = line.center() + _upwards(line) * (ink.cell * 0.62)
            ink.emblem(place, size * 1.1, SHIELD, MARKS.teal)
            ink.emblem(place, size * 0.45, SHIELD, MARKS.text)
        case _:
            icon, colour, aside = _EMBLEMS[link.kind]
            line = between(start, end)
            place = line.p2() if link.kind == "aim" else line.center()
            ink.badge(place - _upwards(line) * aside * size, size * 0.85, icon, colour)


def _draw_jaw(ink: Ink, victim: QRectF, flanker: QPointF) -> None:
    """Half of the pincer: an arc that grips the flanked creature, with a tooth."""
    angle = round(QLineF(victim.center(), flanker).angle())
    # A square token's corners lie farther out than its sides.
    corner = abs(math.sin(math.radians(2 * angle)))
    radius = victim.width() * (0.5 + 0.07 * corner) + ink.cell * 0.04

    def draw(ink: Ink, centre: QPointF) -> None:
        def at(distance: float, turn: float) -> QPointF:
            return centre + QLineF.fromPolar(distance, angle + turn).p2()

        thick, tooth = ink.cell * 0.13, math.degrees(ink.cell * 0.09 / radius)
        turns = range(-52, 53, 8)

        def edge(side: int, turns: Iterable[float]) -> list[QPointF]:
            return [at(radius + side * thick * (1 - (n / 60) ** 2) * 0.6, n) for n in turns]

        jaw = edge(-1, [*(n for n in reversed(turns) if n > tooth), tooth])
        jaw += [at(radius - ink.cell * 0.24, 0)]
        jaw += edge(-1, [-tooth, *(n for n in reversed(turns) if n < -tooth)])
        ink.solid(polygon([*edge(1, turns), *jaw]), MARKS.gold)

    if victim.width() > 300:
        draw(ink, victim.center())
    else:
        ink.stamp_about(victim.center(), radius + ink.cell * 0.15, ("jaw", angle, radius), draw)


def _draw_tether(ink: Ink, start: QRectF, end: QRectF, size: float) -> None:
    """It arches over the two, so that it shows between neighbours, and points at the engaged."""
    direct = QLineF(start.center(), end.center())
    up = _upwards(direct)
    first = start.center() + up * (start.width() * 0.42)
    last = end.center() + up * (end.width() * 0.42)
    rise, along = up * (ink.cell * 0.95), (direct.p2() - direct.p1()) * 0.12
    taller = up * min(ink.cell, max(0.0, end.width() - start.width()) * 0.42)
    arch = QPainterPath(first)
    arch.cubicTo(first + rise + taller + along, last + rise - along, last)
    head = ink.cell * 0.34
    shaft = [arch.pointAtPercent(step / 18) for step in range(17)]
    ink.cased(through(shaft), MARKS.teal, 4)
    ink.arrowhead(QLineF(arch.pointAtPercent(0.85), last), MARKS.teal, head)
    ink.badge(arch.pointAtPercent(0.38), size, TETHER, MARKS.teal)


def _upwards(line: QLineF) -> QPointF:
    """One pixel across a line: up the map, or else to the left."""
    if not line.length():
        return QPointF(0, -1)
    across = QPointF(-line.dy(), line.dx()) / line.length()
    return -across if (across.y(), across.x()) > (0, 0) else across


def _huddle(ink: Ink, boxes: list[QRectF]) -> QPainterPath:
    """One outline round a whole group."""
    grow = ink.cell * 0.13
    stroker = QPainterPathStroker()
    stroker.setWidth(ink.cell + 2 * grow)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    whole = QPainterPath()
    for box in boxes:
        whole |= rounded(box.adjusted(-grow, -grow, grow, grow), box.width() / 2 + grow)
    for one, other in combinations(boxes, 2):
        whole |= stroker.createStroke(through((one.center(), other.center())))
    return whole.simplified()

"""Draws the relations between creatures, each with a shape of its own."""

from functools import partial
from itertools import combinations

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from tracker.canvas.ink import DOTTED, FLAT, Ink, between, polygon, rounded
from tracker.canvas.theme import faded
from tracker.display.scene import Link


def draw_link_beneath(ink: Ink, link: Link) -> None:
    """The part of a link that the tokens lie on."""
    colours = ink.colours
    boxes = [ink.box(end) for end in link.ends]
    centres = (boxes[0].center(), boxes[-1].center())
    match link.kind:
        case "back-to-back":
            ink.shape(_huddle(ink, boxes), faded(colours.teal, 0.25), ink.pen(colours.teal, 2.2))
        case "flank":
            ink.lines([QLineF(*centres)], ink.pen(faded(colours.gold, 0.85), 2.2, (2.8, 1.4), FLAT))
        case "engagement":
            ink.polyline(centres, ink.pen(colours.teal, 3))
        case "bind":
            ink.polyline(centres, ink.pen(colours.magic, 8))
            ink.polyline(centres, ink.pen(colours.plate, 3))
        case "grapple":
            ink.polyline(centres, ink.pen(faded(colours.danger, 0.7), 14))
        case "disregard":
            ink.polyline(centres, ink.pen(colours.muted, 3, DOTTED))
        case "aim":
            ink.polyline(centres, ink.pen(colours.good, 1.8, (7, 3, 0.01, 3)))


def draw_link_above(ink: Ink, link: Link) -> None:
    """The emblem that names a link."""
    if link.kind == "back-to-back" or not ink.look.detailed:
        return
    colours = ink.colours
    start, end = ink.box(link.ends[0]), ink.box(link.ends[-1])
    line = between(start, end)
    if link.kind == "flank":
        for point, turn in ((line.p1(), 0), (line.p2(), 180)):
            angle = round(line.angle() + turn) % 360
            draw = partial(_draw_flank_point, angle=angle)
            ink.stamp_about(point, ink.cell * 0.25, ("flank point", angle), draw)
        return
    icon, colour = {
        "engagement": ("mdi6.sword-cross", colours.teal),
        "bind": ("mdi6.link-variant", colours.magic),
        "grapple": ("mdi6.hand-back-right", colours.danger),
        "disregard": ("mdi6.eye-off", colours.muted),
        "aim": ("mdi6.crosshairs-gps", colours.good),
    }[link.kind]
    size = min(ink.cell * 0.42, 30 * ink.look.ratio)
    place = line.p2() if link.kind == "aim" else line.center()
    # Two creatures can have several links at once, so each kind has its own place.
    aside = {"bind": 0.8, "disregard": -0.8}.get(link.kind, 0) * size
    across = _across(line)
    if abs(across.y()) > abs(across.x()):
        # Side by side their names are just below the line, so every place is above it.
        across = QPointF(0, -1)
        aside = {"bind": 0.8, "disregard": 0.4, "aim": 1.0}.get(link.kind, 0) * size
    if link.kind != "aim" and abs(start.center().x() - end.center().x()) < ink.cell * 0.75:
        place += QPointF(ink.cell * 0.5, size * 0.4)  # Clear of the upper token's label.
    ink.badge(place + across * aside, size, icon, colour)


def _draw_flank_point(ink: Ink, point: QPointF, angle: int) -> None:
    """A wedge at a flanker's rim that points at the creature between them."""
    size = ink.cell * 0.15
    inward = QLineF.fromPolar(size * 1.5, angle).translated(point)
    wing = _across(inward) * size
    wedge = polygon((inward.p2(), point + wing, point - wing))
    ink.shape(wedge, ink.colours.gold, ink.pen(ink.colours.plate, 1))


def _across(line: QLineF) -> QPointF:
    return QPointF(-line.dy(), line.dx()) / (line.length() or 1)


def _huddle(ink: Ink, boxes: list[QRectF]) -> QPainterPath:
    """One outline round a whole group."""
    grow = ink.cell * 0.03
    stroker = QPainterPathStroker()
    stroker.setWidth(ink.cell + 2 * grow)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    whole = QPainterPath()
    for box in boxes:
        whole |= rounded(box.adjusted(-grow, -grow, grow, grow), box.width() / 2 + grow)
    for one, other in combinations(boxes, 2):
        spine = QPainterPath(one.center())
        spine.lineTo(other.center())
        whole |= stroker.createStroke(spine)
    return whole

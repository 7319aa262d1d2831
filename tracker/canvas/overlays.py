"""Draws previews, selections and pointers, afresh on every frame."""

from collections.abc import Iterable

import msgspec
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from tracker.canvas.ink import DASHED, DOTTED, Ink, between, centred, disc, polygon, rounded
from tracker.canvas.regions import fill_squares
from tracker.canvas.text import CENTRE, draw_text
from tracker.canvas.theme import faded
from tracker.canvas.tokens import draw_name, draw_token
from tracker.display.overlays import (
    Arrow,
    Box,
    CoverLines,
    Cursor,
    Ghost,
    Overlay,
    Ping,
    Rings,
    Route,
    Ruler,
    Shade,
    Sketch,
)
from tracker.display.scene import Point, Square, Tone

# Each shade's tone, and the opacity of its fill and of its edge, from the bottom up.
_SHADES: dict[str, tuple[Tone, float, float]] = {
    "double": ("accent", 0.06, 0.35),
    "move": ("accent", 0.12, 0.75),
    "threat": ("danger", 0.13, 0.6),
    "template": ("magic", 0.28, 1),
    "brush": ("muted", 0.25, 1),
    "flank": ("gold", 0.12, 0.9),
}
_LAYERS = (Rings, Cursor, Ghost, CoverLines, Arrow, Sketch, Box, Route, Ruler, Ping)


def in_order(overlays: Iterable[Overlay]) -> list[Overlay]:
    """From the bottom up, whatever their names and whenever they were set."""

    def height(overlay: Overlay) -> tuple[int, int, bytes]:
        if isinstance(overlay, Shade):
            return 0, list(_SHADES).index(overlay.kind), b""
        return 1, _LAYERS.index(type(overlay)), msgspec.json.encode(overlay)

    return sorted(overlays, key=height)


def draw_overlay_beneath(ink: Ink, overlay: Overlay) -> None:
    """The part of an overlay that the tokens lie on."""
    if isinstance(overlay, Shade):
        _draw_shade(ink, overlay)
    elif isinstance(overlay, Route):
        colour = ink.colours.tone(overlay.tone)
        walked = [_centre(ink, overlay, square) for square in overlay.walked]
        if walked:
            ink.polyline(walked, ink.pen(faded(colour, 0.6), 3))
            ink.shape(disc(walked[0], ink.look.line(5)), colour)
        planned = (_centre(ink, overlay, square) for square in overlay.planned)
        ink.polyline(planned, ink.pen(colour, 3, DASHED))


def draw_overlay_above(ink: Ink, overlay: Overlay) -> None:
    colours = ink.colours
    match overlay:
        case Route():
            _draw_route(ink, overlay)
        case Arrow():
            line = between(ink.box(overlay.start), ink.box(overlay.end), 0.36)
            ink.arrow(line, ink.pen(colours.tone(overlay.tone), 3.5))
            ink.pill(ink.box(overlay.end), overlay.text)
        case CoverLines():
            for ends in overlay.blocked:
                ink.polyline(map(ink.at, ends), ink.pen(colours.danger, 2, DASHED))
            for ends in overlay.clear:
                ink.polyline(map(ink.at, ends), ink.pen(colours.good, 2))
        case Ruler() if overlay.points:
            _draw_dotted_line(ink, overlay.points, colours.gold)
            size = ink.look.line(16)
            ink.pill(centred(ink.at(overlay.points[-1]), size, size), overlay.text)
        case Sketch():
            _draw_dotted_line(ink, overlay.points, colours.tone(overlay.tone))
        case Box():
            colour = colours.tone(overlay.tone)
            box = QRectF(ink.at(overlay.start), ink.at(overlay.end)).normalized()
            ink.painter.fillRect(box.toRect(), faded(colour, 0.12))
            corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()
            ink.shape(polygon(corners), None, ink.pen(colour, 2))
            ink.pill(centred(ink.at(overlay.end), 12, 12), overlay.text)
        case Rings():
            _draw_rings(ink, overlay)
        case Cursor():
            frame = rounded(ink.box((*overlay.square, 1)), ink.cell * 0.08)
            ink.shape(frame, None, ink.pen(colours.plate, 4.5))
            ink.shape(frame, None, ink.pen(colours.text, 2, DOTTED))
        case Ghost():
            draw_token(ink, overlay.token, opacity=0.55)
            ink.painter.setOpacity(0.55)
            draw_name(ink, overlay.token)
            ink.painter.setOpacity(1)
        case Ping():
            centre = ink.box((*overlay.square, 1)).center()
            size = max(ink.cell, 32 * ink.look.ratio)
            for radius, opacity in ((0.6, 1), (0.9, 0.65), (1.2, 0.35)):
                pen = QPen(faded(colours.gold, opacity), 4 * ink.look.ratio)
                ink.shape(disc(centre, size * radius), None, pen)


def _draw_shade(ink: Ink, shade: Shade) -> None:
    tone, fill, edge = _SHADES[shade.kind]
    colour = ink.colours.tone(tone)
    pen = ink.pen(faded(colour, edge), 1.4)
    if shade.kind != "flank":
        fill_squares(ink, shade.squares, faded(colour, fill), pen)
        return

    def mark(ink: Ink) -> None:
        box = ink.box((0, 0, 1))
        ink.shape(disc(box.center(), ink.cell * 0.3), faded(colour, fill), pen)
        if ink.look.detailed:
            draw_text(ink.painter, box, "+2", ink.look.text, colour, True, CENTRE)

    made, cell = ink.sprite("flank", ink.cell, ink.cell, mark), ink.cell
    for x, y in shade.squares:
        ink.painter.drawPixmap(x * cell, y * cell, made)


def _centre(ink: Ink, route: Route, square: Square) -> QPointF:
    return ink.box((*square, route.side)).center()


def _draw_route(ink: Ink, route: Route) -> None:
    colours = ink.colours
    colour = colours.tone(route.tone)
    for square in route.waypoints:
        dot = disc(_centre(ink, route, square), ink.look.line(5))
        ink.shape(dot, colours.plate, ink.pen(colour, 2.5))
    for provocation in route.provocations:
        box = ink.box((*provocation.square, route.side))
        size = ink.cell * 0.36
        # Where the mover still stands, the mark keeps clear of its face.
        standing = route.planned[:1] == (provocation.square,)
        place = box.topLeft() + QPointF(size, size) * 0.3 if standing else box.center()
        for foe in provocation.foes:
            line = between(ink.box(foe), centred(place, size * 1.2, size * 1.2))
            ink.arrow(line, ink.pen(colours.danger, 2.5))
        ink.badge(place, size, "mdi6.exclamation-thick", colours.danger)
    if not route.planned:
        return
    end = ink.box((*route.planned[-1], route.side))
    if len(route.planned) > 1:
        ring = colours.gold if route.bonus else colour
        landing = disc(end.center(), end.width() / 2 - ink.cell * 0.09)
        ink.shape(
            landing, faded(colours.ground, 1 if route.bonus else 0.3), ink.pen(ring, 2.2, DASHED)
        )
        draw_text(ink.painter, end, route.bonus, round(ink.look.text * 1.2), ring, True, CENTRE)
    ink.pill(end, route.text)


def _draw_dotted_line(ink: Ink, points: tuple[Point, ...], colour: str) -> None:
    ink.polyline(map(ink.at, points), ink.pen(colour, 3))
    edge = ink.pen(ink.colours.plate, 1)
    for point in points:
        ink.shape(disc(ink.at(point), 4.5 * ink.look.ratio), colour, edge)


def _draw_rings(ink: Ink, rings: Rings) -> None:
    """A big space gets no sprite, which would be nearly all empty."""
    cell, pen = ink.cell, ink.pen(ink.colours.tone(rings.tone), 2.5)
    margin = round(cell * 0.03 + pen.widthF()) + 1

    def draw(ink: Ink) -> None:
        _draw_brackets(ink, ink.box((0, 0, 1), -0.03).translated(margin, margin), pen)

    made = ink.sprite(("brackets", rings.tone), cell + 2 * margin, cell + 2 * margin, draw)
    for x, y, side in rings.spaces:
        if side == 1:
            ink.painter.drawPixmap(x * cell - margin, y * cell - margin, made)
        elif (box := ink.box((x, y, side), -0.03)).intersects(ink.bounds):
            _draw_brackets(ink, box, pen)


def _draw_brackets(ink: Ink, box: QRectF, pen: QPen) -> None:
    arm = ink.cell * 0.22
    for x, dx in ((box.left(), arm), (box.right(), -arm)):
        for y, dy in ((box.top(), arm), (box.bottom(), -arm)):
            ink.polyline((QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)), pen)

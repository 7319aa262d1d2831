"""Draws previews, selections and pointers."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPen

from tracker.canvas.captions import Captions
from tracker.canvas.faces import BOLT
from tracker.canvas.ink import (
    DASHED,
    DOTTED,
    Ink,
    Measures,
    between,
    centred,
    disc,
    polygon,
    rounded,
    through,
)
from tracker.canvas.regions import bounds_of, edges_of, fill_squares, hatch, outline_squares
from tracker.canvas.scene import ALL, Extent, Scene, around, around_spaces, token_extent
from tracker.canvas.text import CENTRE, draw_text
from tracker.canvas.theme import CASING, MARKS, WHITE, energy_colour, faded
from tracker.canvas.tokens import draw_token, draw_trimmings
from tracker.display.overlays import (
    PROSPECTS,
    Arrow,
    Box,
    CoverLines,
    Cursor,
    Daub,
    Ghost,
    Legend,
    Names,
    Overlay,
    Ping,
    Rings,
    Route,
    Ruler,
    Shade,
    Sketch,
)
from tracker.display.scene import Point, Square


class _Style(NamedTuple):
    colour: str
    opacity: float
    inset: float
    """In line widths, so that outlines along one edge lie side by side."""
    dashed: bool = False
    slant: int = 0


_SHADES = {  # from the bottom up
    "double": _Style(MARKS.accent, 0.04, 0, dashed=True),
    "move": _Style(MARKS.accent, 0.12, 0),
    "threat": _Style(MARKS.danger, 0.3, 1.4, slant=1),
    "template": _Style(MARKS.magic, 0.3, 2.8),
    "brush": _Style(WHITE, 0.2, 0),
    "flank": _Style(MARKS.gold, 0.3, 0),
}
_LAYERS = (
    Rings,
    Names,
    Cursor,
    Ghost,
    CoverLines,
    Arrow,
    Sketch,
    Daub,
    Box,
    Route,
    Ruler,
    Ping,
    Legend,
)
_MOST_NAMED = 4
_ROUND_CREATURES = ("double", "move", "threat")
"""The shades that creatures make holes in. Those get no outline."""


def in_order(overlays: Iterable[Overlay]) -> list[Overlay]:
    """From the bottom up, whatever their names and whenever they were set."""

    def height(overlay: Overlay) -> tuple[int, int, bytes]:
        if isinstance(overlay, Shade):
            return 0, list(_SHADES).index(overlay.kind), b""
        return 1, _LAYERS.index(type(overlay)), msgspec.json.encode(overlay)

    return sorted(overlays, key=height)


def is_a_prospect(overlay: Overlay) -> bool:
    """Whether it shades movement, threat or flanking squares."""
    return isinstance(overlay, Shade) and overlay.kind in PROSPECTS


def extent_of_overlay(overlay: Overlay) -> Extent:
    """Where it lies, without its words."""
    match overlay:
        case Shade():
            return Extent(*edges_of(overlay.squares))
        case Route():
            foes = [foe for each in overlay.provocations for foe in each.foes]
            squares = (*overlay.planned, *overlay.walked)
            return around_spaces([*((x, y, overlay.side) for x, y in squares), *foes])
        case Arrow():
            return around_spaces((overlay.start, overlay.end))
        case Rings() | Names():
            return around_spaces(overlay.spaces)
        case CoverLines():
            return around([end for line in (*overlay.clear, *overlay.blocked) for end in line])
        case Cursor():
            return around([overlay.square], 1)
        case Ghost():
            return token_extent(overlay.token)
        case _:
            return ALL


def draw_overlay_beneath(ink: Ink, overlay: Overlay) -> None:
    """The part of an overlay that the tokens lie on."""
    if isinstance(overlay, Shade):
        _draw_shade(ink, overlay)
    elif isinstance(overlay, Rings):
        _draw_rings(ink, overlay)  # Above, they would cover the tokens' numbers.
    elif isinstance(overlay, Route):
        colour = _route_colour(overlay)
        walked = [_centre(ink, overlay, square) for square in overlay.walked]
        if walked:
            ink.cased(through(walked), MARKS.muted, 2.5)
            ink.solid(disc(walked[0], ink.look.line(4)), MARKS.muted)
        planned = [_centre(ink, overlay, square) for square in overlay.planned]
        if len(planned) > 1:
            last = QLineF(*planned[-2:])
            last.setLength(max(1, last.length() - ink.cell * 0.42 * overlay.side))
            ink.cased(through([*planned[:-1], last.pointAt(0.6)]), colour, 3.2, (1.2, 1.8))
            ink.arrowhead(last, colour, ink.cell * 0.32)


def draw_overlay_above(ink: Ink, overlay: Overlay) -> None:
    match overlay:
        case Route():
            _draw_route(ink, overlay)
        case Arrow():
            line = between(ink.box(overlay.start), ink.box(overlay.end), 0.36)
            ink.arrow(line, MARKS.tone(overlay.tone), 3.5)
        case CoverLines():
            for ends in overlay.blocked:
                ink.cased(through(map(ink.at, ends)), MARKS.danger, 2, DASHED)
            for ends in overlay.clear:
                ink.cased(through(map(ink.at, ends)), MARKS.good, 2)
        case Ruler():
            _draw_dotted_line(ink, overlay.points, MARKS.gold)
        case Sketch():
            _draw_dotted_line(ink, overlay.points, MARKS.tone(overlay.tone))
        case Daub():
            points, pen = list(map(ink.at, overlay.points)), ink.pen(faded(WHITE, 0.4), 1)
            pen.setWidthF(overlay.width * ink.cell)
            ink.shape(through(points), None, pen)
            ink.cased(disc(points[-1], overlay.width * ink.cell / 2), WHITE, 1.5)
        case Box():
            colour = MARKS.tone(overlay.tone)
            box = QRectF(ink.at(overlay.start), ink.at(overlay.end)).normalized()
            ink.painter.fillRect(box.toRect(), faded(colour, 0.12))
            corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()
            ink.cased(polygon(corners), colour, 2)
        case Cursor():
            ink.cased(rounded(ink.box((*overlay.square, 1)), ink.cell * 0.08), WHITE, 2, DOTTED)
        case Ghost():
            draw_token(ink, overlay.token, opacity=0.55)
            ink.painter.setOpacity(0.55)
            draw_trimmings(ink, overlay.token)
            ink.painter.setOpacity(1)
        case Ping():
            centre = ink.box((*overlay.square, 1)).center()
            size = max(ink.cell, 32 * ink.look.ratio)
            for radius, width in ((0.6, 5), (0.9, 3.5), (1.2, 2)):
                for colour, more in ((CASING, 3), (MARKS.gold, 0)):
                    pen = QPen(faded(colour, 1), (width + more) * ink.look.ratio)
                    ink.shape(disc(centre, size * radius), None, pen)


def caption_overlay(captions: Captions, ink: Measures, scene: Scene, overlay: Overlay) -> None:
    """An overlay's words, and the names of those whom it points at."""
    dot = ink.look.line(16)
    match overlay:
        case Route() if overlay.planned:
            end = ink.box((*overlay.planned[-1], overlay.side))
            for square in overlay.planned[-8:]:
                captions.avoid(ink.box((*square, overlay.side), 0.25))
            captions.put(end, overlay.text, MARKS.gold if overlay.bonus else WHITE)
        case Arrow():
            colour = MARKS.tone(overlay.tone)
            # In a shared square, a blow from outside is at whoever is passing through.
            there, passing = scene.tokens_in(overlay.end), overlay.start != overlay.end
            target = [part for part in there if (part in scene.acting) == passing] or there
            if not captions.name(target[:1], overlay.text, colour):
                captions.put(ink.box(overlay.end), overlay.text, colour)
        case Ruler() if overlay.points:
            captions.put(centred(ink.at(overlay.points[-1]), dot, dot), overlay.text, MARKS.gold)
        case Box():
            captions.put(centred(ink.at(overlay.end), dot, dot), overlay.text)
        case Shade() if overlay.text and overlay.squares:
            captions.put(bounds_of(ink, overlay.squares), overlay.text, _colour(overlay), True)
        case Rings() | Names() if len(overlay.spaces) <= _MOST_NAMED:
            for space in overlay.spaces:
                captions.name(scene.tokens_in(space)[:_MOST_NAMED])


def _colour(shade: Shade) -> str:
    return energy_colour(shade.energy) if shade.energy else _SHADES[shade.kind].colour


def _route_colour(route: Route) -> str:
    return WHITE if route.tone == "accent" else MARKS.tone(route.tone)


def _draw_shade(ink: Ink, shade: Shade) -> None:
    style, colour = _SHADES[shade.kind], _colour(shade)
    if shade.kind != "flank":
        fill = hatch(ink, colour, style.opacity, style.slant) if style.slant else None
        fill_squares(ink, shade.squares, fill or faded(colour, style.opacity))
        holes = shade.kind not in _ROUND_CREATURES
        outline_squares(ink, shade.squares, colour, style.inset, style.dashed, holes)
        return

    def mark(ink: Ink) -> None:
        box = ink.box((0, 0, 1))
        ring = disc(box.center(), ink.cell * 0.35)
        ink.shape(ring, faded(CASING, 0.6))
        ink.cased(ring, colour, 2)
        if ink.look.detailed:
            draw_text(ink.painter, box, "+2", ink.look.text, colour, True, CENTRE)

    made, cell = ink.sprite("flank", ink.cell, ink.cell, mark), ink.cell
    for x, y in shade.squares:
        ink.painter.drawPixmap(x * cell, y * cell, made)


def _centre(ink: Ink, route: Route, square: Square) -> QPointF:
    return ink.box((*square, route.side)).center()


def _draw_route(ink: Ink, route: Route) -> None:
    for square in route.waypoints:
        ink.solid(disc(_centre(ink, route, square), ink.look.line(5)), _route_colour(route))
    size = max(ink.cell * 0.58, 14 * ink.look.ratio)
    for provocation in route.provocations:
        box = ink.box((*provocation.square, route.side))
        # Where the mover still stands, the bolt keeps clear of its face.
        standing = route.planned[:1] == (provocation.square,)
        place = box.topLeft() + QPointF(size, size) * 0.15 if standing else box.center()
        for foe in provocation.foes:
            ink.arrow(between(ink.box(foe), centred(place, size * 1.2, size * 1.2)), MARKS.gold, 3)
        ink.badge(place, size, BOLT, MARKS.gold)
    if len(route.planned) > 1:
        end = ink.box((*route.planned[-1], route.side))
        ring = MARKS.gold if route.bonus else _route_colour(route)
        landing = disc(end.center(), end.width() / 2 - ink.cell * 0.1)
        if route.bonus:
            ink.shape(landing, faded(CASING, 0.7))
            draw_text(ink.painter, end, route.bonus, round(ink.look.text * 1.2), ring, True, CENTRE)
        ink.cased(landing, ring, 2)


def _draw_dotted_line(ink: Ink, points: tuple[Point, ...], colour: str) -> None:
    ink.cased(through(map(ink.at, points)), colour, 3)
    for point in points:
        ink.solid(disc(ink.at(point), 4 * ink.look.ratio), colour)


def _draw_rings(ink: Ink, rings: Rings) -> None:
    """A big space gets no sprite, which would be nearly all empty."""
    cell, colour = ink.cell, MARKS.tone(rings.tone)
    margin = round(cell * 0.06 + ink.look.line(4)) + 1

    def draw(ink: Ink) -> None:
        _draw_brackets(ink, ink.box((0, 0, 1), -0.06).translated(margin, margin), colour)

    made = ink.sprite(("brackets", rings.tone), cell + 2 * margin, cell + 2 * margin, draw)
    for x, y, side in rings.spaces:
        if side == 1:
            ink.painter.drawPixmap(x * cell - margin, y * cell - margin, made)
        elif (box := ink.box((x, y, side), -0.06)).intersects(ink.bounds):
            _draw_brackets(ink, box, colour)


def _draw_brackets(ink: Ink, box: QRectF, colour: str) -> None:
    arm = ink.cell * 0.22
    for x, dx in ((box.left(), arm), (box.right(), -arm)):
        for y, dy in ((box.top(), arm), (box.bottom(), -arm)):
            corner = QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)
            ink.cased(through(corner), colour, 2.5)

"""Draws what spells leave on the map, each look in a colour and a pattern of its own."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QBrush

from tracker.canvas.fog import FogMask
from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import FLAT, Ink, disc, through
from tracker.canvas.regions import fill_squares, hatch, outline_squares
from tracker.canvas.scene import LABEL_SQUARES, overhang
from tracker.canvas.theme import CASING, MARKS, WHITE, blend, energy_colour, faded
from tracker.display.scene import Area, Wall, ZoneLook

_PERIOD = 2  # squares


def _icons(name: str, ink: Ink, colour: str) -> None:
    for x, y, size in ((0.5, 0.5, 0.62), (1.5, 1.5, 0.62), (1.45, 0.55, 0.3), (0.55, 1.45, 0.3)):
        draw_icon(ink.painter, name, ink.at((x, y)), ink.cell * size, colour)


def _billows(ink: Ink, colour: str) -> None:
    puffs = (0.4, 0.5, 0.5), (1.0, 0.75, 0.42), (1.6, 1.5, 0.55), (0.7, 1.6, 0.36), (1.7, 0.3, 0.3)
    for x, y, radius in puffs:
        for dx in (-_PERIOD, 0, _PERIOD):
            for dy in (-_PERIOD, 0, _PERIOD):
                ink.shape(disc(ink.at((x + dx, y + dy)), ink.cell * radius), faded(colour, 0.45))


def _strands(ink: Ink, colour: str) -> None:
    rim = (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)
    pen, middle = ink.pen(colour, 1.6), ink.at((1, 1))
    spokes = [QLineF(middle, ink.at(point)) for point in rim]
    ink.lines(spokes, pen)
    for reach in (0.3, 0.62, 0.95):
        ink.polyline((s.pointAt(reach * ink.cell / s.length()) for s in spokes), pen)


def _lattice(ink: Ink, colour: str) -> None:
    pen = ink.pen(colour, 1.6)
    for n in range(-2, 3):
        for top, bottom in ((n, n + 2), (n + 2, n)):
            ink.polyline((ink.at((top, 0)), ink.at((bottom, 2))), pen)


class _Style(NamedTuple):
    colour: str
    wash: float
    pattern: Callable[[Ink, str], None] | str
    """A drawing of two squares by two, or an icon."""
    ground: str = ""
    """The colour of the wash, if it is another."""


_STYLES: dict[ZoneLook, _Style] = {
    "magic": _Style(MARKS.magic, 0.22, "mdi6.star-four-points"),
    "fog": _Style("#dfe5ec", 0.5, _billows, "#aab3bf"),
    "poison": _Style("#c3dc5a", 0.42, _billows, "#7d9a2e"),
    "web": _Style(WHITE, 0.25, _strands, "#6c7380"),
    "fire": _Style("#ffb347", 0.5, "mdi6.fire", "#d8431a"),
    "ice": _Style("#d4f3ff", 0.45, "mdi6.snowflake", "#58b4e0"),
    "force": _Style(energy_colour("force"), 0.22, _lattice),
    "stone": _Style("#c2bbae", 0.55, "mdi6.wall", "#6f6a61"),
    "thorns": _Style("#9ccf5a", 0.5, "mdi6.grass", "#27481b"),
    "darkness": _Style("#8f7fc4", 0.72, "mdi6.moon-waning-crescent", "#0b0716"),
    "light": _Style("#fff0a8", 0.26, "mdi6.white-balance-sunny"),
    "grease": _Style("#e0c25a", 0.5, "mdi6.water", "#4a3b12"),
    "wind": _Style("#c8f0e8", 0.16, "mdi6.weather-windy"),
    "storm": _Style(energy_colour("electricity"), 0.45, "mdi6.weather-lightning", "#39425c"),
    "blades": _Style("#dfe5ec", 0.35, "mdi6.shuriken", "#8a3038"),
    "silence": _Style("#9fb6d9", 0.2, "mdi6.volume-off"),
    "tentacles": _Style("#c78be0", 0.55, "mdi6.jellyfish", "#1c0f26"),
    "swarm": _Style("#e0b070", 0.4, "mdi6.bug", "#3c2a14"),
    "water": _Style("#9fd8ff", 0.45, "mdi6.waves", "#256c9c"),
    "ward": _Style(MARKS.good, 0.14, "mdi6.shield-outline"),
}


def _texture(ink: Ink, look: ZoneLook) -> QBrush:
    colour, wash, pattern, ground = _STYLES[look]

    def draw(ink: Ink) -> None:
        ink.painter.fillRect(ink.bounds, faded(ground or colour, wash))
        ink.painter.setOpacity(0.7)
        if ink.look.scale >= 12:
            (partial(_icons, pattern) if isinstance(pattern, str) else pattern)(ink, colour)

    return QBrush(ink.sprite(("zone", look), _PERIOD * ink.cell, _PERIOD * ink.cell, draw))


def draw_zones(ink: Ink, areas: list[Area], veil: FogMask | None) -> None:
    """Every outline and name tops every pattern. A muted area is one that players do not see."""
    seen = [
        (area, squares)
        for area in areas
        if (squares := tuple(s for s in area.squares if veil.seen(*s)) if veil else area.squares)
    ]
    for area, squares in seen:
        hidden = area.tone == "muted"
        fill_squares(
            ink, squares, hatch(ink, MARKS.muted, 0.3, -1) if hidden else _texture(ink, area.look)
        )
    for area, squares in seen:
        inset = 0.5 + 1.2 * (list(_STYLES).index(area.look) % 3)
        outline_squares(ink, squares, _colour(area), inset, dashed=area.tone == "muted")
    for area, squares in seen:
        top = min(y for _, y in squares)
        columns = sorted(x for x, y in squares if y == top)
        middle = (columns[(len(columns) - 1) // 2] + columns[len(columns) // 2] + 1) / 2
        widest = ink.cell * min(LABEL_SQUARES, len(columns) + 2 * overhang(area))
        ink.plate(ink.at((middle, top + 0.35)), area.name, widest, _colour(area))


def _colour(area: Area) -> str:
    return _STYLES[area.look].colour if area.tone == "magic" else MARKS.tone(area.tone)


def draw_magic_wall(ink: Ink, wall: Wall) -> None:
    """A thick band, with its look's emblem on every square of it."""
    assert wall.look
    colour, _, pattern, ground = _STYLES[wall.look]
    line = QLineF(*map(ink.at, wall.points))
    for shade, width in ((CASING, 17), (colour, 14), (ground or blend(colour, CASING, 0.55), 9)):
        ink.shape(through((line.p1(), line.p2())), None, ink.pen(shade, width, cap=FLAT))
    icon = pattern if isinstance(pattern, str) else "mdi6.hexagon"
    count = max(1, round(line.length() / ink.cell))
    places: list[QPointF] = [line.pointAt((n + 0.5) / count) for n in range(count)]
    for place in places if ink.look.detailed else ():
        ink.emblem(place, ink.cell * 0.5, icon, colour)

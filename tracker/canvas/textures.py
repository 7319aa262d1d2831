"""What each kind of painted ground looks like: flat bands of colour, and marks that repeat."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product
from random import Random

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter

from tracker.canvas.ink import FLAT, Ink, Look, disc
from tracker.canvas.theme import faded

_PERIOD = 7
"""Squares."""
_LIGHT, _DARK = "#ffffff", "#000000"


def _scattered(ink: Ink, dice: Random, count: int, reach: float) -> Iterator[list[QPointF]]:
    """The places of each mark. One within its reach of an edge comes again at the other."""
    for _ in range(count):
        xs, ys = (
            [n for n in (at - _PERIOD, at, at + _PERIOD) if -reach < n < _PERIOD + reach]
            for at in (dice.random() * _PERIOD, dice.random() * _PERIOD)
        )
        yield [ink.at((x, y)) for x in xs for y in ys]


def _mottle(ink: Ink, dice: Random, strength: float = 0.03) -> None:
    for places in _scattered(ink, dice, 14, 1.25):
        shade = faded(dice.choice((_LIGHT, _DARK, _DARK)), strength)
        radius = ink.cell * dice.uniform(0.5, 1.25)
        for place in places:
            ink.shape(disc(place, radius), shade)


def _wavelets(ink: Ink, dice: Random, colour: str, opacity: float, count: int = 16) -> None:
    def draw(long: float, ink: Ink, centre: QPointF) -> None:
        wave = (ink.at(((n - 4.5) * long, math.sin(n * 1.05) * 0.035)) for n in range(10))
        ink.polyline((centre + each for each in wave), ink.pen(faded(colour, opacity), 1.8))

    for places in _scattered(ink, dice, count, 0.4):
        long = dice.choice((0.042, 0.055, 0.068))
        for place in places:
            ink.stamp_about(place, ink.cell * 0.35, ("wave", colour, long), partial(draw, long))


def _cracks(ink: Ink, dice: Random, colour: str, opacity: float, width: float, count: int) -> None:
    pen = ink.pen(faded(colour, opacity), width)
    for places in _scattered(ink, dice, count, 1.3):
        points, angle = [QPointF()], dice.uniform(0, 360)
        for _ in range(4):
            angle += dice.uniform(-55, 55)
            points.append(points[-1] + QLineF.fromPolar(ink.cell * 0.28, angle).p2())
        for place in places:
            ink.polyline((place + each for each in points), pen)


def _specks(ink: Ink, dice: Random, colour: QColor, count: int, *radii: float) -> None:
    for places in _scattered(ink, dice, count, radii[1]):
        radius = ink.cell * dice.uniform(*radii)
        for place in places:
            ink.shape(disc(place, radius), colour)


def _grass(ink: Ink, dice: Random) -> None:
    def tuft(ink: Ink, root: QPointF) -> None:
        pen = ink.pen(faded("#8fb562", 0.55), 1.4)
        for angle in (60, 90, 120):
            ink.polyline((root, root + QLineF.fromPolar(ink.cell * 0.15, angle).p2()), pen)

    _mottle(ink, dice, 0.035)
    for places in _scattered(ink, dice, 24, 0.25):
        for place in places:
            ink.stamp_about(place, ink.cell * 0.18, "tuft", tuft)


def _road(ink: Ink, dice: Random) -> None:
    _specks(ink, dice, faded("#5e4a2a", 0.35), 40, 0.025, 0.055)


def _sand(ink: Ink, dice: Random) -> None:
    _mottle(ink, dice, 0.02)
    _wavelets(ink, dice, "#8f7742", 0.35, 22)


def _snow(ink: Ink, dice: Random) -> None:
    _mottle(ink, dice, 0.02)
    _wavelets(ink, dice, "#93aac4", 0.45, 12)


def _water(ink: Ink, dice: Random) -> None:
    _wavelets(ink, dice, "#cfeaff", 0.28, 20)


def _ice(ink: Ink, dice: Random) -> None:
    _mottle(ink, dice)
    _cracks(ink, dice, _LIGHT, 0.7, 1.6, 18)


def _lava(ink: Ink, dice: Random) -> None:
    _specks(ink, dice, faded("#8d1f0c", 0.4), 26, 0.15, 0.4)
    _cracks(ink, dice, "#ffd85c", 0.85, 2.4, 24)


def _stone(ink: Ink, dice: Random) -> None:
    for x, y in product(range(_PERIOD), repeat=2):
        shade = faded(dice.choice((_LIGHT, _DARK)), dice.uniform(0, 0.05))
        ink.painter.fillRect(ink.box((x, y, 1)), shade)
    _cracks(ink, dice, _DARK, 0.16, 1.2, 4)


def _wood(ink: Ink, dice: Random) -> None:
    high, pen = ink.cell / 3, ink.pen(faded("#2c1a0b", 0.4), 1.2, cap=FLAT)
    for row in range(_PERIOD * 3):
        start, top = dice.uniform(0, _PERIOD / 2) * ink.cell, row * high
        shades = [faded(dice.choice((_LIGHT, _DARK)), dice.uniform(0, 0.07)) for _ in range(2)]
        for n in (-1, 0, 1):
            plank = QRectF(start + n * _PERIOD / 2 * ink.cell, top, _PERIOD / 2 * ink.cell, high)
            ink.painter.fillRect(plank, shades[n % 2])
            corner = plank.topLeft()
            ink.lines([QLineF(corner, plank.topRight()), QLineF(corner, plank.bottomLeft())], pen)


class Ground(Struct, frozen=True):
    letters: str
    """The dots that it is drawn on."""
    bands: tuple[tuple[float, str], ...]
    """Each colour begins where so much of the neighbourhood is this ground."""
    marks: Callable[[Ink, Random], None] | None = None
    built: bool = False
    """Its corners are square."""


GROUNDS = (  # from the bottom up; each spreads a little, to leave no gap under the next
    Ground("g", ((0.25, "#4d6c3c"),), _grass),
    Ground("a", ((0.3, "#b9a26a"), (0.5, "#cdb77f")), _sand),
    Ground("n", ((0.3, "#b9c8d8"), (0.5, "#dde6ee")), _snow),
    Ground("r", ((0.3, "#7d6a45"), (0.55, "#977f55"), (0.93, "#a48c60")), _road),
    Ground("wd", ((0.25, "#7f7a52"), (0.48, "#6aa6c2"), (0.6, "#4a89ab")), _water),
    Ground("d", ((0.62, "#3c7599"), (0.92, "#2f6287")), _water),
    Ground("i", ((0.3, "#e4f3fa"), (0.55, "#a3cfe3")), _ice),
    Ground("l", ((0.25, "#2b1a17"), (0.48, "#a82a10"), (0.7, "#e4581c")), _lava),
    Ground("c", ((0.3, "#6b6257"), (0.48, "#3b3631"), (0.7, "#1e1c1d"), (0.92, "#08080b"))),
    Ground("s", ((0.48, "#5f6169"),), _stone, built=True),
    Ground("p", ((0.48, "#8a643c"),), _wood, built=True),
)


@lru_cache(maxsize=16)
def marks_of(marks: Callable[[Ink, Random], None], look: Look) -> QBrush:
    """They are the same in every run, and on both screens."""
    side = _PERIOD * look.cell
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        marks(Ink(painter, look, QRectF(image.rect())), Random(marks.__name__))
    return QBrush(image)

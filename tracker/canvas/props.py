"""Draws props, rubble, undergrowth and raised ground, alike in every run."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath

from tracker.canvas.icons import draw_icon
from tracker.canvas.ink import FLAT, Ink, disc, polygon, rounded
from tracker.canvas.theme import CASING, WHITE, blend, faded
from tracker.display.scene import Paint, Prop, Square

_VARIANTS = 5
_SHADOW = faded("#000000", 0.3)
_TIMBER, _DARK_TIMBER, _MASONRY = "#93683a", "#3d2712", "#b7b0a2"
_TURNS = {"east": 0, "south": 90, "west": 180, "north": 270}

Draw = Callable[[Ink, QRectF, Random], None]
_Lobe = tuple[QPointF, float]


def _stamp(ink: Ink, square: Square, key: object, draw: Draw) -> None:
    """A drawing that may reach 0.7 of a square beyond its own, in one of a few variants."""
    (x, y), cell, spill = square, ink.cell, round(ink.cell * 0.7)
    variant = (x * 73856093 ^ y * 19349663) % 1009 % _VARIANTS
    place = x * cell - spill, y * cell - spill, cell + 2 * spill, cell + 2 * spill
    box = QRectF(spill, spill, cell, cell)
    ink.stamp((key, variant), place, lambda ink: draw(ink, box, Random(variant)))


def _raised(ink: Ink, path: QPainterPath, colour: str, lift: float = 0.07) -> None:
    """A thing with a shadow and a dark edge."""
    ink.shape(path.translated(ink.cell * lift, ink.cell * lift), _SHADOW)
    ink.shape(path, None, ink.pen(blend(colour, CASING, 0.7), 3.4))
    ink.shape(path, colour)


def _towards(centre: QPointF, distance: float, angle: float) -> QPointF:
    return centre + QLineF.fromPolar(distance, angle).p2()


def _crown(centre: QPointF, radius: float, lobes: int, dice: Random) -> list[_Lobe]:
    turn = dice.uniform(0, 360)
    middles = (_towards(centre, radius * 0.62, turn + 360 * n / lobes) for n in range(lobes))
    return [(centre, radius * 0.7), *((at, radius * dice.uniform(0.32, 0.42)) for at in middles)]


def _leaves(lobes: list[_Lobe], more: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for middle, size in lobes:
        path.addEllipse(middle, size + more, size + more)
    return path


def _rock(centre: QPointF, radius: float, dice: Random) -> QPainterPath:
    turn = dice.uniform(0, 360)
    return polygon(
        _towards(centre, radius * dice.uniform(0.82, 1.08), turn + n * 360 / 7) for n in range(7)
    )


def _tree(ink: Ink, box: QRectF, dice: Random) -> None:
    radius, centre = ink.cell * dice.uniform(0.8, 1.02), box.center()
    crown, green = _crown(centre, radius, 9, dice), "#2b4e2e"
    # Its edge is a larger crown beneath it, which is drawn far faster than a line.
    ink.shape(_leaves(crown).translated(ink.cell * 0.13, ink.cell * 0.13), _SHADOW)
    ink.shape(_leaves(crown, ink.look.line(3.4) / 2), blend(green, CASING, 0.7))
    ink.shape(_leaves(crown), green)
    lit = centre - QPointF(1, 1) * radius * 0.08
    ink.shape(_leaves(_crown(lit, radius * 0.68, 7, dice)), "#376138")
    lit -= QPointF(1, 1) * radius * 0.06
    ink.shape(_leaves(_crown(lit, radius * 0.34, 5, dice)), "#457543")


def _pillar(ink: Ink, box: QRectF, dice: Random) -> None:
    _raised(ink, disc(box.center(), ink.cell * 0.44), "#9b9588", 0.1)
    ink.shape(disc(box.center(), ink.cell * 0.32), _MASONRY)


def _boulder(ink: Ink, box: QRectF, dice: Random) -> None:
    _raised(ink, _rock(box.center(), ink.cell * 0.48, dice), "#82838a", 0.09)
    ink.shape(
        _rock(box.center() - QPointF(1, 1) * ink.cell * 0.06, ink.cell * 0.28, dice), "#9b9ca2"
    )


def _crate(ink: Ink, box: QRectF, dice: Random) -> None:
    ink.painter.translate(box.center())
    ink.painter.rotate(dice.uniform(-9, 9))
    outer, inner = (QRectF(-n, -n, 2 * n, 2 * n) for n in (ink.cell * 0.36, ink.cell * 0.26))
    _raised(ink, rounded(outer, 1), "#b08548")
    pen = ink.pen("#5c3d1c", 1.8)
    ink.shape(rounded(inner, 0), _TIMBER, pen)
    braces = (inner.topLeft(), inner.bottomRight()), (inner.topRight(), inner.bottomLeft())
    ink.lines([QLineF(*ends) for ends in braces], pen)


def _brazier(ink: Ink, box: QRectF, dice: Random) -> None:
    centre = box.center()
    for radius in (1.1, 0.85, 0.6):
        ink.shape(disc(centre, ink.cell * radius), faded("#ffa53c", 0.09))
    _raised(ink, disc(centre, ink.cell * 0.32), "#4b4038", 0.05)
    ink.shape(disc(centre, ink.cell * 0.24), "#27170f")
    draw_icon(ink.painter, "mdi6.fire", centre, ink.cell * 0.46, "#ffab40")


def _rubble(ink: Ink, box: QRectF, dice: Random) -> None:
    for n in range(9):
        x, y = (n % 3 + dice.uniform(0.1, 0.9)) / 3, (n // 3 + dice.uniform(0.1, 0.9)) / 3
        stone = _rock(box.topLeft() + ink.at((x, y)), ink.cell * dice.uniform(0.05, 0.14), dice)
        ink.shape(stone.translated(ink.cell * 0.025, ink.cell * 0.025), _SHADOW)
        ink.shape(stone, dice.choice(("#8b8b90", "#9e9b96", "#77777e")))


def _undergrowth(ink: Ink, box: QRectF, dice: Random) -> None:
    for n in range(4):
        x, y = (n % 2 + dice.uniform(0.3, 0.7)) / 2, (n // 2 + dice.uniform(0.3, 0.7)) / 2
        centre, radius = box.topLeft() + ink.at((x, y)), ink.cell * dice.uniform(0.2, 0.3)
        bush = _leaves(_crown(centre, radius, 6, dice))
        ink.shape(bush.translated(ink.cell * 0.03, ink.cell * 0.03), "#27431f")
        ink.shape(bush, "#3d6f2f")
        lit = centre - QPointF(1, 1) * radius * 0.12
        ink.shape(_leaves(_crown(lit, radius * 0.5, 4, dice)), "#5c8d3e")


def _top(box: QRectF, joins: tuple[str, ...], inset: float) -> QRectF:
    """It runs on past the square wherever the thing does."""
    left, top, right, bottom = (
        box.width() * (-1 if way in joins else inset) for way in ("west", "north", "east", "south")
    )
    return box.adjusted(left, top, -right, -bottom)


def _furniture(prop: Prop, ink: Ink, box: QRectF, dice: Random) -> None:
    ink.painter.setClipRect(box)
    altar = prop.kind == "altar"
    _raised(
        ink, rounded(_top(box, prop.joins, 0.12), ink.cell * 0.08), "#cdc6b6" if altar else _TIMBER
    )
    inlay = rounded(_top(box, prop.joins, 0.26), ink.cell * 0.03)
    ink.shape(inlay, "#8e2f35" if altar else "#a67946", ink.pen("#d9b24e", 1.5) if altar else None)


def _way(prop: Prop, ink: Ink, box: QRectF, dice: Random) -> None:
    """Planks or steps across the way that it leads, with a rail on each open side."""
    bridge, cell, turn = prop.kind == "bridge", ink.cell, _TURNS[prop.heading]
    ink.painter.translate(box.center())
    ink.painter.rotate(turn)
    ink.painter.translate(-cell / 2, -cell / 2)
    ink.painter.fillRect(QRectF(0, 0, cell, cell), QColor(_DARK_TIMBER if bridge else "#3f4046"))
    for n in range(3):
        shade = dice.uniform(0, 0.12) if bridge else 0.08 * n
        step = QRectF(
            cell * (n / 3 + (0.025 if bridge else 0.07)),
            0,
            cell * (0.29 if bridge else 0.265),
            cell,
        )
        ink.painter.fillRect(step, QColor(blend(_TIMBER if bridge else "#82848b", WHITE, shade)))
    joined = {(_TURNS[way] - turn) % 360 for way in prop.joins}
    rail = ink.pen(_DARK_TIMBER if bridge else "#2e2f34", 5 if bridge else 3, cap=FLAT)
    for side, y in ((270, cell * 0.03), (90, cell * 0.97)):
        if side not in joined:
            ink.lines([QLineF(0, y, cell, y)], rail)


_SINGLE: dict[str, Draw] = {
    "tree": _tree,
    "pillar": _pillar,
    "boulder": _boulder,
    "crate": _crate,
    "brazier": _brazier,
}


def draw_props(ink: Ink, props: list[Prop]) -> None:
    """Trees overhang the rest."""
    for prop in sorted(props, key=lambda prop: (prop.kind == "tree", prop.kind in _SINGLE)):
        joined = _way if prop.kind in ("bridge", "stairs") else _furniture
        key = prop.kind, prop.heading, prop.joins
        _stamp(ink, prop.square, key, _SINGLE.get(prop.kind) or partial(joined, prop))


def draw_relief(ink: Ink, chunks: list[Paint], squares: QRect) -> None:
    """Raised ground, rubble and undergrowth in and beside a block of squares."""
    near = squares.adjusted(-1, -1, 1, 1)
    levels = {square: feet for chunk in chunks for square, feet in chunk.raised}
    for square, feet in levels.items():
        if near.contains(*square):
            _draw_level(ink, square, feet, levels)
    for chunk in chunks:
        for kind, draw in ((chunk.rubble, _rubble), (chunk.undergrowth, _undergrowth)):
            for square in kind:
                if near.contains(*square):
                    _stamp(ink, square, draw, draw)


def _draw_level(ink: Ink, square: Square, feet: int, levels: dict[Square, int]) -> None:
    """Higher is lighter. Each edge has a bright lip, and a shadow that grows with the drop."""
    (x, y), cell, fill = square, ink.cell, ink.painter.fillRect
    fill(QRect(x * cell, y * cell, cell, cell), faded(WHITE, min(0.22, 0.06 + feet * 0.005)))
    lip = max(1, round(ink.look.line(2)))
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        if (drop := feet - levels.get((x + dx, y + dy), 0)) <= 0:
            continue
        deep = max(2, round(cell * (0.13 if drop < 10 else 0.3)))
        for wide, colour in ((deep, _SHADOW), (deep // 2, _SHADOW), (-lip, faded(WHITE, 0.4))):
            edge = ((x + (dx > 0)) if dx else (y + (dy > 0))) * cell
            start, across = min(edge, edge + wide * (dx + dy)), abs(wide)
            fill(
                QRect(start, y * cell, across, cell)
                if dx
                else QRect(x * cell, start, cell, across),
                colour,
            )

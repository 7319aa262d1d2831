"""Plays one action's beat over a map that already shows how it ended."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QRadialGradient

from tracker.canvas.ink import Ink, Look, between, disc, rounded, through
from tracker.canvas.regions import bounds_of, fill_squares
from tracker.canvas.scene import Extent, Layer, Part, Scene, around_spaces, space_of
from tracker.canvas.text import text_width
from tracker.canvas.theme import CASING, MARKS, WHITE, blend, energy_colour, faded, font
from tracker.canvas.tiles import Tiles
from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.display.scene import Link, Point, Space, Token

LONGEST = 950
"""Milliseconds."""
_SLIDE, _SLIDE_A_SQUARE, _SHOT, _LUNGE = 120, 30, 170, 240
_MOST = 40
"""Of each kind in one beat. More could not be followed, and would cost frames."""
_HITS = {"harm": WHITE, "critical": MARKS.gold, "heal": MARKS.good, "miss": MARKS.muted}
_SPARKS = {
    "fire": "mdi6.fire",
    "cold": "mdi6.snowflake",
    "acid": "mdi6.water",
    "electricity": "mdi6.lightning-bolt",
    "sonic": "mdi6.waveform",
    "negative": "mdi6.skull",
    "positive": "mdi6.plus-thick",
}
_GLIDE, _BURST = QEasingCurve(QEasingCurve.Type.InOutQuad), QEasingCurve(QEasingCurve.Type.OutCubic)


class Playing:
    """A beat, with the pieces that it moves. Times are in milliseconds from its start."""

    def __init__(self, beat: Beat, scene: Scene, look: Look) -> None:
        self.now = 0.0
        self._beat = beat
        slides = [each for each in beat.slides[:_MOST] if len(each.path) > 1]
        self._slides = [(s, _riding(scene, (*s.path[-1], s.side))) for s in slides]
        sliding = {part for _, parts in self._slides for part in parts}
        blows = {shot.start: shot for shot in beat.shots[:_MOST] if shot.kind == "blow"}
        self._lunges = [
            (shot, [part for part in scene.tokens_in(start) if part not in sliding])
            for start, shot in blows.items()
        ]
        self._links = [link for s in slides for link in _links_at(scene, (*s.path[-1], s.side))]
        steps = max((len(each.path) for each in slides), default=0)
        self._arrived = min(320, _SLIDE + _SLIDE_A_SQUARE * steps) if slides else 0
        self._struck = self._arrived + (_SHOT if beat.shots else 0)
        after = _LUNGE - _SHOT if beat.shots else 0
        self.length = LONGEST if beat.hits or beat.blasts else self._struck + after
        self.extent = _extent_of(beat, look)

    @property
    def sliding(self) -> bool:
        return self.now < self._arrived

    def lifted(self) -> set[Part]:
        """The pieces that are not in their places now."""
        moving = [*self._slides, *self._lunges]
        if self.sliding:
            return {*self._links, *(part for _, parts in moving for part in parts)}
        lunging = self._lunges if self.now < self._arrived + _LUNGE else []
        return {part for _, parts in lunging for part in parts}

    def draw_beneath(self, ink: Ink) -> None:
        if self.now >= self._struck:
            for blast in self._beat.blasts[:_MOST]:
                _draw_blast(ink, blast, self._share(self._struck, self.length))

    def draw_above(self, ink: Ink, tiles: Tiles) -> None:
        if self.sliding:
            done = _GLIDE.valueForProgress(self._share(0, self._arrived))
            for slide, parts in self._slides:
                _draw_shifted(ink, tiles, parts, ink.at(_short_of_end(slide, done)))
        if self.now < self._arrived + _LUNGE:
            out = math.sin(math.pi * self._share(self._arrived, self._arrived + _LUNGE))
            for shot, parts in self._lunges:
                line = QLineF(ink.box(shot.start).center(), ink.box(shot.end).center())
                line.setLength(ink.cell * 0.35)
                _draw_shifted(ink, tiles, parts, (line.p2() - line.p1()) * out)
        if self._arrived <= self.now < self._struck + _SHOT:
            for shot in self._beat.shots[:_MOST]:
                _draw_shot(ink, shot, (self.now - self._arrived) / _SHOT)
        if self.now >= self._struck:
            stacked: dict[Space, int] = {}
            hits = self._beat.hits[:_MOST]
            corners = {hit.space[:2] for hit in hits}
            for hit in hits:
                x, y, side = hit.space
                crowded = (x - 1, y) in corners or (x + side, y) in corners
                row = stacked[hit.space] = stacked.get(hit.space, -1) + 1
                _draw_hit(ink, hit, self._share(self._struck, self.length), row, crowded)

    def _share(self, start: float, end: float) -> float:
        return min(1, max(0, (self.now - start) / max(1, end - start)))


def _extent_of(beat: Beat, look: Look) -> Extent:
    """All that a beat may draw on."""
    spaces = [(x, y, each.side) for each in beat.slides for x, y in each.path]
    spaces += [space for shot in beat.shots for space in (shot.start, shot.end)]
    spaces += [hit.space for hit in beat.hits]
    spaces += [(x, y, 1) for blast in beat.blasts for x, y in blast.squares]
    rows = max(Counter(hit.space for hit in beat.hits).values(), default=0)
    letters = max((len(hit.text) for hit in beat.hits), default=0)
    figures = _figure_size(look, "critical") * max(rows, letters * 0.4) / look.cell
    return around_spaces(spaces).grown(0.35 + figures)


def _figure_size(look: Look, kind: str) -> int:
    size = max(look.caption * 1.35, min(look.cell * 0.75, 40 * look.ratio))
    return round(size * {"critical": 1.25, "miss": 0.8}.get(kind, 1))


def _riding(scene: Scene, space: Space) -> list[Part]:
    """The living tokens of a space, and those that they carry."""
    x, y, side = space
    near = scene.within(Extent(x, y, x + side, y + side), Layer.PIECES)
    found = [
        part
        for part in near
        if isinstance(token := part.item, Token)
        and token.square == (x, y)
        and token.state != "dead"
        and (space_of(token) == space or token.carrier or token.laden)
    ]
    return found or scene.tokens_in(space)


def _links_at(scene: Scene, space: Space) -> list[Part]:
    x, y, side = space
    near = scene.within(Extent(x, y, x + side, y + side), Layer.PIECES)
    return [p for p in near if isinstance(p.item, Link) and space in (*p.item.ends, p.item.on)]


def _short_of_end(slide: Slide, done: float) -> Point:
    """Where a token is, counted from where it will stop."""
    legs = list(pairwise(slide.path))
    leg = min(len(legs) - 1, int(done * len(legs)))
    ((x1, y1), (x2, y2)), part = legs[leg], done * len(legs) - leg
    x, y = slide.path[-1]
    return x1 + (x2 - x1) * part - x, y1 + (y2 - y1) * part - y


def _draw_shifted(ink: Ink, tiles: Tiles, parts: list[Part], shift: QPointF) -> None:
    ink.painter.save()
    ink.painter.translate(shift.toPoint())
    stretch = ink.cell / tiles.look.cell
    ink.painter.scale(stretch, stretch)
    tiles.draw_pieces(Ink(ink.painter, ink.look, ink.bounds), parts)
    ink.painter.restore()


def _draw_shot(ink: Ink, shot: Shot, flown: float) -> None:
    """It arrives when `flown` is 1. A ray then fades until it is 2."""
    line = between(ink.box(shot.start), ink.box(shot.end), 0.3)
    colour = energy_colour(shot.energy) if shot.energy or shot.kind == "ray" else WHITE
    head = line.pointAt(min(1, flown))
    if shot.kind == "ray":
        beam = through((line.p1(), head))
        ink.painter.setOpacity(min(1, 2 - flown))
        ink.cased(beam, colour, 6)
        ink.shape(beam, None, ink.pen(WHITE, 2))
        ink.painter.setOpacity(1)
    elif shot.kind == "missile" and flown <= 1:
        tail = line.pointAt(max(0, flown - ink.cell * 0.9 / max(1, line.length())))
        if shot.energy:
            ink.cased(through((tail, head)), colour, 4)
            ink.solid(disc(head, ink.cell * 0.16), colour)
        else:
            ink.arrow(QLineF(tail, head), colour, 3)


def _draw_blast(ink: Ink, blast: Blast, done: float) -> None:
    if not blast.squares:
        return
    colour, box = energy_colour(blast.energy), bounds_of(ink, blast.squares)
    origin = ink.at(blast.origin) if blast.origin else box.center()
    corners = box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()
    reach = max(QLineF(origin, corner).length() for corner in corners)
    spread, strength = _BURST.valueForProgress(min(1, done * 3.5 + 0.02)), min(1, (1 - done) * 3)
    glow = QRadialGradient(origin / ink.cell, reach * spread / ink.cell)
    core = blend(colour, "#1a0b2a" if blast.energy == "negative" else "#fff6b0", 0.6)
    for at, shade, opacity in ((0, core, 0.9), (0.55, colour, 0.68), (0.97, colour, 0.5)):
        glow.setColorAt(at, faded(shade, opacity * strength))
    glow.setColorAt(1, faded(colour, 0))
    fill_squares(ink, blast.squares, glow)
    icon, dice = _SPARKS.get(blast.energy, "mdi6.star-four-points"), Random(len(blast.squares))
    ink.painter.setOpacity(strength)
    for x, y in dice.sample(blast.squares, min(14, len(blast.squares) // 3 + 1)):
        place = ink.at((x + dice.uniform(0.3, 0.7), y + dice.uniform(0.4, 0.8) - done * 0.3))
        if QLineF(origin, place).length() < reach * spread:
            ink.emblem(place, ink.cell * 0.5, icon, blend(colour, WHITE, 0.45))
    ink.painter.setOpacity(1)


def _draw_hit(ink: Ink, hit: Hit, done: float, row: int, crowded: bool) -> None:
    """A `crowded` figure keeps to the width of its token, so as not to run into the next."""
    box = ink.box(hit.space)
    if hit.kind != "miss" and done < 0.35:
        flash = faded(MARKS.good if hit.kind == "heal" else WHITE, 0.85 * (1 - done / 0.35))
        ink.shape(rounded(box, box.width() * 0.35), flash)
    if not hit.text:
        return
    size = _figure_size(ink.look, hit.kind)
    if crowded:
        fitting = size * 0.92 * box.width() / text_width(hit.text, size, True)
        size = max(ink.look.text, min(size, int(fitting)))
    width, height = round(text_width(hit.text, size, True) + size / 2), round(size * 1.4)

    def draw(ink: Ink) -> None:
        letters = QPainterPath()
        letters.addText(size / 4, size * 1.05, font(size, True), hit.text)
        edge = ink.pen(CASING, 1)
        edge.setWidthF(size / 4.5)
        ink.painter.strokePath(letters, edge)
        ink.shape(letters, _HITS[hit.kind])

    rise = size * (0.2 + 0.7 * _BURST.valueForProgress(done) + row)
    place = QRectF(box.center().x() - width / 2, box.top() - rise - size * 0.3, width, height)
    if ink.bounds.intersects(box):
        place.moveTop(max(place.top(), ink.bounds.top() + row * size))
    ink.painter.setOpacity(min(1, (1 - done) * 6))
    ink.stamp(
        ("hit", hit.text, hit.kind), (round(place.x()), round(place.y()), width, height), draw
    )
    ink.painter.setOpacity(1)

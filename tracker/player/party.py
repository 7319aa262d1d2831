"""A card for every hero. The cards close up, and then spread out, before a word is cut."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tracker.canvas.faces import draw_bolts, draw_face, face_colour
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import colours
from tracker.display.view import HeroCard
from tracker.player.lettering import (
    GAP,
    LINE,
    TEXT,
    Panel,
    PlacedChip,
    chip_pitch,
    draw_bar,
    draw_card,
    draw_chips,
    flowed,
)

_MOST_BOLTS, _BOLT = 3, 13


class Style(NamedTuple):
    face: int
    name: int  # the size of its letters
    head: int  # the height of all but the conditions
    gap: int
    pills: bool = True
    conditions: bool = True


_ROOMY, _SNUG, _TIGHT = Style(40, 21, 60, 7), Style(30, 19, 43, 4), Style(26, TEXT, 35, 3, False)
_BARE = _TIGHT._replace(conditions=False)


class PlacedCard(NamedTuple):
    hero: HeroCard
    box: tuple[float, float, float, float]
    chips: list[PlacedChip]


class Seating(NamedTuple):
    cards: tuple[PlacedCard, ...] = ()
    style: Style = _ROOMY
    height: int = 0
    left_out: int = 0


@lru_cache(maxsize=32)
def _seated(heroes: tuple[HeroCard, ...], width: int, columns: int, style: Style) -> Seating:
    wide = (width - 2 * GAP + style.gap) / columns - style.gap
    cards, top = list[PlacedCard](), 0
    for row in (heroes[first : first + columns] for first in range(0, len(heroes), columns)):
        told = (hero.conditions if style.conditions or hero.current else () for hero in row)
        chips = [flowed(each, wide - 16, pills=style.pills) for each in told]
        lines = max(each[-1].row + 1 if each else 0 for each in chips)
        high = style.head + lines * chip_pitch(style.pills) + 3 * bool(lines)
        for column, hero in enumerate(row):
            box = GAP + column * (wide + style.gap), top, wide, high
            cards.append(PlacedCard(hero, box, chips[column]))
        top += high + style.gap
    return Seating(tuple(cards), style, top)


def seating(
    heroes: tuple[HeroCard, ...], width: int, columns: int, room: int, *, tight: bool = False
) -> Seating | None:
    """The roomiest in which every card is whole, if there is one."""
    if len(heroes) > columns * room // _TIGHT.head:
        return None
    styles = [_TIGHT] if tight else [_ROOMY, _SNUG, _TIGHT]
    tried = (_seated(heroes, width, columns, style) for style in styles)
    return next((each for each in tried if each.height <= room), None)


def crammed(heroes: tuple[HeroCard, ...], width: int, columns: int, room: int) -> Seating:
    """For an army, or a tiny window: only the hero whose turn it is keeps its conditions."""
    most = columns * max(1, room // (_BARE.head + _BARE.gap))
    if len(heroes) <= most and (all_in := _seated(heroes, width, columns, _BARE)).height <= room:
        return all_in
    ours = tuple(sorted(heroes, key=lambda hero: not hero.current)[:most])
    while (found := _seated(ours, width, columns, _BARE)).height + LINE > room and ours[columns:]:
        ours = ours[:-columns]
    left_out = len(heroes) - len(ours)
    return found._replace(height=found.height + LINE * bool(left_out), left_out=left_out)


class Party(Panel[Seating]):
    surface = "panel"

    def draw(self, painter: QPainter, box: QRectF) -> None:
        for card in self.shown.cards:
            self._draw_hero(painter, card, self.shown.style)
        if more := self.shown.left_out:
            line = QRectF(16, self.shown.height - LINE, box.width() - 32, LINE)
            draw_text(painter, line, f"and {more} more", TEXT, colours().muted)

    def _draw_hero(self, painter: QPainter, card: PlacedCard, style: Style) -> None:
        theme, hero, box = colours(), card.hero, QRectF(*card.box)
        draw_card(painter, box, face_colour(hero.face) if hero.current else "")
        inset = (style.head - style.face) / 2
        face = QRectF(box.x() + 8, box.y() + inset, style.face, style.face)
        draw_face(painter, face, hero.face, self.pictures)
        left, thick = face.right() + 9, 8 if style is _ROOMY else 5
        bar = QRectF(left, face.bottom() - thick + 1, box.right() - 10 - left, thick)
        draw_bar(painter, bar, hero.health, theme.health(hero.health))
        line = QRectF(left, bar.top() - style.name - 7, bar.width(), style.name + 6)
        ink = theme.text if hero.health > 0.25 else theme.danger
        draw_text(painter, line, hero.hp, style.name, ink, True, RIGHT)
        room = line.width() - text_width(hero.hp, style.name, True) - 12
        pool, spare = (
            hero.opportunities + hero.spent,
            room - text_width(hero.name, style.name, True),
        )
        many = pool > _MOST_BOLTS or (pool > 2 and spare < _BOLT * pool)
        bolts = (1, 0) if many else (hero.opportunities, hero.spent)
        room -= _BOLT * (sum(bolts) + many)
        line.setWidth(min(room, text_width(hero.name, style.name, True) + 1))
        draw_text(painter, line, hero.name, style.name, theme.text, True)
        after = QPointF(line.right() + 5, line.center().y())
        wide = draw_bolts(painter, after, TEXT, *bolts)
        if many:
            number = QRectF(after.x() + wide + 1, line.y(), 26, line.height())
            draw_text(painter, number, str(hero.opportunities), TEXT, theme.gold, True)
        corner = box.topLeft() + QPointF(8, style.head - 2)
        draw_chips(painter, corner, card.chips, pills=style.pills)

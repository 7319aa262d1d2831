"""A card for every hero. The cards close up, and then spread out, before a word is cut."""

from functools import lru_cache
from typing import NamedTuple

from tracker.canvas.text import text_width, wrapped
from tracker.canvas.theme import health_tone
from tracker.display.view import HeroCard
from tracker.player.lettering import GAP, LINE, TEXT, chips, paragraph, words
from tracker.player.marks import Bolts, Mark, Plate, Portrait, Sheet, gauge

_MOST_BOLTS, _BOLT, _NAME_LINES = 3, 13, 4


class Style(NamedTuple):
    face: int
    name: int  # the size of its letters
    head: int  # the height of a face with a name of one line
    gap: int
    pills: bool = True
    conditions: bool = True


_ROOMY, _SNUG, _TIGHT = Style(40, 21, 60, 7), Style(30, 19, 43, 4), Style(26, TEXT, 35, 3, False)
_BARE = _TIGHT._replace(conditions=False)


def _pool(hero: HeroCard, x: float, y: float) -> list[Mark]:
    """The actions of opportunity. Many are one bolt and a number."""
    pool = hero.opportunities + hero.spent
    if pool <= _MOST_BOLTS:
        return [Bolts(x, y + 2, _BOLT * pool, TEXT, hero.opportunities, hero.spent)]
    count = words(x + _BOLT, y, str(hero.opportunities), TEXT, "gold", True)
    return [Bolts(x, y + 2, _BOLT, TEXT, 1, 0), count]


def _name_lines(name: str, size: int, width: float, last: float) -> tuple[str, str]:
    """What of a name goes above the hit points, and what beside them, in a `last` width."""
    if text_width(name, size, True) <= last:
        return "", name
    *above, end = wrapped(name, width, size, True) or [""]
    beside = len(above) < _NAME_LINES and text_width(end, size, True) <= last
    return (name.removesuffix(end), end) if beside else (name, "")


@lru_cache(maxsize=128)
def _card(hero: HeroCard, width: float, style: Style) -> Sheet:
    """Without its plate."""
    inset, thick = (style.head - style.face) / 2, 8 if style is _ROOMY else 5
    left, right = style.face + 17, width - 10
    pool = _pool(hero, 0, 0)[-1]

    def room(size: int) -> float:
        return right - left - text_width(hero.hp, size, True) - pool.x - pool.width - 11

    size = style.name if text_width(hero.name, style.name, True) <= room(style.name) else TEXT
    above, beside = _name_lines(hero.name, size, right - left, room(size))
    more = paragraph(above, right - left, size, bold=True, most=_NAME_LINES)
    bar = inset + style.face - thick + 1 + more.height
    y, colour = bar - size - 7, "text" if hero.health > 0.25 else "danger"
    name = words(left, y, beside, size, bold=True)
    marks = [
        Portrait(8, inset, style.face, style.face, hero.face),
        *more.at(left, y - more.height),
        name,
        *_pool(hero, left + name.width + 5 * bool(beside), y + (size - TEXT) / 2),
        words(right - text_width(hero.hp, size, True), y, hero.hp, size, colour, True),
        *gauge(left, bar, right - left, thick, hero.health, health_tone(hero.health)),
    ]
    told = hero.conditions if style.conditions or hero.current else ()
    below, head = chips(told, width - 16, pills=style.pills), style.head + more.height
    return Sheet((*marks, *below.at(8, head - 3)), head + below.height + 2 * bool(told))


@lru_cache(maxsize=32)
def _seated(heroes: tuple[HeroCard, ...], width: int, columns: int, style: Style) -> Sheet:
    wide = (width - 2 * GAP + style.gap) // columns - style.gap
    marks, top = list[Mark](), 0
    for row in (heroes[first : first + columns] for first in range(0, len(heroes), columns)):
        cards = [_card(hero, wide, style) for hero in row]
        high = max(card.height for card in cards)
        for column, (hero, card) in enumerate(zip(row, cards, strict=True)):
            x = GAP + column * (wide + style.gap)
            marks += Plate(x, top, wide, high, hero.face if hero.current else ""), *card.at(x, top)
        top += high + style.gap
    return Sheet(tuple(marks), top)


def seating(
    heroes: tuple[HeroCard, ...], width: int, columns: int, room: int, *, tight: bool = False
) -> Sheet | None:
    """The roomiest in which every card is whole, if there is one."""
    if len(heroes) > columns * room // _TIGHT.head:
        return None
    styles = [_TIGHT] if tight else [_ROOMY, _SNUG, _TIGHT]
    tried = (_seated(heroes, width, columns, style) for style in styles)
    return next((each for each in tried if each.height <= room), None)


def crammed(heroes: tuple[HeroCard, ...], width: int, columns: int, room: int) -> Sheet:
    """For an army, or a tiny window: only the hero whose turn it is keeps its conditions."""
    most = columns * max(1, room // (_BARE.head + _BARE.gap))
    if len(heroes) <= most and (all_in := _seated(heroes, width, columns, _BARE)).height <= room:
        return all_in
    ours = tuple(sorted(heroes, key=lambda hero: not hero.current)[:most])
    while (found := _seated(ours, width, columns, _BARE)).height + LINE > room and ours[columns:]:
        ours = ours[:-columns]
    if ours[len(heroes) - 1 :]:
        return found
    rest = words(16, found.height, f"and {len(heroes) - len(ours)} more", colour="muted")
    return Sheet((*found.marks, rest), found.height + LINE)

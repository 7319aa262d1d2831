"""A card for every hero. The cards close up, and then spread out, before a word is cut."""

from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from tracker.canvas.marks import Mark, Portrait, Sheet, gauge
from tracker.canvas.text import text_width, wrapped
from tracker.canvas.theme import health_tone
from tracker.display.view import Chip, HeroCard
from tracker.player.lettering import GAP, LINE, TEXT, chips, paragraph, words
from tracker.player.marks import Bolts, plate

_MOST_BOLTS, _BOLT, _NAME_LINES = 3, 13, 4


class Style(NamedTuple):
    face: int
    name: int  # the size of its letters
    head: int  # the height of a face with a name of one line
    gap: int
    pills: bool = True
    conditions: Literal["all", "current", "none"] = "all"
    brief: bool = False
    """Effects that will outlast the fight are only counted."""


_ROOMY, _SNUG, _TIGHT = Style(40, 21, 60, 7), Style(30, 19, 43, 4), Style(26, TEXT, 35, 3, False)
_BRIEF, _BARE = _SNUG._replace(brief=True), _TIGHT._replace(conditions="none")
_BRIEFEST = _TIGHT._replace(brief=True)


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


def _told(hero: HeroCard, style: Style) -> tuple[Chip, ...]:
    if style.conditions == "none" or (style.conditions == "current" and not hero.current):
        return ()
    pressing = tuple(chip for chip in hero.conditions if not chip.lasting or chip.tone == "danger")
    lasting = len(hero.conditions) - len(pressing)
    if style.brief and lasting > 1:
        return *pressing, Chip(f"{lasting} lasting effects", "magic")
    return hero.conditions


@lru_cache(maxsize=256)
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
    told = _told(hero, style)
    below, head = chips(told, width - 16, pills=style.pills), style.head + more.height
    return Sheet((*marks, *below.at(8, head - 3)), head + below.height + 2 * bool(told))


@lru_cache(maxsize=64)
def _placed(hero: HeroCard, width: int, style: Style, x: int, y: int) -> list[Mark]:
    card = _card(hero, width, style)
    return [plate(x, y, width, card.height, hero.face if hero.current else ""), *card.at(x, y)]


def _seated(
    heroes: tuple[HeroCard, ...], width: int, columns: int, style: Style, room: int
) -> Sheet | None:
    """Each card goes under the shortest column. None if they need more than the room."""
    wide, bottoms = (width - 2 * GAP + style.gap) // columns - style.gap, [0] * columns
    corners = []
    for hero in heroes:
        column = bottoms.index(min(bottoms))
        corners.append((GAP + column * (wide + style.gap), bottoms[column]))
        bottoms[column] += _card(hero, wide, style).height + style.gap
        if bottoms[column] > room:
            return None
    cards = (_placed(hero, wide, style, *at) for hero, at in zip(heroes, corners, strict=True))
    return Sheet(tuple(chain.from_iterable(cards)), max(bottoms))


def seating(
    heroes: tuple[HeroCard, ...], width: int, columns: int, room: int, *, tight: bool = False
) -> Sheet | None:
    """The roomiest in which every card is whole, if there is one."""
    styles = [_TIGHT, _BRIEFEST] if tight else [_ROOMY, _SNUG, _TIGHT, _BRIEF, _BRIEFEST]
    return next(filter(None, (_seated(heroes, width, columns, it, room) for it in styles)), None)


def crammed(heroes: tuple[HeroCard, ...], width: int, columns: int, room: int) -> Sheet:
    """For an army, or a tiny window: conditions go before any hero does, the current one's last."""
    for style in (_BRIEFEST._replace(conditions="current"), _BARE):
        if all_in := _seated(heroes, width, columns, style, room):
            return all_in
    ours = tuple(sorted(heroes, key=lambda hero: not hero.current))
    for count in range(min(len(ours), columns * room // _BARE.head), 0, -1):
        if found := _seated(ours[:count], width, columns, _BARE, room - LINE):
            rest = words(16, found.height, f"and {len(ours) - count} more", colour="muted")
            return Sheet((*found.marks, rest), found.height + LINE)
    return _seated(ours[:columns], width, columns, _BARE, room + 1000) or Sheet()

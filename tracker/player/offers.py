"""The party's offers at a stop, as a grid of cards."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.canvas.marks import Mark, Portrait, Sheet, stacked
from tracker.display.view import OfferCard
from tracker.player.lettering import LINE, paragraph
from tracker.player.marks import plate

_NARROWEST, _GAP, _PADDING, _FACE = 220, 6, 4, 32
_ROW = 3 * LINE + 2 * _PADDING + _GAP

Alike = tuple[OfferCard, ...]
"""The offers that share a card."""


class _Detail(NamedTuple):
    effect: bool = True
    price: bool = True


def _kind_of_cost(offer: OfferCard) -> str:
    """Without how many are left, which each hero's own card shows."""
    return offer.cost.partition(", ")[0]


def _folded(offers: Sequence[OfferCard]) -> list[Alike]:
    """Heroes who are offered the same thing at the same cost share a card."""
    alike: dict[tuple[str, ...], list[OfferCard]] = {}
    for offer in offers:
        key = offer.title, offer.effect, offer.to_hit, _kind_of_cost(offer)
        alike.setdefault(key, []).append(offer)
    return list(map(tuple, alike.values()))


def _colour(offer: OfferCard) -> str:
    return "teal" if offer.free else "gold"


@lru_cache(maxsize=128)
def _words(alike: Alike, width: float, detail: _Detail) -> Sheet:
    offer, who = alike[0], ", ".join(each.who for each in alike)
    cost = _kind_of_cost(offer) if alike[1:] else offer.cost
    colour = "text" if offer.to_hit else "muted"
    whole, brief = (
        paragraph(" · ".join(filter(None, [offer.to_hit, each])), width, colour=colour)
        for each in (cost, cost.rpartition(", ")[2] if offer.to_hit else cost)
    )
    title = paragraph(f"{who}: {offer.title}", width, colour=_colour(offer), bold=True)
    effect = paragraph(offer.effect * detail.effect, width)
    price = brief if brief.height < whole.height else whole
    return stacked([title, effect, price if detail.price else Sheet()])


def _row(row: Sequence[Alike], width: float, detail: _Detail) -> Sheet:
    """`width` is a card's. A face gives way to the words."""
    bare = [_words(alike, width - 20, detail) for alike in row]
    high, marks = max(each.height for each in bare) + 2 * _PADDING, list[Mark]()
    for column, (alike, plain) in enumerate(zip(row, bare, strict=True)):
        x, beside = column * (width + _GAP), _words(alike, width - _FACE - 25, detail)
        marks.append(plate(x, 0, width, high, _colour(alike[0])))
        if beside.height == plain.height >= _FACE and not alike[1:]:
            marks.append(Portrait(x + 9, (high - _FACE) / 2, _FACE, _FACE, alike[0].face))
            marks += beside.at(x + _FACE + 17, (high - beside.height) / 2)
        else:
            marks += plain.at(x + 12, (high - plain.height) / 2)
    return Sheet(tuple(marks), high)


def _grid(cards: Sequence[Alike], width: float, detail: _Detail) -> Sheet:
    """In as many columns as make it lowest."""

    def in_columns(columns: int) -> Sheet:
        wide = (width + _GAP) // columns - _GAP
        rows = (cards[first : first + columns] for first in range(0, len(cards), columns))
        return stacked((_row(row, wide, detail) for row in rows), _GAP)

    most = max(1, min(max(2, len(cards)), int(width) // _NARROWEST))
    grid = in_columns(most)
    if grid.height <= _ROW or most == 1:
        return grid
    return min(in_columns(most - 1), grid, key=lambda each: each.height)


def offer_cards(offers: Sequence[OfferCard], width: float, room: float) -> Sheet:
    """Cards are shared, then lose lines, before any is left out. Heroes left out are named."""
    if len(offers) * _NARROWEST <= width:
        apart = _grid([(offer,) for offer in offers], width, _Detail())
        if apart.height <= min(room, _ROW):
            return apart
    cards, barest = _folded(offers), _Detail(False, False)
    most = max(1, int(width) // _NARROWEST * int(room // (LINE + 2 * _PADDING)))
    for detail in (_Detail(), _Detail(effect=False), barest) if len(cards) <= most else ():
        if (grid := _grid(cards, width, detail)).height <= room:
            return grid
    for count in range(min(most, len(cards) - 1), 0, -1):
        rest = [offer.who for alike in cards[count:] for offer in alike]
        told = f"{len(rest)} more: {', '.join(dict.fromkeys(rest))}"
        more = paragraph(told, width, colour="gold", bold=True, most=1)
        if (grid := stacked([_grid(cards[:count], width, barest), more])).height <= room:
            return grid
    return _grid(cards[:1], width, barest)

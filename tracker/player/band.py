"""Under the map: whose turn it is beside what just happened, or else who can react."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tracker.canvas.marks import Colour, Icon, Mark, OfEnergy, Portrait, Sheet, stacked
from tracker.canvas.text import text_width
from tracker.display.view import OfferCard, Result, TurnCard
from tracker.player.lettering import GAP, LINE, SIDES, TEXT, chips, headline, paragraph, words
from tracker.player.marks import plate
from tracker.player.offers import offer_cards

_CARD, _PADDING, _NARROW = 112, 6, 800
_INSIDE = _CARD - 2 * _PADDING
_FACE, _ICON, _MARGINS = 56, 40, 26
_ENERGY_ICONS = {
    "fire": "mdi6.fire",
    "cold": "mdi6.snowflake",
    "acid": "mdi6.water",
    "electricity": "mdi6.flash",
    "sonic": "mdi6.waveform",
    "force": "mdi6.star-four-points",
    "positive": "mdi6.white-balance-sunny",
    "negative": "mdi6.skull-outline",
}


class Telling(NamedTuple):
    turn: TurnCard | None = None
    now: Result | None = None
    """What a stop waits for, or what is being aimed."""
    last: Result | None = None
    offers: tuple[OfferCard, ...] = ()


class _Split(NamedTuple):
    """One way for the two cards to share the band."""

    turn: int  # its width
    face: bool
    icon: bool


@lru_cache(maxsize=16)
def band(telling: Telling, width: int, room: int) -> Sheet:
    """It keeps one height, so that the map does, unless its words need more. `room` is the most."""
    wide, high = width - 2 * SIDES, max(_CARD, room - 2 * GAP)
    inner = _question(telling, wide, high) if telling.offers else _cards(telling, wide, high)
    return Sheet(tuple(inner.at(SIDES, GAP)), max(_CARD, inner.height) + 2 * GAP)


def _question(telling: Telling, width: int, room: int) -> Sheet:
    """What set the offers off and, where there is room, who rolls or the last result."""
    _, stop, last, offers = telling
    cause = stop.headline.rstrip(".") if stop else ""
    asked = headline(f"{cause}. Who reacts?" if cause else "Who reacts?", width, (23, TEXT))
    aside = (stop and stop.detail) or (f"Before: {last.headline}" if last else "")
    x = width - text_width(aside, TEXT)
    if asked.marks[0].width + 24 < x and not asked.marks[1:]:
        asked = Sheet((*asked.marks, words(x, 3, aside, colour="muted")), asked.height)
    return stacked([asked, offer_cards(offers, width, room - asked.height - 6)], 6)


@lru_cache(maxsize=32)
def _turn_words(turn: TurnCard, width: int) -> Sheet:
    title = headline(turn.title, width, (26, 22, TEXT))
    warning = (
        paragraph(turn.warning.text, width, colour=turn.warning.tone) if turn.warning else None
    )
    roomy, tight = (
        stacked([title, chips(turn.chips, width, pills=pills), warning or Sheet()], 3 * pills)
        for pills in (True, False)
    )
    return roomy if roomy.height <= _INSIDE else tight


@lru_cache(maxsize=32)
def _result_words(result: Result, width: int) -> Sheet:
    below = [paragraph(result.detail, width), paragraph(result.roll, width, colour="accent")]
    spare = _INSIDE - sum(each.height for each in below)
    tried = [headline(result.headline, width, sizes) for sizes in ((26, 23), (20,))]
    return stacked([next((each for each in tried if each.height <= spare), tried[-1]), *below])


def _abridged(result: Result, width: int, room: int) -> Sheet:
    """For a window too small for it: the last sentences matter least, and are counted instead."""
    sentences = result.detail.removesuffix(".").split(". ")
    for count in reversed(range(len(sentences) * bool(result.detail))):
        told = ". ".join([*sentences[:count], f"And {len(sentences) - count} more."])
        sheet = _result_words(Result(result.headline, told, result.roll), width)
        if sheet.height <= room:
            return sheet
    title = paragraph(result.headline, width, 20, bold=True, most=room // 25)
    roll = paragraph(result.roll, width, colour="accent", most=(room - title.height) // LINE)
    return stacked([title, roll])


def _splits(turn: TurnCard | None, result: Result | None, width: int) -> list[_Split]:
    """The best first. Beside a long result, the turn takes only what its own words need."""
    art = width >= _NARROW
    if not (turn and result):
        return [_Split(width * bool(turn), art, art)]
    usual = round(min(400, width * 0.45))
    told = sum(text_width(chip.text, TEXT, True) + 22 for chip in turn.chips)
    warning = text_width(turn.warning.text, TEXT) if turn.warning else 0
    needs = max(text_width(turn.title, 22, True), told, warning)
    slim = min(usual, ceil(needs) + _MARGINS + 1)
    return [_Split(usual, art, art), _Split(usual, False, False), _Split(slim, False, False)]


def _cards(telling: Telling, width: int, room: int) -> Sheet:
    turn, now, last, _ = telling
    result, tried = now or last, []
    for split in _splits(turn, result, width):
        x = split.turn + GAP * bool(turn)
        left = _turn_words(turn, split.turn - _MARGINS - 70 * split.face) if turn else Sheet()
        inner = width - x - _MARGINS - 56 * split.icon
        right = _result_words(result, inner) if result else Sheet()
        tried.append((max(_INSIDE, left.height, right.height), split, left, right, x, inner))
        if tried[-1][0] == _INSIDE:
            break
    high, split, left, right, x, inner = min(tried, key=lambda each: each[0])
    if result and right.height > room - 2 * _PADDING:
        right = _abridged(result, inner, room - 2 * _PADDING)
        high = max(_INSIDE, left.height, right.height)
    if now and last and not last.headline.startswith(now.headline):
        longer = stacked([right, paragraph(f"Before: {last.headline}", inner, colour="muted")])
        right = longer if longer.height <= high else right
    high, marks = high + 2 * _PADDING, list[Mark]()
    if turn:
        marks.append(plate(0, 0, split.turn, high, turn.face))
        marks += [Portrait(14, (high - _FACE) / 2, _FACE, _FACE, turn.face)] * split.face
        marks += left.at(14 + 70 * split.face, (high - left.height) // 2)
    if result:
        colour: Colour = OfEnergy(result.energy) if result.energy else result.tone
        icon = _ENERGY_ICONS.get(result.energy, result.icon)
        marks.append(plate(x, 0, width - x, high, "line" if colour == "muted" else colour))
        marks += [Icon(x + 16, (high - _ICON) / 2, _ICON, _ICON, icon, colour)] * split.icon
        marks += right.at(x + 14 + 56 * split.icon, (high - right.height) // 2)
    return Sheet(tuple(marks), high)

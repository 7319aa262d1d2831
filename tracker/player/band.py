"""Under the map: whose turn it is beside what just happened, or else who can react."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tracker.canvas.faces import draw_face, face_colour
from tracker.canvas.icons import draw_icon
from tracker.canvas.text import RIGHT, draw_text, text_width
from tracker.canvas.theme import colours, energy_colour, legible
from tracker.display.view import OfferCard, Result, TurnCard
from tracker.player.lettering import GAP, LINE, TEXT, Panel, draw_card, draw_chips, flowed, wrapped
from tracker.player.offers import draw_offers, offers_height

_CARD, _QUESTION, _SIDES, _NARROW = 112, 30, 12, 800
_BESIDE_WORDS = 96
"""What a card needs for its face or icon, and its margins."""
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


def band_height(telling: Telling, width: int, room: int) -> int:
    """It stays the same, so that the map does, until offers need a second row."""
    offers = offers_height(len(telling.offers), width - 2 * _SIDES, room - _QUESTION)
    return max(_CARD, _QUESTION + offers) + 2 * GAP


def _turn_width(turn: TurnCard, result: Result | None, room: float) -> float:
    """Beside a long result, the turn's card takes only what its own words need."""
    if not result:
        return room
    usual = round(min(400, room * 0.45))
    if text_width(result.detail, TEXT) < room - usual - _BESIDE_WORDS:
        return usual
    chips = sum(text_width(chip.text, TEXT, True) + 22 for chip in turn.chips)
    warning = text_width(turn.warning.text, TEXT) if turn.warning else 0
    return min(usual, round(max(text_width(turn.title, 26, True), chips, warning)) + _BESIDE_WORDS)


def _whole_sentences(text: str, width: float, most: int) -> list[str]:
    """Wrapped. The last sentences matter least, and are left out rather than cut short."""
    lines = wrapped(text, width, most)
    while lines and text_width(lines[-1], TEXT) > width and ". " in text:
        text = text.rpartition(". ")[0] + "."
        lines = wrapped(text, width, most)
    return lines


class Band(Panel[Telling]):
    def draw(self, painter: QPainter, box: QRectF) -> None:
        turn, now, last, offers = self.shown
        box = box.adjusted(_SIDES, GAP, -_SIDES, -GAP)
        if offers:
            _draw_question(painter, QRectF(box.x(), box.y(), box.width(), _QUESTION), now, last)
            draw_offers(painter, box.adjusted(0, _QUESTION, 0, 0), offers, self.pictures)
            return
        if turn:
            wide = _turn_width(turn, now or last, box.width())
            self._draw_turn(painter, QRectF(box.x(), box.y(), wide, box.height()), turn)
            box.adjust(wide + GAP, 0, 0, 0)
        if result := now or last:
            self._draw_result(painter, box, result, last if now else None)

    def _draw_turn(self, painter: QPainter, box: QRectF, turn: TurnCard) -> None:
        theme = colours()
        draw_card(painter, box, face_colour(turn.face))
        words = box.adjusted(14, 0, -10, 0)
        if self.width() >= _NARROW:
            face = QRectF(box.x() + 14, box.center().y() - 28, 56, 56)
            draw_face(painter, face, turn.face, self.pictures)
            words.setLeft(face.right() + 14)
        pills = all(chip.row == 0 for chip in flowed(turn.chips, words.width(), pills=True))
        most = 2 if turn.warning else 3
        chips = [each for each in flowed(turn.chips, words.width(), pills=pills) if each.row < most]
        high = 30 if pills else 21 * (chips[-1].row + 1)
        top = box.center().y() - (34 + high + LINE * bool(turn.warning)) / 2
        size = next((n for n in (26, 22) if text_width(turn.title, n, True) <= words.width()), TEXT)
        line = QRectF(words.x(), top, words.width(), 32)
        draw_text(painter, line, turn.title, size, theme.text, True)
        draw_chips(painter, QPointF(words.x(), top + 34 + 2 * pills), chips, pills=pills)
        if turn.warning:
            line = QRectF(words.x(), top + 34 + high, words.width(), LINE)
            draw_text(painter, line, turn.warning.text, TEXT, theme.tone(turn.warning.tone))

    def _draw_result(
        self, painter: QPainter, box: QRectF, result: Result, before: Result | None
    ) -> None:
        """Four lines at most: the headline, then the detail and the roll as far as they fit."""
        theme, energy = colours(), result.energy
        colour = legible(energy_colour(energy)) if energy else theme.tone(result.tone)
        draw_card(painter, box, theme.line if result.tone == "muted" and not energy else colour)
        words = box.adjusted(14, 0, -12, 0)
        if self.width() >= _NARROW:
            centre = QPointF(box.x() + 36, box.center().y())
            draw_icon(painter, _ENERGY_ICONS.get(energy, result.icon), centre, 40, colour)
            words.setLeft(box.x() + 70)
        width = words.width()
        size = next((n for n in (26, 23) if text_width(result.headline, n, True) <= width), 20)
        if size == 20 and not (result.detail or result.roll):
            size = 23 if text_width(result.headline, 23, True) <= width * 1.7 else 20
        lines = [(it, size, theme.text) for it in wrapped(result.headline, width, 2, size, True)]
        headed = len(lines)
        detail = _whole_sentences(result.detail, width, 4 - len(lines) - bool(result.roll))
        lines += [(it, TEXT, theme.text) for it in detail]
        lines += [(it, TEXT, theme.accent) for it in wrapped(result.roll, width, 4 - len(lines))]
        if before and len(lines) < 4 and not before.headline.startswith(result.headline):
            lines.append((f"Before: {before.headline}", TEXT, theme.muted))
        if len(lines) == 4:
            lines = [(text, min(pixels, 23), ink) for text, pixels, ink in lines]
        top = box.center().y() - sum(pixels + 5 for _, pixels, _ in lines) / 2
        for index, (text, pixels, ink) in enumerate(lines):
            line = QRectF(words.x(), top, width, pixels + 5)
            draw_text(painter, line, text, pixels, ink, index < headed)
            top = line.bottom()


def _draw_question(
    painter: QPainter, box: QRectF, stop: Result | None, last: Result | None
) -> None:
    """What set the offers off and, where there is room, the last result."""
    cause = stop.headline.rstrip(".") if stop else ""
    words = f"{cause}. Who reacts?" if cause else "Who reacts?"
    size = 23 if text_width(words, 23, True) <= box.width() else TEXT
    draw_text(painter, box, words, size, colours().text, True)
    rest = box.adjusted(text_width(words, size, True) + 24, 0, 0, 0)
    aside = (stop and stop.detail) or (last and f"Before: {last.headline}")
    if aside and rest.width() > min(300, text_width(aside, TEXT)):
        draw_text(painter, rest, aside, TEXT, colours().muted, align=RIGHT)

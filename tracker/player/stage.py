"""The panels round the map, and how they share a wide window or a narrow one."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from tracker.canvas.marks import Panel, Sheet
from tracker.canvas.pictures import Pictures
from tracker.display.view import HeroCard, Note, OrderRow, PlayerView, Result
from tracker.player.band import Telling, band
from tracker.player.interlude import interlude
from tracker.player.lettering import GAP, words
from tracker.player.party import crammed, seating
from tracker.player.players_map import PlayersMap
from tracker.player.ribbon import HEIGHT, ribbon, seats
from tracker.player.stakes import stakes

_STREAM = QSize(1280, 720)
NARROW = 900
"""Below this width the party is a band across the top, so that the map keeps its columns."""
_SIDES = (268, 1), (330, 1), (400, 1), (500, 2)
"""The widths of the party's panel, each with its columns, in the order in which they are tried."""
_NARROW_CARD = 205
_LEAST_BELOW = 250
"""The height that a narrow window keeps for the map and the band."""


class Stage(QWidget):
    def __init__(self, parent: QWidget, pictures: Pictures) -> None:
        super().__init__(parent)
        self.map = PlayersMap(pictures)
        self.map.setParent(self)
        self.heading, self.party, self.stakes = (Panel("panel", pictures, self) for _ in range(3))
        self.ribbon, self.interlude, self.band = (Panel("window", pictures, self) for _ in range(3))
        self.telling = Telling()
        self._width = self._height = 0
        self._rows: tuple[OrderRow, ...] = ()
        self._seats = seats(self._rows)

    def fill(self, size: QSize) -> None:
        """A window that is larger than a stream will be has everything in it enlarged."""
        self.resize(size)
        times = min(size.width() / _STREAM.width(), size.height() / _STREAM.height())
        times = max(1, int(times * 8) / 8)
        self._width, self._height = ceil(size.width() / times), ceil(size.height() / times)
        if times != self.map.enlarged:
            self.map.enlarged = times
            self.map.update()
            for panel in self.findChildren(Panel):
                panel.enlarge(times)

    def present(self, view: PlayerView, aim: Result | None) -> None:
        if view.rows != self._rows:
            self._rows, self._seats = view.rows, seats(view.rows)
        left, top = self._arrange_narrow(view) if self._width < NARROW else self._arrange_wide(view)
        width, height = self._width - left, self._height - top
        turn = None if view.summary and not view.stop else view.turn_card
        self.telling = Telling(turn, view.stop or aim, view.result, view.offers)
        told = band(self.telling, width, height * 2 // 5)
        if view.summary and not told.marks:
            told = Sheet((), GAP)
        between = interlude(view.card or view.summary, width, (height - told.height) * 3 // 5)
        bottom = self._height - told.height - between.height
        self._put(self.interlude, between, left, bottom, width)
        self._put(self.band, told, left, bottom + between.height, width)
        self._place(self.map, left, top, width - 12, bottom - top)

    def _put(self, panel: Panel, sheet: Sheet, x: int, y: int, width: int) -> None:
        self._place(panel, x, y, width, sheet.height)
        panel.present(sheet.marks)

    def _place(self, widget: QWidget, x: int, y: int, width: int, height: int) -> None:
        times = self.map.enlarged
        left, top = int(x * times), int(y * times)
        right, bottom = int((x + width) * times), int((y + height) * times)
        widget.setGeometry(left, top, right - left, bottom - top)

    def _arrange_wide(self, view: PlayerView) -> tuple[int, int]:
        """Returns the corner of the room that is left."""
        side, party, at_stake = _side_panel(view.heroes, view.notes, self._width, self._height)
        bottom, beside = self._height - at_stake.height, self._width - side
        self._put(self.heading, _heading(view.round), 0, 0, side)
        self._put(self.party, Sheet(party.marks, bottom - HEIGHT), 0, HEIGHT, side)
        self._put(self.stakes, at_stake, 0, bottom, side)
        self._put(self.ribbon, ribbon("", self._seats, beside), side, 0, beside)
        return side, HEIGHT

    def _arrange_narrow(self, view: PlayerView) -> tuple[int, int]:
        width, height = self._width, self._height
        at_stake = stakes(view.notes, width, height // 9, large=False)
        room = min(height * 9 // 20, height - _LEAST_BELOW) - HEIGHT - at_stake.height
        party = _party_across(view.heroes, width, room)
        self._put(self.heading, Sheet(), 0, 0, 0)
        self._put(self.ribbon, ribbon(view.round, self._seats, width), 0, 0, width)
        self._put(self.party, party, 0, HEIGHT, width)
        self._put(self.stakes, at_stake, 0, HEIGHT + party.height, width)
        return 0, HEIGHT + party.height + at_stake.height


@lru_cache(maxsize=2)
def _heading(round: str) -> Sheet:
    return Sheet((words(16, 13, round or "The party", 30, bold=True),), HEIGHT)


@lru_cache(maxsize=8)
def _side_panel(
    heroes: tuple[HeroCard, ...], notes: tuple[Note, ...], width: int, height: int
) -> tuple[int, Sheet, Sheet]:
    """The narrowest that holds every hero whole: its width, the party and the stakes."""
    room = height - HEIGHT - 4
    for side, columns in (each for each in _SIDES if each[0] <= width * 0.4):
        for large in (True, False) if notes else (True,):
            at_stake = stakes(notes, side, room * 2 // 5, large=large)
            if party := seating(heroes, side, columns, room - at_stake.height):
                return side, party, at_stake
    side, columns = _SIDES[0]
    at_stake = stakes(notes, side, room * 2 // 5, large=False)
    return side, crammed(heroes, side, columns, room - at_stake.height), at_stake


@lru_cache(maxsize=8)
def _party_across(heroes: tuple[HeroCard, ...], width: int, room: int) -> Sheet:
    columns = max(1, min(len(heroes), (width - 2 * GAP) // _NARROW_CARD))
    columns = max(1, ceil(len(heroes) / max(1, ceil(len(heroes) / columns))))
    whole = seating(heroes, width, columns, room, tight=True)
    return whole or crammed(heroes, width, columns, room)

"""The panels round the map, and how they share a wide window or a narrow one."""

from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from tracker.canvas.pictures import Pictures
from tracker.display.view import OrderRow, PlayerView, Result
from tracker.player.band import Telling, band
from tracker.player.interlude import interlude
from tracker.player.lettering import GAP, words
from tracker.player.marks import Panel, Sheet
from tracker.player.party import crammed, seating
from tracker.player.players_map import PlayersMap
from tracker.player.ribbon import HEIGHT, ribbon, seats
from tracker.player.stakes import stakes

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
        self.heading, self.party, self.stakes = (Panel(self, pictures, "panel") for _ in range(3))
        self.ribbon, self.interlude, self.band = (Panel(self, pictures, "window") for _ in range(3))
        self.telling = Telling()
        self._rows: tuple[OrderRow, ...] = ()
        self._seats = seats(self._rows)

    def present(self, view: PlayerView, aim: Result | None) -> None:
        if view.rows != self._rows:
            self._rows, self._seats = view.rows, seats(view.rows)
        rest = self._arrange_narrow(view) if self.width() < NARROW else self._arrange_wide(view)
        left, width, bottom = rest.x(), rest.width(), rest.y() + rest.height()
        turn = None if view.summary and not view.stop else view.turn_card
        self.telling = Telling(turn, view.stop or aim, view.result, view.offers)
        told = band(self.telling, width, rest.height() * 2 // 5)
        if view.summary and not told.marks:
            told = Sheet((), GAP)
        between = interlude(
            view.card or view.summary, width, (rest.height() - told.height) * 3 // 5
        )
        top = bottom - told.height - between.height
        self.band.present(told, QRect(left, bottom - told.height, width, told.height))
        self.interlude.present(between, QRect(left, top, width, between.height))
        self.map.setGeometry(left, rest.y(), width - 12, top - rest.y())

    def _arrange_wide(self, view: PlayerView) -> QRect:
        """Returns the room that is left."""
        side, party, at_stake = self._side_panel(view)
        bottom, beside = self.height() - at_stake.height, self.width() - side
        title = words(16, 13, view.round or "The party", 30, bold=True)
        self.heading.present(Sheet((title,)), QRect(0, 0, side, HEIGHT))
        self.party.present(party, QRect(0, HEIGHT, side, bottom - HEIGHT))
        self.stakes.present(at_stake, QRect(0, bottom, side, at_stake.height))
        self.ribbon.present(ribbon("", self._seats, beside), QRect(side, 0, beside, HEIGHT))
        return QRect(side, HEIGHT, beside, self.height() - HEIGHT)

    def _side_panel(self, view: PlayerView) -> tuple[int, Sheet, Sheet]:
        """The narrowest that holds every hero whole."""
        room = self.height() - HEIGHT - 4
        for side, columns in (each for each in _SIDES if each[0] <= self.width() * 0.4):
            for large in (True, False):
                at_stake = stakes(view.notes, side, room * 2 // 5, large=large)
                if party := seating(view.heroes, side, columns, room - at_stake.height):
                    return side, party, at_stake
        side, columns = _SIDES[0]
        at_stake = stakes(view.notes, side, room * 2 // 5, large=False)
        return side, crammed(view.heroes, side, columns, room - at_stake.height), at_stake

    def _arrange_narrow(self, view: PlayerView) -> QRect:
        width = self.width()
        at_stake = stakes(view.notes, width, self.height() // 9, large=False)
        room = min(self.height() * 9 // 20, self.height() - _LEAST_BELOW) - HEIGHT - at_stake.height
        columns = max(1, min(len(view.heroes), (width - 2 * GAP) // _NARROW_CARD))
        rows = max(1, ceil(len(view.heroes) / columns))
        columns = max(1, ceil(len(view.heroes) / rows))
        party = seating(view.heroes, width, columns, room, tight=True) or crammed(
            view.heroes, width, columns, room
        )
        top = HEIGHT + party.height + at_stake.height
        self.heading.present(Sheet(), QRect())
        self.ribbon.present(ribbon(view.round, self._seats, width), QRect(0, 0, width, HEIGHT))
        self.party.present(party, QRect(0, HEIGHT, width, party.height))
        self.stakes.present(at_stake, QRect(0, HEIGHT + party.height, width, at_stake.height))
        return QRect(0, top, width, self.height() - top)

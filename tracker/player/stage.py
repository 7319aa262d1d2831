"""The panels round the map, and how they share a wide window or a narrow one."""

from math import ceil

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from tracker.canvas.pictures import Pictures
from tracker.canvas.text import draw_text
from tracker.canvas.theme import colours
from tracker.display.view import PlayerView, Result
from tracker.player import ribbon
from tracker.player.band import Band, Telling, band_height
from tracker.player.interlude import Interlude, interlude_height
from tracker.player.lettering import GAP, Panel
from tracker.player.party import Party, Seating, crammed, seating
from tracker.player.players_map import PlayersMap
from tracker.player.stakes import Stake, Stakes, height_of, stacked

NARROW = 900
"""Below this width the party is a band across the top, so that the map keeps its columns."""
_SIDES = (268, 1), (330, 1), (400, 1), (500, 2)
"""The widths of the party's panel, each with its columns, in the order in which they are tried."""
_NARROW_CARD = 205


class Heading(Panel[str]):
    surface = "panel"

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_text(painter, box.adjusted(16, 4, -8, 0), self.shown, 30, colours().text, True)


class Stage(QWidget):
    def __init__(self, parent: QWidget, pictures: Pictures) -> None:
        super().__init__(parent)
        self.map = PlayersMap(pictures)
        self.map.setParent(self)
        self.heading = Heading(self, pictures, "")
        self.ribbon = ribbon.Ribbon(self, pictures, ("", ()))
        self.party = Party(self, pictures, Seating())
        self.stakes = Stakes(self, pictures, ())
        self.interlude = Interlude(self, pictures, None)
        self.band = Band(self, pictures, Telling())

    def present(self, view: PlayerView, aim: Result | None) -> None:
        narrow = self.width() < NARROW
        self.heading.present(view.round)
        self.ribbon.present((view.round * narrow, ribbon.seats(view.rows)))
        rest = self._arrange_narrow(view) if narrow else self._arrange_wide(view)
        turn = None if view.summary and not view.stop else view.turn_card
        telling = Telling(turn, view.stop or aim, view.result, view.offers)
        between = view.card or view.summary
        band = band_height(telling, rest.width(), rest.height() * 2 // 5)
        interlude = interlude_height(between, rest.width(), (rest.height() - band) // 2)
        self.band.present(telling)
        self.interlude.present(between)
        left, top, width = rest.x(), rest.y() + rest.height() - band, rest.width()
        self.band.setGeometry(left, top, width, band)
        self.interlude.setGeometry(left, top - interlude, width, interlude)
        self.map.setGeometry(left, rest.y(), width - 12, top - interlude - rest.y())

    def _arrange_wide(self, view: PlayerView) -> QRect:
        """Returns the room that is left."""
        side, party, stakes = self._side_panel(view)
        top, bottom = ribbon.HEIGHT, self.height() - height_of(stakes)
        self.party.present(party)
        self.stakes.present(stakes)
        self.heading.setGeometry(0, 0, side, top)
        self.party.setGeometry(0, top, side, bottom - top)
        self.stakes.setGeometry(0, bottom, side, height_of(stakes))
        self.ribbon.setGeometry(side, 0, self.width() - side, top)
        return QRect(side, top, self.width() - side, self.height() - top)

    def _side_panel(self, view: PlayerView) -> tuple[int, Seating, tuple[Stake, ...]]:
        """The narrowest that holds every hero whole."""
        room = self.height() - ribbon.HEIGHT - 4
        for side, columns in (each for each in _SIDES if each[0] <= self.width() * 0.4):
            for large in (True, False):
                stakes = stacked(view.notes, side, room * 2 // 5, large=large)
                left = room - height_of(stakes)
                if party := seating(view.heroes, side, columns, left):
                    return side, party, stakes
        side, columns = _SIDES[0]
        stakes = stacked(view.notes, side, room * 2 // 5, large=False)
        return side, crammed(view.heroes, side, columns, room - height_of(stakes)), stakes

    def _arrange_narrow(self, view: PlayerView) -> QRect:
        width, top = self.width(), ribbon.HEIGHT
        stakes = stacked(view.notes, width, self.height() // 9, large=False)
        room = self.height() * 2 // 5 - top - height_of(stakes)
        columns = max(1, min(len(view.heroes), (width - 2 * GAP) // _NARROW_CARD))
        rows = max(1, ceil(len(view.heroes) / columns))
        columns = max(1, ceil(len(view.heroes) / rows))
        party = seating(view.heroes, width, columns, room, tight=True) or crammed(
            view.heroes, width, columns, room
        )
        self.party.present(party)
        self.stakes.present(stakes)
        self.heading.setGeometry(0, 0, 0, 0)
        self.ribbon.setGeometry(0, 0, width, top)
        self.party.setGeometry(0, top, width, party.height)
        self.stakes.setGeometry(0, top + party.height, width, height_of(stakes))
        top += party.height + height_of(stakes)
        return QRect(0, top, width, self.height() - top)

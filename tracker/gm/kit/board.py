"""One widget that paints its own lines and buttons, for what changes at every act.

Showing a child widget waits for the window system, and lays its parent out again. A board's
buttons are real ones that paint nothing, and are only moved. They keep focus, keys and names.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QCursor, QEnterEvent, QFocusEvent, QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.canvas.marks import Mark, Panel, Stamp, Words
from tracker.canvas.pictures import Pictures
from tracker.canvas.text import as_tooltip
from tracker.gm.kit.pushes import GAP, Look, Push, Touch, height_of, marks_of, width_of
from tracker.gm.kit.widgets import Button, tip

Place = tuple[int, int, int, int]
NOWHERE = 0, 0, 0, 0


def put(widget: QWidget, place: Place) -> None:
    """In place of showing and hiding: one that is put `NOWHERE` takes no room and no keys."""
    widget.setGeometry(*place)
    widget.setEnabled(place != NOWHERE)


class Layer(Struct, frozen=True):
    marks: list[Mark]
    pushes: list[tuple[Place, Push]]
    tips: list[tuple[Mark, str]]

    def add_row(self, pushes: Iterable[Push], x: int, y: int) -> None:
        for push in pushes:
            width = width_of(push.look)
            self.pushes.append(((x, y, width, height_of(push.look)), push))
            x += width + GAP


_NO_PUSH = Push(Look(""), lambda _: None)


class Spot(Button):
    """Takes the input for one of a board's buttons."""

    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        self.push, self.place, self.touch = _NO_PUSH, NOWHERE, Touch()
        self._board = board
        self.setUpdatesEnabled(False)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        put(self, NOWHERE)
        self.clicked.connect(self._clicked)
        self.pressed.connect(partial(self._touched, down=True))
        self.released.connect(partial(self._touched, down=False))

    @property
    def words(self) -> str:
        return self.push.look.words

    def stand_for(self, place: Place, push: Push) -> None:
        before, self.push = self.push, push
        if push.look.words != before.look.words:
            self.setAccessibleName(push.look.words)
        if push.hint != before.hint:
            tip(self, push.hint)
        if place != self.place:
            self.place = place
            put(self, place)
            if self.touch.hovered and not self.rect().contains(self.mapFromGlobal(QCursor.pos())):
                self.touch = self.touch._replace(hovered=False)

    def _clicked(self) -> None:
        self.push.do(self)

    def _touched(self, **ways: bool) -> None:
        self.touch = self.touch._replace(**ways)
        self._board.redraw()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._touched(hovered=True)

    def leaveEvent(self, event: QEvent) -> None:
        self._touched(hovered=False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._touched(focused=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._touched(focused=False)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.push.menu:
            self.push.menu(event.globalPos())


class Tipped(Panel):
    """Its tooltip depends on where the pointer rests."""

    def tip_at(self, point: QPointF) -> str:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = self.tip_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)


class Board(Tipped):
    def __init__(self, surface: str, pictures: Pictures | None = None) -> None:
        super().__init__(surface, pictures)
        self._layers: Sequence[Layer] = ()
        self._spots = [Spot(self)]
        """The first is made now, since those that follow it take their place for Tab from it."""
        self.buttons: list[Spot] = []
        """Those that are showing."""

    def show_layers(self, *layers: Layer) -> None:
        """Put last any whose buttons come and go by themselves, so that no other changes hands."""
        pushes, spots = [each for layer in layers for each in layer.pushes], self._spots
        while len(spots) < len(pushes):
            spots.append(Spot(self))
            QWidget.setTabOrder(spots[-2], spots[-1])
            spots[-1].show()
        spare, self.buttons, self._layers = (
            self.buttons[len(pushes) :],
            spots[: len(pushes)],
            layers,
        )
        for spot, (place, push) in zip(spots, pushes, strict=False):
            spot.stand_for(place, push)
        for spot in spare:
            spot.stand_for(NOWHERE, _NO_PUSH)
        said = [it.text for layer in layers for it in layer.marks if isinstance(it, Words)]
        self.setAccessibleName("\n".join(filter(None, said)))
        self.redraw()

    def redraw(self) -> None:
        marks = [mark for layer in self._layers for mark in layer.marks]
        marks += [Stamp(*it.place, marks_of(it.push.look, it.touch)) for it in self.buttons]
        self.present(marks)

    def button(self, words: str) -> Spot:
        return next(each for each in self.buttons if each.words == words)

    def tip_at(self, point: QPointF) -> str:
        tips = (each for layer in self._layers for each in layer.tips)
        return next((text for mark, text in tips if mark.box.contains(point)), "")

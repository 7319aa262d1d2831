"""The buttons of a stop's offers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import help_text
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.widgets import STRETCH, KeyButton, button, row, styled, tip
from tracker.model.ongoing import Question

OFFER_KEYS = "QWERTYIO"
_GAP = 6


class OfferRow(QFrame):
    """As many offers as there is room for. The keys work for the others too."""

    def __init__(self, desk: Desk, take: Callable[[int], None]) -> None:
        super().__init__()
        self._desk, self._take = desk, take
        self.buttons = [self._button(index) for index in range(len(OFFER_KEYS))]
        self.more = button("More", self._show_more)
        self.setLayout(row(*self.buttons, self.more, STRETCH, spacing=_GAP))

    def _button(self, index: int) -> KeyButton:
        made = KeyButton("", OFFER_KEYS[index], partial(self._take, index), first=True)
        made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        made.customContextMenuRequested.connect(partial(self._offer_menu, index))
        return made

    def show_offers(self, question: Question, first: int, room: int, *, last: bool) -> int:
        """Returns the index of the first left out. The last row has More for any such."""
        from tracker.gm.fight.reactions_menu import offer_title

        offers, fight = question.offers, self._desk.fight
        for made, offer in zip(self.buttons[first:], offers[first:], strict=False):
            made.relabel(offer_title(fight, offer), made.key)
        widths = [made.sizeHint().width() + _GAP for made in self.buttons[first : len(offers)]]
        crowded = last and (sum(widths) > room or len(offers) > len(self.buttons))
        end = first + _fitting(widths, room - (self.more.sizeHint().width() + _GAP) * crowded)
        for index, made in enumerate(self.buttons):
            made.setVisible(first <= index < end)
        self.more.setVisible(crowded)
        for made, offer in zip(self.buttons[first:end], offers[first:end], strict=True):
            reaction, soonest = REACTIONS[offer.verb], offer in question.windows[0].offers
            earlier = (
                "" if soonest else "If you take it, the offers that come before it are passed up."
            )
            parts = f"Cost: {reaction.cost}.", earlier, help_text(reaction), "Right-click for more."
            tip(made, "\n\n".join(filter(None, parts)))
        return end

    def _show_more(self) -> None:
        from tracker.gm.fight.reactions_menu import offer_title

        def fill(menu: Menu) -> None:
            question = self._desk.game.question
            for index, offer in enumerate(question.offers if question else ()):
                title = offer_title(self._desk.fight, offer)
                menu.entry(title, partial(self._take, index), OFFER_KEYS[index : index + 1])

        Menu.pop_up(self, self.more.mapToGlobal(QPoint()), fill)

    def _offer_menu(self, index: int, place: QPoint) -> None:
        from tracker.gm.fight.reactions_menu import fill_offer_menu

        if question := self._desk.game.question:
            fill = partial(fill_offer_menu, self._desk, question.offers[index])
            Menu.pop_up(self, self.buttons[index].mapToGlobal(place), fill)


def _fitting(widths: Sequence[int], room: int) -> int:
    return sum(sum(widths[: index + 1]) <= room for index in range(len(widths)))


class Overflow(OfferRow):
    """A second row. It lies over the command bar, so the map keeps its size, until that is used."""

    def __init__(self, desk: Desk, take: Callable[[int], None], over: QWidget) -> None:
        super().__init__(desk, take)
        self._over, self._wanted = over, False
        self.setParent(over.parentWidget())
        self.setContentsMargins(11, 0, 0, 0)
        styled(self, "waiting")
        over.installEventFilter(self)

    def want(self, wanted: bool) -> None:
        self._wanted = wanted
        self.setGeometry(self._over.geometry())
        self.setVisible(wanted and not self._over.hasFocus())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.FocusIn, kinds.FocusOut, kinds.Move, kinds.Resize):
            self.want(self._wanted)
        return False

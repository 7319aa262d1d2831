"""The buttons of a stop's offers."""

from functools import cache, partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QWidget

from tracker.canvas.marks import Box
from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import help_text
from tracker.gm.kit.board import Board, Layer
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.pushes import GAP, HEIGHT, Look, Push, width_of
from tracker.model.ongoing import Offer, Question

OFFER_KEYS = "QWERTYIO"
_MORE = Look("More")


def _take(desk: Desk, offer: Offer, *_: object) -> None:
    desk.attempt(partial(desk.game.take, offer))


@cache
def _hint(verb: str, soonest: bool) -> str:
    reaction = REACTIONS[verb]
    earlier = "" if soonest else "If you take it, the offers that come before it are passed up."
    parts = f"Cost: {reaction.cost}.", earlier, help_text(reaction), "Right-click for more."
    return "\n\n".join(filter(None, parts))


def offer_pushes(desk: Desk, question: Question) -> list[Push]:
    """One for each offer that has a key."""
    from tracker.gm.fight.reactions_menu import fill_offer_menu, offer_title

    def menu(offer: Offer, place: QPoint) -> None:
        Menu.pop_up(desk.widget, place, partial(fill_offer_menu, desk, offer))

    return [
        Push(
            Look(offer_title(desk.fight, offer), key, key_first=True),
            partial(_take, desk, offer),
            _hint(offer.verb, offer in question.windows[0].offers),
            partial(menu, offer),
        )
        for key, offer in zip(OFFER_KEYS, question.offers, strict=False)
    ]


def fitting(pushes: list[Push], room: int) -> list[Push]:
    """As many of the first as there is room for."""
    ends = accumulate(width_of(push.look) + GAP for push in pushes)
    return [push for push, end in zip(pushes, ends, strict=True) if end <= room]


def _show_all(desk: Desk, anchor: QWidget) -> None:
    from tracker.gm.fight.reactions_menu import offer_title

    def fill(menu: Menu) -> None:
        question = desk.game.question
        for index, offer in enumerate(question.offers if question else ()):
            title, key = offer_title(desk.fight, offer), OFFER_KEYS[index : index + 1]
            menu.entry(title, partial(_take, desk, offer), key)

    Menu.pop_up(desk.widget, anchor.mapToGlobal(QPoint()), fill)


class Overflow(Board):
    """A second row. It lies over the command bar, so the map keeps its size, until that is used."""

    def __init__(self, desk: Desk, over: QWidget) -> None:
        super().__init__("window")
        self._more = Push(_MORE, partial(_show_all, desk))
        self._over, self._offers, self._keyless = over, list[Push](), False
        self.setParent(over.parentWidget())
        over.installEventFilter(self)

    def show_offers(self, pushes: list[Push], *, keyless: bool) -> None:
        """More lists them all, if some do not fit here either, or have no key."""
        self._offers, self._keyless = pushes, keyless
        self._place()

    def _place(self) -> None:
        wanted = bool(self._offers or self._keyless) and not self._over.hasFocus()
        layer = Layer([], [], [])
        if wanted:
            self.setGeometry(self._over.geometry())
            width, height = self.width(), self.height()
            shown = fitting(self._offers, width - 20)
            if self._keyless or shown != self._offers:
                shown = [*fitting(shown, width - 20 - width_of(_MORE) - GAP), self._more]
            layer.marks.append(Box(0, 0, 20, height, 6, "gold"))
            layer.marks.append(Box(3, 0, width - 3, height, 6, "panel"))
            layer.add_row(shown, 14, (height - HEIGHT) // 2)
        self.show_layers(layer)
        self.setVisible(wanted)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.FocusIn, kinds.FocusOut, kinds.Move, kinds.Resize):
            self._place()
        return False

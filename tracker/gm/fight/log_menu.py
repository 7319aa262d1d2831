"""The View menu's items for the order and the log."""

from functools import partial

from tracker.gm.fight.log_view import LogView
from tracker.gm.fight.order_column import OrderColumn
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.faces import colour_of
from tracker.gm.kit.registry import item
from tracker.gm.kit.text_dialogs import Dialog

_LOG_LINES = 5_000


@item("View", 12, "Go to the order", "F6")
def _order(desk: Desk) -> None:
    desk.part(OrderColumn).order.setFocus()


@item("View", 13, "Longer log", "L")
def _log(desk: Desk) -> None:
    dialog, view = Dialog(desk.widget, "Log"), LogView(_LOG_LINES, partial(colour_of, desk))
    dialog.arrange(view)
    dialog.resize(720, 560)
    dialog.show()
    view.show_all(desk.game.copy.log(_LOG_LINES))

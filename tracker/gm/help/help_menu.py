"""The Help menu."""

from tracker import VERSION
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.registry import item
from tracker.gm.kit.text_dialogs import show_text
from tracker.locate import resource


@item("Help", 0, "Rules and commands", "F1")
def _reference(desk: Desk) -> None:
    """It opens at the first offer of a stop, if there is one."""
    question = desk.game.question
    from tracker.gm.kit.reference import Reference

    Reference(desk, question.offers[0].verb if question and question.offers else "").show()


@item("Help", 1, "Shortcuts", "?")
def _shortcuts(desk: Desk) -> None:
    from tracker.gm.help.shortcuts import Shortcuts

    Shortcuts(desk).show()


@item("Help", 10, "About")
def _about(desk: Desk) -> None:
    notices = (path.read_text("utf-8") for path in sorted(resource("notices").glob("*.txt")))
    show_text(desk.widget, "About", "\n\n".join([f"Tactical Tracker {VERSION}", *notices]))

"""The fixed items of the Creature menu, which are for the selection."""

from functools import partial

from tracker.editing.roster import Hide, Reveal
from tracker.gm.fight.creature_panel import CreaturePanel
from tracker.gm.fight.play_tool import Play
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.panels import SidePanel
from tracker.gm.kit.registry import a_subject, item


def _type(text: str, desk: Desk) -> None:
    desk.require_subjects()
    desk.begin_command(text)


item("Creature", 0, "Damage…", "-", needs=a_subject)(partial(_type, "-"))
item("Creature", 1, "Heal…", "+", needs=a_subject)(partial(_type, "+"))
item("Creature", 2, "Condition…", "K", needs=a_subject)(partial(_type, "is "))


@item("Creature", 3, "Hide or reveal", "H", needs=a_subject)
def _hide(desk: Desk) -> None:
    actors = desk.require_subjects()
    hidden = any(desk.fight.creature(id).hidden for id in actors)
    desk.act(Reveal(actors=actors) if hidden else Hide(actors=actors))


@item("Creature", 4, "Edit numbers", "Ctrl+E", needs=a_subject)
def _edit(desk: Desk) -> None:
    desk.require_subjects()
    panel = desk.part(SidePanel).open(CreaturePanel)
    panel.set_editing(not panel.edit.isChecked())
    if panel.edit.isChecked() and panel.numbers:
        panel.numbers.fields["name"].setFocus()
    else:
        desk.map.setFocus()


@item("Edit", 31, "Right-click menu", "X", needs=a_subject)
def _menu(desk: Desk) -> None:
    """The right-click menu, for whatever the keyboard is on."""
    play, view = desk.part(Play), desk.map
    if play.keyboard:
        play.context_menu(play.pointer_on(play.keyboard))
        return
    id = desk.pointed or desk.require_subjects()[-1]
    at = desk.fight.creature(id).at
    play.creature_menu(id, view.mapToGlobal(view.position_of(at) if at else view.rect().center()))

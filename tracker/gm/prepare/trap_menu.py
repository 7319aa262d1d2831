"""The menu item for the SRD's traps."""

from tracker.gm.kit.desk import Desk
from tracker.gm.kit.registry import item


@item("Encounter", 26, "Traps…")
def choose_trap(desk: Desk) -> None:
    from tracker.gm.prepare.trap_dialog import TrapChooser

    TrapChooser(desk).open()

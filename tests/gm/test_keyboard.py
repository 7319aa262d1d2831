"""What is easiest with a mouse, done by keys alone."""

from PySide6.QtWidgets import QApplication

from tracker.gm.magic.ritual_panel import RitualPanel


def tab_to(gm, widget):
    for _ in range(40):
        if QApplication.focusWidget() is widget:
            return
        gm.key("Tab")
    raise AssertionError(f"Tab does not reach {widget}")


def test_a_ritual_is_planned_begun_and_landed(gm):
    gm.script("add Ran at=C5 init=20 $mage $metamagic\nadd Gar at=M5 init=10 $grunt\nstart alert")
    gm.key("F3")
    panel = gm.window.panels.open(RitualPanel)
    tab_to(gm, panel.planner.spell)
    gm.enter("fireb")
    tab_to(gm, panel.planner.augments.rows["enlarge"].box)
    gm.key("Space")
    tab_to(gm, panel.begin)
    gm.key("Space")
    gm.script("show Ran => ritual_rounds_left=5")
    gm.key(*["N"] * 10)
    gm.key(*["Right"] * 10, "Return")
    gm.script("dice 1")
    gm.enter("25")
    gm.script("show Gar => hp=5\nshow Ran => ritual_rounds_left=null hp=25")


def test_a_new_flanker_is_disregarded(gm):
    gm.script("""
        add Gar at=G5 init=20 $grunt
        add Hob at=D5 init=15 $grunt
        add Tor at=E5 init=10 $fighter
        start alert
        dice 2
    """)
    gm.key("Left", "Return")
    gm.key("QW"[gm.offers.index("Tor: Disregard Gar")])
    gm.key("Return")
    gm.script("show Tor => flanked_by= hp=40 offers=\nshow Gar => opportunities=0")

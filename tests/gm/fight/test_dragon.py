"""A dragon, played from the window."""

from tracker.rules.creature.profile import profile

LAIR = """
    add "adult silver dragon" name=Wyrm at=E5 init=20
    add Tor at=L6 init=10 $victim hd=30d8
    react all never
    start alert
"""


def test_a_dragon_breathes_its_gas_from_the_action_bar(gm):
    gm.script(LAIR + "dice 2 3 4")
    gm.activate()
    with gm.budget(3):
        gm.key("Shift+V")
        gm.choose("Paralyzing breath")
        gm.click("L6")
    assert profile(gm.game.fight, gm.script.id("Tor")).is_("paralyzed")
    gm.script("""
        show Wyrm => "powers+=breath weapon: ready in 4 rounds"
    """)

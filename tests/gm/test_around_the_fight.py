from PySide6.QtWidgets import QCheckBox

from tracker.gm.fight.action_bar import EntryButton
from tracker.model.campaign import Outcome

PARTY = """
    add Tor side=party at=E5 init=20 class="fighter 4" con=10 melee=longsword
    add Mira side=party at=C5 init=15 class="wizard 4"
    add Ogre at=M5 init=5
"""


def test_a_group_check_takes_three_inputs(gm):
    gm.script(f"{PARTY}\nstart alert\ndice 16 3")
    with gm.budget(3):
        gm.key("Shift+K")
        gm.dialog()
        gm.type("party lis 15")
        gm.click(gm.dialog().findChild(QCheckBox))
        gm.key("Return")
    last = gm.game.copy.log()[-2:]
    assert "Tor makes the Listen" in last[0].text and "Mira fails" in last[1].text
    assert not any(entry.public for entry in last)


def test_a_fight_is_ended_and_the_party_camps_by_keyboard(gm):
    gm.script(f"{PARTY}\nstart alert\nTor damage 9")
    gm.key("Ctrl+Shift+E")
    gm.dialog()
    gm.key("Space", "Return")
    summary = gm.dialog()
    assert "Tor: 424" in summary.xp.text()
    summary.formula.setFocus()
    summary.formula.selectAll()
    gm.enter("10 * cr")
    assert gm.game.fight.one(Outcome).xp == {"Tor": 30, "Mira": 30}
    gm.enter()
    gm.activate()
    gm.click(next(b for b in gm.window.findChildren(EntryButton) if b.words == "Camp"))
    gm.dialog()
    gm.enter("2")
    gm.script("show Tor => hp=25")

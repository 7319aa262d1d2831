from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton

from tracker.gm.stakes.stakes_panel import StakesPanel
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
    gm.click(gm.window.strip.button("Camp"))
    gm.dialog()
    gm.enter("2")
    gm.script("show Tor => hp=25")


def test_the_stakes_panel_adds_a_prize_and_a_bond_and_renames_a_faction(gm):
    gm.script(f"{PARTY}\nprize Key holder=Tor\nfaction Cult\nOgre joins cult")
    panel = gm.window.panels.open(StakesPanel)

    def fill(page, button, **texts):
        panel.turn_to(page)
        buttons = panel.findChildren(QPushButton)
        next(b for b in buttons if b.accessibleName() == button and not b.isHidden()).click()
        fields = {f.accessibleName(): f for f in gm.dialog().findChildren(QLineEdit)}
        for name, text in texts.items():
            fields[name].setText(text)
        gm.enter()
        gm.activate()

    fill("Prize", "Add another prize", Name="Map", Where="D3")
    fill("People", "Add a bond", Bond="Old friends")
    fill("Factions", "Edit Cult", Name="Drowned")
    gm.script("stakes => prizes#=2\nshow Tor => bonds#=1\nshow Ogre => side=drowned")
    gm.script("undo\nshow Ogre => side=cult")

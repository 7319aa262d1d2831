"""Five against twelve for five rounds, by mouse, with the party's dice typed."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.gm.magic.ritual_panel import RitualPanel
from tracker.model.encounter import Clock

# Everyone has hit points enough to last, so that all seventeen act in every round.
SCENE = """
    new 20x14
    add Kael at=H5 init=30 $fighter hp=150
    add Odo at=H6 init=29 $fighter hp=150
    add Mira at=B10 init=28 $fighter hp=150 melee=rapier feats="Improved Disarm"
    add Tam at=D6 init=27 side=party hp=60 ac=16 dex=18 bab=6 ranged=longbow
    add Brenna at=E3 init=26 $mage $metamagic hp=60
    add ogre at=M4 init=20 hp=120
    add 6 orc at=L6 init=15 hp=60
    add 4 goblin at=L1 init=10 hp=40
    add Priest at=P9 init=5 $grunt hp=60
    prize the Key holder=Priest visible
    trap pit K12
"""
# Where each foe starts, where it goes in the first round, and whom it fights.
FOES = {
    "Ogre": ("M4", "I4", "Kael"),
    "Orc 1": ("L6", "I6", "Odo"),
    "Orc 2": ("L8", "H7", "Odo"),
    "Orc 3": ("L7", "I7", "Odo"),
    "Orc 4": ("N10", "K10", "Mira"),
    "Orc 5": ("I13", "I10", "Mira"),
    "Orc 6": ("M12", "K12", "Mira"),
    "Goblin 1": ("I1", "H4", "Kael"),
    "Goblin 2": ("G1", "G4", "Kael"),
    "Goblin 3": ("F8", "G7", "Odo"),
    "Goblin 4": ("E8", "G6", "Odo"),
    "Priest": ("P9", "K9", "Mira"),
}
ROUND_BUDGET = 100


class Evening:
    def __init__(self, gm):
        self.gm, self.strip = gm, gm.window.strip

    def answer(self, *offers, d20=14):
        """Clicks these offers as they come, and types the party's dice, until nothing is asked."""
        gm, wanted = self.gm, list(offers)
        while question := gm.game.question:
            if wanted and wanted[0] in gm.offers:
                self.take(wanted.pop(0))
                continue
            dice = [roll.dice for roll in question.rolls if roll.typed]
            if dice:
                gm.type(" ".join(str(d20 if each.sides == 20 else 2 * each.count) for each in dice))
            gm.click(self.strip.buttons[-1])
            assert gm.game.question is not question, gm.notice
        assert not wanted
        assert not gm.window.notices.offering, gm.notice

    def take(self, offer):
        self.gm.click(next(each for each in self.gm.offer_buttons if each.words == offer))

    def choose(self, where, *path):
        with self.gm.budget(3):
            self.gm.right_click(where)
            self.gm.choose(*path)

    def do(self, where, *path, taking=(), d20=14):
        self.choose(where, *path)
        self.answer(*taking, d20=d20)

    def drag(self, who, where, *offers):
        assert self.gm.desk.current == self.gm.script.id(who)
        self.gm.drag(who, where)
        self.answer(*offers)

    def next(self):
        self.gm.click(self.gm.window.left.next)
        self.answer()

    def attack(self, who, target, *offers):
        """A whole turn."""
        self.drag(who, target, *offers)
        self.next()

    def foes_attack(self, *, after=None, offers=None):
        names = list(FOES)
        for name in names[names.index(after) + 1 if after else 0 :]:
            self.attack(name, FOES[name][2], *(offers or {}).get(name, ()))

    def expect(self, script):
        self.gm.script(script)


def the_lines_meet(at):
    gm = at.gm
    at.do("Odo", "Maneuver", "Back-to-Back")
    at.expect("show Kael => back_to_back=Odo")
    at.next()
    at.do("Odo", "Stance", "Total Defense", "As a full round")
    at.next()
    at.do("J10", "Sprint")
    at.next()
    at.do("Ogre", "Maneuver", "Aim")
    at.next()

    at.choose("Brenna", "Spells", "Plan a ritual")
    panel = gm.window.panels.open(RitualPanel)
    gm.click(panel.planner.spell)
    gm.type("fireball")
    spells = QApplication.activePopupWidget().list
    gm.inputs += 1
    first = spells.visualItemRect(spells.topLevelItem(0)).center()
    QTest.mouseClick(spells.viewport(), Qt.MouseButton.LeftButton, pos=first)
    gm.activate()
    gm.click(panel.planner.augments.rows["empower"].box)
    gm.click(panel.planner.augments.prepared["quicken"])
    gm.click(panel.begin)
    at.answer()
    at.expect("show Brenna => ritual_rounds_left=2")
    at.next()

    for name, (_, post, target) in FOES.items():
        at.drag(name, post, *["Mira: Disregard Orc 5"] * (name == "Orc 5"))
        if name != "Orc 6":
            at.drag(name, target, *["Kael: Quick Dodge"] * (name == "Ogre"))
        at.next()


def the_party_pushes_back(at):
    at.do("Kael", "Stance", "Fight Defensively", "−2")
    at.do("Ogre", "Maneuver", "Engage")
    at.attack("Kael", "Goblin 1")
    at.do("Orc 1", "Maneuver", "Bind", "Weapon", d20=20)
    at.expect("show Orc 1 => bound=weapon")
    at.next()
    at.do("Orc 4", "Maneuver", "Drive Back", taking=["Orc 4: Retreat", "Mira: Follow"])
    at.expect("show Orc 4 => at=L10\nshow Mira => at=K10")
    at.next()
    at.attack("Tam", "Ogre")
    at.next()

    at.attack("Ogre", "Odo", "Kael: Engage strike")
    at.do("Orc 1", "Maneuver", "Break bind", d20=1)
    at.expect("show Orc 1 => bound=")
    at.next()
    at.attack("Orc 2", "Odo", "Kael: Intervene")
    at.attack("Orc 3", "Odo")
    at.attack("Orc 4", "Mira")
    at.drag("Orc 5", "J10")
    at.attack("Orc 5", "Mira")
    at.drag("Orc 6", "K11")
    at.foes_attack(after="Orc 5")


def the_ritual_lands(at):
    at.do("Orc 1", "Maneuver", "Aid Another", "Odo, attack")
    at.next()
    at.do("Odo", "Stance", "Called Shot", "−2")
    at.attack("Odo", "Orc 1")
    at.do("Priest", "Maneuver", "Disarm", "The Key", d20=20)
    at.do("Mira", "Prize", "Pick up the prize")
    at.expect("stakes => 'where=with Mira'")
    at.next()
    at.do("Tam", "Stance", "Quick Aim")
    at.attack("Tam", "Goblin 4")
    at.gm.click("M3")
    at.answer()
    at.expect("show Brenna => casting=null")
    at.next()
    at.foes_attack()


def the_wizard_slips_past_the_ogre(at):
    at.do("Ogre", "Maneuver", "Aid Another", "Odo, AC")
    at.next()
    at.do("Orc 2", "Maneuver", "Bind", "Weapon", d20=20)
    at.do("Odo", "Maneuver", "Release bind")
    at.next()
    at.attack("Mira", "Priest")
    at.attack("Tam", "Goblin 3")
    at.gm.drag("Brenna", "J2")
    at.answer("Kael: Protect", d20=20)
    at.next()
    at.foes_attack()


def the_last_stand(at):
    at.do("Orc 1", "Maneuver", "Aid Another", "Odo, flank")
    at.next()
    at.attack("Odo", "Orc 1")
    at.attack("Mira", "Orc 4")
    at.attack("Tam", "Ogre")
    at.next()
    at.foes_attack(offers={"Orc 4": ["Mira: Out-of-Turn Dodge"]})


ROUNDS = {
    the_lines_meet: [
        "Kael and Odo stand back-to-back",
        "Odo goes on total defense",
        "Mira sprints",
        "Tam takes aim at Ogre",
        "Brenna begins a ritual",
        "Kael makes a quick dodge",
        "Mira disregards Orc 5",
        "Orc 6 springs a trap",
    ],
    the_party_pushes_back: [
        "Kael fights defensively",
        "Kael engages Ogre",
        "Odo binds Orc 1’s weapon",
        "Orc 4 gives ground",
        "Mira follows",
        "Kael strikes as Ogre turns away",
        "Orc 1 breaks free of Odo",
        "Kael takes the attack meant for Odo",
    ],
    the_ritual_lands: [
        "Kael aids Odo against Orc 1, for +3 attack",
        "Odo calls a shot",
        "Mira picks up the Key",
        "Tam takes quick aim",
        "Brenna unleashes empowered quickened fireball",
        "Ogre takes 30 damage",
    ],
    the_wizard_slips_past_the_ogre: [
        "Kael aids Odo against Ogre, for +3 AC",
        "Odo releases Orc 2",
        "Kael protects Brenna",
    ],
    the_last_stand: [
        "Kael aids Odo against Orc 1, for a flank",
        "Mira dodges, and gives up the next turn",
    ],
}


def test_five_against_twelve_with_every_house_maneuver_a_ritual_a_trap_and_a_prize(gm):
    gm.script(SCENE)
    for name, (start, _, _) in FOES.items():
        gm.script(f"{name} place {start}")
    gm.menu("Players", "Player window")
    gm.activate()
    gm.click(gm.button("Show"))
    gm.menu("Encounter", "Start with nobody flat-footed")
    lines, evening = [], Evening(gm)
    gm.game.listeners.append(lambda update: lines.extend(entry.text for entry in update.log))
    for number, (play, happenings) in enumerate(ROUNDS.items(), 1):
        assert gm.game.fight.one(Clock).round == number
        lines.clear()
        with gm.budget(ROUND_BUDGET):
            play(evening)
        log = "\n".join(lines)
        assert [each for each in happenings if each not in log] == []
        idle = FOES.keys() - re.findall(r"^(.+?) (?:critically )?(?:hits|misses) ", log, re.M)
        assert idle == ({"Orc 6"} if number == 1 else set())  # It is in the pit.
    assert not gm.window.sharing.blank
    gm.script("players => 'view~Mira has the Key' 'view~Round 6'")

"""Class features are all understood, and a foe's are kept from the players."""

import pytest

from tests.support.sharing import players_data
from tracker.importers.character import CLASSES
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.profile import profile


@pytest.mark.parametrize("name", sorted(CLASSES))
def test_every_power_of_every_level_can_be_listed(play, name):
    for level in range(1, 21):
        play(f'new 20x20\nadd Ann at=E5 class="{name} {level}" cha=14\nadd Wight side=party at=F5')
        it = profile(play.fight, play.id("Ann"))
        assert all(has.feature for has in it.features), not_applied(it)
        assert all(power.name and power.cost for power in powers_of(it))


def test_players_are_not_told_of_a_foes_class_features(play):
    play("""
        add Tor at=A1 init=1 $fighter
        add Ann at=E5 init=20 class="cleric 5 / bard 2 / paladin 1" alignment=NE
        Ann set domains="luck, strength"
        add Bones at=F5 init=2 type=undead con=- hd=1d12
        add Cat at=E6 init=3 qualities="familiar of ann"
        Ann use "good fortune"
        Ann use "feat of strength"
        Ann use "declare smite evil"
        dice 15 6
        Ann use "bolster undead"
        Ann use "inspire courage"
        start alert
    """)
    shown = str(players_data(play.game)).lower()
    words = ("fortune", "strength", "smite", "bolster", "bardic", "courage", "familiar")
    assert [word for word in words if word in shown] == []


def test_a_bond_that_the_gm_has_ended_does_not_come_back_with_a_strangers_edit(play):
    play("""
        add Fen side=party class="druid 9"
        add Mage class="wizard 3"
        add Wolf
        Wolf serve Fen
        Wolf not effect companion
        Mage set will=9
        show Wolf => max_hp=13
    """)

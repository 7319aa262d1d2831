"""A weapon whose size is printed has the hit points of that size."""

from tracker.rules.creature.profile import profile
from tracker.srd.special_attacks.sunder import toughness


def test_a_cloud_giants_morningstar_is_gargantuan(play):
    play("add 'cloud giant' name=Giant")
    giant = profile(play.fight, play.id("Giant"))
    assert toughness(giant, giant.weapons[0].name) == (5, 5 * 8)

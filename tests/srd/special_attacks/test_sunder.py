import pytest

from tracker.rules.creature.profile import profile
from tracker.srd.special_attacks.sunder import toughness


def test_damage_past_hardness_adds_up_until_the_weapon_breaks(play, duel):
    duel()
    play("""
        dice 15 2 5 15 2 4
        Tor sunder Gar => offers+="Gar opportunity"
        go => log~"8 less hardness 5; 2 hp left"
        show Gar => holding=battleaxe hp=30
        Tor sunder Gar
        go => log~breaks
        show Gar => holding= threatens=
        next
        Gar attack Tor battleaxe => refused broken
        Gar pickup => refused
    """)


def test_a_broken_shield_gives_no_ac(play, duel):
    duel(tor='feats="Improved Sunder" melee="greataxe +9 (1d12+4)"')
    play("""
        dice 2 14 8
        Tor sunder Gar shield => offers= log~"2 + 17 = 19"
        odds Tor Gar => ac=14
        Tor sunder Gar shield => refused
    """)


def test_damage_from_the_opportunity_does_not_spoil_it(play, duel):
    duel()
    play("""
        dice 18 4 15 2 8
        Tor sunder Gar
        Gar opportunity
        go => log~breaks
    """)


def test_a_piercing_weapon_cannot_sunder(play, duel):
    duel(tor='melee="rapier +9 (1d6+3)"')
    play("Tor sunder Gar => refused slashing or bludgeoning")


@pytest.mark.parametrize(
    ("keys", "item", "expected"),
    [
        ("melee=dagger", "dagger", (10, 2)),
        ("melee=longsword", "longsword", (10, 5)),
        ("melee=greatsword", "greatsword", (10, 10)),
        ('melee="+1 longsword"', "+1 longsword", (12, 15)),
        ("size=large melee=greatclub", "greatclub", (5, 20)),
        ("shield=2", "shield", (5, 15)),
        ('shield=2 qualities="steel shield"', "shield", (10, 20)),
    ],
)
def test_hardness_and_hit_points_follow_the_item(play, keys, item, expected):
    play(f"add Gar {keys}")
    assert toughness(profile(play.fight, play.id("Gar")), item) == expected


def test_a_broken_shield_is_no_help_against_a_trap(play, duel):
    duel(gar="ac=15 shield=2")
    play("""
        react all never
        dice 20 1 8
        Tor effect Might "+20 damage"
        Tor sunder Gar shield => log~breaks
        trap arrow F5
        dice 3 1
        trap spring F5 => "log~hits Gar" "log~AC 13"
    """)

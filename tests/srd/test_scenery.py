"""Doors and props take damage as the SRD's objects do."""

import pytest

from tracker.model.battlefield import Door
from tracker.model.places import Prop


@pytest.fixture
def hall(play):
    play("""
        react all never
        add Wiz at=A5 init=20 side=party caster="wizard 10" int=18 str=10
        add Tor at=K6 init=15 side=party hp=99 bab=6 ref=-20 melee="axe +9/+4 (1d8+4)"
        add Orc at=M5 init=1 hp=99 ref=-20
        room L3:P8
        door L5 L6
        start alert
    """)
    return lambda: play.fight.all(Door)[0]


def test_a_fireball_breaks_a_door_and_goes_on_with_the_same_roll(play, hall):
    play("dice 40 2 2\nWiz cast fireball K5 => log~'destroys the door'")  # 40 / 2 - 5 = 15
    play("show Tor => hp=59\nshow Orc => hp=59\nsees Wiz Orc => sees=true\nundo")
    play("dice 39 2\nWiz cast fireball K5\nshow Orc => hp=99")
    assert (hall().wounds, hall().open) == (14, False)


def test_cold_does_a_quarter_and_iron_is_harder(play, hall):
    play("Wiz place H5\ndice 40 2\nWiz cast 'cone of cold' K5")
    assert hall().wounds == 5
    play("portal iron K5\ndice 40 2\nforce Wiz cast fireball K5")
    assert hall().wounds == 10


def test_an_area_of_no_energy_harms_nothing(play, hall):
    play("force Wiz cast 'horrid wilting' Tor\nforce Wiz cast 'holy smite' K5")
    assert not hall().wounds


def test_a_breath_with_nobody_in_it_burns_the_furniture(play):
    play("""
        add Wyrm at=C5 powers="breath (30-ft. cone, 6d6 fire, Reflex DC 17)"
        prop crate F5
        prop tree G5
        prop altar H5
        start alert
        dice 30
        Wyrm use breath H5 => log~"destroys the crate" log!~altar
    """)
    assert {each.kind: each.wounds for each in play.fight.all(Prop)} == {"tree": 10, "altar": 0}


def test_stone_that_loses_an_inch_is_left_to_the_gm(play):
    play("""
        prop altar H5
        dice 48
        blast burst 10 H5 damage="10d6 fire" => log~"16 damage to the altar. Left to the GM"
    """)


def test_a_secret_door_passes_for_wall(play, hall):
    play("portal secret K5\ndice 60 2\nWiz cast fireball K5\nshow Orc => hp=99")
    assert not hall().wounds


def test_a_battered_door_is_easier_to_break(play, hall):
    play("Tor place K5\nportal strong K5\nnext\ndice 6 6\nTor hack K5 full")
    assert hall().wounds == 10
    play("force Tor breakdoor => log~'DC 21'")


def test_closing_a_broken_door_mends_it(play, hall):
    play("dice 60 2 2\nWiz cast fireball K5\nportal closed K5")
    assert (hall().wounds, hall().open) == (0, False)


def test_a_lock_is_picked_or_knocked(play, hall):
    play("""
        Tor place K5
        Tor set skills="open lock 10" items="masterwork thieves' tools"
        portal locked K5 dc=30
        dice 17
        force Tor picklock
    """)
    assert hall().lock == 30
    play("dice 18\nforce Tor picklock => log~'picks the lock'")
    assert (hall().lock, hall().open) == (0, False)
    play("portal locked K5\nWiz cast knock K5")
    assert (hall().lock, hall().open) == (0, True)


def test_a_foe_does_not_open_a_locked_door(play, hall):
    play("Orc set int=10\nportal locked K5\nnext\nnext\nplay")
    assert not hall().open

"""Demoralizing, jumping, treating poison and breaking a door."""

import pytest

from tracker.gm.kit.targets import best_attack


@pytest.fixture
def scene(play):
    def begin(*lines):
        tor = 'add Tor side=party at=E5 init=20 hp=90 class="fighter 4" str=14 melee=longsword'
        play("\n".join(["react all never", tor, *lines, "start alert"]))
        return play

    return begin


def test_a_demoralized_foe_is_shaken_for_a_round(scene):
    play = scene("add ogre at=F5 init=1")
    play("dice 14 7\nTor demoralize Ogre\nshow Ogre => conditions=\nundo")
    play("dice 16 7\nTor demoralize Ogre\nshow Ogre => conditions=shaken")
    play("next\nnext\nshow Ogre => conditions=")


def test_the_mindless_are_not_cowed_nor_is_anyone_out_of_reach(scene):
    play = scene("add skeleton at=F5 init=1", "add orc at=H5 init=2")
    play("Tor demoralize Orc => refused threaten")
    assert "Skeleton is not cowed." in play("dice 20 1\nTor demoralize Skeleton")["log"]


@pytest.mark.parametrize(
    ("dice", "at", "conditions"),
    [("13", "L5", ""), ("8", "L5", "prone"), ("6 19", "L5", "prone"), ("6 2", "K5", "prone")],
)
def test_a_running_jump_over_ten_feet(scene, dice, at, conditions):
    play = scene("add orc at=A1 init=1", "Tor set speed=35")
    play(f"Tor move I5\ndice {dice}\nTor jump L5\nshow Tor => at={at} conditions={conditions}")
    play("Tor totaldefense")


def test_a_standing_jump_is_twice_as_hard_and_a_short_one_ends_in_the_chasm(scene):
    play = scene("add orc at=A1 init=1", "paint chasm F1:G9")
    assert any("falls" in each for each in play("dice 10\nTor jump H5")["log"])


def test_a_heal_check_stands_in_for_the_second_save_against_poison(scene):
    play = scene("add Gar side=party at=F5 init=1 $grunt con=14", "add orc at=A1 init=0")
    play("Tor treat Gar => refused poison")
    play('dice 20\nGar poison 14 "1 Con" "4 Con"\nTor treat Gar\nend')
    play("dice 1 15\nelapse 2 minutes\nshow Gar => con=14\nundo")
    play("dice 1 5\nelapse 2 minutes\nshow Gar => con=10")


def test_a_monsters_venom_can_be_treated_too(scene):
    play = scene('add "medium viper" name=Snake at=F5 init=30')
    play("dice 19 1 20\nSnake attack Tor\nnext\nTor treat Tor\nSnake remove\nend")
    assert any("Heal check" in each for each in play("dice 1 19\nelapse 2 minutes")["log"])


def test_a_door_gives_way_to_a_good_enough_strength_check(scene):
    play = scene("room B2:E8", "door F5 F6", "add orc at=H5 init=1")
    play("dice 15\nTor breakdoor good\nsees Tor Orc => sees=false\nundo")
    play("dice 16\nTor breakdoor good\nsees Tor Orc => sees=true")


def test_a_druid_in_wild_shape_is_offered_its_claws_and_not_its_scimitar(scene):
    play = scene('add Fen at=H5 init=30 class="druid 8" melee=scimitar')
    play('Fen use "wild shape" choice="brown bear"')
    assert best_attack(play.fight, play.id("Fen"), play.id("Tor")).weapon == "claw"

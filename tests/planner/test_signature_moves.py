"""Trades, readied actions, walls, teleports and other bodies, and what once stalled a fight."""

import pytest

from tests.planner.sweep import fight_out
from tests.planner.test_suggestions import KAEL, MIRA, WIZARD, stage

__all__ = ["stage"]

ZED = f"add Zed init=20 {WIZARD}"


def typed(battle):
    """Types the suggestion as it is given, and returns that."""
    commands = battle.commands()
    battle("react all never")
    for line in commands:
        battle.shell.run(line)
    return commands


def test_power_attack_is_used_on_an_easy_mark_and_not_on_a_hard_one(stage):
    giant = 'add "hill giant" name=Giant at=F5 init=20'
    assert typed(stage(giant, f"{KAEL} at=E5 ac=10 hp=300"))[0].startswith("Giant powerattack")
    assert "powerattack" not in stage(giant, f"{KAEL} at=E5 ac=28 hp=300").commands()[0]


def test_bonus_is_traded_to_get_through_damage_reduction(stage):
    fighter = 'add Ug at=F5 init=20 class="fighter 8" str=13 melee=greatsword feats="Power Attack"'
    battle = stage(fighter, f'{KAEL} at=E5 hp=300 ac=15 dr="15/-"')
    assert battle.commands()[0] == "Ug powerattack 8"


def test_it_advances_and_readies_for_a_foe_that_will_come(stage):
    battle = stage("add Gar at=T5 init=20 $grunt", f"{KAEL} at=E5 hp=90")
    assert battle.commands()[1].startswith("Gar ready")
    battle("play\nKael charge Gar => offers+='Gar readied'")


def test_nobody_is_offered_a_readied_blow_at_one_who_has_just_fallen(stage):
    guards = "add Gar at=J5 init=20 $grunt", "add Gor at=J6 init=19 $grunt"
    battle = stage(*guards, f"{KAEL} at=E5 hp=1", "react party never")
    battle("Gar ready approaches\nnext\nGor ready approaches\nnext\nKael move I5")
    assert not battle("dice 15 6\nGar readied")["offers"]


def test_an_archer_readies_against_a_caster_while_its_friends_fight(stage):
    archer = 'add Bow at=T5 init=20 class="ranger 4" dex=18 ranged=longbow'
    mage = f"add Zed side=party at=E5 init=9 {WIZARD} hp=60"
    assert "Ready" not in stage(archer, mage).sentence()
    battle = stage(archer, mage, "add 2 orc at=T9 init=1")
    assert battle.sentence() == "Ready to shoot if Zed casts"
    battle("play\nZed cast 'magic missile' Bow => offers+='Bow readied'")


def test_a_lesser_caster_readies_to_counter_a_greater(stage):
    adept = 'add Ada at=T5 init=20 class="wizard 7" int=16 prepared="dispel magic"'
    battle = stage(adept, f"add Zed side=party at=E5 init=9 {WIZARD}", "add 2 orc at=T9 init=1")
    assert battle.sentence() == "Ready to counter with dispel magic if Zed casts"
    battle("play\nZed cast 'magic missile' Ada => offers+='Ada dispel'")


def test_a_wall_of_fire_is_laid_over_a_rank_of_foes(stage):
    battle = stage(f'{ZED} at=T5 prepared="wall of fire"', f"{KAEL} at=E5", f"{MIRA} at=E8")
    before = [battle(f"show {name}")["hp"] for name in ("Kael", "Mira")]
    assert "wall of fire" in typed(battle)[0]
    assert all(
        battle(f"show {n}")["hp"] < hp for n, hp in zip(("Kael", "Mira"), before, strict=True)
    )


def test_a_wall_divides_its_foes_but_is_not_raised_to_put_a_fight_off(stage):
    lines = f'{ZED} at=P9 prepared="wall of force"', f"{KAEL} at=J9", "add ogre at=P11 init=3"
    assert "wall" not in stage(*lines).sentence()
    battle = stage(*lines, f"{MIRA} at=O12")
    assert battle.sentence() == "Cast wall of force against Kael"
    typed(battle)


def test_a_devil_teleports_to_a_foe_that_is_a_long_walk_away(stage):
    devil = 'add "bearded devil" name=Devil init=20 at='
    assert "teleport" not in stage(f"{devil}M5", f"{KAEL} at=B5").sentence()
    battle = stage(f"{devil}AD5", f"{KAEL} at=B5")
    battle("dice 100\nDevil use 'summon devil' choice=lemure\nnext\nnext")
    assert "greater teleport" in typed(battle)[0]
    assert battle("show Devil")["at"][:-1] in ("A", "B", "C", "D")


def test_a_blink_dog_leaps_for_nothing_and_still_bites(stage):
    battle = stage('add "blink dog" name=Dog at=AD5 init=20', f"{KAEL} at=B5")
    commands = " ".join(typed(battle))
    assert "dimension door" in commands and "Kael" in commands


def test_a_routed_wizard_leaves_by_dimension_door(stage):
    lines = f'{ZED} at=F5 prepared="dimension door"', f"{KAEL} at=C5"
    assert "door" not in stage(*lines).sentence()
    assert "dimension door" in typed(stage(*lines, "Zed manner flee", "Zed -20"))[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('add "werebear human form" at=Z5 init=20', "alternate form"),
        ('add Dru at=Z5 init=20 class="druid 8" wis=14 prepared=guidance', "wild shape"),
        (f'{ZED} at=Z5 hp=70 prepared="polymorph"', "polymorph"),
        ('add Zed at=J5 init=20 class="wizard 9" int=20 prepared="baleful polymorph"', "baleful"),
    ],
)
def test_it_takes_a_better_body_once_or_gives_a_foe_a_worse(stage, line, expected):
    battle = stage(line, f"{KAEL} at=B5")
    assert expected in " ".join(typed(battle))
    battle("next")
    assert expected not in " ".join(battle.commands())


def test_a_free_power_is_not_used_where_it_would_foil_the_attack(stage):
    battle = stage('add "ethereal filcher" at=F5 init=20', f"{KAEL} at=E5")
    assert battle.sentence() == "Hit Kael with the bite"


def test_it_strikes_at_what_only_luck_could_hurt_sooner_than_stand_idle(stage):
    assert "Kael" in stage("add kobold at=F5 init=20", f'{KAEL} at=E5 dr="10/-"').sentence()


@pytest.mark.parametrize("name", ["ethereal filcher", "imp", "wererat hybrid form"])
def test_fights_that_could_stall_end(name):
    assert fight_out(name, 1).outcome != "undecided"

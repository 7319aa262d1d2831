"""The pool, and the terms that all the maneuvers share."""

import pytest

REFLEXES = 'feats="Combat Reflexes"'


@pytest.mark.parametrize(("keys", "pool"), [("", 1), (REFLEXES, 3), (f"{REFLEXES} dex=8", 1)])
def test_the_pool_is_one_plus_dexterity_with_combat_reflexes(play, duel, keys, pool):
    duel(tor=keys)
    play(f"show Tor => opportunities={pool}")


def test_the_pool_refills_as_its_owners_turn_starts(play, duel):
    duel("Hob at=A1 init=30")
    play("""
        next
        next
        dice 2
        Gar attack Tor
        Tor quickdodge
        next
        show => round=2 turn=Hob
        show Tor => opportunities=0
        next
        show Tor => opportunities=1
    """)


def test_a_switch_refills_the_pool_at_the_top_of_the_round_instead(play, duel):
    duel("Hob at=D5 init=30 $grunt")
    play("""
        switch round-refill on
        dice 2
        Hob attack Tor
        Tor quickdodge
        next
        show Tor => opportunities=0
        next
        next
        show => round=2 turn=Hob
        show Tor => opportunities=1
    """)


def test_a_delayer_refills_once_a_cycle(play, duel):
    duel()
    play("""
        Tor delay
        dice 2
        Gar attack Tor
        Tor quickdodge
        go
        Tor act
        next
        show => turn=Tor round=1
        show Tor => opportunities=0
    """)


def test_an_immediate_action_used_off_turn_returns_at_the_end_of_the_next_turn(play, duel):
    duel("Hob at=D5 init=5 $grunt")
    play("""
        next
        dice 2 2
        Gar attack Tor
        Tor quickdodge
        show Tor => opportunities=0 immediate=true
        next
        Hob attack Tor
        Tor quickdodge => offers=
        next
        show Tor => opportunities=1 immediate=false
        next
        show Tor => immediate=true
    """)


@pytest.mark.parametrize(
    ("keys", "offers"),
    [("", ""), ('qualities="uncanny dodge"', ""), (f"{REFLEXES} dex=10", "Gar opportunity")],
)
def test_the_flat_footed_need_combat_reflexes_and_never_have_the_fallback(play, duel, keys, offers):
    duel(gar=keys, start="start")
    play(f"""
        show Gar => immediate=false
        Tor move D5 => offers="{offers}"
    """)


def test_an_emptied_pool_leaves_the_flat_footed_nothing(play, duel):
    duel("Tee at=G5 init=15 $fighter", gar=f"{REFLEXES} dex=10", start="start")
    play("""
        dice 2
        Tor move D5
        Gar opportunity
        next
        Tee move H5 => offers=
    """)


@pytest.mark.parametrize(
    "condition", ["stunned", "dazed", "cowering", "helpless", "nauseated", "fascinated"]
)
def test_those_who_cannot_act_have_no_reaction(play, duel, condition):
    duel("Hob at=F4 init=5 $grunt")
    play(f"""
        Gar {condition}
        dice 1
        Tor attack Hob => offers="Hob quickdodge,Hob dodge"
        go
        Tor move D5 => offers-="Gar opportunity"
    """)


@pytest.mark.parametrize(("harm", "hp"), [("staggered", 30), ("-30", -1)])
def test_the_staggered_and_the_disabled_react_and_an_attack_costs_the_disabled_a_hit_point(
    play, duel, harm, hp
):
    duel()
    play(f"""
        Gar {harm}
        dice 2
        Tor move D5
        Gar opportunity
        go
        show Gar => hp={hp}
    """)


def test_only_the_reactions_that_roll_an_attack_need_a_weapon(play, duel):
    duel("Pip at=E4 init=5 side=party")
    play("""
        next
        dice 2
        Gar attack Pip => offers+="Pip quickdodge"
        go
        force Gar attack Tor => offers+="Pip intervene"
        go
        force Gar move G5 => offers="Tor opportunity"
    """)


def test_several_reactors_come_in_initiative_order_and_each_is_checked_again(play, duel):
    duel("Tee at=F4 init=25 $fighter", "Ran at=F6 init=15 $fighter", gar="hp=3")
    play("""
        react party opportunity always
        react Gar never
        next
        next
        next
        dice 15 8
        Gar move G5 H5 => log~"Tee hits Gar"
        show Tor => opportunities=1
        show Ran => opportunities=1
    """)


@pytest.mark.parametrize("maneuver", ["driveback", "engage"])
def test_drive_back_and_engage_cannot_replace_an_opportunity_or_a_charge(play, duel, maneuver):
    duel("Hob at=A5 init=5 $grunt")
    play(f"""
        Tor charge Hob {maneuver} => refused cannot replace
        Tor move D5
        Gar opportunity {maneuver} => refused cannot replace
    """)


def test_circumstance_bonuses_from_different_maneuvers_stack(play, duel):
    duel("Tee at=F4 init=25 $fighter")
    play("""
        dice 5
        Tee aid Tor Gar attack
        next
        Tor quickaim 1
        dice 1
        Tor driveback Gar
        go => log~"1 + 15 = 16"
    """)


def test_a_delay_does_not_stretch_what_lasts_until_the_next_turn(play, duel):
    duel()
    play("""
        Tor totaldefense
        next
        next
        Tor delay
        odds Gar Tor => ac=18
    """)


@pytest.mark.parametrize(
    ("keys", "dice", "bound"),
    [
        ("", "1 5", "weapon"),
        ("", "1 6", "weapon"),
        ("", "1 7", ""),
        ("", "16 20", "weapon"),
        ('melee="axe +9 (1d8)"', "7 7 3 4", ""),
        ('melee="axe +9 (1d8)"', "7 7 4 3", "weapon"),
    ],
)
def test_an_opposed_roll_has_no_automatic_results_and_a_tie_goes_to_the_higher_modifier(
    play, duel, keys, dice, bound
):
    duel(gar=keys)
    play(f"""
        dice {dice}
        Tor bind Gar weapon
        go
        show Gar => bound={bound}
    """)


@pytest.mark.parametrize("stance", ["calledshot", "defensively"])
def test_a_stance_comes_before_the_first_attack_is_fixed_and_commits_the_standard_action(
    play, duel, stance
):
    duel()
    play(f"""
        Tor {stance} 2
        Tor {stance} 4 => refused already
        Tor totaldefense => refused committed
        undo
        Tor attack Gar
        go
        Tor {stance} 2 => refused before
    """)

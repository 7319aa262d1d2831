import pytest

AIMED = "Tor aim Gar\nnext\nnext"


def test_aim_is_a_full_round_action_worth_four_for_one_attack_at_any_distance(play, duel):
    duel("Bow at=A20 init=30 $archer")
    play("""
        Bow aim Gar
        Bow move A19 => refused
        odds Bow Gar => breakdowns~'"value": 4, "source": "Aim"'
        next
        Tor move E4
        Tor aim Gar => refused full-round
    """)


def test_haste_adds_an_attack_to_give_up(play, duel):
    duel()
    play("""
        Tor has haste
        Tor aim Gar
        odds Tor Gar => attack=22
    """)


def test_counting_the_off_hand_brings_the_penalty_for_two_weapons(play, duel):
    duel(tor='melee="longsword +9/+4 (1d8+3) or longsword +7/+2 (1d8+3) and dagger +7 (1d4+1)"')
    play("""
        Tor aim Gar "longsword +7"
        odds Tor Gar => attack=19
    """)


def test_aiming_again_replaces_the_aim(play, duel):
    duel()
    play("""
        Tor aim Gar
        next
        next
        Tor aim Gar
        odds Tor Gar => attack=17
    """)


def test_neither_time_nor_damage_ends_it(play, duel):
    duel()
    play("""
        Tor aim Gar
        next
        dice 15 4
        Gar attack Tor => offers=
        next
        next
        next
        show Tor => hp=34 conditions+=flat-footed
        odds Tor Gar => attack=17
    """)


def test_one_step_keeps_it_and_a_second_loses_it(play, duel):
    duel()
    play("""
        Tor aim Gar
        Tor step E4
        next
        next
        odds Tor Gar => attack=17
        Tor step F4
        odds Tor Gar => attack=9
        show Tor => conditions=
    """)


@pytest.mark.parametrize(
    ("command", "attack"),
    [
        ("delay", 17),
        ("calledshot 2", 15),
        ("quickaim 1", 19),
        ("powerattack 3", 14),
        ("ready attacks Gar", 17),
    ],
)
def test_declarations_for_the_aimed_attack_keep_it(play, duel, command, attack):
    duel(tor='feats="Power Attack"', start=f"start alert\n{AIMED}")
    play(f"""
        Tor {command}
        odds Tor Gar => attack={attack}
    """)


@pytest.mark.parametrize(
    "command",
    [
        "not aim",
        "totaldefense",
        "move E4",
        "dazed",
        "attack Hob",
        "ready attacks Hob",
        "other move reloads",
    ],
)
def test_anything_else_loses_it_and_ends_being_flat_footed(play, duel, command):
    duel("Hob at=D4 init=10 $grunt", start=f"start alert\n{AIMED}\nnext")
    play(f"""
        Tor {command}
        go
        odds Tor Gar => breakdowns!~aim
        show Tor => conditions-=flat-footed
    """)


def test_it_covers_one_roll_and_its_confirmation_and_may_open_a_full_attack(play, duel):
    duel(gar="ac=30", start=f"start alert\n{AIMED}")
    play("""
        dice 19 13 6
        Tor attack Gar
        go
        show Gar => hp=18
        odds Tor Gar => attack=4
        Tor attack Gar
    """)


def test_an_attack_of_opportunity_on_the_target_uses_it(play, duel):
    duel(tor='feats="Combat Reflexes"')
    play("""
        Tor aim Gar
        next
        dice 2 4
        Gar move G5
        Tor opportunity
        go
        show Gar => hp=23
        odds Tor Gar => attack=9
    """)


def test_an_attack_of_opportunity_on_anyone_else_breaks_it(play, duel):
    duel("Hob at=D4 init=15 $grunt", tor='feats="Combat Reflexes"')
    play("""
        Tor aim Gar
        next
        dice 2
        Hob move C4
        Tor opportunity
        go
        show Hob => hp=30
        odds Tor Gar => attack=9
    """)


def test_the_aimer_has_no_reactions_and_uncanny_dodge_keeps_only_its_dexterity(play, duel):
    duel(tor='qualities="uncanny dodge"')
    play("""
        Tor aim Gar
        odds Gar Tor => ac=18
        show Tor => immediate=false
        next
        Gar move G5 => offers=
    """)


def test_removing_the_target_ends_the_aim(play, duel):
    duel()
    play("""
        Tor aim Gar
        Gar remove
        show Tor => conditions=
    """)


@pytest.mark.parametrize("stance", ["defensively 2", "expertise 2"])
def test_a_stance_for_defence_does_not_shape_the_aimed_attack_so_loses_it(play, duel, stance):
    duel(tor='feats="Combat Expertise"')
    play(f"Tor aim Gar\nnext\nnext\nTor {stance}\nodds Tor Gar => attack=7")

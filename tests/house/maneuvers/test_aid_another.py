import pytest

TEE = "Tee at=F4 init=15 $fighter"


@pytest.mark.parametrize(("die", "attack"), [(2, 11), (10, 11), (11, 12), (20, 12)])
def test_the_bonus_grows_by_one_for_each_ten_points_above_ten(play, duel, die, attack):
    duel(TEE)
    play(f"""
        dice {die}
        Tor aid Tee Gar attack
        odds Tee Gar => attack={attack}
    """)


@pytest.mark.parametrize(("bab", "attack"), [(5, 13), (4, 11)])
def test_a_total_of_thirty_gives_four_but_only_from_base_attack_five(play, duel, bab, attack):
    duel(TEE, tor=f'bab={bab} melee="sword +15 (1d8)"')
    play(f"""
        dice 15
        Tor aid Tee Gar attack
        odds Tee Gar => attack={attack}
    """)


@pytest.mark.parametrize(
    ("bonus", "die", "attack"), [("+15", 1, 9), ("-15", 20, 11), ("+0", 9, 9), ("+0", 10, 11)]
)
def test_a_natural_one_fails_and_a_natural_twenty_succeeds(play, duel, bonus, die, attack):
    duel(TEE, tor=f'melee="sword {bonus} (1d8)"')
    play(f"""
        dice {die}
        Tor aid Tee Gar attack
        odds Tee Gar => attack={attack}
        show Gar => hp=30
    """)


def test_it_is_for_one_attack_against_that_foe(play, duel):
    duel(TEE, "Hob at=G4 init=5 $grunt")
    play("""
        dice 5 1 1
        Tor aid Tee Gar attack
        next
        odds Tee Hob => attack=9
        Tee attack Hob
        go
        odds Tee Gar => attack=6
        Tee attack Gar
        next
        odds Tee Gar => attack=9
    """)


def test_aid_to_ac_is_used_up_by_that_foes_next_attack_on_the_friend(play, duel):
    duel(TEE, "Hob at=G4 init=12 $grunt")
    play("""
        dice 5 1 1
        Tor aid Tee Gar ac
        next
        next
        odds Hob Tee => ac=18
        Hob attack Tee
        next
        odds Gar Tee => ac=20
        Gar attack Tee
        go
        odds Gar Tee => ac=18
    """)


def test_it_lapses_at_the_aiders_next_turn(play, duel):
    duel(TEE)
    play("""
        dice 5
        Tor aid Tee Gar attack
        next
        next
        odds Tee Gar => attack=11
        next
        odds Tee Gar => attack=9
    """)


def test_two_helpers_stack(play, duel):
    duel(TEE, "Ran at=E6 init=18 $fighter")
    play("""
        dice 5 5
        Tor aid Tee Gar attack
        next
        Ran aid Tee Gar attack
        odds Tee Gar => attack=13
    """)


def test_an_aided_flank_is_for_the_friends_next_melee_attack_and_not_for_the_aider(play, duel):
    duel(TEE)
    play("""
        dice 11 1
        Tor aid Tee Gar flank
        go
        odds Tee Gar => flanking=true attack=12
        odds Tor Gar => flanking=false attack=9
        next
        Tee attack Gar
        go
        odds Tee Gar => flanking=false attack=4
    """)


def test_an_aided_flank_allows_a_sneak_attack(play, duel):
    duel(f"{TEE} sneak=2")
    play("""
        dice 5 10 4 7
        Tor aid Tee Gar flank
        next
        Tee attack Gar
        go
        show Gar => hp=16
    """)


def test_the_aider_must_still_threaten(play, duel):
    duel(TEE)
    play("""
        dice 5
        Tor aid Tee Gar flank
        go
        Tor step D5
        odds Tee Gar => flanking=false
    """)


def test_the_foe_may_disregard_the_aider(play, duel):
    duel(TEE)
    play("""
        dice 5
        Tor aid Tee Gar flank => offers+="Gar disregard Tor"
        Gar disregard Tor
        go
        odds Tee Gar => flanking=false
    """)


@pytest.mark.parametrize(
    ("keys", "guard"),
    [('qualities="improved uncanny dodge"', ""), ("", "force Gar backtoback Hob")],
)
def test_it_flanks_nobody_who_cannot_be_flanked(play, duel, keys, guard):
    duel(TEE, "Hob at=G6 init=5 $grunt", gar=keys)
    play(f"""
        {guard}
        dice 5
        Tor aid Tee Gar flank
        odds Tee Gar => flanking=false
    """)


def test_it_takes_a_standard_action_a_foe_in_reach_and_a_friend_in_melee_with_it(play, duel):
    duel(TEE, "Far at=A1 init=1 $fighter", "Hob at=G4 init=5 $grunt")
    play("""
        Tor aid Far Gar attack => refused not in melee
        Tor aid Tee Hob attack => refused cannot make a melee attack
        Tor aid Tor Gar attack => refused
        Tor aid Tee Gar ac
        Tor attack Gar => refused standard
    """)


def test_one_who_flanks_already_cannot_provide_flanking(play, duel):
    duel("Tee at=G5 init=15 $fighter")
    play("Tor aid Tee Gar flank => refused already")

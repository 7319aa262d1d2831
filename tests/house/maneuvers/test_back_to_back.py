import pytest

TEE = "Tee at=E6 init=15 $fighter"
RAN = "Ran at=D5 init=12 $fighter"


@pytest.mark.parametrize(
    "event",
    [
        "Ran flat-footed",
        "Ran grappling",
        "Ran dazed",
        "Ran -45",
        "Ran place A1",
        "Ran set side=foes",
        "Ran remove",
    ],
)
def test_a_member_drops_out_and_the_rest_stay_together(play, duel, event):
    duel(TEE, RAN)
    play(f"""
        Tor backtoback Tee Ran
        {event}
        show Tor => back_to_back=Tee
        show Tee => back_to_back=Tor
    """)


def test_whoever_steps_out_of_a_group_is_the_one_that_leaves_it(play, duel):
    duel(TEE, RAN)
    play("""
        Tor backtoback Tee Ran
        Tor step E4
        show Ran => back_to_back=Tee
        show Tor => back_to_back=
    """)


def test_coming_back_does_not_rejoin(play, duel):
    duel(TEE)
    play("""
        Tor backtoback Tee
        Tor move E4 E5
        go
        show Tor => at=E5 back_to_back=
        Tor backtoback Tee
    """)


def test_leaving_is_free_but_only_on_ones_own_turn(play, duel):
    duel(TEE)
    play("""
        Tor backtoback Tee
        Tee not backtoback => refused turn
        Tor not backtoback
        show Tee => back_to_back=
    """)


def test_nobody_leaves_attacks_and_rejoins(play, duel):
    duel(TEE)
    play("""
        Tor backtoback Tee
        Tor not backtoback
        Tor attack Gar
        go
        Tor backtoback Tee => refused without
    """)


def test_the_ally_pays_nothing(play, duel):
    duel(TEE)
    play("""
        Tor backtoback Tee
        show Tee => opportunities=1 immediate=true
    """)


def test_the_ally_must_be_able_and_on_its_guard(play, duel):
    duel(TEE, start="start")
    play("""
        Tor backtoback Tee => refused flat-footed
        Tor backtoback Gar => refused
    """)


def test_four_in_a_square_make_one_group_at_one_penalty(play, duel):
    duel(TEE, RAN, "Ely at=D6 init=11 $fighter", "Fay at=F6 init=1 $fighter")
    play("""
        Tor backtoback Tee Ran Ely
        odds Tor Gar => attack=7
        Tor backtoback Fay Ran => refused next to
        show Ely => back_to_back=Tor,Tee,Ran
    """)


def test_naming_one_member_joins_the_whole_group(play, duel):
    duel(TEE, RAN)
    play("""
        Tor backtoback Tee
        next
        next
        Ran backtoback Tee
        show Tor => back_to_back=Tee,Ran
    """)


def test_the_penalty_reaches_shots_and_opposed_rolls(play, duel):
    duel("Bow at=D5 init=15 $archer", "Hob at=A5 init=5 $grunt")
    play("""
        Tor backtoback Bow
        odds Bow Hob => attack=5
        dice 10 14
        Tor bind Gar weapon
        go
        show Gar => bound=
    """)


def test_no_rogue_flanks_or_sneak_attacks_a_member(play, duel):
    duel(TEE, "Hob at=D5 init=5 $grunt", gar="sneak=10")
    play("""
        Tor backtoback Tee
        next
        next
        dice 15 4
        Gar attack Tor
        go
        show Tor => hp=34
    """)


def test_a_wall_parts_a_pair(play, duel):
    duel(TEE)
    play("""
        Tor backtoback Tee
        wall A6 J6
        show Tor => back_to_back=
        Tor backtoback Tee => refused next to
    """)


def test_joining_an_ally_who_does_not_fit_the_group_is_an_objection(play, duel):
    duel(TEE, "Ran at=E4 init=12 $fighter")
    play("""
        Tor backtoback Tee
        Tor backtoback Ran => refused Leave the present group first
        force Tor backtoback Ran
        show Tor => back_to_back=Ran
        show Tee => back_to_back=
    """)

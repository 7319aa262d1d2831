import pytest

FAR = "at=A20"


@pytest.mark.parametrize("verb", ["sprint", "run"])
def test_dexterity_is_lost_until_the_next_turn_despite_uncanny_dodge(play, duel, verb):
    duel(tor='qualities="uncanny dodge"', gar=FAR)
    play(f"""
        Tor {verb} K5
        next
        odds Gar Tor => ac=16
        next
        odds Gar Tor => ac=18
    """)


@pytest.mark.parametrize("verb", ["sprint", "run"])
def test_a_switch_loses_it_only_during_the_move(play, duel, verb):
    duel()
    play(f"""
        switch run-dex on
        Tor {verb} A5 => offers="Gar opportunity"
        odds Gar Tor => ac=16
        go
        odds Gar Tor => ac=18
    """)


def test_the_run_feat_keeps_dexterity_and_allows_it_in_heavy_armor(play, duel):
    duel(tor="feats=Run armor=heavy", gar=FAR)
    play("""
        Tor sprint K5
        odds Gar Tor => ac=18
    """)


@pytest.mark.parametrize(
    "hindrance",
    [
        "Tor blinded",
        "Tor fatigued",
        "Tor exhausted",
        "Tor entangled",
        "terrain difficult G5",
        "wall G1 G9",
        "Tor step F5",
    ],
)
def test_what_forbids_running_forbids_it(play, duel, hindrance):
    duel(gar=FAR)
    play(f"""
        {hindrance}
        Tor sprint H5 => refused
    """)


def test_no_step_follows_it(play, duel):
    duel(gar=FAR)
    play("""
        Tor sprint H5
        Tor step H6 => refused
    """)


def test_a_second_sprint_continues_the_line(play, duel):
    duel(gar=FAR)
    play("""
        Tor sprint Q5
        Tor sprint Q9 => refused straight
        Tor sprint K5 => refused straight
        Tor sprint AC5
        Tor move AD5 => refused
    """)


def test_it_goes_with_an_attack_or_a_move_in_either_order(play, duel):
    duel(gar="at=E6")
    play("""
        react all never
        dice 1
        Tor attack Gar
        Tor sprint Q5
        next
        next
        Tor move Q11
        Tor sprint E11
    """)


def test_it_fits_a_surprise_round(play, duel):
    duel(gar=f"{FAR} surprised=yes", start="start")
    play("""
        show => round=0
        Tor sprint Q5
        Tor move R5 => refused
    """)


def test_only_two_sprints_count_as_a_run_for_endurance(play, duel):
    duel(tor="con=1", gar=FAR)
    play("""
        Tor sprint H5 => log!~Constitution
        Tor sprint K5 => log~"Constitution check"
    """)

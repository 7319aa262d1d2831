import pytest

ENGAGED = "start alert\nTor engage Gar\nnext"
MAGE = "Mage at=G5 init=15 $mage"
PROVOKED = f"{ENGAGED}\nMage move H5 I5\nGar opportunity"


def test_other_modifiers_are_read_when_it_fires(play, duel):
    duel(start=ENGAGED)
    play("""
        Tor shaken
        dice 3
        Gar step G5
        Tor strike
        go => log~"3 + 9 = 12"
    """)


def test_it_strikes_once(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=ENGAGED)
    play("""
        dice 1 1
        Gar attack Tee
        Tor strike
        go
        Gar step G5 => offers=
    """)


def test_a_switch_makes_it_strike_at_every_trigger(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=ENGAGED)
    play("""
        switch engage-repeats on
        dice 1 1
        Gar attack Tee
        Tor strike
        go
        Gar step G5 => offers="Tor strike"
    """)


def test_declining_keeps_it(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=ENGAGED)
    play("""
        Gar attack Tee => offers+="Tor strike"
        go
        Gar step G5 => offers="Tor strike"
    """)


def test_each_step_away_within_a_long_reach_is_a_trigger(play, duel):
    duel(tor="reach=10", start=ENGAGED)
    play("""
        Gar move G5 H5
        pass => offers="Tor strike"
        show Gar => at=G5
    """)


@pytest.mark.parametrize("move", ["step G5", "withdraw G5 H5", "tumble G5 H5", "sprint K5"])
def test_any_willing_step_away_triggers_it_before_the_step(play, duel, move):
    duel(gar="tumble=20", start=ENGAGED)
    play(f"""
        Gar {move} => offers+="Tor strike"
        show Gar => at=F5
    """)


def test_circling_and_being_placed_do_not(play, duel):
    duel(start=ENGAGED)
    play("""
        Gar step F4 => offers=
        Gar place K9 => offers=
        show Tor => engaging=
    """)


def test_stepping_inside_a_reach_weapon_leaves_its_threat(play, duel):
    duel(tor="$pikeman", gar="at=G5", start=ENGAGED)
    play('Gar step F5 => offers="Tor strike"')


@pytest.mark.parametrize("act", ["bind Tee weapon", "driveback Tee", "engage Tee", "trip Tee"])
def test_a_maneuver_on_anyone_else_is_an_attack_on_them(play, duel, act):
    duel("Tee at=F4 init=1 $fighter", start=ENGAGED)
    play(f'Gar {act} => offers+="Tor strike"')


def test_so_is_a_protect(play, duel):
    duel("Tee at=G5 init=1 $fighter", "Hob at=H5 init=15 $grunt", start=ENGAGED)
    play("""
        Hob move I5
        Tee opportunity
        Gar protect => offers+="Tor strike"
    """)


def test_the_declared_target_counts_and_not_an_intervener(play, duel):
    duel("Tee at=D5 init=1 $fighter", start=ENGAGED)
    play("""
        Gar attack Tor
        Tee intervene => offers-="Tor strike"
    """)


def test_a_hit_does_not_stop_an_ordinary_attack(play, duel):
    duel("Tee at=F4 init=1 $fighter", start=ENGAGED)
    play("""
        dice 10 4 15 4
        Gar attack Tee
        Tor strike
        go
        show Gar => hp=23
        show Tee => hp=34
    """)


def test_a_made_concentration_check_lets_the_opportunity_go_on(play, duel):
    duel(MAGE, start=PROVOKED)
    play("""
        dice 10 4 16 15 4
        Tor strike
        go
        show Mage => hp=19
    """)


def test_a_hit_for_no_damage_needs_no_check(play, duel):
    duel(MAGE, gar="dr=20/-", start=PROVOKED)
    play("""
        dice 10 4 15 4
        Tor strike
        go
        show Mage => hp=19
    """)


def test_an_opportunity_on_the_engager_itself_is_no_trigger(play, duel):
    duel()
    play("""
        Tor engage Gar
        Tor move E4 F4
        Gar opportunity => offers-="Tor strike"
    """)


def test_it_comes_before_an_attack_of_opportunity_and_both_may_be_taken(play, duel):
    duel(start=ENGAGED)
    play("""
        dice 10 4 10 4
        Gar move G5 H5 => offers="Tor strike,Tor opportunity"
        Tor strike
        Tor opportunity
        go
        show Gar => hp=16 at=H5
    """)


def test_it_can_be_intervened_in_and_dodged_but_not_protected_against(play, duel):
    duel("Hob at=F6 init=1 $grunt", gar='feats="Mobility"', start=ENGAGED)
    play("""
        dice 4 4
        Gar step G5
        Tor strike => offers="Hob intervene,Gar quickdodge,Gar dodge"
        go
        show Gar => hp=23
    """)


def test_cover_gives_four_ac_and_does_not_forbid_it(play, duel):
    duel("Hob at=F5 init=1", tor="reach=10", gar="at=G5", start=ENGAGED)
    play("""
        dice 7
        Gar step H5
        Tor strike
        go => log~"against AC 19"
    """)


@pytest.mark.parametrize("event", ["Tor dazed", "Tor place A1", "Gar set side=party"])
def test_it_ends_when_the_engager_stops_threatening(play, duel, event):
    duel(start=ENGAGED)
    play(f"""
        {event}
        show Tor => engaging=
    """)


def test_several_foes_can_be_engaged_at_once(play, duel):
    duel("Hob at=E4 init=1 $grunt")
    play("""
        Tor engage Gar
        Tor engage Hob
        show Tor => engaging=Gar,Hob
    """)

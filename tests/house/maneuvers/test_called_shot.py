import pytest


@pytest.mark.parametrize(("bab", "penalty"), [(1, 2), (7, 7), (7, 8), (7, 3), (7, 0)])
def test_the_penalty_is_even_and_at_most_the_base_attack_bonus(play, duel, bab, penalty):
    duel(tor=f"bab={bab}")
    play(f"Tor calledshot {penalty} => refused")


def test_it_works_at_range(play, duel):
    duel("Bow at=F12 init=30 $archer")
    play("""
        Bow calledshot 4
        odds Bow Gar => damage=2
    """)


def test_it_does_not_go_with_a_charge_or_an_attack_of_opportunity(play, duel):
    duel("Hob at=A5 init=5 $grunt")
    play("""
        Tor calledshot 2
        Tor charge Hob => refused
        Gar calledshot 2 => refused turn
    """)


def test_a_critical_multiplies_it_and_two_hands_do_not(play, duel):
    duel(tor='melee="greatsword +9 (2d6+4/19-20)"')
    play("""
        Tor calledshot 4
        odds Tor Gar => damage=6
        dice 19 19 10
        Tor attack Gar
        go
        show Gar => hp=8
    """)


@pytest.mark.parametrize(
    "maneuver", ["engage Gar", "bind Gar shield", "driveback Gar\nGar retreat"]
)
def test_a_maneuver_spends_the_bonus(play, duel, maneuver):
    duel()
    play(f"""
        Tor calledshot 4
        dice 1 20
        Tor {maneuver}
        go
        odds Tor Gar => damage=3
    """)


def test_it_and_power_attack_exclude_each_other(play, duel):
    duel(tor='feats="Power Attack"')
    play("""
        Tor calledshot 2
        Tor powerattack 2 => refused combined
        undo
        Tor powerattack 2
        Tor calledshot 2 => refused combined
    """)


def test_it_adds_to_fighting_defensively_and_both_reach_an_engage_strike(play, duel):
    duel()
    play("""
        Tor calledshot 6
        Tor defensively 6
        Tor engage Gar
        next
        dice 10
        Gar step G5
        Tor strike
        go => log~"10 − 1 = 9"
    """)

"""Tying up a captive, and its ways out."""

import pytest

CAPTIVE = """
    add Tor at=E5 init=20 $fighter skills="use rope +4"
    add Gar at=F5 init=10 $grunt skills="escape artist +6"
    add Hob at=Z20 init=5 $grunt
    react all never
"""


@pytest.fixture
def tied(play):
    play(CAPTIVE)
    play("""
        Gar paralyzed 12
        dice 8
        Tor tie Gar => log~"A minute passes"
        elapse 1 minute
        show Gar => conditions+=helpless conditions-=paralyzed
    """)


def test_escape_artist_must_meet_the_binders_check(play, tied):
    play("""
        dice 15
        Gar struggle
        show Gar => conditions+=helpless
        dice 16
        Gar struggle
        show Gar => conditions-=helpless
    """)


def test_ropes_burst_on_its_own_turn(play, tied):
    play("""
        Gar set str=20
        start alert
        next
        dice 17
        Gar struggle burst => log~"fails the Strength check"
        Gar struggle burst => refused
        next
        next
        next
        dice 18
        Gar struggle burst
        show Gar => conditions-=helpless
    """)


def test_a_neighbour_unties_it(play, tied):
    play("Tor untie Gar\nshow Gar => conditions-=helpless")


def test_only_the_subdued_can_be_tied(play):
    play(CAPTIVE + "Tor tie Gar => refused")


def test_in_a_fight_it_takes_ten_rounds_running(play):
    play(CAPTIVE + "Gar pinned\nstart alert\nTor tie Gar\n" + "next\n" * 6)
    for round in range(1, 10):
        play(f'Tor tie Gar => log~"round {round} of 10"\nnext\nnext\nnext')
    play("dice 8\nTor tie Gar\nshow Gar => conditions+=helpless")


def test_the_gm_can_skip_the_wait(play):
    play(
        CAPTIVE
        + "Gar pinned\nstart alert\ndice 8\nTor tie Gar now\nshow Gar => conditions+=helpless"
    )


def test_a_captive_that_recovers_within_the_minute_is_not_tied(play):
    play(CAPTIVE + "Gar paralyzed 3\nTor tie Gar => log~recovers\nshow Gar => conditions-=helpless")


@pytest.mark.parametrize(("kind", "slip", "burst"), [("", 30, 26), ("masterwork", 35, 28)])
def test_manacles_hold_at_their_own_dcs(play, kind, slip, burst):
    play(CAPTIVE)
    play(f"""
        Gar paralyzed
        Tor manacle Gar {kind}
        Gar not paralyzed
        dice 2 2
        Gar struggle => log~"DC {slip}"
        Gar struggle burst => log~"DC {burst}"
        show Gar => conditions+=helpless
        Tor untie Gar
        show Gar => conditions-=helpless
    """)

import pytest


@pytest.fixture
def lost(play):
    play("""
        add Tor side=party at=B2 search=5
        add Zed side=cult at=Z20
        faction cult guards="two hounds"
        prize the Key holder=Zed
    """)
    return play


def test_an_automatic_method_needs_no_roll_and_can_alert_a_rival(lost, told):
    lost("method Scry automatic alerts=cult\nprogression cult Flee when=alerted do Zed place A20")
    assert "alert" not in told("Tor find prize scry")
    lost("players => 'view~Zed has the Key'\nshow Zed => at=A20\nstakes => alerted=cult")


def test_a_repeatable_method_costs_each_time(lost):
    lost("""
        method Bribe the porter repeatable dc=15 cost="1,000 gp and a day"
        dice 9 10
        Tor find prize bribe => log~fails
        stakes => known_to=cult
        Tor find prize bribe => log~learns
        show Tor => gold_spent=2000
    """)


def test_a_tally_adds_up_and_reveals_the_guard_or_alerts(lost):
    lost("""
        method Ask around tally needs=2 guards alerts=cult
        Tor find prize ask success => 'log~1 of 2'
        players => 'view~two hounds' 'view!~has the Key'
        stakes => alerted=
        Tor find prize ask failure
        stakes => alerted=cult known_to=cult
        Tor find prize ask success
        stakes => known_to=cult,party
    """)


def test_a_rivals_search_is_not_told(lost, told):
    assert told("prize place C9\nprize lost cult\nmethod Dig tally\nZed find prize dig") == ""


def test_the_gm_is_warned_when_one_check_could_strand_the_party(lost):
    lost("""
        stakes => 'warning~no way'
        method Tracks once => log~strand
        method Rumour once => log!~strand
        Tor find prize rumour failure => log~strand
        Tor find prize rumour => refused only once
        Tor find prize tracks failure => 'log~no way'
        method Tracks repeatable
        stakes => warning=
        method Tracks once needs=2 => refused tally
        method Tracks => refused automatic
    """)

import pytest

from tracker.projection.tokens import side_colour


@pytest.fixture
def three(play):
    play("""
        add Tor side=party at=B2 init=20 melee=longsword
        add Zed side=cult at=C2 init=10 melee=club
        add Sal side=crew at=D2 init=5 melee=club
        start alert
    """)
    return play


def test_an_alliance_gives_a_flank_and_a_betrayal_takes_it_away(three):
    three("""
        show Zed => flanked_by=
        ally party crew => offers=
        show Zed => flanked_by=Tor,Sal
        Tor attack Zed => 'offers-=Zed disregard Sal'
        go
        betray crew party
        show Zed => flanked_by=
        undo
        odds Tor Zed => flanking=true
    """)


def test_allies_do_not_provoke_each_other(three):
    three("""
        path Tor B6 => provokes=Zed
        Tor move B6 => 'offers+=Zed opportunity'
        ally party cult => offers=
        show Tor => at=B6
    """)


def test_only_allies_aid_and_intervene(three):
    three("""
        Sal place C3
        Tor attack Zed => 'offers-=Sal intervene'
        undo
        ally cult crew
        Tor attack Zed => 'offers+=Sal intervene'
        betray cult crew => 'offers-=Sal intervene'
        undo
        undo
        Tor aid Sal Zed attack => refused
        ally party crew
        Tor aid Sal Zed attack
    """)


def test_a_betrayal_ends_back_to_back_and_an_alliance_an_engagement(three):
    three("""
        Sal place B3
        ally party crew
        Tor backtoback Sal
        go
        show Tor => back_to_back=Sal
        betray crew party
        show Tor => back_to_back=
        force Tor engage Zed
        show Tor => engaging=Zed
        ally party cult
        show Tor => engaging=
    """)


def test_an_allys_ally_is_a_foe(three):
    three("""
        ally party crew
        ally crew cult
        path Tor B6 => provokes=Zed
        ally cult crew => refused already
        betray party cult => refused not allies
        ally party party => refused different
        ally party pirates => refused pirates
    """)


def test_a_creature_that_changes_sides_flanks_for_its_new_one(three, told):
    assert told("Sal joins party") == "Sal goes over to Party."
    three("show Zed => flanked_by=Tor,Sal\nshow Sal => side=party")


def test_aims_are_shared_or_disputed(play):
    play("""
        faction Sea Dogs wants="gold, quickly" aims="Reach port, sell it" opposes=storms
        faction party aims="reach port" opposes="Sell it, storms"
        faction sea dogs steals=nets
        stakes => 'shared=party and sea dogs: reach port,party and sea dogs: against storms'
        stakes => 'disputed=party and sea dogs: sell it' 'wants~gold, quickly'
        faction party wnats=peace => refused wants
        faction party wants=peace now => refused quotes
    """)


def test_a_secret_faction_passes_for_its_front_until_unmasked(three, told):
    def colour(side):
        return side_colour(three.fight, side, players=True)

    assert told("faction cult front=crew\nally party cult\nSal joins cult") == ""
    assert colour("cult") == colour("crew")
    three("players => view!~cult\nstakes => 'alliances+=crew and cult'")
    three("faction crew front=cult => refused own front\nfaction party secret => refused")
    three("faction remove cult => refused true colour")
    assert told("unmask cult") == "Unmasked: Cult."
    assert colour("cult") == side_colour(three.fight, "cult")


def test_players_hear_only_of_the_partys_own_open_pacts(three, told):
    assert told("ally cult crew\nally party crew quietly") == ""
    assert "Betrayal: Crew against Party" in told("betray crew party")
    assert told("Sal hide\nally party crew") == ""


def test_removing_a_faction_takes_its_pacts_and_plans(three):
    three("""
        ally party crew
        progression crew Mutiny
        faction remove crew
        stakes => alliances= moves=
    """)


def test_a_secret_faction_keeps_its_fronts_alliances_until_it_betrays_them(three, told):
    three("""
        faction cult front=crew
        ally party crew
        path Tor B6 => provokes=
        Sal joins party
        show Zed => flanked_by=
    """)
    assert told("betray cult party").startswith("Unmasked: Cult. Betrayal: Cult against Party")
    three("show Zed => flanked_by=Tor,Sal\nstakes => fronts=")


def test_factions_get_colours_of_their_own(play):
    names = ["crew", "cult", "guild", "watch", "rats"]
    play("\n".join(f"faction {name}" for name in names))
    assert len({side_colour(play.fight, name) for name in ("party", "foes", *names)}) == 7
    play("faction rats colour=red")
    assert side_colour(play.fight, "rats") == side_colour(play.fight, "foes")

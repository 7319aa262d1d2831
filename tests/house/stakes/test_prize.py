import pytest


@pytest.fixture
def key(play):
    play("""
        add Tor side=party at=B2 init=20 melee=longsword
        add Mia side=party at=B3 init=15 spot=0
        add Zed side=cult at=C3 init=10 melee=club sleightofhand=10
        prize the Key at=C2 gives="+2 luck attack" visible
        start alert
    """)
    return play


def test_picking_it_up_provokes_and_gives_its_modifiers(key):
    before = key("odds Tor Zed")["attack"]
    key(f"""
        Tor take prize => 'offers+=Zed opportunity'
        go
        show Tor => 'carrying=the Key'
        odds Tor Zed => attack={before + 2} 'breakdowns~the Key'
        players => 'view~Tor has the Key' view~key-variant
        Tor give prize Mia
        odds Tor Zed => attack={before}
        next
        Mia drop prize
        stakes => 'where=at B3' custody#=4 known_to=party,cult
    """)


def test_one_felled_as_it_stoops_does_not_get_it(key):
    key("Tor take prize\nTor -30\ngo\nstakes => 'where=at C2'")


def test_it_must_be_within_reach_and_known(key):
    key("""
        prize place F2
        Tor take prize => refused 20 ft away
        prize place A2
        wall B1 B9
        Tor take prize => refused wall
        prize at=B1 visible=no
        prize lost party
        Tor take prize => refused knows where
        Tor drop prize => refused does not have
        prize place ZZ9 => refused off the map
        prize gives=shaken => refused only modifiers
    """)


@pytest.mark.parametrize("blow", ["Zed -11", "Zed -30", "Zed stunned", "Zed remove"])
def test_it_falls_with_its_holder(key, blow):
    key(f"Zed has prize\n{blow}\nstakes => 'where=at C3'\nplayers => 'view~is at C3'")
    key("undo\nstakes => 'where=with Zed'")


def steal(key, sleight, spot):
    key(f"Mia has prize\nnext\nnext\ndice {sleight} {spot}")
    return "Zed steal prize"


def test_an_unseen_theft_changes_nothing_for_the_players(key, told):
    theft = steal(key, 10, 20)
    before = key("players")["view"]
    assert told(theft) == ""
    assert key("players")["view"] == before
    key("stakes => 'where=with Zed' known_to=cult misled=party")
    assert told("Zed place H8\nZed drop prize\nprize visible=no") != ""


def test_a_theft_waiting_for_typed_dice_does_not_show(key):
    key("Mia has prize\nnext\nnext\nrolls all typed")
    before, key.game.ask_for_dice = key("players")["view"], True
    key("Zed steal prize")
    assert key.game.question and key("players")["view"] == before
    key.game.enter(20)
    assert not key.game.question and key("players")["view"] == before


def test_a_theft_that_is_spotted_is_known(key, told):
    key("Mia set spot=1")
    assert told(steal(key, 10, 20)) == "Zed steals the Key from Mia."
    key("players => 'view~Zed has the Key'")


@pytest.mark.parametrize(
    ("spot", "line"), [(1, ""), (20, "Zed tries to steal the Key, and fails.")]
)
def test_a_failed_theft_is_known_only_if_spotted(key, told, spot, line):
    assert told(steal(key, 9, spot)) == line
    key("stakes => 'where=with Mia'")


def test_the_party_misses_it_when_the_supposed_holder_falls(key, told):
    key(steal(key, 15, 1))
    assert "The Key is gone!" in told("Mia -12")
    key("players => view!~key-variant")


def test_the_supposed_holder_can_be_removed(key):
    key(steal(key, 15, 1) + "\nMia remove\nplayers => view!~key-variant\nstakes => misled=")


def test_a_prize_that_the_party_knows_nothing_of_leaves_no_trace(play, told):
    play("add Tor side=party at=B2 init=1\nadd Zed at=Z20 init=9\nadd Orc at=Z21 init=5\nstart")
    before = play("players")["view"]
    script = """
        prize the Key at=Z19 gives="+2 ac"
        endgame hold side=foes rounds=3 at=Y18:AA22
        prize found foes
        Zed take prize
        Zed give prize Orc
        Orc drop prize => refused
    """
    assert told(script) == ""
    assert play("players")["view"] == before


def test_a_prize_in_plain_sight_is_noticed_through_an_opened_door(play, told):
    play("add Tor side=party at=B2\nroom D1:F4\ndoor D2 D3\nprize Idol at=E2 visible")
    play("players => view!~Idol")
    assert "Idol comes into view" in told("portal open D2")
    play("prize lost party => refused plain sight")


def test_a_hidden_creature_takes_it_without_being_named(key, told):
    assert told("Zed hide\nforce Zed take prize\ngo") == "The Key is gone!"
    key("stakes => known_to=cult\nprize found party\nplayers => view~Someone view!~Zed")


def test_a_smaller_map_leaves_no_prize_beyond_its_edge(key):
    key("prize place T20\nresize 10x10\nstakes => 'where=off the map'")


def test_removing_the_prize_takes_its_gift(key):
    before = key("odds Tor Zed")["attack"]
    key(f"Tor has prize\nprize remove\nodds Tor Zed => attack={before}\nstakes => prize=null")


@pytest.mark.parametrize("first", ["Zed hide", "prize visible=no"])
def test_the_gm_can_move_it_out_of_sight_without_the_players_learning(key, first):
    key(f"Tor has prize\n{first}")
    before = key("players")["view"]
    assert key("Zed has prize\nplayers")["view"] == before


@pytest.mark.parametrize(("thief", "where"), [("Mia", "with Mia"), ("Tor", "at C3")])
def test_a_disarm_snatches_it_bare_handed_or_knocks_it_loose(key, thief, where):
    key(f"""
        react all never
        Zed has prize
        dice 20 1
        force {thief} disarm Zed key
        stakes => 'where={where}' known_to=party,cult
    """)


def test_a_failed_grab_does_not_name_a_prize_that_the_party_knows_nothing_of(play, told):
    play("""
        react all never
        add Tor side=party at=B2 init=1
        add Zed side=cult at=C3 init=5
        add Sal side=crew at=D3 init=9
        prize the Key holder=Zed
        start alert
        dice 1 20
    """)
    assert "Key" not in told("Sal disarm Zed key")

import pytest


@pytest.fixture
def plans(play):
    play("""
        add Tor side=party at=B2 init=20
        add Zed side=cult at=C2 init=10
        add Lurker side=cult at=H8 init=5 hidden=yes
        prize Key holder=Tor visible
        start alert
    """)
    return play


def test_the_gm_fires_moves_in_their_order(plans, told):
    plans("""
        progression cult Lurker steps out say="A shadow moves" do Lurker reveal
        progression cult "Bar the way" do wall D1 D5; terrain difficult B4
        progression earlier cult 2
        progression fire cult => 'log~Bar the way'
        path Tor B4 => feet=15
    """)
    assert told("progression fire cult") == "Lurker appears. A shadow moves."
    plans("progression fire cult => refused No move\nundo\nstakes => moves#=1")


def test_a_round_brings_reinforcements_even_after_a_save(plans):
    plans("""
        progression cult Help round=2 do add 2 "Deep One" at=J9 init=1 melee="claw +2 (1d4)"
        save $tmp/plans.encounter
        open $tmp/plans.encounter
        next
        next
        show => order#=3
        next
        show => round=2 turn=Tor 'order=Tor,Zed,Lurker,Deep One 1,Deep One 2'
        odds "Deep One 2" Tor => weapon=claw
    """)


def test_each_change_of_hands_sets_off_one_move_a_faction(plans):
    plans("""
        progression cult First when=hands
        progression cult Second when=hands
        progression party Chase when=lost
        progression party Cheer when=gained
        Tor drop prize => log!~First
        Tor take prize
        go
        stakes => moves#=4
        Tor give prize Zed => log~First log!~Second log~Chase log!~Cheer
        Tor has prize => log~Second log~Cheer
    """)


def test_a_change_that_can_no_longer_be_made_is_skipped(plans):
    plans("""
        progression cult Ambush round=2 do Lurker reveal; betray cult party; Zed prone
        Lurker remove
        next
        next => 'log~Skipped “Lurker reveal”' 'log~not allies'
        show Zed => conditions+=prone
    """)


@pytest.mark.parametrize("line", ["next", "undo", "new", "save $tmp/x", "Zed attack Tor", "show"])
def test_a_move_holds_only_the_gms_changes(plans, tmp_path, line):
    plans(f"progression cult Cheat do {line} => refused change")
    assert not (tmp_path / "x").exists()


def test_a_move_that_fires_itself_comes_to_an_end(plans):
    plans("""
        progression cult Loop do progression fire cult 1
        progression fire cult => log~Skipped
    """)

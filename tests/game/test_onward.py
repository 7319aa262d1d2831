"""What happened in play goes on into a file that was prepared before it."""

import pytest
from msgspec.structs import replace

from tracker.editing.transfer import Duplicate
from tracker.model.breakdown import Modifier
from tracker.model.codec import to_data
from tracker.model.effect import Effect
from tracker.model.stakes import Alliance, Faction, Method, Prize


@pytest.fixture
def prepared(play):
    play("""
        add Tor at=A1 $fighter
        add Nix side=cult at=M9
        prize Relic holder=Nix gives="+2 luck ac"
        method Dig tally
        person Nix attitude=hostile goal=flee remembers="They came by night"
        save $tmp/prepared
    """)
    return play


def names(play, kind):
    return [each.name for each in play.fight.all(kind)]


def test_the_prize_and_the_people_are_as_play_left_them(prepared):
    prepared("""
        Tor has prize
        person Nix attitude=friendly remembers="They spared her"
        onward $tmp/prepared => log~"as in play"
        show Tor => carrying=relic
        odds Nix Tor => ac=20
        show Nix => carrying=null attitude=friendly goal=flee memories#=2
    """)
    assert "Tor" in prepared.fight.all(Prize)[0].custody[-1].text


def test_the_file_places_a_prize_that_play_left_behind(prepared):
    prepared("prize place C3\nonward $tmp/prepared\nshow Nix => carrying=relic")


def test_a_member_has_what_its_namesake_was_given(prepared):
    prepared("""
        Tor has prize
        save
        prize remove
        onward $tmp/prepared
        show Tor => carrying=relic
        odds Nix Tor => ac=20
    """)


def test_a_prize_goes_on_with_its_methods_beside_another(prepared):
    prepared("""
        new
        add Zog at=M9
        prize Crown holder=Zog
        method Ask once
        save $tmp/crown
        open $tmp/prepared
        Tor has prize
        onward $tmp/crown => log~"still in play"
        show Zog => carrying=crown
        show Tor => carrying=relic
        Tor has prize
        odds Zog Tor => ac=20
        save $tmp/played
        open $tmp/played
    """)
    assert sorted(names(prepared, Method)) == ["Ask", "Dig"]
    prepared("onward $tmp/prepared\nshow Tor => carrying=relic\nNix has prize")
    prepared("show Tor => carrying=crown\nodds Nix Tor => ac=18")
    assert sorted(names(prepared, Method)) == ["Ask", "Dig"]


def test_a_betrayal_and_an_unmasking_go_on_but_a_prepared_secret_stays(play):
    play("""
        add Tor at=A1 $fighter
        add Nix side=cult at=M9
        add Gar side=watch at=M2
        add Spy side=guild at=M5
        faction cult secret
        faction guild wants=gold
        ally party watch
        save $tmp/first
        faction guild secret
        save $tmp/second
        open $tmp/first
        unmask cult
        betray watch party
        onward $tmp/second
    """)
    assert {each.side for each in play.fight.all(Faction) if each.front} == {"guild"}
    assert not [each for each in play.fight.all(Alliance) if "party" in each.sides]


@pytest.mark.parametrize("arrival", ["open $tmp/den\nparty", "onward $tmp/den"])
def test_a_companion_keeps_its_name_beside_a_hidden_foe_of_that_name(play, arrival):
    play(f"""
        add Wolf at=M9 hidden=yes
        save $tmp/den
        new
        add Wolf side=party at=A1
        party keep
        {arrival}
        show Wolf => side=party
        show Wolf 2 => side=foes at=M9
        players => view~wolf view!~"wolf 2"
        Wolf 2 reveal
        players => view~"wolf 2"
    """)


def test_a_companion_added_by_hand_tells_of_no_hidden_namesake(play):
    play("""
        add Wolf at=M9 hidden=yes
        add Wolf side=party at=A1
        players => view~wolf view!~"wolf 2"
    """)


def test_a_prize_that_format_1_set_aside_comes_back_with_whoever_kept_it(play):
    play("add Tor side=party at=C3\nprize Crown at=M9")
    tor, crown = play.id("Tor"), play.fight.all(Prize)[0]
    relic = Prize(name="Relic", gives="+2 ac", modifiers=(Modifier(2, stat="ac"),))
    kept = Effect(id="prize.kept:relic", on=tor, name="Relic", modifiers=relic.modifiers)
    records = replace(crown, earlier=(relic,)), kept
    play.game.act(Duplicate(records=tuple(map(to_data, records))))
    play("show Tor => carrying=relic ac=12\nonward")
    play("stakes => prizes#=2 prize=Crown\nshow Tor => prizes=relic ac=12")

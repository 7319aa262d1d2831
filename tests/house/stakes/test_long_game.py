"""Several prizes, time in hours and days, cloaks, bonds and renaming."""

import pytest


@pytest.fixture
def quay(play):
    play("""
        add Tor side=party at=C3 init=20 melee=longsword
        add Mira side=party at=C4 init=15
        add Nix side=cult at=Z25 init=10
        react all never
        prize the Key holder=Tor gives="+2 luck saves"
        prize the Map at=D3 visible another
    """)
    return play


def test_each_prize_has_its_own_holder_methods_and_endgame(quay):
    quay("""
        method Ask automatic prize=map
        endgame hold rounds=1 prize=map
        endgame clock rounds=9
        start alert
        Tor take prize
        show Tor => prizes#=2 will=2
        Tor give prize Mira key
        show Tor => "carrying=the Map" will=0
        show Mira => will=2
        players => "view~Mira has the Key" "view~Tor has the Map"
        Nix find prize ask => "log~where the Map is"
        next
        next
        next => "log~Map is held long enough"
        save $tmp/two
        open $tmp/two
        prize remove map
        stakes => prizes#=1 methods#=0 endgames#=1
    """)


def test_a_new_name_still_renames_an_only_prize(play):
    play("prize Key at=A1\nprize Crown\nstakes => prizes#=1 prize=Crown")
    play("prize crown another => refused already")


def test_clocks_and_schedules_run_between_fights_and_go_onward(quay):
    quay("""
        endgame clock time="3 days" known
        progression cult Patrol every="10 hours" say="Boots pass"
        progression cult Sail after="2 days" say="The ship sails"
        players => "view~3 days left"
        camp => "log~Boots pass"
        stakes => "moves+=cult: Sail (in 1 day)"
        stakes => "moves+=cult: Patrol (in 6 hours, then every 10 hours)"
        onward
        elapse 1 day => "log~ship sails"
        elapse 23 hours
        stakes => reached#=0
        elapse 1 hour => "log~held by Party"
        time => rounds=43200
    """)


def test_a_clock_in_rounds_waits_for_the_fight(quay):
    quay("endgame clock rounds=2\nelapse 1 hour\nstakes => reached#=0")


def test_long_work_goes_on_as_time_passes(quay):
    quay("""
        endgame destroy time="2 hours"
        endgame hold time="1 hour" prize=map
        Mira has prize map
        start alert
        Tor destroy prize
        end
        elapse 50 minutes
        stakes => reached#=0
        elapse 10 minutes
        stakes => reached#=1
        elapse 1 hour
        stakes => where=destroyed
    """)


def test_a_cloak_foils_all_but_the_methods_that_pierce_it(quay):
    quay("""
        Nix has prize
        method Signal automatic
        Tor find prize signal
        progression cult Shield it do prize cloak
        progression fire cult => "log~goes cold"
        stakes => known_to=cult "warning~pierces its cloak"
        Tor find prize signal
        stakes => known_to=cult
        method Guess automatic pierces
        Tor find prize guess
        stakes => known_to+=party
        Tor has prize
        stakes => cloaked#=0
        start alert
        Tor cloak prize
        stakes => cloaked#=1
    """)


def test_a_bond_is_recalled_when_the_other_falls_and_goes_onward(quay):
    quay("Tor bond Mira She saved my life\nTor bond Tor Me => refused\nonward\nMira damage 12")
    quay('players => "view~bond with Mira: She saved"\nshow Tor => bonds#=1')
    quay("Tor unbond Mira\nTor unbond Mira => refused")


def test_a_renamed_faction_keeps_everything(quay):
    quay("""
        Nix has prize
        ally cult party
        faction Crew front=cult
        endgame hold side=cult
        progression cult Help do add Orc side=cult at=A1; betray cult party
        faction rename cult The Drowned
        show Nix => "side=the drowned"
        stakes => factions-=cult "known_to+=the drowned" "fronts=crew behind the drowned"
        stakes => "alliances+=party and the drowned"
        progression fire "the drowned"
        show Orc => "side=the drowned"
        stakes => "alliances-=party and the drowned"
        faction rename crew party => refused already
    """)
    assert "cult" not in str(quay("stakes"))


def test_a_prize_may_be_called_by_the_new_commands_words(play):
    play('prize Cloak of Another Dawn at=A1\nstakes => "prize=Cloak of Another Dawn" cloaked#=0')
    play("prize the Map another\nprize cloak map\nstakes => prizes#=2 'cloaked=the Map'")
    play("prize uncloak map\nstakes => cloaked#=0")

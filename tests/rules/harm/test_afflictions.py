"""Poison, disease and lost levels, as time passes and across a save."""

import pytest

TOR = "add Tor at=E5 $fighter con=14 hd=6d10"


def test_a_poison_strikes_again_in_a_minute_after_a_save_and_reopening(play):
    play(f"""
        {TOR}
        dice 20
        Tor poison 14 "1d4 Con" "1d6 Con, 1 Wis drain, unconscious for 1d3 hours"
        save $tmp/sick.encounter
        open $tmp/sick.encounter
        dice 1 4 2
        elapse 1 minute
        show Tor => con=10 wis=9 conditions+=unconscious
    """)


@pytest.mark.parametrize("toll", ["1d6 luck", "d Con", "asleep", "stunned for ever", "{x}"])
def test_a_poison_that_cannot_be_read_is_refused_before_any_save(play, toll):
    play(f"""
        {TOR}
        Tor poison 14 "1d4 Con" "{toll}" => refused
        show Tor => effects=
    """)


def test_the_undead_are_not_poisoned_now_or_later(play):
    play("""
        add Zed at=E5 type=undead
        Zed poison 30 "1d4 Wis" "1d4 Wis" => log~immune
        show Zed => effects=
    """)


def test_a_disease_incubates_and_ends_after_two_saves_in_a_row(play):
    play(f"""
        {TOR}
        dice 1 2
        Tor disease "filth fever"
        elapse 1 day
        show Tor => con=14
        dice 1 2 20 1 1 1 20
        elapse 4 days
        show Tor => con=11 effects+="filth fever"
        dice 20
        elapse 1 day
        show Tor => effects-="filth fever"
    """)


def test_saves_do_not_end_mummy_rot_and_nor_does_healing(play):
    play(f"""
        {TOR}
        add Clr at=E6 side=party caster="cleric 11"
        dice 1 1 20 20 20
        Tor disease "mummy rot"
        elapse 4 days
        Clr cast "remove disease" Tor
        show Tor => con=13 effects+="mummy rot"
    """)


def test_a_negative_level_costs_a_spell_and_restoration_gives_a_lost_level_back(play):
    play("""
        add Foe at=A5 caster="wizard 17" bab=8
        add Wiz at=E5 side=party class="wizard 5" int=16 prepared="fireball, shield"
        add Clr at=E6 side=party caster="cleric 11"
        react all never
        dice 15 2 1 1
        Foe cast "energy drain" Wiz
        show Wiz => spells_left-=fireball
        elapse 1 day
        show Wiz => will=2 conditions=
        Clr cast restoration Wiz
        elapse
        show Wiz => will=3
    """)


def test_whoever_dies_of_negative_levels_stays_dead_when_they_would_have_gone(play):
    play("""
        add Foe at=A5 caster="wizard 7" bab=8
        add Tor at=E5 $fighter hd=2d10
        react all never
        dice 15 3
        Foe cast enervation Tor
        elapse 2 days
        show Tor => conditions+=dead
    """)

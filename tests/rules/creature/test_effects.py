import pytest

from tracker.errors import Refused
from tracker.rules.creature.terms import read_terms
from tracker.rules.vocabulary.presets import preset_names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+2 luck attack, +2 luck damage", ["+2 luck attack", "+2 luck damage"]),
        ("+2 luck bonus to attack rolls and damage", ["+2 luck attack", "+2 luck damage"]),
        (
            "+1 morale attack, damage, and saves",
            [f"+1 morale {s}" for s in ("attack", "damage", "saves")],
        ),
        ("−2 AC and +4 Str", ["-2  ac", "+4  str"]),
        ("AC +2 deflection; Will -1", ["+2 deflection ac", "-1  will"]),
        ("+2 AC (dodge)", ["+2 dodge ac"]),
        ("+3 natural armor", ["+3 natural ac"]),
        ("+2 armor class", ["+2  ac"]),
        ("+1 size, +2 size Str", ["+1  size", "+2 size str"]),
        ("+10 ft speed", ["+10  speed"]),
        ("+4 Fortitude saves vs. poison", ["+4  fort against poison"]),
        ("+1 to hit", ["+1  attack"]),
        ("DR 5/—, fire resistance 10", ["+5  dr", "+10  resist fire"]),
    ],
)
def test_modifiers_are_read_as_people_write_them(text, expected):
    assert [f"{m.value:+} {m.type} {m.stat}" for m in read_terms(text).modifiers] == expected


@pytest.mark.parametrize(
    "text",
    ["+2", "+2 luck", "+2 lcuk attack", "sparkly", "+1d6 fire", "+2 ac against orcs", "x" * 2000],
)
def test_what_cannot_be_applied_is_refused(text):
    with pytest.raises(Refused):
        read_terms(text)


def test_every_preset_goes_on_and_comes_off_leaving_the_numbers_as_they_were(play, duel):
    duel(tor='qualities="tireless rage"')
    before = play("odds Tor Gar"), play("odds Gar Tor"), play("show Tor")
    for name in preset_names():
        play(f'Tor has "{name}"\nshow Tor => effects="{name}"\nTor not effect "{name}"')
    play("Tor place E5")
    assert (play("odds Tor Gar"), play("odds Gar Tor"), play("show Tor")) == before


def test_a_made_up_effect_stacks_by_type_and_runs_out(play, duel):
    duel()
    play("""
        Tor effect "Divine favor" 1 "+2 luck attack, +2 luck damage"
        Tor has prayer
        Tor has bless
        Tor has inspire courage
        odds Tor Gar => attack=12 damage=6 breakdowns~"does not stack"
        next
        next => log~"Divine favor ends"
        odds Tor Gar => attack=11 damage=5
    """)


def test_players_hear_of_neither_a_secret_effect_nor_a_foes(play, duel):
    duel()
    play("""
        Tor effect Hex 1 "-2 attack, shaken" secret
        Gar has bless 1
        players => view!~hex view!~shaken view!~bless
        next
        next
        players => view!~hex view!~shaken view!~bless
    """)


def test_haste_gives_one_more_attack_and_at_most_doubles_speed(play, duel):
    duel(tor="speed=20")
    play("""
        Tor has haste
        Tor has haste
        Tor move E22 => refused 80 ft
        dice 1 1 1
        Tor attack Gar
        odds Tor Gar => attack=10
        Tor attack Gar
        Tor attack Gar
        Tor attack Gar => refused
    """)


def test_rage_lends_hit_points_and_leaves_fatigue(play, duel):
    duel()
    play("""
        Tor has rage => log~"5 rounds"
        show Tor => hp=52 max_hp=52
        odds Tor Gar => attack=11 damage=5
        Tor -45
        Tor not effect rage => log~dying
        show Tor => hp=-5 conditions+=fatigued
    """)


def test_an_enlarged_creature_grows_into_free_squares_with_reach_and_bigger_dice(play, duel):
    duel()
    play("""
        Tor has enlarge person
        show Tor => at=D5 threatens#=32
        odds Tor Gar => attack=9 damage=4
        odds Gar Tor => ac=16
        dice 10 12
        Tor attack Gar
        go
        show Gar => hp=14
    """)


def test_growing_at_the_edge_stays_on_the_map(play):
    play("add Tor at=AD30\nTor has enlarge person\nshow Tor => at=AC29")


def test_invisibility_ends_with_the_first_attack(play, duel):
    duel()
    play("""
        Tor has invisibility
        odds Tor Gar => attack=11 ac=14
        odds Gar Tor => miss_chance=50
        path Tor C5 => provokes=
        Gar has see invisibility
        odds Tor Gar => attack=9 ac=15
        Tor attack Gar
        go
        show Tor => conditions=
    """)


def test_tied_initiative_ends_an_effect_on_its_own_creatures_turn(play):
    play("""
        add Gar at=A1 init=12 $grunt
        add Urg at=C1 init=12 $grunt
        add Tor at=D1 init=5 $fighter
        start alert
        next
        Urg defensively 4
        Tor shaken 1
        next
        next
        odds Tor Urg => ac=17 attack=7
        next
        odds Tor Urg => ac=15 attack=9
    """)


def test_editing_the_order_fires_no_turn_event_again(play, duel):
    duel("Cyd at=A1 init=5", gar="fasthealing=2")
    play("""
        Gar -10
        Cyd shaken 1
        next
        Gar other swift
        add Dee at=C1 init=30
        Cyd init 15
        show => turn=Gar round=1
        show Gar => hp=22 immediate=false
        show Cyd => conditions=shaken
    """)


def test_members_of_a_group_keep_their_own_timers(play):
    play("""
        add 2 Gar at=A1
        start alert
        next
        "Gar 1" shaken 1
        next
        show "Gar 1" => conditions=shaken
        next
        show "Gar 1" => conditions=
    """)


def test_the_log_tells_that_an_attack_has_ended_invisibility(play, duel):
    duel()
    play(
        'react all never\nTor has invisibility\nTor attack Gar => "log~Tor is no longer invisible"'
    )


def test_a_long_condition_is_logged_in_hours(play, duel):
    duel()
    play('Tor shaken 7800 => "log~Tor is shaken for 13 hours."')

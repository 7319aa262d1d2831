import pytest


@pytest.mark.parametrize(
    ("damage", "state"), [(5, "disabled"), (6, "dying"), (14, "dying"), (15, "dead")]
)
def test_the_way_down_from_five_hit_points(play, damage, state):
    play(f"add Gar hp=5\nGar -{damage}\nshow Gar => conditions+={state}")


def test_nonlethal_damage_staggers_then_knocks_out_and_heals_alongside(play):
    play("""
        add Gar hp=10
        Gar -10 nonlethal
        show Gar => conditions=staggered
        Gar -1
        show Gar => conditions+=unconscious
        Gar +1
        show Gar => hp=10 nonlethal=9 conditions-=unconscious
    """)


def test_swapping_lethal_and_nonlethal_is_at_minus_four(play, duel):
    duel()
    play("""
        react all never
        dice 10 4 15 2
        Tor attack Gar nonlethal => log~"10 + 5"
        Tor attack Gar lethal => refused
        force Tor attack Gar unarmed lethal => log~"15 against AC 15"
        show Gar => nonlethal=7 hp=25
    """)


def test_temporary_hit_points_from_one_source_overlap_and_the_oldest_go_first(play):
    play("""
        add Tor hp=20
        Tor temporary 15 aid
        Tor -8
        show Tor => temporary=7
        Tor temporary 12 aid
        Tor temporary 3 aid
        show Tor => temporary=12
        Tor temporary 9 false life
        Tor -13
        Tor +5
        show Tor => temporary=8 hp=20 effects="false life"
    """)


def test_more_temporary_hit_points_leave_the_rest_of_their_effect(play, duel):
    duel()
    play("Tor has aid\nTor temporary 12 aid\nshow Tor => temporary=12\nodds Tor Gar => attack=10")


@pytest.mark.parametrize(("weapon", "taken"), [("spear", 2), ("+1 spear", 12)])
def test_damage_reduction_yields_to_its_bypass(play, duel, weapon, taken):
    duel(tor=f'melee="{weapon} +9 (1d8+4/x3)"', gar="dr=10/magic")
    play(f"dice 10 8\nTor attack Gar\ngo\nshow Gar => hp={30 - taken}")


def test_reduction_stops_the_blade_and_its_sneak_attack_once_but_not_its_flame(play, duel):
    duel(tor='melee="longsword +9/+4 (1d8 plus 1d6 fire)"', gar="dr=5/-")
    play("""
        dice 10 4 3 15 4 3 3
        Tor attack Gar
        go
        show Gar => hp=27
        Tor set sneak=1
        Gar flat-footed
        Tor attack Gar
        show Gar => hp=22
    """)


def test_energy_resistance_counts_against_each_hit(play):
    play("""
        add Gar hp=50 resist="fire 5" vulnerable=cold
        Gar -8 fire
        Gar -8 fire
        Gar -10 cold
        Gar effect Ward 5 "resist fire 10, DR 10/silver"
        Gar -12 fire
        Gar -12 slashing
        show Gar => hp=25
    """)


def test_massive_damage_calls_for_a_save(play):
    play("add Gar hp=200\ndice 14\nGar -50 slashing\nshow Gar => conditions+=dead")


def test_the_dying_roll_on_their_own_turn_and_first_aid_stops_it(play, duel):
    duel("Tee at=D5 init=5 $fighter", tor="heal=5")
    play("""
        Tee -43
        dice 11
        next
        show Tee => hp=-3
        next
        show Tee => hp=-4
        next
        dice 10
        Tor firstaid Tee => offers="Gar opportunity"
        go
        show Tee => conditions+=stable conditions-=dying
    """)


def test_regeneration_makes_all_but_its_bypass_nonlethal_and_heals_that(play, duel):
    duel(gar="regeneration=5 bypass=fire,acid")
    play("Gar -12 slashing\nGar -4 fire\nnext\nshow Gar => hp=26 nonlethal=7")


def test_fast_healing_takes_nonlethal_damage_first_and_tells_players_no_number(play, duel):
    duel(gar="fasthealing=7")
    play("Gar -9\nGar -3 nonlethal\nnext\nshow Gar => hp=25 nonlethal=0")
    play('players => view~"Gar heals." view~"wounds close."')


def test_constitution_damage_takes_hit_points_by_the_hit_die_and_gives_them_back(play):
    play("""
        add Ogre
        Ogre weaken con 3
        show Ogre => hp=25 max_hp=25
        Ogre weaken con 2 drain
        show Ogre => hp=21
        Ogre restore con 3
        show Ogre => hp=25 effects="Constitution drain"
        Ogre restore con
        show Ogre => hp=29 effects=
    """)


@pytest.mark.parametrize(
    ("ability", "state"),
    [("str", "helpless"), ("dex", "paralyzed"), ("con", "dead"), ("wis", "unconscious")],
)
def test_an_emptied_score(play, ability, state):
    play(f"add Gar\nGar weaken {ability} 12\nshow Gar => conditions+={state}")


def test_a_penalty_does_not_empty_a_score(play):
    play('add Gar\nGar effect Ray 3 "-11 Str"\nshow Gar => conditions=')


def test_many_save_as_one_question_with_evasion_and_resistance(play):
    play("""
        add Ann hp=30
        add Bob hp=30 resist="fire 5"
        add Cyd hp=30 qualities=evasion
        add Dee hp=30 qualities="improved evasion"
        dice 21 15 14 15 14
        Ann,Bob,Cyd,Dee save reflex 15 6d6 fire
        show Ann => hp=20
        show Bob => hp=14
        show Cyd => hp=30
        show Dee => hp=20
    """)


def test_a_failed_save_brings_a_condition_unless_immune_and_bless_helps_against_fear(play):
    play("""
        add Ann
        add Bob
        add Cyd type=undead
        Ann has bless
        dice 14 14
        Ann,Bob,Cyd save will 15 condition=shaken rounds=3
        show Ann => conditions=
        show Bob => conditions=shaken
        show Cyd => conditions=
    """)


def test_the_partys_saves_are_typed_in_one_stop(play):
    play("add Ann side=party\nadd Bob side=party\nadd Gar")
    play.game.ask_for_dice = True
    play("Ann,Bob,Gar save fort 15 6 negates")
    assert [roll.roller for roll in play.game.question.rolls] == [play.id("Ann"), play.id("Bob")]
    play.game.enter(20, 1)
    play("show Ann => hp=10\nshow Bob => hp=4")

import pytest

SHELTER = 'Ran ritual "secure shelter" extend'


@pytest.fixture
def duel(play):
    play("""
        add Ran at=E5 init=20 $mage $metamagic
        add Gar at=G5 init=10 $grunt
        start alert
    """)
    return play


def rounds(play, number):
    play("next\nnext\n" * number)


def test_a_ritual_takes_every_turn_then_waits_to_be_aimed(duel):
    duel("Ran ritual fireball enlarge")
    rounds(duel, 4)
    duel("""
        show Ran => ritual_rounds_left=1 threatens=
        Ran move A1 => refused
        Ran delay => refused
        Ran cast shield quicken => refused middle of a ritual
        Ran finish L5 => refused 1 round more
        Ran step D5
    """)
    rounds(duel, 1)
    duel("""
        show Ran => ritual_rounds_left=null threatens+=E5
        Ran finish => refused where
        dice 20 2
        Ran finish K5
        show Gar => hp=10
        show Ran => casting=null
        Ran move A1
    """)


def test_a_ritual_begins_only_on_a_fresh_turn_of_its_caster(duel):
    duel("""
        Ran move E6
        Ran ritual fireball enlarge => refused full-round
        next
        Ran ritual fireball enlarge => refused turn
        Ran plan fireball enlarge => rounds=5
    """)


@pytest.mark.parametrize(
    ("augments", "dice", "damage"),
    [("empower", "31", 46), ("maximize", "", 60), ("maximize prepared=empower", "31", 75)],
)
def test_the_finished_spell_has_its_augmentations(duel, augments, dice, damage):
    duel(f"Gar set hp=200 fort=50\nRan ritual fireball {augments} left=1")
    rounds(duel, 1)
    duel(f"dice {dice} 2 10\nRan finish K5\nshow Gar => hp={200 - damage}")


def test_a_quickened_ritual_still_takes_full_rounds_and_provokes(duel):
    duel("""
        Gar place F5
        Ran ritual "magic missile" enlarge prepared=quicken => offers+="Gar opportunity"
        go
        show Ran => ritual_rounds_left=1
        Ran move A1 => refused
    """)


def test_only_the_start_provokes(duel):
    duel("Ran ritual fireball enlarge\nnext\nGar step F5\nnext => offers=")


def test_the_opening_attack_of_opportunity_calls_for_concentration(duel):
    duel("""
        Gar place F5
        Ran slots 0 0 0 2
        Ran ritual fireball enlarge
        dice 15 4 10
        Gar opportunity
        go
        show Ran => ritual_rounds_left=null gold_spent=25 hp=19 slots_left=0,0,0,1 threatens+=F5
    """)


def test_concentration_uses_the_heightened_level(duel):
    duel("""
        Ran ritual fireball heighten=5
        dice 8
        Ran -1 => log~"against DC 16"
        show Ran => ritual_rounds_left=10
        dice 7
        Ran -1
        show Ran => ritual_rounds_left=null hp=23
    """)


def test_the_slot_spent_is_the_one_that_the_spell_occupies(duel):
    duel("""
        Ran slots 0 0 0 1 1 1 1
        Ran ritual fireball empower prepared=silent
        show Ran => slots_left=0,0,0,1,0,1,1
    """)


def test_a_ritual_negates_silent_spell(duel):
    duel("""
        Gar cast silence E5 => refused turn
        force Gar cast silence E5
        Ran ritual fireball enlarge prepared=silent => refused silence
        Ran cast fireball silent P5
    """)


def test_eschew_materials_does_not_cover_the_gold(duel):
    duel("""
        Ran set feats="Eschew Materials,Empower Spell"
        Ran ritual fireball empower
        show Ran => gold_spent=50
    """)


@pytest.mark.parametrize("blow", ["Ran stunned 1", "Ran -30", "Ran paralyzed"])
def test_a_caster_put_out_of_action_loses_the_ritual(duel, blow):
    duel(f"Ran ritual fireball enlarge\n{blow} => log!~Concentration\nshow Ran => casting=null")


def test_a_caster_may_dodge_and_intervene_but_not_attack_or_protect(duel):
    duel("""
        add Tor at=E6 init=5 $fighter
        Ran ritual fireball enlarge
        next
        Gar step F5
        Gar attack Tor => offers+="Ran intervene"
        undo
        Gar attack Ran => offers+="Ran quickdodge"
        dice 1
        Ran quickdodge
        go
        show Ran => ritual_rounds_left=5
        next
        Tor move A9 => offers+="Gar opportunity" offers-="Ran protect"
        Gar opportunity => offers-="Ran protect"
        go
        next
        next
        Gar move K5 => offers-="Ran opportunity"
    """)


def test_an_out_of_turn_dodge_ends_the_ritual(duel):
    duel("""
        Ran ritual fireball enlarge
        next
        Gar step F5
        Gar attack Ran
        dice 1
        Ran dodge
        go
        show Ran => ritual_rounds_left=null gold_spent=25
    """)


def test_abandoning_as_the_turn_begins_frees_the_turn_but_not_the_first(duel):
    duel("Ran ritual fireball enlarge\nRan abandon\nRan move A1 => refused\nundo")
    rounds(duel, 1)
    duel("Ran abandon\nRan move A1\nshow Ran => gold_spent=25\nRan abandon => refused nothing")


def test_a_delayer_goes_after_a_caster_who_is_at_work(duel):
    duel("""
        Ran ritual fireball enlarge
        next
        Gar delay
        Gar act
        show => turn=Ran
        show Ran => ritual_rounds_left=4
    """)


def test_a_ritual_can_be_under_way_when_the_fight_starts(play):
    play("""
        add Tor at=E5 init=20 $fighter
        add Priest at=F5 init=10 caster="cleric 12" $metamagic
        Priest ritual "searing light" maximize left=16 => refused 15
        Priest ritual "searing light" maximize left=4
        start alert => offers=
        next
        show Priest => ritual_rounds_left=3 gold_spent=75
    """)


@pytest.mark.parametrize(("die", "hp"), [(12, 25), (11, 20)])
def test_a_long_ritual_rolls_one_check_at_the_end_and_works_either_way(play, die, hp):
    play(f"""
        add Ran $mage $metamagic dr=10/-
        {SHELTER}
        elapse 99 minutes => log!~backlash log!~masters
        dice {die}
        elapse 1 hour => log~unleashes log!~Concentration
        show Ran => hp={hp} casting=null
    """)


def test_the_check_has_no_automatic_results(play):
    play(f"""
        add Ran $mage $metamagic ritual=13
        {SHELTER}
        dice 1
        elapse => log~masters
        Ran set ritual=-7
        {SHELTER}
        dice 20
        elapse => log~backlash
    """)


def test_the_spell_works_even_if_the_backlash_drops_its_caster(play):
    play("""
        add Ran at=E5 $mage $metamagic hp=2
        add Gar at=P5 $grunt
        Ran ritual fireball enlarge time=1hour
        dice 1
        elapse
        show Ran => conditions+=dying
        dice 10 1
        Ran finish P5
        show Gar => hp=20
    """)


def test_passing_time_ends_effects_areas_and_summons(play):
    play("""
        add Ran at=E5 $mage $metamagic
        Ran shaken 20
        Ran cast "fog cloud" P5
        Ran cast "summon monster ii" G5 summon=wolf
        elapse 1
        elapse 11
        show Wolf => effects=summoned sr=7
        elapse 1
        show Wolf => refused
        show Ran => conditions=shaken
        elapse 7
        show Ran => conditions=
        areas => areas="fog cloud"
        elapse 2 hours
        areas => areas=
        undo
        areas => areas#=1
    """)


def test_time_is_not_passed_over_a_live_fight_or_a_dying_creature(duel):
    duel("""
        Ran totaldefense
        elapse 1 minute => refused still going on
        Gar -31
        elapse 1 minute => refused dying
        Gar -20
        elapse 1 minute
        show Ran => effects=
        elapse soon => refused length of time
    """)


def test_a_ritual_saved_at_its_concentration_check_goes_on_after_opening(duel):
    duel("""
        Gar place F5
        Ran ritual fireball enlarge
        Gar opportunity
        save $tmp/mid.encounter
        open $tmp/mid.encounter
        dice 15 4 11
        go
        show Ran => ritual_rounds_left=5 hp=19
    """)


def test_a_ritual_set_for_later_begins_with_the_casters_turn_or_is_called_off(duel):
    duel("""
        Gar place F5
        next
        Ran ritual fireball widen later => refused does not know
        Ran ritual fireball enlarge later
        Ran abandon
        undo
        next => offers+="Gar opportunity"
        go
        show Ran => ritual_rounds_left=5 gold_spent=25
        undo
        undo
        Ran abandon
        next => offers=
    """)

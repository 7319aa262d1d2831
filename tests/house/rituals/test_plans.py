import pytest

from tracker.rules.vocabulary.times import ordinal


@pytest.fixture
def ran(play):
    play("add Ran at=E5 init=20 $mage $metamagic")
    return play


@pytest.mark.parametrize(
    ("time", "rounds"),
    [
        ("1 free action", 1),
        ("1 swift action", 1),
        ("1 immediate action", 1),
        ("1 quickened action", 1),
        ("1 standard action", 5),
        ("1 action", 5),
        ("One action", 5),
        ("1 standard action or see text", 5),
        ("1 round", 50),
        ("1 full round", 50),
        ("full-round action", 50),
        ("2 rounds", 20),
        ("3 full rounds", 30),
        ("One minute", 100),
        ("1 minute/lb. created", 100),
        ("At least 10 minutes; see text", 1000),
        ("24 hours", 144_000),
        ("1 week (8 hours/day)", 1_008_000),
        ("41 days, 11 minutes", 5_905_100),
    ],
)
def test_each_wording_of_a_casting_time_finds_its_row(ran, time, rounds):
    ran(f'Ran plan hovel extend level=1 time="{time}" => rounds={rounds}')


def test_a_time_or_a_level_that_is_not_known_is_asked_for(ran):
    ran("""
        Ran plan hovel extend level=1 time="See text" => refused Give it
        Ran plan hovel extend level=1 => refused casting time
        Ran plan firebal1 empower => refused fireball
        Ran plan fireball empowr => refused no augment
    """)


def test_a_three_round_spell_is_quicker_than_a_one_round_spell(ran):
    ran("""
        Ran plan "lesser restoration" heighten=3 => rounds=30
        Ran plan summon monster i extend => rounds=50
    """)


def test_a_check_is_due_only_past_an_hour_and_its_dc_ignores_added_levels(ran):
    ran("""
        Ran plan omen heighten=6 level=0 time="1 minute" => rounds=600 dc=null
        Ran plan omen extend level=1 time="61 rounds" => rounds=610 dc=11
        Ran plan "secure shelter" extend => rounds=1000 gold=25 dc=14 backlash=5 chance=0.45
        Ran plan "secure shelter" heighten=6 => added_levels=2 dc=14 backlash=6
    """)


def test_the_check_defaults_to_constitution_synergy_and_armor(play):
    play("""
        add Odo caster="cleric 12" con=14 $metamagic
        Odo plan scrying extend => dc=15 chance=0.4
        Odo set ranks="concentration 5"
        Odo plan scrying extend => chance=0.5
        Odo set armor=heavy
        Odo plan scrying extend => chance=0.2
        Odo set ritual=14
        Odo plan scrying extend => chance=1.0
    """)


def test_spell_focus_gives_two_and_one_more_for_each_level(ran):
    ran("""
        Ran plan fireball focus=2 => does~"DC 20" added_levels=2
        switch spell-focus on
        Ran plan fireball focus=2 => does~"DC 19"
    """)


def test_spell_focus_must_be_of_the_spells_school_and_greater_adds_on_top(play):
    play("""
        add Ran $mage feats="Spell Focus (evocation),Greater Spell Focus (evocation)"
        Ran plan fireball focus=1 => does~"DC 20"
        Ran plan web focus=1 => refused for conjuration
        Ran plan fireball penetration=1 => refused Spell Penetration
    """)


def test_focus_and_penetration_count_towards_limit_time_and_cost(ran):
    ran("""
        Ran plan fireball penetration=3 => rounds=15 gold=75 does~+17
        Ran plan fireball focus=2 penetration=2 => refused up to level 6
    """)


def test_prepared_metamagic_leaves_the_limit_alone_but_warns(ran):
    ran("""
        Ran plan "magic missile" maximize prepared=quicken => slot=5 rounds=3 warnings~limit
        Ran plan fireball empower prepared=silent,still => slot=5 warnings~negated
        Ran plan "secure shelter" extend prepared=quicken => refused cannot be quickened
    """)


def test_a_ritual_adds_at_least_one_level_and_no_feat_twice(ran):
    ran("""
        Ran plan fireball => refused at least one
        Ran plan fireball heighten=3 => refused Heighten
        Ran plan fireball enlarge enlarge => refused twice
        Ran plan fireball enlarge prepared=enlarge => refused twice
    """)


@pytest.mark.parametrize(
    ("caster", "limit"),
    [
        ("wizard 12", 6),
        ("cleric 17", 9),
        ("druid 3", 2),
        ("sorcerer 11", 5),
        ("bard 16", 6),
        ("paladin 8", 2),
        ("ranger 14", 4),
        ("wizard 12 int=14", 4),
        ("bard 4 cha=13", 1),
        ("bard 5 cha=13", 2),
    ],
)
def test_the_limit_follows_class_level_and_ability(play, caster, limit):
    play(f'plan {caster} spark enlarge level=0 time="1 action" => limit={limit}')


def test_the_limit_ignores_the_slots_left_today(ran):
    ran("""
        Ran slots 0 0 0 1
        Ran plan fireball maximize => limit=6
    """)


def test_a_spontaneous_caster_takes_no_extra_round_and_a_non_caster_has_no_ritual(play):
    play("""
        plan sorcerer 12 fireball maximize => rounds=15
        plan wizard 12 fireball maximize feats="Extend Spell" => refused does not know
        add Imp $metamagic
        Imp plan fireball enlarge => refused no caster
    """)


def test_a_plan_says_what_the_augmented_spell_does(ran):
    assert ran("Ran plan fireball empower enlarge")["does"] == {
        "Damage": "10d6 × 1½ fire",
        "Range": "1,760 ft",
        "Area": "20-ft spread",
        "Duration": "instantaneous",
        "Save": "Reflex half, DC 17",
        "Penetration": "+14",
    }
    ran("""
        Ran plan haste extend => does~"24 rounds"
        Ran plan fireball heighten=5 => does~"DC 19"
        plan wizard 12 fireball widen => does~"40-ft spread"
        Ran plan fireball extend => warnings~"does nothing"
    """)


def test_what_fits_lists_every_useful_combination_within_a_time_or_a_purse(ran):
    plans = ran("Ran fits fireball within=5")["plans"]
    assert {plan["augments"] for plan in plans} == {
        "Enlarge",
        "Heighten to 4th",
        "Spell Focus +1",
        "Spell Penetration +1",
    }
    plans = ran("Ran fits fireball gold=74")["plans"]
    assert len(plans) == 4 + 1 + 3 + 6
    assert max(plan["gold"] for plan in plans) == 50
    ran("Ran fits fireball within=4 => plans=")


def test_plans_are_kept_with_the_caster_and_saved(ran):
    ran("""
        Ran plan fireball empower keep
        Ran plan fireball empower keep
        save $tmp/plans.encounter
        new 10x10
        open $tmp/plans.encounter
        Ran plan => plans#=1 plans~Empower
    """)


def test_a_spontaneous_caster_has_no_quickened_spell_to_augment(play):
    play("""
        add Sor caster="sorcerer 12" $metamagic
        Sor plan "magic missile" enlarge prepared=quicken => refused spontaneously
    """)


@pytest.mark.parametrize(("spell", "rounds"), [("feather fall", 1), ("permanency", 20)])
def test_the_spell_list_has_a_free_action_and_a_time_in_rounds(ran, spell, rounds):
    ran(f'Ran plan "{spell}" extend => rounds={rounds}')


def test_epic_levels_have_their_own_ordinals():
    levels = 0, 1, 2, 3, 4, 11, 12, 13, 20, 21, 22, 23
    assert " ".join(map(ordinal, levels)) == "0 1st 2nd 3rd 4th 11th 12th 13th 20th 21st 22nd 23rd"

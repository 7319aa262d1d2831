import pytest

from tracker.errors import Refused
from tracker.game.faults import Fault
from tracker.model.spell import Origin
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.spell_list import checked
from tracker.rules.casting.targets import needs, takes_a_creature
from tracker.srd.spells import shipped_spells


@pytest.fixture
def field(play):
    play("""
        add Ran at=E5 init=20 $mage $metamagic
        add Gar at=K5 init=10 $grunt
        add Hob at=L5 init=8 $grunt
        start alert
    """)
    return play


@pytest.mark.parametrize(
    ("template", "counts"),
    [
        ("burst {} AE31", {5: 4, 10: 12, 15: 24, 20: 44, 30: 96, 40: 172, 60: 384}),
        ("spread {} AE31", {5: 4, 10: 12, 15: 24, 20: 44, 30: 96, 40: 172, 60: 384}),
        ("cone {} Ran AH34", {15: 6, 20: 11, 30: 24, 40: 43, 60: 96}),
        ("cone {} Ran AE20", {15: 8, 20: 14, 30: 28, 40: 48, 60: 104}),
        ("line {} Ran AF31", {30: 6, 60: 12, 120: 24}),
        ("line {} Ran AE2", {30: 6, 60: 12, 120: 24}),
        ("line {} AE31 A31", {30: 12, 60: 24, 120: 48}),
    ],
)
def test_templates_have_the_published_sizes(play, template, counts):
    play("new 60x60\nadd Ran at=AE31")
    assert {f: len(play(f"area {template.format(f)}")["squares"]) for f in counts} == counts


def test_an_area_catches_any_part_of_a_creature_but_not_one_high_above(play):
    play("""
        add Ugg at=C3 $giant
        add Bat at=F5 height=30
        add Owl at=F6 height=10
        area burst 20 F6 => creatures=Ugg,Owl
        area burst 20 ZZ99 => refused off the map
    """)


def test_one_damage_roll_meets_each_save_evasion_and_resistance(field):
    field("""
        add Sly at=K6 init=1 hp=30 qualities=evasion
        add Imp at=L6 init=1 hp=30 resist="fire 10"
        dice 21 2 19 19 2
        Ran cast fireball L6
        show Gar => hp=9
        show Hob => hp=20
        show Sly => hp=30
        show Imp => hp=19
    """)


def test_spell_resistance_is_checked_for_each_target_that_has_it(field):
    field("""
        Gar,Hob set sr=25
        dice 10 11 20 2
        Ran cast fireball L6
        show Gar => hp=30
        show Hob => hp=10
    """)


def test_casting_provokes_and_damage_can_lose_the_spell(field):
    field("""
        Gar place F5
        Ran cast "magic missile" Hob => offers+="Gar opportunity"
        dice 15 4 8
        Gar opportunity
        go => log~"loses magic missile"
        show Hob => hp=30
        Ran cast shield => refused standard
    """)


@pytest.mark.parametrize(
    ("feats", "die", "hp"), [("", 7, 30), ("", 8, 15), ("Combat Casting", 4, 15)]
)
def test_casting_defensively_provokes_nobody_but_needs_a_check(field, feats, die, hp):
    field(f"""
        Gar place F5
        Ran set feats="{feats}"
        dice {die} 10
        Ran cast magic missile defensively Hob => offers=
        show Hob => hp={hp}
    """)


def test_an_entangled_caster_checks_against_fifteen_plus_the_level(field):
    field('Ran entangled\ndice 9\nRan cast fireball L6 => log~"DC 18" log~loses')


def test_a_deaf_caster_miscasts_one_spoken_spell_in_five(field):
    field("""
        Ran deafened
        dice 20
        Ran cast shield => log~miscasts
        undo
        Ran cast shield silent
        show Ran => effects+=shield
    """)


def test_a_quickened_spell_is_a_swift_action_and_does_not_provoke(field):
    field("""
        Gar place F5
        Ran cast shield quicken => offers=
        Ran cast "mage armor" quicken Ran => refused swift
        Ran cast "mage armor" Ran => offers#=1
    """)


def test_metamagic_takes_a_sorcerer_a_full_round(field):
    field("""
        Ran set caster="sorcerer 12"
        Ran cast shield quicken => refused spontaneously
        Ran cast shield extend
        Ran move A1 => refused
    """)


def test_engage_answers_a_hostile_spell_at_another_but_not_a_ward(field):
    field("""
        Gar place F5
        next
        Gar engage Ran
        next
        next
        Ran cast shield => offers-="Gar strike"
        undo
        Ran cast "magic missile" Gar => offers-="Gar strike"
        undo
        Ran cast fireball L5 => offers+="Gar strike"
        react Ran never
        dice 15 4 2
        Gar strike => log~"loses fireball" offers=
        show Hob => hp=30
    """)


def test_a_ray_can_be_dodged_or_intercepted_but_a_missile_cannot(field):
    field("""
        Ran cast "magic missile" Gar => offers=
        undo
        Ran cast "ray of frost" Gar => offers="Hob intervene,Gar quickdodge,Gar dodge"
        dice 15 3
        Hob intervene
        go
        show Hob => hp=27
        show Gar => hp=30
    """)


def test_each_ray_has_its_own_attack_and_a_critical_doubles_it(field):
    field("""
        react all never
        Gar set hp=60
        dice 20 19 30 1 15 10
        Ran cast "scorching ray" Gar Hob
        show Gar => hp=20
        show Hob => hp=30
    """)


def test_missiles_are_shared_out_among_the_targets(field):
    field("""
        dice 6 4
        Ran cast "magic missile" Gar Hob
        show Gar => hp=21
        show Hob => hp=24
    """)


def test_range_walls_and_the_number_of_targets_are_objections(field):
    field("""
        Ran cast "shocking grasp" Gar => refused reaches 5 ft
        Ran cast "hold person" Gar Hob => refused at most 1 target
        Ran cast "hold person" => refused Name the target
        Ran cast "finger of death" Gar => refused level 7
        wall H1 H20
        Ran cast fireball L5 => refused line of effect
        force Ran cast "hold person" Gar
    """)


def test_a_condition_lasts_the_spells_duration(field):
    field("dice 2\nRan cast slow Gar")
    field("next\n" * 35 + "show Gar => effects=slow\nnext\nshow Gar => effects=")


def test_a_spell_passes_over_those_that_it_cannot_affect(field):
    field("""
        Gar set type=undead
        Ran cast "hold person" Gar => log~"not humanoid"
        undo
        dice 2
        Ran cast confusion L6
        show Gar => conditions=
        show Hob => conditions=confused
    """)


def test_sleep_takes_the_weakest_first_up_to_its_hit_dice(field):
    field("""
        add Pup at=K6 init=1 bab=1
        Ran cast sleep
        next
        next
        next
        next
        dice 1 1
        Ran finish L6
        show Pup => conditions+=unconscious
        show Gar => conditions+=unconscious
        show Hob => conditions=
    """)


def test_a_successful_save_leaves_the_lesser_result(field):
    field("""
        Gar place G5
        dice 20
        Ran cast fear Gar
        show Gar => conditions=shaken
        undo
        react all never
        dice 15 50 20 12
        Ran cast disintegrate Gar
        show Gar => hp=18
    """)


def test_prayer_helps_allies_and_hinders_foes(field):
    field("Ran cast prayer\nodds Ran Gar => attack=7\nodds Gar Ran => attack=3")


def test_a_formula_in_an_effect_grows_with_the_caster(field):
    field('Ran cast "shield of faith" Ran\nodds Gar Ran => ac=17')


def test_a_penalty_from_a_spell_never_empties_a_score(field):
    field("""
        react all never
        Gar set str=4
        dice 15 6
        Ran cast "ray of enfeeblement" Gar
        show Gar => conditions= effects#=1
    """)


def test_cures_heal_the_living_and_harm_the_undead(field):
    field("""
        react all never
        Ran -20
        dice 4
        Ran cast "cure light wounds" Ran
        show Ran => hp=14
        Gar set type=undead at=F5
        dice 15 4 1
        force Ran cast "cure light wounds" Gar
        show Gar => hp=21
    """)


def test_acid_goes_on_burning(field):
    field('react all never\nRan cast "acid arrow" maximize cl=3 Gar\nundo\ndice 15')
    field('Ran cast "acid arrow" maximize cl=3 Gar\n' + "next\n" * 9 + "show Gar => hp=14")


def test_a_cloud_stays_conceals_and_strikes_each_round_until_it_ends(field):
    field("""
        Ran cast "acid fog" maximize cl=2 L6
        odds Ran Gar => miss_chance=50
        odds Gar Hob => miss_chance=20
        Hob place A20
    """)
    field("next\n" * 9 + "show Gar => hp=6\nshow Hob => hp=18\nareas => areas=")


def test_a_summoned_creature_acts_after_its_caster_and_leaves_on_time(field):
    field("""
        Ran cast "summon monster ii" cl=2
        show Ran => threatens=
        next
        next
        next
        Ran finish H5 summon=wolf
        show => order=Ran,Wolf,Gar,Hob
        show Wolf => conditions= at=H5
    """)
    field("next\n" * 7 + "show Wolf\nnext => log~vanishes\nshow => order=Ran,Gar,Hob turn=Ran")


def test_slots_are_tracked_only_once_they_are_entered(field):
    field("""
        Ran cast shield
        show Ran => slots_left=
        Ran slots 4 1 1
        force Ran cast shield
        force Ran cast shield
        show Ran => slots_left=4,0,0
        next
        next
        next
        Ran cast shield => refused no slot
        Ran rest
        Ran cast shield
    """)


def test_a_creature_with_no_casters_numbers_can_still_cast(field):
    field("""
        next
        dice 10 2
        Gar cast fireball E5 => log~"DC 14"
        show Ran => hp=15
        undo
        Gar cast fireball E5 dc=17 cl=9 => log~"DC 17"
    """)


def test_the_gm_defines_a_spell_and_a_slip_is_named(field):
    field("""
        spell frost nova level=2 time="1 action" range=close area="10-ft burst" save="Fort half"
        spell frost nova damage="1d4/level (max 5d4) cold" effect="dazed for 1 round"
        spell frost nova damage=lots => refused damage
        spell frost nova effect="rather cross" => refused
        dice 9 1 20
        Ran cast frost nova L6
        show Gar => hp=21 conditions=dazed
        show Hob => hp=26 conditions=
    """)


def test_a_blast_needs_no_caster(field):
    field("""
        blast burst 10 L6 damage=8 save=reflex => refused DC
        dice 1 20
        blast burst 10 L6 damage="8 fire" save=reflex dc=14
        show Gar => hp=22
        show Hob => hp=26
        blast cone 15 Gar A5 name=smoke duration="3 rounds"
        areas dismiss smoke
        areas => areas=
    """)


def test_every_shipped_spell_can_be_read_and_cast(field):
    field("react all never\nRan set caster='wizard 20'\nGar set hp=900 at=F5")
    assert len(shipped_spells()) >= 100
    doors = ("arcane lock", "hold portal", "knock", "open/close")
    particular = ("animate dead", "passwall", "stone shape", *doors)
    for spell in shipped_spells().values():
        checked(spell)
        origin, behaviour = Origin(spell), behaviour_of(spell)
        if behaviour.asks == "spell" or spell.name in particular:
            continue  # Each needs a spell, a corpse, a door or a wall to work on.
        where = {"nothing": "", "place": "H8", "wall": "H3 H4"}.get(needs(origin), "Gar")
        words = behaviour.choices if behaviour.must_choose else ()
        words = ("wolf",) if takes_a_creature(origin) else words
        words = ("sleep",) if behaviour.asks == "spells" else words
        where += f' choice="{words[0]}"' if words else ""
        field(f'force Ran cast "{spell.name}" time="1 swift action" {where} => log~casts\nundo')


def test_a_potion_of_any_spell_is_given_or_refused_with_a_reason(field):
    field("react all never\nGar set hp=900 at=F5")
    given = set()
    for name in (spell.name for spell in shipped_spells().values()):
        field(f'Ran set items="potion of {name}"')
        try:
            field.shell.run(f'force Ran administer potion="potion of {name}" target=Gar')
        except Refused as refusal:
            assert not isinstance(refusal, Fault), name
        else:
            given.add(name)
            field("undo")
    assert {"fly", "haste", "cure light wounds"} <= given
    assert not {"wind wall", "fireball", "summon monster i", "knock"} & given


def test_a_hostile_spell_ends_invisibility_and_a_ward_does_not(field):
    field("""
        Ran cast invisibility Ran
        force Ran cast shield
        show Ran => conditions=invisible
        force Ran cast "magic missile" Gar
        show Ran => conditions=
    """)


def test_color_spray_goes_by_hit_dice_and_wears_off_in_stages(field):
    field("""
        Gar place F5
        Hob set at=G5 bab=9
        react all never
        dice 1 1 2 1
        Ran cast "color spray" H5
        show Gar => conditions+=unconscious conditions+=blinded
        show Hob => conditions=stunned
    """)
    field("next\n" * 6 + "show Gar => conditions=blinded,stunned,prone\nshow Hob => conditions=")


def test_a_readied_attack_interrupts_even_a_defensive_spell(field):
    field("""
        Gar place F5
        next
        Gar ready casts
        next
        next
        react Ran never
        Ran cast fireball defensively L6 => offers="Gar readied"
        dice 15 4 2
        Gar readied => log~"loses fireball"
        show Hob => hp=30
    """)


@pytest.mark.parametrize("at", ["E1", "A8", "K8", "E14"])
def test_a_glyph_raises_its_blade_barrier_on_the_intruder(play, at):
    play(f"""
        add Priest at={at} init=9 caster="cleric 16"
        add Tor side=party at=D8 hp=200 init=1
        start
        force Priest cast "greater glyph of warding" E8 choice="blade barrier" time="1 action"
        next
        Tor step E8 => "log~blade barrier’s damage"
    """)

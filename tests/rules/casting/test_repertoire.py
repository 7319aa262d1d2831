"""Slots, lists, spell-like abilities, components and held charges."""

import pytest

from tracker.rules.casting.stored_spells import STORED, Stored, count_use


@pytest.mark.parametrize(
    ("keys", "slots"),
    [
        ('class="wizard 7" int=18', "wizard 4 5 4 3 2"),
        ('class="wizard 7" int=12', "wizard 4 5 3"),
        ('class="cleric 5" wis=16', "cleric 5 4+1 3+1 2+1"),
        ('class="paladin 4" wis=12', "paladin 0 1"),
        ('class="bard 4" cha=14', "bard 3 3 1"),
        ('class="sorcerer 6" cha=16', "sorcerer 6 7 6 4"),
        ('class="wizard 1" int=28', "wizard 3 4"),
    ],
)
def test_slots_come_from_class_and_ability(play, keys, slots):
    play(f'add Ana {keys}\nshow Ana => slots="{slots}"')


def test_with_nothing_entered_slots_are_counted_and_no_spell_is_refused(play):
    play("""
        add Ana at=A1 class="wizard 1" int=11
        show Ana => spells_left+=shield spells_left-=bless spells_left-=fireball
        Ana cast shield
        show Ana => slots="wizard 3 0" spells_left-=shield
        Ana cast shield => log~"no slot of 1st level"
        Ana rest
        show Ana => slots="wizard 3 1"
    """)


def test_a_spell_on_the_casting_ability_gives_no_more_slots(play):
    play("""
        add Ana at=A1 class="wizard 3" int=12
        Ana has "fox's cunning"
        show Ana => slots="wizard 4 3 1"
    """)


def test_prepared_spells_run_out_undo_save_and_come_back_with_rest(play):
    play("""
        add Wiz at=A5 class="wizard 9" int=20 prepared="2 fireball, empowered fireball, haste"
        add Gar at=T20 hp=100 ref=-30
        Wiz cast "lightning bolt" M5 => refused
        Wiz cast fireball maximize T10 => refused
        Wiz cast fireball T10
        Wiz cast fireball T10
        show Wiz => spells_left="empowered fireball,haste"
        dice 20 5
        Wiz cast fireball T20
        show Gar => hp=70
        save $tmp/a.encounter
        open $tmp/a.encounter
        Wiz cast fireball T10 => refused
        undo
        show Wiz => spells_left+="empowered fireball"
        Wiz rest
        show Wiz => spells_left+=fireball
    """)


def test_a_sorcerer_goes_on_to_higher_slots(play):
    play("""
        add Sor at=A5 class="sorcerer 4" cha=12 known="shield, Melf's acid arrow"
        show Sor => spells_left="acid arrow,shield"
        Sor cast "mage armor" Sor => refused
    """)
    play("Sor cast shield\n" * 10 + "Sor cast shield => refused\nshow Sor => spells_left=")


def test_a_cleric_gives_up_the_lowest_spell_or_the_named_one_but_no_domain_spell(play):
    play("""
        add Clr at=E5 class="cleric 3" wis=16 alignment=LG domains=travel
        Clr set prepared="longstrider, aid, bless, doom"
        Clr cast "inflict light wounds" Clr => refused
        Clr cast "cure light wounds" Clr instead=longstrider => refused
        Clr cast "cure light wounds" Clr instead=doom
        Clr cast "cure light wounds" Clr
        show Clr => spells_left-=doom spells_left-=bless spells_left+=aid
        Clr cast "cure moderate wounds" Clr
        show Clr => spells_left=longstrider
    """)


def test_each_class_casts_its_own_spells_with_its_own_numbers(play):
    play("""
        add Mix at=A5 class="wizard 5 / cleric 2" int=18 wis=12
        add Gar at=C5 hp=50
        Mix cast doom Gar => log~"DC 12"
        Mix cast "cause fear" Gar => log~"DC 15"
        Mix cast "cause fear" Gar from=cleric => log~"DC 12"
        Mix cast doom Gar from=druid => refused
        show Mix => slots="wizard 4 3 3 2,cleric 4 2+0"
    """)


def test_spell_like_abilities_have_their_own_uses_numbers_and_no_components(play):
    play("""
        add Imp at=A5 cha=14 hd=3d8
        Imp set spelllike="(CL 7) at will: doom, blur (self only); 1/day: fireball (DC 19)"
        add Gar at=M5 hp=100 ref=-30
        Imp has gagged
        Imp cast doom Gar => log~"DC 13"
        Imp cast blur Gar => refused
        Imp has "eagle's splendor"
        dice 42 5
        Imp cast fireball M5 => log~"DC 21"
        show Gar => hp=58
        Imp cast fireball M5 => refused
        show Imp => spells_left=blur,doom
        Imp recharge fireball
        Imp use fireball M5 => log~"DC 21"
        Imp use fireball => refused
    """)


def test_an_item_casts_at_its_own_level_and_a_wand_provokes_nobody(play, monkeypatch):
    def wand(it):
        left = 1 - it.creature.used.count("charge")

        def spend(fight):
            count_use(fight, it.id, "charge")

        yield Stored("magic missile", "wand", "trigger", caster_level=3, left=left, spend=spend)

    monkeypatch.setattr(STORED, "handlers", STORED.handlers)
    STORED.add(wand)
    play("""
        add Tor at=E5 init=20 $fighter
        add Gar at=F5 init=10 $grunt
        start alert
        dice 6
        Tor cast "magic missile" Gar => offers=
        show Gar => hp=22
        next
        next
        Tor cast "magic missile" Gar => refused
    """)


@pytest.mark.parametrize(
    ("keys", "most"),
    [
        ('class="wizard 3" wears="chain shirt, heavy steel shield"', 35),
        ('class="wizard 3" wears="mithral breastplate"', 15),
        ('class="bard 3" wears="chain shirt, buckler"', 5),
        ('class="bard 3" wears=breastplate', 25),
    ],
)
def test_armor_spoils_arcane_gestures(play, keys, most):
    play(f"""
        add Ana at=A1 {keys}
        dice {most}
        Ana cast "expeditious retreat"
        show Ana => effects=
        dice {most + 1}
        Ana cast "expeditious retreat"
        show Ana => effects="expeditious retreat"
    """)


def test_armor_spoils_no_divine_or_stilled_spell_and_a_gag_stops_words(play):
    play("""
        add Mix at=A1 class="wizard 3 / cleric 1" wears="full plate"
        Mix set feats="Still Spell, Silent Spell"
        dice 1
        Mix cast "divine favor"
        Mix cast shield still
        show Mix => effects#=2
        Mix has gagged
        Mix cast "divine favor" => refused
        Mix cast shield silent
        show Mix => effects#=3
    """)


def test_a_missed_touch_keeps_its_charge_until_it_hits_or_another_spell_is_cast(play):
    play("""
        react all never
        add Clr at=E5 side=party class="cleric 1" wis=12 alignment=LE
        Clr set prepared="2 inflict light wounds, resistance"
        add Gar at=F5 $grunt will=-30
        dice 1
        Clr cast "inflict light wounds" Gar
        show Clr => effects="charge of inflict light wounds"
        dice 19 4 5
        Clr cast "inflict light wounds" Gar
        show Gar => hp=25
        Clr cast "inflict light wounds" hold
        Clr cast resistance Clr
        show Clr => effects=resistance spells_left=
    """)


def test_a_claw_that_hits_discharges_it(play):
    play("""
        react all never
        add Hag at=E5 init=20 caster="cleric 1" melee="claw +5 (1d4)"
        add Tor at=F5 init=10 $fighter will=-30
        Hag cast "inflict light wounds" hold
        start alert
        dice 18 2 4 5
        Hag attack Tor
        show Tor => hp=33
        show Hag => effects=
    """)


def test_a_touch_spell_for_several_takes_those_in_reach_and_cannot_be_held(play):
    play("""
        add Clr at=E5 side=party class="cleric 11"
        add Tor at=F5 $fighter
        add Bob at=E6 $fighter
        add Far at=J5 $fighter
        Clr cast "wind walk" Tor Far => refused
        Clr cast "wind walk" hold => refused
        Clr cast "wind walk" Clr Tor Bob
        show Tor => fly=10
        show Bob => fly=10
    """)

"""The hooks round an attack, a save and a blow, each through a feature made for the test."""

import pytest

from tracker.model.effect import Effect
from tracker.rules.attacks.attack import of_attacker, of_target
from tracker.rules.attacks.bonuses import WAIVES
from tracker.rules.attacks.full_attack import FULL_ATTACK_OVER
from tracker.rules.attacks.resolve import DEFLECTS, FOILS, GUARDS_VITALS, REROLLS_MISS
from tracker.rules.creature.effects import add_effect, bonus
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import own
from tracker.rules.features import Feature
from tracker.rules.harm.damage import DIED, FELLED, PREVENTS_HEALING
from tracker.rules.harm.defences import WARD
from tracker.rules.harm.saves import SAVE_ROLLED
from tracker.rules.turns.economy import turn_of
from tracker.rules.turns.rounds import FIGHT_BEGINS


def probe(name, **fields):
    return Feature(f"probe {name}", "", kind="effect", **fields)


def title(has, *_):
    return has.title


probe("foils").on(FOILS, of_target)(title)
probe("deflects").on(DEFLECTS, of_target)(title)
probe("guards").on(GUARDS_VITALS, of_target)(title)
probe("rerolls").on(REROLLS_MISS, of_attacker)(title)
probe("waives").on(WAIVES, of_attacker)(title)
probe("unhealing").on(PREVENTS_HEALING, own)(title)
probe("confirms", modifiers=lambda _: [bonus("confirmation", 4)])
WATCHED = probe("watched")
WATCHED.on(FELLED, own)(lambda has, fight, id: fight.log("felled"))
WATCHED.on(DIED, own)(lambda has, fight, id: fight.log("died"))


@WATCHED.on(FULL_ATTACK_OVER, own)
def _count_hits(has, fight, id):
    fight.log("hits: {}", len(turn_of(fight, id).hits))


@probe("lucky").on(SAVE_ROLLED, own)
def _second_chance(has, fight, id, saving):
    saving.made = True


@probe("warded").on(FIGHT_BEGINS, lambda fight: own(fight, "c1"))
def _ward(has, fight):
    stops = (bonus("absorb fire", 1),)
    add_effect(fight, Effect(on="c1", name="ward", flags=(WARD,), amount=12, modifiers=stops))


@pytest.mark.parametrize(
    ("tor", "gar", "dice", "hp"),
    [
        ("", "foils", "", 30),
        ("", "deflects", "19", 30),
        ("", "guards", "20 20 4", 23),
        ("confirms", "", "20 2 8", 16),
        ("", "", "20 2 4", 23),
    ],
)
def test_what_comes_between_a_swing_and_its_damage(play, duel, tor, gar, dice, hp):
    duel(tor=f'qualities="probe {tor}"', gar=f'qualities="probe {gar}"')
    play(f"react all never\n{'dice ' + dice if dice else ''}\nTor attack Gar\nshow Gar => hp={hp}")


def test_a_miss_chance_is_rolled_again(play, duel):
    duel(tor='qualities="probe rerolls"')
    play("react all never\nGar has concealment\ndice 15 5 90 4\nTor attack Gar\nshow Gar => hp=23")


def test_range_cover_and_concealment_can_be_waived(play):
    play("""
        add Ely at=A1 side=party ranged="sling +3 (1d4)" qualities="probe waives"
        add Hob at=H1 $grunt
        add Gar at=T1 $grunt
        Gar has concealment
        odds Ely Gar => attack=3 ac=15 miss_chance=0
    """)


def test_a_full_attack_ends_once_with_its_last_swing_or_with_the_turn(play, duel):
    duel(tor='qualities="probe watched" melee="longsword +9/+4/-1 (1d8)"', gar="hp=99")
    play("""
        react all never
        dice 15 1 2 18 1
        Tor attack Gar => log!~hits:
        Tor attack Gar => log!~hits:
        Tor attack Gar => "log~hits: 2"
        next => log!~hits:
        next
        dice 2 2
        Tor attack Gar
        Tor attack Gar
        next => "log~hits: 0"
    """)


def test_falling_and_dying_are_each_noticed_once(play):
    play("""
        add Gar at=A1 hp=5 qualities="probe watched"
        Gar -6 => log+=felled log-=died
        Gar -20 => log-=felled log+=died
        Gar -1 => log-=died
    """)


def test_a_failed_save_can_be_made_good(play):
    play("""
        add Gar at=A1 hp=30 qualities="probe lucky"
        dice 2
        Gar save reflex 15 10 fire
        show Gar => hp=25
    """)


def test_healing_can_be_prevented_but_not_the_gms_own_number(play, duel):
    duel(gar='qualities="probe unhealing"')
    play("""
        Gar -10
        Gar effect Mending 5 "fast healing 3"
        next => "log~not healed"
        Gar +2
        show Gar => hp=22
    """)


def test_a_ward_absorbs_before_resistance_until_it_is_used_up(play, duel):
    duel(tor='qualities="probe warded" resist="fire 5"')
    play("""
        Tor -9 fire
        Tor -4 cold
        show Tor => hp=36 effects+=ward
        Tor -10 fire
        show Tor => hp=34 effects-=ward
    """)


GAZE = probe("gaze")


def test_the_holders_of_a_feature_follow_arrivals_edits_deaths_and_undo(play):
    def gazing():
        return [it.name for it, _ in holders(play.fight, GAZE)]

    play('add Ann at=A1 qualities="probe gaze"\nadd Bob at=B1')
    assert gazing() == ["Ann"]
    play('Bob set qualities="probe gaze"\nAnn -99')
    assert gazing() == ["Bob"]
    play("undo\nundo")
    assert gazing() == ["Ann"]

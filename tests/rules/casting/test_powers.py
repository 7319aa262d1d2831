"""Powers that features declare."""

import pytest

from tracker.model.breakdown import Modifier
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.features import Feature
from tracker.rules.harm.damage import Damage, deal, heal
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import Harm


def probe(name, cost=Cost.STANDARD, left="", **fields):
    feature = Feature(f"probe {name}", "", kind="effect", left=left)
    return lambda perform: usable(feature, cost)(lambda has, it: Usable(perform, **fields))


@probe(
    "hands",
    Cost.FREE,
    per_day=12,
    spends=lambda use: int(use.choice),
    choices=("5", "10"),
    aimed="creature",
    feet=5,
)
def _hands(fight, use):
    heal(fight, use.targets[0], int(use.choice), "positive")


@probe("smite", Cost.ATTACK, aimed="creature")
def _smite(fight, use):
    use.attack.modifiers.append(Modifier(6, "smite", stat="damage"))
    strike(fight, use.attack)


@probe("roar", left="Who runs where.", aimed="area", template=Template("burst", 10), hostile=True)
def _roar(fight, use):
    for id in use.targets:
        deal(fight, id, [Damage(3)])


def test_a_pool_is_spent_by_the_choice_on_one_creature_in_range(play, duel):
    duel("Far at=M5 init=1", tor='qualities="probe hands"')
    play("""
        Gar -20
        Tor use "probe hands" Gar => refused choice=
        Tor use "probe hands" choice=5 => refused one creature
        Tor use "probe hands" Far choice=5 => refused beyond its 5 ft
        Tor use "probe hands" Gar choice=10
        show Gar => hp=20
        Tor use "probe hands" Gar choice=5 => refused only 2
    """)


def test_a_power_that_costs_an_attack_takes_its_place_in_the_full_attack(play, duel):
    duel("Far at=M5 init=1", tor='qualities="probe smite"')
    play("""
        react all never
        Tor use "probe smite" Far => refused does not reach
        dice 15 1
        Tor use "probe smite" Gar
        show Gar => hp=20
        odds Tor Gar => attack=4
    """)


def test_a_burst_surrounds_its_user_and_says_what_it_leaves(play, duel):
    duel("Far at=M5 init=1 hp=9", tor='qualities="probe roar"')
    play("""
        react all never
        Tor use "probe roar" => "log~who runs where"
        show Tor => hp=40
        show Gar => hp=27
        show Far => hp=9
        undo
        Tor use "probe roar" M5
        show Far => hp=6
    """)


def test_a_creature_named_like_a_square_is_a_target(play, duel):
    duel("M5 at=A9 init=1 hp=9", tor='qualities="probe roar"')
    play('react all never\nTor use "probe roar" M5\nshow M5 => hp=6')


def test_a_printed_power_with_no_figures_is_left_to_the_gm_in_the_log(play):
    play("""
        add Dretch at=A1 init=20 powers="mystic hum 1/day"
        add Tor at=B1 init=1 $fighter
        react all never
        start alert
        Dretch use "mystic hum" => "log~for the gm to resolve"
    """)


def test_only_what_is_not_hostile_is_used_before_the_fight_starts(play):
    play("""
        add Tor at=E5 $fighter qualities="probe hands, probe roar"
        Tor -10
        Tor use "probe hands" Tor choice=5
        show Tor => hp=35
        Tor use "probe roar" => refused not started
    """)


DREAD = Does(
    Save(Gives("shaken")), save="Will negates", traits="fear, mind", lasts="2 rounds", dc_from="str"
)
probe("howl", aimed="area", template=Template("burst", 10, centred=True), hostile=True)(DREAD)
probe("ray", aimed="creature", feet=30, hostile=True)(
    Does(Harm("1d6/level fire"), attack="ranged touch")
)


def test_a_power_in_steps_works_out_its_dc_and_passes_over_the_immune(play, duel):
    duel("Skeleton at=E6 init=1", tor='qualities="probe howl"')
    play("""
        react all never
        dice 15
        Tor use "probe howl" => "log~DC 16"
        show Gar => conditions+=shaken
        show Skeleton => conditions-=shaken
        force elapse 3 rounds
        show Gar => conditions-=shaken
    """)


def test_a_printed_dc_follows_the_score(play, duel):
    duel(tor='qualities="probe howl (DC 20)"')
    play('react all never\nTor weaken str 4\nTor use "probe howl" => "log~DC 18"')


def test_a_power_in_steps_can_be_a_ray_that_grows_with_hit_dice(play, duel):
    duel(tor='qualities="probe ray"')
    play('react all never\ndice 15 25\nTor use "probe ray" Gar\nshow Gar => hp=5')


@pytest.mark.parametrize("verb", ["cast", "use"])
def test_an_area_spell_that_is_aimed_at_one_creature_catches_its_neighbours(play, verb):
    play(f"""
        add Planetar at=A1 init=9
        add Tor side=party at=K9 hp=200 init=1
        add Al side=party at=J9 hp=200 init=2
        start
        Planetar {verb} "flame strike" Tor
        go
    """)
    assert play.fight.creature(play.id("Al")).hp < 200


def test_an_earthquake_that_is_given_only_victims_shakes_them(play):
    play("""
        add Planetar at=A1 init=9
        add Tor side=party at=K9 hp=200 init=1
        start
        dice 1 20
        Planetar cast earthquake on=Tor
        show Tor => conditions+=prone
    """)

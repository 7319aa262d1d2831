"""Worked cases of the base rules that have published answers."""

import pytest

from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import grapple_bonus
from tracker.rules.creature.profile import profile


def test_diagonals_run_5_15_20_30(play):
    play("add Tor at=A1")
    assert [play(f"path Tor {at}")["feet"] for at in ("B2", "C3", "D4", "E5")] == [5, 15, 20, 30]


def test_diagonal_parity_carries_through_the_turn_and_past_difficult_ground(play):
    play("""
        add Tor at=A1
        terrain difficult C3
        start
        Tor move B2
        path Tor C3 => feet=15
        path Tor C3 D4 => feet=25
    """)


def test_blindness_and_difficult_ground_double_twice(play):
    play("add Tor at=A1\nterrain difficult B1:B2\nTor blinded\npath Tor B1 => feet=20")
    play("path Tor B2 => feet=30")


def test_a_reach_weapon_threatens_the_second_diagonal(play, duel):
    duel(tor="$pikeman", gar="at=G7 init=30")
    play('Gar other standard provokes => offers="Tor opportunity"')


def test_walking_inside_a_reach_weapon_provokes_and_stepping_does_not(play, duel):
    duel(tor="$pikeman", gar="at=H5 init=30")
    play('Gar move F5 => offers="Tor opportunity"\nshow Gar => at=G5\nundo')
    play("Gar place G5\nGar step F5 => offers=")


def test_a_large_reach_weapon_covers_15_and_20_feet(play):
    play('add Ugg at=A1 size=large reach=10 melee="longspear +5 (2d6)"')
    threatened = play("show Ugg")["threatens"]
    assert [at for at in ("C1", "D1", "E1", "F1", "G1") if at in threatened] == ["E1", "F1"]


@pytest.mark.parametrize(
    ("foes", "route", "provoked"),
    [(("D5", "F5"), "E4 E3", 2), (("D5", "F5"), "D4 C3", 1), (("D4", "F6"), "F4 G3", 0)],
)
def test_withdrawing_spares_only_the_first_square(play, duel, foes, route, provoked):
    duel(f"Hob at={foes[0]} init=5 $grunt", gar=f"at={foes[1]}")
    play(f"Tor withdraw {route} => offers#={provoked}")


def test_charging_an_ogre_provokes_at_the_edge_of_its_reach(play, duel):
    duel(tor="at=H1", gar="$giant at=A1")
    play('Tor charge Gar => offers="Gar opportunity"\nshow Tor => at=D1')


def test_a_chain_gets_one_opportunity_and_none_past_soft_cover(play, duel):
    duel(tor='feats="Combat Reflexes" melee="spiked chain"', gar="at=C7 init=30")
    play("dice 1\nGar move G7\nTor opportunity\nTor opportunity => refused\ngo")
    play("add Hob at=F5 init=1\nGar place G5\nnext\nnext\nnext\nGar move H5 => offers=")


def test_combat_reflexes_with_dexterity_15_gives_three(play, duel):
    duel(tor='dex=15 feats="Combat Reflexes"')
    play("show Tor => opportunities=3")


def test_a_tiny_ally_gives_no_flank(play, duel):
    duel('Cat at=G5 init=5 side=party size=tiny melee="claw +4 (1d2)"')
    play("odds Tor Gar => flanking=false")


def test_an_ally_in_the_line_is_cover_and_in_melee_costs_four_more(play, duel):
    duel("Bow at=B5 init=5 $archer")
    play("odds Bow Gar => attack=3 ac=19\nGar place H5\nodds Bow Gar => attack=7 ac=19")


@pytest.mark.parametrize(
    ("weapon", "at", "penalty"),
    [("longbow", "T1", 0), ("longbow", "U1", -2), ("longbow", "V1", -2), ("dagger", "F1", -4)],
)
def test_range_increments(play, weapon, at, penalty):
    play(f"add Bow at=A1 side=party ranged={weapon}\nadd Gar at={at}")
    play(f"odds Bow Gar => attack={penalty}")


def test_iterative_attacks():
    bonuses = [[bab + each for each in iteratives(bab)] for bab in (5, 6, 11, 16)]
    assert bonuses == [[5], [6, 1], [11, 6, 1], [16, 11, 6, 1]]


@pytest.mark.parametrize(
    ("keys", "armor", "grapple", "attack", "damage"),
    [
        (
            "size=large bab=3 str=21 dex=8 ac=16 natural=5 melee=greatclub"
            ' feats="Weapon Focus (greatclub)"',
            (16, 8, 16),
            12,
            8,
            7,
        ),
        ("size=small bab=1 str=11 dex=13 ac=15 shield=1 melee=morningstar", (15, 12, 14), -3, 2, 0),
        ("bab=1 str=17 dex=11 ac=13 melee=falchion", (13, 10, 13), 4, 4, 4),
        (
            'size=large bab=4 str=23 dex=14 natural=5 melee="2 claws and bite"',
            (16, 11, 14),
            14,
            9,
            6,
        ),
        ("size=large bab=9 str=25 dex=8 ac=20 natural=9 melee=greatclub", (20, 8, 20), 20, 15, 10),
        ("size=small bab=1 str=9 dex=13 ac=15 natural=1 melee=spear", (15, 12, 14), -4, 1, -1),
    ],
)
def test_a_stat_blocks_totals_follow_from_its_parts(play, keys, armor, grapple, attack, damage):
    play(f"add Gar at=A1 {keys}\nadd Tor at=E5\nodds Gar Tor => attack={attack} damage={damage}")
    it = profile(play.fight, play.id("Gar"))
    kinds = standing_ac(it), standing_ac(it, touch=True), standing_ac(it, flat_footed=True)
    assert tuple(each.total for each in kinds) == armor
    assert grapple_bonus(it).total == grapple


def test_a_threat_that_misses_is_not_confirmed(play, duel):
    duel(gar="ac=30")
    play("dice 19 20\nTor attack Gar\ngo => log~misses")
    assert list(play.game.queued) == [20]


def test_a_diagonal_passes_a_foe_but_not_a_corner(play, duel):
    duel()
    play("path Tor F6 => feet=5\nGar place A1\nroom F5:F5\npath Tor F6 => feet=10")


def test_a_big_creature_walks_a_corridor_the_same_both_ways(play):
    play("""
        add Ugg at=B2 $giant
        wall A2 L2
        wall A4 L4
        path Ugg H2 => feet=30
        Ugg place H2
        path Ugg B2 => feet=30
    """)


def test_a_flank_that_stood_at_the_start_prompts_nobody_later(play, duel):
    duel("Hob at=D5 init=5 $grunt")
    play("Tor other free => offers=\nnext => offers=")


def test_a_prone_creature_moved_one_square_crawls(play, duel):
    duel()
    play("""
        Tor prone
        Tor move C5 => refused crawl
        Tor move D5 => offers="Gar opportunity"
        Tor move C5 => log~crawls
        Tor move B5 => refused no action
    """)


@pytest.mark.parametrize("newcomer", ["Hob place H5", "Tee place I5", "add Vex at=H5 init=1"])
def test_a_move_stops_short_of_whoever_got_in_its_way_during_a_stop(play, duel, newcomer):
    duel("Hob at=A1 init=5", "Tee at=A9 init=4 side=party", tor="at=G5")
    play(f"Tor move H5 I5\n{newcomer}\ngo")
    play(f"show Tor => at={'H5' if 'Tee' in newcomer else 'G5'}")

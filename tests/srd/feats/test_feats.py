import pytest

from tracker.game.catalog import load_rules
from tracker.rules.features import read_feature

GIANT = 'size=large reach=10 str=25 bab=9 melee="greatclub +16/+11 (2d8+10)" feats="Power Attack"'


def test_power_attack_doubles_for_two_hands_and_is_multiplied(play, duel):
    duel(tor=f"{GIANT} at=D5", gar="hp=49")
    play("""
        Tor powerattack 10 => refused at most
        Tor powerattack 5
        Tor calledshot 2 => refused cannot be combined
        odds Tor Gar => attack=11 damage=20
        dice 20 15 4
        Tor attack Gar
        go
        show Gar => hp=5
        odds Tor Gar => attack=6
        next
        odds Tor Gar => attack=11
        next
        odds Tor Gar => attack=16 damage=10
    """)


@pytest.mark.parametrize(("weapon", "damage"), [("dagger", 3), ("longsword", 5), ("unarmed", 5)])
def test_power_attack_adds_nothing_to_a_light_weapon(play, duel, weapon, damage):
    duel(tor='feats="Power Attack" melee="longsword +9 (1d8+3) or dagger +9 (1d4+3)"')
    play(f"Tor powerattack 2\nodds Tor Gar {weapon} => attack=7 damage={damage}")


def test_power_attack_goes_with_a_charge_and_needs_the_feat(play, duel):
    duel(tor='at=A5 feats="Power Attack"')
    play("""
        Tor powerattack 2
        dice 6 4
        Tor charge Gar
        go
        show Gar => hp=21
        next
        Gar powerattack 1 => refused does not have
    """)


@pytest.mark.parametrize(("ranks", "ac"), [(0, 25), (5, 26)])
def test_combat_expertise_stacks_with_fighting_defensively(play, duel, ranks, ac):
    duel(tor=f'feats="Combat Expertise" ranks="tumble {ranks}"')
    play(f"""
        Tor expertise 6 => refused
        Tor expertise 5
        Tor defensively 4
        odds Tor Gar => attack=0
        odds Gar Tor => ac={ac}
        Gar invisible
        odds Gar Tor => ac=16
    """)


def test_dodge_counts_against_one_foe_and_foes_choose_by_themselves(play, duel):
    duel("Hob at=D5 init=5 $grunt", tor="feats=Dodge", gar="feats=Dodge")
    play("""
        Tor dodging Gar
        next
        odds Gar Tor => ac=19
        odds Hob Tor => ac=18
        odds Tor Gar => ac=15
        dice 1
        Gar attack Tor
        go
        odds Tor Gar => ac=16
        players => view!~"Gar watches"
    """)


def test_mobility_counts_only_against_movement(play, duel):
    duel(tor="feats=Mobility")
    play("""
        dice 2 2
        Tor other move provokes
        Gar opportunity
        go => log~"AC 18"
        Tor move C5
        Gar opportunity
        go => log~"AC 22"
    """)


@pytest.mark.parametrize(("feat", "offers"), [("Cleave", ""), ("Great Cleave", "Tor cleave Vex")])
def test_cleave_repeats_the_felling_attack_once_or_without_limit(play, duel, feat, offers):
    duel("Hob at=D5 init=5 hp=3", "Vex at=E4 init=1 hp=3", tor=f'feats="{feat}"', gar="hp=3")
    play(f"""
        react foes never
        dice 10 4 10 4
        Tor attack Gar => offers="Tor cleave Hob,Tor cleave Vex"
        Tor cleave Hob => log~"10 + 9" offers="{offers}"
        go
        odds Tor Vex => attack=4
    """)


def test_rapid_shot_and_point_blank_shot(play, duel):
    duel('Bow at=L5 init=30 $archer feats="Point Blank Shot,Rapid Shot,Precise Shot"')
    play("""
        odds Bow Gar => attack=8 damage=1
        Bow rapidshot
        dice 1 1
        Bow attack Gar
        Bow step M5
        odds Bow Gar => attack=5 damage=0
        Bow attack Gar
        Bow attack Gar => refused
    """)


@pytest.mark.parametrize(
    ("off", "feats", "main_hand", "off_hand"),
    [
        ("battleaxe", "", -6, -10),
        ("dagger", "", -4, -8),
        ("battleaxe", "Two-Weapon Fighting", -4, -4),
        ("dagger", "Two-Weapon Fighting", -2, -2),
    ],
)
def test_two_weapon_penalties(play, duel, off, feats, main_hand, off_hand):
    duel(tor=f'feats="{feats}" melee="longsword +9/+4 (1d8+3) or {off} +9/+4 (1d4+3)"')
    play(f"""
        Tor twoweapons
        odds Tor Gar => attack={9 + main_hand} damage=3
        odds Tor Gar {off} => attack={9 + off_hand} damage=1
        dice 1 1 1
        Tor attack Gar
        Tor attack Gar
        Tor attack Gar
        Tor attack Gar => refused
    """)


def test_improved_two_weapon_fighting_adds_an_off_hand_attack(play, duel):
    feats = "Two-Weapon Fighting,Improved Two-Weapon Fighting"
    duel(tor=f'feats="{feats}" melee="longsword +9/+4 (1d8+3) or dagger +9/+4 (1d4+3)"')
    play('Tor fullattack "longsword +7/+2, dagger +7/+2"')


def test_spring_attack_provokes_only_from_others(play, duel):
    duel(tor='at=C5 feats="Spring Attack"')
    play("""
        Tor springattack Gar A10 => refused 30 ft
        dice 10 4
        Tor springattack Gar B5 => offers-="Gar opportunity"
        pass => offers=
        show Gar => hp=23
        show Tor => at=B5
    """)


@pytest.mark.parametrize(
    ("setting", "hp"),
    [
        ("show", 23),
        ("Gar flat-footed", 17),
        ("add Tee at=G5 $fighter init=1", 17),
        ("Gar flat-footed\nGar set type=undead", 23),
        ('Gar flat-footed\nGar set qualities="uncanny dodge"', 23),
        ('add Tee at=G5 $fighter init=1\nGar set bab=5 qualities="improved uncanny dodge"', 23),
    ],
)
def test_sneak_attack_needs_a_flank_or_a_denied_dexterity(play, duel, setting, hp):
    duel(tor="sneak=2")
    play(f"{setting}\ndice 10 4 6\nTor attack Gar\ngo\nshow Gar => hp={hp}")


def test_sneak_attack_fails_beyond_30_feet_and_against_concealment(play, duel):
    duel("Bow at=M5 init=30 $archer sneak=2", tor="at=A1", start="start")
    play("""
        dice 18 4
        Bow attack Gar
        Bow place L5
        Gar has blur
        dice 18 90 4
        force Bow attack Gar
        show Gar => hp=22
    """)


@pytest.mark.parametrize(
    ("feats", "dice", "damage"),
    [("", "10 2", 6), ("", "20 20 4", 12), ("Spirited Charge", "20 20 5", 15)],
)
def test_a_mounted_lance_adds_its_multiple_to_the_others(play, duel, feats, dice, damage):
    duel(tor=f'at=A5 feats="{feats}" melee="lance +9 (1d6+2/x3)"')
    play(f"Tor has mounted\ndice {dice}\nTor charge Gar\ngo\nshow Gar => hp={30 - damage}")


@pytest.mark.parametrize(
    ("name", "standing"),
    [
        ("Power Attack", "applied"),
        ("Point-Blank Shot", "applied"),
        ("Combat ReflexesB", "applied"),
        ("damage reduction 5/magic", "included"),
        ("sneak attack +2d6", "applied"),
        ("immunity to fire and cold", "included"),
        ("Weapon Focus (greatclub)", "applied"),
        ("Skill Focus (hide)", "included"),
        ("Feat of My Own", "not applied"),
        ("immunity to boredom", "not applied"),
    ],
)
def test_the_standing_of_a_printed_feat(name, standing):
    load_rules()
    feature = read_feature(name).feature
    assert (feature.standing if feature else "not applied") == standing

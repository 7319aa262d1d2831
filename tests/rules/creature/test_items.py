import pytest

from tests.support.battle import Battle
from tracker.game.catalog import load_rules
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.projection.players import everything_players_get
from tracker.rules.casting.item_spells import item_names, shipped_spell
from tracker.rules.creature.items import read_entry, read_item_list

BLOCK = """Captain
Medium Humanoid (Human)
Hit Dice: 8d10+16 (60 hp)
Initiative: +1
Speed: 30 ft.
Armor Class: {ac}
Base Attack/Grapple: +8/+12
Attack: +1 longsword +13 melee (1d8+5/19-20)
Saves: Fort +10, Ref +5, Will +4
Abilities: Str 18, Dex 12, Con 14, Int 10, Wis 10, Cha 10
Possessions: +1 light fortification chain shirt, +1 longsword, gauntlets of ogre power, ring of
protection +2, amulet of natural armor +1, cloak of resistance +2, 2 potions of cure light wounds,
odd idol, 1,250 gp.
"""
WITH_PARTS = "19 (+1 Dex, +5 armor, +2 deflection, +1 natural), touch 13, flat-footed 18"


@pytest.fixture(autouse=True)
def _rules():
    load_rules()


@pytest.mark.parametrize(
    ("text", "name", "count", "charges", "level"),
    [
        ("2 Potions of Fly", "potion of fly", 2, None, None),
        ("potion of fly (2)", "potion of fly", 2, None, None),
        ("potion of fly ×2", "potion of fly", 2, None, None),
        ("two potions of fly.", "potion of fly", 2, None, None),
        ("wand of web (25)", "wand of web", 1, 25, None),
        ("wand of web [CL 5th; 7/50 charges]", "wand of web", 1, 7, 5),
        ("a wand of web with 3 charges left", "wand of web", 1, 3, None),
        ("scroll of web (9th-level caster)", "scroll of web", 1, None, 9),
        ("arrows (20)", "arrow", 20, None, None),
        ("Alchemist’s\N{NO-BREAK SPACE}fire x3", "alchemist's fire", 3, None, None),
    ],
)
def test_an_entry_is_read_as_people_write_it(text, name, count, charges, level):
    entry = read_entry(text)
    assert entry.item
    assert (entry.name, entry.count, entry.charges, entry.caster_level) == (
        (name, count, charges, level)
    )
    assert read_entry(str(entry)) == entry


def test_a_list_is_divided_only_between_items():
    text = (
        "boots of striding and springing, longbow with 20 arrows; wand of web, 9 charges, 1,200 gp"
    )
    assert read_item_list(text) == (
        "boots of striding and springing",
        "longbow",
        "20 arrows",
        "wand of web (9 charges)",
        "1,200 gp",
    )


def test_every_name_that_is_offered_is_understood():
    entries = {name: read_entry(name) for name in item_names()}
    assert [name for name, entry in entries.items() if not entry.item] == []
    assert [
        n for n, each in entries.items() if each.choice and not shipped_spell(each.choice)
    ] == []


@pytest.fixture
def battle(tmp_path):
    return Battle(tmp_path)


def test_what_is_not_understood_is_kept_and_shown(battle):
    battle(
        'add Ann items="odd idol, wand of frobbing, rope, bag of holding, rod of security, poison"'
    )
    shown = battle("show Ann")
    assert shown["not_applied"] == ["odd idol", "rod of security", "poison", "wand of frobbing"]
    assert len(shown["carries"]) == 6


@pytest.mark.parametrize("ac", [WITH_PARTS, "19, touch 13, flat-footed 18"])
def test_a_pasted_blocks_gear_works_and_counts_once(battle, tmp_path, ac):
    assert "odd idol" in read_stat_blocks(BLOCK.format(ac=ac))[0].sheet.possessions
    (tmp_path / "captain.txt").write_text(BLOCK.format(ac=ac), encoding="utf-8")
    battle("""
        import $tmp/captain.txt
        add Captain at=E5
        add Tor at=F5 $fighter
        show Captain => ac=19 touch=13 flat_footed=18 str=18 fort=10 hp=60 not_applied+="odd idol"
        odds Captain Tor => attack=13 damage=5
        Captain has "bull's strength"
        Captain has "shield of faith"
        show Captain => ac=19 str=20
        Captain use potion
        show Captain => carries+="1 potion of cure light wounds"
    """)


@pytest.mark.parametrize("item", ["metamagic rod", "stored spell (frob)", "potion", "ioun stone"])
def test_an_item_of_no_stated_sort_is_left_to_the_gm(battle, item):
    assert battle(f'add Ann items="{item}"\nshow Ann')["not_applied"] == [item]


def test_players_are_not_told_what_a_foe_carries(battle):
    battle("""
        add Tor at=E5 init=1 $fighter
        add Gar at=H5 init=20 class="wizard 5" int=16 melee="+2 defending dagger"
        Gar set items="potion of barkskin, boots of speed, wand of shield, lesser rod of empower"
        react all never
        start alert
    """)
    seen = ""
    for use in "potion", "boots", "lesser", "defending choice=1", "wand":
        battle(f"force Gar use {use}")
        seen += repr(everything_players_get(battle.fight, battle.game.copy.log)).lower()
    assert "drinks a vial" in seen
    secrets = "barkskin", "boots", "wand of", "empower", "defending"
    assert [each for each in secrets if each in seen] == []


def test_an_antimagic_field_leaves_what_is_mundane(battle):
    battle("""
        add Wiz at=E5 class="wizard 11" int=18 items="ring of protection +2, acid, potion of fly"
        Wiz cast "antimagic field"
        show Wiz => ac=10 powers~"acid flask"
        Wiz use potion => refused
    """)


def test_charges_stay_spent_in_a_file_and_in_a_saved_party(battle):
    battle("""
        add Wiz side=party at=E5 class="wizard 3" items="wand of shield (3), potion of fly"
        Wiz use wand
        Wiz use potion
        party keep
        save $tmp/first.fight
        new 20x20
        party
        show Wiz => carries="wand of shield (2 charges)"
        open $tmp/first.fight
        show Wiz => carries="wand of shield (2 charges)"
    """)

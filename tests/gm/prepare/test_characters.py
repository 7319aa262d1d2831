import pytest
from msgspec.structs import fields

from tracker.commands.keys import SHEET_KEYS, attack_lines, described
from tracker.gm.prepare.form import SECTIONS, typed_texts
from tracker.gm.prepare.sheet_facts import as_creature
from tracker.importers.bestiary import shipped
from tracker.importers.stat_blocks import read_stat_blocks, summary
from tracker.model.sheet import Sheet


def made(*edits):
    sheet = Sheet()
    for keys in edits:
        sheet, _ = described(sheet, keys, {})
    return sheet


@pytest.mark.parametrize(
    ("classes", "figures"),
    [
        ("fighter 1", (1, 2, 0, 0, 10)),
        ("Wiz12", (6, 4, 4, 8, 31)),
        ("ftr 4 / rogue 3", (6, 5, 4, 2, 37)),
        ("cleric 20", (15, 12, 6, 12, 93)),
    ],
)
def test_classes_give_base_attack_saves_and_hit_points(classes, figures):
    it = made({"class": classes})
    assert (it.bab, it.fort, it.ref, it.will, it.hp) == figures


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({"wears": "+1 full plate, heavy steel shield", "dex": "16"}, (22, 11, 20)),
        ({"wears": "mithral breastplate", "dex": "22"}, (20, 15, 30)),
        ({"wears": "chain mail and buckler", "size": "small"}, (17, 11, 15)),
        ({"wears": "hide armor", "class": "barbarian 1"}, (13, 10, 30)),
        ({"class": "monk 6", "wis": "16"}, (14, 14, 50)),
    ],
)
def test_armor_gives_ac_and_speed(keys, figures):
    found = summary(made(keys))
    assert (found["ac"], found["touch"], found["speed"]) == figures


def test_a_weapon_without_numbers_follows_the_sheet_and_one_with_them_does_not():
    first = {"melee": "greatsword", "ranged": "longbow +3 (1d8/x3)"}
    lines = attack_lines(made(first, {"bab": "6"}, {"str": "18"}, {"size": "large"}))
    assert lines["melee"] == "greatsword +9/+4 melee (3d6+6/19-20)"
    assert lines["ranged"] == "longbow +3 ranged (1d8/×3)"


def test_a_number_typed_over_stays_until_it_is_emptied():
    edits = [{"class": "fighter 2", "wears": "full plate"}, {"hp": "25", "speed": "30"}]
    edits.append({"class": "fighter 3", "con": "14"})
    it = made(*edits)
    assert (it.hp, it.speed, it.fort) == (25, 30, 5)
    it = made(*edits, {"hp": "", "speed": ""})
    assert (it.hp, it.speed) == (27, 20)


def test_a_class_takes_over_no_printed_number():
    ogre = described(shipped()["ogre"], {"class": "barbarian 4", "str": "26"}, {})[0]
    assert (ogre.hp, ogre.bab, ogre.weapons) == (29, 3, shipped()["ogre"].weapons)


def test_class_features_come_and_go_with_the_levels():
    rogue = {"class": "rogue 5", "qualities": "scent"}

    def had(sheet):
        return {has.printed for has in as_creature(sheet).features}

    assert had(made(rogue)) >= {
        *("scent", "evasion", "uncanny dodge", "trap sense +1", "sneak attack +3d6")
    }
    assert had(made(rogue, {"class": "commoner 1"})) == {"scent"}


def test_a_paladin_has_the_same_caster_level_typed_or_pasted():
    (reading,) = read_stat_blocks("Ser Ann: Female human Pal8; CR 8; hp 60; Init +0; AC 20")
    assert reading.sheet.caster_level == made({"class": "paladin 8"}).caster_level == 8


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("class=ninja", "not a core class"),
        ('class="fighter 0"', "levels run"),
        ("wears=tuxedo", "no armor"),
        ("icon=wizzard", "wizard"),
        ("cr=tough", "1/2"),
        ("hd=7", "as dice"),
        ("space=7", "multiple"),
        ('speeds="jog 20"', "fly"),
        ("hp=rolled", "no Hit Dice"),
    ],
)
def test_a_bad_key_is_refused_with_the_way_to_write_it(play, key, told):
    play(f"add Zog {key} => refused {told}")


def test_the_editor_reaches_every_field_that_the_rules_use():
    keys = {field.key for section in SECTIONS.values() for field in section} | {"notes", "icon"}
    assert keys >= set(SHEET_KEYS)
    keyed = {field for field, _ in SHEET_KEYS.values()}
    own_keys = {"name", "scores", "weapons", "routines", "caster_class", "caster_level", "portrait"}
    bookkeeping = {"id", "of", "derived", "typed_attacks", "dex_in_flat_footed"}
    bookkeeping |= {"forms", "species"}
    unread = {"templates", "advanced_from", "advancement", "spell_dcs", "spells_per_day"}
    assert {each.name for each in fields(Sheet)} == keyed | own_keys | bookkeeping | unread


def test_every_text_of_the_editor_reads_back_as_it_was(blocks):
    pasted = [reading.sheet for text in blocks.values() for reading in read_stat_blocks(text)]
    for sheet in (*shipped().values(), *pasted):
        for key, text in typed_texts(sheet, None).items():
            if text and key not in ("name", "icon", "size", "qualities", "melee", "ranged"):
                assert described(sheet, {key: text}, {})[0] == sheet, (sheet.name, key, text)


def test_rolled_hit_points_differ_and_stay_within_the_dice(play):
    play("add 20 ogre hp=rolled")
    sheets = play.fight.all(Sheet)
    assert len({each.hp for each in sheets}) > 5
    assert all(15 <= each.hp == play.fight.creature(each.of).hp <= 43 for each in sheets)
    assert not any(entry.public for entry in play.game.copy.log())

import ast
import json
from pathlib import Path

import pytest

import tracker
from tests.support.battle import real_data
from tracker.game.catalog import load_rules
from tracker.importers.bestiary import shipped
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.projection.tokens import player_icon
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import grapple_bonus, initiative_bonus, save_bonus, skill_bonus
from tracker.rules.creature.forms import KEEPS_GEAR, KEEPS_SCORES, KEEPS_TYPE
from tracker.rules.creature.profile import at_rest, profile
from tracker.rules.creature.weapon_numbers import damage_dice, standing_attack, standing_damage
from tracker.rules.creature.weapons import weapon_named

READERS = {"profile", "supplies", "forms", "holdings", "armor", "checks"}
"""The profile's own files, in rules/creature."""


def test_only_the_profile_reads_a_sheet():
    root = Path(tracker.__file__).parent
    found = [
        f"{path.relative_to(root)}:{node.lineno}"
        for package in ("rules", "srd", "house")
        for path in (root / package).rglob("*.py")
        if not (path.parent.name == "creature" and path.stem in READERS)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr == "sheet"
        and getattr(node.value, "id", "") != "self"
    ]
    assert found == []


def published():
    for name, key in ("statblocks.jsonl", "text"), ("srd/monsters.jsonl", "stat_block"):
        for line in real_data(name).read_text(encoding="utf-8").splitlines():
            if text := json.loads(line).get(key):
                yield from (reading.sheet for reading in read_stat_blocks(text))


@pytest.mark.parametrize("sheets", [lambda: shipped().values(), published], ids=["ours", "real"])
def test_every_block_gives_its_printed_numbers(sheets):
    load_rules()
    for sheet in sheets():
        it = at_rest(sheet)
        pairs = [
            (sheet.ac, standing_ac(it).total),
            (sheet.initiative, initiative_bonus(it).total),
            (sheet.grapple, grapple_bonus(it).total),
            (sheet.speed or None, it.speed),
            (sheet.hp, it.max_hp),
            *((getattr(sheet, s), save_bonus(it, s).total) for s in ("fort", "ref", "will")),
            *((bonus, skill_bonus(it, skill).total) for skill, bonus in sheet.skills.items()),
        ]
        for printed, weapon in zip(sheet.weapons, it.weapons, strict=False):
            pairs += [
                (printed.bonus, standing_attack(it, weapon).total),
                (printed.damage and printed.damage.flat, standing_damage(it, weapon).total),
                (printed.damage, damage_dice(it, weapon)),
                ((printed.threat, printed.multiplier), (weapon.threat, weapon.multiplier)),
            ]
        assert [(a, b) for a, b in pairs if a is not None and a != b] == [], sheet.name


def under(play, name, **fields):
    """The creature, as it would be with one more effect."""
    it = profile(play.fight, play.id(name))
    return it.supposing(effects=[*it.effects, Effect(on=it.id, name="test", **fields)])


def test_a_lions_body_fights_with_the_fighters_skill(play):
    play('add Tor class="fighter 9" str=16 con=14 int=8 wears="full plate" melee=longsword')
    tor, lion = under(play, "Tor"), under(play, "Tor", form=shipped()["lion"])
    claw, bite = weapon_named(lion, "claw"), weapon_named(lion, "bite")
    assert [standing_attack(lion, each).total for each in (claw, bite)] == [13, 8]
    assert [standing_damage(lion, each).total for each in (claw, bite)] == [5, 2]
    assert "longsword" not in [each.name for each in lion.weapons]
    assert (lion.size, lion.type, lion.speed, lion.armor) == ("large", "animal", 40, "none")
    assert (standing_ac(lion).total, grapple_bonus(lion).total) == (15, 18)
    assert (lion.score("int"), lion.max_hp, save_bonus(lion, "ref").total) == (8, tor.max_hp, 6)


def test_a_form_can_spare_scores_type_and_gear(play):
    play('add Tor class="fighter 9" type=humanoid str=16 wears="chain shirt" melee=longsword')
    flags = KEEPS_SCORES, KEEPS_TYPE, KEEPS_GEAR
    it = under(play, "Tor", form=shipped()["lion"], flags=flags)
    sword, claw = weapon_named(it, "longsword"), weapon_named(it, "claw")
    assert (it.type, it.score("str"), standing_ac(it).total) == ("humanoid", 16, 16)
    assert [standing_attack(it, each).total for each in (sword, claw)] == [11, 11]
    assert str(damage_dice(it, sword)) == "2d6+3"


def test_a_feat_that_an_effect_grants_adds_to_printed_numbers_once(play):
    play('add Ann $fighter will=3\nadd Bob $fighter will=3 feats="Iron Will"')
    ann = under(play, "Ann", features=("Iron Will", "Weapon Focus (longsword)", "Toughness"))
    assert (save_bonus(ann, "will").total, ann.max_hp) == (5, 43)
    assert standing_attack(ann, ann.weapons[0]).total == 10
    assert save_bonus(under(play, "Bob", features=("Iron Will",)), "will").total == 3


def test_an_effect_on_a_weapon_changes_that_weapon_alone(play):
    play('add Tor bab=6 melee="+1 longsword +7 (1d8+1/19-20) or dagger"')
    plus = tuple(Modifier(3, "test", "enhancement", stat) for stat in ("attack", "damage"))
    it = under(play, "Tor", weapon="+1 longsword", features=("keen", "flaming"), modifiers=plus)
    sword, dagger = it.weapons
    assert (standing_attack(it, sword).total, standing_damage(it, sword).total) == (9, 3)
    assert (sword.enhancement, sword.threat, sword.riders[0].name) == (3, 17, "fire")
    assert (standing_attack(it, dagger).total, dagger.threat, dagger.riders) == (6, 19, ())


def test_a_range_that_is_printed_doubled_is_not_doubled_again(play):
    play('add Tor melee="longsword +7 (1d8/17-20)"')
    assert under(play, "Tor", weapon="longsword", features=("keen",)).weapons[0].threat == 17


def test_an_item_counts_on_top_of_a_sheet_and_melds_into_a_form(play):
    play('add Ann class="fighter 3" items="cloak of resistance +2"\nshow Ann => will=3')
    assert save_bonus(under(play, "Ann", form=shipped()["lion"]), "will").total == 1


def test_players_see_the_form(play):
    play('add Dru side=party at=E5 class="druid 8"')
    bear = under(play, "Dru", form=shipped()["brown bear"])
    assert player_icon(play.fight, bear) == shipped()["brown bear"].icon
    assert player_icon(play.fight, bear) != player_icon(play.fight, under(play, "Dru"))

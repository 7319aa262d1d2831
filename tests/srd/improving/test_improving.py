"""The SRD's own advanced and templated creatures are the answers."""

import pytest

from tracker.errors import Refused
from tracker.game.improving import improved, named
from tracker.importers.bestiary import shipped
from tracker.importers.stat_blocks import summary
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import grapple_bonus, initiative_bonus
from tracker.rules.creature.profile import at_rest
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.srd.improving.refitting import base_saves, hit_dice
from tracker.srd.improving.templates import template_names

# By a feat, an item or a slip of their own.
DEPARTS = {
    "elder black pudding": {"natural"},
    "troll hunter": {"natural"},
    "harpy archer": {"saves"},
    "aboleth mage": {"saves"},
    "werewolf hybrid form": {"saves"},
    "werebear bear form": {"saves"},
}
# For elite scores, and by the authors' judgement.
RATED_ABOVE_THE_TABLE = {
    "nessian warhound": 1,
    "elder black pudding": 2,
    "greater stone golem": -3,
    "cauchemar": 1,
    "greater shadow": 4,
    "aboleth mage": 4,
}


def numbers(sheet):
    it = at_rest(sheet)
    return {
        "hp": sheet.hp,
        "ac": standing_ac(it).total,
        "initiative": initiative_bonus(it).total,
        "grapple": grapple_bonus(it).total,
        **{name: getattr(sheet, name) for name in ("bab", "fort", "ref", "will", "scores")},
        **{name: getattr(sheet, name) for name in ("size", "speed", "challenge", "reductions")},
        **{
            weapon_kind(each).name: (each.bonus, str(each.damage))
            for each in sheet.weapons
            if each.grip == "natural"
        },
    }


def differences(made, sample):
    ours, theirs = numbers(made), numbers(shipped()[sample])
    return {name for name in theirs if ours.get(name) != theirs[name]}


# With the figures in which each sample departs from its own template.
@pytest.mark.parametrize(
    ("base", "template", "departs"),
    [
        ("wolf", "skeleton", ""),
        ("owlbear", "skeleton", ""),
        ("troll", "skeleton", ""),
        ("chimera", "skeleton", ""),
        ("ettin", "skeleton", ""),
        ("cloud giant", "skeleton", ""),
        ("young adult red dragon", "skeleton", "will"),
        ("kobold", "zombie", "scores grapple slam"),
        ("troglodyte", "zombie", ""),
        ("bugbear", "zombie", "slam"),
        ("ogre", "zombie", ""),
        ("minotaur", "zombie", ""),
        ("wyvern", "zombie", "slam"),
        ("gray render", "zombie", "ac slam"),
    ],
)
def test_the_undead_templates_give_the_printed_samples(base, template, departs):
    made = improved(shipped()[base], templates=template)
    assert differences(made, f"{base} {template}") == set(departs.split())


@pytest.mark.parametrize(
    ("base", "how", "sample"),
    [
        ("hell hound", {"advance": 12}, "nessian warhound"),
        ("black pudding", {"advance": 20}, "elder black pudding"),
        ("stone golem", {"advance": 42}, "greater stone golem"),
        ("nightmare", {"advance": 15}, "cauchemar"),
        ("shadow", {"advance": 9}, "greater shadow"),
        ("basilisk", {"advance": 18, "templates": "fiendish"}, "abyssal greater basilisk"),
        ("megaraptor", {"advance": 12, "templates": "skeleton"}, "advanced megaraptor skeleton"),
        ("ogre", {"classes": "barbarian 4"}, "ogre barbarian"),
        ("troll", {"classes": "ranger 6"}, "troll hunter"),
        ("harpy", {"classes": "fighter 7"}, "harpy archer"),
        ("aboleth", {"classes": "wizard 10"}, "aboleth mage"),
        (
            "lammasu",
            {"advance": 10, "templates": "celestial, half-gold-dragon"},
            "golden protector",
        ),
        ("human warrior", {"templates": "werewolf"}, "werewolf hybrid form"),
        ("human warrior", {"templates": "werebear (animal)"}, "werebear bear form"),
        ("human warrior", {"templates": "weretiger (humanoid)"}, "weretiger human form"),
    ],
)
def test_samples_with_scores_and_feats_of_their_own_agree_in_the_rest(base, how, sample):
    def rest(sheet):
        names = "size", "bab", "natural", "reductions", "resistances", "spell_resistance"
        fields = {name: getattr(sheet, name) for name in names}
        return fields | {"hit dice": hit_dice(sheet), "saves": base_saves(sheet)}

    made, printed = improved(shipped()[base], **how), shipped()[sample]
    differing = {name for name, value in rest(printed).items() if rest(made)[name] != value}
    assert differing == DEPARTS.get(sample, set())
    assert int(made.challenge) == int(printed.challenge) - RATED_ABOVE_THE_TABLE.get(sample, 0)


def test_advancing_moves_dcs_and_damage_that_follow_its_scores():
    worm = improved(shipped()["purple worm"], advance=33)
    # 8 for half of 17 more Hit Dice, and 2 for Constitution +4. Strength +8 is 4 more.
    assert [rider.dc for rider in worm.weapons[1].riders] == [35]
    assert any(each.startswith("swallow whole (3d8+16 ") for each in worm.qualities)
    assert "6 feats and 4 ability increases" in worm.notes


def test_a_first_class_level_replaces_a_humanoids_one_hit_die():
    orc = improved(shipped()["orc"], classes="barbarian 6")
    assert (orc.hp, orc.bab, orc.fort, orc.speed, orc.challenge) == (45, 6, 6, 40, "6")
    assert [swing.bonus for swing in orc.routines[0]] == [9, 4]


def test_the_knowing_undead_keep_their_levels():
    wizard = improved(shipped()["human warrior"], classes="wizard 11")
    lich, vampire, ghost = (improved(wizard, templates=t) for t in ("lich", "vampire", "ghost"))
    assert {each.hit_dice[0].sides for each in (lich, vampire, ghost)} == {12}
    assert (lich.hp, lich.natural, lich.caster_level, lich.challenge) == (71, 5, 11, "13")
    assert [rider.dc for rider in lich.weapons[0].riders] == [15 + lich.modifier("cha")] * 2
    assert (vampire.score("str"), vampire.fast_healing) == (wizard.score("str") + 6, 5)
    assert summary(vampire)["ac"] == summary(wizard)["ac"] + 6 + 2
    assert (ghost.weapons[0].name, ghost.other_speeds) == ("corrupting touch", {"fly": 30})


def test_half_outsiders_gain_wings_and_spells_by_hit_dice():
    fiend = improved(shipped()["minotaur"], templates="half-fiend")
    assert [each.name for each in fiend.spell_like] == ["darkness", "desecrate", "unholy blight"]
    assert (fiend.other_speeds, fiend.spell_resistance, fiend.challenge) == ({"fly": 30}, 16, "6")
    angel = improved(shipped()["unicorn"], templates="half-celestial")
    assert (angel.other_speeds["fly"], angel.score("cha"), angel.challenge) == (120, 28, "4")


@pytest.mark.parametrize("template", template_names())
def test_a_template_suits_a_creature_or_says_why_not(template):
    suited = 0
    for sheet in list(shipped().values())[::7]:
        try:
            suited += improved(sheet, templates=template).hp > 0
        except Refused as refusal:
            assert sheet.name in str(refusal)
    assert suited


def test_a_name_may_carry_a_template_or_hit_dice():
    assert named("fiendish dire wolf").spell_resistance == 11
    assert hit_dice(named("shambling mound 11 HD")) == 11
    assert named("ghost shadow") is None


@pytest.mark.parametrize("form", ["humanoid", "hybrid", "animal"])
def test_a_lycanthrope_has_its_samples_hit_points_in_every_form(form):
    made = improved(shipped()["hill giant"], templates=f"lycanthrope (dire boar, {form})")
    assert made.hp == shipped()["hill giant dire wereboar giant form"].hp - 3  # It took Toughness.
    assert "ferocity" in made.qualities


def test_the_attack_bonus_of_an_ability_follows_strength():
    minotaur = improved(shipped()["minotaur"], templates="half-fiend")
    assert "powerful charge 4d6+9 (attack +11)" in minotaur.qualities


def test_class_levels_raise_a_races_own_magic():
    drow = improved(shipped()["drow"], classes="wizard 5")
    assert (drow.spell_resistance, drow.spell_like[0].caster_level) == (16, 5)
    assert improved(shipped()["duergar"], classes="fighter 4").spell_like[0].caster_level == 8
    hero = improved(shipped()["hound archon"], classes="paladin 11")
    assert hero.spell_resistance == shipped()["hound archon hero"].spell_resistance


@pytest.mark.parametrize(("race", "rating"), [("orc", "5"), ("goblin", "4"), ("kobold", "3")])
def test_the_rating_of_a_sixth_level_warrior_follows_its_race(race, rating):
    assert improved(shipped()[race], classes="warrior 6").challenge == rating

import pytest

from tracker.importers.ability_text import with_figures
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.dice import Dice
from tracker.rules.creature import ability_figures
from tracker.rules.creature.ability_figures import Hurt, SummonChance, needs_figures, read_figures
from tracker.rules.features import read_feature
from tracker.srd.abilities.breath import BREATH_WEAPON

GULPER = """Bog Gulper; CR 6; Huge aberration; HD 8d8+32; hp 68; Init +0;
Spd 20 ft., fly 30 ft. (poor);
AC 16 (-2 size, +8 natural), touch 8, flat-footed 16; Base Atk +6; Grp +21;
Atk bite +11 melee (2d6+7) and sting +6 melee (1d8+3);
Space/Reach 15 ft./10 ft. (15 ft. with bite);
SA improved grab, swallow whole, disease; SV Fort +6, Ref +2, Will +6;
Str 24, Dex 10, Con 18, Int 3, Wis 10, Cha 6
Environment: Warm marshes
Advancement: 9-12 HD (Huge); 13-24 HD (Gargantuan)
Improved Grab (Ex): It must hit a Large or smaller foe with its bite.
Swallow Whole (Ex): It gulps down a held foe of up to two sizes smaller. The victim takes 2d6+7
points of crushing damage plus 4 points of acid damage each round. It can cut its way out by dealing
20 points of damage to the gut (AC 14).
Disease (Ex): Marsh fever—sting, Fortitude DC 18, incubation period 1d3 days, damage 1d4 Con.
"""


def test_a_pasted_blocks_paragraphs_give_its_abilities_their_figures():
    (sheet,) = (each.sheet for each in read_stat_blocks(GULPER))
    grab, swallow, disease = map(read_figures, sheet.qualities)
    assert (grab.on, grab.up_to) == (("bite",), "large")
    assert swallow.harm == (Hurt(Dice(2, 6, 7), "bludgeoning"), Hurt(Dice(flat=4), "acid"))
    assert (swallow.ac, swallow.hp, swallow.up_to) == (14, 20, "medium")
    assert (disease.dc, str(disease.incubation), disease.words) == (
        18,
        "1d3 days",
        ("marsh fever",),
    )
    bite, sting = sheet.weapons
    assert (bite.further, [(each.name, each.dc) for each in sting.riders]) == (5, [("disease", 18)])
    assert (sheet.maneuverability, sheet.environment) == ("poor", "warm marshes")
    assert sheet.advancement == {"huge": 9, "gargantuan": 13}


@pytest.mark.parametrize(
    ("quality", "paragraph", "expected"),
    [
        ("trample 2d8+9", "reflex half dc 21.", "trample 2d8+9 (ref dc 21 half)"),
        ("rend 2d6+9", "both claws deal 2d6+12 points of damage.", "rend 2d6+9 (on claw, both)"),
        ("wail", "it is very loud.", "wail"),
        (
            "wail",
            "all within 40 feet make a dc 14 will save or be shaken for 1d4 rounds, twice per day.",
            "wail (40-ft. radius, will dc 14, shaken, 1d4 rounds, 2/day)",
        ),
    ],
)
def test_the_list_outranks_the_paragraph(quality, paragraph, expected):
    assert with_figures(quality, paragraph, "large") == expected


def test_a_summons_has_each_creature_with_its_chance():
    text = "once per day it can summon 2d4 imps with a 40% chance of success."
    figures = read_figures(with_figures("summon devil", text, "large"))
    assert (figures.per_day, figures.calls) == (1, (SummonChance(Dice(2, 4), "imp", 40),))


def test_an_ability_without_its_figures_is_left_to_the_gm(play, monkeypatch):
    monkeypatch.setattr(ability_figures, "_NEEDED", {})
    needs_figures(BREATH_WEAPON, "dc")
    assert not ability_figures.lacks_figures(read_feature("breath weapon (Ref DC 12)"))
    play('add Gar qualities="breath weapon"\nshow Gar => not_applied~"figures were not found"')


@pytest.mark.parametrize(
    ("name", "paragraph", "shapes"),
    [
        ("change shape", "It can pass as a goblin or a wolf.", ("goblin", "wolf")),
        ("alternate form", "It can become a bat or a dire wolf.", ("bat", "dire wolf")),
    ],
)
def test_a_paragraph_names_the_shapes_that_it_can_take(name, paragraph, shapes):
    assert read_figures(with_figures(name, paragraph, "medium")).words == shapes

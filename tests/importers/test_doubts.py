"""What is not wholly understood is said so, and what is another's is not taken."""

import pytest

from tracker.errors import Refused
from tracker.importers.attacks import read_attacks
from tracker.importers.markup import LONGEST_MARKUP
from tracker.importers.stat_blocks import read_stat_blocks, summary

BLOCK = """Reaver CR 5
NE Medium humanoid
Init +2
AC 17, touch 12, flat-footed 15
hp 42 (5 HD)
Fort +6, Ref +3, Will +2
Speed 30 ft.
Melee club +8 (1d6+3)
Base Atk +5
Abilities Str 16, Dex 14, Con 14, Int 10, Wis 12, Cha 8
"""


def read(old="", new="", more=""):
    (reading,) = read_stat_blocks(BLOCK.replace(old, new) + more)
    return reading.sheet, " ".join(reading.doubts)


def test_the_plain_block_has_no_doubt():
    assert read()[1] == ""


@pytest.mark.parametrize(
    ("line", "routines", "doubt"),
    [
        ("club +9 (1d6) 2 claws +4 (1d4)", ["club claw claw"], "same full attack"),
        ("club +9 (1d6)\nspear +4 (1d8)", ["club", "spear"], "an alternative"),
        ("club +9 melee bite +4 melee (1d4)", ["club bite"], "No damage"),
        ("club +9 bite +4 (1d4)", [], "more than one attack"),
        ("frobber +9 bite +4 (1d4)", [], "more than one attack"),
        ("+2 halberd 2d8+18, bite +4 (1d4)", ["bite"], "no attack bonus"),
        ("slam 15 (1d8+6) or club +9 (1d6)", ["club"], "no attack bonus"),
        ("bite +9 (1d6) and 1d4 quills +4 (1d6)", ["bite quill quill"], "taken as 2"),
        ("club +9 (1d6 3)", ["club"], "“3” is not understood"),
        ("club +9 (1d61)", ["club"], "lost a sign"),
        ("club +9 (1d6?1)", ["club"], "A sign is lost"),
        ("club +9 (1d6) twice on a charge", ["club"], "“twice on a charge” is not understood"),
        ("+1 club (1d6+1)", ["club"], "taken as the attack bonus"),
        ("club +9 (1d6)\n\nThe other hand holds a dagger +4 (1d4)", ["club"], "like an attack"),
    ],
)
def test_an_attack_line_that_is_not_wholly_understood_is_a_doubt(line, routines, doubt):
    sheet, doubts = read("club +8 (1d6+3)", line)
    assert [" ".join(s.weapon for s in routine) for routine in sheet.routines] == routines
    assert not any(weapon.enhancement for weapon in sheet.weapons)
    assert doubt in doubts


def test_a_typed_line_never_merges_two_attacks():
    weapons, _ = read_attacks("longsword +9 (1d8+5) 2 claws +4 (1d4+1)")
    assert [(weapon.name, weapon.bonus) for weapon in weapons] == [("longsword", 9), ("claw", 4)]
    with pytest.raises(Refused, match="more than one attack"):
        read_attacks("longsword +9 2 claws +4 (1d4+1)")


@pytest.mark.parametrize(
    "line",
    [
        "SQ bloodline (summoned creatures gain DR 4/evil)",
        "SQ her familiar has DR 5/good, SR 10, fast healing 2",
        "SQ special mount (DR 5/magic, resistance to fire 10)",
        "SQ familiar's SR 12",
        "Familiar: imp; DR 5/good; SR 10; Immune fire",
        "Feats Dodge\nHis cohort is immune to fire and has\nSR 15.",
        "Call Beast (Su) The beast is Large, with\nDR 5/magic and SR 9.",
        "Possessions potion that grants DR 10/magic",
    ],
)
def test_anothers_defenses_are_not_its_own(line):
    sheet, _ = read(more=line)
    assert not (sheet.reductions or sheet.spell_resistance or sheet.fast_healing)
    assert not (sheet.immunities or sheet.resistances)


def test_its_own_defenses_are_kept_beside_its_familiars():
    sheet, _ = read(more="SQ summon familiar, SR 15; her imp has DR 5/good; DR 2/magic")
    assert (summary(sheet)["dr"], sheet.spell_resistance) == ([2], 15)


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        (("", "", "Notes: He has DR 5/magic."), "“dr 5/magic” is only mentioned"),
        (("", "", "SQ stone body 1/day (DR 10/adamantine)"), "only mentioned"),
        (("", "", "SQ fiendish (DR 5/magic)"), "all the time"),
        (("", "", "Dog: hp 6; AC 15"), "second set of numbers"),
        (("hp 42", "hp 30/42"), "so it has 42"),
        ((", touch 12, flat-footed 15", " [12, 15]"), "touch or flat-footed AC was not found"),
    ],
)
def test_what_could_be_read_two_ways_is_a_doubt(change, doubt):
    assert doubt in read(*change)[1]


@pytest.mark.parametrize("speed", ["6 squares", "9 m", "Walk 30'", "30'/round"])
def test_a_speed_in_other_units_is_turned_into_feet(speed):
    assert read("30 ft.", speed)[0].speed == 30
    assert read("30 ft.", "4.5 m")[0].speed == 15


@pytest.mark.parametrize(
    "hp", ["4<i>2</i><sup>1</sup>", "<s>50</s> 42", "[s]50[/s] 42", "~~50~~ 42", "42{{cn}}", "42²"]
)
def test_footnotes_and_struck_out_numbers_are_left_out(hp):
    assert read("42", hp)[0].hp == 42


@pytest.mark.parametrize(
    ("change", "alignment"),
    [
        ((), "NE"),
        (("NE ", "", "Alignment: Usually lawful good"), "LG"),
        (("NE ", "", "AL CE; XP 100"), "CE"),
        (("NE ", "", "Alignment: Any"), "N"),
    ],
)
def test_alignment_is_read_from_its_row_or_from_before_the_size(change, alignment):
    assert read(*change)[0].alignment == alignment


def test_a_joiner_is_kept_in_a_name_that_needs_it_and_ignored_in_a_number():
    assert read("Reaver", "می\u200cنا")[0].name == "می\u200cنا"
    assert read("42", "4\u200d2")[0].hp == 42


def test_damaged_markup_is_read_or_refused_at_once():
    assert read(more="<br><![if x")[0].hp == 42
    with pytest.raises(Refused, match="never closed"):
        read(more="{{a|" * 30_000)


def test_markup_past_its_limit_is_refused():
    with pytest.raises(Refused, match="in parts"):
        read_stat_blocks("[b]x[/b]" + " " * LONGEST_MARKUP)

import random
import re
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.soak import FIRST, seeds
from tracker.errors import Refused
from tracker.importers.stat_blocks import LONGEST_TEXT, iter_stat_blocks, read_stat_blocks, summary
from tracker.importers.text import decode
from tracker.model.dice import Dice
from tracker.model.sheet import Power, Reduction
from tracker.model.weapon import Rider

TEXTS = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "blocks").glob("*.txt"))
}
READINGS = {r.sheet.name: r for text in TEXTS.values() for r in read_stat_blocks(text)}
SHEETS = {name: reading.sheet for name, reading in READINGS.items()}
SMALL = "Imp CR 2\nTiny outsider\nInit +3\nAC 15\nhp 13\nFort +3, Ref +6, Will +4\nSpeed 20 ft.\n"


def sheets(text):
    return [replace(r.sheet, name=r.sheet.name.lower(), notes="") for r in read_stat_blocks(text)]


def marked(reading, spans):
    return " ".join(reading.source[start:end] for start, end in spans)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Mother Iskane", "Medium 52 2 20 21 12 20 5 7 6 9 5 5 8 1d8+3"),
        ("Fen Lurker", "Large 68 5 30 18 10 17 8 9 7 3 10 5 12 1d6+5"),
        ("Harsk the Red (raging)", "Medium 47 2 40 14 10 14 4 8 3 3 5 5 11 1d12+9"),
        ("Reed Witch", "Medium 37 3 30 18 14 14 3 3 7 5 5 5 7 1d6+1"),
        ("Toll Guards", "Medium 11 1 20 17 11 16 2 4 1 0 5 5 5 1d10+3"),
        ("Veyl", "Medium 19 3 30 14 14 11 2 2 4 5 5 5 1 1d6-1"),
        ("Cinder Pup", "Small 2 2 30 13 13 11 1 2 4 0 2.5 0 1 1d3-1"),
        ("Cinder Hound", "Medium 22 -1 40 13 9 13 3 5 2 2 5 5 5 1d6+2"),
    ],
)
def test_each_layout_gives_its_printed_numbers(name, numbers):
    *figures, _dr, _sr, _swings = summary(SHEETS[name]).values()
    assert " ".join(map(str, figures)) == f"{name} {numbers}"


def test_defenses_are_read_from_their_own_lines_and_from_lists():
    priest, hound = SHEETS["Mother Iskane"], SHEETS["Cinder Hound"]
    assert priest.reductions == (Reduction(5, "good"),)
    assert priest.resistances == {"cold": 10, "fire": 5}
    assert (priest.immunities, priest.vulnerabilities) == (("disease", "fear"), ("sonic",))
    assert (priest.spell_resistance, priest.fast_healing, priest.armor) == (15, 1, "heavy")
    assert (priest.shield, priest.deflection, priest.max_dex) == (2, 1, 1)
    assert hound.reductions == (Reduction(5, "cold iron or good"),)
    assert hound.resistances == {"acid": 5, "electricity": 5, "sonic": 10}
    assert (hound.immunities, hound.spell_resistance) == (("fire",), 12)


def test_descriptions_fill_in_riders_powers_and_regeneration():
    lurker = SHEETS["Fen Lurker"]
    claw, bite = lurker.weapons
    assert claw.riders == (Rider("improved grab"),)
    assert bite.riders == (
        Rider("poison", Dice(1, 4), "dex", "fort", 17, "", None, Dice(1, 6), "str"),
    )
    assert (bite.secondary, bite.reach) == (True, "both")
    assert lurker.powers == (
        Power("breath weapon", None, Dice(1, 4, 1), Dice(5, 6), "acid", "ref", 17, "line", 30),
    )
    assert (lurker.regeneration, lurker.regeneration_bypass) == (3, ("fire", "cold iron"))


def test_casters_daily_powers_skills_and_feats_are_read():
    priest = SHEETS["Mother Iskane"]
    daily = {power.name: power.per_day for power in priest.powers}
    assert daily == {"smite": 1, "rebuke undead": 5}
    assert {"darkness": 2, "cause fear": 2}.items() <= {
        each.name: each.per_day for each in priest.spell_like
    }.items()
    assert (priest.skills["concentration"], priest.skills["tumble"]) == (11, -2)
    assert priest.feats[2:] == ("Spell Focus (necromancy)", "Toughness")
    assert priest.sneak_attack == 1
    casters = {n: (s.caster_class, s.caster_level) for n, s in SHEETS.items() if s.caster_level}
    assert casters == {
        "Mother Iskane": ("cleric", 7),
        "Reed Witch": ("sorcerer", 4),
        "Veyl": ("wizard", 5),
    }
    assert SHEETS["Reed Witch"].skills["tumble"] == 9


def test_a_dash_is_no_score_and_a_fraction_is_a_challenge_rating():
    pup = SHEETS["Cinder Pup"]
    assert (pup.score("int"), pup.challenge, pup.feats) == (None, "1/4", ())


def test_a_second_set_of_numbers_is_a_note_and_not_a_creature():
    assert len(read_stat_blocks(TEXTS["late"])) == 3
    assert "When not raging" in SHEETS["Harsk the Red (raging)"].notes
    assert SHEETS["Reed Witch"].score("str") == 10


def test_the_preview_tells_what_was_read_from_what_is_only_noted():
    priest = READINGS["Mother Iskane"]
    for used in ("52", "+1 unholy heavy mace", "Str 14", "Resist", "divine power"):
        assert used in marked(priest, priest.read)
        assert used not in marked(priest, priest.unread)
    for unused in ("Abyssal", "+15 casting defensively"):
        assert unused in marked(priest, priest.unread)
        assert unused in priest.sheet.notes
        assert unused not in marked(priest, priest.read)
    pup = READINGS["Cinder Pup"]
    assert "22 hp" not in marked(pup, pup.read + pup.unread)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 60) for line in text.split("\n"))


PASTES = {
    "wrapped": wrapped,
    "upper case": str.upper,
    "lower case": str.lower,
    "spaces": lambda text: text.replace("\t", " "),
    "ligatures": lambda text: text.replace("fi", "ﬁ").replace("fl", "ﬂ "),
    "hyphenated": lambda text: text.replace("greataxe", "great-\naxe").replace("t-f", "t-\nf"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "markdown": lambda text: re.sub(
        r"(?m)^(AC|hp|Init|Speed|Melee|Feats|Skills)\b", r"- **\1**", text
    ),
    "windows": lambda text: decode(text.replace("\n", "\r\n").encode("cp1252")),
    "utf-16": lambda text: decode(text.encode("utf-16")),
}


@pytest.mark.parametrize("layout", ["late", "pathfinder", "run-in"])
@pytest.mark.parametrize("paste", PASTES)
def test_a_block_reads_the_same_however_it_was_pasted(layout, paste):
    assert sheets(PASTES[paste](TEXTS[layout])) == sheets(TEXTS[layout])


@pytest.mark.parametrize("gap", [" | ", " |\n", "    "])
def test_columns_may_be_divided_by_bars_or_runs_of_spaces(gap):
    assert sheets(TEXTS["table"].replace("\t", gap)) == sheets(TEXTS["table"])


def test_a_row_that_cannot_be_divided_is_doubted_and_not_shared():
    pup, hound = read_stat_blocks(TEXTS["table"].replace("\t+2\t–1", "\t+7"))
    assert "The Initiative row does not divide into 2 columns." in pup.doubts
    assert hound.sheet.initiative is None


def test_a_file_of_mixed_layouts_reads_as_its_blocks_do_and_reports_progress():
    text = "\n".join(TEXTS.values())
    assert sheets(text) == [sheet for part in TEXTS.values() for sheet in sheets(part)]
    progress = [reading.progress for reading in iter_stat_blocks(text)]
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1


def test_a_web_page_with_lost_spaces_and_headings_reads_the_same():
    page = re.sub(r"(?m)^[A-Z]+\n", "", TEXTS["pathfinder"]).replace("Ranged d", "Rangedd")
    page = page.replace("she has AC", "her statistics are Init +1; hp 30; Fort +1, Ref +2; AC")
    assert sheets(page) == sheets(TEXTS["pathfinder"])


def test_columns_divided_by_single_spaces_are_read_with_a_doubt():
    readings = read_stat_blocks(TEXTS["table"].replace("\t", " "))
    assert [summary(r.sheet) for r in readings] == [summary(SHEETS[r.sheet.name]) for r in readings]
    assert "Only spaces divide the columns" in " ".join(readings[1].doubts)


@pytest.mark.parametrize(
    "title", ["IMPS", "3 Imps", "Imps (3):", "Imps, male Rog1:", "## **Imps**"]
)
def test_a_name_sheds_its_count_class_and_markup(title):
    assert read_stat_blocks(SMALL.replace("Imp", title))[0].sheet.name == "Imps"


def test_a_description_after_the_last_list_is_not_part_of_it():
    text = SMALL + "Feats Dodge\nAn imp is a small devil, and it lies.\n"
    (imp,) = read_stat_blocks(text)
    assert imp.sheet.feats == ("Dodge",)
    assert "small devil" in imp.sheet.notes


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        (("hp 13", ""), "No hit points"),
        (("hp 13", "hp 99999999"), "too big"),
        (("Imp ", ""), "No name"),
        (("AC 15", "AC 15, touch 11 (+2 size, +3 natural)"), "parts of its Armor Class"),
        (("20 ft.", "20 ft.\nMelee sting +8 (1d4 plus poison)"), "no save DC for its poison"),
        (("20 ft.", "20 ft.\nMelee sting +8 (1d)"), "was not read"),
        (("20 ft.", "90000 ft."), "at most"),
    ],
)
def test_nothing_is_guessed_silently(change, doubt):
    assert doubt not in " ".join(read_stat_blocks(SMALL)[0].doubts)
    assert doubt in " ".join(read_stat_blocks(SMALL.replace(*change))[0].doubts)


@pytest.mark.parametrize(
    "text", ["", "Milk, eggs, bread", "The Large giant has AC 20.", "Iron door: hp 60, AC 5."]
)
def test_text_that_is_no_stat_block_is_told_so(text):
    with pytest.raises(Refused, match="not a stat block"):
        read_stat_blocks(text)


def test_text_past_the_limit_is_refused():
    with pytest.raises(Refused, match="too long"):
        read_stat_blocks(" " * (LONGEST_TEXT + 1))


def test_damaged_text_gives_spans_inside_its_source_or_is_refused():
    junk = [
        *"()[]\t\n;,/+-—0d:|*",
        "9" * 30,
        "/0",
        " or ",
        "½",
        "İ",
        "٣",
        "²",
        "0d0",
        "AC ",
        "(Ex)",
    ]
    read = 0
    for seed in seeds(300):
        rng = random.Random(seed)
        text = rng.choice(list(TEXTS.values()))
        for _ in range(rng.randint(1, 30)):
            at = rng.randrange(len(text))
            piece = rng.choice(junk) * rng.choice((1, 1, 1, 200))
            text = text[:at] + piece + text[at + rng.randrange(6) :]
        try:
            readings = read_stat_blocks(text)
        except Refused:
            continue
        for reading in readings:
            read += 1
            assert summary(reading.sheet)["name"]
            assert all(0 <= a < b <= len(reading.source) for a, b in reading.read + reading.unread)
    assert read > seed - FIRST

"""Compares each shipped creature's numbers with the SRD's, which it reads for itself."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest

from tests.srd.abilities.coverage import counted
from tests.support.battle import real_data
from tracker.importers.bestiary import shipped
from tracker.importers.stat_blocks import read_stat_blocks, summary
from tracker.model.sheet import ABILITIES
from tracker.rules.creature.ability_figures import read_figures
from tracker.rules.features import read_feature
from tracker.rules.vocabulary.entries import spell_key

OUR_OWN = {"Human Warrior", "Celestial Dog"}
# What the data garbles.
UNUSABLE = {("Dwarf Warrior", "challenge"), ("Werewolf Lord Human Form", "2d8+15")}
# Its poison's figures are in the table of poisons.
ELSEWHERE = {"Derro"}


@cache
def rows(name):
    lines = real_data(f"srd/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if row["set"] == "core"]


def sheet_of(row):
    name = re.sub(r" \(.*|^(?:Angel|Snake|Nightmare), ", "", row["name"]).lower()
    head, _, tail = name.partition(", ")
    bare = tail.rpartition("level ")[2]
    spoken = (f"{head} {bare}", f"{tail} {head}", head) if tail else (name,)
    return shipped()[next(each for each in spoken if each in shipped())]


def signed(text):
    return [int(each.replace(" ", "")) for each in re.findall(r"[+-]? ?\d+", text)]


def armor_classes(text):
    touch, flat_footed = re.search(r"touch (-?\d+),? flat-? ?footed (-?\d+)", text).groups()
    return signed(text)[0], int(touch), int(flat_footed)


def speeds(text):
    usual = re.split(r"; (?:base|\d)", text.lower())[0]
    return {
        way: int(feet) for way, feet in re.findall(r"(fly|swim|climb|burrow|) ?(\d+) ft", usual)
    }


def ours(sheet):
    main = summary(sheet)
    return {
        **{name: main[name] for name in ("hp", "size", "bab", "space", "reach", "initiative")},
        "ac": (main["ac"], main["touch"], main["flat_footed"]),
        "hit dice": sum(each.count for each in sheet.hit_dice),
        "speeds": ({"": sheet.speed} if sheet.speed else {}) | sheet.other_speeds,
        "saves": [each for each in (sheet.fort, sheet.ref, sheet.will) if each is not None],
        "scores": [sheet.score(each) for each in ABILITIES],
        "grapple": sheet.grapple,
        "challenge": sheet.challenge,
        "type": sheet.type,
        "sr": sheet.spell_resistance,
        "dr": main["dr"],
    }


def theirs(row):
    qualities = row.get("special_qualities", "").lower()
    scores = re.findall(r"\d+|[-—]", row["scores"])
    space = sum(map(Fraction, re.match(r"[\d/-]+", row["space"])[0].split("-")))
    found = {
        "hp": int(re.search(r"\(([\d,]+) ?(?:hp)?\)", row["hit_dice"])[1].replace(",", "")),
        "hit dice": sum(int(n or 1) for n in re.findall(r"(?:1/\d ?|(\d*))d\d", row["hit_dice"])),
        "size": row["size"],
        "type": row["type"].lower(),
        "initiative": signed(row["initiative"])[0],
        "speeds": {way: feet for way, feet in speeds(row["speed"]).items() if feet},
        "ac": armor_classes(row["armor_class"]),
        "space": space,
        "saves": signed(re.sub(r"\(.*?\)", "", row["saves"])),
        "scores": [int(each) if each.isdigit() else None for each in scores],
        "challenge": row["challenge_rating"].split()[0],
        "sr": int((re.search(r"spell resistance (\d+)", qualities) or "00")[1]),
        "dr": [int(each) for each in re.findall(r"damage reduction (\d+)", qualities)],
    }
    for name, field in ("bab", "base_attack"), ("grapple", "grapple"), ("reach", "reach"):
        found |= {name: signed(row[field])[0]} if signed(row.get(field, "")) else {}
    return found


def others():
    return [(sheet_of(row), row) for row in rows("monsters") if row["family"] != "Dragon, True"]


def test_all_of_the_srds_creatures_ship():
    names = {sheet_of(row).name for row in rows("monsters")}
    assert len(names) == 566
    assert len(counted()) == len(names | OUR_OWN)
    assert len(shipped()) - len(counted()) == 16 + 4  # Hydras and chimeras.


def test_their_plain_numbers_are_the_srds():
    wrong = [
        (sheet.name, name, ours(sheet)[name], value)
        for sheet, row in others()
        for name, value in theirs(row).items()
        if ours(sheet)[name] != value and (sheet.name, name) not in UNUSABLE
    ]
    assert wrong == []


def test_their_attacks_and_skills_are_the_srds():
    wrong = []
    for sheet, row in others():
        line = f"{row.get('attack', '')} {row.get('full_attack', '')}".replace("+ ", "+")
        bonuses = {s.bonus for routine in sheet.routines for s in routine}
        bonuses |= {weapon.bonus for weapon in sheet.weapons}
        rolls = {str(weapon.damage) for weapon in sheet.weapons}
        rolls |= {str(rider.damage) for weapon in sheet.weapons for rider in weapon.riders}
        armed = re.sub(r"(?:web|eye ray|enervation ray) \+\d+ ranged", "", line)
        printed = {
            n for run in re.findall(r"[+\d/-]+(?= ?(?:melee|ranged))", armed) for n in signed(run)
        }
        dice = set(re.findall(r"(?<=\()\d+d\d+(?:[+-]\d+)?", line.replace("+0)", ")")))
        wrong += [(sheet.name, each) for each in (*printed - bonuses, *dice - rolls)]
        skills = re.sub(r"\([+-][^()]*\)", "", row.get("skills", "").lower())
        for skill, bonus in re.findall(r"(?:^|, )([a-z ]+?) ([+-]\d+)", skills):
            wrong += [(sheet.name, skill)] * (sheet.skills.get(skill) != int(bonus))
    assert set(wrong) <= UNUSABLE


def test_every_dc_and_roll_of_an_ability_is_in_its_entry():
    entries = {row["name"]: row["text"] for row in rows("monster-entries")}
    wrong = []
    for sheet, row in others():
        text = f"{entries[row['entry']]} {row.get('special_attacks', '')}"
        numbers = set(re.findall(r"\d+d\d+(?:\+\d+)?|\d+", text))
        worked_out = "summon undead", "trample" * sheet.name.endswith("Animated Object") or "-"
        for quality in sheet.qualities:
            figures = re.findall(r"\d+d\d+(?:\+\d+)?|(?<=dc )\d+", quality)
            if not quality.startswith(worked_out) and sheet.name not in ELSEWHERE:
                wrong += [(sheet.name, quality) for each in figures if each not in numbers]
    assert wrong == []


@pytest.mark.parametrize("family", ["Chromatic Dragons", "Metallic Dragons"])
def test_the_true_dragons_follow_their_tables(family):
    text = next(row["text"] for row in rows("monster-entries") if row["name"] == family)
    compared = 0
    for kind, section in re.findall(r"(?ms)^### (\w+) Dragon$(.*?)(?=^### |\Z)", text):
        table = [line.split(" | ") for line in re.findall(r"(?m)^\| (.*\d.* \| .*)\|$", section)]
        ratings = signed(re.search("Challenge Rating.*", section)[0])
        for first, second, rating in zip(table[:12], table[12:], ratings, strict=True):
            sheet = shipped()[f"{first[0]} {kind} dragon".lower()]
            it, breath = ours(sheet), sheet.powers[0]
            fright = re.findall(r"frightful presence \(.*?dc (\d+)", " ".join(sheet.qualities))
            assert signed(" ".join(first[2:]).replace("d", " ")) == [
                *(it["hit dice"], 12, *[sheet.hit_dice[0].flat] * ("+" in first[2]), it["hp"]),
                *(*it["scores"], it["bab"], it["grapple"], sheet.weapons[0].bonus, *it["saves"]),
                *(breath.damage.count, breath.damage.sides, breath.dc, *map(int, fright)),
            ], sheet.name
            assert (it["size"][0], it["challenge"]) == (first[1], str(rating))
            assert (it["speeds"], it["ac"]) == (speeds(second[1]), armor_classes(second[3]))
            last = signed(re.sub(r"\d+/magic", "", " ".join(second[4:])))
            assert last == [each for each in (sheet.caster_level, it["sr"]) if each], sheet.name
            compared += 1
    assert compared == 60


def test_every_spell_that_a_creature_has_is_one_of_the_srds():
    listed = {spell_key(" ".join(reversed(row["name"].split(", ")))) for row in rows("spells")}
    unknown = {
        name
        for sheet in shipped().values()
        for name in (*sheet.prepared, *sheet.known, *(each.name for each in sheet.spell_like))
        if spell_key(name.removeprefix("empowered ")) not in listed
    }
    assert unknown == set()


@pytest.mark.parametrize("name", ["Purple Worm", "Behir", "Ettercap", "Couatl", "Frost Worm"])
def test_an_entry_that_is_pasted_has_the_shipped_figures(name):
    def figures(sheet):
        read = {read_feature(each).key: read_figures(each) for each in sheet.qualities}
        riders = [weapon.riders for weapon in sheet.weapons]
        return (
            {key: each for key, each in read.items() if each.dc or each.harm},
            riders,
            sheet.known,
        )

    text = next(row["text"] for row in rows("monster-entries") if row["name"] == name)
    assert figures(read_stat_blocks(f"{name}\n{text}")[0].sheet) == figures(shipped()[name.lower()])


@pytest.mark.parametrize(
    ("entry", "dcs"), [("Basilisk", [13, 21]), ("Tojanida", [13, 15, 21]), ("Ghoul", [12, 15])]
)
def test_creatures_pasted_side_by_side_each_get_their_own_dc(entry, dcs):
    text = next(row["text"] for row in rows("monster-entries") if row["name"] == entry)
    sheets = [each.sheet for each in read_stat_blocks(text)]
    assert [max(read_figures(q).dc or 0 for q in each.qualities) for each in sheets] == dcs


def test_a_pasted_badger_rages_when_it_is_wounded():
    text = next(row["text"] for row in rows("monster-entries") if row["name"] == "Badger")
    assert "wounded rage" in read_stat_blocks(f"Badger\n{text}")[0].sheet.qualities

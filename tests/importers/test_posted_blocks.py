"""Stat blocks as GMs post them.

Each block in posted/ follows its answer, which is model-labelled. `?` is not asserted:

    === name | size hp initiative speed | AC touch flat-footed | BAB | saves | bonus:damage … | dr=
"""

import json
import re
from pathlib import Path

import pytest

from tests.support.battle import real_data
from tracker.importers.stat_blocks import read_stat_blocks, summary

KEYS = ("size", "hp", "initiative", "speed", "ac", "touch", "flat_footed", "bab")
KEYS += ("fort", "ref", "will")


def answer(line):
    name, *numbers, swings, defenses = [*line.removeprefix("=== ").split(" | "), ""][:7]
    figures = zip(KEYS, " ".join(numbers).split(), strict=True)
    pairs = [[int(bonus), damage] for bonus, damage in re.findall(r"(\S+):(\S+)", swings)]
    rated = dict(each.split("=") for each in defenses.split())
    return {
        "name": name,
        **{key: text if key == "size" else int(text) for key, text in figures if text != "?"},
        "first_attack_bonus": pairs[0][0],
        "first_attack_damage": pairs[0][1],
        "swings": sorted(pairs, key=str),
        "dr": json.loads(f"[{rated.get('dr', '')}]"),
        "sr": int(rated.get("sr", 0)),
    }


def posted(path):
    _, *parts = re.split(r"(?m)((?:^=== .* \| .*\n)+)", path.read_text(encoding="utf-8"))
    for head, text in zip(parts[::2], parts[1::2], strict=True):
        yield text, [answer(line) for line in head.splitlines()]


def reported(sheet, expected):
    found = summary(sheet)
    return {key: sorted(found[key], key=str) if key == "swings" else found[key] for key in expected}


POSTED = {
    answers[0]["name"]: (text, answers)
    for path in sorted((Path(__file__).parent / "posted").glob("*.txt"))
    for text, answers in posted(path)
}


@pytest.mark.parametrize("name", POSTED)
def test_a_posted_block_reads_exactly(name):
    text, answers = POSTED[name]
    readings = zip(read_stat_blocks(text), answers, strict=True)
    assert [reported(each.sheet, expected) for each, expected in readings] == answers


def test_every_block_that_was_once_misread_reads_exactly():
    for line in real_data("misread-blocks.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        for reading, expected in zip(read_stat_blocks(row["text"]), row["expect"], strict=True):
            found = reported(reading.sheet, expected)
            if "swings" in expected:
                found["swings"] = [pair for pair in expected["swings"] if pair in found["swings"]]
            assert found == expected, row["id"]

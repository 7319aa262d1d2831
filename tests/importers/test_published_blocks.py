"""Published stat blocks, read from beside the checkout. Run with -s to see the match rates."""

import json
import textwrap

import pytest
from msgspec.structs import replace

from tests.support.battle import real_data
from tracker.importers.attacks import read_attacks, write_attacks
from tracker.importers.stat_blocks import read_stat_blocks, summary


@pytest.fixture(scope="module")
def blocks():
    text = real_data("statblocks.jsonl").read_text(encoding="utf-8")
    rows = [json.loads(line) for line in text.splitlines()]
    return [row | {"sheets": [r.sheet for r in read_stat_blocks(row["text"])]} for row in rows]


@pytest.mark.parametrize("layout", ["srd", "inline", "pf1"])
def test_every_creature_matches_every_expected_field(blocks, layout):
    matches = [
        expected.items() <= summary(sheet).items()
        for block in blocks
        if block["layout"] == layout
        for sheet, expected in zip(block["sheets"], block["expect"], strict=True)
    ]
    print(f"{layout}: {sum(matches)} of {len(matches)}")
    assert all(matches)


def test_a_block_reads_the_same_wrapped_in_capitals_and_without_tabs(blocks):
    for block in blocks:
        if len(block["sheets"]) == 1:
            lines = block["text"].replace("\t", " ").upper().split("\n")
            (reading,) = read_stat_blocks("\r\n".join(textwrap.fill(line, 60) for line in lines))
            (sheet,) = block["sheets"]
            assert reading.sheet.name.lower() == sheet.name.lower()
            assert replace(reading.sheet, name=sheet.name, notes=sheet.notes) == sheet


def test_every_creatures_attacks_survive_the_editor(blocks):
    for sheet in (sheet for block in blocks for sheet in block["sheets"]):
        attacks = sheet.weapons, sheet.routines
        assert read_attacks(write_attacks(*attacks)) == attacks, sheet.name

import json

import pytest

from tests.support.battle import real_data
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.rules.creature.ability_figures import read_figures


@pytest.mark.parametrize(
    ("entry", "ability", "field", "wanted"),
    [
        ("Kraken", "jet", "range", 280),
        ("Tarrasque", "rush", "range", 150),
        ("Manticore", "spikes", "times", 6),
        ("Stirge", "blood drain", "words", ("sated at 4",)),
        ("Gray Render", "rend", "words", ("held",)),
        ("Digester", "acid spray", "words", ("stream 8d8",)),
        ("Octopus", "improved grab", "words", ("bites",)),
        ("Thoqqua", "heat", "words", ("touch",)),
        ("Tojanida", "improved grab", "words", ("tows",)),
        ("Aranea", "change shape", "words", ("humanoid", "hybrid", "kept in death")),
    ],
)
def test_a_paste_has_what_only_its_paragraph_says(entry, ability, field, wanted):
    lines = real_data("srd/monster-entries.jsonl").read_text("utf-8").splitlines()
    text = next(row["text"] for row in map(json.loads, lines) if row["name"] == entry)
    qualities = read_stat_blocks(f"{entry}\n{text}")[0].sheet.qualities
    printed = next(each for each in qualities if each.startswith(ability))
    assert getattr(read_figures(printed), field) == wanted

"""`python -m tests.srd.spells.counts` prints how many of the core combat spells are applied."""

import csv

from tests.support.battle import real_data
from tracker.game.catalog import load_rules
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.vocabulary.entries import spell_key
from tracker.srd.spells import shipped_spells


def combat_spells():
    """Their keys, by how they are applied."""
    load_rules()
    found = {"fully": [], "partly": [], "no": [], "not shipped": []}
    with real_data("srd/spell-kinds.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["set"] == "core" and row["kind"] != "not-combat":
                spell = shipped_spells().get(key := spell_key(row["name"]))
                found[behaviour_of(spell).applied if spell else "not shipped"].append(key)
    return found


if __name__ == "__main__":
    for how, keys in combat_spells().items():
        print(f"{how}: {len(keys)}", *([] if how == "fully" else [", ".join(keys)]), sep="\n  ")

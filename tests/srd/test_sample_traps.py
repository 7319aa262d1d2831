import csv
import re

import pytest

from tests.support.battle import real_data
from tracker.model.effect import Effect
from tracker.srd.sample_traps import sample_traps, search_traps


def test_the_traps_have_the_srds_figures():
    with real_data("srd/traps.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == len(sample_traps()) == 105
    for row, (_, rating, _, _, trap) in zip(rows, sample_traps().values(), strict=True):
        text = row["text"]
        assert (trap.name.lower(), rating) == (row["name"].lower(), int(row["cr"]))
        assert f"Search DC {trap.search}; Disable Device DC {trap.disable}" in text
        assert trap.attack is None or f"Atk +{trap.attack} " in text
        assert not trap.save or f"DC {trap.dc} Reflex" in text
        for dice in filter(lambda each: each and each.count, (trap.damage, trap.spikes)):
            assert str(dice) in text
        assert bool(trap.poison) == bool(re.search(r"poison \(|oil poison", text))


@pytest.mark.parametrize("key", sample_traps())
def test_every_trap_does_something_or_says_what_is_left(play, key):
    play(f"""
        react all never
        add Tor at=E5 type=humanoid alignment=LG hd=2d8 hp=140 ac=1 fort=-30 ref=-30 will=-30
        trap "{key}" E5
    """)
    before = len(play.game.copy.log())
    play("trap spring E5")
    assert len(play.game.copy.log()) > before + 1 or play.fight.count(Effect)


def test_search_takes_words_and_a_rating():
    assert [each.key for each in search_traps("pit poison cr 10")] == ["poisoned spiked pit trap"]
    assert len(search_traps("")) == 105

from tests.docs.reference import prose
from tracker.game.spellbook import spellbook
from tracker.importers.bestiary import shipped
from tracker.srd.sample_traps import sample_traps


def test_the_manual_counts_what_ships(play):
    assert f"ships {len(shipped())} stat blocks" in prose("monsters.md")
    assert f"all {len(spellbook(play.game))} core spells" in prose("spells.md")
    assert f"all {len(sample_traps())} of the SRD's sample traps" in prose("maps.md")

"""Rules that single out a kind of monster go by its species, never by what it is called."""

import pytest
from msgspec.structs import replace

from tracker.importers.bestiary import shipped
from tracker.importers.spell_lines import read_spell_like, write_spell_like
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.sheet import Sheet
from tracker.rules.creature.items import read_item, written_with
from tracker.rules.creature.profile import at_rest
from tracker.srd import natures

WIZARD = 'add Tor at=H5 init=20 side=party caster="wizard 20" int=30'


@pytest.mark.parametrize(
    ("nature", "who"),
    [
        (natures.ferrous, {"iron golem"}),
        (natures.metallic, {"iron golem", "kolyarut", "marut", "zelekhut"}),
        (natures.fungus, {"phantom fungus", "shrieker", "violet fungus"}),
        (natures.vampire, {"vampire spawn"}),
    ],
)
def test_just_these_have_a_nature_under_any_name(nature, who):
    for name in ("Iron Fungus Vampire", "Bob"):
        renamed = {key: at_rest(replace(sheet, name=name)) for key, sheet in shipped().items()}
        assert {key for key, it in renamed.items() if nature(None, it)} == who


def test_a_hero_is_not_made_of_its_name_or_its_feats():
    assert not natures.ferrous(None, at_rest(Sheet(name="Iron Mike", feats=("Iron Will",))))


def test_a_pasted_block_keeps_its_species_when_it_is_renamed():
    (reading,) = read_stat_blocks("Grimlocks (4)\nMedium humanoid; hp 11; Init +1; AC 15")
    sheet = replace(reading.sheet, name="Minotaur's guard")
    assert sheet.is_a("grimlock")
    assert not sheet.is_a("minotaur")


@pytest.mark.parametrize(
    ("added", "lost"), [("minotaur name=It", False), ("ogre name=Minotaur", True)]
)
def test_only_a_minotaur_knows_the_way_out_of_a_maze(play, added, lost):
    name = added.partition("=")[2]
    play(f"""
        add {added} at=E5 init=1
        {WIZARD}
        react all never
        start alert
        force Tor cast maze {name}
        next
        area burst 5 E5 => creatures#={0 if lost else 1}
    """)


def test_a_copper_dragon_transmutes_once_a_day_either_way(play):
    play("""
        add "old copper dragon" name=It at=E5 init=20
        add Tor at=Z20 init=1 side=party
        start alert
        It cast "transmute rock to mud" M5
        next
        next
        It cast "transmute mud to rock" M5 => refused "no use"
    """)


def test_spells_that_share_their_uses_are_read_and_written():
    read = read_spell_like("1/day-transmute rock to mud or mud to rock, repel metal or stone")
    assert [(each.name, each.counted_as) for each in read] == [
        ("transmute rock to mud", "transmute rock to mud"),
        ("transmute mud to rock", "transmute rock to mud"),
        ("repel metal or stone", "repel metal or stone"),
    ]
    assert read_spell_like(write_spell_like(read)) == read


def test_an_items_sort_is_a_whole_word_of_its_entry():
    ring = read_item("ring of elemental command (water, from the fair at Firenze)")
    assert written_with(ring, ("air", "earth", "fire", "water")) == ("water",)

import pytest

from tracker.importers.spell_lines import read_spell_like, read_spell_list, write_spell_like
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.sheet import SpellLike
from tracker.rules.casting.stored_spells import read_listed

BLOCK = "Vessa\nMedium Humanoid\nHit Dice: 5d8 (22 hp)\nInitiative: +0\n"
BLOCK += "Armor Class: 15\nSpeed: 30 ft.\n"


@pytest.mark.parametrize(
    "lines",
    [
        "Cleric Spells Prepared (5/4; save DC 13 + spell level; CL 5): 0—light; 1st—bless (2), "
        "doom* (DC 15).\n*Domain spell. Domains: Death and War.",
        "Cleric Spells Prepared (CL 5th):\n1st—bless (2), doomD (DC 15)\n0—light\n"
        "D: Domain spell. Domains: Death, War",
        "Spells Prepared (CL 5th; concentration +8)\n\n1st—bless (2), doomD (DC 15)\n\n"
        "0 (at will)—light\n\nD domain spell; Domains Death, War",
        "Cleric Spells Prepared (CL 5): 0-level: light; 1st level: bless x2,\ndoom (DC 15)\n"
        "Domains: Death, War",
    ],
)
def test_prepared_spells_are_read_in_every_layout(lines):
    sheet = read_stat_blocks(BLOCK + lines)[0].sheet
    prepared = {read_listed(name).key: count for name, count in sheet.prepared.items()}
    assert prepared == {"light": 1, "bless": 2, "doom": 1}
    assert (sheet.domains, list(sheet.spell_dcs.values())) == (("death", "war"), [15])


@pytest.mark.parametrize(
    "text",
    [
        "(5/7/4; save DC 13 + spell level): 0—daze; 1st—sleep; 2nd—invisibility, greater.",
        "(CL 4th) 2nd (4/day)—greater invisibility 1st (7/day)—sleep 0 (5/day)—daze",
    ],
)
def test_known_spells_come_with_their_slots(text):
    spells = read_spell_list(text)
    assert (set(spells.counts), spells.per_day) == (
        {"daze", "sleep", "greater invisibility"},
        (5, 7, 4),
    )


@pytest.mark.parametrize(
    "text",
    [
        "At will—blur (self only); 3/day—fear (DC 16), and web. Caster level 9th. DCs are by Cha.",
        "(CL 9th; concentration +11)\nConstant—blur (self only)\n3/day—fear (DC 16), web",
        "blur (self only), fear 3/day (DC 16), web (3/day), caster level 9",
    ],
)
def test_spell_like_abilities_are_read_and_written_back(text):
    abilities = read_spell_like(text)
    assert abilities == (
        SpellLike("blur", None, None, 9, self_only=True),
        SpellLike("fear", 3, 16, 9),
        SpellLike("web", 3, None, 9),
    )
    assert read_spell_like(write_spell_like(abilities)) == abilities

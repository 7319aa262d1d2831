import pytest

from tests.support.battle import real_data
from tracker.errors import Refused
from tracker.importers.spell_list import read_spell_list
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.times import read_casting_time
from tracker.srd.spells import shipped_spells

CLEAN = 'name,level,casting_time\nZap,"Bard 1, Cleric 2",1 round\n'


@pytest.fixture(scope="module")
def published():
    text = real_data("spells.csv").read_text(encoding="utf-8")
    return read_spell_list(text, lambda name: shipped_spells().get(spell_key(name))).spells


def test_every_published_casting_time_is_understood_unless_it_is_see_text(published):
    assert len(published) == 699
    assert {it.time.lower() for it in published if not read_casting_time(it.time)} == {"see text"}


def test_a_published_list_agrees_with_the_shipped_figures_and_loses_none(published):
    def read(spell):
        return (
            spell.name.lower(),
            spell.damage,
            spell.effect,
            figures.area_of(spell, 12),
            figures.duration_of(spell.duration, 12),
            figures.traits_of(spell).throw,
            figures.traits_of(spell).resistible,
            figures.traits_of(spell).dismissible,
            behaviour_of(spell).applied,
            behaviour_of(spell).left,
            figures.range_of(spell, 12),
            read_casting_time(spell.time),
            [figures.level_for(spell, each) for each in ("wizard", "cleric", "druid")],
        )[1:]

    listed = {spell_key(each.name): each for each in published}
    assert {key: read(listed[key]) for key in shipped_spells()} == {
        key: read(spell) for key, spell in shipped_spells().items()
    }


def test_an_imported_list_is_saved_and_asks_for_what_it_lacks(play):
    play("""
        add Ran $mage $metamagic
        spells import $data/spells.csv => spells#=699
        save $tmp/list.encounter
        open $tmp/list.encounter
        Ran plan "tiny hut" extend => rounds=5
        Ran plan "Invisibility, Greater" extend => gold=25
        Ran plan "legend lore" extend => refused time=
        Ran plan eclipse extend => refused level=
        Ran plan fireball empower => does~10d6
    """)


@pytest.mark.parametrize(
    "text",
    [
        "Spell Name;Level;Casting Time\r\nZap;Bard 1, Cleric 2;1 round\r\n;;\r\n",
        "My spells\n\nNAME\tlevel\ttime\n Zap \tBard 1,\xa0Cleric 2\t1 round",
        'name, level, casting time, page\nZap, "Bard 1, Cleric 2", 1 round, 12\n',
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    assert read_spell_list(text) == read_spell_list(CLEAN)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Zap,1,1 round", "header row"),
        ("name,level\n", "no spell"),
        ("name,level,time\nZap,Bard 1, Cleric 2,1 round", "Line 2 has more cells"),
        ('name,level\n"Zap,1\nPow,2', "cannot be read"),
        ("name,level,level\nZap,1,2", "two columns"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refused, match=reason):
        read_spell_list(text)


def test_a_bad_row_is_left_out_and_named():
    spells, doubts = read_spell_list("name,damage\nZap,2d6 fire\nPow,lots\nEnd of list")
    assert [spell.name for spell in spells] == ["Zap"]
    assert [doubt[:6] for doubt in doubts] == ["Line 3", "Line 4"]


@pytest.mark.parametrize("name", ["Total", "TOTALS:", "Grand total", "Sum of levels", "2 spells"])
def test_a_row_of_totals_is_left_out_and_named(name):
    spells, doubts = read_spell_list(f"name,level\nZap,1\nTotal Recall,2\n{name},3")
    assert [spell.name for spell in spells] == ["Zap", "Total Recall"]
    assert doubts == [f"Line 4 is left out. “{name}” sums up other rows, and is no spell."]


@pytest.mark.parametrize("level", ["2.0", "2,00", "'2", "Wizard 2.0", "02"])
def test_a_level_is_whole_however_a_spreadsheet_wrote_it(level):
    (spell,) = read_spell_list(f"name;level\nZap;{level}").spells
    assert figures.level_for(spell, "wizard") == 2


def test_a_level_that_cannot_be_read_is_named_on_import_and_not_when_it_is_cast():
    spells, doubts = read_spell_list("name,level\nZap,1\nPow,2.5")
    assert len(spells) == 1
    assert "“2.5” is no level" in doubts[0]


def test_a_name_and_a_note_stay_as_typed_and_variants_work(play, tmp_path):
    (tmp_path / "own.csv").write_text(
        "name,level,time,range,damage,variants,notes\n"
        "Zap 2.0,2.0,1 action,close,3,undead: 9,Scroll № 1.0\n"
        "Hex № 9,1,1 action,close,1,,\n",
        encoding="utf-8",
    )
    play("""
        spells import $tmp/own.csv
        spell "zap 2.0" => name="Zap 2.0" level=2 notes="Scroll № 1.0"
        add Ran at=A1 class="wizard 3" prepared="Zap 2.0, 2 Hex № 9"
        add Bones at=C1 type=undead hp=20
        show Ran => spells_left="Hex № 9,Zap 2.0"
        Ran cast "Zap 2.0" Bones
        show Bones => hp=11
        Ran cast "Zap 2.0" Bones => refused
    """)

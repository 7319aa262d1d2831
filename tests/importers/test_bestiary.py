import pytest

from tracker.canvas.icons import outline
from tracker.importers import build_bestiary
from tracker.importers.bestiary import search, shipped
from tracker.importers.stat_blocks import summary
from tracker.locate import resource
from tracker.model.sheet import Sheet


def names(query):
    return [sheet.name for sheet in search(shipped().values(), query)]


def test_the_built_bestiary_is_up_to_date_with_its_text():
    assert resource("bestiary.json").read_bytes() == build_bestiary.built()


def test_every_icon_exists(qapp):
    assert not any(outline(sheet.icon).isEmpty() for sheet in shipped().values())


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("ogre", (29, 16, 8, 16, 8, "2d8+7")),
        ("goblin", (5, 15, 12, 14, 2, "1d6")),
        ("orc", (5, 13, 10, 13, 4, "2d4+4")),
        ("troll", (63, 16, 11, 14, 9, "1d6+6")),
        ("hill giant", (102, 20, 8, 20, 16, "2d8+10")),
        ("kobold", (4, 15, 12, 14, 1, "1d6-1")),
    ],
)
def test_creatures_have_their_published_figures(name, figures):
    keys = "hp", "ac", "touch", "flat_footed", "first_attack_bonus", "first_attack_damage"
    assert tuple(summary(shipped()[name])[key] for key in keys) == figures


def test_search_puts_the_exact_name_first():
    assert names("WOLF")[:3] == ["Wolf", "Wolf Skeleton", "Dire Wolf"]
    assert names("gob")[:2] == ["Goblin", "Hobgoblin"]
    assert len(names("")) == len(shipped())


def test_search_takes_type_size_and_challenge_rating():
    assert names("undead cr 1/2") == ["Human Commoner Zombie", "Kobold Zombie"]
    assert names("large undead 4-5") == [
        "Chimera Skeleton",
        "Ettin Skeleton",
        "Minotaur Zombie",
        "Wyvern Zombie",
    ]
    assert names("huge giant cr12+") == ["Storm Giant"]
    assert names("(") == names("1/0") == []


def test_search_finds_a_number_in_a_name_and_skips_sheets_with_no_rating():
    guard = Sheet(name="Guard 3")
    assert search([guard], "guard 3") == [guard]
    assert search([guard], "cr 3") == []

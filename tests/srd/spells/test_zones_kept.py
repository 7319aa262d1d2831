"""Whatever a spell puts on the map survives a save, goes with an undo, and keeps its secrets."""

import re

import pytest

from tests.srd.spells.test_spell_battles import STAGE, battles
from tests.support.battle import Battle
from tests.support.sharing import players_data, players_log
from tracker.model.zone import SpellArea
from tracker.rules.vocabulary.entries import row_named

MODULES = ("barriers", "cages", "clouds", "earth", "glyphs", "hands", "snares", "walls", "winds")
BATTLES = [
    pytest.param(key, script, id=title)
    for title, key, script in battles()
    if row_named(key).module in (*MODULES, "summons", "teleports")
]


@pytest.mark.parametrize(("key", "script"), BATTLES)
def test_a_battle_goes_the_same_when_it_is_reopened_after_each_casting(tmp_path, key, script):
    reopen = "\\g<0>\nsave $tmp/kept.encounter\nopen $tmp/kept.encounter"
    battle = Battle(tmp_path)
    battle(re.sub(r"^Wiz (cast|finish) (?!.*=>).*$", reopen, script, flags=re.MULTILINE))


@pytest.mark.parametrize(("key", "script"), BATTLES)
def test_undo_takes_it_all_back(tmp_path, key, script):
    battle = Battle(tmp_path)
    battle(STAGE)
    game = battle.game
    before, position = dict(game.fight.records()), game.copy.position
    battle(script.removeprefix(STAGE))
    while game.copy.position > position:
        game.undo()
    assert dict(game.fight.records()) == before


@pytest.mark.parametrize(
    ("spell", "aim"),
    [
        ("wall of fire", "M3 M8"),
        ("wall of stone", "M3 M8"),
        ("cloudkill", "M15"),
        ("spiritual weapon", "Tor"),
        ("grasping hand", "Tor"),
        ("forcecage", "M8"),
        ("prismatic wall", "M3 M8"),
        ("whirlwind", "E6"),
        ("maze", "Tor"),
    ],
)
def test_players_are_not_told_the_name_of_a_foes_spell(tmp_path, spell, aim):
    battle = Battle(tmp_path)
    battle(f'{STAGE}\nstart alert\nforce Hob cast "{spell}" {aim} cl=17 dc=40' + "\nnext" * 5)
    words = re.sub(r"look='\w+'", "", str(players_data(battle.game)))
    assert spell not in (words + players_log(battle.game, tmp_path)).lower()


@pytest.mark.parametrize(
    ("spell", "aim"),
    [
        ("glyph of warding", "P11"),
        ("symbol of death", "P10 choice=touched"),
        ("spike stones", "X20"),
        ("wall of force", "M3 M8"),
        ("mage's faithful hound", "X20"),
    ],
)
def test_what_cannot_be_seen_changes_nothing_on_the_players_map(tmp_path, spell, aim):
    battle = Battle(tmp_path)
    battle(f"{STAGE}\nHob set hidden=yes")
    before = players_data(battle.game)
    battle(f'Hob set hidden=no\nforce Hob cast "{spell}" {aim} time="1 action" cl=9')
    battle("Hob set hidden=yes")
    assert battle.game.fight.count(SpellArea) == 1
    assert set(players_data(battle.game)[1]) == set(before[1])


def test_a_glyph_is_found_and_disabled_as_a_trap(tmp_path):
    Battle(tmp_path)(f"""{STAGE}
        Hob place G8
        force Hob cast "explosive runes" F7 cl=5
        Tor set skills="search 10, disable device 10"
        dice 17
        Tor search F7 => log~nothing
        dice 18 18
        Tor search F7 => log~"a trap (magic)"
        Tor disable F7
        areas => areas#=0
    """)

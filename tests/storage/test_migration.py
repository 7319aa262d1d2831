"""Spells that are running in a file of format 1 behave as today's entries do."""

from pathlib import Path

import pytest

from tests.support.battle import Battle
from tracker.game.game import Game
from tracker.model.effect import Effect
from tracker.model.zone import SpellArea

HERE = Path(__file__).parent / "format_1"


@pytest.fixture
def old(tmp_path):
    game = Game(seed=1)
    game.open(HERE / "running.encounter")
    return Battle(tmp_path, game), game


def what_runs(game):
    fight = game.fight
    effects = {
        (fight.creature(it.on).name, it.name): (
            set(it.flags),
            it.features,
            set(it.modifiers),
            it.until,
            bool(it.zone),
            it.origin and it.origin.caster_level,
        )
        for it in fight.all(Effect)
        if not it.quiet and it.name != "web"
    }
    zones = [(it.origin.spell, it.centre, it.height, it.strikes) for it in fight.all(SpellArea)]
    return effects, zones


def test_effects_and_zones_equal_those_of_the_same_script_played_today(old, tmp_path):
    today = Game(seed=1)  # A natural 20 would throw off the hold person.
    Battle(tmp_path, today)((HERE / "running.txt").read_text().partition("save running")[0])
    effects, zones = what_runs(today)
    found, old_zones = what_runs(old[1])
    assert {key: effects[key] for key in found if key in effects} == {
        key: each for key, each in found.items() if key[1] != "web"
    }
    assert old_zones == zones


def test_they_are_capped_stop_missiles_and_end_with_their_casting(old):
    old[0]("""
        show Tor => speed=40
        show Bob => speed=40
        odds Shade Tor => ac=19
        Foe cast "magic missile" Wiz
        Foe cast "magic missile" Bob
        show Wiz => hp=60
        Gar place P10
        show Gar => conditions+=entangled
        Wiz dismiss web
        show Gar => conditions-=entangled
        Wiz cast "dispel magic" Hob
        show Hob => conditions-=paralyzed
    """)


def test_the_history_is_migrated_too_and_a_second_opening_changes_nothing(old, tmp_path):
    play, game = old
    records, steps = game.fight.records(), game.copy.position
    assert not game.copy.modified
    for _ in range(steps):
        game.undo()
    for _ in range(steps):
        game.redo()
    assert game.fight.records() == records
    play("redo\nsave $tmp/new.encounter")
    records = game.fight.records()
    assert all(it.origin for it in game.fight.all(Effect) if it.name == "mage armor")
    game.open(tmp_path / "new.encounter")
    assert game.fight.records() == records


def test_a_stored_copy_of_a_spell_gets_todays_mechanics_unless_the_gm_changed_them(old):
    old[0]("""
        spell sleep => range=long effect= applied=fully
        spell bless => effect="+5 damage"
    """)

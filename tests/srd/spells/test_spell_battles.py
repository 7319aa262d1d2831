"""Plays the battles in the `.spells` files beside this one.

A battle is a line `== SPELL` or `== SPELL: what it shows`, then a script. It must pass, and must
fail once casting that spell does nothing. It begins with STAGE, unless its first line is `new`.
"""

from functools import cache
from pathlib import Path

import pytest

from tests.support.battle import Battle
from tracker.game.catalog import load_rules
from tracker.rules.casting import resolution
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.vocabulary.entries import ENTRIES, entry_named, row_named, spell_key
from tracker.srd.spells import shipped_spells

STAGE = """
    react all never
    add Wiz at=E5 init=20 side=party hp=40 ac=12 dex=14 int=18 bab=5 caster="wizard 17"
    add Tor at=E6 init=15 $fighter
    add Gar at=F5 init=10 $grunt hp=100 hd=4d8
    add Hob at=P10 init=5 $grunt hp=100 hd=4d8
"""


@cache
def battles():
    found = []
    for path in sorted(Path(__file__).parent.glob("*.spells")):
        for battle in f"\n{path.read_text(encoding='utf-8')}".split("\n== ")[1:]:
            title, _, script = battle.partition("\n")
            staged = script if script.startswith("new") else STAGE + script
            found.append((title, spell_key(title.partition(":")[0]), staged))
    return found


@pytest.mark.parametrize(("key", "script"), [pytest.param(*b[1:], id=b[0]) for b in battles()])
def test_a_battle_passes_and_needs_its_spell(tmp_path, monkeypatch, key, script):
    Battle(tmp_path)(script)
    take_effect = resolution.take_effect

    def all_but_this_one(impact, *rest):
        if key != spell_key(impact.origin.spell.name) and f"by {key}" not in impact.traits.words:
            take_effect(impact, *rest)

    monkeypatch.setattr(resolution, "take_effect", all_but_this_one)
    try:
        Battle(tmp_path)(script)
    except (AssertionError, pytest.fail.Exception):
        return
    pytest.fail(f"The battle also passes when {key} does nothing.")


def test_every_spell_with_behaviour_has_an_entry_and_a_battle():
    load_rules()
    applied = {
        key for key, spell in shipped_spells().items() if behaviour_of(spell).applied != "no"
    }
    assert [
        key for key in applied if behaviour_of(shipped_spells()[key]) is not entry_named(key)
    ] == []
    assert sorted(applied - {key for _, key, _ in battles()}) == []
    assert [key for key in ENTRIES if not row_named(key)] == []

"""What holds for every shipped spell: its figures, and what metamagic does to it."""

import json
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.srd.spells.test_spell_battles import STAGE, battles
from tests.support.battle import Battle, real_data
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.spell import Aim, Origin, Recipe, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.resolution import Blast
from tracker.rules.casting.summary import idle_reason, payoff
from tracker.rules.casting.targets import needs
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.srd.spells import shipped_spells


@pytest.fixture(scope="module")
def core():
    lines = real_data("srd/spells.jsonl").read_text(encoding="utf-8").splitlines()
    return {spell_key(it["name"]): it for it in map(json.loads, lines) if it["set"] == "core"}


def test_all_606_core_spells_ship_each_with_a_line_of_its_own(core):
    assert len(core) == 606
    assert sorted(core.keys() ^ shipped_spells().keys()) == []
    notes = {key: spell.notes for key, spell in shipped_spells().items()}
    assert [key for key, text in notes.items() if not text] == []
    printed = {key: f"{it.get('short_description')} {it['text']}" for key, it in core.items()}
    assert [key for key, text in notes.items() if text in printed[key]] == []


def test_their_levels_schools_and_components_are_the_printed_ones(core):
    """The other figures are compared where the published list is imported."""

    def read(spell):
        traits = figures.traits_of(spell)
        return figures.levels(spell), traits.school, {"v", "s"} & set(traits.components)

    differing = {}
    for key, spell in shipped_spells().items():
        row = core[key]
        parts = row.get("components", spell.components)
        book = Spell(name=key, level=row["level"], school=row["school"], components=parts)
        if read(book) != read(spell):
            differing[key] = read(spell), read(book)
    assert differing == {}


@pytest.fixture
def stage(tmp_path):
    game = Game(seed=1)
    Battle(tmp_path, game)(f"new 60x60\n{STAGE}")
    names = {it.name: it.id for it in game.fight.records().values() if hasattr(it, "side")}
    return game, names


def test_every_augment_that_is_offered_states_its_payoff(stage):
    game, ids = stage
    caster, silent = profile(game.fight, ids["Wiz"]), []
    for spell in shipped_spells().values():
        plain = Recipe(spell)
        before = origin_of(game.fight, caster, plain)
        feats = ("empower", "maximize", "extend", "enlarge", "widen")
        recipes = {
            feat: replace(plain, added=(feat,))
            for feat in feats
            if not idle_reason(before, METAMAGIC[feat])
        }
        recipes["heighten"] = replace(plain, heighten=before.level + 1)
        if not figures.traits_of(spell).no_save:
            recipes["focus"] = replace(plain, focus=1)
        if not figures.traits_of(spell).irresistible:
            recipes["penetration"] = replace(plain, penetration=1)
        silent += (
            (spell.name, feat)
            for feat, recipe in recipes.items()
            if not payoff(before, origin_of(game.fight, caster, recipe))
        )
    assert silent == []


def test_a_spell_that_rolls_dice_in_its_battle_can_be_empowered(tmp_path, monkeypatch):
    roll, rolled = Impact.roll, set()

    def noted(impact, dice, purpose):
        if dice.count and impact.origin.kind == "spell" and impact.origin.caster:
            rolled.add(Origin(impact.origin.spell, caster_level=20, choice=impact.origin.choice))
        return roll(impact, dice, purpose)

    monkeypatch.setattr(Impact, "roll", noted)
    for _, key, script in battles():
        if idle_reason(Origin(shipped_spells()[key], caster_level=20), METAMAGIC["empower"]):
            with suppress(AssertionError):  # The battle has a test of its own.
                Battle(tmp_path)(script)
    barred = {it.spell.name for it in rolled if idle_reason(it, METAMAGIC["empower"])}
    assert not barred, str(barred)


def what_it_leaves(game, ids, spell, *feats):
    """The rounds and the squares of all that one casting leaves, on a foe that fails its save."""
    fight, start = game.fight, game.copy.position
    choice = next(iter(behaviour_of(spell).choices), "")
    origin = origin_of(
        fight, profile(fight, ids["Wiz"]), Recipe(spell, feats, dc=99, choice=choice)
    )
    aim = {
        "targets": Aim((ids["Tor" if figures.traits_of(spell).harmless else "Gar"],)),
        "template": Aim(point=(6, 5)),
        "wall": Aim(point=(9, 9), origin=Square(9, 3)),
    }.get(needs(origin), Aim())
    with suppress(Refused):
        game.act(Blast(origin=origin, aim=aim))
    left = [it for it in (*fight.all(Effect), *fight.all(SpellArea)) if it.origin]
    rounds = sum(it.ends.round for it in left if it.ends)
    rounds *= any(it.ends and it.origin.id for it in left) or "see text" in spell.duration
    squares = sum(len(it.squares) for it in left if isinstance(it, SpellArea))
    squares *= squares < 3000  # More fills the map.
    while game.copy.position > start:
        game.undo()
    return rounds, squares


def test_extend_and_widen_change_what_a_spell_leaves(stage):
    unchanged, changed = [], 0
    for spell in shipped_spells().values():
        origin = Origin(spell, caster_level=17)
        feats = [feat for feat in ("extend", "widen") if not idle_reason(origin, METAMAGIC[feat])]
        if not feats or behaviour_of(spell).applied == "no":
            continue
        plain, more = what_it_leaves(*stage, spell), what_it_leaves(*stage, spell, *feats)
        for feat, was, now in zip(("extend", "widen"), plain, more, strict=True):
            if feat in feats and was and now:
                changed += now > was
                unchanged += [(spell.name, feat)] * (now <= was)
    assert unchanged == []
    assert changed > 100

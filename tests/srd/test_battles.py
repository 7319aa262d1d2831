"""Plays the battles in every `.battles` file under tests/.

A battle is a line `== FEATURE` or `== FEATURE: what it shows`, then a script. It must pass, and
must fail once that feature does nothing. Several features, joined by ` + `, are each taken away in
turn. A script that adds nobody named Tor or Gar may begin `duel [TOR'S KEYS] [| GAR'S KEYS]`.
"""

import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from tests.support.battle import Battle
from tracker.game.catalog import load_rules
from tracker.rules.features import FEATURES, key_of

TESTS = Path(__file__).parents[1]
DUEL = "add Tor at=E5 init=20 $fighter {}\nadd Gar at=F5 init=10 $grunt {}\nstart alert"


@cache
def battles():
    found = []
    for path in sorted(TESTS.rglob("*.battles")):
        for battle in f"\n{path.read_text(encoding='utf-8')}".split("\n== ")[1:]:
            title, *lines = battle.splitlines()
            names = title.partition(":")[0].split(" + ")
            found.append((title, names, "\n".join(map(spelled_out, lines))))
    return found


def spelled_out(line):
    word, _, keys = line.partition(" ")
    return DUEL.format(*keys.partition("|")[::2]) if word == "duel" else line


def forget_what_was_read():
    """Whatever remembers parsed text does so in a bounded cache."""
    for name, module in list(sys.modules.items()):
        for thing in vars(module).values() if name.startswith("tracker.") else ():
            if type(thing).__name__ == "_lru_cache_wrapper" and thing.cache_info().maxsize:
                thing.cache_clear()


@contextmanager
def without(feature):
    keys = feature.known_by()
    for key in keys:
        del FEATURES[key]
    forget_what_was_read()
    try:
        yield
    finally:
        for key in keys:
            FEATURES.add(key, feature, *feature.tags())
        forget_what_was_read()


@pytest.mark.parametrize(
    ("names", "script"), [pytest.param(*rest, id=title) for title, *rest in battles()]
)
def test_a_battle_passes_and_needs_its_feature(tmp_path, names, script):
    Battle(tmp_path)(script)
    for name in names:
        with without(FEATURES[key_of(name)]):
            try:
                Battle(tmp_path)(script)
            except (AssertionError, pytest.fail.Exception):
                continue
        pytest.fail(f"The battle also passes without {name}.")


def test_every_applied_feature_has_a_battle():
    load_rules()
    shown = {FEATURES.get(key_of(name)) for _, names, _ in battles() for name in names}
    applied = {each for each in FEATURES.values() if each.standing == "applied"}
    # What lasts of a spell is shown by the spell's own battle.
    assert sorted(each.name for each in applied - shown if each.kind != "effect") == []


def test_nothing_with_behaviour_is_called_anything_but_applied():
    load_rules()
    idle = (each for each in FEATURES.values() if each.standing in ("no bearing", "left"))
    assert [each.name for each in idle if each.flags or each.modifiers or each.grants] == []

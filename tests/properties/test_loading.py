"""No result depends on which entries have been loaded."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.properties.reopened import seen
from tests.support.battle import Battle
from tests.support.cast import scenes
from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.commands.shell import Shell
from tracker.errors import Refused
from tracker.game.catalog import load_rules
from tracker.game.game import Game
from tracker.index import INDEX
from tracker.model.creature import Creature

CHECKOUT = Path(__file__).parents[2]


def python(*arguments, text=""):
    command = [sys.executable, "-X", "utf8", *arguments]
    done = subprocess.run(command, input=text, cwd=CHECKOUT, capture_output=True, encoding="utf-8")
    assert not done.returncode, done.stderr
    return done.stdout


def test_the_index_is_current():
    written = python("-c", "from tests.index import text; print(text(), end='')").splitlines()
    assert INDEX.read_text("utf-8").splitlines() == written, "Run: python -m tests.index"


def saved_part_way(lines, stop, file):
    game = Game(seed=1)
    shell = Shell(game)
    for line in ("new 30x30", "react all offer", *lines[:stop]):
        with suppress(Refused):
            shell.run(line)
    names = [f'show "{each.name}"' for each in game.fight.all(Creature)]
    game.copy.save(file)
    game.close()
    return str(file), [*lines[stop:], *names]


def assert_the_same_with_nothing_loaded(fights):
    load_rules()
    cold = json.loads(python("-m", "tests.properties.reopened", text=json.dumps(fights)))
    for (file, lines), found in zip(fights, cold, strict=True):
        for without, loaded in zip(found, seen(file, lines), strict=True):
            assert without == loaded, (file, lines)


def test_battles_go_the_same_with_nothing_loaded_as_with_everything(tmp_path):
    battles, fights = Random(1).sample(scenes(), len(scenes())), []
    for seed in seeds(20):
        lines = battles[seed % len(battles)]
        stop = Random(seed).randint(0, len(lines))
        fights.append(saved_part_way(lines, stop, tmp_path / f"{seed}.encounter"))
    assert_the_same_with_nothing_loaded(fights)


def test_random_fights_go_the_same_with_nothing_loaded_as_with_everything(tmp_path):
    fights = []
    for seed in seeds(6):
        player = RandomPlayer(Game(seed=1), seed)
        player.set_up()
        for _ in range(80):
            player.play()
        stop = Random(seed).randint(0, len(player.script))
        fights.append(saved_part_way(player.script, stop, tmp_path / f"{seed}.encounter"))
    assert_the_same_with_nothing_loaded(fights)


def test_each_kind_of_stake_goes_the_same_with_nothing_loaded(tmp_path):
    opening = [
        "add Hero0 at=A1 side=party",
        "add Hero1 at=B2 side=party",
        "add Hero2 at=B1",
        "add Hero3 at=C1 side=guards",
        "start alert",
    ]
    relic, duel = 'prize "the Relic" holder=Hero1 visible', "cliche Hero2 Thief 2\nduel Hero0 Hero2"
    stakes = [
        'faction foes wants="The relic" front=guards',
        "ally party guards",
        relic,
        f'{relic}\nmethod "Ask about" tally skill=search dc=14 needs=2',
        f"{relic}\nendgame hold rounds=1 known",
        f"{relic}\nendgame clock rounds=1 known",
        'progression foes "More of them come" round=2',
        'person Hero2 goal="Live" attitude=friendly',
        f'cliche Hero0 "Guard captain" 3\n{duel}',
    ]
    fights = []
    for number, stake in enumerate(stakes):
        lines = [*opening, *stake.splitlines()]
        Battle(tmp_path)("\n".join(lines))
        file = tmp_path / f"{number}.encounter"
        fights.append(saved_part_way([*lines, *["next"] * 6, "stakes"], len(lines), file))
    assert_the_same_with_nothing_loaded(fights)


def test_an_entry_is_loaded_only_for_a_fight_that_has_it():
    program = """
import sys
from tracker.commands.shell import Shell
from tracker.game.catalog import load_common
from tracker.game.game import Game

load_common()
shell = Shell(Game(seed=1))
for line in "add orc at=A1", "add wolf at=B1", "start", "next", 'Orc set feats="Spring Attack"':
    print("tracker.srd.feats.spring_attack" in sys.modules)
    shell.run(line)
print("tracker.srd.feats.spring_attack" in sys.modules)
"""
    assert python("-c", program).split() == [*["False"] * 5, "True"]

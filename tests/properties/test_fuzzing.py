"""Whatever is typed or opened is done or refused: no fault, and no hang."""

import json
import random
import time
from contextlib import contextmanager, suppress

import msgspec

from tests.storage.test_damaged_files import encoded, forge
from tests.support.player import RandomPlayer
from tests.support.soak import FIRST, seeds
from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS
from tracker.commands.words import quoted, split
from tracker.engine.action import ACTIONS
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.model.dice import read_dice
from tracker.projection.feed import Feed
from tracker.projection.stop import stop_overlays

JUNK = [
    *" \t\"'“”#=,:*-+\\%{}()/d0\0\ud800",
    *("", "{0}", "−", "½", "²", "٣", "İ", "ß", "龍", "\u202e", "9" * 40, "-999999", "1000000"),
    *("A0", "ZZZZ9", "SF500", "A1:", "1000d1000", "0d0", "all", "force", "not", "x=y", "at="),
]
ODDITIES = [
    *(None, True, -1, 0, 10**6, -(10**30), 10**30, 1e308, "", "c2", "zzz", "board"),
    *([], [0, 0], [10**6, -7], ["zzz"], [[]], [{}], {}, {"zzz": 1}),
]


@contextmanager
def promptly(what):
    """By the processor's clock, since a busy machine is no hang."""
    start = time.process_time()
    yield
    assert time.process_time() - start < 5, what


def under_way(seed, commands):
    player = RandomPlayer(Game(seed=seed), seed)
    player.set_up()
    for _ in range(commands):
        player.play()
    return player


def mangled(text, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(text) + 1)
        text = text[:at] + dice.choice(JUNK) + text[at + dice.choice([0, 0, 1, 4]) :]
    return text


def test_mangled_commands_are_done_or_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {word for word, builtin in COMMANDS.items() if "FILE" in builtin.usage}
    verbs = sorted({*ACTIONS, *COMMANDS, *CREATURE_COMMANDS} - files)
    accepted = 0
    for seed in seeds(8):
        player, dice = under_way(seed, 10), random.Random(seed)
        for number in range(150):
            if number % 10 == 0:
                player.play()
            words = player.suggestion().split(" ")
            at = dice.randrange(len(words))
            key = words[at].strip('"').partition("=")[0]
            swaps = [dice.choice(JUNK), dice.choice(verbs), f"{key}={dice.choice(JUNK)}"]
            words[at] = dice.choice([*swaps, mangled(words[at], dice)])
            line, before = (
                "force " * (dice.random() < 0.3) + " ".join(words),
                player.fight.records(),
            )
            with promptly((seed, line)):
                refusal = player.run(line)
            accepted += not refusal
            assert not refusal or player.fight.records() == before, (seed, line)
    assert accepted > seed - FIRST


def test_any_text_is_one_word_when_quoted():
    for seed in seeds(500):
        text = mangled("Orc", random.Random(seed)).replace("\ud800", "")
        assert [word.text for word in split(quoted(text))] == [text]


def test_mangled_dice_are_read_as_they_print_or_refused():
    read = 0
    for seed in seeds(3000):
        dice = random.Random(seed)
        text = mangled(dice.choice(["2d6+3", "d20", "d%", "7", "10d10 − 4", "1000d1000"]), dice)
        with promptly(text), suppress(Refused):
            roll = read_dice(text)
            assert read_dice(str(roll)) == roll
            read += 1
    assert read > (seed - FIRST) / 100


def with_an_oddity(data, dice):
    """One value replaced, at any depth."""
    if not isinstance(data, dict | list) or not data or dice.random() < 0.2:
        return dice.choice(ODDITIES)
    place = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[place] = with_an_oddity(data[place], dice)
    return data


def test_a_file_with_an_odd_value_is_refused_or_plays_on(tmp_path):
    path, opened = tmp_path / "odd.encounter", 0
    for seed in seeds(3):
        player, dice = under_way(seed, 40), random.Random(seed)
        game, records = player.game, player.fight.records()
        game.copy.save(path, overwrite=True)
        for _ in range(40):
            record = dice.choice(list(records.values()))
            data = json.loads(msgspec.json.encode(record))
            field = dice.choice(record.__struct_fields__)
            data[field] = with_an_oddity(data.get(field), dice)
            forge(path, encoded(records.values()) | {record.id: json.dumps(data).encode()})
            player.script = [f"# seed {seed}: {field} in {data}"]
            with promptly(player.script), suppress(Refused):
                game.open(path)
                opened += 1
                for players in (False, True):
                    Feed(game.fight, players=players).whole()
                    stop_overlays(game.fight, players=players)
                for _ in range(5):
                    player.play()
    assert opened > 3 * (seed - FIRST)

from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.player import RandomPlayer
from tests.support.soak import FIRST, seeds
from tracker.commands.shell import Shell
from tracker.errors import Cancelled
from tracker.game import pacing
from tracker.game.game import Game

COMMANDS_A_FIGHT = 100


class Impatient:
    """Runs every command on another thread, and cancels it when a countdown runs out."""

    def __init__(self, game):
        self.game, self.countdown, self.runs = game, -1, 0

    def progress(self, fraction):
        self.countdown -= self.countdown > 0
        if not self.countdown:
            raise Cancelled("Cancelled.")

    def run(self, title, work, since):
        self.runs += 1
        with self.game.lending(), ThreadPoolExecutor(1) as pool:
            return pool.submit(work, self.progress).result()

    def prepare(self, fight, progress):
        progress(None)


def twins(seed):
    game, twin = (Game(seed=seed, ask_for_dice=bool(seed % 2)) for _ in range(2))
    player, shell = RandomPlayer(game, seed), Shell(twin)
    player.set_up()
    for line in player.script:
        shell.run(line)
    return player, shell


def test_commands_that_are_begun_again_aside_or_cancelled_there_give_the_same_fight(monkeypatch):
    monkeypatch.setattr(pacing, "PATIENCE", 0)
    cancelled = 0
    for seed in seeds(4):
        (player, shell), dice = twins(seed), Random(seed)
        twin = shell.game
        aside = twin.aside = Impatient(twin)
        for _ in range(COMMANDS_A_FIGHT):
            line, before = player.play(), (twin.fight.records(), twin.copy.position)
            aside.countdown = dice.choice([1, 2, 3, 5, 10, 30])
            try:
                shell.run(line)
            except Cancelled:
                cancelled += 1
                assert (twin.fight.records(), twin.copy.position) == before, (seed, player.script)
                aside.countdown = -1
                shell.run(line)
            assert twin.fight.records() == player.game.fight.records(), (seed, player.script)
        assert twin.copy.log() == player.game.copy.log(), (seed, player.script)
    assert cancelled > 30 * (seed - FIRST)

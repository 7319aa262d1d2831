from random import Random

import pytest

from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.engine.fight import SETTLE
from tracker.engine.hook import HOOKS
from tracker.game.game import Game

COMMANDS_A_FIGHT = 120


def fought(seed):
    game = Game(seed=seed, ask_for_dice=bool(seed % 2))
    player = RandomPlayer(game, seed)
    player.set_up()
    for _ in range(COMMANDS_A_FIGHT):
        player.play()
    return player.script, game.fight.records(), game.copy.log()


def test_the_order_of_handlers_of_equal_rank_changes_no_fight(monkeypatch):
    for seed in seeds(5):
        before, chance = fought(seed), Random(seed)
        for hook in HOOKS:
            shuffled = sorted(hook.handlers, key=lambda h: (h.phase, h.precedence, chance.random()))
            monkeypatch.setattr(hook, "handlers", shuffled)
        assert fought(seed) == before, seed


def test_a_hook_with_phases_of_its_own_takes_no_handler_without_one():
    with pytest.raises(TypeError, match="Settling"):
        SETTLE.add(print)

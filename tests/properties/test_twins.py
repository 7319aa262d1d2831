from tests.support.player import RandomPlayer
from tests.support.soak import FIRST, seeds
from tracker.commands.shell import Shell
from tracker.game.game import Game

COMMANDS_A_FIGHT = 100


def test_a_twin_that_is_saved_and_reopened_at_every_question_stays_equal(tmp_path):
    path, reopened = tmp_path / "twin.encounter", 0
    for seed in seeds(4):
        game, twin = (Game(seed=seed, ask_for_dice=bool(seed % 2)) for _ in range(2))
        player, shell = RandomPlayer(game, seed), Shell(twin)
        player.set_up()
        for line in player.script:
            shell.run(line)
        for _ in range(COMMANDS_A_FIGHT):
            if twin.question:
                twin.copy.save(path, overwrite=True)
                twin.open(path)
                reopened += 1
            shell.run(player.play())
            assert twin.fight.records() == game.fight.records(), (seed, player.script)
        assert twin.copy.log() == game.copy.log(), (seed, player.script)
    assert reopened > 5 * (seed - FIRST)

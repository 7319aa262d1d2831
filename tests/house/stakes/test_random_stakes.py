from tests.properties.test_random_fights import play_and_check
from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.engine.action import ACTIONS
from tracker.game.game import Game
from tracker.house.stakes.custody import GIFT, gift
from tracker.house.stakes.knowledge import is_down, knows
from tracker.locate import resource
from tracker.model.stakes import PRIZE, Prize
from tracker.rules.creature.profile import profile

SHIP = resource("samples", "relic.txt").read_text(encoding="utf-8").splitlines()
MORE = ["endgame hold rounds=1 known", "endgame destroy rounds=1", "duel Kael Mira"]


class Schemer(RandomPlayer):
    """Plays on the ship, and makes half of its commands about the stakes."""

    def set_up(self):
        for line in [*SHIP, *MORE]:
            assert not self.run(line)

    def _choose(self):
        if self.dice.random() < 0.5:
            return super()._choose()
        ours = [k for _, k in sorted(ACTIONS.items()) if k.typed and ".stakes." in k.__module__]
        kind = self.dice.choice([k for k in ours if not k.verb.endswith("remove")])
        return self._action(kind), self.done, kind.verb

    def play(self):
        line, fight = super().play(), self.fight
        prize = fight.get(Prize, PRIZE)
        assert fight.records().get(GIFT) in (None, prize and gift(prize))
        if prize and prize.where.holder and not self.game.question:
            holder = profile(fight, prize.where.holder)
            assert knows(prize, holder.creature.side)
            assert not (is_down(holder) and holder.creature.at)
        return line


def test_random_schemes_keep_both_screens_true_and_undo_exactly():
    for seed in seeds(4):
        player = Schemer(Game(seed=seed), seed)
        try:
            play_and_check(player)
        except AssertionError as error:
            error.add_note("\n".join(player.script[len(SHIP) :]))
            raise

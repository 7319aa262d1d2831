from collections import Counter
from itertools import combinations

from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.engine.fight import Fight
from tracker.game.game import Game
from tracker.house.maneuvers.back_to_back import BACK_TO_BACK
from tracker.model.creature import Creature
from tracker.model.effect import Link
from tracker.model.encounter import Turn
from tracker.projection.feed import Feed
from tracker.rules.creature.naming import Names
from tracker.rules.creature.profile import profile
from tracker.rules.creature.relation import RELATIONS
from tracker.rules.features import FEATURES
from tracker.rules.space.ground import near
from tracker.rules.space.threat import adjacent, threatened_squares
from tracker.rules.turns.order import order

COMMANDS_A_FIGHT = 100


def assert_sound(fight):
    for record in fight.records().values():
        assert all(map(fight.exists, record.about())), record
    for link in fight.all(Link):
        assert RELATIONS[link.kind].holds(fight, link), link
    acting = fight.one(Turn).of
    assert not acting or fight.exists(acting)
    for creature in fight.all(Creature):
        reflexes = profile(fight, creature.id).having(FEATURES["combat reflexes"])
        assert 0 <= creature.opportunities_used <= (10 if reflexes else 1)
        assert creature.nonlethal >= 0
        group = {id for link in BACK_TO_BACK.links(fight, creature.id) for id in link.about()}
        for one, other in combinations(group, 2):
            assert adjacent(fight, profile(fight, one), profile(fight, other))
            assert BACK_TO_BACK.between(fight, one, other) or BACK_TO_BACK.between(
                fight, other, one
            )


def derived(fight):
    """What the indexes and remembered values say."""
    everyone = [profile(fight, creature.id) for creature in fight.all(Creature)]
    placed = [it for it in everyone if it.creature.at]
    return (
        order(fight),
        fight.view(Names).names,
        [(it.creature, it.sheet, it.effects, it.conditions) for it in everyone],
        [[other.id for other in near(fight, it.space, 2)] for it in placed],
        [threatened_squares(fight, it) for it in placed],
    )


class Screen:
    """What a window would hold after being sent each change."""

    def __init__(self, fight, *, players):
        self.feed = Feed(fight, players=players)
        self.items = dict(self.feed.whole().put)

    def follow(self, update):
        change = self.feed.update(update.changes)
        if change.reset:
            self.items.clear()
        for key in change.remove:
            del self.items[key]
        self.items |= change.put

    def assert_as_if_drawn_afresh(self, fight):
        if self.feed.held:
            return
        afresh = Screen(fight, players=self.feed.players)
        assert self.items == afresh.items
        assert self.feed.rows() == afresh.feed.rows()


def play_and_check(player):
    game = player.game
    player.set_up()
    screens = [Screen(game.fight, players=players) for players in (False, True)]
    game.listeners += [screen.follow for screen in screens]
    states = {game.copy.position: game.fight.records()}
    for number in range(COMMANDS_A_FIGHT):
        line = player.play()
        if line in ("undo", "redo"):
            assert game.fight.records() == states.get(game.copy.position, game.fight.records())
        states[game.copy.position] = game.fight.records()
        assert_sound(game.fight)
        if number % 5 == 0:
            afresh = Fight(game.copy.records().values())
            assert afresh.records() == game.fight.records()
            assert derived(afresh) == derived(game.fight)
            for screen in screens:
                screen.assert_as_if_drawn_afresh(afresh)
    assert player.run("go") is None and game.question is None
    game.listeners.clear()
    while game.copy.position > min(states):
        game.undo()
        assert game.fight.records() == states[game.copy.position]


def test_random_fights_end_keep_their_invariants_and_undo_exactly():
    done = Counter()
    for seed in seeds(6):
        player = RandomPlayer(Game(seed=seed), seed, done if seed % 2 else None)
        try:
            play_and_check(player)
        except AssertionError as error:
            error.add_note("\n".join([f"tracker run --seed {seed}:", *player.script]))
            raise


def test_random_players_come_to_use_every_action_and_reaction():
    done, taken = Counter(), Counter()
    for seed in range(300):
        player = RandomPlayer(Game(seed=seed), seed, done)
        player.taken = taken
        player.set_up()
        for _ in range(len(player.scene) + 10 if player.scene else COMMANDS_A_FIGHT):
            player.play()
            assert_sound(player.fight)
        if not player.unused():
            break
    assert not player.unused(), "Write a battle that uses each, or add to the player's PROPS."

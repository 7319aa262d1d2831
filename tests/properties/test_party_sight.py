"""What the party sees is written down piece by piece, and must be what a fresh look would find.

Otherwise the next edit of a foe, however secret, would make it appear or vanish.
"""

from collections import Counter

from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.engine.fight import Fight
from tracker.game.game import Game
from tracker.model.creature import Creature
from tracker.rules.creature.profile import profile
from tracker.rules.space import noticing
from tracker.rules.space.fog import look


def stale_records(game):
    fight = Fight(game.copy.records().values())
    mark = fight.mark()
    look(fight)
    for creature in fight.all(Creature):
        noticing._judge(fight, noticing._watchers(fight), profile(fight, creature.id))
    return fight.changes_since(mark)


def test_a_fresh_look_finds_what_the_party_is_recorded_to_see():
    done = Counter()
    for seed in seeds(6):
        game = Game(seed=seed)
        player = RandomPlayer(game, seed, done if seed % 2 else None)
        player.set_up()
        for line in ["room B2:D3", "fog sight 15", "light dark", "light candle B2"]:
            if player.dice.random() < 0.4:
                player.run(line)
        for _ in range(60):
            player.play()
            assert game.question or not stale_records(game), "\n".join(player.script)
        game.close()


def in_sight(play, name):
    assert not stale_records(play.game)
    return play.fight.in_sight(play.fight.creature(play.id(name)))


def test_a_gazer_goes_from_sight_as_the_only_hero_shuts_its_eyes(play):
    play("add Tor at=E5 $fighter\nadd Medusa at=H5\nTor eyes shut")
    assert not in_sight(play, "Medusa")
    play("Tor eyes open")
    assert in_sight(play, "Medusa")


def test_a_foe_in_its_own_smoke_goes_from_sight_as_the_hero_steps_away(play):
    play("""
        add Tor at=D5 $fighter init=1
        add Nightmare at=E5 init=20
        start alert
        Nightmare use smoke J5
    """)
    assert in_sight(play, "Nightmare")
    play("Tor place A5")
    assert not in_sight(play, "Nightmare")


def test_a_bat_on_a_hero_goes_from_sight_with_the_only_eyes_that_see_in_the_dark(play):
    play("""
        add Tor at=E5 $fighter
        add Dwarf side=party at=H5 qualities="darkvision 60 ft"
        add Bat at=A1
        Bat place E5
        light dark
    """)
    assert in_sight(play, "Bat")
    play("Dwarf -99")
    assert not in_sight(play, "Bat")

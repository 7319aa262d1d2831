from contextlib import suppress
from random import Random

import pytest

from tests.support.battle import Battle
from tests.support.soak import seeds
from tracker.display import scene
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.projection.feed import Feed


class Screen:
    """The items that a screen holds after applying each change that it is sent."""

    def __init__(self, game, players):
        self.game, self.feed = game, Feed(game.fight, players=players)
        self.last = self.feed.whole()
        self.items = dict(self.last.put)
        game.listeners.append(self._update)

    def _update(self, update):
        self.last = change = self.feed.update(update.changes)
        kept = {} if change.reset else self.items
        self.items = {key: kept[key] for key in kept.keys() - change.remove} | change.put

    def is_up_to_date(self):
        fresh = Feed(self.game.fight, players=self.feed.players)
        return (self.items, self.feed.rows()) == (fresh.whole().put, fresh.rows())


def map_edit(dice):
    def near(square):
        return Square(*(max(0, each + dice.randint(-3, 3)) for each in square))

    a = Square(dice.randint(11, 20), dice.randint(11, 20))
    b = near(a)
    return dice.choice(
        [
            *(f"{verb} {a} {b}" for verb in ("wall", "window", "low", "door", "erase")),
            *(f"{verb} {a}:{b}" for verb in ("room", "terrain difficult", "trap pit", "fog lift")),
            *(f"{verb} {a}:{b}" for verb in ("fog cover", "fog chart", "terrain clear")),
            *(f"portal {kind} {a}" for kind in ("open", "closed", "secret", "window")),
            *(f"{name} place {a}" for name in ("Tor", "Tor", "Tee", "Gar", "Ugg")),
            *(f"force {name} move {a}" for name in ("Tor", "Ugg")),
            *(f"trap {verb} {a}" for verb in ("reveal", "spring", "reset")),
            *(f"fog {mode}" for mode in ("sight 20", "sight 10", "hand", "off")),
            *(f"Gar {verb}" for verb in ("hide", "reveal")),
            f"label {a} Well",
            f"resize {dice.randint(18, 34)}x24",
            "undo",
            "next",
        ]
    )


def test_both_screens_keep_up_with_random_changes_to_the_map(tmp_path):
    for seed in seeds(3):
        play, dice, script = Battle(tmp_path), Random(seed), []
        play("add Tor at=O15 $fighter\nadd Tee at=Q17 $fighter\nadd Gar at=P16 $grunt")
        play("add Ugg at=R14 $giant\nreact all never\nfog sight 20\nstart alert")
        screens = [Screen(play.game, players) for players in (False, True)]
        for _ in range(100):
            script.append(map_edit(dice))
            with suppress(Refused):
                play.shell.run(script[-1])
            assert all(each.is_up_to_date() for each in screens), "\n".join(script)


@pytest.mark.parametrize("players", [False, True])
def test_a_step_sends_only_what_it_touched(play, players):
    play("add 40 Orc at=T20\nadd Tor at=B2 $fighter\nroom K2:P9\nterrain difficult A9:Z12")
    screen = Screen(play.game, players)
    play("Tor place C2")
    assert [item.square for item in screen.last.put.values()] == [(2, 1)]
    assert not screen.last.remove


def test_two_in_one_space_are_drawn_side_by_side_unless_one_is_a_secret(play):
    play("add Tor at=B2 $fighter\nadd Gar at=D2 $grunt\nGar place B2")
    screen = Screen(play.game, True)

    def places():
        tokens = (item for item in screen.items.values() if isinstance(item, scene.Token))
        return sorted((token.shared, token.slot) for token in tokens)

    assert places() == [(True, 0), (True, 1)]
    play("Gar hide")
    assert places() == [(False, 0)]


def test_a_move_that_ends_where_it_began_still_updates_the_row(play):
    play("add Tor at=C3 init=20 $fighter\nstart alert")
    screen = Screen(play.game, players=False)
    play("Tor move C4 C3")
    assert screen.feed.rows()[0].status == "Moved 10 ft"


@pytest.mark.parametrize(
    "changes",
    [
        ["light dark", "light torch C5", "light off C5"],
        ["light dark", "Lamp light torch", "Lamp place Z25", "Lamp place B2"],
        ["light dark", "light torch K5", "wall I1 I20"],
        ['force Lamp cast "fog cloud" E5 cl=5', "areas dismiss fog"],
    ],
)
def test_a_flank_is_redrawn_when_its_victim_can_see_more_or_less(duel, play, changes):
    others = "Lamp at=B2 init=1 $grunt", "Orc at=B5 init=2 $grunt size=large reach=10"
    duel(*others, tor="side=rebels")
    screens, flanked = [Screen(play.game, players) for players in (False, True)], set()
    for line in changes:
        play(line)
        assert all(screen.is_up_to_date() for screen in screens), line
        flanked.add(any(isinstance(it, scene.Link) for it in screens[0].items.values()))
    assert flanked == {True, False}

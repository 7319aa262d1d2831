"""The flood finds just the squares that the search for routes does."""

from random import Random

import pytest

from tracker.grid.squares import Square
from tracker.rules.creature.profile import profile
from tracker.rules.movement.routes import Going

CHANGES = [
    "wall {a} {b}",
    "wall {a} {near}",
    "wall {a} {near}",
    "paint deep water {a} {b} width=2",
    "paint lava {a} width=2",
    "paint rubble {a}:{near}",
    "paint raised {a} {near} width=3 feet=10",
    "paint chasm {a} width=3",
    "terrain difficult {a}:{near}",
    "prop stairs {a}",
    "prop table {a}",
    "add orc at={a}",
    "add ogre at={a}",
    "undo",
]


@pytest.mark.parametrize("size", ["medium", "large", "huge", "colossal"])
@pytest.mark.parametrize("seed", range(4))
def test_a_flood_reaches_what_routes_do_as_the_map_changes(play, seed, size):
    dice = Random(f"{seed}{size}")
    play(f"new 24 22\nadd Tor side=party at=J9 size={size}\nadd orc at=Q9\nOrc paralyzed")
    play("Tor blinded" if seed == 3 else "Tor -1")
    for line in dice.sample(CHANGES, len(CHANGES)):
        a, b = (Square(dice.randrange(1, 19), dice.randrange(1, 17)) for _ in "ab")
        play(line.format(a=a, b=b, near=Square(a.x + dice.randint(1, 3), a.y + dice.randint(0, 3))))
        mover, limit = profile(play.fight, play.id("Tor")), dice.choice([5, 30, 60, 160])
        flood = Going(play.fight, mover, odd=bool(seed % 2)).flood(limit)
        reach = Going(play.fight, mover, odd=bool(seed % 2)).search(limit).reach()
        for feet in (0, limit // 2, limit):
            assert set(flood.within(feet)) == {at for at, cost in reach.items() if cost <= feet}

"""Encounters of a given size, generated from a seed."""

import math
import random
from itertools import cycle, islice
from string import Template
from typing import NamedTuple

from tests.support.battle import CAST
from tracker.commands.shell import Shell
from tracker.game.game import Game
from tracker.grid.squares import Square, square_named
from tracker.model.battlefield import Door, Wall
from tracker.model.history import Step


class Size(NamedTuple):
    creatures: int
    width: int
    height: int
    segments: int
    steps: int


SIZES = {
    "table": Size(20, 40, 30, 200, 200),
    "war": Size(1_000, 200, 200, 5_000, 20_000),
    "limit": Size(4_900, 500, 500, 49_900, 200_000),
}

PARTY = ["$fighter", "$fighter", "$archer", "$pikeman", "$master", "$mage $metamagic"]
FOES = ["orc"] * 8 + ["goblin"] * 4 + ["wolf", "ogre", "ogre", "troll", "skeleton", "hill giant"]
ODD_SIZES = ["tiny", "huge", "gargantuan", "colossal"]
MELEE = 16
BLAST = 'blast burst 25 SQUARE damage="3d6 fire" save=reflex dc=15'
STAKES = """
faction Party wants="The relic" aims="get home"
faction Foes wants="The relic" opposes="get home"
prize "the Relic" holder=Hero1 gives="+1 luck attack" visible
method "Ask about" tally skill=search dc=14 needs=2
progression foes "More of them come" round=9
endgame clock rounds=60 known
person Hero2 goal="Live" attitude=friendly
cliche Hero0 "Guard captain" 3
"""
_ARENA = 7
"""Squares round the middle that have no walls, for the melee."""


def middle(size):
    return Square(size.width // 2, size.height // 2)


def scenery(size, dice):
    """Stretches of wall along the grid, some with doors, and curves that ignore it."""
    records, left = [], size.segments
    while left > 0:
        x, y = dice.randrange(size.width), dice.randrange(size.height)
        points, heading = [(float(x), float(y))], dice.randrange(4) * math.pi / 2
        curved = dice.random() < 0.5
        for _ in range(min(left, dice.randint(3, 9))):
            heading += dice.uniform(-0.5, 0.5) if curved else dice.choice([0, 0, math.pi / 2])
            length, (x, y) = dice.uniform(0.4, 1.2) if curved else 2, points[-1]
            ahead = x + length * math.cos(heading), y + length * math.sin(heading)
            points.append((round(ahead[0], 2), round(ahead[1], 2)))
        inside = all(0 <= x <= size.width and 0 <= y <= size.height for x, y in points)
        if inside and all(math.dist(point, middle(size)) > _ARENA for point in points):
            left -= len(points) - 1
            if len(points) > 2 and dice.random() < 0.15:
                records.append(Door(id=f"door{left}", ends=(points.pop(), points[-1])))
            records.append(Wall(id=f"wall{left}", points=tuple(points)))
    return records


def painting(size, dice):
    """Grass, a road through the middle, and a river, a wood and rubble for each 40 columns."""
    x, y = middle(size)
    yield "paint grass"
    yield f"paint road {Square(0, y - 3)} {Square(x, y)} {Square(size.width - 1, y + 2)} width=3"
    for left in range(2, size.width - 30, 40):
        rows = (*range(0, size.height, 15), size.height - 1)
        bends = " ".join(str(Square(left + dice.randrange(4), row)) for row in rows)
        yield f"paint deep water {bends} width=3"
        for top in range(0, size.height - 20, 40):
            yield f"prop woods {Square(left + 6, top)}:{Square(left + 26, top + 7)}"
            yield f"paint rubble {Square(left + 28, top + 12)}:{Square(left + 30, top + 18)}"


def melee(centre, dice, spread=4):
    """The lines that add six party members and ten foes, who come first in the order."""

    def near(squares):
        return Square(*(each + dice.randint(-squares, squares - 1) for each in centre))

    for number, keys in enumerate(PARTY):
        yield f"add Hero{number} {keys} hp=900 at={near(3)} init={60 - 2 * number}"
    for number in range(MELEE - len(PARTY)):
        yield f"add {dice.choice(FOES)} at={near(spread)} hp=900 init={59 - number}"


def crowd_for_a_spell(run):
    """Adds fifty creatures to the melee, and returns a corner in the midst of them."""
    corner = square_named(run("show Hero0")["at"])
    burst = run(f"area burst 25 {corner}")["squares"]
    for square in islice(cycle(burst), 50):
        run(f"add Target at={square} hp=500 init=1")
    return corner


def generate(size, seed):
    """A crowded melee in the middle, under fog, among creatures of every size."""
    dice, game = random.Random(seed), Game(seed=seed)
    game.new(size.width, size.height, scenery(size, dice))
    shell = Shell(game)

    def run(line):
        shell.run(Template(line).substitute(CAST))

    for line in painting(size, random.Random(seed)):
        run(line)
    # The melee is the same at every size.
    for line in melee(middle(size), random.Random(seed)):
        run(line)
    for number in range(size.creatures - MELEE):
        at = Square(dice.randrange(size.width - 6), dice.randrange(size.height - 6))
        if number % 25 in (1, 2):
            size_name = ODD_SIZES[(number // 25 * 2 + number % 25) % len(ODD_SIZES)]
            run(f'add Beast size={size_name} hp=80 melee="bite +9 (2d6+5)" at={at}')
        else:
            run(f"add {dice.choice(FOES)} at={at}")
    run("fog sight 120")
    run("start alert")
    _lengthen_history(game, run, size.steps)
    return game


def _lengthen_history(game, run, steps):
    """Wounds and cures, which leave the fight as it was, are made once and then repeated."""
    made = []
    game.listeners.append(lambda update: made.append(Step("Damage", update.changes, update.log)))
    for number in range(len(PARTY)):
        run(f"Hero{number} -1")
        run(f"Hero{number} +1")
    game.listeners.pop()
    while game.copy.position < steps:
        for step in made:
            game.copy.commit(step)


def write(size, seed, path):
    game = generate(size, seed)
    game.copy.save(path)
    game.close()

"""Hand-made scenes for the tests of the map and the player window."""

import random

from tracker.display.emblems import creature_icon
from tracker.display.overlays import Provocation, Route, Shade
from tracker.display.scene import (
    Area,
    Board,
    Door,
    Drawing,
    Fog,
    Label,
    Link,
    Marker,
    Paint,
    Prop,
    SceneChange,
    Terrain,
    Token,
    Wall,
)
from tracker.display.view import OrderRow


def change(*items):
    return SceneChange({str(number): item for number, item in enumerate(items)}, reset=True)


def block(left, top, right, bottom):
    return tuple((x, y) for y in range(top, bottom) for x in range(left, right))


def hero(square, name, calling, **more):
    return Token(square, name, creature_icon(name, classes=calling), side=0, party=True, **more)


def foe(square, name, **more):
    return Token(square, name, creature_icon(name), **more)


SKIRMISH = (
    Board(17, 11, fog=True),
    Fog((0, 0), ("." * 17,) * 7 + ("." * 13 + "####",) * 4),
    Terrain(((2, 1), (3, 1), (3, 2), *block(5, 8, 7, 10), (7, 9))),
    Wall(((17, 7), (13, 7), (13, 8))),
    Wall(((13, 9), (13, 11))),
    Door((13, 8), (13, 9)),
    hero((7, 4), "Kael", "fighter", health=0.65, pips=1),
    hero((10, 6), "Mira", "rogue", health=0.8, pips=1, current=True),
    foe((14, 2), "Priest", health=1, pips=1, ritual=0.73, badges=("mdi6.key-variant",)),
    hero((3, 5), "Odo", "cleric", health=0.9, pips=1),
    foe((2, 5), "Orc 1", health=1, pips=1),
    foe((4, 5), "Orc 2", health=0.4, spent=1, marks=("shaken",)),
    hero((3, 6), "Bre", "wizard", health=1, pips=1),
    foe((8, 3), "Ogre", space=2, health=0.6, pips=1),
    Link("back-to-back", ((3, 5, 1), (3, 6, 1))),
    Link("engagement", ((7, 4, 1), (8, 3, 2))),
)
SECRETS = (foe((14, 8), "Wolf", health=1, hidden=True), Marker((12, 2), "trap", hidden=True))
THREAT = Shade(frozenset(block(6, 1, 12, 7)), "threat")
MOVE = Route(
    planned=((10, 6), (10, 5), (10, 4), (10, 3)),
    walked=((9, 8), (10, 7), (10, 6)),
    text="25 ft · flanks",
    bonus="+2",
    provocations=(Provocation((10, 6), ((8, 3, 2),)),),
)
ROWS = tuple(
    OrderRow(
        token.label,
        str(21 - 2 * number),
        token.icon,
        token.side,
        token.health,
        f"{round(token.health * 30)}/30" if token.party else "Hurt",
        ", ".join(token.marks),
        token.current,
        key=token.label,
    )
    for number, token in enumerate(item for item in SKIRMISH if isinstance(item, Token))
)


def random_item(rng: random.Random, side: int):
    """Any kind of item but a board or fog, somewhere on a board with this side."""
    x, y = square = rng.randrange(side), rng.randrange(side)
    near = x + rng.randint(-4, 4), y + rng.randint(-4, 4)
    links = ["flank", "back-to-back", "engagement", "bind", "disregard", "grapple", "aim"]
    return rng.choice(
        [
            foe(
                square,
                rng.choice(["Orc 1", "Wolf", "Ancient red dragon 12"]),
                space=rng.choice([0.2, 0.5, 1, 1, 2, 4]),
                slot=rng.randrange(4),
                health=rng.random(),
                pips=rng.randrange(6),
                height=rng.choice([0, 120]),
                marks=("prone", "shaken", "blinded")[: rng.randrange(4)],
                state=rng.choice(["up", "up", "down", "dead"]),
                side=rng.randrange(1, 9),
            ),
            hero(square, "Mira", "rogue", current=True, ritual=rng.random()),
            Link(rng.choice(links), ((*square, 1), (*near, rng.randint(1, 2)))),
            Wall((square, near, (x + 0.3, y + 2.6)), rng.choice(["wall", "window", "low"])),
            Door(square, (x + 1, y + rng.randrange(2)), rng.random() < 0.5, rng.random() < 0.3),
            Terrain(block(x, y, x + 2, y + 3)),
            Prop(square, rng.choice(["tree", "pillar", "table", "bridge", "brazier"])),
            Drawing(((square, near),), "red"),
            Wall((square, (x + 1, y)), look="fire"),
            Label((x + 0.5, y + 0.5), "The <b>long</b> hall " * rng.randint(1, 5)),
            Marker(square, rng.choice(["trap", "prize", "place"]), "A pit with spikes"),
            Area(block(x, y, x + 3, y + 2), "Stinking cloud", rng.choice(["magic", "good"])),
        ]
    )


def random_paint(rng: random.Random, earlier=None):
    """A chunk at A1, with one more daub on it."""
    earlier = earlier or Paint((0, 0), ("." * 64,) * 64)
    x, y, letter = rng.randrange(54), rng.randrange(54), rng.choice("garwdilcsp.")
    rows = tuple(
        row[:x] + letter * 10 + row[x + 10 :] if y <= n < y + 9 else row
        for n, row in enumerate(earlier.rows)
    )
    squares = [(rng.randrange(16), rng.randrange(16)) for _ in range(3)]
    return Paint((0, 0), rows, (squares[0],), (squares[1],), ((squares[2], 10),))


def random_fog(rng: random.Random, corner, side):
    return Fog(corner, tuple("".join(rng.choices("#-..", k=side)) for _ in range(side)))

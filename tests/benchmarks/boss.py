"""A fight at level 13: a dragon and two casters in the dark, with spells running everywhere."""

import random

from tests.benchmarks.encounters import Size, middle, scenery
from tests.support.battle import REAL_DATA
from tracker.commands.shell import Shell
from tracker.game.game import Game
from tracker.grid.squares import Square, square_named
from tracker.model.effect import Effect
from tracker.model.zone import SpellArea

_TOMB = REAL_DATA / "maps" / "dungeondraft-lich-tomb.dd2vtt"
_WITHOUT_IT = Size(18, 48, 27, 170, 0)
_LIGHTS, _EFFECTS = 20, 80

_HEROES = [
    'class="dwarf fighter 13" str=20 wears="full plate, heavy shield" melee="+2 flaming longsword"',
    'class="half-orc barbarian 13" str=22 wears=breastplate melee="+2 greataxe"',
    'class="elf ranger 13" dex=20 wears="chain shirt" ranged="+2 longbow" melee=longsword',
    'class="halfling rogue 13" dex=22 wears=leather melee="+1 rapier"',
    'class="human cleric 13" wis=20 wears="full plate" melee="+1 heavy mace"',
    'class="human wizard 13" int=22 concentration=40 feats="Empower Spell" melee=dagger',
]
_WORN = 'items="ring of protection +2, cloak of resistance +3, 2 potion of cure light wounds"'
_FOES = [
    *("adult red dragon", "lich", "drider"),
    *("troll", "troll", "hill giant", "mummy", "wight", "wight", "ghoul", "ghoul", "hell hound"),
]
_ZONES = [
    *("grease", "fog cloud", "stinking cloud", "sleet storm", "spike stones"),
    *("black tentacles", "solid fog", "silence", "entangle", "consecrate"),
]
_BOONS = [
    *("bull's strength", "bear's endurance", "cat's grace", "shield of faith", "barkskin"),
    *("heroism", "mage armor", "protection from evil", "stoneskin", "resistance", "aid"),
    *("owl's wisdom", "fox's cunning", "death ward", "darkvision"),
]


def _apart(one, other):
    return max(abs(one.x - other.x), abs(one.y - other.y))


def _hall(run, dice):
    """The squares round the most open place on the map, nearest first."""
    size = _WITHOUT_IT
    tried = (
        Square(x, y) for x in range(8, size.width - 8, 4) for y in range(8, size.height - 6, 4)
    )
    seen = {at: run(f"area burst 40 {at}")["squares"] for at in tried}
    centre = max(seen, key=lambda at: (len(seen[at]), -abs(at.x - middle(size).x)))
    squares = list(map(square_named, seen[centre]))
    dice.shuffle(squares)
    return sorted(squares, key=lambda at: _apart(at, centre) // 5)


def generate_boss(seed):
    """On a real map if it is beside the checkout, or else among as many generated walls."""
    dice, game = random.Random(seed), Game(seed=seed)
    shell = Shell(game)

    def run(line):
        return shell.run(line).fields

    if _TOMB.exists():
        run(f'map "{_TOMB}" openings=open')
    else:
        game.new(_WITHOUT_IT.width, _WITHOUT_IT.height, scenery(_WITHOUT_IT, dice))
    hall = _hall(run, dice)
    for number, keys in enumerate(_HEROES):
        place = f"at={hall.pop(0)} init={60 - 2 * number}"
        run(f"add Hero{number} side=party {keys} {_WORN} hp=900 {place}")
    boons = ((spell, number) for spell in _BOONS for number in range(len(_HEROES)))
    for spell, number in boons:
        if game.fight.count(Effect) < _EFFECTS:
            run(f'force Hero4 cast "{spell}" Hero{number}')
    for number, kind in enumerate(_FOES):
        run(f"add {kind} hp=900 at={hall.pop(0)} init={59 - number}")
    run("light dark")
    for name in ("Hero0", "Hero4"):
        run(f"{name} light torch")
    anywhere = [Square(x, y) for x in range(_WITHOUT_IT.width) for y in range(_WITHOUT_IT.height)]
    for number in range(_LIGHTS - 2):
        run(f"light torch {dice.choice(anywhere if number % 3 else hall)}")
    run("fog sight 120")
    wizard = square_named(run("show Hero5")["at"])
    # Half of the zones touch the melee, and none keeps the wizard from casting the rest.
    for number, spell in enumerate(_ZONES):
        spots = (at for at in (anywhere if number % 2 else hall) if _apart(at, wizard) > 6)
        run(f'force Hero5 cast "{spell}" {dice.choice([*spots] or anywhere)}')
    run("start alert")
    assert game.fight.count(SpellArea) >= len(_ZONES) and game.fight.count(Effect) >= _EFFECTS
    return game

"""Reopens fights and plays on, each in a process of its own that has loaded as little as it can.

Standard input has a list of [file, lines], as JSON. The output has what was seen of each.
"""

import json
import multiprocessing
import sys
from contextlib import suppress
from pathlib import Path

from tracker.engine.action import ACTIONS, IN_MENUS
from tracker.engine.hook import joined
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.model.codec import to_data
from tracker.model.creature import Creature
from tracker.projection.feed import afresh
from tracker.rules.creature.profile import profile
from tracker.rules.creature.status import ADORNMENTS, status
from tracker.rules.turns.initiative import Next


def _looks(fight):
    """What the window would show."""
    for creature in fight.all(Creature):
        yield status(fight, profile(fight, creature.id))
        yield joined(ADORNMENTS(fight, creature.id))
        listed = (each for each in ACTIONS.in_play(IN_MENUS) if each.menu)
        yield [each.verb for each in listed if each.relevant(fight, creature.id)]
    for players in False, True:
        feed, change = afresh(fight, players)
        yield feed.rows(), sorted(change.put, key=repr)


def seen(file, lines):
    game, found = Game(seed=1), []
    game.open(Path(file))
    found += map(repr, _looks(game.fight))
    game.listeners.append(lambda update: found.extend(map(repr, update.log)))
    # The command language loads much, so some turns go by before it is loaded.
    position = game.copy.position
    for _ in range(3):
        with suppress(Refused):
            game.act(Next())
    while game.copy.position > position:
        game.undo()

    from tracker.commands.shell import Shell

    shell = Shell(game)
    for line in lines:
        try:
            found.append(json.dumps([line, shell.run(line).fields, shell.offers()]))
        except Refused as refusal:
            found.append(f"{line}: {refusal}")
    found += map(repr, _looks(game.fight))
    found += (json.dumps(to_data(each)) for _, each in sorted(game.fight.records().items()))
    game.close()
    return found


if __name__ == "__main__":
    way = "fork" if sys.platform == "linux" else "spawn"
    with multiprocessing.get_context(way).Pool(1, maxtasksperchild=1) as pool:
        json.dump(pool.starmap(seen, json.load(sys.stdin), chunksize=1), sys.stdout)

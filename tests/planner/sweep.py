"""Every shipped monster fights a party of its level to an end, by suggestions alone.

    python -m tests.planner.sweep [--seed N] [--every N] [--from N] [--log] [NAME…]

It prints each fight that meets an error or a refusal, or that neither side can finish.
"""

import argparse
import sys
import traceback
from random import Random

from tracker.commands.shell import Shell
from tracker.commands.words import quoted
from tracker.engine.action import Action
from tracker.game.game import Game
from tracker.importers.bestiary import shipped
from tracker.planner.rehearsing import Rehearsal
from tracker.planner.suggesting import suggest

HEROES = {
    "Kael": 'class="fighter {0}" str=18 con=14 ac={2} melee="{1}greatsword" ranged="{1}longbow"',
    "Mira": 'class="rogue {0}" dex=18 ac={2} melee="{1}rapier" ranged="{1}shortbow"',
    "Odo": 'class="cleric {0}" wis=20 ac={2} melee="{1}heavy mace"',
    "Brenna": 'class="wizard {0}" int=20 melee=dagger',
}


def encounter(name, seed):
    """The records of a monster and four heroes on a map with a wall, perhaps by night."""
    dice, sheet = Random(f"{seed}:{name}"), shipped()[name]
    level = min(20, max(1, sum(each.count for each in sheet.hit_dice) * 2 // 3))
    shell = Shell(Game(seed=seed))
    shell.run("new 30x24")
    shell.run("wall K3 K7")
    plus = f"+{level // 4} " if level > 3 else ""
    for row, (hero, keys) in enumerate(HEROES.items()):
        at = f"{dice.choice('CDEF')}{8 + 2 * row}"
        shell.run(f"add {hero} side=party at={at} {keys.format(level, plus, 15 + level // 2)}")
    shell.run(f"add {1 + (level < 3)} {quoted(name)} at={dice.choice('HLPT')}{dice.randint(8, 14)}")
    if dice.random() < 0.25:
        shell.run("light dark")
        shell.run("Odo light torch")
    records = list(shell.game.fight.records().values())
    shell.game.close()
    return records


def fight_out(name, seed, tell=lambda line: None):
    def choose(fight, id) -> tuple[Action, ...]:
        plan = suggest(fight, id)
        tell(f"  [{fight.creature(id)}: {plan.sentence}]")
        return plan.steps

    rehearsal = Rehearsal(encounter(name, seed), seed, choose)
    for log in rehearsal.turns():
        for entry in log:
            tell(entry.text)
    return rehearsal.ending()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--from", dest="first", type=int, default=0)
    parser.add_argument("--log", action="store_true")
    options = parser.parse_args()
    names, failed = options.names or sorted(shipped())[options.first :: options.every], 0
    for name in names:
        try:
            ending = fight_out(name, options.seed, print if options.log else lambda line: None)
            trouble = f"undecided in {ending.rounds} rounds" * (ending.outcome == "undecided")
        except Exception:
            trouble = traceback.format_exc(limit=-4)
        if trouble:
            failed += 1
            print(f"{name}: {trouble}", flush=True)
    print(f"{len(names) - failed} of {len(names)} fought to an end.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())

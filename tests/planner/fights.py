"""Fights that the planner is measured by, and the plain tactics that it is measured against."""

import argparse
from random import Random

from tracker.commands.shell import Shell
from tracker.game.game import Game
from tracker.planner.footwork import Legs
from tracker.planner.imagining import are_allowed
from tracker.planner.outlook import Outlook
from tracker.planner.rehearsing import Rehearsal, by_suggestion
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.movement.moves import Stand
from tracker.rules.space.threat import distance, in_reach

FIVE_AGAINST_TWELVE = """
new 40x30
add Kael side=party at=E10 class="fighter 5" str=18 con=14 wears="full plate" melee=greatsword
add Mira side=party at=E12 class="rogue 5" dex=18 wears="chain shirt" melee=rapier ranged=shortbow
add Odo side=party at=D11 class="cleric 5" str=14 wis=16 wears="full plate" melee="heavy mace"
add Brenna side=party at=B12 class="wizard 5" int=18 con=14 melee=dagger
add Ash side=party at=C10 class="ranger 5" dex=18 wears="chain shirt" ranged=longbow
add 8 orc at=R10
add 2 wolf at=R16
add 2 ogre at=T13
"""
MIRRORS = {
    "orcs": ["6 orc"],
    "warband": ["4 orc", "2 wolf", "1 ogre"],
    "gnolls": ["4 gnoll", "2 bugbear"],
    "giants": ["2 troll", "2 ogre", "1 hill giant"],
    "beasts": ["2 lion", "3 wolf", "1 owlbear"],
    "fiends": ["2 hell hound", "1 bearded devil", "1 ogre mage"],
}


def records_of(script):
    shell = Shell(Game(seed=1))
    for line in script.strip().splitlines():
        shell.run(line)
    records = list(shell.game.fight.records().values())
    shell.game.close()
    return records


def walk_up_and_attack(fight, id):
    """It goes to the nearest foe by the shortest way. Once there it makes full attacks."""
    outlook = Outlook(fight, id)
    it, foes = outlook.it, outlook.known or outlook.heard
    if it.unable or not foes:
        return ()
    foe, weapon = (
        min(foes, key=lambda each: distance(it, each)),
        usual_weapon(fight, it, melee=True),
    )
    attack = MakeAttack(actor=id, target=foe.id, weapon=weapon.name)
    if it.is_("prone"):
        return Stand(actor=id), attack
    if in_reach(fight, it, weapon, foe):
        return (attack,)  # Whatever attacks are left follow by themselves.
    work = Legs(outlook).level
    route = work.route_to(list(work.places_to_strike(foe, weapon))) if work.speed else None
    way = route and work.part_of(route, 2)
    if not way:
        return ()
    in_time = route.feet <= it.speed and are_allowed(fight, id, (*way.steps, attack))
    return (*way.steps, attack) if in_time else way.steps


def mirror_match(team, seed, tell=lambda line: None):
    """Whether suggestions win, against the same creatures with plain tactics. Sides alternate."""
    dice, lines = Random(seed), ["new 32x20"]
    columns = dice.choice([("E", "AA"), ("H", "W"), ("K", "T")])
    for side, column in zip(("party", "foes"), columns, strict=True):
        for row, kind in enumerate(MIRRORS[team]):
            count, name = kind.split(" ", 1)
            at = f"{column}{6 + 4 * row}"
            lines.append(f'add {count} "{name}" name="{side[0]} {name}" side={side} at={at}')
    clever = ("party", "foes")[seed % 2]

    def choose(fight, id):
        return (by_suggestion if fight.creature(id).side == clever else walk_up_and_attack)(
            fight, id
        )

    rehearsal = Rehearsal(records_of("\n".join(lines)), seed, choose)
    for log in rehearsal.turns():
        for entry in log:
            tell(entry.text)
    return rehearsal.ending().outcome == ("won" if clever == "party" else "lost")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play 40 mirror matches for each team.")
    parser.add_argument("teams", nargs="*", default=MIRRORS)
    parser.add_argument("--seed", type=int, default=0, help="the first of the 40")
    options = parser.parse_args()
    for team in options.teams:
        wins = sum(mirror_match(team, options.seed + number) for number in range(40))
        print(f"{team}: {wins} of 40", flush=True)

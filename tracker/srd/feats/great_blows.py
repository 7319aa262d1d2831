"""Whirlwind Attack and Awesome Blow."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.reach import away_from
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import declare, strike
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import knows_of
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.relocation import relocate, room_along
from tracker.rules.space.ground import occupant
from tracker.rules.space.threat import in_reach, threatened_by
from tracker.rules.turns.economy import Cost, stopped

WHIRLWIND_ATTACK = Feature(
    "Whirlwind Attack",
    "In place of a full attack, one attack at its best bonus on each foe in reach.",
    kind="feat",
    needs=(score("dex", 13), score("int", 13)),
)
AWESOME_BLOW = Feature(
    "Awesome Blow",
    "One attack at −4 throws a smaller foe 10 feet and prone, unless Reflex beats the damage.",
    kind="feat",
    needs=(score("str", 25),),
)
_SQUARES_THROWN = 2


def _in_the_whirl(fight: Fight, it: Profile) -> list[Profile]:
    """Those who are still up and that it knows of."""
    weapon = usual_weapon(fight, it, melee=True)
    foes = (foe for foe in threatened_by(fight, it) if in_reach(fight, it, weapon, foe))
    return [foe for foe in foes if not foe.helpless and knows_of(fight, it.creature, foe.creature)]


def _whirl(fight: Fight, use: Use) -> None:
    it = profile(fight, use.user)
    weapon = usual_weapon(fight, it, melee=True)
    for foe in _in_the_whirl(fight, it):
        if stopped(it, profile(fight, it.id)):
            return
        if fight.exists(foe.id) and declare(fight, it.id, foe.id):
            strike(fight, plain_attack(it.id, foe.id, weapon))


def _nobody_near(fight: Fight, use: Use) -> Iterator[str]:
    if not _in_the_whirl(fight, it := profile(fight, use.user)):
        yield f"{it} has no foe in reach."


@usable(WHIRLWIND_ATTACK, Cost.FULL_ROUND)
def _whirlwind(has: Has, it: Profile) -> Usable:
    return Usable(_whirl, hostile=True, hindrances=_nobody_near)


def _send_flying(fight: Fight, use: Use) -> None:
    it = profile(fight, use.user)
    attack = plain_attack(it.id, use.targets[0], usual_weapon(fight, it, melee=True))
    attack.modifiers.append(Modifier(-4, AWESOME_BLOW.name, stat="attack"))
    damage, foe = strike(fight, attack).damage, profile(fight, attack.target)
    if not damage or foe.size_rank >= it.size_rank or foe.is_("incorporeal"):
        return
    if resists(fight, foe.id, Peril("awesome blow", "ref", difficulty(damage), source=it.id)):
        return
    (dx, dy), *_ = away_from(it.space, foe.space)
    flight = room_along(fight, foe, (dx, dy), _SQUARES_THROWN)
    end = flight[-1] if flight else foe.space.corner
    fight.log("{} is knocked flying.", foe.creature)
    relocate(fight, foe.id, end)
    knock_down(fight, foe.id)
    if len(flight) < _SQUARES_THROWN:
        obstacle = occupant(fight, foe, Square(end.x + dx, end.y + dy))
        for hurt in filter(None, (foe, obstacle)):
            deal(fight, hurt.id, [Damage(fight.roll(Ask("", "collision", Dice(1, 6))).total)])


def _out_of_reach(fight: Fight, use: Use) -> Iterator[str]:
    it, foe = profile(fight, use.user), profile(fight, use.targets[0])
    if why := out_of_range(fight, it, usual_weapon(fight, it, melee=True), foe):
        yield why


@usable(AWESOME_BLOW)
def _awesome_blow(has: Has, it: Profile) -> Usable:
    return Usable(_send_flying, aimed="creature", hostile=True, hindrances=_out_of_reach)

"""Ice, and the edges of raised ground and chasms."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.rules.creature.checks import ask_skill, log_outcome, meets
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    add_effect,
    effects_named,
    end_effects,
    knock_down,
    until_next_turn,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.status import STATUS
from tracker.rules.movement.falling import fall
from tracker.rules.movement.walking import STEPPING, UNDERFOOT, Leaving, Treading, Walk
from tracker.rules.space.ground import WALKS_ON_ICE, climbs
from tracker.rules.space.land import CLIFF, afoot, land, underfoot

BALANCE_DC, CLIMB_DC = 10, 15
CLIMBED = "climbing"
BADLY = 5
"""A check that fails by this much does more than stop the creature."""


def _check(fight: Fight, id: Id, skill: str, dc: int) -> int:
    result = fight.roll(ask_skill(fight, id, skill, difficulty(dc)))
    log_outcome(fight, result, meets(result))
    return result.total - dc


def check_once(fight: Fight, id: Id, skill: str, dc: int) -> int:
    """By how much it makes a check that is rolled once a round. A failure is negative."""
    name = f"{skill} check made"
    if earlier := effects_named(fight, id, name):
        return earlier[0].amount
    margin, until = _check(fight, id, skill, dc), until_next_turn(id)
    add_effect(fight, Effect(on=id, name=name, amount=margin, quiet=True, until=until))
    return margin


@STEPPING.during(Leaving.BALANCING)
def _on_to_ice(fight: Fight, walk: Walk, to: Square) -> bool:
    it = profile(fight, walk.mover)
    spots = underfoot(fight, it, it.space.moved_to(to)) if walk.headlong else []
    if WALKS_ON_ICE in it.flags or not any(spot.ground == "ice" for spot in spots):
        return False
    margin = check_once(fight, it.id, "balance", BALANCE_DC)
    if margin <= -BADLY:
        knock_down(fight, it.id)
    return margin < 0


@STEPPING.during(Leaving.CLIMBING)
def _at_an_edge(fight: Fight, walk: Walk, to: Square) -> bool:
    """Nobody is pushed up a cliff, or follows a foe off one."""
    it, lie = profile(fight, walk.mover), land(fight)
    rise = lie.edge(it.space, it.space.moved_to(to)) if lie.uneven and afoot(it) else 0
    if rise <= 0:
        return rise < 0 and walk.verb == "follows"
    if not walk.voluntary:
        return True
    if climbs(it) or it.fly_speed:
        return False
    return not _climb(fight, it.id, rise)


def _climb(fight: Fight, id: Id, rise: int) -> bool:
    """A quarter of its speed for each check. True once it is at the top."""
    earlier = effects_named(fight, id, CLIMBED)
    feet = sum(each.amount for each in earlier)
    margin = _check(fight, id, "climb", CLIMB_DC)
    if margin >= 0:
        feet += max(FEET_PER_SQUARE, profile(fight, id).speed // 4)
    elif margin <= -BADLY:
        if feet >= CLIFF:
            fall(fight, id, feet, thrown=True)
        feet = 0
    for effect in earlier:
        fight.remove(effect.id)
    if 0 < feet < rise:
        fight.log("{} is {} ft up a climb of {} ft.", fight.creature(id), feet, rise)
        add_effect(fight, Effect(on=id, name=CLIMBED, amount=feet, flags=(Flag.NO_DEX,)))
    return feet >= rise


@UNDERFOOT.during(Treading.EDGES)
def _over_the_edge(fight: Fight, id: Id, left: Space) -> bool:
    it, lie = profile(fight, id), land(fight)
    if not (lie.uneven and afoot(it)):
        return False
    end_effects(fight, id, CLIMBED)
    beside = max(abs(left.x - it.space.x), abs(left.y - it.space.y)) == 1
    drop = -lie.edge(left, it.space) if beside else 0
    if climbs(it) and not (it.helpless or it.fly_speed):
        return False
    if drop <= 0:
        return drop < 0
    if it.fly_speed and not it.helpless:
        height = max(FEET_PER_SQUARE, lie.level(left) - max(0, lie.level(it.space)))
        fight.log("{} takes to the air.", fight.update(id, height=height))
    else:
        fall(fight, id, drop, thrown=True)
    return True


@STATUS.add
def _level(fight: Fight, id: Id) -> Iterator[Entry]:
    floor = fight.creature(id).floor
    if floor < 0:
        yield fight.entry("{} ft down", -floor)
    elif floor >= FEET_PER_SQUARE:
        yield fight.entry("{} ft up", floor - floor % FEET_PER_SQUARE)

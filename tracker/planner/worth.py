"""What harm and help are worth. The unit is a point of the damage that a creature deals a round.

To take a third of a foe's remaining hit points is worth a third of its might. So the dangerous and
the nearly beaten come first, and nothing is gained by overkill.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.creature import Creature
from tracker.model.dice import Dice
from tracker.model.effect import Until
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.full_attack import printed_routine
from tracker.rules.attacks.menace import ASLEEP, FRAGILE
from tracker.rules.creature.armor import armor_terms
from tracker.rules.creature.conditions import CONDITIONS, ETHEREAL, GASEOUS, Flag, with_implied
from tracker.rules.creature.effects import When
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import SWAYED
from tracker.rules.creature.stacking import stack
from tracker.rules.harm.damage import INCOMING, Blow, Damage

A_TURN = 0.3
"""The share of its might that a creature loses with one turn."""
LATER = 0.45
"""What a blow next turn is worth beside one now."""
_MIDDLING_AC = 15
_DRIVEN = {"confused": 0.6, "panicked": 0.8, "frightened": 0.6, "turned": 0.8, "blinded": 0.5}
"""The share of its might that a creature loses to conditions whose numbers do not show it."""
_FLAG_LOSS = {
    Flag.NO_ACTIONS: 0.8,
    Flag.MOVE_ONLY: 0.6,
    Flag.RESTRICTED: 0.15,
    Flag.NO_THREAT: 0.2,
    Flag.IMMOBILE: 0.15,
    Flag.HALF_SPEED: 0.05,
}
_POINT = {"attack": 0.04, "attacks": 0.2, "damage": 0.025, "ac": 0.02, "saves": 0.01}
_POINT |= {"str": 0.03, "dex": 0.015, "con": 0.02, "concealment": 0.003}
"""The share of its might that a point of each stat gives."""
_ARMS = ("attack", "attacks", "damage", "str")
"""The stats that count only as far as it lives by its weapons."""


def mean(dice: Dice | None) -> float:
    return (dice.least + dice.most) / 2 if dice else 0


def rough_chance(bonus: int, ac: int) -> float:
    return min(0.95, max(0.05, (21 + bonus - ac) / 20))


@lru_cache(maxsize=1024)
def rough_damage(weapon: Weapon) -> float:
    """With its riders, each of which counts as a few points if it has no dice."""
    return max(1, mean(weapon.damage) + sum(mean(each.damage) or 3 for each in weapon.riders))


def might(it: Profile) -> float:
    """About how much damage it deals in a round, by weapons, spells or powers."""
    return _might(it.body_at_rest)


def brawn(it: Profile) -> float:
    """About how much damage it deals in a round by weapons alone."""
    return _brawn(it.body_at_rest)


@lru_cache(maxsize=1024)
def _brawn(it: Profile) -> float:
    weapons = {weapon.name: weapon for weapon in it.weapons}
    routines = (
        sum(
            rough_chance(swing.bonus, _MIDDLING_AC) * rough_damage(weapons[swing.weapon])
            for swing in printed_routine(it, weapon)
            if swing.weapon in weapons
        )
        for weapon in it.weapons
    )
    return max(routines, default=0)


def menace(it: Profile, feet: int) -> float:
    """About how much damage it would deal on its next turn to one so far away, hand to hand."""
    gap = feet - it.reach
    if gap <= FEET_PER_SQUARE:
        return brawn(it)
    share = 1 if gap <= it.speed else 0.4 if gap <= 2 * it.speed else 0
    return share and share * _best_blow(it.body_at_rest)


@lru_cache(maxsize=1024)
def _best_blow(it: Profile) -> float:
    blows = (rough_chance(each.bonus, _MIDDLING_AC) * rough_damage(each) for each in it.weapons)
    return max(blows, default=0)


@lru_cache(maxsize=1024)
def _might(it: Profile) -> float:
    powers = (mean(power.damage) / 2 for power in it.powers)
    return max(1, it.hit_dice, 3 * it.caster_level, _brawn(it), *powers)


def usual_ac(it: Profile, *, touch: bool = False) -> int:
    return _usual_ac(it.body_at_rest, touch)


@lru_cache(maxsize=1024)
def _usual_ac(it: Profile, touch: bool) -> int:
    return stack("AC", armor_terms(it, [], touch=touch)).total


def hits_left(it: Profile) -> int:
    """The damage that would put it down."""
    return max(1, it.creature.hp + it.temporary_hp - it.creature.nonlethal)


def is_down(it: Profile) -> bool:
    """Out of the fight, as against asleep or held."""
    senseless = it.is_("unconscious") and ASLEEP not in it.flags
    return it.helpless and (it.dead or senseless or it.is_("petrified") or hp_of(it.creature) < 0)


@cache
def severity(conditions: tuple[str, ...]) -> float:
    """The share of a creature's might that some conditions take away."""
    names = with_implied([name for name in conditions if name in CONDITIONS])
    if "helpless" in names:
        return 1
    loss = 0.0
    for name in names:
        condition = CONDITIONS[name]
        loss += _DRIVEN.get(name, 0) + sum(_FLAG_LOSS.get(flag, 0) for flag in condition.flags)
        loss -= sum(_POINT.get(stat.split()[-1], 0) * value for stat, value in condition.modifiers)
    return min(0.9, max(0, loss))


def fitness(it: Profile) -> float:
    """The share of its might that its conditions and effects leave it. A boon takes it past 1."""
    if is_down(it):
        return 0
    change = (0.08 if FRAGILE in it.flags else 0.3) * it.is_("invisible") - 0.7 * (
        SWAYED in it.flags
    )
    change -= 0.8 * (ETHEREAL in it.flags or GASEOUS in it.flags)  # Safe, but out of the fight.
    for effect in (each for each in it.effects if not each.quiet):
        once = Until(When.ATTACKS, it.id) in effect.until
        armed = (0.15 if once else 1) * min(1, 1.3 * brawn(it) / might(it))
        for each in effect.modifiers:
            change += _POINT.get(each.stat, 0) * each.value * (armed if each.stat in _ARMS else 1)
        change -= sum(loss for flag, loss in _FLAG_LOSS.items() if flag in effect.flags)
    return (1 - severity(tuple(it.conditions))) * min(1.6, max(0.1, 1 + change))


def gets_through(fight: Fight, source: Id, target: Id, parts: Iterable[Damage]) -> int:
    """What a creature's defences leave of a blow. Call it while imagining."""
    blow, mark = Blow(list(parts), source), fight.mark()
    try:
        INCOMING(fight, target, blow)
    except Refused:
        return 0
    finally:
        fight.roll_back(mark)
    numb = profile(fight, target).score("con") is None
    return sum(part.amount for part in blow.parts if not (numb and part.nonlethal))


def hp_of(creature: Creature) -> int:
    return creature.hp - creature.nonlethal

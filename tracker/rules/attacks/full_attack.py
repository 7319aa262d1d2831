"""The turn's list of attacks."""

from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.wording import listed
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.creature.gear import recover
from tracker.rules.creature.profile import Profile, of_the_build
from tracker.rules.creature.weapons import (
    all_weapons,
    is_held,
    unusable,
    usual_weapon,
    weapon_named,
)
from tracker.rules.turns.economy import ACTED, Cost, Deed, spend, turn_of
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd

SECOND_NATURAL_ATTACK = "second natural attack"
"""The flag of a creature that follows its main natural attack with another, at −5."""
MIXES_WEAPONS = "mixes weapons"
"""The flag of a creature that can make any of its swings with any weapon."""

ROUTINES: Hook[[Fight, Id], Iterable[Routine]] = Hook()
"""Full attacks that a creature can declare beyond the printed ones."""
FULL_ATTACK_OVER: Hook[[Fight, Id], None] = Hook()
"""A creature has made the last of several attacks, or has ended its turn with some unmade."""


def iteratives(bab: int) -> range:
    """The penalties of the attacks that a base attack bonus gives: 0, −5, −10, −15."""
    return range(0, -5 * min(4, max(1, (bab + 4) // 5)), -5)


def routines(fight: Fight, it: Profile) -> list[Routine]:
    return list(dict.fromkeys([*it.routines, *joined(ROUTINES(fight, it.id))]))


def describe(routine: Routine) -> str:
    """`longsword +9/+4, bite +2`."""
    bonuses: dict[str, list[str]] = {}
    for swing in routine:
        bonuses.setdefault(swing.weapon, []).append(f"{swing.bonus:+}")
    return ", ".join(f"{weapon} {'/'.join(each)}" for weapon, each in bonuses.items())


def hastened(it: Profile, routine: Routine) -> Routine:
    """With the extra attacks that effects give, at the best bonus."""
    best = max(routine, key=lambda swing: swing.bonus)
    return (routine[0], *[best] * max(0, it.total("attacks")), *routine[1:])


def printed_routine(it: Profile, weapon: Weapon) -> Routine:
    """The longest routine that can follow an ordinary attack with a weapon.

    One that costs the first swing a penalty, as two weapons do, has to be declared.
    """
    opening = Swing(weapon.name, weapon.bonus)
    printed = [routine for routine in it.routines if opening in routine]
    penalties = range(1) if weapon.grip == "natural" else iteratives(it.bab)
    plain = tuple(Swing(weapon.name, weapon.bonus + each) for each in penalties)
    # A base attack bonus that has been raised gives attacks that were never printed.
    gained = plain[len(iteratives(it.at_rest.bab)) :]
    again = SECOND_NATURAL_ATTACK in it.flags and weapon.grip == "natural" and not weapon.secondary
    second = (Swing(weapon.name, weapon.bonus - 5),) * again
    return (*max(printed, key=len), *gained, *second) if printed else (*plain, *second)


@of_the_build
def full_attack(it: Profile, weapon: Weapon) -> Routine:
    return hastened(it, printed_routine(it, weapon))


def swings_left(fight: Fight, it: Profile, name: str = "") -> Routine:
    """What is left of this turn's attacks, or the whole routine before any is made."""
    left = turn_of(fight, it.id).swings
    if left is not None:
        known = {weapon.name for weapon in all_weapons(it)}
        return tuple(swing for swing in left if swing.weapon in known)
    return full_attack(it, weapon_named(it, name) if name else usual_weapon(fight, it))


def next_swing(fight: Fight, it: Profile, name: str = "") -> tuple[Swing, Routine | None]:
    """The next attack and those after it. None for the rest when that weapon has none left."""
    left = swings_left(fight, it, name)
    if not name and turn_of(fight, it.id).swings is None:
        name = usual_weapon(fight, it).name
    usable = (swing for swing in left if not unusable(fight, it.id, swing.weapon))
    name = name or next(usable, left[0] if left else Swing("", 0)).weapon
    weapon = weapon_named(it, name) if name else usual_weapon(fight, it)
    index = next((i for i, swing in enumerate(left) if swing.weapon == weapon.name), None)
    if index is not None:
        return left[index], (*left[:index], *left[index + 1 :])
    # A weapon drawn in mid-attack takes over the next iterative attack.
    fresh = weapon.name not in it.creature.holding or MIXES_WEAPONS in it.flags
    drawn = weapon.grip != "natural" and fresh
    if left and drawn and (former := weapon_named(it, left[0].weapon)).grip != "natural":
        shift = weapon.bonus - former.bonus
        swapped = [
            Swing(weapon.name, swing.bonus + shift) if swing.weapon == former.name else swing
            for swing in left
        ]
        return swapped[0], tuple(swapped[1:])
    return Swing(weapon.name, weapon.bonus), None


def take_in_hand(fight: Fight, it: Profile, *weapons: str) -> None:
    """Swap to some weapons, main hand first. It costs no action, and a bound one stays in hand."""
    holding = it.creature.holding
    names = [name for name in dict.fromkeys(weapons) if is_held(weapon_named(it, name))]
    fresh = [name for name in names if name not in holding]
    if not fresh:
        return
    stuck = [name for name in holding if unusable(fight, it.id, name)]
    for name in fresh:
        recover(fight, it.id, name)  # Only a forced attack gets here with a lost weapon.
    fight.update(it.id, holding=tuple(dict.fromkeys([*names, *stuck])))
    fight.log("{} takes up {}.", it.creature, listed(fresh), secret=it.creature.side != PARTY)


def give_swings(fight: Fight, id: Id, swings: Routine, *, made: int = 0) -> None:
    """Let a creature go on to some attacks at no further cost, as part of the action just taken.

    `made` is how many attacks that action has included so far.
    """
    attacks = max(made, turn_of(fight, id).attacks)
    spend(fight, id, attacking=True, attacks=attacks, swings=swings, swings_paid=True)


@ACTED.add
def _last_swing(fight: Fight, deed: Deed, cost: Cost) -> None:
    turn = turn_of(fight, deed.actor)
    if cost is Cost.ATTACK and turn.attacks > 1 and not turn.swings:
        FULL_ATTACK_OVER(fight, deed.actor)


@TURN_ENDS.during(TurnEnd.UNSPENT)
def _left_unmade(fight: Fight, id: Id) -> None:
    turn = turn_of(fight, id)
    if turn.attacks > 1 and turn.swings:
        FULL_ATTACK_OVER(fight, id)

"""An attack from its declaration to its damage."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.reaction import Event
from tracker.engine.rolling import Ask, Result
from tracker.engine.wording import Secret
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import (
    armor_class,
    attack_bonus,
    damage_bonus,
    hit_chance,
    miss_chance,
)
from tracker.rules.attacks.flanking import notice_flanks
from tracker.rules.creature.checks import confirm, numbers, percentile, succeeds
from tracker.rules.creature.effects import When, expire
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import damage_dice
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.turns.economy import stopped


@dataclass
class AttackDeclared(Event):
    """Anything hostile: an attack, a maneuver or a spell. Not an attack of opportunity."""

    attacker: Id
    targets: tuple[Id, ...]


@dataclass
class AttackAimed(Event):
    """The last moment at which the attack's target can change."""

    attack: Attack


@dataclass
class AttackImminent(Event):
    """The final target is about to be rolled against."""

    attack: Attack


class Extra(NamedTuple):
    """Dice that a critical does not multiply. With no traits they join the weapon's damage."""

    name: str
    dice: Dice
    traits: tuple[str, ...] = ()


class Outcome(NamedTuple):
    hit: bool = False
    critical: bool = False
    damage: int = 0
    """What got through the target's defences."""
    dropped: bool = False
    """The target was standing before and is down now."""


EXTRA_DAMAGE: Hook[[Fight, Attack], Iterable[Extra]] = Hook()
MULTIPLES: Hook[[Fight, Attack], int] = Hook()
"""What a hit's damage is multiplied by, as for a lance on a charge. Usually 1."""
STRAYS: Hook[[Fight, Attack], Id] = Hook()
"""Whom an attack goes to by accident, if anybody."""
ATTACK_OVER: Hook[[Fight, Attack], None] = Hook()
"""An attack has been rolled, or spent on a maneuver."""
STRUCK: Hook[[Fight, Attack, Outcome], None] = Hook()
"""After an attack for damage has hit."""


def declare(fight: Fight, attacker: Id, *targets: Id) -> bool:
    """Announce a hostile act. False when the reactions to it put the attacker out of action."""
    before = profile(fight, attacker)
    notice_flanks(fight)
    fight.react(AttackDeclared(attacker, targets))
    return not stopped(before, profile(fight, attacker))


def interrupted(fight: Fight, before: Profile, attack: Attack) -> bool:
    """Whether something that came first has stopped the attacker, or taken its weapon."""
    now, name = profile(fight, before.id), attack.weapon.name
    return stopped(before, now) or (
        name in before.creature.holding and name not in now.creature.holding
    )


def _ask(fight: Fight, attack: Attack, purpose: str) -> Ask:
    return Ask(
        attack.attacker,
        purpose,
        bonus=lambda: attack_bonus(fight, attack),
        against=lambda: armor_class(fight, attack),
        chance=lambda bonus, ac: hit_chance(fight, attack, bonus, ac),
    )


def roll_to_hit(fight: Fight, attack: Attack) -> Result | None:
    """The defenders' reactions, the roll and the miss chance. A miss is logged, and is None."""
    stray = next(filter(None, STRAYS(fight, attack)), attack.target)
    if stray != attack.target:
        attack.target = attack.declared = stray
        fight.log("{}’s attack strays to {}.", *map(fight.creature, (attack.attacker, stray)))
    before = profile(fight, attack.attacker)
    fight.react(AttackAimed(attack))
    fight.react(AttackImminent(attack))
    if interrupted(fight, before, attack):
        return None
    result = fight.roll(_ask(fight, attack, "attack"))
    if interrupted(fight, before, attack):
        return None
    why = numbers(result)
    if succeeds(result):
        percent, cause = miss_chance(fight, attack)
        if not percent:
            return result
        if percent < 100:
            luck = percentile(fight, attack.attacker, "miss chance")
            if luck > percent:
                return result
            cause = f"d% {luck} is within the {percent}% for {cause}"
        why = Secret(f"{why.text}, but {cause}")
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    fight.log("{} misses {}{}.", attacker, target, why, working=result.working)
    return None


def finish(fight: Fight, attack: Attack) -> None:
    """End whatever was good for one attack."""
    ATTACK_OVER(fight, attack)
    expire(fight, When.ATTACKS, attack.attacker, attack.declared)
    if not attack.weapon.ranged:
        expire(fight, When.ATTACKS_IN_MELEE, attack.attacker, attack.declared)
    expire(fight, When.ATTACKED, attack.target, attack.attacker)


def touch(fight: Fight, attack: Attack, verb: str) -> bool:
    """The touch attack that begins a trip or a grapple."""
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    attack.touch = True
    with fight.doing("{} {} {}", attacker, verb, target, threat=(attacker.id, target.id)):
        hit = roll_to_hit(fight, attack)
    if hit:
        target = fight.creature(attack.target)
        fight.log("{} touches {}{}.", attacker, target, numbers(hit), working=hit.working)
    finish(fight, attack)
    return hit is not None


def strike(fight: Fight, attack: Attack) -> Outcome:
    """Roll a declared attack for damage."""
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    how = "takes an attack of opportunity on" if attack.opportunity else "attacks"
    with fight.doing("{} {} {}", attacker, how, target, threat=(attacker.id, target.id)):
        if attack.weapon.automatic:
            return wound(fight, attack)
        hit = roll_to_hit(fight, attack)
        if hit is None:
            finish(fight, attack)
            return Outcome()
        anatomy = not immunity(profile(fight, attack.target), "critical")
        detail, critical = numbers(hit).text, False
        if hit.natural >= attack.weapon.threat and anatomy and attack.weapon.damage:
            critical, words = confirm(fight, _ask(fight, attack, "confirmation"))
            detail += words
        return wound(fight, attack, critical=critical, detail=detail, working=hit.working)


def wound(
    fight: Fight,
    attack: Attack,
    *,
    critical: bool = False,
    detail: str = "",
    working: tuple[Breakdown, ...] = (),
) -> Outcome:
    """Roll and apply the damage of a hit. `detail` is the GM's part of the log's line."""
    parts, rolled = roll_damage(fight, attack, critical=critical)
    attacker, before = fight.creature(attack.attacker), profile(fight, attack.target)
    fight.log(
        "{} {} {}{}{}.",
        attacker,
        "crushes" if attack.crushing else "critically hits" if critical else "hits",
        before.creature,
        Secret(f"{detail}," if detail and parts else detail),
        f" for {sum(part.amount for part in parts)}" if parts else "",
        working=(*working, rolled) if parts else working,
    )
    finish(fight, attack)
    taken = deal(fight, attack.target, parts, told=True) if parts else 0
    massive_damage(fight, attack.target, taken)
    dropped = profile(fight, attack.target).helpless and not before.helpless
    outcome = Outcome(True, critical, taken, dropped)
    STRUCK(fight, attack, outcome)
    return outcome


def roll_damage(
    fight: Fight, attack: Attack, *, critical: bool, extras: bool = True
) -> tuple[list[Damage], Breakdown]:
    weapon = attack.weapon
    multiples = [*MULTIPLES(fight, attack), weapon.multiplier if critical else 1]
    times = 1 + sum(each - 1 for each in multiples)
    terms: list[Modifier] = []
    apart: list[Damage] = []
    if base := damage_dice(profile(fight, attack.attacker), weapon):

        def flat() -> Breakdown:
            once = damage_bonus(fight, attack)
            again = Modifier(once.total * (times - 1), f"multiplied by {times}")
            return Breakdown(once.title, (*once.terms, again)) if again.value else once

        dice = Dice(base.count, base.sides, more=base.more).times(times)
        if not base.count:
            dice = Dice(flat=(base.flat - (weapon.damage or base).flat) * times)
        result = fight.roll(Ask(attack.attacker, "damage", dice, flat))
        terms += [Modifier(result.natural + dice.flat, str(dice)), *result.roll.bonus.terms]
        terms.append(Modifier(max(0, 1 - result.total), "the least a hit deals"))
    for extra in joined(EXTRA_DAMAGE(fight, attack)) if extras else ():
        amount = fight.roll(Ask(attack.attacker, extra.name, extra.dice)).total
        terms.append(Modifier(amount, f"{extra.dice} {extra.name}"))
        if extra.traits:
            apart.append(Damage(amount, extra.traits))
    rolled = Breakdown("Damage", tuple(term for term in terms if term.value))
    own = rolled.total - sum(part.amount for part in apart)
    traits = (*weapon.traits, *(["magic"] if weapon.enhancement else []))
    nonlethal = attack.nonlethal or (weapon.nonlethal and not attack.lethal)
    return [*([Damage(own, traits, not weapon.touch, nonlethal)] if own else []), *apart], rolled

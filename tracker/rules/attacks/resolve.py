"""An attack from its declaration to its damage."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.reaction import Event
from tracker.engine.rolling import Ask, Result
from tracker.engine.wording import Secret
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import (
    armor_class,
    attack_bonus,
    damage_bonus,
    hit_chance,
    miss_chance,
    traits_of,
)
from tracker.rules.attacks.flanking import notice_flanks
from tracker.rules.creature import cues
from tracker.rules.creature.checks import confirm, numbers, percentile, succeeds
from tracker.rules.creature.effects import When, expire, turn_hostile
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_numbers import damage_dice
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.turns.economy import spend, stopped, turn_of


class AttackDeclared(Event):
    """Anything hostile: an attack, a maneuver or a spell. Not an attack of opportunity."""

    attacker: Id
    targets: tuple[Id, ...]


class AttackAimed(Event):
    """The last moment at which the attack's target can change."""

    attack: Attack


class AttackImminent(Event):
    """The final target is about to be rolled against."""

    attack: Attack


class Extra(Struct, frozen=True):
    """Dice that a critical does not multiply. With no traits they join the weapon's damage."""

    name: str
    dice: Dice
    traits: tuple[str, ...] = ()


class AttackOutcome(Struct, frozen=True):
    hit: bool = False
    critical: bool = False
    damage: int = 0
    """What got through the target's defences."""
    dropped: bool = False
    """The target was standing before and is down now."""


class Decoy(Struct, frozen=True):
    """Something that is rolled against in the target's place."""

    name: str
    ac: Breakdown
    struck: Callable[[], None]
    """Called if the roll hits it. It logs what comes of that."""


DECLARED: Hook[[Fight, Id, tuple[Id, ...]], None] = Hook()
"""A hostile act is about to be carried out against some creatures."""
EXTRA_DAMAGE: Hook[[Fight, Attack], Iterable[Extra]] = Hook()
SWELLS: Hook[[Fight, Attack, int, int], Iterable[Modifier]] = Hook()
"""Damage that depends on what the weapon's own dice showed, and on the hit's multiple."""
MULTIPLES: Hook[[Fight, Attack], int] = Hook()
"""What a hit's damage is multiplied by, as for a lance on a charge. Usually 1."""
STRAYS: Hook[[Fight, Attack], Id] = Hook()
"""Whom an attack goes to by accident, if anybody."""
FOILS: Hook[[Fight, Attack], str] = Hook()
"""Why an attack is spent without a roll, if it is. A handler may roll a save for it."""
DECOYS: Hook[[Fight, Attack], Decoy | None] = Hook()
"""What draws an attack away from its final target, if anything. A handler may roll for it."""
REROLLS_MISS: Hook[[Fight, Attack, str], str] = Hook()
"""What gives a second try at a miss chance, given its cause."""
DEFLECTS: Hook[[Fight, Attack, Result], str] = Hook()
"""Why an attack that would hit does not. A handler may roll, or offer a reaction."""
CONFIRMS: Hook[[Fight, Attack], str] = Hook()
"""What makes a threat a critical hit with no second roll."""
GUARDS_VITALS: Hook[[Fight, Attack], str] = Hook()
"""What makes a critical hit or a sneak attack an ordinary hit. It is asked once an attack."""
ATTACK_OVER: Hook[[Fight, Attack], None] = Hook()
"""An attack has been rolled, or spent on a maneuver."""
STRUCK: Hook[[Fight, Attack, AttackOutcome], None] = Hook()
"""After an attack for damage has hit, and its damage is dealt."""
RESOLVED: Hook[[Fight, Attack, AttackOutcome], None] = Hook()
"""An attack for damage has hit or missed, and all that comes of it has happened."""

CONFIRMATION = "confirmation"
"""The stat of a bonus on the roll that confirms a critical hit."""


def declare(fight: Fight, attacker: Id, *targets: Id) -> bool:
    """Announce a hostile act. False when the reactions to it put the attacker out of action."""
    before = profile(fight, attacker)
    notice_flanks(fight)
    fight.react(AttackDeclared(attacker, targets))
    if fight.exists(attacker):
        DECLARED(fight, attacker, targets)
    return not stopped(before, profile(fight, attacker))


def interrupted(fight: Fight, before: Profile, attack: Attack) -> bool:
    """Whether something that came first has stopped the attacker, or taken its weapon."""
    now, name = profile(fight, before.id), attack.weapon.name
    return stopped(before, now) or (
        name in before.creature.holding and name not in now.creature.holding
    )


def _ask(fight: Fight, attack: Attack) -> Ask:
    return Ask(
        attack.attacker,
        "attack",
        bonus=lambda: attack_bonus(fight, attack),
        against=lambda: armor_class(fight, attack),
        chance=lambda bonus, ac: hit_chance(fight, attack, bonus, ac),
    )


def _first(reasons: Iterable[str]) -> str:
    return min(filter(None, reasons), default="")


def cue_attack(fight: Fight, attack: Attack, result: Result | None, *, hit: bool) -> None:
    """Tell the screens what the log has just said of an attack."""
    cues.attacked(
        fight,
        (attack.attacker, attack.target),
        "miss" if not hit else "critical" if attack.critical else "hit",
        result,
        ranged=attack.weapon.ranged,
        touch=attack.touch,
    )


def roll_to_hit(fight: Fight, attack: Attack) -> Result | None:
    """The defenders' reactions, the roll and the miss chance. A miss is logged, and is None."""
    stray = next(filter(None, STRAYS(fight, attack)), attack.target)
    if stray != attack.target:
        attack.target = attack.declared = stray
        fight.redirect(attack.attacker, stray)
        fight.log("{}’s attack strays to {}.", *map(fight.creature, (attack.attacker, stray)))
    before = profile(fight, attack.attacker)
    fight.react(AttackAimed(attack))
    if fight.one(Clock).started:  # Until then, nobody is on guard.
        fight.react(AttackImminent(attack))
    if interrupted(fight, before, attack):
        return None
    if foiled := _first(FOILS(fight, attack)):
        target = fight.creature(attack.target)
        fight.log("{} fails to attack {}{}.", before.creature, target, Secret(f": {foiled}"))
        return None
    if decoy := next(filter(None, DECOYS(fight, attack)), None):
        _roll_against_decoy(fight, attack, decoy)
        return None
    result = fight.roll(_ask(fight, attack))
    if interrupted(fight, before, attack):
        return None
    why = numbers(result)
    if succeeds(result):
        cause = _missed_by_chance(fight, attack) or _first(DEFLECTS(fight, attack, result))
        if not cause:
            attack.landed, attack.natural = True, result.natural
            return result
        why = Secret(f"{why.text}, but {cause}")
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    fight.log("{} misses {}{}.", attacker, target, why, working=result.working)
    cue_attack(fight, attack, result, hit=False)
    return None


def _roll_against_decoy(fight: Fight, attack: Attack, decoy: Decoy) -> None:
    result = fight.roll(_ask(fight, attack)._replace(against=lambda: decoy.ac))
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    if succeeds(result):
        fight.log("{} hits {}{}.", attacker, decoy.name, numbers(result), working=result.working)
        decoy.struck()
    else:
        why = Secret(f" ({decoy.name}){numbers(result).text}")
        fight.log("{} misses {}{}.", attacker, target, why, working=result.working)
        cue_attack(fight, attack, result, hit=False)


def _missed_by_chance(fight: Fight, attack: Attack) -> str:
    """Roll any miss chance. Returns why the attack misses, if it does."""
    percent, cause = miss_chance(fight, attack)
    if not 0 < percent < 100:
        return cause if percent else ""
    luck = percentile(fight, attack.attacker, "miss chance")
    if luck <= percent and (again := _first(REROLLS_MISS(fight, attack, cause))):
        luck = percentile(fight, attack.attacker, f"miss chance ({again})")
    return "" if luck > percent else f"d% {luck} is within the {percent}% for {cause}"


def reaches_vitals(fight: Fight, attack: Attack) -> bool:
    """Whether a hit can be a critical hit or a sneak attack. Ask only if it would be one."""
    if attack.vitals is None:
        attack.vitals = not immunity(profile(fight, attack.target), "critical")
        if attack.vitals and (guard := _first(GUARDS_VITALS(fight, attack))):
            attack.vitals = False
            fight.log("{} is spared by {}.", fight.creature(attack.target), guard, secret=True)
    return attack.vitals


def confirm_critical(fight: Fight, attack: Attack, hit: Result) -> tuple[bool, str]:
    """Whether a hit is critical, and the words for the GM's line of the log.

    Only an attack that deals damage, to hit points or to an ability, can be.
    """
    weapon = attack.weapon
    harms = weapon.damage or any(each.damage for each in weapon.riders)
    threat = hit.natural >= weapon.threat and harms
    if not threat or immunity(profile(fight, attack.target), "critical"):
        return False, ""

    def bonus() -> Breakdown:
        usual, it = attack_bonus(fight, attack), profile(fight, attack.attacker)
        return stack(usual.title, [*usual.terms, *it.modifiers(CONFIRMATION)])

    if sure := _first(CONFIRMS(fight, attack)):
        made, words = True, f", confirmed by {sure}"
    else:
        ask = _ask(fight, attack)._replace(purpose=CONFIRMATION, bonus=bonus)
        made, words = confirm(fight, ask)
    attack.critical = made and reaches_vitals(fight, attack)
    return attack.critical, words


def finish(fight: Fight, attack: Attack) -> None:
    """End whatever was good for one attack."""
    ATTACK_OVER(fight, attack)
    turn_hostile(fight, attack.attacker)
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
        cue_attack(fight, attack, hit, hit=True)
    finish(fight, attack)
    return hit is not None


def strike(fight: Fight, attack: Attack) -> AttackOutcome:
    """Roll a declared attack for damage."""
    attacker, target = fight.creature(attack.attacker), fight.creature(attack.target)
    how = "takes an attack of opportunity on" if attack.opportunity else "attacks"
    with fight.doing("{} {} {}", attacker, how, target, threat=(attacker.id, target.id)):
        if attack.weapon.automatic:
            outcome = wound(fight, attack)
        elif hit := roll_to_hit(fight, attack):
            critical, words = confirm_critical(fight, attack, hit)
            detail = numbers(hit).text + words
            outcome = wound(fight, attack, critical=critical, detail=detail, hit=hit)
        else:
            finish(fight, attack)
            outcome = AttackOutcome()
        RESOLVED(fight, attack, outcome)
    return outcome


def wound(
    fight: Fight,
    attack: Attack,
    *,
    critical: bool = False,
    detail: str = "",
    hit: Result | None = None,
) -> AttackOutcome:
    """Roll and apply the damage of a hit. `detail` is the GM's part of the log's line."""
    attack.critical, working = critical, hit.working if hit else ()
    parts, rolled = roll_damage(fight, attack, critical=critical)
    attacker, before = fight.creature(attack.attacker), profile(fight, attack.target)
    fight.log(
        "{} {} {}{}{}.",
        attacker,
        _held_verb(attack) if attack.crushing else "critically hits" if critical else "hits",
        before.creature,
        Secret(f"{detail}," if detail and parts else detail),
        f" for {sum(part.amount for part in parts)}" if parts else "",
        working=(*working, rolled) if parts else working,
    )
    cue_attack(fight, attack, hit, hit=True)
    finish(fight, attack)
    taken = deal(fight, attack.target, parts, source=attack.attacker, told=True) if parts else 0
    massive_damage(fight, attack.target, taken)
    dropped = profile(fight, attack.target).helpless and not before.helpless
    outcome = AttackOutcome(True, critical, taken, dropped)
    hits = turn_of(fight, attack.attacker).hits
    spend(fight, attack.attacker, hits=(*hits, (attack.weapon.name, attack.target)))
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
        terms += joined(SWELLS(fight, attack, result.natural, times))
        terms.append(Modifier(max(0, 1 - result.total), "the least a hit deals"))
    for extra in joined(EXTRA_DAMAGE(fight, attack)) if extras else ():
        amount = fight.roll(Ask(attack.attacker, extra.name, extra.dice)).total
        terms.append(Modifier(amount, f"{extra.dice} {extra.name}"))
        if extra.traits:
            apart.append(Damage(amount, extra.traits))
    rolled = Breakdown("Damage", tuple(term for term in terms if term.value))
    own = rolled.total - sum(part.amount for part in apart)
    traits = traits_of(fight, attack)
    nonlethal = attack.nonlethal or (weapon.nonlethal and not attack.lethal)
    return [*([Damage(own, traits, not weapon.touch, nonlethal)] if own else []), *apart], rolled


def _held_verb(attack: Attack) -> str:
    """Coils crush. A bite, a sting or an acid only wounds."""
    weapon = attack.weapon
    return "crushes" if weapon.damage and "piercing" not in weapon.traits else "wounds"

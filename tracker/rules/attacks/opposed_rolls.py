"""The opposed rolls of the special attacks, and the counter that answers a failed one."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import attack_bonus
from tracker.rules.attacks.resolve import finish
from tracker.rules.creature.checks import ability_check, opposed, skill_bonus
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import is_held, ready_weapons, unarmed_strike
from tracker.rules.features import Feature
from tracker.rules.space.carrying import STEERS

STABILITY = "stability"
"""The stat of a bonus against being pushed or pulled over, while on the ground."""
_GRIP_BONUS = {"two-handed": 4, "one-handed": 0}


def plain_attack(attacker: Id, target: Id, weapon: Weapon) -> Attack:
    """An attack at the weapon's full bonus."""
    return Attack(attacker, target, weapon, weapon.bonus)


def parrying_weapon(fight: Fight, it: Profile) -> Weapon:
    """Its best melee weapon in hand, or its bare hands."""
    held = [each for each in ready_weapons(fight, it) if is_held(each) and not each.ranged]
    return max(held, key=lambda weapon: weapon.bonus, default=unarmed_strike(it))


def add_leverage(fight: Fight, *attacks: Attack, grip: bool = True) -> None:
    """Handedness and size, which count when weapon is set against weapon."""
    for attack in attacks:
        it, other = profile(fight, attack.attacker), profile(fight, attack.target)
        held = attack.weapon.grip
        attack.modifiers += [
            Modifier(_GRIP_BONUS.get(held, -4) * grip, f"{held} weapon", stat="attack"),
            Modifier(4 * max(0, it.size_rank - other.size_rank), "larger", stat="attack"),
        ]


def opposed_attack(
    fight: Fight,
    purpose: str,
    attack: Attack,
    defence: Attack,
    *,
    goes_on: bool = False,
    counter: bool = False,
) -> bool:
    """Whether the attack wins. It counts as the attacker's attack; the defence as nobody's.

    If it `goes_on` to deal damage, the caller finishes it.
    """
    margin = opposed(
        fight,
        purpose,
        (attack.attacker, lambda: attack_bonus(fight, attack)),
        (defence.attacker, lambda: attack_bonus(fight, defence)),
        counter=counter,
    )
    if not goes_on:
        finish(fight, attack)
    return margin >= 0


def improved(it: Profile, feat: Feature, stat: str = "") -> Modifier:
    """The +4 of a special attack's Improved feat."""
    return Modifier(4 * bool(it.having(feat)), feat.name, stat=stat)


def bulk(it: Profile) -> Modifier:
    """The size modifier for shoving and wrestling."""
    return Modifier(4 * it.size_rank, "size")


def without_weapon(it: Profile, attack: Attack) -> Attack:
    """The same swing of the turn, made with bare hands or the natural weapon that it was."""
    if not is_held(attack.weapon) and not attack.weapon.ranged:
        return attack
    hands = unarmed_strike(it)
    return replace(attack, weapon=hands, bonus=hands.bonus + attack.place, touch=False)


def reasons_not_to_wrestle(it: Profile, foe: Profile, verb: str) -> Iterator[str]:
    """Against a bull rush, a grapple, an overrun or a trip."""
    if foe.size_rank - it.size_rank > 1:
        yield f"{foe} is more than one size larger than {it}, so too big to {verb}."
    for each in (it, foe):
        if each.swarm or each.is_("incorporeal"):
            yield f"{each} is {'a swarm' if each.swarm else 'incorporeal'}, so there is no {verb}."


def opposed_strength(
    fight: Fight,
    purpose: str,
    attacker: Id,
    defender: Id,
    *extra: Modifier,
    agile: bool = True,
    counter: bool = False,
) -> int:
    """The attacker's margin, or -1. An `agile` defender may use Dexterity or Ride instead."""

    def push() -> Breakdown:
        it = profile(fight, attacker)
        return ability_check(it, "str", bulk(it), *extra)

    def resist() -> Breakdown:
        it = profile(fight, defender)
        nimble = agile and it.modifier("dex") > it.modifier("str")
        steady = [] if it.creature.height else it.modifiers(STABILITY)
        check = ability_check(it, "dex" if nimble else "str", bulk(it), *steady)
        if agile and it.creature.carried_by and STEERS in it.flags:
            return max(check, skill_bonus(it, "ride", bulk(it)), key=lambda each: each.total)
        return check

    return opposed(fight, purpose, (attacker, push), (defender, resist), counter=counter)


def may_counter(fight: Fight, defender: Id, attacker: Id) -> bool:
    """A counter costs and risks nothing, so whoever can make one does, unasked."""
    here = fight.exists(attacker) and fight.exists(defender)
    return here and not profile(fight, defender).unable and not profile(fight, attacker).helpless

"""What an attack is expected to do, by the same numbers that it would be rolled with."""

from collections.abc import Sequence

from tracker.engine.hook import joined
from tracker.model.breakdown import Modifier
from tracker.model.effect import Until
from tracker.model.record import Id
from tracker.model.weapon import Rider, Swing
from tracker.planner.outlook import Outlook
from tracker.planner.plans import Odds
from tracker.planner.worth import gets_through, mean, severity
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.bonuses import (
    armor_class,
    attack_bonus,
    damage_bonus,
    flanking_with,
    hit_chance,
    traits_of,
)
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, FOILS, MULTIPLES
from tracker.rules.creature.checks import chance_to_succeed, save_bonus
from tracker.rules.creature.effects import When, end_effect
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_numbers import damage_dice
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.harm.damage import Damage

_ANY_RIDER = 0.08
"""The share of a foe's might that a rider with no condition is taken to cost it."""
_A_FORLORN_BLOW = 25
"""In idle turns. With nothing better to do, it strikes at what only a lucky blow could hurt."""


def chance_to_hit(outlook: Outlook, attack: Attack) -> float:
    """Call it while imagining."""
    fight = outlook.fight
    if any(FOILS(fight, attack)):
        return 0
    return hit_chance(fight, attack, attack_bonus(fight, attack), armor_class(fight, attack))


def _damage(outlook: Outlook, attack: Attack) -> tuple[float, float]:
    """Of one hit and of a critical hit, after the foe's defences.

    Where those bite, high and low rolls count too.
    """
    fight, weapon = outlook.fight, attack.weapon
    dice = damage_dice(profile(fight, attack.attacker), weapon)
    spread = (dice.most - dice.least) // 2 if dice else 0
    usual = max(1, mean(dice) - dice.flat + damage_bonus(fight, attack).total) if dice else 0
    usual *= 1 + sum(each - 1 for each in MULTIPLES(fight, attack))
    extras = joined(EXTRA_DAMAGE(fight, attack))
    usual += sum(mean(each.dice) for each in extras if not each.traits)
    apart = [Damage(round(mean(each.dice)), each.traits) for each in extras if each.traits]
    traits = traits_of(fight, attack)

    def dealt(amount: float) -> int:
        own = Damage(max(0, round(amount)), traits, not weapon.touch, weapon.nonlethal)
        return gets_through(fight, attack.attacker, attack.target, [own, *apart])

    whole, taken = round(usual) + sum(part.amount for part in apart), dealt(usual)
    if taken == whole:
        extra = whole - round(usual)
        return usual + extra, usual * weapon.multiplier + extra
    plain = (dealt(usual - spread) + 3 * taken + dealt(usual + spread)) / 5
    return plain, max(plain, dealt(usual * weapon.multiplier))


def _rider(rider: Rider, foe: Profile) -> float:
    """The share of a foe's might that it is expected to take."""
    if immunity(foe, rider.name) or (rider.condition and foe.is_(rider.condition)):
        return 0
    saved = 0.0
    if rider.save and rider.dc:
        saved = chance_to_succeed(save_bonus(foe, rider.save), difficulty(rider.dc))
    return (1 - saved) * (severity((rider.condition,)) or _ANY_RIDER)


def odds_of(
    outlook: Outlook, target: Id, swings: Sequence[Swing], *edges: Modifier, charge: bool = False
) -> Odds:
    """Of some swings from where the creature stands. Call it while imagining."""
    fight = outlook.fight
    it, foe = profile(fight, outlook.id), profile(fight, target)
    reckoned: dict[Swing, tuple[float, float]] = {}
    first, worth = None, 0.0
    fleeting = [each for each in it.effects if Until(When.ATTACKS, it.id) in each.until]
    for swing in swings:
        if swing not in reckoned:
            weapon = weapon_named(it, swing.weapon)
            if out_of_range(fight, it, weapon, foe):
                continue
            attack = Attack(it.id, target, weapon, swing.bonus, modifiers=[*edges], charge=charge)
            chance, (damage, critical) = chance_to_hit(outlook, attack), _damage(outlook, attack)
            expected = damage + min(chance, (21 - weapon.threat) / 20) * (critical - damage)
            riders = sum(_rider(each, foe) for each in weapon.riders)
            hit = outlook.harm_to(foe, expected) + outlook.weight(foe) * min(1, riders)
            hit = max(hit, _A_FORLORN_BLOW * outlook.idle)
            first = first or Odds(0, chance, tuple(flanking_with(fight, attack)), not damage)
            reckoned[swing] = chance, hit
        chance, hit = reckoned[swing]
        # Once the foe is likely to be down, a further swing is worth something only to the next.
        worth += chance * hit * (1 if worth + hit <= outlook.weight(foe) or not worth else 0.4)
        while fleeting:
            end_effect(fight, fleeting.pop())
            reckoned.clear()
    return (first or Odds())._replace(worth=worth)

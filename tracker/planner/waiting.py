"""Turns that ready an action: to meet a foe as it comes, or to spoil a spell."""

from collections.abc import Iterator
from functools import partial

from tracker.model.effect import Effect, flagged
from tracker.model.ongoing import Offer
from tracker.model.weapon import Swing, Weapon
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining
from tracker.planner.odds import odds_of
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING, Idea, Plan
from tracker.planner.strikes import rough_worth
from tracker.planner.worth import A_TURN, brawn, might, rough_chance, rough_damage
from tracker.rules.casting.concentration import under_way
from tracker.rules.casting.counterspells import CounterByDispelling, best_dispel
from tracker.rules.creature.checks import skill_bonus
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.movement.readied_action import ReadiedAttack, waits_for
from tracker.rules.movement.ready import Ready
from tracker.rules.space.threat import threat_weapons
from tracker.rules.turns.economy import Cost

_WILL_CAST = 0.75
"""The chance that a caster casts on its next turn."""


def springs(offer: Offer) -> bool:
    """Whether an offer is one that a suggested turn readies for."""
    return offer.verb in (ReadiedAttack.verb, CounterByDispelling.verb)


def receiving(outlook: Outlook) -> Plan:
    """Readying a blow for the first foe to come up, if it has the wits and a weapon in hand."""
    fight, it = outlook.fight, outlook.it
    weapons = threat_weapons(fight, it) if outlook.clever and not outlook.threats else ()
    if not (weapons and outlook.can_afford(Cost.STANDARD)):
        return NOTHING
    ready = Ready(actor=it.id, trigger="approaches")
    return Plan(0, (ready,), f"ready the {weapons[0].name} for the first foe to come")


def spoiling_ideas(legs: Legs) -> Iterator[Idea]:
    """One of a side watches each foe that lives by its spells, while the others fight on.

    A ritual that is under way needs no waiting for, and is attacked at once.
    """
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    if not (outlook.clever and outlook.care and outlook.can_afford(Cost.STANDARD)):
        return
    watches = fight.filed(Effect, flagged(waits_for("casts")))
    for foe in (each for each in outlook.foes if each.caster_level and not each.unable):
        busy = under_way(fight, foe.id) or any(each.source == foe.id for each in watches)
        if busy or 2 * brawn(foe) > might(foe):
            continue
        if sum(not each.unable for each in outlook.allies) <= len(watches):
            return
        spell, weapon = A_TURN * outlook.weight(foe), usual_weapon(fight, it)
        if weapon.ranged and not outlook.threats:  # From a blade it would only step away.
            hope = rough_worth(outlook, foe, weapon) + spell / 2
            yield Idea(_WILL_CAST * hope, partial(_spoil, outlook, foe, weapon, spell))
        if it.caster_level:
            yield Idea(_WILL_CAST * spell / 2, partial(_counter, outlook, foe, spell))


def _watching(outlook: Outlook, foe: Profile, worth: float, what: str, label: str) -> Plan:
    words = f"{what} if {foe} casts"
    ready = Ready(actor=outlook.id, trigger="casts", target=foe.id, note=what)
    return Plan(_WILL_CAST * worth, (ready,), f"ready to {words}", target=foe.id, label=label)


def _spoil(outlook: Outlook, foe: Profile, weapon: Weapon, spell: float) -> Iterator[Plan]:
    with imagining(outlook.fight, outlook.id):
        odds = odds_of(outlook, foe.id, [Swing(weapon.name, weapon.bonus)])
    shock = round(rough_damage(weapon)) + foe.caster_level // 2
    lost = 1 - rough_chance(skill_bonus(foe, "concentration").total, 10 + shock)
    if odds.chance and not odds.futile:
        worth = odds.worth + spell * odds.chance * lost
        yield _watching(outlook, foe, worth, "shoot", f"ready · {odds.chance:.0%}")


def _counter(outlook: Outlook, foe: Profile, spell: float) -> Iterator[Plan]:
    if best := best_dispel(outlook.fight, outlook.it, foe):
        chance = rough_chance(best[0] - foe.caster_level, 11)
        yield _watching(
            outlook, foe, spell * chance, f"counter with {best[1].recipe.spell}", "ready"
        )

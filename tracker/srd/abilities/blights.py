"""Bites that leave a wound open, or take the magic out of arms."""

import re

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import STRUCK, Outcome
from tracker.rules.attacks.riders import on_hit
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, bonus
from tracker.rules.creature.gear import seen_as
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.features import Has
from tracker.rules.harm.damage import HEALED, announce_state
from tracker.rules.harm.saves import resists
from tracker.rules.vocabulary import wounds
from tracker.rules.vocabulary.afflictions import DELAYS_POISON
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.abilities.poison import POISON, STOPS_HEALING
from tracker.srd.abilities.printed import peril_from
from tracker.srd.abilities.supernatural import supernatural

MAGIC_DRAIN = supernatural(
    "Magic drain",
    "A magic weapon in the victim’s hand, or else its armor, saves or loses 1 of its bonus.",
    "dc",
)
FESTERING = Lasting("festering bite", dispellable=False)
_DRAINED = "drained magic"


@POISON.on(STRUCK, of_attacker)
def _fester(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    venomous = any(rider.name == has.key for rider in attack.weapon.riders)
    if not (venomous and outcome.damage and STOPS_HEALING in figures_of(has).words):
        return
    peril = peril_from(fight, profile(fight, attack.attacker), has, against=(wounds.POISON,))
    if not resists(fight, attack.target, peril):
        earlier = FESTERING.effects_on(profile(fight, attack.target))
        for each in earlier:
            fight.remove(each.id)
        amount = outcome.damage + sum(each.amount for each in earlier)
        wound = Effect(on=attack.target, name=FESTERING.name, features=FESTERING.features())
        add_effect(fight, replace(wound, amount=amount, flags=(wounds.POISON,)))


@FESTERING.on(HEALED, own)
def _reopens(has: Has, fight: Fight, id: Id, by: str) -> None:
    """What the GM heals, or magic while the poison is delayed, stays healed."""
    it = profile(fight, id)
    missing = it.max_hp - it.creature.hp
    if not has.effect or missing >= has.effect.amount:
        return
    if not by or (by == "positive" and DELAYS_POISON in it.flags):
        fight.write(has.effect.id, replace(has.effect, amount=missing) if missing else None)
    else:
        fight.update(id, hp=it.max_hp - has.effect.amount)
        fight.log("{}’s bite opens again.", it.creature)
        announce_state(fight, it)


def _magic_left(it: Profile) -> dict[str, int]:
    """The bonus of each weapon in hand, and then under no name that of its armor and shield."""
    held = (each for each in it.weapons if each.name in it.creature.holding)
    plus = {item_name(each.name): each.enhancement - each.lent for each in held}
    plus[""] = sum(map(int, re.findall(r"\+(\d)\b", it.wears)))
    for effect in (each for each in it.effects if each.name.startswith(_DRAINED)):
        plus[effect.weapon] = plus.get(effect.weapon, 0) - effect.amount
    return {name: left for name, left in plus.items() if left > 0}


@on_hit(MAGIC_DRAIN)
def _drain(fight: Fight, attack: Attack, rider: Rider) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    has, magic = it.having(MAGIC_DRAIN), _magic_left(foe)
    if not (has and magic) or resists(fight, foe.id, peril_from(fight, it, has, objects=True)):
        return
    item, left = next(iter(magic.items()))
    name, lost = f"{_DRAINED}: {seen_as(item) if item else 'armor'}", 1
    for earlier in (each for each in foe.effects if each.name == name):
        lost += earlier.amount
        fight.remove(earlier.id)
    modifiers = tuple(bonus(stat, -lost) for stat in (("attack", "damage") if item else ("ac",)))
    drained = Effect(on=foe.id, name=name, weapon=item, amount=lost)
    if item and left == 1:
        add_effect(fight, replace(drained, flags=(DORMANT,)))
    else:
        add_effect(fight, replace(drained, modifiers=modifiers))
    fight.log("{}’s {} loses some of its magic.", foe.creature, seen_as(item) if item else "armor")

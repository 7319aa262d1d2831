"""Attacks that tear, crush or disenchant a foe's weapon or armor."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.effect import Effect
from tracker.model.gear import Gear
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import MULTIPLES, RESOLVED, AttackOutcome
from tracker.rules.attacks.riders import on_hit, rolled
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, bonus
from tracker.rules.creature.gear import befall, seen_as
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import DORMANT, is_one_of
from tracker.rules.creature.worn_armor import all_worn
from tracker.rules.features import Has
from tracker.rules.harm.saves import resists
from tracker.rules.turns.economy import spend, turn_of
from tracker.srd.abilities.corrosion import ruin_armor
from tracker.srd.abilities.kit.blows import is_second_hit
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import peril_from, tally
from tracker.srd.natures import worn_armor

MAGIC_DRAIN = supernatural(
    "Magic drain",
    "A magic weapon in the victim’s hand, or else its armor, saves or loses 1 of its bonus.",
    "dc",
)
REND_ARMOR = ability("Rend armor", "When both claws hit, they deal this to worn armor.", "harm")
CRUSH_ITEM = supernatural(
    "Crush item", "Destroys a weapon that it has snatched, unless that saves.", "dc"
)
_DRAINED = "drained magic"
_ARMOR_HARDNESS, _TORN = 10, "torn armor"


def _magic_left(it: Profile) -> dict[str, int]:
    """The bonus of each weapon in hand, and then under no name that of its armor and shield."""
    held = (each for each in it.weapons if each.name in it.creature.holding)
    plus = {item_name(each.name): each.enhancement - each.lent for each in held}
    plus[""] = sum(each.plus for each in all_worn(it.wears))
    for effect in (each for each in it.effects if _DRAINED in each.flags):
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
    drained = Effect(on=foe.id, name=name, weapon=item, amount=lost, flags=(_DRAINED,))
    if item and left == 1:
        add_effect(fight, replace(drained, flags=(_DRAINED, DORMANT)))
    else:
        add_effect(fight, replace(drained, modifiers=modifiers))
    fight.log("{}’s {} loses some of its magic.", foe.creature, seen_as(item) if item else "armor")


@REND_ARMOR.on(RESOLVED, of_attacker, Phase.LATE)
def _tear(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """Armor has 5 hit points for each point of its bonus, and is taken to be steel."""
    both = outcome.hit and is_one_of(attack.weapon.name, ["claw"]) and is_second_hit(fight, attack)
    if not (both and (worn := worn_armor(foe := profile(fight, attack.target)))):
        return
    rents = (rolled(fight, attack.attacker, has.key, each.dice) for each in figures_of(has).harm)
    if tally(fight, foe.id, _TORN, max(0, sum(rents) - _ARMOR_HARDNESS)) >= 5 * worn:
        ruin_armor(fight, foe.id, None)


@power(CRUSH_ITEM)
def _crush(has: Has, it: Profile) -> Usable:
    def in_hand(fight: Fight) -> list[Gear]:
        return [each for each in fight.filed(Gear, it.id) if each.holder == it.id]

    def empty_handed(fight: Fight, use: Use) -> Iterator[str]:
        if not in_hand(fight):
            yield f"{it} must first snatch a weapon, by an unarmed disarm."

    def crush(fight: Fight, use: Use) -> None:
        for gear in in_hand(fight)[:1]:
            if not resists(fight, gear.of, peril_from(fight, it, has, objects=True)):
                befall(fight, gear.of, gear.name, broken=True, holder="")
                fight.log("{} crushes the {}.", it.creature, seen_as(gear.name))

    return Usable(crush, hindrances=empty_handed)


SIEGE = ability(
    "Double damage against objects", "It sunders for double damage in a turn when it has not moved."
)


@SIEGE.on(MULTIPLES, of_attacker)
def _batter(has: Has, fight: Fight, attack: Attack) -> int:
    """That makes its attacks a full attack."""
    turn = turn_of(fight, attack.attacker)
    if turn.done[-1:] not in (("sunder",), ("smash",)) or turn.moves:
        return 1
    spend(fight, attack.attacker, full_round=True)
    return 2

"""The charge of a touch spell, which stays in its caster's hand until it touches someone."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.wording import private
from tracker.model.creature import PARTY
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin, Spell
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import MISSED_TOUCH
from tracker.rules.casting.keeping_up import REPEATS, in_hand
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import needs
from tracker.rules.creature.effects import add_effect
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Feature, Has
from tracker.rules.vocabulary.figures import most_targets, traits_of
from tracker.rules.vocabulary.impact import Impact

HOLDS_CHARGE = "holds a charge"
LOST_BY_CASTING = "lost by casting"
"""The flag of any other effect that goes as a charge does."""
ARMED = Feature("charged hand", "It threatens with the touch of a held spell.", kind="effect")


@ARMED.on(MORE_WEAPONS, mine)
def _charged_hand(has: Has, it: Profile) -> Iterator[Weapon]:
    yield touch_attack(it)


def can_be_held(origin: Origin) -> bool:
    """A spell that touches several creatures must touch them all as it is cast."""
    reach, spell = range_of(origin), origin.spell
    single = most_targets(spell, origin.caster_level) == 1
    return bool(reach and reach.kind == "touch" and single and needs(origin) == "targets")


def charge_of(it: Profile, spell: Spell | None = None) -> Effect | None:
    """The charge that it holds, if any is of this spell."""
    for effect in it.effects if HOLDS_CHARGE in it.flags else ():
        if HOLDS_CHARGE in effect.flags and effect.origin:
            return effect if spell is None or spell.name == effect.origin.spell.name else None
    return None


def hold_charge(fight: Fight, origin: Origin) -> None:
    name, caster = f"charge of {origin.spell}", fight.creature(origin.caster)
    origin, veiled = replace(origin, id=""), caster.side != PARTY
    held = Effect(on=caster.id, name=name, origin=origin, flags=(HOLDS_CHARGE,), veiled=veiled)
    traits = traits_of(origin.spell)
    offensive = bool(traits.attack) and not traits.harmless
    add_effect(fight, replace(held, features=(ARMED.name,) * offensive))
    fight.log("{} holds the {}.", caster, private(caster, name, "charge of a spell"))


def _is_a_charge(effect: Effect) -> bool:
    """The further touches of a spell that has no duration are charges too."""
    if REPEATS in effect.flags and effect.origin and not effect.ends:
        return can_be_held(effect.origin)
    return HOLDS_CHARGE in effect.flags or LOST_BY_CASTING in effect.flags


def let_charge_go(fight: Fight, id: Id) -> None:
    """Casting another spell does this."""
    for held in filter(_is_a_charge, profile(fight, id).effects):
        fight.remove(held.id)
        fight.log("{}’s {} is lost.", fight.creature(id), held.name, secret=True)


@MISSED_TOUCH.add
def _keep_the_charge(impact: Impact) -> None:
    """A spell that is good for several touches loses none of them by a miss."""
    caster = impact.caster
    if caster and (several := in_hand(caster, impact.origin.spell)):
        uses = several[0].amount
        impact.fight.put(replace(several[0], amount=uses + bool(uses)))
    elif caster and not impact.repeated and can_be_held(impact.origin) and not charge_of(caster):
        hold_charge(impact.fight, impact.origin)


@STRUCK.during(Phase.LATE)
def _discharge_with_a_blow(fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """An unarmed or natural attack that hits delivers it too."""
    bodily = attack.weapon.grip == "natural" or is_one_of(attack.weapon.name, ["unarmed strike"])
    if (
        not bodily
        or attack.weapon.ranged
        or not all(map(fight.exists, (attack.attacker, attack.target)))
    ):
        return
    if (held := charge_of(profile(fight, attack.attacker))) and held.origin:
        fight.remove(held.id)
        caster, spell = fight.creature(attack.attacker), held.origin.spell
        fight.log("{}’s blow discharges {}.", caster, private(caster, spell.name, "a spell"))
        resolve(fight, replace(held.origin, spell=replace(spell, attack="")), Aim((attack.target,)))

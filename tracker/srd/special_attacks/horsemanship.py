"""What a rider does with the Ride skill: its hands, its mount’s attacks, cover, spurs, leaps."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import COVER_BONUS
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.cast import Spellwork
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature import cues
from tracker.rules.creature.checks import skill_bonus
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    When,
    add_effect,
    after_rounds,
    bonus,
    effects_named,
    end_effects,
    until_next_turn,
)
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import SHIELD, UNUSABLE
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.saves import COVER_ON_REFLEX
from tracker.rules.movement.charge import Charge
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import provoke_once
from tracker.rules.space.carrying import SET_DOWN
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed, of_actor, spend, turn_of
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.srd.skills.jump import Jumping, jump_bonus
from tracker.srd.special_attacks.from_the_saddle import ON_THE_MOVE
from tracker.srd.special_attacks.mounted_combat import MOUNTED, mount_of, rides, unseat

_KNEES, _DIRECTING, _COVER, _SPUR, _LEAP = 5, 10, 15, 15, 15
_PACES = {"moving": 2, "running": 3}
_SPURRED, _WINDED = "spurred", "has been spurred"

ON_THE_REINS = Feature("a hand on the reins", "It has one hand to fight with.", kind="effect")
BEHIND_ITS_MOUNT = Feature(
    "behind its mount", "It has cover, and can neither attack nor cast.", kind="effect"
)
UNDIRECTED = Feature(
    "its rider has fought",
    "To have it attack as well, its rider needs a DC 10 Ride check.",
    kind="effect",
)


def _needs_a_second_hand(it: Profile, weapon: Weapon) -> bool:
    """A lance takes one hand in the saddle."""
    both = weapon.grip == "two-handed" and "charging" not in weapon_kind(weapon).flags
    return both or weapon.name in it.creature.holding[1:]


@MOUNTED.on(TURN_BEGINS, own, TurnStart.STANCES)
def _guide_with_knees(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    busy = has_shield(it) or any(_needs_a_second_hand(it, each) for each in it.weapons)
    able = busy and mount_of(fight, id) and not it.unable
    if able and not rides(fight, id, "guide with the knees", _KNEES):
        add_effect(fight, Effect(on=id, name=ON_THE_REINS.name, until=until_next_turn(id)))


@ON_THE_REINS.on(UNUSABLE, own)
def _one_handed(has: Has, fight: Fight, id: Id, item: str) -> str:
    it = profile(fight, id)
    weapons = (each for each in it.weapons if each.name == item_name(item))
    both = item == SHIELD or any(_needs_a_second_hand(it, each) for each in weapons)
    return "no use with a hand on the reins" if both and it.creature.carried_by else ""


@MOUNTED.on(ACTED, of_actor)
def _has_fought(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    steed = mount_of(fight, deed.actor)
    fought = isinstance(deed, AttackDeed | Charge)
    if steed and fought and not effects_named(fight, steed, UNDIRECTED.name):
        until = (Until(When.TURN_ENDS, steed),)
        add_effect(
            fight,
            Effect(on=steed, name=UNDIRECTED.name, source=deed.actor, quiet=True, until=until),
        )


@UNDIRECTED.on(FOILS, of_attacker)
def _direct(has: Has, fight: Fight, attack: Attack) -> str:
    """One check covers all of its attacks. Its effect's amount marks a failure."""
    effect = has.effect
    ridden = effect and fight.exists(effect.source) and mount_of(fight, effect.source)
    if not (effect and ridden and turn_of(fight, attack.attacker).of):
        return ""
    if not effect.amount and rides(fight, effect.source, "have the mount attack", _DIRECTING):
        fight.remove(effect.id)
        return ""
    fight.put(replace(effect, amount=1))
    return "its rider cannot direct it"


def _duck(fight: Fight, use: Use) -> None:
    if rides(fight, use.user, "take cover", _COVER):
        cover = bonus("ac", COVER_BONUS, "cover"), bonus("ref", COVER_ON_REFLEX, "cover")
        hanging = Effect(on=use.user, name=BEHIND_ITS_MOUNT.name, flags=(Flag.NO_THREAT,))
        add_effect(fight, replace(hanging, modifiers=cover))


@BEHIND_ITS_MOUNT.on(FORBIDS, of_actor)
def _hanging_on(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed | Charge | Spellwork):
        yield f"{fight.creature(deed.actor)} hangs behind the mount, and must first sit up."


@BEHIND_ITS_MOUNT.on(SET_DOWN, own)
def _on_foot(has: Has, fight: Fight, id: Id, mount: Id) -> None:
    end_effects(fight, id, BEHIND_ITS_MOUNT.name)


def _spur(fight: Fight, use: Use) -> None:
    """Each round in a row hurts the mount twice as much as the last."""
    steed = mount_of(fight, use.user)
    if steed and rides(fight, use.user, "spur the mount", _SPUR):
        hurt = max([1, *(2 * each.amount for each in effects_named(fight, steed, _WINDED))])
        for name in _SPURRED, _WINDED:
            end_effects(fight, steed, name)
        faster, until = (bonus("speed", 10),), until_next_turn(use.user)
        add_effect(fight, Effect(on=steed, name=_SPURRED, modifiers=faster, until=until))
        ends = after_rounds(fight, 2)
        add_effect(fight, Effect(on=steed, name=_WINDED, amount=hurt, quiet=True, ends=ends))
        deal(fight, steed, [Damage(hurt)])


def _ride_hard(fight: Fight, use: Use) -> None:
    end_effects(fight, use.user, ON_THE_MOVE)
    until = (Until(When.TURN_ENDS, use.user),)
    add_effect(fight, Effect(on=use.user, name=ON_THE_MOVE, amount=_PACES[use.choice], until=until))


@usable(MOUNTED, Cost.FREE)
def _in_the_saddle(has: Has, it: Profile) -> Iterator[Usable]:
    def sit_up(fight: Fight, use: Use) -> None:
        end_effects(fight, it.id, BEHIND_ITS_MOUNT.name)

    if it.having(BEHIND_ITS_MOUNT):
        yield Usable(sit_up, name="sit up")
    else:
        yield Usable(_duck, name="cover behind the mount", any_time=True)
    yield Usable(_spur, name="spur the mount", cost=Cost.MOVE)
    yield Usable(_ride_hard, name="ride hard", choices=tuple(_PACES))


class Leap(Jumping, frozen=True, kw_only=True):
    """Have your mount jump to a square, as part of its movement.

    The DC is the gap in feet, doubled without a run of 20 feet, and the check is the lower of your
    Ride and its Jump. If that fails it lands short. A DC 15 Ride check keeps you in the saddle.
    """

    verb = "leap"
    title = "Leap"
    cost = Cost.FREE

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(mount_of(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        if not mount_of(fight, it.id):
            raise Refused(f"{it} has no mount.")
        yield from reasons_not_to_stride(fight, it)
        yield from super().hindrances(fight)

    def carry_out(self, fight: Fight) -> None:
        it, run = profile(fight, self.actor), turn_of(fight, self.actor).feet
        if provoke_once(fight, it, "leaps", opportunists(fight, it)) or not mount_of(fight, it.id):
            return
        steed = mount_of(fight, it.id)
        bonuses = jump_bonus(profile(fight, steed)), skill_bonus(it, "ride")
        landing, _ = self._spring(fight, min(bonuses, key=lambda each: each.total))
        spend(fight, it.id, feet=run + self._feet(it, landing))
        fight.log("{} leaps to {}.", it.creature, landing)
        self._land(fight, steed, landing)
        cues.walked(fight, it.id, [it.space.corner, landing])
        if mount_of(fight, it.id) and not rides(fight, it.id, "stay on", _LEAP):
            unseat(fight, it.id, soft=False)

"""Riding: a rider shares its mount's space and moves at its speed."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Ally
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import MULTIPLES
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import CARRIED_SPEED, SQUARES, Profile, profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.features import Feature, Has
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.carrying import SET_DOWN, STEERS, carry, passengers, set_down
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed, require_another

RIDING = "mounted"

MOUNTED = Feature(
    RIDING,
    "Shares its mount’s space and speed. On a charge, a lance deals double damage.",
    kind="effect",
    left="Ride checks, and what the mount’s pace does to attacks and spells",
    flags=(STEERS,),
)
SPIRITED_CHARGE = Feature(
    "Spirited Charge",
    "A mounted charge deals double damage, or triple with a lance.",
    kind="feat",
)


class _Horsemanship(Deed, frozen=True, kw_only=True):
    """Before the fight starts it needs no turn."""

    menu = "Move"
    cost = Cost.MOVE

    def objections(self, fight: Fight) -> Iterator[str]:
        return super().objections(fight) if fight.one(Clock).started else self.hindrances(fight)


class Mount(_Horsemanship, frozen=True, kw_only=True):
    """Get on a larger ally beside you. Your moves, runs and charges then take it along."""

    verb = "mount"
    title = "Mount"

    target: Ally

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        rider, mount = profile(fight, self.actor), profile(fight, self.target)
        near = adjacent(fight, rider, mount)
        if rider.creature.carried_by:
            raise Refused(f"{rider} must dismount first.")
        if mount.creature.carried_by or passengers(fight, rider.id) or mount.helpless:
            raise Refused(f"{mount} cannot carry {rider} just now.")
        if not near:
            yield f"{rider} is not next to {mount}."
        if mount.size_rank <= rider.size_rank:
            yield f"{mount} is no larger than {rider}."

    def carry_out(self, fight: Fight) -> None:
        mount = profile(fight, self.target)
        end_effects(fight, self.actor, RIDING)
        carry(fight, mount.id, self.actor)
        saddle = Effect(on=self.actor, name=RIDING, features=(RIDING,), modifiers=_gait(mount))
        add_effect(fight, saddle)
        rider = fight.creature(self.actor)
        fight.log("{} mounts {}.", rider, mount.creature)
        fight.log("Left to the GM: {}.", MOUNTED.left, secret=True)


class Dismount(_Horsemanship, frozen=True, kw_only=True):
    """Get off your mount, into the nearest free square."""

    verb = "dismount"
    title = "Dismount"

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_mount_of(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not _mount_of(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has no mount.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        fight.log("{} dismounts.", fight.creature(self.actor))
        set_down(fight, self.actor)


def _mount_of(fight: Fight, id: Id) -> Id:
    return fight.creature(id).carried_by if profile(fight, id).having(MOUNTED) else ""


def _gait(mount: Profile) -> tuple[Modifier, ...]:
    return (
        Modifier(mount.side, RIDING, stat=SQUARES),
        Modifier(mount.speed, "its mount’s speed", stat=CARRIED_SPEED),
    )


@SETTLE.during(Settling.ROOM)
def _keep_pace(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A rider follows its mount's size and speed, and is off a mount that goes down."""
    for id in filter(fight.exists, touched):
        for rider in passengers(fight, id):
            mount = profile(fight, id)
            for saddle in effects_named(fight, rider.id, RIDING):
                if mount.helpless:
                    set_down(fight, rider.id)
                else:
                    fight.put(replace(saddle, modifiers=_gait(mount)))


@SET_DOWN.add
def _get_off(fight: Fight, id: Id, mount: Id) -> None:
    if effects_named(fight, id, RIDING):
        end_effects(fight, id, RIDING)
        if at := fight.creature(id).at:
            relocate(fight, id, at)


@MOUNTED.on(MULTIPLES, of_attacker)
def _lance(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + (attack.charge and "charging" in weapon_kind(attack.weapon).flags)


@SPIRITED_CHARGE.on(MULTIPLES, of_attacker)
def _spirited(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + bool(attack.charge and profile(fight, attack.attacker).having(MOUNTED))

"""Riding: a rider shares its mount's space and moves at its speed."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Ally
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import CARRIED_SPEED, SQUARES, Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import FELLED, Damage, deal
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.carrying import SET_DOWN, STEERS, carry, passengers, set_down
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed, require_another
from tracker.rules.turns.holders import holders
from tracker.rules.turns.order import beside, move_to
from tracker.rules.turns.rounds import FIGHT_BEGINS

RIDING = "mounted"
_SOFT_FALL, _STAYS_UP = 15, 50

MOUNTED = Feature(
    RIDING,
    "Shares its mount’s space and speed. On a charge, a lance deals double damage.",
    kind="effect",
    left="the DC 5 Ride check to fight with both hands, and opportunities aimed at the mount",
    flags=(STEERS,),
)


class _Horsemanship(Deed, frozen=True, kw_only=True):
    """Before the fight starts it needs no turn."""

    menu = "Move"
    cost = Cost.MOVE

    def prepares(self, fight: Fight) -> bool:
        return True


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
        _act_together(fight, self.actor)
        rider = fight.creature(self.actor)
        fight.log("{} mounts {}.", rider, mount.creature)
        fight.log("Left to the GM: {}.", MOUNTED.left, secret=True)


class Dismount(_Horsemanship, frozen=True, kw_only=True):
    """Get off your mount, into the nearest free square."""

    verb = "dismount"
    title = "Dismount"

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(mount_of(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not mount_of(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has no mount.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        fight.log("{} dismounts.", fight.creature(self.actor))
        set_down(fight, self.actor)


def mount_of(fight: Fight, id: Id) -> Id:
    """What a creature is riding, or nothing."""
    return fight.creature(id).carried_by if profile(fight, id).having(MOUNTED) else ""


def _act_together(fight: Fight, id: Id) -> None:
    """A mount acts on its rider's count, just after it."""
    if (place := fight.creature(id).place) and (mount := mount_of(fight, id)):
        move_to(fight, mount, beside(fight, place, ahead=False))


@FIGHT_BEGINS.during(Phase.EARLY)
def _pair_up(fight: Fight) -> None:
    for rider, _ in holders(fight, MOUNTED):
        _act_together(fight, rider.id)


def _gait(mount: Profile) -> tuple[Modifier, ...]:
    return (
        Modifier(mount.side, RIDING, stat=SQUARES),
        Modifier(mount.speed, "its mount’s speed", stat=CARRIED_SPEED),
    )


@SETTLE.during(Settling.ROOM)
def _keep_pace(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A rider follows its mount's size and speed, and falls when the mount does."""
    for id in filter(fight.exists, touched):
        for rider in passengers(fight, id):
            mount = profile(fight, id)
            for saddle in effects_named(fight, rider.id, RIDING):
                if mount.helpless or mount.is_("prone"):
                    _be_thrown(fight, rider.id)
                else:
                    fight.put(replace(saddle, modifiers=_gait(mount)))


def _be_thrown(fight: Fight, id: Id) -> None:
    fight.log("{}’s mount falls.", fight.creature(id))
    set_down(fight, id)
    if profile(fight, id).unable or not skill_check(fight, id, "ride", difficulty(_SOFT_FALL)):
        _hit_the_ground(fight, id)


def _hit_the_ground(fight: Fight, id: Id) -> None:
    deal(fight, id, [Damage(fight.draw("falling damage", Dice(1, 6)))])


@MOUNTED.on(FELLED, own)
def _slump(has: Has, fight: Fight, id: Id, *_: object) -> None:
    if mount_of(fight, id) and fight.draw("staying in the saddle", PERCENTILE) > _STAYS_UP:
        fight.log("{} falls from the saddle.", fight.creature(id))
        set_down(fight, id)
        _hit_the_ground(fight, id)


@SET_DOWN.add
def _get_off(fight: Fight, id: Id, mount: Id) -> None:
    if effects_named(fight, id, RIDING):
        end_effects(fight, id, RIDING)
        if at := fight.creature(id).at:
            relocate(fight, id, at)

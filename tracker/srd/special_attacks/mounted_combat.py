"""Riding: a rider shares its mount's space and moves at its speed."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Ally, Suggest
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import AttackOfOpportunity, Provoked, opportunists
from tracker.rules.creature.checks import (
    armor_check_penalty,
    ask_skill,
    log_outcome,
    meets,
    skill_bonus,
)
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import CARRIED_SPEED, SQUARES, Profile, own, profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import DAMAGED, FELLED, Damage, Hurting, deal
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.carrying import SET_DOWN, STEERS, carry, passengers, set_down
from tracker.rules.space.ground import near
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed, require_another, spend, turn_of
from tracker.rules.turns.order import beside, move_to
from tracker.rules.turns.rounds import FIGHT_BEGINS

RIDING = "mounted"
UNGUIDED = "its rider has fallen"
"""On a mount, and against that rider."""
_SEAT, _SOFT_FALL, _VAULT = 5, 15, 20

MOUNTED = Feature(
    RIDING,
    "Shares its mount’s space and speed. On a charge, a lance deals double damage.",
    kind="effect",
    flags=(STEERS,),
)


SADDLE = Item(
    "military saddle",
    "On a mount or its rider: +2 to stay in the saddle, and a 75% chance when unconscious.",
    mundane=True,
)


def rides(fight: Fight, id: Id, task: str, dc: int, *extra: Modifier) -> bool:
    """Make a Ride check. One that cannot fail is not rolled."""
    if skill_bonus(profile(fight, id), "ride", *extra).total + 1 >= dc:
        return True
    ask = ask_skill(fight, id, "ride", difficulty(dc), *extra)
    result = fight.roll(ask._replace(purpose=f"Ride check to {task}"))
    log_outcome(fight, result, meets(result))
    return meets(result)


class _Horsemanship(Deed, frozen=True, kw_only=True):
    """Before the fight starts it needs no turn."""

    menu = "Move"
    cost = Cost.MOVE

    def prepares(self, fight: Fight) -> bool:
        return True

    def vault(self, fight: Fight, mount: Id, *, tried: bool) -> None:
        """Give back the move action if it is done fast. A sure rider need not say so."""
        rider, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        armor = armor_check_penalty(rider, "jump")
        sure = skill_bonus(rider, "ride", *armor).total + 1 >= _VAULT
        low = profile(fight, mount).size_rank <= rider.size_rank + 1
        if (
            turn.moves
            and low
            and (tried or sure)
            and rides(fight, rider.id, "do it fast", _VAULT, *armor)
        ):
            spend(fight, rider.id, moves=turn.moves - 1)


def _mounts(fight: Fight, inputs: Mapping[str, Any]) -> list[Id]:
    """The larger allies beside a creature."""
    rider = profile(fight, inputs["actor"])
    beside = near(fight, rider.space, 1) if rider.creature.at else []
    larger = (each for each in beside if each.size_rank > rider.size_rank)
    return [each.id for each in larger if allied(fight, rider.creature, each.creature)]


class Mount(_Horsemanship, frozen=True, kw_only=True):
    """Get on a larger ally beside you. Your moves, runs and charges then take it along.

    Done `quickly`, a DC 20 Ride check makes it a free action, on a mount at most one size larger.
    Riding `bareback` is −5 on Ride checks, and so is a mount that is `unsuited` to being ridden.
    """

    verb = "mount"
    title = "Mount"

    target: Annotated[Ally, Suggest(_mounts)]
    quickly: bool = False
    bareback: bool = False
    unsuited: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_mounts(fight, {"actor": actor}))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        rider, mount = profile(fight, self.actor), profile(fight, self.target)
        if rider.creature.carried_by:
            raise Refused(f"{rider} must dismount first.")
        if mount.creature.carried_by or passengers(fight, rider.id) or mount.helpless:
            raise Refused(f"{mount} cannot carry {rider} just now.")
        if not adjacent(fight, rider, mount):
            yield f"{rider} is not next to {mount}."
        if mount.size_rank <= rider.size_rank:
            yield f"{mount} is no larger than {rider}."

    def carry_out(self, fight: Fight) -> None:
        self.vault(fight, self.target, tried=self.quickly)
        mount = profile(fight, self.target)
        end_effects(fight, self.actor, RIDING)
        end_effects(fight, mount.id, UNGUIDED)
        carry(fight, mount.id, self.actor)
        trials = {"riding bareback": self.bareback, "an ill-suited mount": self.unsuited}
        seat = (Modifier(-5, each, stat="ride") for each, is_so in trials.items() if is_so)
        saddle = Effect(on=self.actor, name=RIDING, features=(RIDING,))
        add_effect(fight, replace(saddle, modifiers=(*_gait(mount), *seat)))
        _act_together(fight, self.actor)
        rider = fight.creature(self.actor)
        fight.log("{} mounts {}.", rider, mount.creature)


class Dismount(_Horsemanship, frozen=True, kw_only=True):
    """Get off your mount, into the nearest free square. Like mounting, it can be done `quickly`."""

    verb = "dismount"
    title = "Dismount"

    quickly: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(mount_of(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not mount_of(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has no mount.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        self.vault(fight, mount_of(fight, self.actor), tried=self.quickly)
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
    """A rider follows its mount's size and speed, and falls when either is knocked down."""
    hosts = [fight.creature(id).carried_by for id in touched if fight.exists(id)]
    for id in filter(fight.exists, dict.fromkeys([*touched, *hosts])):
        for rider in passengers(fight, id):
            mount = profile(fight, id)
            for saddle in effects_named(fight, rider.id, RIDING):
                if mount.helpless or mount.is_("prone"):
                    unseat(fight, rider.id, "{}’s mount falls.")
                else:
                    seat = (each for each in saddle.modifiers if each.stat == "ride")
                    fight.put(replace(saddle, modifiers=(*_gait(mount), *seat)))
        if fight.creature(id).carried_by and mount_of(fight, id):
            it = profile(fight, id)
            if it.is_("prone") and not it.helpless:
                unseat(fight, id)


def unseat(
    fight: Fight, id: Id, how: str = "{} falls from the saddle.", *, soft: bool = True
) -> None:
    """It takes 1d6, unless the fall can be `soft` and a Ride check makes it so."""
    fight.log(how, fight.creature(id))
    set_down(fight, id)
    it = profile(fight, id)
    if not it.dead and (it.unable or not (soft and rides(fight, id, "fall softly", _SOFT_FALL))):
        deal(fight, id, [Damage(fight.draw("falling damage", Dice(1, 6)))])


def _is_strapped_in(fight: Fight, id: Id) -> bool:
    return any(profile(fight, each).having(SADDLE) for each in (id, mount_of(fight, id)))


@MOUNTED.on(FELLED, own)
def _slump(has: Has, fight: Fight, id: Id, *_: object) -> None:
    if mount := mount_of(fight, id):
        end_effects(fight, mount, UNGUIDED)
        add_effect(fight, Effect(on=mount, name=UNGUIDED, against=id, secret=True, quiet=True))
        chance = 75 if _is_strapped_in(fight, id) else 50
        if fight.draw("staying in the saddle", PERCENTILE) > chance:
            unseat(fight, id)


@MOUNTED.on(DAMAGED, own, Hurting.FEATURES)
def _keep_its_seat(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if mount_of(fight, id) and not profile(fight, id).helpless:
        saddle = Modifier(2 * _is_strapped_in(fight, id), SADDLE.name, "circumstance")
        if not rides(fight, id, "stay in the saddle", _SEAT, saddle) and mount_of(fight, id):
            unseat(fight, id)


@SET_DOWN.add
def _get_off(fight: Fight, id: Id, mount: Id) -> None:
    if effects_named(fight, id, RIDING):
        end_effects(fight, id, RIDING)
        if at := fight.creature(id).at:
            relocate(fight, id, at)


class StrikeTheMount(AttackOfOpportunity):
    """When a rider's movement provokes, make the attack of opportunity on its mount instead.

    When a ridden mount moves on its own turn, this is the attack on its rider.
    """

    verb = "strikemount"
    title = "Opportunity on the mount"
    rank = -1
    foes = "never"  # type: ignore[assignment]

    def offers(self, fight: Fight, event: Provoked) -> Iterator[Offer]:
        id = event.provoker.id
        if not (event.movement and fight.exists(id)):
            return
        riders = (each.id for each in passengers(fight, id) if mount_of(fight, each.id))
        if other := mount_of(fight, id) or next(riders, ""):
            able = opportunists(fight, profile(fight, other))
            yield from (Offer(foe, self.verb, other) for foe in event.foes if foe in able)

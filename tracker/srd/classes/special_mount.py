"""Calling and dismissing a paladin's mount, losing it, and its command of its kind."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import RAN_OUT, add_effect, after_rounds, bonus, end_effects
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.naming import introduce
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED
from tracker.rules.space.carrying import passengers, set_down
from tracker.rules.space.placing import Usher
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import join_fight
from tracker.rules.vocabulary.entries import entry_named
from tracker.srd.classes.companion_figures import MOUNT
from tracker.srd.classes.companions import BONDED, bonds_of
from tracker.srd.classes.gifts import (
    DAY,
    HOUR,
    class_feature,
    level_in,
    like_spell,
    magical_feature,
)

SPECIAL_MOUNT = magical_feature(
    "Special mount",
    "Once a day, calls its mount to its side in full health, for two hours a level. With none "
    "entered, a warhorse or a warpony comes.",
)
COMMAND_KIND = class_feature(
    "Command its kind",
    "Command, on an animal of its kind with fewer Hit Dice. Ridden, it needs DC 21 Concentration.",
)
gains("paladin", 5, SPECIAL_MOUNT)

_CALLED, _MOURNING = "called", "mourning its mount"


def _mount_of(fight: Fight, paladin: Id) -> Profile | None:
    mounts = (profile(fight, bond.on) for bond in bonds_of(fight, paladin, MOUNT))
    return next((each for each in mounts if not each.dead), None)


def _call(fight: Fight, use: Use) -> None:
    it = profile(fight, use.user)
    if mount := _mount_of(fight, it.id):
        id = fight.update(mount.id, hp=mount.max_hp, nonlethal=0).id
        if not (mount.creature.at or Usher(fight).stand(id, it.creature.at)):
            raise Refused(f"The map has no room for {mount}.")
        introduce(fight, [id])
        join_fight(fight, [id])
    else:
        sheet = shipped_sheet("warpony" if it.at_rest.size_rank < 0 else "heavy warhorse")
        sheet = structs.replace(
            sheet, qualities=(*sheet.qualities, f"{MOUNT.name} of {it}".lower())
        )
        hero = it.creature
        call = Arrival(
            sheet=sheet, side=hero.side, at=hero.at, hidden=hero.hidden, initiative=hero.initiative
        )
        (id,) = call.bring_in(fight)
    end_effects(fight, id, _CALLED)
    ends = after_rounds(fight, 2 * HOUR * level_in(it, "paladin"))
    add_effect(fight, Effect(on=id, name=_CALLED, quiet=True, secret=True, ends=ends))
    fight.log("{} appears.", fight.creature(id))


def _cannot_call(fight: Fight, use: Use) -> Iterator[str]:
    it, mount = profile(fight, use.user), _mount_of(fight, use.user)
    if mount and mount.creature.at:
        yield f"{mount} is here already."
    level = level_in(it, "paladin")
    if any(each.name == _MOURNING and each.amount >= level for each in it.effects):
        yield f"{it} can call no other mount for thirty days, or until its next level."


def _send_home(fight: Fight, id: Id) -> None:
    """It is held back, as a reinforcement is."""
    for rider in passengers(fight, id):
        set_down(fight, rider.id)
    end_effects(fight, id, _CALLED)
    fight.log("{} returns to the celestial realms.", fight.creature(id))
    fight.update(id, at=None)


def _present(fight: Fight, use: Use) -> Id:
    if not ((mount := _mount_of(fight, use.user)) and mount.creature.at):
        raise Refused(f"{fight.creature(use.user)} has no mount here.")
    return mount.id


def _dismiss(fight: Fight, use: Use) -> None:
    _send_home(fight, _present(fight, use))


def _cannot_dismiss(fight: Fight, use: Use) -> tuple[()]:
    _present(fight, use)
    return ()


@usable(SPECIAL_MOUNT, Cost.FULL_ROUND)
def _special_mount(has: Has, it: Profile) -> Iterator[Usable]:

    yield Usable(_call, per_day=1, provokes=True, hindrances=_cannot_call)
    yield Usable(_dismiss, name="dismiss mount", cost=Cost.FREE, hindrances=_cannot_dismiss)


@RAN_OUT.add
def _time_is_up(fight: Fight, effect: Effect) -> None:
    if (
        effect.name == _CALLED
        and fight.exists(effect.on)
        and BONDED in profile(fight, effect.on).flags
    ):
        _send_home(fight, effect.on)


@DIED.add
def _mourn(fight: Fight, id: Id) -> None:
    for bond in profile(fight, id).effects if fight.exists(id) else ():
        if BONDED in bond.flags and bond.name == MOUNT.name and fight.exists(bond.source):
            grief = Effect(
                on=bond.source,
                name=_MOURNING,
                modifiers=(bonus("attack", -1), bonus("damage", -1)),
                amount=level_in(profile(fight, bond.source), "paladin"),
                ends=after_rounds(fight, 30 * DAY),
            )
            add_effect(fight, grief)


@usable(COMMAND_KIND)
def _command(has: Has, it: Profile) -> Usable:
    entry = entry_named("command")
    dc = difficulty(has.dc or 10)
    choices = tuple(entry.choices) if entry else ()
    spell = like_spell("command", it.hit_dice, dc, traits="mind-affecting, compulsion")

    def perform(fight: Fight, use: Use) -> None:
        ridden = passengers(fight, it.id)
        if callable(spell.perform) and (
            not ridden or skill_check(fight, it.id, "concentration", difficulty(21))
        ):
            spell.perform(fight, use)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        other = profile(fight, use.targets[0])
        if other.type != "animal" or other.hit_dice >= it.hit_dice:
            yield f"{other} is no animal of fewer Hit Dice than {it}."
        yield from spell.hindrances(fight, use)

    power = Usable(perform, per_day=has.per_day, aimed="creature", choices=choices, hostile=True)
    return replace(power, name="command its kind", hindrances=hindrances)

"""Horns and pipes that call creatures."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.sheet import Sheet
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.summoning import CANNOT_CONJURE, is_watery, shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile, skill_check
from tracker.rules.creature.effects import SUMMONED, end_effects
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If
from tracker.rules.vocabulary.times import HOUR
from tracker.rules.vocabulary.who import all_of, of_kind, witless
from tracker.srd.improving.refitting import SAVES, base_save, refitted
from tracker.srd.items.conjuring import conjure, on_side
from tracker.srd.items.kit import (
    power_of,
    seldom,
    sorts_of,
)

_WARBANDS = {
    "silver": (Dice(2, 4, 2), 2),
    "brass": (Dice(2, 4, 1), 3),
    "bronze": (Dice(2, 4), 4),
    "iron": (Dice(1, 4, 1), 5),
}
VALHALLA = Item(
    "horn of valhalla",
    "Once a week, brings barbarians for an hour, by its metal. They turn on a blower of a brass "
    "horn who is no caster, or of a better one who is no warrior or bard.",
    caster_level=13,
    offered=tuple(f"horn of valhalla ({each})" for each in _WARBANDS),
)


def _barbarian(level: int) -> Sheet:
    """From a warrior of 1st level, whose good Fortitude save is already there.

    As a construct it has no Constitution, and has the hit points of its size in place of that.
    """
    saves = {save: base_save(level, good=save == "fort") - 2 * (save == "fort") for save in SAVES}
    warrior = shipped_sheet("human warrior")
    levels: dict[str, Any] = {
        "type": "construct",
        "scores": {**warrior.scores, "con": None},
        "classes": {"barbarian": level},
        "hit_dice": (Dice(level, 12),),
        "bab": level,
    }
    return replace(refitted(warrior, saves, **levels), name="Barbarian")


def _sound(fight: Fight, use: Use) -> None:
    it, (number, level) = profile(fight, use.user), _WARBANDS[use.choice]
    martial = it.classes.keys() & {"barbarian", "bard", "fighter", "paladin", "ranger", "warrior"}
    worthy = level == 2 or (it.caster_level if level == 3 else martial)
    count, angry = rolled(fight, it.id, "barbarians", number), [on_side("valhalla")] * (not worthy)
    conjure(fight, it.id, VALHALLA, _barbarian(level), HOUR, use.square, *angry, count=count)


@usable(VALHALLA)
def _blow(has: Has, it: Profile) -> Usable:
    return seldom(
        it,
        Usable(
            _sound, name=VALHALLA.name, aimed="square", feet=30, choices=sorts_of(has, _WARBANDS)
        ),
    )


SEWERS = Item(
    "pipes of the sewers",
    "Brings 1d3 rat swarms, which obey on a Perform check: DC 10, or 15 again that day.",
    caster_level=2,
    left="Whether rats are within 400 feet, a round’s wait for each 50, and that they leave when "
    "the piping stops.",
)


def _pipe(fight: Fight, use: Use) -> None:
    again = SEWERS.name in fight.creature(use.user).used
    count_use(fight, use.user, SEWERS.name)
    count = rolled(fight, use.user, "swarms", Dice(1, 3))
    wild = (
        []
        if skill_check(fight, use.user, "perform", difficulty(10 + 5 * again))
        else [on_side("rats")]
    )
    conjure(
        fight, use.user, SEWERS, shipped_sheet("rat swarm"), None, use.square, *wild, count=count
    )


power_of(SEWERS, Usable(_pipe, aimed="square"))

TRITONS = Item(
    "horn of the tritons",
    "Once a day, or three times for a triton: calls sharks or sea cats, panics dim aquatic "
    "creatures, or dispels summoned water elementals (Will DC 16).",
    caster_level=8,
)


def _call_the_sea(fight: Fight, use: Use) -> None:
    luck = percentile(fight, use.user, TRITONS.name)
    name, number = (
        ("large shark", Dice(5, 4))
        if luck <= 30
        else ("medium shark", Dice(5, 6))
        if luck <= 80
        else ("sea cat", Dice(1, 10))
    )
    count = rolled(fight, use.user, "number", number)
    conjure(fight, use.user, TRITONS, shipped_sheet(name), None, use.square, count=count)


def _is_dry(fight: Fight, use: Use) -> Iterator[str]:
    if use.square and not is_watery(fight, use.square):
        yield "They come only in water."


@usable(TRITONS)
def _wind_it(has: Has, it: Profile) -> Iterator[Usable]:
    uses: dict[str, Any] = {
        "per_day": 3 if it.body.is_a("triton") else 1,
        "pool": TRITONS.name,
    }
    panic = Save(Gives("panicked", "8 rounds"), made=Gives("shaken", "3d6 rounds"))
    scares = Does(
        If(all_of(of_kind("aquatic"), witless), panic),
        save="Will partial",
        traits="fear, mind",
        dc=16,
    )
    summoned = all_of(
        of_kind("elemental"), of_kind("water"), lambda _, it: CANNOT_CONJURE in it.flags
    )
    dispel = Do(lambda impact, it: end_effects(impact.fight, it.id, SUMMONED), HARMS)
    yield Usable(_call_the_sea, name="call the sea", aimed="square", hindrances=_is_dry, **uses)
    yield Usable(scares, name="panic the sea", aimed="creatures", feet=500, hostile=True, **uses)
    yield Usable(
        Does(If(summoned, Save(dispel)), save="Will negates", dc=16),
        name="calm the sea",
        aimed="creatures",
        **uses,
    )

"""Spells that fascinate, dazzle with patterns, or calm."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.dice import Dice
from tracker.model.effect import Effect, coming_from
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.compulsions import PEACEFUL
from tracker.rules.attacks.menace import FRAGILE, SHARED
from tracker.rules.casting.keeping_up import CONCENTRATING, begin_concentrating
from tracker.rules.casting.picking import Pool
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import holds, impact_of_zone, zone_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.harm.saves import resists
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.ground import ground
from tracker.rules.space.land import swims, underfoot
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, Stages, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, ByHitDice, If, Step
from tracker.rules.vocabulary.who import all_of, in_condition, living, none_of, of_kind, witless
from tracker.rules.vocabulary.wounds import hazard_of
from tracker.srd.natures import sightless, trained
from tracker.srd.spells.restoring import is_fear

_FASCINATED = Gives("fascinated", flags=(FRAGILE,))
_UNSEEING = {"it cannot see": sightless}
_DEAF = in_condition("deafened")
_WITTED = {"its Intelligence is over 2": none_of(witless)}


def _knocked_out(also: str, lasts: str, *then: Gives) -> Step:
    """Only the living pass out."""
    out = Stages(Gives(f"unconscious, {also}", lasts), *then)
    return If(living, out, otherwise=Stages(Gives(also, lasts), *then))


_BLIND, _STUNNED = Gives("blinded, stunned", "1d4 rounds"), Gives("stunned", "1 round")
Entry(
    "color spray",
    Save(
        ByHitDice(
            {
                2: _knocked_out("blinded, stunned", "2d4 rounds", _BLIND, _STUNNED),
                4: Stages(_BLIND, _STUNNED),
            },
            otherwise=_STUNNED,
        )
    ),
    unaffected=_UNSEEING,
)

_REELING, _CONFUSED = Gives("stunned", "1d4 rounds"), Gives("confused", "1d4 rounds")
_SCINTILLATES = ByHitDice(
    {
        6: _knocked_out("stunned", "1d4 rounds", _REELING, _CONFUSED),
        12: Stages(_REELING, _CONFUSED),
    },
    otherwise=_CONFUSED,
)
Entry("scintillating pattern", Pool("1/level (max 20)", _SCINTILLATES), unaffected=_UNSEEING)
Entry(
    "hypnotic pattern",
    Pool("2d4 + 1/level (max 10)", Save(_FASCINATED)),
    Zone(),
    unaffected=_UNSEEING,
)

DRAWN = Lasting("rainbow pattern", "fascinated", flags=(FRAGILE,), in_zone=False)


@DRAWN.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _follow_the_lights(has: Has, fight: Fight, id: Id) -> None:
    """One that cannot see them at all is free."""
    it, effect = profile(fight, id), has.effect
    if not (effect and effect.origin and it.creature.at):
        return
    for area in fight.filed(SpellArea, coming_from(effect.origin.id)):
        lights = [it.space.moved_to(square) for square in area.squares]
        if not any(ground(fight).line_of_effect(it.space, each) for each in lights):
            end_openly(fight, effect)
        elif not (holds(fight, area, it) or it.helpless or Flag.IMMOBILE in it.flags):
            going = Going(fight, it)
            free = (each.corner for each in lights if not going.occupant(each.corner))
            goal = min(free, key=lambda at: it.space.gap(it.space.moved_to(at)), default=None)
            steps = list(route.squares) if goal and (route := going.through([goal])) else []
            while steps and (going.occupant(steps[-1]) or _feet(going, steps) > 2 * it.speed):
                steps.pop()
            if _is_dangerous(fight, it, steps) and _comes_to_its_senses(fight, effect):
                end_openly(fight, effect)
            elif steps:
                walk_along(fight, Walk(id, steps, "follows the lights"))


def _is_dangerous(fight: Fight, it: Profile, steps: list[Square]) -> bool:
    """Whether a way leads over perilous ground, or into a spell that wounds."""
    spaces = [it.space.moved_to(at) for at in steps]
    grounds = {spot.ground for space in spaces for spot in underfoot(fight, it, space)}
    squares = {square for space in spaces for square in space.squares()}
    met = (area for area in fight.all(SpellArea) if squares.intersection(area.squares))
    wounds = any(zone_of(each).forecast(impact_of_zone(fight, each), it).damage for each in met)
    return wounds or bool(
        grounds & {"lava", "chasm"} or ("deep water" in grounds and not swims(it))
    )


def _comes_to_its_senses(fight: Fight, effect: Effect) -> bool:
    return resists(
        fight, effect.on, dataclasses.replace(hazard_of(impact_of(fight, effect)), save="will")
    )


def _feet(going: Going, steps: list[Square]) -> int:
    route = going.along(steps)
    return route.feet if route else 0


Entry(
    "rainbow pattern",
    Pool(24, Save(DRAWN)),
    Zone(moves=30, steering=Cost.FREE),
    unaffected=_UNSEEING,
)


def _distracted(impact: Impact, it: Profile) -> Modifier:
    if impact.fight.one(Clock).started:
        return Modifier(2, "in a fight")
    return Modifier(-2 * (len(set(impact.aim.targets)) == 1), "alone and at ease")


Entry(
    "hypnotism",
    Pool("2d4", Save(_FASCINATED, bonus=_distracted)),
    unaffected={"it can neither see nor hear": all_of(sightless, _DEAF)},
)


def _if_tame(effect: Step) -> Step:
    """An animal of the party's is taken to be trained."""

    def resists(impact: Impact, it: Profile) -> object:
        return it.type != "animal" or it.creature.side == PARTY or trained(impact, it)

    return If(resists, Save(effect), otherwise=effect)


Entry(
    "animal trance",
    Pool("2d6", _if_tame(_FASCINATED), first="nearest", in_range=True),
    unaffected={
        "it is no beast": none_of(of_kind("animal", "magical beast")),
        "it cannot hear": _DEAF,
        **_WITTED,
    },
)


class _OfOneKind(Pool):
    def objections(self, impact: Impact) -> Iterator[str]:
        bodies = (profile(impact.fight, id).body for id in impact.aim.targets)
        if len({body.species or body.name.lower() for body in bodies}) > 1:
            yield "The animals must all be of one kind."


_DOCILE = Gives(flags=(PEACEFUL, FRAGILE, Flag.IMMOBILE))
Entry(
    "calm animals",
    _OfOneKind("2d4 + 1/level", _if_tame(_DOCILE), first="named"),
    unaffected=_WITTED,
)

CALM = Lasting("calm emotions", flags=(PEACEFUL, FRAGILE, SHARED))


@CALM.on(SUPPRESSES, own)
def _soothes(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    morale = any(each.type == "morale" and each.value > 0 for each in effect.modifiers)
    return has.title if morale or is_fear(effect) or "confused" in effect.conditions else ""


Entry("calm emotions", Save(CALM))


class _Performance(All):
    """It lasts while its caster does nothing else, and for 1d3 rounds more."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        super().apply(impact, ids)
        begin_concentrating(impact)
        for effect in impact.caster.effects if impact.caster else ():
            if CONCENTRATING in effect.flags and effect.origin == impact.origin:
                impact.fight.put(replace(effect, amount=impact.fight.draw("duration", Dice(1, 3))))


def _unfriendly(impact: Impact, it: Profile) -> Modifier:
    return Modifier(4 * impact.is_foe(it), "unfriendly")


Entry(
    "enthrall",
    _Performance(Save(Gives("no actions", flags=(FRAGILE, SHARED)), bonus=_unfriendly)),
    left="Hecklers, latecomers, and the new save of one with 4 HD or Wisdom 16 that sees "
    "something it opposes.",
)

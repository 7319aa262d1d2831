"""Destroying what a spell has put on the map: by damage, by fire or by another spell."""

from collections.abc import Collection, Sequence
from math import dist

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.wording import Secret
from tracker.grid.segments import Point, sections
from tracker.grid.squares import Square
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.blasts import blow_of
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.zone_steps import amend
from tracker.rules.casting.zone_walls import beside, middle
from tracker.rules.casting.zones import (
    end_zone,
    impact_of_zone,
    occupants,
    take_away,
    title_of,
    zone_of,
)
from tracker.rules.harm.damage import Damage
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import within
from tracker.rules.vocabulary.wounds import Harm

ONLY_WITH = (SpellArea,)

_WHOLE: Point = (0, 0)


def parts_at(area: SpellArea, squares: Collection[Square]) -> list[Point]:
    """The sections of a wall that are next to some squares. Anything else is one part."""
    if not area.wall:
        return [_WHOLE] * any(each in squares for each in area.squares)
    return [
        middle(each)
        for each in sections(area.wall)
        if any(square in squares for square in (*beside(each), *beside(each, -0.25)))
    ]


def breach(fight: Fight, area: SpellArea, parts: Collection[Point]) -> None:
    """Take sections out of a wall. What is left stands as walls of its own."""
    runs: list[list[Point]] = []
    for start, end in sections(area.wall or ()):
        if middle((start, end)) not in parts:
            runs += [] if runs and runs[-1][-1] == start else [[start]]
            runs[-1].append(end)
    if not runs:
        end_zone(fight, area)
        return
    fight.log("A gap opens in {}.", title_of(area), secret=area.hidden)
    fight.remove(area.id)
    for run in runs:
        squares = tuple(each for each in beside(run) if each in area.squares)
        fight.add(replace(area, id="", wall=tuple(run), squares=squares or tuple(beside(run))))


def damage_zone(
    fight: Fight, area: SpellArea, parts: Sequence[Point], blow: Sequence[Damage]
) -> None:
    """Deal one blow to each of some parts of a zone that has hit points."""
    zone, impact = zone_of(area), impact_of_zone(fight, area)
    if not (zone.sturdy and parts and blow):
        return
    sturdy = zone.sturdy(impact)
    taken = sturdy.takes(blow)
    wounds = dict(area.wounds)
    wounds |= {part: wounds.get(part, 0) + taken for part in parts}
    left = Secret(f", which leaves {max(0, sturdy.hp - wounds[parts[0]])} of {sturdy.hp} hp")
    fight.log("That does {} damage to {}{}.", taken, title_of(area), left, secret=area.hidden)
    area = amend(fight, area, wounds=tuple(wounds.items()))
    if broken := [part for part in parts if wounds[part] >= sturdy.hp]:
        give_way(fight, area, broken, melted=any(sturdy.weak_to in each.traits for each in blow))


def give_way(
    fight: Fight, area: SpellArea, parts: Sequence[Point], *, melted: bool = False
) -> None:
    breach(fight, area, parts)
    if breached := zone_of(area).breached:
        gaps = [each for each in sections(area.wall or ()) if middle(each) in parts]
        breached(impact_of_zone(fight, area), gaps, melted)


def burn(fight: Fight, area: SpellArea, squares: Collection[Square]) -> None:
    """Fire meets part of a zone, which goes if it is flammable."""
    if (step := zone_of(area).flammable) and (burnt := set(area.squares).intersection(squares)):
        fight.log("Fire burns through {}.", title_of(area), secret=area.hidden)
        inside = [it.id for it in occupants(fight, area) if burnt.intersection(it.space.squares())]
        step.apply(impact_of_zone(fight, area), inside)
        take_away(fight, area, burnt)


def kinds_of_damage(impact: Impact) -> set[str]:
    harms = within(behaviour_of(impact.origin).step, Harm, impact.origin)
    return {kind for harm in harms for hurt in harm.hurts(impact.origin) for kind in hurt.kinds}


@TOOK_EFFECT.during(Phase.EARLY)
def _meet_other_spells(fight: Fight, impact: Impact) -> None:
    if not fight.count(SpellArea):
        return
    name, squares = spell_key(impact.origin.spell.name), impact.reached
    for key in [each.id for each in fight.all(SpellArea) if each.origin != impact.origin]:
        area = fight.get(SpellArea, key)
        if not (area and (parts := parts_at(area, squares))):
            continue
        zone = zone_of(area)
        if zone.flammable and "fire" in kinds_of_damage(impact):
            burn(fight, area, squares)
        elif zone.met_by:
            zone.met_by(impact_of_zone(fight, area), area, impact)
        elif name in zone.undone_by and zone.sturdy and area.wall:
            breach(fight, area, _two_nearest(area, parts[0]))
        elif name in zone.undone_by:
            end_zone(fight, area)
        elif zone.sturdy:
            damage_zone(fight, area, parts, blow_of(impact))
            impact.breached = True


def _two_nearest(area: SpellArea, point: Point) -> list[Point]:
    """Ten feet of a wall."""
    return sorted(map(middle, sections(area.wall or ())), key=lambda each: dist(each, point))[:2]

"""Spells that shed light or darkness."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracker.engine.fight import Fight
from tracker.grid.chunks import region_of
from tracker.grid.squares import Space
from tracker.model.encounter import Board
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import end_zone, zone_of
from tracker.rules.creature.profile import Profile
from tracker.rules.space.light import MAGIC, Gloom, Glow, bearer_space
from tracker.rules.space.noticing import CLOUDED
from tracker.rules.vocabulary.impact import Impact


@dataclass(eq=False, kw_only=True)
class Radiates(Zone):
    """Light or darkness from an object, on a square or carried.

    Cast on the very object that sheds the opposite, of its level or lower, it dispels that and
    leaves nothing.
    """

    follows: bool = True

    def once(self, impact: Impact) -> None:
        super().once(impact)
        if area := impact.fight.get(SpellArea, impact.zone):
            _dispel_opposite(impact.fight, area)

    def affect(self, impact: Impact, it: Profile) -> None:
        super().affect(impact, it)
        for id in impact.new_zones[-1:]:
            if area := impact.fight.get(SpellArea, id):
                _dispel_opposite(impact.fight, area)


@dataclass(eq=False, kw_only=True)
class Shines(Radiates):
    """Bright light for so many feet, and shadowy light for as far again."""

    bright: int
    daylight: bool = False


def _dispel_opposite(fight: Fight, area: SpellArea) -> None:
    shines = isinstance(zone_of(area), Shines)
    opposed = [
        other
        for other in fight.all(SpellArea)
        if (zone_of(other).hides == "darkness" if shines else isinstance(zone_of(other), Shines))
        and (other.around or other.centre) == (area.around or area.centre)
        and other.origin.level <= area.origin.level
    ]
    if opposed:
        fight.remove(area.id)
    for other in opposed:
        end_zone(fight, other)


def _source(fight: Fight, area: SpellArea) -> Space | None:
    """A point of origin is a corner, which may be on the map's far edge."""
    if area.around or not area.centre:
        return bearer_space(fight, area.around)
    board, (x, y) = fight.one(Board), area.centre
    return Space(min(x, board.width - 1), min(y, board.height - 1))


@MAGIC.add
def _shed(fight: Fight) -> Iterator[Glow | Gloom]:
    for area in fight.all(SpellArea):
        zone, name, level = zone_of(area), area.origin.spell.name, area.origin.level
        if area.trap:
            continue
        if zone.hides == "darkness":
            yield Gloom(name, region_of(area.squares), level)
        elif isinstance(zone, Shines) and (space := _source(fight, area)):
            radii = zone.bright, 2 * zone.bright
            yield Glow(name, space, *radii, area.around, level=level, daylight=zone.daylight)


@CLOUDED.add
def _clouded(fight: Fight) -> bool:
    return any(zone_of(area).hides in ("fog", "screen") for area in fight.all(SpellArea))

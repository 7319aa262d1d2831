"""Spells that shed light or darkness."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.chunks import region_of
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.encounter import Board
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import Following, Zone, amend
from tracker.rules.casting.zones import end_zone, title_of, zone_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.ground import ground
from tracker.rules.space.light import MAGIC, SOURCES, Gloom, Glow, bearer_space
from tracker.rules.space.noticing import CLOUDED
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.impact import Impact

ONLY_WITH = (SpellArea,)


class Radiates(Following):
    """Light or darkness from an object, on a square or carried.

    Cast on the very object that sheds the opposite, of its level or lower, it dispels that and
    leaves nothing. Its area's `count` is 1 while the object is covered.
    """

    def once(self, impact: Impact) -> None:
        super().once(impact)
        if area := impact.fight.get(SpellArea, impact.zone):
            _dispel_opposite(impact.fight, area)

    def affect(self, impact: Impact, it: Profile) -> None:
        super().affect(impact, it)
        for id in impact.new_zones[-1:]:
            if area := impact.fight.get(SpellArea, id):
                _dispel_opposite(impact.fight, area)


class Shines(Radiates, kw_only=True):
    """Bright light for so many feet, and shadowy light for as far again."""

    bright: int
    daylight: bool = False
    lamps: tuple[tuple[int, int], ...] = ((0, 0),)
    """The squares across and down from its point of origin to each of its lights."""


class Burns(Zone):
    """A fire, which lights as a torch does and is no light spell."""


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
        if area.trap or (isinstance(zone, Radiates) and area.count):
            continue
        if zone.hides == "darkness":
            yield Gloom(name, region_of(area.squares), level)
        elif isinstance(zone, Shines) and (space := _source(fight, area)):
            radii, land = (zone.bright, 2 * zone.bright), ground(fight)
            for x, y in zone.lamps:
                lamp = space.moved_to(Square(space.x + x, space.y + y))
                seen = lamp == space or (land.contains(lamp) and land.line_of_effect(space, lamp))
                if seen:
                    yield Glow(name, lamp, *radii, area.around, level=level, daylight=zone.daylight)
        elif isinstance(zone, Burns) and (space := _source(fight, area)):
            yield Glow(name, space, *SOURCES["torch"])


def _to_hand(fight: Fight, id: Id) -> list[SpellArea]:
    """The radiant objects that it carries, or else those that lie next to it."""
    areas = (each for each in fight.all(SpellArea) if isinstance(zone_of(each), Radiates))
    objects = [each for each in areas if zone_of(each).follows and not each.trap]
    it = profile(fight, id)
    lying = (each for each in objects if it.creature.at and not each.around)
    return [each for each in objects if each.around == id] or [
        each
        for each in lying
        if (space := _source(fight, each)) and feet_between(it.space, space) <= FEET_PER_SQUARE
    ]


class Shroud(Deed, frozen=True, kw_only=True):
    """Cover the object that sheds a spell's light or darkness, or uncover it again."""

    verb = "shroud"
    title = "Cover or uncover a light"
    menu = "Spells"
    cost = Cost.MOVE

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(fight.count(SpellArea) and _to_hand(fight, actor))

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not _to_hand(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} has no magical light or darkness to hand.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        creature = fight.creature(self.actor)
        for area in _to_hand(fight, self.actor):
            covered = not area.count
            fight.log("{} {} {}.", creature, "covers" if covered else "uncovers", title_of(area))
            amend(fight, area, count=int(covered), hidden=covered or not fight.in_sight(creature))


@CLOUDED.add
def _clouded(fight: Fight) -> bool:
    return any(zone_of(area).hides in ("fog", "screen") for area in fight.all(SpellArea))

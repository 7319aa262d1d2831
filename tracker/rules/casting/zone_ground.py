"""What zones do to movement, sight and cover."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.grid.clearance import Box
from tracker.grid.segments import first_hit
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, square_at
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.record import Id, Record
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.rules.attacks import bonuses
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import COVER_BONUS, MODIFIERS
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.delivery import WARDS, reach
from tracker.rules.casting.zone_steps import Shelter, amend, area_of, is_low_enough
from tracker.rules.casting.zones import (
    holds,
    impact_of_zone,
    is_barred,
    moves_freely,
    squares_of,
    strike,
    zone_of,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.saves import COVER_ON_REFLEX, SAVE_MODIFIERS, Peril
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.movement.routes import FOOTING, Footing
from tracker.rules.movement.searching import FINDS
from tracker.rules.movement.walking import UNDERFOOT, Treading
from tracker.rules.space.perception import CONCEALMENT, VEILS, Hiding, Look, Veil
from tracker.rules.vocabulary.breaking_free import TORN_FREE
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HARMS, Do, Forecast

ONLY_WITH = (SpellArea,)


@FOOTING.add
def _footing(fight: Fight, mover: Profile) -> Iterator[Footing]:
    for area in fight.all(SpellArea):
        zone, unknown = zone_of(area), area.hidden and mover.creature.side == PARTY
        if zone.footing and not unknown and is_low_enough(area, mover):
            yield zone.footing(impact_of_zone(fight, area), area, mover)
        # Ground that is seen to slow a walker underfoot still does when its cause is unknown.
        if zone.slows and unknown and holds(fight, area, mover) and not moves_freely(mover):
            yield Footing(area.squares)
        if (zone.slows or zone.bars) and is_low_enough(area, mover) and not unknown:
            slowed = zone.slows and not (moves_freely(mover) or TORN_FREE in mover.flags)
            barred = is_barred(fight, area, mover) and not _may_try(fight, area, mover)
            # One that is inside already may walk out.
            barred = barred and squares_of(fight, area).isdisjoint(mover.space.squares())
            yield Footing(area.squares if slowed else (), area.squares if barred else ())


def _may_try(fight: Fight, area: SpellArea, it: Profile) -> bool:
    resists = it.spell_resistance and impact_of_zone(fight, area).traits.resistible
    return bool(resists or zone_of(area).gets_past) and it.id not in area.repelled


def _let_in(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        amend(impact.fight, area, passed=(*area.passed, it.id))


LET_IN = Do(_let_in, Forecast())
"""Counts a creature among those who have got the better of the zone that is acting."""


def has_passed(impact: Impact, it: Profile) -> bool:
    area = area_of(impact)
    return area is not None and it.id in area.passed


def _keeps_out(fight: Fight, area: SpellArea, it: Profile) -> bool:
    """A barred creature has stepped into a zone, which has to overcome it to hold it off."""
    if _may_try(fight, area, it):
        impact = impact_of_zone(fight, area)
        if not gets_through(impact, it.id):
            _let_in(impact, it)
        elif step := zone_of(area).gets_past:
            step.apply(impact, [it.id])
    now = fight.get(SpellArea, area.id)
    if now is None or it.id in now.passed:
        return False
    amend(fight, now, repelled=tuple(dict.fromkeys([*now.repelled, it.id])))
    return True


def gets_through(impact: Impact, id: Id) -> bool:
    """Whether a spell gets past a creature's wards, immunities and resistance. It may roll."""
    met: list[Id] = []
    reach(impact, Do(lambda _, it: met.append(it.id), HARMS), [id])
    return bool(met)


@UNDERFOOT.during(Treading.ZONES)
def _cross(fight: Fight, id: Id, left: Space) -> bool:
    """A step over a zone's edge, or between the squares of a slanting wall."""
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        it = profile(fight, id) if fight.exists(id) else None
        if not (it and it.creature.at) or not squares_of(fight, area).isdisjoint(left.squares()):
            continue
        stepped = max(abs(it.space.x - left.x), abs(it.space.y - left.y)) == 1
        inside = holds(fight, area, it)
        slipped = not inside and is_low_enough(area, it) and crosses(area, left, it.space)
        if stepped and (inside or slipped) and is_barred(fight, area, it):
            if _keeps_out(fight, area, it):
                fight.log("{} is held back.", fight.update(id, at=left.corner))
                return True
        elif stepped and slipped and not area.blocks:
            strike(fight, area, zone_of(area).enters, [it])
    return False


def crosses(area: SpellArea, here: Space, there: Space) -> bool:
    """Whether the line between the middles of two spaces meets a zone's wall."""
    legs = [(*start, *end) for start, end in pairwise(area.wall or ())]
    return bool(legs) and first_hit(here.centre, there.centre, legs) is not None


@FINDS.add
def _found(fight: Fight, square: Square, total: int, tells: bool) -> list[str]:
    there = (area for area in fight.all(SpellArea) if square in area.squares)
    found = [area for area in there if 0 < zone_of(area).search <= total]
    for area in found if tells else ():
        amend(fight, area, hidden=False, named=True)
    return [area.origin.spell.name for area in found]


def is_sealed(fight: Fight, square: Square, *against: str) -> str:
    """The spell that seals a square against `travel` or `summoning`, if any does."""
    areas = (area for area in fight.all(SpellArea) if zone_of(area).seals in against)
    return next((a.origin.spell.name for a in areas if square in squares_of(fight, a)), "")


@BREAKS_FALL.add
def _cushion(fight: Fight, id: Id, feet: int) -> int:
    it = profile(fight, id)
    soft = (each for each in fight.all(SpellArea) if zone_of(each).cushions)
    return max((each.height for each in soft if holds(fight, each, it)), default=0)


@WARDS.add
def _ward(fight: Fight, id: Id, impact: Impact) -> str:
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        wards = zone_of(area).wards if area.id != impact.zone else None
        if wards and (why := wards(impact_of_zone(fight, area), impact, profile(fight, id))):
            return why
    return ""


def _shelters(fight: Fight, attack: Attack) -> Iterator[tuple[str, Shelter]]:
    """What the walls and barriers between two creatures do to an attack, with their names."""
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        zone, name = zone_of(area), area.origin.spell.name
        if not (zone.across or zone.bars):
            continue
        it, other = profile(fight, attack.attacker), profile(fight, attack.declared)
        if not (it.creature.at and other.creature.at):
            continue
        if area.wall:
            low = is_low_enough(area, it) or is_low_enough(area, other)
            between = low and crosses(area, it.space, other.space)
        else:
            between = holds(fight, area, other) and not holds(fight, area, it)
        bodily = not attack.weapon.ranged and attack.weapon.grip in ("natural", "unarmed")
        if between and zone.across:
            yield name, zone.across(impact_of_zone(fight, area), attack)
        elif between and bodily and is_barred(fight, area, it):
            yield name, Shelter(f"it cannot reach through the {name}")


@bonuses.CONCEALMENT.add
def _turned_aside(fight: Fight, attack: Attack) -> tuple[int, str]:
    chances = ((shelter.miss_chance, name) for name, shelter in _shelters(fight, attack))
    return max((each for each in chances if each[0]), default=(0, ""))


@lru_cache(maxsize=512)
def _between(here: Space, there: Space) -> frozenset[Square]:
    """The squares on the line between the middles of two spaces, other than their own."""
    (x, y), (far_x, far_y) = here.centre, there.centre
    steps = int(max(abs(far_x - x), abs(far_y - y)))
    shares = (step / steps for step in range(1, steps))
    line = ((int(x + (far_x - x) * share), int(y + (far_y - y) * share)) for share in shares)
    return frozenset(map(square_at, line)).difference(here.squares(), there.squares())


class _Cloud(NamedTuple):
    area: SpellArea
    screen: bool
    squares: frozenset[Square]
    box: Box


class _Clouds:
    """The zones that hide what is in them or beyond them."""

    watches = SpellArea

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def changed(self, before: Record | None, after: Record | None) -> None:
        self.__dict__.pop("all", None)

    @cached_property
    def all(self) -> list[_Cloud]:
        found = []
        for area in self._fight.all(SpellArea):
            if (hides := zone_of(area).hides) == "screen" or (hides == "fog" and area.squares):
                xs, ys = zip(*area.squares or [(0, 0)], strict=True)
                box = min(xs), min(ys), max(xs), max(ys)
                found.append(_Cloud(area, hides == "screen", frozenset(area.squares), box))
        return found


def _misses(box: Box, one: Space, other: Space) -> bool:
    """Whether two spaces lie wholly to one side of a rectangle, and so all that is between."""
    (left, top, right, bottom), (x, y, side), (far_x, far_y, far_side) = box, one, other
    return (
        (x > right and far_x > right)
        or (y > bottom and far_y > bottom)
        or (x + side <= left and far_x + far_side <= left)
        or (y + side <= top and far_y + far_side <= top)
    )


@VEILS.add
def _fog(fight: Fight, look: Look) -> Iterator[Veil]:
    """Fog hides wholly beyond 5 feet, whether one of the two stands in it or it lies between."""
    viewer, other = look.viewer, look.other
    for area, screen, squares, box in fight.view(_Clouds).all:
        if not screen and _misses(box, viewer.space, look.there):
            continue
        name = area.origin.spell.name
        low = is_low_enough(area, viewer), is_low_enough(area, other)
        if screen:
            if (
                any(low)
                and viewer.id not in area.passed
                and crosses(area, viewer.space, look.there)
            ):
                yield Veil(name, Hiding.FOG)
            continue
        covered = low[1] and squares.issuperset(look.there.squares())
        if covered:
            yield Veil(name, Hiding.FOG, CONCEALMENT)
        blind = covered or (low[0] and squares.issuperset(viewer.space.squares()))
        hidden = blind or (all(low) and not squares.isdisjoint(_between(viewer.space, look.there)))
        if hidden and look.feet > FEET_PER_SQUARE:
            yield Veil(name, Hiding.FOG)


def _sheltering(fight: Fight, attack: Attack, degree: int) -> str:
    """The zone of which enough lies between the two for cover (0) or total cover (1)."""
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        if depths := zone_of(area).cover:
            pair = profile(fight, attack.attacker), profile(fight, attack.declared)
            crossed = squares_of(fight, area) & _between(pair[0].space, pair[1].space)
            low = all(is_low_enough(area, it) for it in pair)
            if low and len(crossed) * FEET_PER_SQUARE >= depths[degree]:
                return area.origin.spell.name
    return ""


@MODIFIERS.add
def _cover(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if name := _sheltering(fight, attack, 0):
        yield Modifier(COVER_BONUS, name, "cover", "ac")
    for name, shelter in _shelters(fight, attack):
        if shelter.cover:
            yield Modifier(COVER_BONUS, name, "cover", "ac")


@FOILS.add
def _total_cover(fight: Fight, attack: Attack) -> str:
    stopped = (shelter.stops for _, shelter in _shelters(fight, attack))
    return "it has total cover" if _sheltering(fight, attack, 1) else max(stopped, default="")


@SAVE_MODIFIERS.add
def _cover_on_reflex(fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    if peril.save == "ref" and fight.count(SpellArea) and fight.exists(peril.source):
        blast = Attack(peril.source, id, Weapon(peril.name, touch=True), 0)
        for name, shelter in _shelters(fight, blast):
            if shelter.cover and name != peril.name:
                yield Modifier(COVER_ON_REFLEX, name, "cover")

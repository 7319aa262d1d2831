"""Cages, spheres and prismatic barriers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import structs

from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.templates import within
from tracker.rules.casting.zone_steps import Shelter, amend, area_of
from tracker.rules.casting.zone_walls import (
    Path,
    WallZone,
    beside,
    box,
    cut_through,
    divides,
    encloses,
)
from tracker.rules.casting.zones import end_zone, title_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.routes import Footing
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.entries import Entry, spell_key
from tracker.rules.vocabulary.impact import Impact, dice_of
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, Do, Forecast, Pointing, Step
from tracker.srd.spells.beams import BEAMS
from tracker.srd.spells.walls import UNDOINGS


class _Sphere(WallZone):
    """It closes round each creature that it is applied to."""

    pointing: Pointing | None = "targets"

    def objections(self, impact: Impact) -> Iterator[str]:
        for it in (profile(impact.fight, id) for id in impact.aim.targets):
            if it.space_feet > impact.origin.caster_level:
                yield f"{it} does not fit in a sphere {impact.origin.caster_level} ft across."

    def once(self, impact: Impact) -> None:
        """It has no place until it is applied."""

    def reaches(self, impact: Impact) -> bool:
        return True

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        Step.apply(self, impact, ids)

    def affect(self, impact: Impact, it: Profile) -> None:
        self.raise_along(impact, box(*it.space), centre=it.space.corner, target=it.id)
        impact.fight.log("A sphere closes round {}.", it.creature)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS


def _roll_along(impact: Impact, area: SpellArea, square: Square) -> None:
    fight = impact.fight
    it = profile(fight, area.target) if fight.exists(area.target) else None
    if it and ground(fight).contains(space := it.space.moved_to(square)):
        path = box(*space)
        amend(fight, area, wall=path, centre=square, squares=tuple(beside(path)))
        fight.update(it.id, at=square)


_SEALED = _Sphere(0, blocks="window", undone_by=UNDOINGS, look="force")
_MOVABLE = _Sphere(
    0, blocks="window", undone_by=UNDOINGS, moves=30, carries=_roll_along, look="force"
)
Entry("resilient sphere", Save(_SEALED))
Entry(
    "telekinetic sphere",
    Save(_MOVABLE),
    left="Lifting it, and whether its load is over 5,000 pounds.",
)


class _Cage(WallZone):
    """A cube of `feet` round a square, which is above and to the left of its middle."""

    pointing: Pointing | None = "square"

    def path(self, impact: Impact) -> Path:
        if not (point := impact.aim.point):
            raise Refused(f"Name the square for {impact.origin.spell}.")
        side = dice_of(self.feet, impact.origin).flat // FEET_PER_SQUARE
        return box(int(point[0]) - (side - 1) // 2, int(point[1]) - (side - 1) // 2, side)

    def objections(self, impact: Impact) -> Iterator[str]:
        for it in cut_through(impact, self.path(impact)):
            yield f"{it} does not fit in the cage there."


def _behind_bars(impact: Impact, area: SpellArea, it: Profile) -> Footing:
    """Only the very smallest, and what has no solid body, pass between them."""
    path = area.wall or ()
    if it.size == "fine" or it.swarm or "gaseous" in it.flags:
        return Footing()
    (left, top), side = path[0], int(path[1][1] - path[0][1])
    inside = Space(int(left), int(top), side).squares()
    around = set(Space(int(left) - 1, int(top) - 1, side + 2).squares()).difference(inside)
    return Footing(barred=around if encloses(path, it.space) else inside)


def _between_bars(impact: Impact, attack: Attack) -> Shelter:
    weapon = attack.weapon
    if weapon.touch and weapon.ranged:
        return Shelter()
    slender = "piercing" in weapon.traits and weapon.grip != "natural"
    return Shelter(cover=True) if slender else Shelter("the bars stop it")


_OF_FORCE: dict[str, Any] = {"undone_by": UNDOINGS, "dispellable": False, "look": "force"}
Entry(
    "forcecage",
    Choice(
        {
            "barred": _Cage(20, footing=_behind_bars, across=_between_bars, **_OF_FORCE),
            "windowless": _Cage(10, blocks="window", **_OF_FORCE),
        }
    ),
)

_NEGATED_BY = (
    *("cone of cold", "gust of wind", "disintegrate", "passwall"),
    *("magic missile", "daylight", "dispel magic"),
)
"""For each colour in turn."""


def _pass_through(impact: Impact, it: Profile) -> None:
    """Each colour that is left has to overcome spell resistance for itself."""
    fight, area = impact.fight, area_of(impact)
    if not area or it.id == impact.origin.caster:
        return
    origin = structs.replace(
        impact.origin, spell=structs.replace(impact.origin.spell, resistance="yes")
    )
    for beam in list(BEAMS.values())[area.count :]:
        if fight.exists(it.id) and fight.creature(it.id).at:
            reach(replace(impact, origin=origin, zone="", rounds=None, area=False), beam, [it.id])


def _strip_colour(impact: Impact, area: SpellArea, other: Impact) -> None:
    fight, name = impact.fight, spell_key(other.origin.spell.name)
    if name == "mage's disjunction" or name == _NEGATED_BY[area.count] == _NEGATED_BY[-1]:
        end_zone(fight, area)
    elif name == _NEGATED_BY[area.count]:
        fight.log("The {} goes out of {}.", list(BEAMS)[area.count], title_of(area))
        amend(fight, area, count=area.count + 1)


def _stop_spells(impact: Impact, other: Impact, it: Profile) -> str:
    area = area_of(impact)
    own = other.origin.id == impact.origin.id
    stopped = area and not own and not other.zone and divides(area, other.caster, it)
    return f"the {impact.origin.spell} is in the way" if stopped else ""


def _prismatic(blind_for: str) -> dict[str, Any]:
    def dazzle(impact: Impact, area: SpellArea) -> None:
        path = area.wall or ()
        rows = (row + 0.25 for row in range(-4, 4))
        near = within(impact.fight, [square for row in rows for square in beside(path, row)])
        weak = (it for it in near if it.hit_dice < 8 and it.id != impact.origin.caster)
        seeing = [it.id for it in weak if not it.is_("blinded") and not it.helpless]
        Gives("blinded", blind_for).apply(impact, seeing)

    return {
        "enters": Do(_pass_through, Forecast(damage=140, harm=1)),
        "begins": dazzle,
        "acts": dazzle,
        "across": lambda impact, attack: Shelter("the colours destroy it"),
        "wards": _stop_spells,
        "met_by": _strip_colour,
        "undone_by": (*_NEGATED_BY, "mage's disjunction"),
        "dispellable": False,
        "dice": True,
        "hides": "screen",
        "look": "light",
    }


class _Globe(WallZone):
    pointing: Pointing | None = "nothing"

    def path(self, impact: Impact) -> Path:
        x, y, side = impact.caster.space if impact.caster else Space(0, 0)
        return box(x - 2, y - 2, side + 4)

    def objections(self, impact: Impact) -> Iterator[str]:
        return iter(())


Entry(
    "prismatic wall",
    WallZone("4/level", rises="2/level", needs_room=True, **_prismatic("2d4 rounds")),
)
Entry("prismatic sphere", _Globe(0, **_prismatic("2d4 x 10 minutes")))

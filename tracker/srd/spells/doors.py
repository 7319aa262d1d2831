"""Spells that open, shut or hold a door, or make a way through a wall."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.battlefield import Door
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import Zone, area_of
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.harm.objects import DOORS, Sturdy
from tracker.rules.space.walls import (
    add_walls,
    make_opening,
    portals_beside,
    wall_along,
)
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Once


def _door_aimed_at(impact: Impact) -> Door:
    near = portals_beside(impact.fight, impact.square) if impact.square else []
    if not (door := next((each for each in near if isinstance(each, Door)), None)):
        raise Refused(f"Name a square beside the door for {impact.origin.spell}.")
    return door


class _Swing(Once):
    """One that `forces` only opens, and does so even to a door that is secret, locked or held."""

    pointing = "square"

    def __init__(self, *, forces: bool) -> None:
        self.forces = forces

    def objections(self, impact: Impact) -> Iterator[str]:
        door = _door_aimed_at(impact)
        held = any(area.wall == door.ends for area in impact.fight.all(SpellArea))
        if not self.forces and (held or door.secret or door.lock):
            yield "That door will not move for so light a touch."

    def once(self, impact: Impact) -> None:
        door = _door_aimed_at(impact)
        impact.fight.put(replace(door, open=self.forces or not door.open, secret=False, lock=0))


Entry("open/close", _Swing(forces=False))
Entry("knock", _Swing(forces=True))


class _AtADoor(Zone):
    pointing = "square"

    def objections(self, impact: Impact) -> Iterator[str]:
        _door_aimed_at(impact)
        return iter(())

    def once(self, impact: Impact) -> None:
        door = impact.fight.put(replace(_door_aimed_at(impact), open=False))
        squares = tuple(impact.reached)
        self.leave(impact, wall=door.ends, blocks="wall", squares=squares, centre=squares[0])


def _held_shut(harder: int) -> _AtADoor:
    def sturdy(impact: Impact) -> Sturdy:
        area = area_of(impact)
        makes = (each.make for each in impact.fight.all(Door) if area and each.ends == area.wall)
        door = DOORS[next(makes, "good")]
        return door._replace(break_dc=door.break_dc + harder)

    return _AtADoor(sturdy=sturdy, undone_by=("knock",), unseen=True, look="ward")


Entry("hold portal", _held_shut(5))
Entry(
    "arcane lock",
    _held_shut(10),
    left="Its caster passes freely, so place it beyond. Knock ends it here: cast it anew once its "
    "10 minutes are over.",
)


class _Passage(WallZone):
    """The walls along its line are taken away while it lasts."""

    def objections(self, impact: Impact) -> Iterator[str]:
        yield from super().objections(impact)
        start, end = self.path(impact)
        if not wall_along(impact.fight, start, end):
            raise Refused("Name two corners with plain wall between them.")

    def once(self, impact: Impact) -> None:
        start, end = self.path(impact)
        self.raise_along(impact, make_opening(impact.fight, start, end))


def _close_up(impact: Impact, area: SpellArea) -> None:
    add_walls(impact.fight, [area.wall or ()])


Entry("passwall", _Passage(5, ending=_close_up, look="magic"))

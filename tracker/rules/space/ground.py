"""The map as the rules need it: its walls and terrain, and who stands where."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import Self

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.barriers import Barriers
from tracker.grid.boxes import Boxes
from tracker.grid.clearance import Box, Clearance
from tracker.grid.ground import Ground
from tracker.grid.links import DIRECTIONS
from tracker.grid.segments import first_hit
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model import limits
from tracker.model.battlefield import Door, Terrain
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Board
from tracker.model.record import Barring, Record, in_order_made
from tracker.model.sheet import Sheet
from tracker.model.zone import SpellArea
from tracker.rules.creature.conditions import ETHEREAL, GASEOUS
from tracker.rules.creature.profile import Profile, of_the_build, profile

SHARES_SPACES = "shares spaces"
"""The flag of a creature that can be in anyone's space, and anyone in its own."""
THROUGH_WALLS, UNDERGROUND = "passes through walls", "underground"
THROUGH_CRACKS = "passes through cracks"
"""The flags of a creature that only force stops, and of one that is beneath everything else."""
SWIMMING = "swimming"
"""The flag of a creature that moves at its swim speed."""
WALKS_ON_ICE = "walks on ice"
"""The flag of a creature that ice neither slows nor fells."""
CLINGS = "clings"
"""The flag of a creature that climbs with no climb speed."""


class _Scenery:
    """Keeps a Ground in step with the board, the terrain and every record that is a barrier."""

    watches = Board, Terrain, Barring

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._ground: Ground | None = None

    @property
    def ground(self) -> Ground:
        if self._ground is None:
            fight, board = self._fight, self._fight.one(Board)
            self._ground = Ground(board.width, board.height, fight.breathe)
            for record in fight.records().values():
                self._lay(self._ground, record)
        return self._ground

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before or after, Board):
            self._ground = None
        if self._ground is None or (before and after and before.bearing() == after.bearing()):
            return
        if isinstance(before, Terrain):
            self._ground.set_difficult(before.squares, False)
        elif before and before.barrier():
            self._ground.remove_barrier(before.id)
        if after:
            self._lay(self._ground, after)

    @staticmethod
    def _lay(ground: Ground, record: Record) -> None:
        if isinstance(record, Terrain):
            ground.set_difficult(record.squares, True)
        elif barrier := record.barrier():
            ground.add_barrier(record.id, list(pairwise(barrier.points)), barrier.kind)


def ground(fight: Fight) -> Ground:
    return fight.view(_Scenery).ground


class _ForceAlone(_Scenery):
    """The map with nothing on it but walls of force."""

    @staticmethod
    def _lay(ground: Ground, record: Record) -> None:
        if isinstance(record, SpellArea) and "force" in record.origin.spell.traits:
            _Scenery._lay(ground, record)


def force_alone(fight: Fight) -> Ground:
    return fight.view(_ForceAlone).ground


class _Cracks(_Scenery):
    """The map without its doors, round which a mist can seep and under which one can dig."""

    @staticmethod
    def _lay(ground: Ground, record: Record) -> None:
        if not isinstance(record, Door):
            _Scenery._lay(ground, record)


def _top_of(record: Record) -> int:
    """The height of a conjured wall that blocks and has a top, or else 0."""
    return record.height if isinstance(record, SpellArea) and record.barrier() else 0


@cache
def _above(feet: int) -> type[_Scenery]:
    """The map without the conjured walls that are no higher than this."""

    class Above(_Scenery):
        @staticmethod
        def _lay(ground: Ground, record: Record) -> None:
            if not 0 < _top_of(record) <= feet:
                _Scenery._lay(ground, record)

    return Above


def _ground_above(fight: Fight, feet: int) -> Ground:
    return fight.view(_above(feet)).ground if feet else ground(fight)


def ground_between(fight: Fight, one: Profile, other: Profile) -> Ground:
    """The map as it bears on a line between two creatures, which may pass over conjured walls."""
    near, far = one.creature.height, other.creature.height
    if not ((near or far) and fight.count(SpellArea)):
        return ground(fight)
    start, end, highest = one.space.centre, other.space.centre, 0
    for area in filter(_top_of, fight.all(SpellArea)):
        legs = [(*a, *b) for a, b in pairwise(area.wall or ())]
        if (share := first_hit(start, end, legs)) is not None:
            if near + (far - near) * share + FEET_PER_SQUARE / 2 < area.height:
                return ground(fight)
            highest = max(highest, area.height)
    return _ground_above(fight, highest)


def ground_for(fight: Fight, it: Profile) -> Ground:
    """The map as it bears on one creature's movement."""
    bodiless = it.is_("incorporeal") or ETHEREAL in it.flags
    unstopped = bodiless or THROUGH_WALLS in it.flags
    if unstopped:
        return force_alone(fight)
    if GASEOUS in it.flags or THROUGH_CRACKS in it.flags or UNDERGROUND in it.flags:
        return fight.view(_Cracks).ground
    tops = map(_top_of, fight.all(SpellArea)) if (height := it.creature.height) else iter(())
    return _ground_above(fight, max((top for top in tops if top <= height), default=0))


def climbs(it: Profile) -> bool:
    """Whether it goes up and down walls with no check."""
    return bool(it.speeds.get("climb")) or CLINGS in it.flags


def check_squares(fight: Fight, squares: Iterable[Square]) -> None:
    board = fight.one(Board)
    for x, y in squares:
        if not (0 <= x < board.width and 0 <= y < board.height):
            last = Square(board.width - 1, board.height - 1)
            raise Refused(f"{Square(x, y)} is off the map, which ends at {last}.")


def on_the_map(fight: Fight, it: Profile, squares: Sequence[Square]) -> None:
    land = ground(fight)
    for square in squares:
        if not land.contains(Space(*square, it.side)):
            raise Refused(f"{it} does not fit on the map at {square}.")


def squares_joined(
    fight: Fight, starts: list[Square], heading: int | None = None
) -> Iterator[tuple[int, int]]:
    """The squares that walls, windows and doors, open or not, enclose with some squares.

    The nearest come first, unless it is to go as far as it can in one of the `DIRECTIONS`.
    """
    land, doorways = ground(fight), Barriers()
    for door in fight.all(Door):
        if door.open and door.ends[0] != door.ends[1]:
            doorways.add((*door.ends[0], *door.ends[1]))
    doors, seen = Clearance(doorways), set[tuple[int, int]]()
    ways = [0, 2, 4, 6] if heading is None else [(heading + turn) % 8 for turn in (4, 2, 6, 0)]
    # A step is tried on the walls only when its turn comes, which for most is never.
    waiting = deque[tuple[int, int, int | None]]((x, y, None) for x, y in starts)
    while waiting:
        x, y, way = waiting.popleft() if heading is None else waiting.pop()
        to = (x, y) if way is None else (x + DIRECTIONS[way][0], y + DIRECTIONS[way][1])
        if to in seen:
            continue
        if way is None or (
            0 <= to[0] < land.width
            and 0 <= to[1] < land.height
            and land.clearance.is_open(x, y, way)
            and doors.is_open(x, y, way)
        ):
            seen.add(to)
            yield to
            fight.breathe()
            waiting += [(*to, each) for each in ways]


def room_around(
    fight: Fight, starts: list[Square], most: int | None = None
) -> set[tuple[int, int]]:
    """`squares_joined`. It stops once it has more than `most`, with those that are nearest."""
    return set(islice(squares_joined(fight, starts), None if most is None else most + 1))


def _grown(space: Space, squares: int) -> Box:
    x, y, side = space
    return x - squares, y - squares, x + side - 1 + squares, y + side - 1 + squares


class _Crowd:
    """The squares that each creature fills, and those that it could reach into."""

    watches = Creature, Sheet, Effect

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.bodies, self.reaches = Boxes(limits.MAP_SIDE), Boxes(limits.MAP_SIDE)
        self._stale = {creature.id for creature in fight.all(Creature)}

    def changed(self, before: Record | None, after: Record | None) -> None:
        if record := before or after:
            self._stale.update(record.about())

    def refiled(self) -> Self:
        while self._stale:
            id = self._stale.pop()
            creature = self._fight.get(Creature, id)
            it = profile(self._fight, id) if creature and creature.at else None
            self.bodies.file(id, _grown(it.space, 0) if it else None)
            self.reaches.file(id, _grown(it.space, longest_reach(it)) if it else None)
        return self


@of_the_build
def longest_reach(it: Profile) -> int:
    """In squares, with a reach weapon."""
    furthest = max((weapon.further for weapon in it.body.weapons), default=0)
    return max(1, (it.reach + max(it.reach, furthest)) // FEET_PER_SQUARE)


def creatures_in(fight: Fight, left: int, top: int, right: int, bottom: int) -> list[Profile]:
    """Those with a square in a rectangle (edges included), oldest first."""
    ids = fight.view(_Crowd).refiled().bodies.overlapping(left, top, right, bottom)
    return [profile(fight, id) for id in sorted(ids, key=in_order_made)]


def near(fight: Fight, space: Space, squares: int = 0) -> list[Profile]:
    """Those in a space or within some squares of it, diagonals counting as one."""
    return creatures_in(fight, *_grown(space, squares))


def standing_in(fight: Fight, space: Space) -> list[Profile]:
    """Those who share a square with a space. One who squeezes fills only its side of a wall."""
    return [it for it in near(fight, space) if ground(fight).overlap(space, it.space)]


def within_reach_of(fight: Fight, space: Space, squares: int = 0) -> list[Profile]:
    """Everyone whose longest possible reach comes within some squares of a space."""
    ids = fight.view(_Crowd).refiled().reaches.overlapping(*_grown(space, squares))
    return [profile(fight, id) for id in sorted(ids, key=in_order_made)]


def in_the_way(it: Profile, other: Profile) -> bool:
    """Whether `it` may not stop in the other's space. Every test of occupancy comes here."""
    if other.creature.carried_by or it.creature.carried_by == other.id:
        return False
    if (UNDERGROUND in it.flags) != (UNDERGROUND in other.flags):
        return False
    apart = abs(it.creature.height - other.creature.height) >= max(it.space_feet, other.space_feet)
    tiny = min(it.space_feet, other.space_feet) < FEET_PER_SQUARE or it.swarm or other.swarm
    shares = SHARES_SPACES in it.flags or SHARES_SPACES in other.flags
    return not (other.id == it.id or other.helpless or tiny or apart or shares) and (
        abs(it.size_rank - other.size_rank) < 3
    )


def occupant(
    fight: Fight, it: Profile, square: Square, among: Iterable[Profile] | None = None
) -> Profile | None:
    """Whoever keeps a creature from stopping with its top-left corner on a square."""
    space = Space(*square, it.side)
    for other in near(fight, space) if among is None else among:
        touching = space.gap(other.space) == (0, 0)
        if touching and in_the_way(it, other) and ground(fight).overlap(space, other.space):
            return other
    return None

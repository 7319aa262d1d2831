"""What the players know of the map, and keeping that up to date as the party moves."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import OUT_OF_SIGHT, SETTLE, Fight, Settling
from tracker.engine.table import until_changed
from tracker.grid.chunks import SIDE, Chunk, Region, bit_of, chunk_of, region_of
from tracker.grid.cutting import seen_parts
from tracker.grid.segments import Point
from tracker.grid.sight import region_seen
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.battlefield import CHANGED_UNSEEN, IN_VIEW, Door, Fog, FogChunk, Wall
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Board
from tracker.model.history import Changes
from tracker.model.record import Id, Record, in_order_made
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.ground import creatures_in, ground
from tracker.rules.space.land import with_solid_props

_VIEWS_KEPT = 256


class Layers(NamedTuple):
    """A FogChunk's squares as integers."""

    explored: int = 0
    lifted: int = 0
    in_view: int = 0

    @property
    def shown(self) -> int:
        return self.lifted | self.in_view


_UNEXPLORED = Layers()


@cache
def chunk_id(chunk: Chunk) -> Id:
    return f"fog:{chunk[0]},{chunk[1]}"


def layers_of(record: Record | None) -> Layers:
    if not isinstance(record, FogChunk):
        return _UNEXPLORED
    explored, lifted, in_view = record.explored, record.lifted, record.in_view
    return Layers(int(explored or "0", 16), int(lifted or "0", 16), int(in_view or "0", 16))


def _read(fight: Fight, id: Id) -> Layers:
    return layers_of(fight.get(FogChunk, id))


def layers(fight: Fight, chunk: Chunk) -> Layers:
    return fight.derived(chunk_id(chunk), _read)


def set_layers(fight: Fight, chunk: Chunk, new: Layers) -> None:
    """Whatever is shown is explored from then on."""
    new = new._replace(explored=new.explored | new.shown)
    if new != layers(fight, chunk):
        explored, lifted, in_view = (f"{bits:x}" if bits else "" for bits in new)
        id = chunk_id(chunk)
        record = FogChunk(id=id, chunk=chunk, explored=explored, lifted=lifted, in_view=in_view)
        fight.write(id, record if explored else None)


def foggy(fight: Fight) -> bool:
    return fight.one(Fog).mode != "off"


def explored(fight: Fight, x: int, y: int) -> bool:
    """Whether the players know the ground of a square."""
    return bool(layers(fight, chunk_of(x, y)).explored & bit_of(x, y)) or not foggy(fight)


def shown(fight: Fight, x: int, y: int) -> bool:
    """Whether the players see what happens in a square."""
    return not foggy(fight) or bool(layers(fight, chunk_of(x, y)).shown & bit_of(x, y))


def shown_before(fight: Fight, changes: Changes, squares: Iterable[Square]) -> bool:
    """Whether the players saw into any of some squares before the changes were made."""
    if _fog_before(fight, changes).mode == "off":
        return True
    for chunk, bits in region_of(squares).items():
        pair = changes.get(chunk_id(chunk))
        if bits & (layers_of(pair[0]) if pair else layers(fight, chunk)).shown:
            return True
    return False


def _fog_before(fight: Fight, changes: Changes) -> Fog:
    now = fight.one(Fog)
    before = changes.get(now.id, (now, now))[0]
    return before if isinstance(before, Fog) else Fog()


def covers_ground(fight: Fight, changes: Changes) -> bool:
    """Whether the GM has put under fog what the players could see. The party's moves do not."""
    if not foggy(fight):
        return False
    if _fog_before(fight, changes).mode == "off":
        return True
    pairs = [(layers_of(before), layers_of(after)) for before, after in changes.values()]
    rebuilt = any(
        isinstance(after, Fog | Wall) or (isinstance(after, Door) and before is None)
        for before, after in changes.values()
    )
    return any(
        old.explored & ~new.explored or (old.shown if rebuilt else old.lifted) & ~new.shown
        for old, new in pairs
    )


def line_shown(fight: Fight, points: Iterable[Point]) -> bool:
    segments = ((*a, *b) for a, b in pairwise(points))
    return any(any(seen_parts(each, lambda x, y: shown(fight, x, y))) for each in segments)


@OUT_OF_SIGHT.add
def _under_fog(fight: Fight, creature: Creature) -> bool:
    return creature.at is not None and _is_unlit(fight, creature.id, *creature.at)


@until_changed
def _is_unlit(fight: Fight, id: Id, x: int, y: int) -> bool:
    if not foggy(fight):
        return False
    space = Space(x, y, profile(fight, id).side)
    if not any(bits & layers(fight, chunk).shown for chunk, bits in _covered(space).items()):
        return True
    return not any(shown(fight, *each) for each in ground(fight).body(space))


def veiled_or_unveiled(fight: Fight, before: Record | None, after: Record | None) -> list[Id]:
    """The creatures that may have come into view or left it by a change of a fog chunk."""
    record = before or after
    if not isinstance(record, FogChunk):
        return []
    if not (flipped := layers_of(before).shown ^ layers_of(after).shown):
        return []
    left, top = record.chunk[0] * SIDE, record.chunk[1] * SIDE
    there = creatures_in(fight, left, top, left + SIDE - 1, top + SIDE - 1)
    return [it.id for it in there if flipped & _covered(it.space).get(record.chunk, 0)]


@lru_cache(maxsize=1024)
def _covered(space: Space) -> Region:
    return region_of(space.squares())


class _Eyes:
    """The party, and what can be seen from where its members have lately stood."""

    def __init__(self, fight: Fight) -> None:
        self.party = {each.id for each in fight.all(Creature) if each.side == PARTY}
        self.views: dict[tuple[Space, int], Region] = {}

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before, Creature):
            self.party.discard(before.id)
        if isinstance(after, Creature) and after.side == PARTY:
            self.party.add(after.id)
        for record in (before, after) if self.views else ():
            if isinstance(record, Board):
                self.views.clear()
            elif record and (barrier := record.barrier()):
                self._forget_near(barrier.points)

    def _forget_near(self, points: Iterable[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        for space, feet in list(self.views):
            reach = feet // FEET_PER_SQUARE + space.side + 1
            if (min(xs) - reach <= space.x <= max(xs) + reach) and (
                min(ys) - reach <= space.y <= max(ys) + reach
            ):
                del self.views[space, feet]


def _view_from(fight: Fight, it: Profile, feet: int) -> Region:
    if it.dead or it.is_("unconscious") or it.is_("petrified") or it.is_("blinded"):
        return region_of(ground(fight).body(it.space))
    return _view_at(fight, it.space, feet)


def _seen(fight: Fight, space: Space, feet: int) -> Region:
    return with_solid_props(fight, region_seen(ground(fight), space, feet))


def _view_at(fight: Fight, space: Space, feet: int) -> Region:
    views, key = fight.view(_Eyes).views, (space, feet)
    view = views[key] = views.pop(key) if key in views else _seen(fight, *key)
    if len(views) > _VIEWS_KEPT:
        del views[next(iter(views))]
    return view


def party_of(fight: Fight) -> list[Profile]:
    """Those whose sight lifts the fog. A member that the GM has hidden adds nothing."""
    ids = sorted(fight.view(_Eyes).party, key=in_order_made)
    return [profile(fight, id) for id in ids if fight.in_sight(fight.creature(id))]


def party_view(fight: Fight, feet: int) -> Region:
    """All that the party sees now."""
    seen: Region = {}
    for it in party_of(fight):
        for chunk, bits in _view_from(fight, it, feet).items():
            seen[chunk] = seen.get(chunk, 0) | bits
    return seen


def look(fight: Fight) -> None:
    """Write the chunks where the party's view has changed."""
    fog = fight.one(Fog)
    seen = party_view(fight, fog.feet) if fog.mode == "sight" else {}
    for chunk in sorted({*seen, *(each.chunk for each in fight.filed(FogChunk, IN_VIEW))}):
        set_layers(fight, chunk, layers(fight, chunk)._replace(in_view=seen.get(chunk, 0)))


def _moves_eyes(fight: Fight, touched: list[Id], changes: Changes) -> bool:
    return not fight.view(_Eyes).party.isdisjoint(touched) or any(
        isinstance(before or after, Board)
        or any(each and each.barrier() for each in (before, after))
        or (isinstance(before, FogChunk) and after is None)
        or (isinstance(before, Creature) and before.side == PARTY)
        for before, after in changes.values()
    )


@SETTLE.during(Settling.SIGHT)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if fight.one(Fog).mode == "sight" and _moves_eyes(fight, touched, changes):
        look(fight)
    if any(isinstance(before or after, Fog | FogChunk) for before, after in changes.values()):
        for door in fight.filed(Door, CHANGED_UNSEEN):
            if line_shown(fight, door.ends):
                fight.put(replace(door, left_open=None))

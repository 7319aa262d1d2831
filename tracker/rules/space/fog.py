"""What the players know of the map, and keeping that up to date as the party moves."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.fight import OUT_OF_SIGHT, SETTLE, Fight, Settling
from tracker.engine.table import kept_by_bearing, kept_by_state
from tracker.grid.chunks import SIDE, Chunk, Region, bit_of, chunk_of, region_of, squares_in
from tracker.grid.cutting import seen_parts
from tracker.grid.segments import Point
from tracker.grid.squares import Space, Square
from tracker.model.battlefield import CHANGED_UNSEEN, IN_VIEW, Ambient, Door, Fog, FogChunk, Wall
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Board, Clock, Luck, Turn
from tracker.model.history import Changes
from tracker.model.light import AmbientPatch, Sighted, patch_id, sighted_id
from tracker.model.record import Id, Record, in_order_made
from tracker.model.sheet import Sheet, sheet_id
from tracker.rules.creature.profile import Profile, at_rest, profile
from tracker.rules.space.eyes import farthest_in_the_dark, field_of_view
from tracker.rules.space.ground import creatures_in, ground
from tracker.rules.space.light import WHOLE, ambient_bits, covered, lighting
from tracker.rules.space.sightlines import view_at

R = TypeVar("R", bound=Record)


class Layers(NamedTuple):
    """A FogChunk's squares as integers."""

    explored: int = 0
    lifted: int = 0
    in_view: int = 0

    @property
    def shown(self) -> int:
        return self.lifted | self.in_view


_UNEXPLORED = Layers()
_TIME = {Clock().id, Turn().id}
_AMBIENT = Ambient, AmbientPatch
_VEILING = Fog, FogChunk, Sighted, *_AMBIENT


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
    new = Layers(new.explored | new.shown, new.lifted, new.in_view)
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


def unexplored(fight: Fight, chunk: Chunk) -> int:
    """The squares that the players would not know under fog."""
    return WHOLE & ~layers(fight, chunk).explored


def _sighted(record: Record | None) -> int:
    return int(record.squares or "0", 16) if isinstance(record, Sighted) else 0


def in_the_dark(fight: Fight, chunk: Chunk) -> int:
    """The squares that darkness keeps from the whole party."""
    if not (light := lighting(fight)).has_dark:
        return 0
    return light.ambient(chunk).get("dark", 0) & ~_sighted(fight.get(Sighted, sighted_id(chunk)))


def obscured(fight: Fight) -> bool:
    """Whether fog or darkness may keep any square from the players."""
    return foggy(fight) or lighting(fight).has_dark


@kept_by_bearing
def shown_in(fight: Fight, chunk: Chunk) -> int:
    return (layers(fight, chunk).shown if foggy(fight) else WHOLE) & ~in_the_dark(fight, chunk)


def shown(fight: Fight, x: int, y: int) -> bool:
    """Whether the players see what happens in a square."""
    return not obscured(fight) or bool(shown_in(fight, chunk_of(x, y)) & bit_of(x, y))


def shown_before(fight: Fight, changes: Changes, squares: Iterable[Square]) -> bool:
    """Whether the players saw into any of some squares before the changes were made."""

    def was(kind: type[R], id: Id) -> R | None:
        record = changes[id][0] if id in changes else fight.get(kind, id)
        return record if isinstance(record, kind) else None

    level, fog = (was(Ambient, Ambient().id) or Ambient()).level, _fog_before(fight, changes)
    for chunk, bits in region_of(squares).items():
        dark = ambient_bits(level, was(AmbientPatch, patch_id(chunk))).get("dark", 0)
        clear = WHOLE if fog.mode == "off" else layers_of(was(FogChunk, chunk_id(chunk))).shown
        if bits & clear & (~dark | _sighted(was(Sighted, sighted_id(chunk)))):
            return True
    return False


def stood_in_view(fight: Fight, changes: Changes, before: Creature) -> bool:
    """Whether the players saw any part of a creature before the changes were made."""
    if before.hidden or not before.at:
        return False
    sheet = changes.get(sheet_id(before.id), (None, None))[0]
    side = max(
        at_rest(sheet).side if isinstance(sheet, Sheet) else 1,
        profile(fight, before.id).side if fight.exists(before.id) else 1,
    )
    return before.side == PARTY or shown_before(fight, changes, Space(*before.at, side).squares())


def _fog_before(fight: Fight, changes: Changes) -> Fog:
    now = fight.one(Fog)
    before = changes.get(now.id, (now, now))[0]
    return before if isinstance(before, Fog) else Fog()


def relit(changes: Changes) -> bool:
    """Whether the ambient light has changed anywhere."""
    return any(type(old or new) in _AMBIENT for old, new in changes.values())


def only_time_passes(changes: Changes) -> bool:
    """Whether nothing has changed but the clock and the turn, which nobody's sight follows."""
    return changes.keys() <= _TIME


def _darkens(fight: Fight, changes: Changes) -> bool:
    patches = (old or new for old, new in changes.values())
    chunks = (each.chunk for each in patches if isinstance(each, AmbientPatch))
    return Ambient().id in changes or any(
        shown_before(fight, changes, squares_in(chunk, in_the_dark(fight, chunk)))
        for chunk in chunks
    )


def covers_ground(fight: Fight, changes: Changes) -> bool:
    """Whether the GM has put what players could see under fog or darkness. Moves do not."""
    if lighting(fight).has_dark and _darkens(fight, changes):
        return True
    rebuilt = any(
        isinstance(after, Fog | Wall) or (isinstance(after, Door) and before is None)
        for before, after in changes.values()
    )
    if rebuilt and any(_sighted(old) & ~_sighted(new) for old, new in changes.values()):
        return True
    if not foggy(fight):
        return False
    if _fog_before(fight, changes).mode == "off":
        return True
    pairs = [(layers_of(before), layers_of(after)) for before, after in changes.values()]
    return any(
        old.explored & ~new.explored or (old.shown if rebuilt else old.lifted) & ~new.shown
        for old, new in pairs
    )


def line_shown(fight: Fight, points: Iterable[Point]) -> bool:
    segments = ((*a, *b) for a, b in pairwise(points))
    return any(any(seen_parts(each, lambda x, y: shown(fight, x, y))) for each in segments)


@OUT_OF_SIGHT.add
def under_fog(fight: Fight, creature: Creature) -> bool:
    return creature.at is not None and _is_unlit(fight, creature.id, *creature.at)


@kept_by_bearing
def _is_unlit(fight: Fight, id: Id, x: int, y: int) -> bool:
    if not obscured(fight):
        return False
    space = Space(x, y, profile(fight, id).side)
    if space.side == 1:
        return not shown_in(fight, chunk_of(x, y)) & bit_of(x, y)
    if not any(bits & shown_in(fight, chunk) for chunk, bits in covered(space).items()):
        return True
    return not any(shown(fight, *each) for each in ground(fight).body(space))


def veiled_or_unveiled(fight: Fight, before: Record | None, after: Record | None) -> list[Id]:
    """The creatures that may have come into view or left it by a change of one chunk."""
    record = before or after
    if not isinstance(record, (FogChunk, Sighted)):
        return []
    flipped = layers_of(before).shown ^ layers_of(after).shown | _sighted(before) ^ _sighted(after)
    return _standing_on(fight, record.chunk, flipped) if flipped else []


@kept_by_bearing
def _standing_on(fight: Fight, chunk: Chunk, bits: int) -> list[Id]:
    left, top = chunk[0] * SIDE, chunk[1] * SIDE
    there = creatures_in(fight, left, top, left + SIDE - 1, top + SIDE - 1)
    return [it.id for it in there if bits & covered(it.space).get(chunk, 0)]


class _Party:
    watches = Creature

    def __init__(self, fight: Fight) -> None:
        self.ids = {each.id for each in fight.all(Creature) if each.side == PARTY}

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before, Creature):
            self.ids.discard(before.id)
        if isinstance(after, Creature) and after.side == PARTY:
            self.ids.add(after.id)


@kept_by_state
def party_of(fight: Fight) -> list[Profile]:
    """Those whose sight lifts the fog. A member that the GM has hidden adds nothing."""
    ids = sorted(fight.view(_Party).ids, key=in_order_made)
    return [profile(fight, id) for id in ids if fight.in_sight(fight.creature(id))]


def _range(fight: Fight, it: Profile, feet: int | None) -> int:
    if feet is None:
        return farthest_in_the_dark(fight, it)
    return min(feet, farthest_in_the_dark(fight, it)) if lighting(fight).kinds == {"dark"} else feet


@kept_by_bearing
def party_view(fight: Fight, feet: int | None) -> Region:
    """All that the party sees now. With no range, at least all that it sees of the dark."""
    seen: Region = {}
    ranges = [(it, _range(fight, it, feet)) for it in party_of(fight)]
    for it, far in ranges if lighting(fight).has_dark else ():
        view_at(fight, it.space, far)  # First, so that the light that it carries can share it.
    for it, far in ranges:
        for chunk, bits in field_of_view(fight, it, far).items():
            seen[chunk] = seen.get(chunk, 0) | bits
    return seen


def look(fight: Fight) -> None:
    """Write the chunks where the party's view has changed."""
    fog = fight.one(Fog)
    seen = party_view(fight, fog.feet) if fog.mode == "sight" else {}
    for chunk in sorted({*seen, *(each.chunk for each in fight.filed(FogChunk, IN_VIEW))}):
        (known, lifted, was), now = layers(fight, chunk), seen.get(chunk, 0)
        if now != was or (lifted | now) & ~known:
            set_layers(fight, chunk, Layers(known, lifted, now))
    if lighting(fight).has_dark or fight.count(Sighted):
        _look_into_the_dark(fight, seen if fog.mode == "sight" else party_view(fight, None))


def _look_into_the_dark(fight: Fight, seen: Region) -> None:
    """Where the GM has lifted the fog, what is lit shows in spite of walls."""
    light = lighting(fight)
    lifted = {it.chunk for it in fight.all(FogChunk) if it.lifted} if foggy(fight) else set()
    for chunk in sorted({*seen, *lifted, *(each.chunk for each in fight.all(Sighted))}):
        bits = layers(fight, chunk).lifted & light.levels(chunk).lit if chunk in lifted else 0
        bits = (bits | seen.get(chunk, 0)) & light.ambient(chunk).get("dark", 0)
        id = sighted_id(chunk)
        fight.write(id, Sighted(id=id, chunk=chunk, squares=f"{bits:x}") if bits else None)


def _moves_eyes(fight: Fight, touched: list[Id], changes: Changes) -> bool:
    return not fight.view(_Party).ids.isdisjoint(touched) or any(
        isinstance(before or after, Board)
        or any(each and each.barrier() for each in (before, after))
        or (isinstance(before, FogChunk) and after is None)
        or (isinstance(before, Creature) and before.side == PARTY)
        for before, after in changes.values()
    )


def _stirs(touched: list[Id], changes: Changes) -> bool:
    """Whether anything has changed but the dice and the view itself."""
    return bool(touched) or any(
        not isinstance(old or new, Luck | Sighted | FogChunk)
        or layers_of(old).lifted != layers_of(new).lifted
        for old, new in changes.values()
    )


@SETTLE.during(Settling.SIGHT)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if only_time_passes(changes) or not fight.run.watched:
        return
    by_sight = fight.one(Fog).mode == "sight" and _moves_eyes(fight, touched, changes)
    if by_sight or relit(changes) or (lighting(fight).has_dark and _stirs(touched, changes)):
        look(fight)
    doors = fight.filed(Door, CHANGED_UNSEEN)
    if doors and any(type(before or after) in _VEILING for before, after in changes.values()):
        for door in doors:
            if line_shown(fight, door.ends):
                fight.put(replace(door, left_open=None))

"""What lies in each square, and what that does to those who stand there."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import capital
from tracker.grid.chunks import SIDE, Chunk, Region, bit_of, chunk_of, chunks_around, chunks_beside
from tracker.grid.clearance import Box
from tracker.grid.patch import Patch
from tracker.grid.segments import first_hit
from tracker.grid.squares import Space, Square
from tracker.model.history import Changes
from tracker.model.places import DOTS, FINE, FURNITURE, LETTERS, SOLID, Paint, Prop, paint_id
from tracker.model.record import Id, Record
from tracker.model.zone import SpellArea
from tracker.rules.creature.conditions import ETHEREAL
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.ground import UNDERGROUND, WALKS_ON_ICE, creatures_in, ground

CLIFF = 10
"""Feet of height between two squares that cannot simply be walked."""
CHASM_FEET = 40


class Rule(Struct, frozen=True):
    """The rule of a kind of ground or prop."""

    help: str
    doublings: int = 0
    """Of the cost of entering."""
    tumble: int = 0
    """Added to the DC."""
    noise: int = 0
    """Taken from Move Silently."""


_LOW = "Costs 10 ft, gives cover as a low obstacle does, and is higher ground."
RULES: dict[str, Rule] = {
    "snow": Rule("Costs 10 ft a square.", 1),
    "shallow water": Rule("Costs 10 ft a square. Tumble DC +2.", 1, 2, 2),
    "deep water": Rule("Swim DC 10, at 20 ft a square. It gives cover.", 2, 0, 2),
    "ice": Rule("Costs 10 ft a square. Tumble DC +5. Balance DC 10 to run or charge.", 1, 5),
    "lava": Rule("2d6 fire a round, and 1d6 for 1d3 rounds after. 20d6 to fall into."),
    "chasm": Rule("1d6 for each 10 ft fallen. Climb DC 15 to get out."),
    "rubble": Rule("Costs 10 ft a square. Tumble DC +5.", 1, 5, 2),
    "undergrowth": Rule("Costs 10 ft a square. 20% miss chance. Tumble DC +2.", 1, 2, 2),
    "raised": Rule("+1 in melee against those below. An edge of 10 ft is a fall or a climb."),
    "tree": Rule("+2 AC and +1 Reflex in its square."),
    "pillar": Rule("Fills its square, and gives cover as a wall does."),
    "boulder": Rule("Fills its square, and gives cover as a wall does."),
    **{str(kind): Rule(_LOW, 1) for kind in FURNITURE},
    "brazier": Rule("Costs 10 ft to cross.", 1),
    "stairs": Rule("A way up or down any edge, and higher ground."),
    "bridge": Rule("Plain footing over water, lava or a chasm."),
}
_PERILS = "deep water", "lava", "chasm"
WOODLAND_STRIDE = "woodland stride"
"""The flag of a creature that undergrowth does not slow."""
WALKS_ON_LIQUID = "walks on liquid"
"""The flag of a creature to which water, snow and ice are firm ground."""
SWIMS = "swims"
"""The flag of a creature that swims as if it had a swim speed."""
_NATURAL = {"grass", "sand", "snow", "shallow water", "undergrowth", "tree"}
_LIQUIDS = ("shallow water", "deep water", "snow", "ice")
TIDES = {
    "drained water": {"deep water": "", "shallow water": ""},
    "lowered water": {"deep water": "shallow water", "shallow water": ""},
    "raised water": {"shallow water": "deep water"},
    "flood": dict.fromkeys(("", "shallow water", "snow", "ice"), "deep water"),
}
"""The kinds of zone that move water, each with what it turns one ground into."""
_NO_RULE = Rule("")
_NAMES = {letter: name for name, letter in LETTERS.items()}
_PERCHES: dict[str, int] = {"stairs": 2, **{str(kind): 3 for kind in FURNITURE}}


class Spot(NamedTuple):
    """One square. Under a bridge, its ground does not count."""

    ground: str = ""
    litter: str = ""
    """Rubble or undergrowth."""
    feet: int = 0
    prop: str = ""

    @property
    def rules(self) -> list[Rule]:
        return [RULES.get(name, _NO_RULE) for name in (self.ground, self.litter, self.prop)]

    @property
    def bare_ice(self) -> bool:
        return self.ground == "ice" and not (self.litter or self.prop)

    @property
    def floor(self) -> int:
        """The height at which a creature stands there."""
        return self.feet + _PERCHES.get(self.prop, 0)


PLAIN = Spot()
_BARE_SPOTS = {name: Spot(name) for name in LETTERS if name in RULES}
_COLUMNS = [slice(x, x + FINE) for x in range(0, DOTS, FINE)]


@lru_cache(maxsize=4096)
def _commonest(dots: str) -> str:
    return _NAMES.get(max(sorted(set(dots), reverse=True), key=dots.count), "")


@lru_cache(maxsize=256)
def _row_of_grounds(dots: str) -> tuple[str, ...]:
    a, b, c, d = (dots[start : start + DOTS] for start in range(0, FINE * DOTS, DOTS))
    return tuple([_commonest(a[x] + b[x] + c[x] + d[x]) for x in _COLUMNS])


def grounds_of(dots: str, chunk: Chunk, names: Container[str]) -> dict[Square, str]:
    """The squares of a chunk that are mostly painted with one of some grounds."""
    letters = [letter for name, letter in LETTERS.items() if name in names and letter in dots]
    found = {}
    for y, start in enumerate(range(0, len(dots), FINE * DOTS) if letters else (), chunk[1] * SIDE):
        row = dots[start : start + FINE * DOTS]
        if any(letter in row for letter in letters):
            grounds = enumerate(_row_of_grounds(row), chunk[0] * SIDE)
            found.update({Square(x, y): name for x, name in grounds if name in names})
    return found


@lru_cache(maxsize=12)
def _painted(paint: Paint) -> dict[Square, Spot]:
    """Callers must not alter it."""
    spots: dict[Square, Spot] = {}
    if any(LETTERS[name] in paint.ground for name in _BARE_SPOTS):
        grounds = grounds_of(paint.dots(), paint.chunk, _BARE_SPOTS).items()
        spots = {square: _BARE_SPOTS[name] for square, name in grounds}
    for square, litter in paint.litter().items():
        spots[square] = Spot(spots.get(square, PLAIN).ground, litter)
    for square, feet in paint.levels:
        spots[square] = spots.get(square, PLAIN)._replace(feet=feet)
    return spots


class _Spots(dict[Square, Spot]):
    """Those of one chunk."""

    _patches: tuple[int, dict[Spot, Patch]] = 0, {}

    def patches(self, row: int) -> dict[Spot, Patch]:
        if self._patches[0] != row:
            alike: dict[Spot, list[Square]] = {}
            for square, spot in self.items():
                alike.setdefault(spot, []).append(square)
            self._patches = row, {spot: Patch.of(row, each) for spot, each in alike.items()}
        return self._patches[1]


class Land:
    """The squares that have a rule, read a chunk at a time when first asked for."""

    watches = Paint, Prop, SpellArea

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._chunks: dict[Chunk, _Spots] = {}
        self._props: dict[Chunk, dict[Square, Prop]] = {}
        self._uneven: set[Id] = set()
        self._records = 0
        records: list[Record] = [*fight.all(Paint), *fight.all(Prop)]
        for record in records:
            self.changed(None, record)

    def changed(self, before: Record | None, after: Record | None) -> None:
        record = after or before
        if isinstance(record, SpellArea) and record.kind in TIDES:
            self._chunks.clear()
        if not isinstance(record, Paint | Prop):
            return
        self._records += bool(after) - bool(before)
        chunk = record.chunk if isinstance(record, Paint) else chunk_of(*record.square)
        self._chunks.pop(chunk, None)
        self._uneven.discard(record.id)
        if isinstance(after, Paint) and after.levels:
            self._uneven.add(after.id)
        elif isinstance(after, Prop):
            self._props.setdefault(chunk, {})[after.square] = after
        elif isinstance(before, Prop):
            self._props[chunk].pop(before.square, None)

    @property
    def bare(self) -> bool:
        return not self._records

    @property
    def uneven(self) -> bool:
        return bool(self._uneven)

    def at(self, square: Square) -> Spot:
        return self._spots(chunk_of(*square)).get(square, PLAIN)

    def within(self, left: int, top: int, right: int, bottom: int) -> Iterator[tuple[Square, Spot]]:
        for chunk in chunks_around(((left, top), (right, bottom))) if self._records else ():
            for square, spot in self._spots(chunk).items():
                if left <= square.x <= right and top <= square.y <= bottom:
                    yield square, spot

    def patches(self, row: int, box: Box) -> Iterator[tuple[Spot, Patch]]:
        """The squares of each kind, in the chunks that a box touches."""
        for chunk in chunks_around((box[:2], box[2:])) if self._records else ():
            if spots := self._spots(chunk):
                yield from spots.patches(row).items()

    def solid_in(self, chunk: Chunk) -> list[Square]:
        return [at for at, prop in self._props.get(chunk, {}).items() if prop.kind in SOLID]

    def peril(self, space: Space) -> str:
        """What in a space nobody would be put on unless the GM said so, if anything."""
        spots = map(self.at, space.squares()) if self._records else ()
        names = (name for spot in spots for name in (spot.prop, spot.ground))
        return next((name for name in names if name in (*SOLID, *_PERILS)), "")

    def level(self, space: Space) -> int:
        """The ground that bears a creature, which is the highest under it."""
        return max(self.at(square).feet for square in space.squares())

    def edge(self, here: Space, there: Space) -> int:
        """The feet to climb between neighbouring spaces, or to drop if negative, or else 0."""
        rise = self.level(there) - self.level(here) if self._uneven else 0
        if abs(rise) < CLIFF:
            return 0
        stairs = any(self.at(each).prop == "stairs" for each in (*here.squares(), *there.squares()))
        return 0 if stairs else rise

    def _spots(self, chunk: Chunk) -> _Spots:
        if chunk not in self._chunks:
            self._chunks[chunk] = self._read(chunk)
        return self._chunks[chunk]

    def _read(self, chunk: Chunk) -> _Spots:
        paint = self._fight.get(Paint, paint_id(chunk))
        spots = _Spots(_painted(paint) if paint else {})
        for area in (each for each in self._fight.all(SpellArea) if each.kind in TIDES):
            for square in (each for each in area.squares if chunk_of(*each) == chunk):
                spot = spots.get(square, PLAIN)
                if spot.ground in TIDES[area.kind] and spot.feet < area.height:
                    spots[square] = spot._replace(ground=TIDES[area.kind][spot.ground])
        for square, prop in self._props.get(chunk, {}).items():
            spot = spots.get(square, PLAIN)
            spot = Spot(feet=max(0, spot.feet)) if prop.kind == "bridge" else spot
            spots[square] = Spot(spot.ground, spot.litter, spot.feet, prop.kind)
        return spots


def land(fight: Fight) -> Land:
    return fight.view(Land)


def with_solid_props(fight: Fight, seen: Region) -> Region:
    """Squares in view, and the pillars and boulders beside them, whose middles nobody can see."""
    if not fight.count(Prop):
        return seen
    lie, walls, found = land(fight), ground(fight).solid, dict(seen)
    chunks = {each for chunk, bits in seen.items() for each in chunks_beside(chunk, bits)}
    for x, y in (square for chunk in chunks for square in lie.solid_in(chunk)):
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if seen.get(chunk_of(x + dx, y + dy), 0) & bit_of(x + dx, y + dy):
                start, face = (x + 0.5 + dx, y + 0.5 + dy), (x + 0.5 + dx * 0.4, y + 0.5 + dy * 0.4)
                if first_hit(start, face, walls.along(start, face)) is None:
                    found[chunk_of(x, y)] = found.get(chunk_of(x, y), 0) | bit_of(x, y)
                    break
    return found


def afoot(it: Profile) -> bool:
    """Whether the ground bears on it at all."""
    bodiless = it.is_("incorporeal") or ETHEREAL in it.flags
    off = it.creature.height or it.creature.carried_by or UNDERGROUND in it.flags
    return not (off or bodiless)


def _as_trodden(it: Profile, spot: Spot) -> Spot:
    """Lava stays, since its heat is still felt."""
    firm = WALKS_ON_LIQUID in it.flags and spot.ground in _LIQUIDS
    return spot._replace(ground="") if firm else spot


def underfoot(fight: Fight, it: Profile, space: Space | None = None) -> list[Spot]:
    """The squares that a creature stands on, or would. It spans any that lie far below."""
    lie = land(fight)
    if lie.bare or not it.creature.at or not afoot(it):
        return []
    spots = [_as_trodden(it, lie.at(square)) for square in ground(fight).body(space or it.space)]
    top = max((spot.feet for spot in spots), default=0)
    return [spot for spot in spots if top - spot.feet < CLIFF]


def is_natural(fight: Fight, square: Square) -> bool:
    """Whether a square is painted as open country, or has something growing in it."""
    spot, chunk = land(fight).at(square), chunk_of(*square)
    paint = fight.get(Paint, paint_id(chunk))
    painted = grounds_of(paint.dots(), chunk, _NATURAL) if paint else {}
    return square in painted or not _NATURAL.isdisjoint((spot.litter, spot.prop))


def swims(it: Profile) -> bool:
    return bool(it.speeds.get("swim")) or SWIMS in it.flags


def doublings(it: Profile, spot: Spot) -> int:
    """How often a square doubles the cost of a creature's step into it."""
    if not afoot(it) or (swims(it) and spot.ground.endswith("water")):
        return 0
    if spot.bare_ice and WALKS_ON_ICE in it.flags:
        return 0
    if spot.litter == "undergrowth" and WOODLAND_STRIDE in it.flags:
        spot = spot._replace(litter="")
    return max(rule.doublings for rule in _as_trodden(it, spot).rules)


def describe(fight: Fight, square: Square) -> str:
    """What lies in a square, and its rules, a line each."""
    spot = land(fight).at(square)
    titles = {name: capital(name) for name in (spot.ground, spot.litter, spot.prop) if name}
    if spot.feet > 0:
        titles["raised"] = f"Raised {spot.feet} ft"
    elif spot.feet:
        titles["chasm"] = f"Chasm, {-spot.feet} ft deep"
    return "\n".join(f"{title}: {RULES[name].help}" for name, title in titles.items())


def floor_under(fight: Fight, it: Profile) -> int:
    """A flier keeps its height over a chasm. Whoever rises from its bottom counts from there."""
    lie = land(fight)
    if lie.bare or not it.creature.at:
        return 0
    if it.creature.carried_by and fight.exists(it.creature.carried_by):
        it = profile(fight, it.creature.carried_by)
    floor = max(lie.at(square).floor for square in it.space.squares())
    below = floor < 0 and it.creature.floor < 0
    if (it.creature.height and not below) or it.is_("incorporeal"):
        return max(0, lie.level(it.space))
    return floor


def on_changed_ground(fight: Fight, changes: Changes) -> Iterator[Id]:
    for before, after in changes.values():
        record = before or after
        if isinstance(record, Paint):
            x, y = record.chunk[0] * SIDE, record.chunk[1] * SIDE
            yield from (it.id for it in creatures_in(fight, x, y, x + SIDE - 1, y + SIDE - 1))
        elif isinstance(record, Prop):
            yield from (it.id for it in creatures_in(fight, *record.square, *record.square))
        elif isinstance(record, SpellArea) and record.kind in TIDES:
            xs, ys = zip(*record.squares, strict=True)
            yield from (it.id for it in creatures_in(fight, min(xs), min(ys), max(xs), max(ys)))


@SETTLE.during(Settling.FOOTING)
def _stand_on_the_ground(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in filter(fight.exists, dict.fromkeys([*touched, *on_changed_ground(fight, changes)])):
        if land(fight).bare and not fight.creature(id).floor:
            continue
        if (floor := floor_under(fight, profile(fight, id))) != fight.creature(id).floor:
            fight.update(id, floor=floor)

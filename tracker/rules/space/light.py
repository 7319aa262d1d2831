"""How well each square is lit: by the ambient light, by flames, and by magic.

Squares are worked on a chunk at a time, as bits, and only when somebody asks.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import kept_by_bearing
from tracker.grid.chunks import SIDE, Chunk, Region, bit_of, chunk_of, region_of
from tracker.grid.discs import Facing, disc
from tracker.grid.squares import Space
from tracker.model.battlefield import Ambient, LightLevel
from tracker.model.creature import Creature
from tracker.model.effect import Effect, flagged
from tracker.model.encounter import Board
from tracker.model.light import FARTHEST_LIGHT, AmbientPatch, Light, patch_id
from tracker.model.places import Prop
from tracker.model.record import Barring, Id, Record
from tracker.model.sheet import Sheet
from tracker.model.zone import SpellArea
from tracker.rules.creature.profile import profile
from tracker.rules.space.sightlines import view_at

_SHEDS_KEPT = 512
WHOLE = (1 << SIDE * SIDE) - 1
SOURCES: dict[str, tuple[int, int]] = {
    "torch": (20, 40),
    "lantern": (30, 60),
    "sunrod": (30, 60),
    "lamp": (15, 30),
    "candle": (0, 5),
    "everburning": (20, 40),
    "bullseye": (60, 120),
}
"""The feet of bright and of shadowy light. The SRD gives none for a brazier: it is as a torch."""
GLIMMERS = "glimmers"
"""The flag of an effect that makes a creature shed light as a candle."""
BLAZES = "blazes"
"""With that, the flag of one that makes it a torch."""


class Glow(Struct, frozen=True):
    """A source of light, where it is now."""

    name: str
    space: Space
    bright: int
    shadowy: int
    by: Id = ""
    facing: Facing | None = None
    level: int | None = None
    """Of its spell."""
    daylight: bool = False

    def feet(self, times: int = 1) -> int:
        return min(FARTHEST_LIGHT, max(self.bright, self.shadowy) * times)


class Gloom(Struct, frozen=True):
    """Magical darkness."""

    name: str
    region: Region
    level: int


class Levels(Struct, frozen=True):
    """The squares of a chunk, as one kind of eye finds them."""

    bright: int
    lit: int
    """Bright or shadowy."""
    gloom: int = 0
    """Those of the shadowy that magic makes so."""
    daylight: int = 0
    """Those that a spell makes as bright as day."""


MAGIC: Hook[[Fight], Iterable[Glow | Gloom]] = Hook()
"""What the spells on the map shed."""


@lru_cache(maxsize=1024)
def ambient_bits(level: LightLevel, patch: AmbientPatch | None) -> dict[LightLevel, int]:
    """A chunk's squares by their ambient light, given the map's."""
    found = {name: int(bits or "0", 16) for name, bits in (patch.levels if patch else ())}
    found[level] = found.get(level, 0) | WHOLE & ~sum(found.values())
    return found


@lru_cache(maxsize=1024)
def covered(space: Space) -> Region:
    return region_of(space.squares())


class _Shed(dict[Chunk, tuple[int, int]]):
    """The bright and the lit squares that one source gives each chunk. It fills when read."""

    def __init__(self, fight: Fight, glow: Glow, times: int) -> None:
        self._fight, self._glow, self._far = fight, glow, glow.feet(times)
        self._near = min(self._far, glow.bright * times)

    def __missing__(self, chunk: Chunk) -> tuple[int, int]:
        space, facing, bright = self._glow.space, self._glow.facing, 0
        if lit := disc(space, self._far, facing).get(chunk, 0):
            lit &= view_at(self._fight, space, self._far).get(chunk, 0)
            bright = lit & disc(space, self._near, facing).get(chunk, 0)
        self[chunk] = bright, lit
        return bright, lit


class Lighting:
    """The light as it is now. Another takes its place when anything that it rests on changes."""

    def __init__(self, fight: Fight) -> None:
        self._fight, self._lights = fight, fight.view(_Lights)
        self.level = fight.one(Ambient).level
        self.patches = fight.all(AmbientPatch)
        self.kinds = {self.level, *(name for each in self.patches for name, _ in each.levels)}
        self.has_dark = "dark" in self.kinds
        self._magic = joined(MAGIC(fight)) if fight.count(SpellArea) else []
        self.glooms = [each for each in self._magic if isinstance(each, Gloom)]
        self.plain = self.kinds <= {"bright", "sunlight"} and not self.glooms
        """All of the map is bright."""
        self.has_day = "sunlight" in self.kinds or any(
            isinstance(each, Glow) and each.daylight for each in self._magic
        )
        self._levels: dict[tuple[Chunk, int], Levels] = {}
        self._sheds: dict[int, list[tuple[Glow, _Shed]]] = {}
        self.views: dict[object, Region] = {}
        """What eyes make out by it, for `eyes.field_of_view`."""

    @cached_property
    def glows(self) -> list[Glow]:
        """What a creature carries sheds nothing while the GM hides that creature."""
        fight = self._fight
        braziers = self._lights.braziers.values()
        found = [Glow("brazier", Space(*it.square), *SOURCES["torch"]) for it in braziers]
        for it in fight.all(Light):
            if space := Space(*it.square) if it.square else bearer_space(fight, it.by):
                found.append(Glow(it.kind, space, it.bright, it.shadowy, it.by, it.facing))
        for effect in fight.filed(Effect, flagged(GLIMMERS)):
            if not effect.suppressed and (space := bearer_space(fight, effect.on)):
                radii = SOURCES["torch" if BLAZES in effect.flags else "candle"]
                found.append(Glow(effect.name, space, *radii, effect.on))
        spells = (each for each in self._magic if isinstance(each, Glow))
        return [*found, *(each for each in spells if not self._smothered(each))]

    def _smothered(self, glow: Glow) -> bool:
        """A light spell does nothing while it is inside a darkness of a higher level."""
        return not glow.daylight and any(
            gloom.level > (glow.level or 0) and bits & gloom.region.get(chunk, 0)
            for gloom in self.glooms
            for chunk, bits in covered(glow.space).items()
        )

    def ambient(self, chunk: Chunk) -> dict[LightLevel, int]:
        patch = self._fight.get(AmbientPatch, patch_id(chunk)) if self.patches else None
        return ambient_bits(self.level, patch)

    def ambient_at(self, x: int, y: int) -> LightLevel:
        levels = self.ambient(chunk_of(x, y)).items()
        return next(name for name, bits in levels if bits & bit_of(x, y))

    def shed(self, glow: Glow, chunk: Chunk, times: int = 1) -> tuple[int, int]:
        """The bright and the lit squares that one source gives a chunk."""
        return self._lights.shed(glow, times)[chunk]

    def levels(self, chunk: Chunk, times: int = 1) -> Levels:
        """For eyes that see so many times as far as a human's in dim light."""
        if (found := self._levels.get((chunk, times))) is None:
            found = self._levels[chunk, times] = self._work_out(chunk, times)
        return found

    def _work_out(self, chunk: Chunk, times: int) -> Levels:
        ambient = self.ambient(chunk)
        bright = ambient.get("bright", 0) | ambient.get("sunlight", 0)
        bright |= ambient.get("moonlit", 0) if times > 1 else 0
        lit, daylight = WHOLE & ~ambient.get("dark", 0), 0
        glooms = [[each.level, bits] for each in self.glooms if (bits := each.region.get(chunk, 0))]
        darkened = [tuple(each) for each in glooms]
        if times not in self._sheds:
            self._sheds[times] = [(glow, self._lights.shed(glow, times)) for glow in self.glows]
        for glow, shed in self._sheds[times]:
            near, far = shed[chunk]
            if glow.level is None:
                bright, lit = bright | near, lit | far
                continue
            own = self.shed(glow, chunk) if far else (0, 0)
            for (level, bits), left in zip(darkened, glooms, strict=True):
                # The higher level prevails. Equals cancel out, as daylight does with any.
                if glow.level >= level or glow.daylight:
                    left[1] &= ~own[1]
                if glow.level <= level:
                    near, far = near & ~bits, far & ~bits
            bright, lit = bright | near, lit | far
            daylight |= own[0] & near if glow.daylight else 0
        gloom = 0
        for _, bits in glooms:
            gloom |= bits
        return Levels(bright & ~gloom, lit | gloom, gloom, daylight & ~gloom)

    def over(self, space: Space, times: int = 1) -> Iterator[tuple[int, Levels]]:
        """A space's squares and their light, by chunk."""
        return ((bits, self.levels(chunk, times)) for chunk, bits in covered(space).items())

    def gloom_on(self, space: Space) -> str:
        """The name of the magical darkness that covers all of a space, if any does."""
        if not self.glooms or any(bits & ~levels.gloom for bits, levels in self.over(space)):
            return ""
        there = covered(space).items()
        return next(it.name for it in self.glooms if any(it.region.get(c, 0) & b for c, b in there))

    def sun_on(self, space: Space) -> bool:
        """Whether natural sunlight falls on any of a space."""
        return "sunlight" in self.kinds and any(
            bits & self.ambient(chunk).get("sunlight", 0) & ~self.levels(chunk).gloom
            for chunk, bits in covered(space).items()
        )

    def day_on(self, space: Space) -> bool:
        """Whether sunlight does, or a spell that is as bright."""
        return self.has_day and (
            self.sun_on(space) or any(bits & levels.daylight for bits, levels in self.over(space))
        )


def bearer_space(fight: Fight, id: Id) -> Space | None:
    creature = fight.get(Creature, id)
    return profile(fight, id).space if creature and creature.at and not creature.hidden else None


class _Lights:
    watches = Creature, Effect, Sheet, Ambient, AmbientPatch, Light, Prop, SpellArea, Board, Barring

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.now: Lighting | None = None
        self.braziers = {it.id: it for it in fight.all(Prop) if it.kind == "brazier"}
        self.shed = lru_cache(_SHEDS_KEPT)(partial(_Shed, fight))
        """Until a wall changes, so that one light's move leaves the others as they were."""

    def changed(self, before: Record | None, after: Record | None) -> None:
        if before and after and before.bearing() == after.bearing():
            return
        record = before or after
        if isinstance(record, Prop):
            self.braziers.pop(record.id, None)
            if isinstance(after, Prop) and after.kind == "brazier":
                self.braziers[after.id] = after
        for each in (record,) if isinstance(record, Creature) else filter(None, (before, after)):
            if isinstance(each, Board) or each.barrier():
                self.shed.cache_clear()
            if self.now and self._bears_on_light(each):
                self.now = None

    def _bears_on_light(self, record: Record) -> bool:
        if isinstance(record, Creature | Effect | Sheet):
            fight, id = self._fight, next(iter(record.about()), "")
            glimmers = fight.filed(Effect, flagged(GLIMMERS))
            return bool(
                (isinstance(record, Effect) and GLIMMERS in record.flags)
                or any(each.on == id for each in glimmers)
                or fight.filed(Light, id)
                or any(each.around == id for each in fight.filed(SpellArea, id))
            )
        kinds = Ambient | AmbientPatch | Light | Prop | SpellArea | Board
        return isinstance(record, kinds) or bool(record.barrier())


@kept_by_bearing
def _lighting(fight: Fight) -> Lighting:
    return Lighting(fight)


def lighting(fight: Fight) -> Lighting:
    """Ask again after a write, since it reads the records only as it needs them."""
    lights = fight.view(_Lights)
    if lights.now is None:
        lights.now = _lighting(fight)
    return lights.now


def light_in_words(fight: Fight, x: int, y: int) -> str:
    """For the GM: how a square is lit to human eyes, and by what. Nothing on a bright map."""
    light, space, chunk, bit = lighting(fight), Space(x, y), chunk_of(x, y), bit_of(x, y)
    if light.plain and not light.has_day:
        return ""
    if spell := light.gloom_on(space):
        return f"Shadowy light, from {spell}."
    levels, ambient = light.levels(chunk), light.ambient_at(x, y)
    if ambient in ("bright", "sunlight") or not bit & levels.lit:
        return {"dark": "Darkness.", "sunlight": "Sunlight."}.get(ambient, "Bright light.")
    bright = bool(bit & levels.bright)
    sources = (it for it in light.glows if light.shed(it, chunk)[not bright] & bit)
    named = (f"the {it.name or 'light'} at {it.space.corner}" for it in sources)
    cause = next(named, "the moon" if ambient == "moonlit" else "")
    return ("Bright light" if bright else "Shadowy light") + (f", from {cause}." if cause else ".")

"""The GM sets the ambient light, and places and hands out lights."""

from collections.abc import Callable
from math import atan2, cos, pi, sin
from typing import Literal, cast, get_args

from msgspec.structs import replace

from tracker.editing.painting import region_in
from tracker.editing.walls import MapEdit
from tracker.engine.action import Action, Rectangle, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.chunks import Region, bit_of, chunk_of
from tracker.grid.discs import Facing
from tracker.grid.squares import Square
from tracker.model.battlefield import Ambient, LightLevel
from tracker.model.light import MOST_LIGHTS, AmbientPatch, Light, patch_id
from tracker.rules.space.ground import check_squares
from tracker.rules.space.light import SOURCES

Source = Literal["torch", "lantern", "sunrod", "lamp", "candle", "everburning", "bullseye", "off"]
NAMES = {"everburning": "everburning torch", "bullseye": "bullseye lantern"}


def put_out(fight: Fight, where: Callable[[Square], bool]) -> int:
    """Remove some of the lights that stand on the map, and count them."""
    gone = [light for light in fight.all(Light) if light.square and where(light.square)]
    for light in gone:
        fight.remove(light.id)
    return len(gone)


def _paint(fight: Fight, region: Region, level: LightLevel | None) -> None:
    """With no level, the squares have the map's again."""
    for chunk, bits in sorted(region.items()):
        old = fight.get(AmbientPatch, id := patch_id(chunk))
        kept = {name: int(each or "0", 16) & ~bits for name, each in (old.levels if old else ())}
        if level:
            kept[level] = kept.get(level, 0) | bits
        levels = tuple((name, f"{each:x}") for name, each in sorted(kept.items()) if each)
        fight.write(id, AmbientPatch(id=id, chunk=chunk, levels=levels) if levels else None)


def _facing(kind: str, at: Square | None, toward: Square | None) -> Facing | None:
    """The nearest of the eight ways. It is east unless told."""
    if kind != "bullseye":
        return None
    angle = atan2(toward.y - at.y, toward.x - at.x) if at and toward else 0
    angle = round(angle / (pi / 4)) * pi / 4
    return round(cos(angle)), round(sin(angle))


def _lit(kind: str, facing: Facing | None, square: Square | None = None, by: str = "") -> Light:
    bright, shadowy = SOURCES[kind]
    name = NAMES.get(kind, kind)
    return Light(kind=name, square=square, by=by, bright=bright, shadowy=shadowy, facing=facing)


class SetLight(MapEdit, frozen=True, kw_only=True):
    """Set the ambient light of the map or of some squares, or put a light on each square named.

    `off` removes the lights there, or else the squares' own ambient light. With `keep`, setting
    the whole map spares the parts that have their own.
    """

    verb = "light"
    title = "Light"

    what: Literal[LightLevel, Source]
    squares: tuple[Rectangle, ...] = ()
    toward: Square | None = None
    keep: bool = False

    def perform(self, fight: Fight) -> None:
        if self.what in get_args(LightLevel):
            self._set_ambient(fight, cast(LightLevel, self.what))
        elif not self.squares:
            raise Refused(f"Name a square, as in “light {self.what} E5”.")
        elif self.what == "off":
            region = region_in(fight, self.squares)
            if not put_out(fight, lambda at: bool(region.get(chunk_of(*at), 0) & bit_of(*at))):
                _paint(fight, region, None)
        else:
            self._place(fight)

    def _set_ambient(self, fight: Fight, level: LightLevel) -> None:
        if self.squares:
            _paint(fight, region_in(fight, self.squares), level)
            fight.log("The light is {} in part of the map.", level, secret=True)
            return
        for patch in fight.all(AmbientPatch) if not self.keep else ():
            fight.remove(patch.id)
        fight.amend(Ambient, level=level)
        fight.log("The light is {}.", level)

    def _place(self, fight: Fight) -> None:
        if any(one != other for one, other in self.squares):
            raise Refused("A light stands on one square. Name each by itself.")
        squares = dict.fromkeys(square for square, _ in self.squares)
        check_squares(fight, squares)
        put_out(fight, squares.__contains__)
        if fight.count(Light) + len(squares) > MOST_LIGHTS:
            raise Refused(f"A map has at most {MOST_LIGHTS} lights.")
        for square in squares:
            light = fight.add(_lit(self.what, _facing(self.what, square, self.toward), square))
            fight.log("The {} at {} is lit.", light.kind, square, secret=True)


class CarryLight(Action, frozen=True, kw_only=True):
    """Give a creature a light in place of any that it has, or `drop` that one where it stands."""

    verb = "carry light"
    title = "Carry a light"
    menu = "Other"
    edit = True

    actors: tuple[Who, ...]
    source: Literal[Source, "drop"]
    toward: Square | None = None

    def perform(self, fight: Fight) -> None:
        for creature in map(fight.creature, self.actors):
            held = fight.filed(Light, creature.id)
            for light in held:
                fight.remove(light.id)
            if self.source in SOURCES:
                facing = _facing(self.source, creature.at, self.toward)
                light = fight.add(_lit(self.source, facing, by=creature.id))
                article = "an" if light.kind[0] == "e" else "a"
                fight.log("{} holds up {} {}.", creature, article, light.kind)
            elif held and self.source == "drop" and creature.at:
                fight.put(replace(held[0], by="", square=creature.at))
                fight.log("{} drops the {}.", creature, held[0].kind)
            elif held:
                fight.log("{} puts out the {}.", creature, held[0].kind)
            elif len(self.actors) == 1:
                raise Refused(f"{creature} carries no light.")

"""The GM's terrain, labels and fog."""

from typing import ClassVar, Literal

from tracker.editing.walls import MapEdit
from tracker.engine.action import Rectangle
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.chunks import Region, rectangle, region_of, squares_in
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model import limits
from tracker.model.battlefield import Fog, FogChunk, FogMode, Label, Terrain
from tracker.model.encounter import Board
from tracker.rules.creature.naming import clean_name
from tracker.rules.space.fog import Layers, foggy, layers, layers_of, look, set_layers
from tracker.rules.space.ground import check_squares, room_around

FARTHEST_SIGHT = 2 * limits.MAP_SIDE * FEET_PER_SQUARE


def region_in(fight: Fight, blocks: tuple[Rectangle, ...]) -> Region:
    region: Region = {}
    for block in blocks:
        check_squares(fight, block)
        for chunk, bits in rectangle(*block).items():
            region[chunk] = region.get(chunk, 0) | bits
    return region


def whole_map(fight: Fight) -> Region:
    board = fight.one(Board)
    return rectangle(Square(0, 0), Square(board.width - 1, board.height - 1))


class PaintTerrain(MapEdit, frozen=True, kw_only=True):
    """Paint squares or rectangles, such as `terrain difficult B2:D5`. It doubles a step's cost."""

    verb = "terrain"
    title = "Terrain"

    kind: Literal["difficult", "clear"]
    squares: tuple[Rectangle, ...]

    def perform(self, fight: Fight) -> None:
        for chunk, painted in region_in(fight, self.squares).items():
            id = f"terrain:{chunk[0]},{chunk[1]}"
            old = fight.get(Terrain, id)
            bits = region_of(old.squares).get(chunk, 0) if old else 0
            bits = bits | painted if self.kind == "difficult" else bits & ~painted
            squares = tuple(squares_in(chunk, bits))
            fight.write(id, Terrain(id=id, squares=squares) if squares else None)


def label_at(fight: Fight, square: Square) -> Label | None:
    return fight.get(Label, f"label:{square}")


class WriteLabel(MapEdit, frozen=True, kw_only=True):
    """Words on the map. With `hidden=yes` only the GM sees them; with no words they are removed."""

    verb = "label"
    title = "Label"

    square: Square
    text: str = ""
    hidden: bool = False

    def perform(self, fight: Fight) -> None:
        check_squares(fight, [self.square])
        id = f"label:{self.square}"
        if self.text.strip():
            text = clean_name(self.text)
            fight.put(Label(id=id, square=self.square, text=text, hidden=self.hidden))
        elif label_at(fight, self.square):
            fight.remove(id)
        else:
            raise Refused(f"{self.square} has no label to remove. Give the words to write one.")


class SetFog(MapEdit, frozen=True, kw_only=True):
    """Fog of war: none, painted by hand, or lifted by what the party sees within so many feet.

    What was explored or painted is kept while the fog is off.
    """

    verb = "fog"
    title = "Fog"

    mode: FogMode
    feet: int | None = None

    def perform(self, fight: Fight) -> None:
        old = fight.one(Fog)
        feet = old.feet if self.feet is None else self.feet
        if not 0 <= feet <= FARTHEST_SIGHT:
            raise Refused(f"The party can see from 0 to {FARTHEST_SIGHT:,} feet, not {feet:,}.")
        if old.mode != self.mode != "off":
            # By hand, what was in view stays so. By sight, what was painted is only remembered.
            for record in fight.all(FogChunk):
                known = layers_of(record)
                lifted = known.shown if self.mode == "hand" else 0
                set_layers(fight, record.chunk, Layers(known.explored, lifted))
        fight.put(Fog(mode=self.mode, feet=feet))
        look(fight)


def paint_fog(fight: Fight, region: Region, stroke: str) -> None:
    if not foggy(fight):
        if stroke != "cover":
            raise Refused("There is no fog. Turn it on first, by hand or by sight.")
        fight.amend(Fog, mode="hand")
        for chunk, bits in whole_map(fight).items():
            set_layers(fight, chunk, Layers(lifted=bits))
    for chunk, bits in sorted(region.items()):
        explored, lifted, in_view = layers(fight, chunk)
        explored = explored & ~bits if stroke == "cover" else explored | bits
        lifted = lifted | bits if stroke == "lift" else lifted & ~bits
        set_layers(fight, chunk, Layers(explored, lifted, in_view))


class LiftFog(MapEdit, frozen=True, kw_only=True):
    """Show squares to the players, with whoever stands there.

    With `room`, all that walls and doors enclose with them. With no squares, the whole map.
    """

    verb = "fog lift"
    title = "Lift fog"
    stroke: ClassVar[str] = "lift"

    squares: tuple[Rectangle, ...] = ()
    room: bool = False

    def perform(self, fight: Fight) -> None:
        if self.room and not self.squares:
            raise Refused("Name a square in the room.")
        region = region_in(fight, self.squares) if self.squares else whole_map(fight)
        if self.room:
            region = region_of(room_around(fight, [first for first, _ in self.squares]))
        paint_fog(fight, region, self.stroke)


class ChartFog(LiftFog, frozen=True, kw_only=True):
    """Show the players the ground of some squares, as explored, but not who stands there."""

    verb = "fog chart"
    title = "Mark as explored"
    stroke = "chart"


class CoverFog(LiftFog, frozen=True, kw_only=True):
    """Put squares back under fog, or with none the whole map. It turns fog by hand on.

    With fog by sight, what the party sees now stays in view.
    """

    verb = "fog cover"
    title = "Cover with fog"
    stroke = "cover"

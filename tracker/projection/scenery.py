"""Records that are drawn on the map by themselves: the board, walls, terrain, traps and fog."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from tracker import index
from tracker.display import scene
from tracker.engine.fight import Fight
from tracker.grid.chunks import SIDE
from tracker.grid.squares import Space
from tracker.model.battlefield import (
    Ambient,
    Backdrop,
    Door,
    FogChunk,
    Label,
    LightLevel,
    Terrain,
    Trap,
    Wall,
)
from tracker.model.encounter import Board
from tracker.model.record import Record
from tracker.projection.chunk_letters import lettered
from tracker.rules.movement.traps import name_of
from tracker.rules.space.fog import foggy, layers_of

R = TypeVar("R", bound=Record)
Drawn = scene.Item | Sequence[scene.Item] | None
Drawer = Callable[[Fight, R, bool], Drawn]

SHADES: dict[LightLevel, str] = {
    "sunlight": scene.BRIGHT,
    "bright": scene.BRIGHT,
    "moonlit": scene.MOONLIT,
    "shadowy": scene.SHADOWY,
    "dark": scene.DARK,
}
DRAWERS: dict[type[Record], Drawer[Any]] = {}
"""The allow list: a kind of record that has no drawer reaches no screen."""


def draws(kind: type[R]) -> Callable[[Drawer[R]], Drawer[R]]:
    """Declare how a kind of record is drawn. The bool is true when it is for the players.

    What it gives them is then cut down to what their fog leaves.
    """

    def declare(drawer: Drawer[R]) -> Drawer[R]:
        index.declare("record", kind.__name__)
        DRAWERS[kind] = drawer
        return drawer

    return declare


@draws(Board)
def _board(fight: Fight, board: Board, players: bool) -> Drawn:
    it = fight.one(Backdrop)
    return scene.Board(
        board.width,
        board.height,
        it.picture,
        it.pixels_per_square,
        it.offset,
        foggy(fight),
        it.grid,
        SHADES[fight.one(Ambient).level],
    )


@draws(Wall)
def _wall(fight: Fight, wall: Wall, players: bool) -> Drawn:
    """The players' walls are drawn by chunk, not by record."""
    return None if players else scene.Wall(wall.points, wall.kind)


@draws(Door)
def _door(fight: Fight, door: Door, players: bool) -> Drawn:
    if not players:
        return scene.Door(*door.ends, door.open, door.secret)
    return None if door.looks_like_wall else scene.Door(*door.ends, door.looks_open)


@draws(Terrain)
def _terrain(fight: Fight, terrain: Terrain, players: bool) -> Drawn:
    return scene.Terrain(terrain.squares)


@draws(Label)
def _label(fight: Fight, label: Label, players: bool) -> Drawn:
    return scene.Label(Space(*label.square).centre, label.text, label.hidden)


@draws(Trap)
def _trap(fight: Fight, trap: Trap, players: bool) -> Drawn:
    spent = (trap.known if players else trap.state) != "armed"
    name = name_of(trap).instead if players else trap.name
    return [
        scene.Marker(square, "trap", name * (square == trap.squares[0]), not trap.known, spent)
        for square in trap.squares
    ]


@lru_cache(maxsize=64)
def _fog_of(record: FogChunk) -> scene.Fog:
    known, (x, y) = layers_of(record), record.chunk
    layers = (scene.VISIBLE, known.shown), (scene.EXPLORED, known.explored), (scene.UNSEEN, 0)
    return scene.Fog((x * SIDE, y * SIDE), lettered(layers))


@draws(FogChunk)
def _fog(fight: Fight, record: FogChunk, players: bool) -> Drawn:
    return _fog_of(record) if foggy(fight) else None

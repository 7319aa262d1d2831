"""The tool for rooms, walls, doors, windows and low obstacles."""

from math import dist, floor
from typing import ClassVar

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Box, Overlay, Ruler, Sketch
from tracker.editing.painting import WriteLabel, label_at
from tracker.editing.props import Furnish
from tracker.editing.walls import Build, ChangePortalAt, EraseBetween, Piece, Room
from tracker.gm.map.stroke import StrokeTool
from tracker.grid.segments import Point, clipped, nearest_point
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.battlefield import Door
from tracker.model.encounter import Board
from tracker.rules.space.walls import is_portal, nearest_barriers, portal_at

_PIECES: dict[str, Piece] = {
    "Wall": "wall",
    "Door": "closed",
    "Secret door": "secret",
    "Window": "window",
    "Low": "low",
}
_CHAINED = ("Wall", "Low")
_RUN = key_name(
    "Drag from corner to corner, or click corner after corner and then Esc. Alt: off the grid."
)
_GRASP = 0.3


class Walls(StrokeTool):
    title = "Build"
    icon = "mdi6.wall"
    shortcut = "Ctrl+4"
    rank = 30
    ends_on_double_click = True
    modes: ClassVar[dict[str, str]] = {
        "Room": "Drag over the squares of a room. It gets walls and a floor.",
        "Wall": _RUN,
        "Door": "Click a wall to put a door in it, or drag a wide one. Click a door to open it.",
        "Secret door": "Click a wall or a door. Players see plain wall.",
        "Window": "Click a wall or a door, or drag a wide one. It stops all but sight.",
        "Low": f"Gives cover and slows. {_RUN}",
        "Erase": "Click a stretch of wall, a door or a label, or drag a box over many.",
        "Furnish": "Click an empty room, or drag over several, to give each a few props.",
    }

    def _corner(self, pointer: Pointer) -> Point:
        """On the grid, unless Alt is held or the end of a wall that is off it is nearer."""
        board, point = self.desk.fight.one(Board), pointer.point
        x, y = point if pointer.alt else pointer.corner
        if not self.keyboard:
            near = nearest_barriers(self.desk.fight, point, _GRASP)
            tips = [tip for _, _, ends in near for tip in ends if dist(tip, point) < _GRASP]
            x, y = min(tips + [(x, y)] * (not (tips and pointer.alt)), key=lambda p: dist(p, point))
        return float(max(0, min(x, board.width))), float(max(0, min(y, board.height)))

    def _stretch(self, pointer: Pointer) -> tuple[Point, Point]:
        """The door or the square's worth of wall under the pointer, or else a square's edge."""
        for _, barrier, (a, b) in nearest_barriers(self.desk.fight, pointer.point, _GRASP):
            x, y = map(floor, nearest_point((*a, *b), pointer.point))
            part = clipped((*a, *b), x, y, x + 1, y + 1)
            if is_portal(barrier):
                return a, b
            if part and dist(part[:2], part[2:]) > 0.01:
                return part[:2], part[2:]
        (px, py), (x, y), (cx, cy) = pointer.point, self.square(pointer), self._corner(pointer)
        return ((cx, y), (cx, y + 1)) if abs(px - cx) < abs(py - cy) else ((x, cy), (x + 1, cy))

    def _box_corner(self, pointer: Pointer) -> Point:
        return pointer.corner if self.keyboard else pointer.point

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        if self.mode in ("Room", "Furnish"):
            return self.paint_preview(start, pointer, brush=False)
        moved = start and (pointer.dragged or not pointer.held)
        if start and moved and self.mode == "Erase":
            return Box(self._box_corner(start), self._box_corner(pointer), tone="danger")
        if start and moved:
            ends = self._corner(start), self._corner(pointer)
            return Ruler(ends, f"{dist(*ends) * FEET_PER_SQUARE:.0f} ft")
        if self.mode in _CHAINED or self.keyboard:
            return Sketch((self._corner(pointer),))
        return Sketch(self._stretch(pointer), "danger" if self.mode == "Erase" else "accent")

    def release(self, pointer: Pointer) -> None:
        if self.mode in _CHAINED and self.start and not pointer.dragged:
            self.confirm(pointer)
        elif pointer.dragged:
            self.finish(pointer)
        elif self.cancel() and self.mode != "Room":
            self.click(pointer)

    def confirm(self, pointer: Pointer) -> None:
        """A run of wall goes on from where its last stretch ended."""
        super().confirm(pointer)
        if self.mode in _CHAINED:
            self.begin(pointer)

    def double_click(self, pointer: Pointer) -> None:
        self.cancel()

    def stroke(self, start: Pointer, end: Pointer) -> None:
        ends = self._corner(start), self._corner(end)
        if self.mode == "Room":
            self.desk.act(Room(squares=(self.square(start), self.square(end))))
        elif self.mode == "Furnish":
            self.desk.act(Furnish(squares=(self.square(start), self.square(end))))
        elif self.mode == "Erase":
            self.desk.act(EraseBetween(ends=(self._box_corner(start), self._box_corner(end))))
        elif ends[0] != ends[1]:
            self.desk.act(Build(piece=_PIECES[self.mode], points=ends))

    def click(self, pointer: Pointer) -> None:
        fight = self.desk.fight
        portal = portal_at(fight, pointer.point)
        if self.mode == "Furnish":
            self.stroke(pointer, pointer)
        elif self.mode == "Erase":
            walled = nearest_barriers(fight, pointer.point, _GRASP)
            if label_at(fight, pointer.square) and not walled:
                self.desk.act(WriteLabel(square=pointer.square))
            else:
                self.desk.act(EraseBetween(ends=self._stretch(pointer), line=True))
        elif self.mode == "Door" and isinstance(portal, Door) and not portal.secret:
            self.desk.act(
                ChangePortalAt(point=pointer.point, kind="closed" if portal.open else "open")
            )
        else:
            self.desk.act(Build(piece=_PIECES[self.mode], points=self._stretch(pointer)))

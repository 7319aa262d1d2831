"""The tool that lifts fog and lays it."""

from typing import ClassVar

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Overlay, Shade
from tracker.editing.painting import FARTHEST_SIGHT, ChartFog, CoverFog, LiftFog, SetFog
from tracker.gm.kit.widgets import tip
from tracker.gm.map.stroke import StrokeTool
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.battlefield import Fog, FogMode
from tracker.rules.space.ground import room_around

FOG_MODES: dict[FogMode, str] = {"off": "No fog", "hand": "Fog by hand", "sight": "Fog by sight"}
_STROKES = {"Lift": LiftFog, "Lift room": LiftFog, "Explored": ChartFog, "Cover": CoverFog}
_LARGEST_ROOM = 3_000  # squares
_TOO_LARGE = "This room is too large to preview. A click shows all of it."


class FogTool(StrokeTool):
    title = "Fog"
    icon = "mdi6.weather-fog"
    shortcut = "Ctrl+6"
    rank = 50
    modes: ClassVar[dict[str, str]] = {
        "Cover": key_name("Drag over what players must not see. Hold Shift for a brush."),
        "Lift": key_name("Drag over what players may see. Hold Shift for a brush."),
        "Lift room": "Click a room: it is shown as far as its walls and doors.",
        "Explored": "Drag over ground that players know, but where they see nobody.",
    }
    _room: Shade | None = None

    def extras(self) -> list[QWidget]:
        self.kind, self.feet = QComboBox(), QSpinBox()
        self.kind.setAccessibleName("Fog")
        for mode, text in FOG_MODES.items():
            self.kind.addItem(text, mode)
        self.feet.setAccessibleName("Range of sight")
        self.feet.setRange(0, FARTHEST_SIGHT)
        self.feet.setSingleStep(2 * FEET_PER_SQUARE)
        self.feet.setSuffix(" ft")
        self.feet.setKeyboardTracking(False)
        self.refresh()
        self.kind.activated.connect(self._set)
        self.kind.activated.connect(lambda: self.view.setFocus())
        self.feet.valueChanged.connect(self._set)
        return [self.kind, tip(self.feet, "How far the party sees.")]

    def _set(self) -> None:
        wanted = Fog(mode=self.kind.currentData(), feet=self.feet.value())
        if wanted != self.desk.fight.one(Fog):
            self.desk.act(SetFog(mode=wanted.mode, feet=wanted.feet))

    def refresh(self) -> None:
        fog, self._room = self.desk.fight.one(Fog), None
        self.kind.setCurrentIndex(self.kind.findData(fog.mode))
        self.feet.setValue(fog.feet)
        self.feet.setEnabled(fog.mode == "sight")

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        if self.mode != "Lift room":
            return self.paint_preview(start, pointer, brush=(start or pointer).shift)
        square = self.square(pointer)
        if not self._room or square not in self._room.squares:
            room = room_around(self.desk.fight, [square], _LARGEST_ROOM)
            self._room = Shade(frozenset(room), "brush")
        large = len(self._room.squares) > _LARGEST_ROOM
        self.set_hint(_TOO_LARGE if large else self.modes[self.mode])
        return None if large else self._room

    def confirm(self, pointer: Pointer) -> None:
        (self.click if self.mode == "Lift room" else super().confirm)(pointer)

    def stroke(self, start: Pointer, end: Pointer) -> None:
        room = self.mode == "Lift room"
        squares = self.painted(end if room else start, end, brush=start.shift and not room)
        self.desk.act(_STROKES[self.mode](squares=squares, room=room))

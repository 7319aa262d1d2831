"""The tool that sets the ambient light and places lights."""

from typing import ClassVar, cast

from PySide6.QtWidgets import QComboBox, QWidget

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Overlay, Shade
from tracker.editing.light import NAMES, CarryLight, SetLight, Source
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.widgets import tip
from tracker.gm.map.light_menu import LEVELS, look_through
from tracker.gm.map.stroke import StrokeTool
from tracker.grid.chunks import squares_in
from tracker.grid.squares import Space
from tracker.model.battlefield import Ambient, LightLevel
from tracker.model.light import Light
from tracker.rules.space.light import SOURCES, light_in_words
from tracker.rules.space.sightlines import view_at


class LightTool(StrokeTool):
    title = "Light"
    icon = "mdi6.fire"
    shortcut = "Ctrl+7"
    rank = 49
    modes: ClassVar[dict[str, str]] = {
        "Place": "Click a square for a light, or a creature to carry it. Drag to point a bullseye.",
        "Area": key_name("Drag over ground that has a light of its own. Hold Shift for a brush."),
        "Remove": "Click a light or its bearer. Drag over an area to give it the map’s light.",
        "Eyes": "Click a creature to see what it sees, or the ground to stop.",
    }

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.source: Source = "torch"
        self.level: LightLevel = "dark"

    def _box(self, name: str, choices: dict[str, str], now: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        for value, text in choices.items():
            box.addItem(text, value)
        box.setCurrentIndex(box.findData(now))
        box.activated.connect(lambda: self.view.setFocus())
        return tip(box, f"{name}.")

    def extras(self) -> list[QWidget]:
        sources = {kind: NAMES.get(kind, kind).capitalize() for kind in SOURCES}
        whole = {str(level): f"Map: {text.lower()}" for level, text in LEVELS.items()}
        self.sources = self._box("The kind of light", sources, self.source)
        self.levels = self._box(
            "The area’s light", {str(k): v for k, v in LEVELS.items()}, self.level
        )
        self.ambient = self._box("The light of the whole map", whole, "")
        self.sources.activated.connect(lambda: setattr(self, "source", self.sources.currentData()))
        self.levels.activated.connect(lambda: setattr(self, "level", self.levels.currentData()))
        self.ambient.activated.connect(self._set_ambient)
        for box, mode in ((self.sources, "Place"), (self.levels, "Area")):
            if mode != self.mode:
                box.hide()
        self.refresh()
        return [self.sources, self.levels, self.ambient]

    def choose(self, mode: str) -> None:
        super().choose(mode)
        self.sources.setVisible(mode == "Place")
        self.levels.setVisible(mode == "Area")

    def _set_ambient(self) -> None:
        if (level := self.ambient.currentData()) != self.desk.fight.one(Ambient).level:
            self.desk.act(SetLight(what=cast(LightLevel, level), keep=True))

    def refresh(self) -> None:
        self.ambient.setCurrentIndex(self.ambient.findData(self.desk.fight.one(Ambient).level))

    def preview(self, start: Pointer | None, pointer: Pointer) -> Overlay | None:
        if self.mode in ("Area", "Remove"):
            return self.paint_preview(start, pointer, brush=(start or pointer).shift)
        square = self.square(start or pointer)
        if self.mode == "Eyes" or self.source == "bullseye":
            return Shade(frozenset([square, self.square(pointer)]), "brush")
        lit = view_at(self.desk.fight, Space(*square), SOURCES[self.source][0] or 5)
        return Shade(frozenset(at for each in lit.items() for at in squares_in(*each)), "brush")

    def confirm(self, pointer: Pointer) -> None:
        dragged = self.mode == "Area" or (self.mode, self.source) == ("Place", "bullseye")
        (super().confirm if dragged else self.click)(pointer)

    def stroke(self, start: Pointer, end: Pointer) -> None:
        desk, id, at, to = self.desk, self.creature_at(start), self.square(start), self.square(end)
        squares, toward = self.painted(start, end, brush=start.shift), to if to != at else None
        if self.mode == "Eyes":
            look_through(desk, id)
        elif self.mode == "Area":
            desk.act(SetLight(what=self.level, squares=squares))
        elif self.mode == "Place" and id:
            desk.act(CarryLight(actors=(id,), source=self.source, toward=toward))
        elif self.mode == "Place":
            desk.act(SetLight(what=self.source, squares=((at, at),), toward=toward))
        elif id and not toward and desk.fight.filed(Light, id):
            desk.act(CarryLight(actors=(id,), source="off"))
        else:
            desk.act(SetLight(what="off", squares=squares))

    def tooltip(self, pointer: Pointer) -> str:
        return light_in_words(self.desk.fight, *pointer.square) if pointer.on_board else ""

"""Asks for a creature or a square on the map, for an action that lacks one."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.display.overlays import Overlay, Rings, Route
from tracker.display.scene import Tone
from tracker.engine.action import Action
from tracker.engine.hook import Hook
from tracker.engine.inputs import Input
from tracker.engine.wording import capital
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.options import Option, as_played, preparation, verdict
from tracker.gm.kit.targets import STEP_KEYS, next_creature
from tracker.gm.kit.tools import Key, MapTool
from tracker.grid.squares import Space, Square
from tracker.rules.creature.profile import profile
from tracker.rules.movement.moves import Travel


class Odds(NamedTuple):
    """What is shown before an attack: a line, its working, and the marks on the map."""

    summary: str
    working: str
    overlays: dict[str, Overlay | None]


ODDS: Hook[[Desk, Action], Odds | None] = Hook()
"""The odds of an action that is about to be aimed, where it has any."""


class Pick(MapTool):
    """Space adds a waypoint or one more creature, where the action takes several."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        desk: Desk,
        option: Option,
        wanted: Input,
        then: Callable[[Option], object],
        title: str = "",
    ) -> None:
        super().__init__(desk, option.values.get("actor") or option.values["actors"][-1])
        self._option, self._wanted, self._then = option, wanted, then
        self._gathered: list[Square | str] = []
        self._latest: Square | str = ""
        what = "a square" if wanted.kind == "square" else "an ally" if wanted.ally else "a target"
        more = " Space adds another." if wanted.many else ""
        keys = "arrows" if wanted.kind == "square" else "the . key"
        self.hint = self._prompt = f"{title or option.kind.title}: " + key_name(
            f"click {what}, or use {keys} and Enter.{more} Esc cancels."
        )

    def refresh(self) -> None:
        if not self.desk.fight.exists(self.actor):
            self.desk.put_away()

    def _with(self, value: Square | str) -> Option:
        everything = tuple(dict.fromkeys([*self._gathered, value]))
        given = {self._wanted.name: everything if self._wanted.many else value}
        return self._option._replace(values={**self._option.values, **given})

    def _value(self, pointer: Pointer) -> Square | str:
        if self._wanted.kind == "creature":
            return self.creature_at(pointer)
        return pointer.square if pointer.on_board else ""

    def move(self, pointer: Pointer) -> None:
        value, fight = self._value(pointer), self.desk.fight
        if value == self._latest:
            return
        self._latest = value
        reason = verdict(fight, self._with(value)).reason if value else ""
        aimed = self._with(value)
        action = aimed.action if value and not aimed.missing else None
        allowed = None if reason else action
        odds = next(filter(None, ODDS(self.desk, allowed)), None) if allowed else None
        swap = capital(preparation(fight, as_played(fight, aimed))) if allowed else ""
        summary = odds.summary if odds else ""
        outlook = summary if summary.startswith(swap) else " · ".join(filter(None, [swap, summary]))
        self.set_hint(reason or outlook or self._prompt)
        it = profile(fight, self.actor)
        spaces = [
            Space(*each, it.side) if isinstance(each, Square) else profile(fight, each).space
            for each in (*self._gathered, value)
            if each and (isinstance(each, Square) or fight.exists(each))
        ]
        self.show("pick", Rings(tuple(spaces), "muted" if reason else "gold"))
        route = self._route(aimed, bool(reason)) if value else None
        marks = {"route": route, "odds": None, "cover": None} | (odds.overlays if odds else {})
        for name, overlay in marks.items():
            self.show(name, overlay)

    def _route(self, option: Option, objected: bool) -> Route | None:
        action, fight = None if option.missing else option.action, self.desk.fight
        it = profile(fight, self.actor)
        if not isinstance(action, Travel) or not it.creature.at:
            return None
        route = action.route(fight)
        tone: Tone = "danger" if objected else "accent"
        return Route((it.space.corner, *route.squares), (), it.side, f"{route.feet} ft", tone=tone)

    def release(self, pointer: Pointer) -> None:
        value = self._value(pointer)
        if pointer.dragged or not value:
            return
        if pointer.shift and self._wanted.many:
            self._gathered.append(value)
            return
        self.desk.put_away()
        self._then(self._with(value))

    def confirm(self, pointer: Pointer) -> None:
        self.release(pointer)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Key.Key_Space and self._wanted.many and self._latest:
            self._gathered.append(self._latest)
        elif step := STEP_KEYS.get(event.key()):
            last = self._latest if isinstance(self._latest, str) else ""
            if other := next_creature(
                self.desk.fight, self.actor, last, step, ally=self._wanted.ally
            ):
                self.put_cursor(self.desk.fight.creature(other).at)
        else:
            return super().key(event)
        return True


def pick(
    desk: Desk, option: Option, wanted: Input, then: Callable[[Option], object], title: str = ""
) -> None:
    desk.take_up(Pick(desk, option, wanted, then, title))

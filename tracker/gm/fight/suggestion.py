"""The suggested turn, in the strip's well and on the GM's map."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from tracker.canvas.keys import key_name
from tracker.display.overlays import Arrow, Ghost, Overlay, Route, Shade
from tracker.engine.action import command_of
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.game.faults import report
from tracker.game.play_turn import PlayTurn, whose_turn
from tracker.gm.fight.warming_up import SLICE, WarmUp
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.pushes import Look, Push
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.projection.tokens import token
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import side_of
from tracker.rules.turns.groups import group_to_come

if TYPE_CHECKING:
    from tracker.planner.plans import Plan

GROUP_KEY, OTHER_KEY = "Shift+Space", "Shift+B"
SETTING = "suggest_turns"
_AFTER_THE_FRAME = 12
"""Milliseconds before it starts to think."""
_MOST_CHOICES = 6
_OVERLAYS = ("suggested area", "suggested route", "suggested place", "suggested blow")


def preview(fight: Fight, id: Id, plan: "Plan") -> tuple[Overlay | None, ...]:
    """In the order of `_OVERLAYS`."""
    it = profile(fight, id)
    if not it.creature.at:
        return (None,) * len(_OVERLAYS)
    end = it.space.moved_to(plan.path[-1]) if plan.path else it.space
    area = Shade(plan.area, "template", plan.label) if plan.area else None
    route = Route((it.space.corner, *plan.path), side=it.side) if plan.path else None
    ghost = Ghost(replace(token(fight, it, players=False, current=False), square=end.corner))
    blow = (
        Arrow(end, profile(fight, plan.target).space, plan.label, "gold") if plan.target else None
    )
    return area, route, ghost if plan.path else None, blow


class Suggestion:
    """It thinks a slice at a time once the turn is on the screen, and forgets at any change."""

    def __init__(self, desk: Desk, found: Callable[[], object]) -> None:
        """`found` is called when it has a new `sentence` and `pushes` to be shown."""
        self._desk, self._found = desk, found
        self.sentence, self.pushes = "", list[Push]()
        self._thoughts: Iterator[Plan | None] | None = None
        self._plans: list[Plan] = []
        self._shown = 0
        self._shown_in: object = None
        self._timer = QTimer(desk, singleShot=True)
        self._timer.timeout.connect(self._think)
        self._warm_up = WarmUp(desk, lambda: self.wanted)
        desk.tool_taken.connect(self._draw)
        desk.map.space_tapped.connect(self._tapped)

    @property
    def plan(self) -> "Plan | None":
        """The one that is showing."""
        return self._plans[self._shown] if self._plans else None

    @property
    def wanted(self) -> bool:
        """Whether foes' turns get one unasked."""
        return self._desk.settings.value(SETTING, "on") != "off"

    def forget(self) -> None:
        self._timer.stop()
        showing = bool(self._plans)
        self._thoughts, self._plans, self._shown = None, [], 0
        if showing:
            self.sentence, self.pushes = "", []
            self._draw()

    def offer(self) -> bool:
        """Begin to work one out if it is a foe's turn. True if so."""
        desk, fight = self._desk, self._desk.fight
        if not desk.current or desk.actor != desk.current or not self.wanted:
            return False
        if side_of(fight, fight.creature(desk.current)) == PARTY:
            return False
        self._timer.start(_AFTER_THE_FRAME)
        return True

    def _find_another(self, deadline: float = float("inf")) -> bool:
        """False if the time ran out first, or there is no other."""
        from tracker.planner.suggesting import thinking

        desk = self._desk
        self._thoughts = self._thoughts or thinking(desk.fight, desk.current)
        try:
            for plan in self._thoughts:
                if plan:
                    self._plans.append(plan)
                    return True
                if time.thread_time() > deadline:
                    self._timer.start(0)
                    break
        except Refused:
            raise
        except Exception as error:
            raise report("Suggesting a turn", error) from error
        return False

    def _think(self) -> None:
        if self._desk.game.lent or self._desk.launching:
            self._timer.start(10 * _AFTER_THE_FRAME)
        elif not self._plans:
            self._desk.attempt(lambda: self._find_another(time.thread_time() + SLICE))
            self._show()

    def _require_a_turn(self) -> None:
        whose_turn(self._desk.fight)
        if self._desk.game.question or self._desk.game.lent:
            raise Refused("An action is still waiting. Answer it first.")

    def show_other(self) -> None:
        """The next best, and after the last the best again. On a hero's turn, the first."""
        self._require_a_turn()
        had = len(self._plans)
        if self._shown >= had - 1 and had < _MOST_CHOICES:
            self._find_another()
        self._shown = (self._shown + 1) % len(self._plans) if had else 0
        self._show()

    def _pushes(self) -> list[Push]:
        attempt, rest = self._desk.attempt, len(group_to_come(self._desk.fight))
        other = Push(
            Look("Next best", icon="mdi6.autorenew", wordless=True),
            lambda _: attempt(self.show_other),
            f"Show the next best turn ({key_name(OTHER_KEY)})",
        )
        group = Push(
            Look(f"All {1 + rest}"),
            lambda _: attempt(lambda: self.play(group=True)),
            f"Play this, then the rest of its group ({key_name(GROUP_KEY)})",
        )
        play = Push(
            Look("Play it", "Space", "primary"),
            lambda _: self.attempt_play(),
            "Carry this out and end the turn. Doing anything else ignores it.",
        )
        return [other, group, play] if rest else [other, play]

    def _show(self) -> None:
        desk, plan = self._desk, self.plan
        if plan is None:
            return
        rank = f"{self._shown + 1}. " if self._shown else ""
        self.sentence, self.pushes = rank + plan.sentence, self._pushes()
        self._found()
        self._shown_in = desk.fight, desk.game.copy.position
        self._draw()

    def _draw(self) -> None:
        desk, plan = self._desk, self.plan
        drawn = plan and desk.map.tool is desk.usual_tool and not desk.game.lent
        # An update can put a tool away before this has heard of it, and forgotten its plan.
        drawn = drawn and self._shown_in == (desk.fight, desk.game.copy.position)
        overlays = preview(desk.fight, desk.current, plan) if plan and drawn else (None,) * 4
        for name, overlay in zip(_OVERLAYS, overlays, strict=True):
            desk.map.set_overlay(name, overlay)

    def play(self, *, group: bool = False) -> None:
        """The one that is showing. On a foe's turn with none showing yet, the best."""
        desk, plan = self._desk, self.plan
        self._require_a_turn()
        if plan is None and side_of(desk.fight, desk.fight.creature(desk.current)) == PARTY:
            raise Refused(f"This turn is a player’s. {key_name(OTHER_KEY)} shows a suggestion.")
        commands = tuple(map(command_of, plan.steps)) if plan else None
        desk.game.act(PlayTurn(creature=desk.current, commands=commands, group=group))

    def attempt_play(self) -> bool:
        """Space. It does nothing unless a suggestion is showing or on its way."""
        offered = bool(self.plan) or self._timer.isActive()
        return offered and self._desk.attempt(self.play)

    def _tapped(self) -> None:
        if self._desk.map.tool is self._desk.usual_tool:
            self.attempt_play()

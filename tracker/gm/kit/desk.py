"""What every part of the GM's window shares: the game, the map, the selection, and ways to act."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tracker.canvas.map_view import MapView
from tracker.canvas.pictures import Pictures
from tracker.canvas.tool import Pointer, Tool
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.errors import Objected, Refused
from tracker.game.game import Game
from tracker.game.update import Update
from tracker.model.creature import Creature
from tracker.model.encounter import Turn
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.turns.economy import acts_on_ready
from tracker.storage.folder import data_folder

T = TypeVar("T")

SELECTED = "selected"
"""In the command bar, a name for the selection."""


def stored_settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


class Notice(Struct, frozen=True):
    """A line under the command bar, with at most one thing to do about it."""

    text: str
    variant: str = "muted"
    remedy: str = ""
    do: Callable[[], object] | None = None


UPDATED: Hook[["Desk", Update], None] = Hook()
"""After every command, once the window is up to date. For what has no widget to listen with."""


class Desk(QObject):
    """A feature's only way to the rest of the window."""

    updated = Signal(Update)
    """After every command. The selection is already up to date."""
    selected = Signal()
    noticed = Signal(Notice)
    saved = Signal()
    restyled = Signal()
    """The theme has changed."""
    tool_taken = Signal()
    command_begun = Signal(str)

    def __init__(self, game: Game, widget: QWidget) -> None:
        super().__init__(widget)
        self.game = game
        self.widget = widget
        """The window as a plain widget, to be the parent of dialogs."""
        self.launching = False
        """The first frame is still to come, and work that can wait does."""
        self.pictures = Pictures(lambda key: game.copy.picture(key), game.folder)
        self.map = MapView(self.pictures)
        self.usual_tool = self.map.tool
        """What is in hand when nothing else is."""
        self.pointed: Id = ""
        """The creature under the usual tool's pointer or cursor."""
        self.dropped_at: Pointer | None = None
        """Where on the map the latest file or text was dropped."""
        self.settings = stored_settings()
        self.selection: list[Id] = []
        self.last_target = ""
        """Of the current creature, this turn."""
        self._turn = ""
        self._parts: dict[type, Any] = {}
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(game.catch_up)
        game.listeners.append(self.changed)

    def after_the_frame(self, do: Callable[[], object]) -> None:
        """For the part of an update that its first frame does not show."""
        self.game.put_off.append(do)
        if not self.launching:
            self._painted.start()

    def install(self, part: T) -> T:
        """Make something the window's one part of its class."""
        self._parts[type(part)] = part
        return part

    def part(self, kind: type[T]) -> T:
        """The window's one `Files`, `Sharing`, `SidePanel` or the like."""
        found: T = self._parts[kind]
        return found

    def take_up(self, tool: Tool) -> None:
        """Give a tool the map and the keyboard."""
        self.map.set_tool(tool)
        self.map.setFocus(Qt.FocusReason.OtherFocusReason)
        self.tool_taken.emit()

    def put_away(self) -> None:
        self.take_up(self.usual_tool)

    def begin_command(self, text: str = "") -> None:
        """Give the command bar the keyboard, with the start of a line in it."""
        self.command_begun.emit(text)

    @property
    def fight(self) -> Fight:
        return self.game.fight

    @property
    def current(self) -> Id:
        """Whose turn it is, or nobody."""
        return self.fight.one(Turn).of

    @property
    def actor(self) -> Id:
        """Whom gestures and keys act for: the current creature, or a selected one that is ready."""
        chosen = self.selection[0] if len(self.selection) == 1 else ""
        return (
            chosen
            if chosen and acts_on_ready(self.fight, profile(self.fight, chosen))
            else self.current
        )

    @property
    def subject(self) -> Id:
        """The creature that the panel shows: the one selected last, or else the current one."""
        return self.selection[-1] if self.selection else self.current

    @property
    def subjects(self) -> list[Id]:
        """Whom the GM's edits are for."""
        return self.selection or ([self.current] if self.current else [])

    def require_subjects(self) -> tuple[Id, ...]:
        if not self.subjects:
            raise Refused("Select a creature first.")
        return tuple(self.subjects)

    def selection_with(self, id: Id) -> list[Id]:
        """Whom a gesture on one creature is for: the whole selection, if it is part of it."""
        return self.selection if id in self.selection else [id]

    def select(self, ids: Iterable[Id]) -> None:
        ids = [id for id in dict.fromkeys(ids) if self.fight.exists(id)]
        if ids != self.selection:
            self.selection = ids
            self.selected.emit()

    def tell(self, text: str, variant: str = "muted") -> None:
        self.noticed.emit(Notice(text, variant))

    def attempt(self, do: Callable[[], object], anyway: Callable[[], object] | None = None) -> bool:
        """Do something, and show a refusal in place of raising it. True when it was done."""
        try:
            do()
        except Refused as refusal:
            if anyway and isinstance(refusal, Objected):
                retry = partial(self.attempt, anyway)
                self.noticed.emit(Notice(str(refusal), "gold", "Do it anyway", retry))
            else:
                self.tell(str(refusal), "danger")
            return False
        return True

    def act(self, action: Action) -> bool:
        """An objection is shown with the way to overrule it."""
        do = partial(self.game.act, action)
        if getattr(action, "actor", "") == self.current:
            self.last_target = getattr(action, "target", self.last_target)
        return self.attempt(do, partial(do, force=True))

    def changed(self, update: Update) -> None:
        """The selection follows the turn, and goes to creatures as they are added."""
        if update.reset or self.current != self._turn:
            self.selection = [self.current] if self.current else []
            self.last_target = ""
        self.selection = [id for id in self.selection if self.fight.exists(id)]
        changes = () if update.undone else update.changes.items()
        if added := [id for id, (old, new) in changes if old is None and isinstance(new, Creature)]:
            self.selection = added if self.current == self._turn else self.selection
        self._turn = self.current
        self.updated.emit(update)
        UPDATED(self, update)

"""What the action bar lists. Each feature adds its own entries through `BAR`."""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from tracker.engine.hook import Hook
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.rules.creature.profile import Profile


class Place(IntEnum):
    """From left to right."""

    URGENT = auto()
    WEAPON = auto()
    FULL_ATTACK = auto()
    OTHER_WEAPON = auto()
    SPELLS = auto()
    POWERS = auto()
    CHARGE = auto()
    HOUSE = auto()
    REST = auto()
    MORE = auto()


class BarEntry(NamedTuple):
    text: str
    icon: str
    place: Place
    do: Callable[[], object] | None = None
    fill: Callable[[Menu], object] | None = None
    """In place of `do`: it opens a menu."""
    key: str = ""
    note: str = ""
    """Fainter, after the text: its uses left, or its recharge."""
    hint: str = ""
    reason: str = ""
    """Why the rules would object. It is dimmed, and can still be chosen."""
    ink: str = "text"
    """The name of one of the theme's colours, or `primary` for the next thing to do."""
    spare: bool = False
    """It gives way first where the bar is short of room."""


BAR: Hook[[Desk, Profile], Iterable[BarEntry]] = Hook()
"""Entries for whoever acts. It runs after every act, so keep it cheap."""

"""What the last run of the open action got through, so that the next need not work it out again.

It is kept in memory only. An action that comes from a file or from undo is replayed in full.
"""

from typing import Any, NamedTuple

from msgspec import Struct

from tracker.engine.table import Writes
from tracker.model.history import Changes
from tracker.model.ongoing import Ongoing


class Stretch(NamedTuple):
    """A finished part of a run, and how the run stood after it."""

    outcome: Any
    writes: Writes
    lists: list[list[Any]]
    """Its log, cues, trail, answers and missed offers."""
    asked: dict[str, int]
    interruptions: int
    settled: int
    """Counted from the run's start."""
    begun: int
    """How many stretches had begun, those within this one included."""


Stretches = dict[int, Stretch]
"""By the order in which they began."""


class Tape(Struct, frozen=True):
    ongoing: Ongoing
    """It is good while this very record stands."""
    changes: Changes
    stretches: Stretches

"""One step of history: the records that changed, and what the log said."""

from tracker.model.breakdown import Breakdown
from tracker.model.cue import Cue
from tracker.model.record import Id, Record, Value


class Entry(Value, frozen=True):
    """A line of the log."""

    text: str
    public: str = ""
    """The line as players may see it. Empty when they may not."""
    working: tuple[Breakdown, ...] = ()
    """For the GM only."""
    heading: bool = False
    """A round or a turn begins, which is no result to keep on the players' screen."""
    withdraws: tuple[str, ...] | None = None
    """It clears the players' last result, and takes lines with these names out of their log."""
    opens: bool = False
    """It is the first line of an action."""
    cues: tuple[Cue, ...] = ()
    """What happened at this line, or just after it."""
    restated: bool = False
    """Its cues say all that it says."""


Changes = dict[Id, tuple[Record | None, Record | None]]
"""Each record before and after. None is a record that does not exist."""


class Step(Value, frozen=True):
    title: str
    changes: Changes
    log: tuple[Entry, ...] = ()

"""What a listener is told after each command."""

from typing import NamedTuple

from tracker.model.history import Changes, Entry


class Update(NamedTuple):
    changes: Changes
    log: tuple[Entry, ...] = ()
    undone: bool = False
    """The log's entries were taken back rather than added."""
    reset: bool = False
    """Another encounter is open."""
    sweeping: bool = False
    """So much has changed that the screens have been prepared afresh."""
    redone: bool = False
    """The step was taken from history rather than played."""

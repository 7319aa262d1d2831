"""Tries a command where it was given, and moves it aside if it turns out to be slow.

Which commands are slow depends on the encounter, so none is marked as such. Rules are
deterministic and their writes can be rolled back, so one that overruns is simply begun again.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Protocol

from tracker.engine.fight import Fight
from tracker.errors import Cancelled, Progress, Refused
from tracker.game.update import Update
from tracker.projection.feed import is_sweeping

PATIENCE, PREVIEW_PATIENCE = 0.05, 0.12
"""Seconds."""


class Written(NamedTuple):
    """A command that has changed the table, but not yet the disk."""

    update: Update
    record: Callable[[], object]


class Aside(Protocol):
    """The window's part."""

    def run(self, title: str, work: Callable[[Progress], Update], since: float) -> Update:
        """Off the UI thread. The GM has been waiting `since` a time of `time.monotonic`."""

    def prepare(self, fight: Fight, progress: Progress) -> None:
        """Work out what each screen shows of an encounter."""


class _BrokenOff(BaseException):
    """No rule catches it."""


def paced(fight: Fight, write: Callable[[], Written], title: str, aside: Aside) -> Update:
    """The caller rolls the table back if this raises."""
    since = time.monotonic()

    def again(progress: Progress) -> Update:
        try:
            with _pulsing(fight, partial(_heed, progress)):
                written = write()
        except _BrokenOff as broken:
            raise Cancelled(str(broken)) from None
        return finish(written, is_sweeping(fight, written.update.changes), progress)

    def finish(written: Written, sweeping: bool, progress: Progress) -> Update:
        if sweeping:
            aside.prepare(fight, progress)
        progress(None)
        written.record()
        return written.update._replace(sweeping=sweeping)

    try:
        with _pulsing(fight, _hurrying(PATIENCE)):
            written = write()
    except _BrokenOff:
        fight.roll_back(0)
        return aside.run(title, again, since)
    if is_sweeping(fight, written.update.changes):
        return aside.run(title, partial(finish, written, True), since)
    written.record()
    return written.update


@contextmanager
def previewing(fight: Fight) -> Iterator[None]:
    """What follows the pointer is refused rather than hold it up."""
    try:
        with _pulsing(fight, _hurrying(PREVIEW_PATIENCE)):
            yield
    except _BrokenOff:
        raise Refused("That takes too long to preview, but it can still be done.") from None


def _hurrying(seconds: float) -> Callable[[], None]:
    """By the thread's own clock, since waiting for a busy machine would be no quicker aside."""
    deadline = time.thread_time() + seconds

    def hurry() -> None:
        if time.thread_time() >= deadline:
            raise _BrokenOff

    return hurry


def _heed(progress: Progress) -> None:
    try:
        progress(None)
    except Cancelled as cancelled:
        raise _BrokenOff(cancelled) from None


@contextmanager
def _pulsing(fight: Fight, pulse: Callable[[], None]) -> Iterator[None]:
    fight.pulse = pulse
    try:
        yield
    finally:
        fight.pulse = None

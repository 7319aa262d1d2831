"""The clock that runs on between fights."""

from collections.abc import Iterable
from enum import IntEnum, auto

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.model.campaign import Outcome, Timeline
from tracker.model.encounter import Clock
from tracker.model.record import Id

END_HEADING = "The fight is over"
CAMP_HEADING = "The party camps"
TIMELESS = "outside time"
"""The flag of a creature whose effects do not run out as time is passed."""
FLEETING = "fleeting"
"""The flag of an effect that turns alone count down, so that passing time ends it."""
RECURS = "recurs"
"""The flag of an effect that harms its creature every round."""


class Passing(IntEnum):
    """What follows from a stretch of time, in order."""

    SUMMARY = auto()
    CLOCKS = auto()
    WORK = auto()
    PLANS = auto()
    HEALING = auto()


TIME_PASSED: Hook[[Fight, int], None] = Hook(Passing)
"""So many rounds have gone by in one step, with no turns taken."""
ROUND_GOES_BY: Hook[[Fight, Id], None] = Hook()
"""A round passes, with no turns, for a creature with an effect that `RECURS`."""
DUE_IN: Hook[[Fight], Iterable[int]] = Hook()
"""The rounds until something happens. Passing time stops there, so that events keep their order."""
FIGHT_ENDS: Hook[[Fight], None] = Hook()
"""The clock still shows the last round."""


def time_so_far(fight: Fight) -> int:
    """In rounds."""
    return fight.one(Timeline).passed + max(0, fight.one(Clock).round - 1)


def play_has_begun(fight: Fight) -> bool:
    """False while the GM is still setting up the encounter's first fight."""
    return fight.one(Clock).started or bool(fight.count(Outcome))

"""What the players' window goes on showing while an unseen creature acts."""

from tracker.model.encounter import Turn
from tracker.model.record import Id, Record


class SeenTurn(Record, frozen=True, kw_only=True):
    """A hero's turn as it ended, if an unseen creature's came next."""

    id: Id = "seen turn"
    turn: Turn = Turn()

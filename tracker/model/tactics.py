"""What the GM has said of how a creature fights, for its suggested turns."""

from typing import Literal

from tracker.grid.squares import Square
from tracker.model.record import Id, Record

Manner = Literal["usual", "reckless", "cautious", "guard", "flee"]


class Tactics(Record, frozen=True, kw_only=True):
    of: Id
    manner: Manner = "usual"
    target: Id = ""
    """The foe that it goes for, or the ally that it guards. It may have been removed since."""
    post: Square | None = None
    """Where a guard with nobody to guard stays."""

    def about(self) -> tuple[Id, ...]:
        return (self.of,)

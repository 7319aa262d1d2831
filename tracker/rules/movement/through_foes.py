"""Routes that may lead through a foe's space, for those who mean to get past it."""

from collections.abc import Collection, Sequence

from tracker.engine.fight import Fight
from tracker.grid.paths import Route
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.rules.creature.profile import Profile
from tracker.rules.movement.routes import Going, blocks


class Passing(Going):
    def __init__(self, fight: Fight, mover: Profile, only: Collection[Id] | None = None) -> None:
        """`only` names the foes that may be passed through. None is all of them."""
        super().__init__(fight, mover)
        self._only = only

    def usual_way(self, waypoints: Sequence[Square]) -> Route | None:
        return self.through(waypoints)

    def foes_in(self, square: Square) -> list[Id]:
        return [other.id for other in self.bodies(square) if blocks(self.fight, self.mover, other)]

    def obstacle(self, square: Square) -> bool:
        only = self._only
        held = only is not None and any(id not in only for id in self.foes_in(square))
        return held or square in self._closed

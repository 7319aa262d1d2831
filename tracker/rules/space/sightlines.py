"""What walls leave in view from a place, remembered until a wall near it changes."""

from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.grid.chunks import Region
from tracker.grid.segments import Point
from tracker.grid.sight import region_seen
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.encounter import Board
from tracker.model.record import Barring, Record
from tracker.rules.space.ground import ground
from tracker.rules.space.land import with_solid_props

_VIEWS_KEPT = 1024


class _Views:
    watches = Board, Barring

    def __init__(self, fight: Fight) -> None:
        self.kept: dict[tuple[Space, int], Region] = {}

    def changed(self, before: Record | None, after: Record | None) -> None:
        for record in (before, after) if self.kept else ():
            if isinstance(record, Board):
                self.kept.clear()
            elif record and (barrier := record.barrier()):
                self._forget_near(barrier.points)

    def _forget_near(self, points: Iterable[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        for space, feet in list(self.kept):
            reach = feet // FEET_PER_SQUARE + space.side + 1
            if (min(xs) - reach <= space.x <= max(xs) + reach) and (
                min(ys) - reach <= space.y <= max(ys) + reach
            ):
                del self.kept[space, feet]


def view_at(fight: Fight, space: Space, feet: int) -> Region:
    """The squares that an eye or a flame there reaches. Callers must not alter it."""
    views, key = fight.view(_Views).kept, (space, feet)
    view = views.pop(key, None)
    if view is None:
        view = with_solid_props(fight, region_seen(ground(fight), space, feet))
    views[key] = view
    if len(views) > _VIEWS_KEPT:
        del views[next(iter(views))]
    return view

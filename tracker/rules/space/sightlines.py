"""What walls leave in view from a place, remembered until a wall near it changes."""

from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.grid.chunks import Region
from tracker.grid.discs import disc
from tracker.grid.segments import Point
from tracker.grid.sight import region_seen
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.encounter import Board
from tracker.model.record import Barring, Record
from tracker.rules.space.ground import ground
from tracker.rules.space.land import with_solid_props

_VIEWS_KEPT = 1024


class _View(dict[int, Region]):
    """From one place, by range. A torch and its bearer's eyes share the farthest."""

    feet = -1
    farthest: Region

    def work_out(self, fight: Fight, space: Space, feet: int) -> Region:
        if 0 < feet < self.feet:
            within = disc(space, feet)
            seen = {c: both for c, b in self.farthest.items() if (both := b & within.get(c, 0))}
        else:
            seen = region_seen(ground(fight), space, feet)
            if feet > self.feet:
                self.feet, self.farthest = feet, seen
        return with_solid_props(fight, seen)


class _Views:
    watches = Board, Barring

    def __init__(self, fight: Fight) -> None:
        self.kept: dict[Space, _View] = {}

    def changed(self, before: Record | None, after: Record | None) -> None:
        for record in (before, after) if self.kept else ():
            if isinstance(record, Board):
                self.kept.clear()
            elif record and (barrier := record.barrier()):
                self._forget_near(barrier.points)

    def _forget_near(self, points: Iterable[Point]) -> None:
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        for space, view in list(self.kept.items()):
            away = max(left - space.x, space.x - right, top - space.y, space.y - bottom)
            stale = (away - space.side - 1) * FEET_PER_SQUARE
            # Shorter ranges may have outlived the farthest.
            if max(view, default=0) >= stale:
                view.feet = -1
                for feet in [feet for feet in view if feet >= stale]:
                    del view[feet]
                if not view:
                    del self.kept[space]


def view_at(fight: Fight, space: Space, feet: int) -> Region:
    """The squares that an eye or a flame there reaches. Callers must not alter it."""
    views = fight.view(_Views).kept
    view = views[space] = views.pop(space) if space in views else _View()
    if feet not in view:
        view[feet] = view.work_out(fight, space, feet)
        if len(views) > _VIEWS_KEPT:
            del views[next(iter(views))]
    return view[feet]

"""Stone shape, which remakes one 5-ft section of the map's walls."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.segments import Point
from tracker.model.battlefield import Door, WallKind
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.profile import Profile
from tracker.rules.space.walls import add_walls, make_opening, wall_along
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Choice, Step

_JAMS = 30


class Reshape(WallZone, kw_only=True):
    """It changes the map itself, so nothing is left to dispel. One that `cuts` needs a wall."""

    make: Callable[[Fight, Point, Point], object]
    cuts: bool = False

    def objections(self, impact: Impact) -> Iterator[str]:
        yield from super().objections(impact)
        if self.cuts and not wall_along(impact.fight, *self.path(impact)):
            raise Refused("Name two corners with plain wall between them.")

    def once(self, impact: Impact) -> None:
        self.make(impact.fight, *self.path(impact))


def _wall(kind: WallKind, fight: Fight, start: Point, end: Point) -> None:
    add_walls(fight, [make_opening(fight, start, end)], kind)


def _door(fight: Fight, start: Point, end: Point) -> None:
    if percentile(fight, "", "moving parts") <= _JAMS:
        fight.log("The stone door will not move.", secret=True)
    else:
        fight.add(Door(ends=make_opening(fight, start, end)))


class _Touch(Step):
    """It is cast at the stone that a creature has melded into, whose own spell does the harm."""

    pointing = "targets"

    def affect(self, impact: Impact, it: Profile) -> None:
        """Anybody else is none the worse."""


Entry(
    "stone shape",
    Choice(
        {
            "opening": Reshape(5, make=make_opening, cuts=True),
            "wall": Reshape(5, make=partial(_wall, "wall")),
            "low wall": Reshape(5, make=partial(_wall, "low")),
            "door": Reshape(5, make=_door),
            "melded creature": _Touch(),
        }
    ),
)

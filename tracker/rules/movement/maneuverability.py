"""What a flier's maneuverability adds to the cost of climbing and of turning."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.rules.creature.profile import CARRIED_SPEED, Profile
from tracker.rules.turns.economy import spend, turn_of

HOVERING, WINGS_OVER = "hovering", "wings over"
"""The flags of a flier that is holding its place, and of one that can reverse for 10 feet."""
_WINGOVER_FEET = 10
_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Agility(Struct, frozen=True):
    hovers: bool = True
    climbing: int = 2
    """What each foot of height costs."""
    forward: float = 0
    """The feet that it must fly forward for each foot that it climbs."""
    free_turn: int = 4
    """In steps of 45°, between one square and the next."""
    turning: int = 0
    """The feet that each further step costs, as it slows or wheels."""
    dives: bool = True
    """Height is lost at half cost. Otherwise it costs what climbing does."""


_AGILITY = {
    "walking": Agility(dives=False),
    "perfect": Agility(climbing=1),
    "good": Agility(free_turn=3, turning=5),
    "average": Agility(False, forward=0.58, free_turn=1, turning=5),
    "poor": Agility(False, forward=1, free_turn=1, turning=5),
    "clumsy": Agility(False, forward=1, free_turn=1, turning=10),
}


def agility_of(it: Profile) -> Agility:
    """An effect that lends flight names its class in a flag, such as `good maneuverability`."""
    lent = (name for name in _AGILITY if f"{name} maneuverability" in it.flags)
    own = None if it.modifiers("fly") else it.body.maneuverability
    return Agility() if HOVERING in it.flags else _AGILITY.get(next(lent, own or ""), Agility())


def is_flying(it: Profile) -> bool:
    aloft = it.creature.height and not it.creature.carried_by
    return bool(aloft and it.fly_speed and not it.modifiers(CARRIED_SPEED))


def feet_to_climb(it: Profile, rise: int, level: int) -> int:
    """Beyond the `level` feet of its route. It circles for what those lack of its up angle."""
    agility = agility_of(it)
    if rise <= 0:
        return -(rise // 10) * FEET_PER_SQUARE if agility.dives else -rise * agility.climbing
    forward = int(rise * agility.forward) // FEET_PER_SQUARE * FEET_PER_SQUARE
    return rise * agility.climbing + max(0, forward - level)


def _headings(it: Profile, squares: Sequence[Square]) -> list[int]:
    steps = ((to.x - at.x, to.y - at.y) for at, to in pairwise([it.space.corner, *squares]))
    return [_HEADINGS.index(step) for step in steps if step in _HEADINGS]


def feet_to_turn(fight: Fight, it: Profile, squares: Sequence[Square]) -> int:
    """For the bends in this turn's flight. Between turns it is taken to have wheeled about."""
    if not is_flying(it):
        return 0
    agility, earlier = agility_of(it), turn_of(fight, it.id).heading
    headings = [*([] if earlier is None else [earlier]), *_headings(it, squares)]
    bends = (min((b - a) % 8, (a - b) % 8) for a, b in pairwise(headings))
    # A shortest route may zigzag by a right angle, which is no real turn.
    feet = sorted(max(0, bend - agility.free_turn) * agility.turning for bend in bends if bend > 2)
    if feet and WINGS_OVER in it.flags:
        feet[-1] = min(feet[-1], _WINGOVER_FEET)
    return sum(feet)


def keep_heading(fight: Fight, it: Profile, squares: Sequence[Square]) -> None:
    if it.fly_speed and (headings := _headings(it, squares)):
        spend(fight, it.id, heading=headings[-1])

"""Where to raise a wall: over foes if it hurts, and between them if it holds."""

from collections.abc import Iterator
from statistics import fmean

from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.spell import Aim, Origin
from tracker.planner.aiming import Attempt, Placement
from tracker.planner.footwork import Footwork, around
from tracker.planner.imagining import imagining, is_allowed
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING
from tracker.planner.trials import trial
from tracker.planner.worth import A_TURN
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import duration_of
from tracker.rules.casting.concentration import under_way
from tracker.rules.casting.zone_walls import WallZone, beside
from tracker.rules.creature.profile import Profile
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.impact import dice_of
from tracker.rules.vocabulary.steps import within

_LINES_TRIED, _LONGEST = 3, 24
_MOST_DELAY = 2
"""Rounds. A foe that is kept out for longer finds the fight decided either way."""
_A_SHORT_WHILE = 15
"""Rounds for which it will cut itself off from a foe altogether."""


def _lines(outlook: Outlook) -> Iterator[tuple[int, int, list[Profile]]]:
    """Grid lines along the near edges of foes: the axis crossed, where, and who is beyond."""
    here = outlook.it.space.centre
    ours = [outlook.it, *(each for each in outlook.allies if not each.unable)]
    heading = [
        fmean(foe.space.centre[axis] for foe in outlook.foes) - here[axis] for axis in (0, 1)
    ]
    for axis in sorted((0, 1), key=lambda each: -abs(heading[each])):
        way = 1 if heading[axis] >= 0 else -1
        front = max(way * each.space.centre[axis] for each in ours)
        edges = {foe.space[axis] + foe.side * (way < 0) for foe in outlook.foes}
        for edge in sorted((each for each in edges if way * each > front), key=lambda e: way * e):
            beyond = [foe for foe in outlook.foes if way * (foe.space.centre[axis] - edge) > 0]
            yield axis, edge, beyond


def _aims(
    outlook: Outlook, axis: int, edge: int, beyond: list[Profile], most: int
) -> Iterator[Aim]:
    """Ever shorter walls on one line, each with its middle before those beyond it."""
    land = ground(outlook.fight)
    span, middle = (land.height, land.width)[axis], fmean(e.space.centre[1 - axis] for e in beyond)
    while (most := min(most, span)) > 1:
        low = min(max(0, round(middle - most / 2)), span - most)
        start, end = ((edge, along)[:: -1 if axis else 1] for along in (low, low + most))
        yield Aim(point=(end[0], end[1]), origin=Square(*start))
        most = most * 2 // 3


def _delay(outlook: Outlook, origin: Origin, beyond: list[Profile]) -> tuple[float, list[Profile]]:
    """What a wall that now stands is worth for those whom it keeps out of the fight."""
    fight, it, ward = outlook.fight, outlook.it, outlook.ward
    clear = ground(fight).line_of_effect
    cut_off = [foe for foe in beyond if not (foe.fly_speed or clear(it.space, foe.space))]
    buys_time = outlook.terrors or (ward and under_way(fight, ward.id))
    if not cut_off or (len(cut_off) == len(outlook.foes) and not buys_time):
        return 0, []
    nearest, lasts = min(cut_off, key=lambda foe: distance(it, foe)), duration_of(origin)
    work, places = Footwork(outlook), around(nearest.space, it.side)
    feet = work.feet_to([each for each in places if clear(work.space(each), nearest.space)])
    brief = lasts and lasts.dice.average * lasts.unit <= _A_SHORT_WHILE
    if feet is None and not (buys_time or brief):
        return 0, []
    detour = float("inf") if feet is None else feet + FEET_PER_SQUARE - distance(it, nearest)
    rounds = (min(_MOST_DELAY, detour / max(1, 2 * foe.speed)) for foe in cut_off)
    return A_TURN * sum(
        n * outlook.weight(foe) for n, foe in zip(rounds, cut_off, strict=True)
    ), cut_off


def best_wall(outlook: Outlook, origin: Origin, attempt: Attempt) -> Placement | None:
    fight, shots = outlook.fight, list[Placement]()
    wall = next(within(behaviour_of(origin).step, WallZone, origin), None)
    if wall is None or not outlook.foes:
        return None
    most = min(_LONGEST, dice_of(wall.feet, origin).flat // FEET_PER_SQUARE)
    for axis, edge, beyond in list(_lines(outlook))[:_LINES_TRIED]:
        aims = _aims(outlook, axis, edge, beyond, most)
        if not (aim := next((each for each in aims if is_allowed(fight, attempt(each))), None)):
            continue
        assert aim.origin and aim.point
        worth, reached = trial(outlook, NOTHING, attempt(aim)), beyond
        if wall.blocks in ("wall", "window"):
            with imagining(fight, outlook.id):
                try:
                    attempt(aim).perform(fight)
                    fight.settle()
                except Refused:
                    continue
                delay, reached = _delay(outlook, origin, beyond)
            worth += delay
        path = aim.origin, aim.point
        area = frozenset((*beside(path), *beside(path, -0.25)))
        shots.append(Placement(worth, aim, reached, area=area, link="against"))
    return max(shots, key=lambda shot: shot.worth, default=None)

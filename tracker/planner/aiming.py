"""Where to put a spell or a power: on whom, or over which squares, and from where."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

from tracker.engine.action import Action
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.spell import Aim
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining, suppose
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING, Plan
from tracker.rules.casting.templates import Laid, Template, feet_to_corner
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance

Worth = Callable[[Profile], float]
"""What it is worth to the user's side that one creature is reached. A friend's hurt is below 0."""
Attempt = Callable[[Aim], Action]
"""The casting or the use of a power, with an aim."""

_LAID_OUT = 3
"""How many of the likeliest places for an area are tried by the rules."""


class Placement(NamedTuple):
    worth: float
    aim: Aim
    reached: list[Profile]
    way: Plan = NOTHING
    area: frozenset[Square] = frozenset()
    link: str = "on"
    """The words before whom it reaches, or all that is said if that is nobody."""

    def whom(self, outlook: Outlook) -> str:
        """`Tor and Mira`, `4 foes`, `itself`, or `Tor, catching Orc 2 too`."""
        mine, names = outlook.it.creature, dict[bool, list[str]]()
        for each in self.reached:
            name = "itself" if each.id == mine.id else each.name
            names.setdefault(allied(outlook.fight, mine, each.creature), []).append(name)
        foes, friends = (
            f"{len(each)} {kind}" if len(each) > 3 else listed(each) if each else ""
            for each, kind in ((names.get(False, []), "foes"), (names.get(True, []), "friends"))
        )
        return f"{foes}, catching {friends} too" if foes and friends else foes or friends


def _is_clear(outlook: Outlook, it: Profile, other: Profile, feet: int) -> bool:
    near = distance(it, other) <= feet
    return near and ground(outlook.fight).line_of_effect(it.space, other.space)


def at_creatures(
    legs: Legs,
    among: list[Profile],
    worth: Worth,
    feet: int,
    most: int,
    apart: int | None,
    stride: int,
) -> Placement | None:
    """The best targets within range. Where the best is out of range it moves up to `stride`."""
    outlook, it = legs.outlook, legs.outlook.it
    near = [each for each in among if distance(it, each) <= feet + stride]
    worths = {each.id: worth(each) for each in near}
    ranked = sorted((each for each in near if worths[each.id] > 0), key=lambda e: -worths[e.id])
    for best in ranked[:3]:
        clear = best.id == it.id or _is_clear(outlook, it, best, feet)
        way = NOTHING if clear else legs.level.to_see(best, feet, stride) if stride else None
        if way is None:
            continue
        chosen = [best]
        for other in ranked if clear and most > 1 else ():
            close = not apart or all(distance(other, each) <= apart for each in chosen)
            if other is not best and len(chosen) < most and close:
                chosen += [other] if _is_clear(outlook, it, other, feet) else []
        total = sum(worths[each.id] for each in chosen)
        return Placement(total, Aim(tuple(each.id for each in chosen)), chosen, way)
    return None


def _corners(
    outlook: Outlook, template: Template, wanted: list[Profile], worth: Worth, feet: int
) -> Iterator[Aim]:
    """Corners round those that are wanted, the likeliest first, judged by distance alone."""
    radius = template.feet // 2 if template.shape == "square" else template.feet
    far, corners = max(0, radius // FEET_PER_SQUARE - 1), set[Square]()
    slant = (2 * far + 1) // 3
    offsets = [(0, 0), (far, 0), (-far, 0), (0, far), (0, -far)]
    offsets += [(dx, dy) for dx in (slant, -slant) for dy in (slant, -slant)]
    for x, y, side in (each.space for each in wanted[:5]):
        corners.update(
            Square(x + dx + side * (dx > 0), y + dy + side * (dy > 0)) for dx, dy in offsets
        )
    for one, other in combinations((each.space.centre for each in wanted[:5]), 2):
        corners.add(Square(round((one[0] + other[0]) / 2), round((one[1] + other[1]) / 2)))
    it = profile(outlook.fight, outlook.id)
    about = [(each.space, worth(each)) for each in (it, *outlook.known, *outlook.allies)]
    about = [pair for pair in about if pair[1]]
    land = ground(outlook.fight)
    inside = (each for each in corners if land.contains(Space(*each)))
    guesses = [
        (-sum(value for space, value in about if feet_to_corner(space, corner) < radius), corner)
        for corner in inside
        if feet_to_corner(it.space, corner) <= feet
    ]
    for guess, corner in sorted(guesses):
        if guess < 0 and land.line_of_effect(it.space, Space(*corner)):
            yield Aim(point=(corner.x, corner.y))


def _aims(
    outlook: Outlook, template: Template, wanted: list[Profile], worth: Worth, feet: int
) -> Iterator[Aim]:
    it = profile(outlook.fight, outlook.id)
    if template.centred:
        yield Aim()
    elif template.pointed:
        near = (each for each in wanted if distance(it, each) <= template.feet)
        for other in islice(near, _LAID_OUT + 1):
            x, y = other.space.nearest(it.space)
            yield Aim(point=(x + 0.5, y + 0.5))
    else:
        yield from islice(_corners(outlook, template, wanted, worth, feet), _LAID_OUT)


def over_area(
    legs: Legs,
    template: Template,
    wanted: list[Profile],
    worth: Worth,
    lay: Callable[[Aim], Laid],
    feet: int,
    stride: int,
) -> Placement | None:
    """The best place for an area. One that starts at its user may be carried nearer first."""
    outlook, ways = legs.outlook, [NOTHING]
    fight, it = outlook.fight, outlook.it
    wanted = sorted((each for each in wanted if worth(each) > 0), key=lambda e: distance(it, e))
    if not wanted:
        return None
    span = template.feet if template.pointed or template.centred else feet
    if stride and not outlook.threats and distance(it, wanted[0]) > span * 2 // 3:
        nearer = legs.level.to_see(wanted[0], max(FEET_PER_SQUARE, span // 2), stride)
        ways += filter(None, [nearer or legs.level.to_see(wanted[0], span, stride)])
    noticed = {it.id, *(each.id for each in outlook.known)}
    best = None
    for way in ways:
        with imagining(fight, it.id):
            suppose(fight, *way.steps)
            for aim in _aims(outlook, template, wanted, worth, feet):
                try:
                    laid = lay(aim)
                except Refused:
                    continue
                caught = [
                    each
                    for each in laid.caught
                    if (each.id in noticed or allied(fight, it.creature, each.creature))
                    and worth(each)
                ]
                total = sum(map(worth, caught))
                if total > (best.worth if best else 0):
                    best = Placement(total, aim, caught, way, laid.squares)
    return best

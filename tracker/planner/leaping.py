"""Where to teleport: out of a hold or a rout, or up to a foe that is a long walk away."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Square, feet_between
from tracker.model.spell import Aim
from tracker.planner.aiming import Attempt, Placement
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining, is_allowed
from tracker.planner.outlook import Outlook
from tracker.planner.plans import COMPELLED
from tracker.planner.worth import A_TURN, LATER, brawn, might
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.space.threat import distance
from tracker.srd.special_attacks.grapple.holds import GRAPPLE

_SQUARES_TRIED = 3
_OUT_OF_A_HOLD, _IN_FLIGHT = 8, 30
"""How many squares away it goes."""


def _escape_worth(outlook: Outlook) -> float:
    it = outlook.it
    if outlook.terrors:
        return 2 * COMPELLED if distance(it, outlook.terrors[0]) < 100 else 0
    held = it.is_("grappling") and not GRAPPLE.targets(outlook.fight, it.id)
    return 2 * A_TURN * might(it) * held


def _pounce_worth(outlook: Outlook, foe: Profile) -> float:
    """Only one that lives by its blows leaps in, and only with nobody at hand."""
    it = outlook.it
    keen = 3 * brawn(it) >= might(it) and not (outlook.threats or outlook.terrors)
    return LATER * outlook.harm_to(foe, brawn(it)) * keen


def leap_hope(outlook: Outlook) -> float:
    return max([_escape_worth(outlook), *map(partial(_pounce_worth, outlook), outlook.foes)])


def _refuges(legs: Legs) -> list[Square]:
    outlook, work = legs.outlook, legs.level
    (x, y, _), feared = outlook.it.space, outlook.terrors or outlook.known or [outlook.it]
    land, far = work.going.ground, _IN_FLIGHT if outlook.terrors else _OUT_OF_A_HOLD
    right, bottom = land.width - outlook.it.side, land.height - outlook.it.side
    squares = {
        Square(min(max(0, x + dx), right), min(max(0, y + dy), bottom))
        for dx, dy in product((-far, -far // 2, 0, far // 2, far), repeat=2)
    }

    def safety(square: Square) -> tuple[bool, int, Square]:
        """A square in view is known not to be solid rock."""
        space = work.space(square)
        feet = min(feet_between(space, each.space) for each in feared)
        return feet > 15 and land.line_of_effect(outlook.it.space, space), feet, square

    now = safety(Square(x, y))[1]
    return [square for _, feet, square in sorted(map(safety, squares))[::-1] if feet > now + 10]


def _beside(legs: Legs, foe: Profile, walks: int) -> list[Square]:
    """None if so many moves would take it there on foot."""
    outlook, work = legs.outlook, legs.towards(foe)
    weapon = usual_weapon(outlook.fight, outlook.it, melee=True)
    places = list(legs.level.places_to_strike(foe, weapon))
    near = work.within(max(FEET_PER_SQUARE, work.feet(walks)))
    if any(each in near for each in places):
        return []
    clear = work.going.ground.line_of_effect
    places = [each for each in places if work.going.ground.contains(work.space(each))]
    return sorted((at for at in places if clear(work.space(at), foe.space)), key=work.exposure)


def _goals(legs: Legs, walks: int) -> Iterator[tuple[float, list[Square], str]]:
    outlook = legs.outlook
    if worth := _escape_worth(outlook):
        yield worth, _refuges(legs), "to get away to {}"
    for foe in sorted(outlook.foes, key=partial(_pounce_worth, outlook), reverse=True)[:2]:
        if worth := _pounce_worth(outlook, foe):
            yield worth, _beside(legs, foe, walks), "to appear at {}"


def best_leap(legs: Legs, attempt: Attempt, walks: int = 2) -> Placement | None:
    """None unless the attempt does take it to the square that it is aimed at."""
    outlook = legs.outlook
    fight, id = outlook.fight, outlook.id
    for worth, squares, why in _goals(legs, walks):
        for square in islice(filter(legs.level.is_free, squares), _SQUARES_TRIED):
            if not is_allowed(fight, action := attempt(aim := Aim(point=square))):
                continue
            with imagining(fight, id):
                try:
                    action.perform(fight)
                except Refused:
                    return None
                arrives = fight.exists(id) and profile(fight, id).creature.at == square
            area = frozenset(legs.level.space(square).squares())
            return (
                Placement(worth, aim, [], area=area, link=why.format(square)) if arrives else None
            )
    return None

"""Turns with no attack in them: closing in, searching, fleeing and standing on guard."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist, floor, inf

from msgspec.structs import replace

from tracker.editing.walls import ChangePortal
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.house.maneuvers.total_defense import TotalDefense
from tracker.model.battlefield import Door
from tracker.model.encounter import Clock
from tracker.model.weapon import Weapon
from tracker.planner.footwork import Footwork, Legs, around
from tracker.planner.outlook import Outlook, net
from tracker.planner.plans import NOTHING, Idea, Plan
from tracker.planner.strikes import arms, rough_worth
from tracker.planner.waiting import receiving
from tracker.planner.worth import LATER, might
from tracker.rules.casting.concentration import under_way
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapons import unarmed_strike
from tracker.rules.movement.moves import Step, Withdraw
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import distance, reach_of
from tracker.rules.turns.economy import Cost

_DOORS_TRIED = 6
_PATIENCE = 2
"""The last round in which it waits without coming any nearer."""


def approach_ideas(legs: Legs) -> Iterator[Idea]:
    outlook = legs.outlook
    it = outlook.it
    if not outlook.actions:
        return
    melee = [each for each in arms(outlook) if not each.ranged] or [unarmed_strike(it)]
    options = []
    for foe in outlook.foes:
        weapon = max(melee, key=partial(rough_worth, outlook, foe))
        gap, speed = distance(it, foe) - reach_of(it, weapon)[0], legs.towards(foe).speed
        options.append((foe, weapon, gap, speed, rough_worth(outlook, foe, weapon)))
    # It does not walk past a foe that it could hit now, unless the GM has named another.
    at_hand = max((worth for _, _, gap, speed, worth in options if gap <= speed), default=inf)
    for foe, weapon, gap, speed, worth in options:
        if speed and (gap > 0 or weapon.reach == "long"):
            worth = worth if foe.id == outlook.tactics.target else min(worth, at_hand)
            worth *= 0.3 if outlook.threats and foe.id != outlook.tactics.target else 1
            hope = LATER * worth / (1 + max(0, gap) / (4 * speed))
            waits = foe is options[0][0] and gap > 0 and _can_let_them_come(outlook)
            yield Idea(hope * (4 if waits else 1.2), partial(_close_in, legs, foe, weapon, hope))
    for rank, foe in enumerate(outlook.heard, 1):
        if all(foe.id != each.id for each in outlook.known):
            hope = 100 * outlook.idle / rank
            yield Idea(hope, partial(_search, legs, foe, hope))


def _search(legs: Legs, foe: Profile, score: float) -> Iterator[Plan]:
    """Towards a foe that it only hears, stopping at the first square from which it would see it."""
    fight, it = legs.outlook.fight, legs.outlook.it

    def has_a_view(space: Space) -> bool:
        there = it.supposing(creature=replace(it.creature, at=space.corner))
        return in_view(fight, there, foe).sees

    return go_towards(legs, foe.space, score, "looking for foes", has_a_view)


def _close_in(legs: Legs, foe: Profile, weapon: Weapon, hope: float) -> Iterator[Plan]:
    """One with its wits stops where it can charge next turn, sooner than walk up to be hit."""
    outlook, work = legs.outlook, legs.towards(foe)
    it = outlook.it
    route = work.route_to(list(work.places_to_strike(foe, weapon)))
    if route is None and it.fly_speed and not it.creature.height:
        work = legs.flight(FEET_PER_SQUARE)
        route = work.route_to(around(foe.space, it.side))
    if route is None:
        yield from _open_a_door(legs, foe.space, hope / 2)
        yield from _edge_nearer(work, foe, hope / 20)
        return
    sight = work.going.ground.line_of_effect
    # The farthest from which it can charge, or else walk up and strike, with a little to spare.
    spans = (it.reach + moves * work.speed - 10 for moves in (2, 1))
    poised = next((feet for feet in spans if distance(it, foe) > feet + 10 > it.reach + 10), 0)
    waits = outlook.care and poised and not foe.unable

    def is_poised(space: Space) -> bool:
        near = feet_between(space, foe.space) <= poised
        return near and not work.exposure(space.corner) and sight(space, foe.space)

    detour = (distance(it, foe) + 30) / (route.feet + 30)
    if outlook.care and outlook.actions > 1 and (ready := receiving(outlook)).steps:
        if _can_let_them_come(outlook):
            yield ready._replace(score=rough_worth(outlook, foe, weapon))
        way = work.part_of(route, 1, lambda space: _would_come(outlook, space, at_least=10))
        if outlook.is_apart and way and way.path and _would_come(outlook, work.space(way.path[-1])):
            score = outlook.after(way, 1.2 * hope * min(1, detour))
            yield ready._replace(score=score).after(way)
    way = work.part_of(route, outlook.actions, is_poised if waits else None)
    if way:
        score = outlook.after(way, hope * min(1, detour))
        yield way._replace(score=score, words=f"{way.words}, closing on {foe}")
    elif work.height is not None and not route.squares:
        way = work.along(route)
        yield way._replace(score=hope, words=f"{way.words}, closing on {foe}")


def _can_let_them_come(outlook: Outlook) -> bool:
    """Early on, a band holds its line against another that has nothing but blades.

    The blow that it readies comes before theirs, as surely as a charge would.
    """
    band = len(outlook.allies) > 1 and len(outlook.brawlers) == len(outlook.known) > 1
    early = outlook.fight.one(Clock).round <= _PATIENCE and not outlook.tactics.target
    return band and early and outlook.is_apart and _would_come(outlook, outlook.it.space)


def _would_come(outlook: Outlook, space: Space, at_least: int = 0) -> bool:
    """Whether a foe that fights hand to hand, and is free to, could get there in one turn."""
    return any(
        feet_between(space, foe.space) <= 2 * foe.speed + FEET_PER_SQUARE - at_least
        and not any(distance(foe, each) <= foe.reach for each in outlook.allies if not each.unable)
        for foe in outlook.brawlers
    )


def _edge_nearer(work: Footwork, foe: Profile, score: float) -> Iterator[Plan]:
    feet = work.feet(work.outlook.actions)
    now = feet_between(work.mover.space, foe.space)
    gaps = {each: feet_between(work.space(each), foe.space) for each in work.within(feet)}
    nearer = sorted((each for each in gaps if gaps[each] < now), key=gaps.__getitem__)
    square = next(filter(work.is_free, nearer), None)
    if way := square and work.go(square, feet):
        yield way._replace(score=net(score, -way.score), words=f"{way.words}, nearer to {foe}")


def go_towards(
    legs: Legs,
    space: Space,
    score: float,
    why: str,
    far_enough: Callable[[Space], bool] | None = None,
) -> Iterator[Plan]:
    outlook, work = legs.outlook, legs.level
    route = work.route_to(around(space, outlook.it.side)) if work.speed else None
    if way := route and work.part_of(route, outlook.actions, far_enough):
        yield way._replace(score=score, words=f"{way.words}, {why}")
    elif work.speed and not route:
        yield from _open_a_door(legs, space, score)


def _open_a_door(legs: Legs, goal: Space, score: float) -> Iterator[Plan]:
    """The closed door that is least out of its way, or the way to that."""
    outlook, work = legs.outlook, legs.level
    here, sides = outlook.it.space, list[tuple[float, Square, Square]]()
    for door in outlook.fight.all(Door) if outlook.clever else ():
        (x1, y1), (x2, y2) = door.ends
        if not (door.open or door.secret or door.lock or (length := dist(*door.ends)) == 0):
            x, y, dx, dy = (x1 + x2) / 2, (y1 + y2) / 2, (y1 - y2) / length, (x2 - x1) / length
            one, other = (Square(floor(x + way * dx), floor(y + way * dy)) for way in (0.5, -0.5))
            for near, far in ((one, other), (other, one)):
                sides.append((dist(here.centre, near) + dist(far, goal.centre), near, far))
    for _, near, far in sorted(sides)[:_DOORS_TRIED]:
        yield NOTHING  # Each search may take long, so thinking can pause between them.
        places = Space(near.x - here.side + 1, near.y - here.side + 1, here.side).squares()
        places = [at for at in places if work.space(at).gap(Space(*far)) != (0, 0)]
        opening = Plan(
            score, (ChangePortal(kind="open", square=near, beyond=far),), "open the door"
        )
        if here.corner in places:
            yield opening
        elif (route := work.route_to(places)) and (way := work.part_of(route, outlook.actions)):
            in_time = way.path == route.squares and route.feet <= work.feet(outlook.actions - 1)
            going = way._replace(score=score, words=f"{way.words}, making for a door")
            yield opening.after(way) if in_time else going
        else:
            continue
        return


def flight_from(legs: Legs, terrors: list[Profile], score: float) -> Iterator[Plan]:
    """As far from them as it can get, by a withdrawal if that spares it a blow."""
    outlook, work = legs.outlook, legs.level
    feet = work.feet(outlook.actions)

    def safety(square: Square) -> int:
        return min(feet_between(work.space(square), each.space) for each in terrors[:4])

    ranked = sorted(work.within(feet), key=safety, reverse=True)
    square = next(filter(work.is_free, ranked), None)
    if not square or safety(square) <= safety(work.mover.space.corner):
        return
    if way := work.go(square, feet):
        if outlook.threats and not isinstance(way.steps[0], Step):
            withdraw = Withdraw(actor=outlook.id, squares=way.path)
            yield Plan(score, (withdraw,), f"withdraw to {square}", way.path)
        yield way._replace(score=0.9 * score, words=f"flee to {square}")


def guard_ideas(legs: Legs) -> Iterator[Idea]:
    """Keeping to its post, getting between its ward and the foe, and doing no more than defend."""
    outlook = legs.outlook
    it, ward, post = outlook.it, outlook.ward, outlook.post
    if post and feet_between(it.space, post) > (FEET_PER_SQUARE if ward else 0):
        score, why = might(it) / 50, f"to guard {ward}" if ward else "back to its post"
        yield Idea(score, partial(go_towards, legs, post, score, why))
    elif ward and outlook.known and not post:
        foe = outlook.known[0]
        score = 1.1 * max(rough_worth(outlook, foe, each) for each in arms(outlook)) * LATER
        if distance(it, ward) <= 2 * it.speed and under_way(outlook.fight, ward.id):
            yield Idea(score, partial(_screen, legs, ward, foe, score))
    if not outlook.mindless and outlook.can_afford(Cost.STANDARD):
        whole = outlook.can_afford(Cost.FULL_ROUND)
        why = "" if outlook.known else ", with no foe in sight"
        defend = TotalDefense(actor=it.id, full=whole)
        plan = Plan(outlook.idle, (defend,), f"go on total defense{why}")
        yield Idea(plan.score, partial(iter, [plan]))
        yield Idea(1.1 * outlook.idle, partial(_stand_ready, outlook, 1.1 * outlook.idle))


def _stand_ready(outlook: Outlook, score: float) -> Iterator[Plan]:
    if (ready := receiving(outlook)).steps and _would_come(outlook, outlook.it.space):
        yield ready._replace(score=score)


def _screen(legs: Legs, ward: Profile, foe: Profile, score: float) -> Iterator[Plan]:
    """Two of a caster's friends stand by it, on the side from which the foe comes."""
    outlook, work = legs.outlook, legs.level
    others = (each for each in outlook.allies if each.id != ward.id and not each.unable)
    if sum(distance(each, ward) <= FEET_PER_SQUARE for each in others) >= 2:
        return
    feet = work.feet(max(0, outlook.actions - 1))
    beside = (each for each in around(ward.space, outlook.it.side) if each in work.within(feet))
    ranked = sorted(beside, key=lambda each: feet_between(work.space(each), foe.space))
    square = next(filter(work.is_free, ranked), None)
    if way := square and work.go(square, feet):
        steps = receiving(outlook).steps
        words = f"guard {ward}" + ", with a blow readied" * bool(steps)
        defend = Plan(net(score, -way.score), steps or (TotalDefense(actor=outlook.id),), words)
        yield defend.after(way)

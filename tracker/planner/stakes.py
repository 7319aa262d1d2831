"""Turns that go for the prize, or for the endgame of the side that has it."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.action import ACTIONS, action_of
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.house.stakes.endgame import in_play, is_there, task
from tracker.house.stakes.keep_away import PickUpPrize
from tracker.model.stakes import Endgame
from tracker.planner.footwork import Legs
from tracker.planner.moving import flight_from, go_towards
from tracker.planner.plans import Idea, Plan
from tracker.planner.worth import might
from tracker.rules.space.threat import distance


def prize_ideas(legs: Legs) -> Iterator[Idea]:
    outlook = legs.outlook
    it = outlook.it
    for prize, where in outlook.prizes if outlook.actions else ():
        score = 2 * max([might(it), *map(might, outlook.known)])
        if where.at:
            yield Idea(score, partial(_fetch, legs, prize.name, Space(*where.at), score))
        elif where.holder == it.id:
            open_now = (each for each in in_play(outlook.fight) if each.prize == prize.id)
            ours = (each for each in open_now if each.side in ("", it.creature.side))
            for endgame in sorted(ours, key=lambda each: not each.side)[:1]:
                yield Idea(2 * score, partial(_pursue, legs, prize.name, endgame, 2 * score))


def _fetch(legs: Legs, name: str, space: Space, score: float) -> Iterator[Plan]:
    """Whoever can get it now does. From farther off, only the nearest of its side goes."""
    outlook, work = legs.outlook, legs.level
    it = outlook.it
    reach = max(it.reach, FEET_PER_SQUARE)
    way = work.to_where(lambda at: feet_between(at, space) <= reach, work.feet(outlook.actions - 1))
    if way:
        yield Plan(score, (PickUpPrize(actor=it.id, prize=name),), f"pick up {name}").after(way)
    mine = feet_between(it.space, space)
    if all(each.unable or feet_between(each.space, space) >= mine for each in outlook.allies):
        yield from go_towards(legs, space, score / 2, f"making for {name}")


def _pursue(legs: Legs, name: str, endgame: Endgame, score: float) -> Iterator[Plan]:
    outlook, work = legs.outlook, legs.level
    it, aim = outlook.it, task(outlook.fight, endgame)
    aim = aim[0].lower() + aim[1:]
    if endgame.place and not is_there(endgame, it.space):
        (left, top), (right, bottom) = endgame.place
        inside = [Square(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
        route = work.route_to(inside)
        if way := route and work.part_of(route, outlook.actions):
            yield way._replace(score=score, words=f"{way.words}, to {aim}")
    elif (verb := f"{endgame.kind} prize") in ACTIONS:
        work_at_it = action_of({"verb": verb, "inputs": {"actor": it.id, "prize": name}})
        yield Plan(score, (work_at_it,), f"work to {aim}")
    elif not endgame.place:
        near = [foe for foe in outlook.known if distance(it, foe) <= 2 * foe.speed + foe.reach]
        yield from flight_from(legs, near, score) if near else ()

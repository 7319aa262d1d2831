"""A creature's suggested turns, the best first."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice

from tracker.engine.fight import Fight
from tracker.house.maneuvers.back_to_back import StandApart
from tracker.model.record import Id
from tracker.model.spell import Spell
from tracker.planner.footwork import Legs
from tracker.planner.imagining import are_allowed, imagining, is_allowed, suppose
from tracker.planner.magic import finishing, leap_by, power_ideas, spell_ideas
from tracker.planner.moving import approach_ideas, flight_from, go_towards, guard_ideas
from tracker.planner.outlook import Outlook
from tracker.planner.plans import COMPELLED, NOTHING, Idea, Plan
from tracker.planner.repertory import studying
from tracker.planner.stakes import prize_ideas
from tracker.planner.strikes import strike_ideas
from tracker.planner.teamwork import closing_ranks, engage_ideas, holds_its_ground
from tracker.planner.trading import odds_after, with_a_trade
from tracker.planner.trials import deed_ideas
from tracker.planner.waiting import spoiling_ideas
from tracker.planner.worth import rough_damage
from tracker.rules.attacks.wielding import PickUpWeapon
from tracker.rules.casting.concentration import casting_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.movement.moves import Stand
from tracker.rules.turns.economy import Cost

SOURCES: tuple[Callable[[Legs], Iterable[Idea]], ...] = (
    strike_ideas,
    spell_ideas,
    power_ideas,
    deed_ideas,
    engage_ideas,
    spoiling_ideas,
    prize_ideas,
    approach_ideas,
    guard_ideas,
)
_DOUBT = 0.8
"""A plan is taken once it scores this share of the highest hope that is left."""
_WORTH_SAYING = 0.03
_SPOILT = 0.3
"""A flourish must leave its attacks this share of their worth."""
_AFTER_A_PRELUDE = 3
"""How many turns are suggested that begin by standing up or the like."""


def _ideas(legs: Legs) -> Iterator[Idea]:
    outlook = legs.outlook
    if outlook.terrors:
        yield Idea(COMPELLED, partial(flight_from, legs, outlook.terrors, COMPELLED))
    for lure in outlook.lures:
        yield Idea(COMPELLED, partial(go_towards, legs, lure.space, COMPELLED, f"drawn to {lure}"))
    for source in SOURCES:
        yield from source(legs)


def _prelude(legs: Legs) -> Plan:
    """What it does before anything else: aim a finished spell, stand up, take up its weapon, or
    make a leap that costs it nothing.
    """
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    options = []
    if (casting := casting_of(fight, it.id)) and not casting.left:
        options.append(finishing(legs, casting))
    if it.is_("prone") and not it.is_("grappling"):
        options.append(Plan(0, (Stand(actor=it.id),), "stand up"))
    for gear in (each for each in it.gear if each.at and not each.broken):
        lying = (each for each in it.weapons if each.name == gear.name and not each.ranged)
        if any(rough_damage(each) > 1.5 * rough_damage(usual_weapon(fight, it)) for each in lying):
            pick_up = PickUpWeapon(actor=it.id, weapon=gear.name)
            options.append(Plan(0, (pick_up,), f"pick up the {gear.name}"))
    for power in (each for each in outlook.powers if each.cost is Cost.FREE and outlook.actions):
        options += (each._replace(score=0) for each in leap_by(legs, power))
    legal = (each for each in options if each.steps and is_allowed(fight, each.steps[0]))
    return next(legal, NOTHING)


def _flourishes(legs: Legs, plan: Plan, ranks: Plan) -> Iterator[Plan]:
    """What costs no action and goes before an attack: a rage, a quickened spell, closing ranks."""
    if not plan.target and len(plan.area) <= legs.outlook.it.side**2:
        return
    quickened = sorted(spell_ideas(legs, swift=True), key=lambda idea: -idea.hope)[:1]
    for idea in (*power_ideas(legs, free=True), *quickened):
        best = max(idea.work_out(), key=lambda each: each.score, default=NOTHING)
        yield from [best] if best.score > plan.score * _WORTH_SAYING else ()
    if not plan.path or any(isinstance(step, StandApart) for step in ranks.steps):
        yield ranks


def _adorned(legs: Legs, plan: Plan, ranks: Plan) -> Plan:
    """With its flourishes, but none that would spoil its attacks, and any trade for damage."""
    outlook = legs.outlook
    fight, odds, firsts = outlook.fight, plan.odds, NOTHING
    for first in (each for each in _flourishes(legs, plan, ranks) if each.steps):
        both = firsts.after(first)
        if are_allowed(fight, outlook.id, (*both.steps, *plan.steps)):
            after = odds and odds_after(outlook, both, plan)
            if not (odds and after) or after.worth > _SPOILT * odds.worth:
                firsts, odds = both, after
    if odds and plan.steps and not outlook.mindless:
        with imagining(fight, outlook.id):
            suppose(fight, *firsts.steps)
            trade, traded = with_a_trade(outlook, plan, odds)
            if trade.steps and are_allowed(fight, outlook.id, (*trade.steps, *plan.steps)):
                plan, odds = plan.after(trade), traded
    return plan.after(firsts)._replace(label=odds.label if odds else plan.label)


def _ranked(outlook: Outlook, legs: Legs) -> Iterator[Plan | None]:
    fight, serials, said = outlook.fight, count(), set[str]()
    ranks = closing_ranks(outlook)
    if holds_its_ground(outlook, ranks):
        legs.level.stand_fast()
    waiting: list[tuple[float, int, Idea | Plan]] = []
    for idea in _ideas(legs):
        yield None
        if idea.hope > 0:
            heappush(waiting, (-_DOUBT * idea.hope, next(serials), idea))
    while waiting:
        yield None
        best = heappop(waiting)[2]
        if isinstance(best, Idea):
            for plan in best.work_out():
                if plan.score > 0:
                    heappush(waiting, (-plan.score, next(serials), plan))
                yield None
        elif best.words not in said and are_allowed(fight, outlook.id, best.steps):
            said.add(best.words)
            yield None
            yield _adorned(legs, best, ranks)


def _idle(outlook: Outlook) -> Plan:
    it, casting = outlook.it, casting_of(outlook.fight, outlook.id)
    if casting and casting.left:
        return Plan(0, (), f"keep casting {casting.recipe.spell}")
    return Plan(0, (), f"end the turn, being {it.unable}" if it.unable else "end the turn")


def thinking(fight: Fight, id: Id) -> Iterator[Plan | None]:
    """Each turn that the rules allow, the best first. The last only ends the turn.

    None comes between them wherever the work can pause. The table is then as it was, and must be
    so again when the work goes on.
    """
    outlook = Outlook(fight, id)
    legs, it = Legs(outlook), outlook.it
    if not it.unable:
        yield from studying(it.sheet, tuple(fight.all(Spell)))
    first = _prelude(legs) if it.creature.at else NOTHING
    if first.steps:
        with imagining(fight, id):
            suppose(fight, *first.steps)
            fight.settle()
            rest = (
                list(islice(suggestions(fight, id), _AFTER_A_PRELUDE)) if fight.exists(id) else []
            )
        # What follows a finished spell is left until its dice have fallen.
        sure = [plan for plan in rest if plan.steps and not first.score]
        yield from [plan.after(first) for plan in sure] or [first]
    elif it.creature.at and Flag.NO_ACTIONS not in it.flags:
        yield from _ranked(outlook, legs)
    yield _idle(outlook)


def suggestions(fight: Fight, id: Id) -> Iterator[Plan]:
    return filter(None, thinking(fight, id))


def suggest(fight: Fight, id: Id) -> Plan:
    return next(suggestions(fight, id))

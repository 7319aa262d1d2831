"""Power Attack and its like: how much of its attack bonus a creature trades for damage."""

from functools import lru_cache

from tracker.engine.action import Action
from tracker.planner.imagining import imagining, is_allowed, suppose
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING, Odds, Plan
from tracker.rules.attacks.base_actions import TradeOff

_TRIES = 3
_WORTH_SAYING = 1.08
"""It is not made for less than this gain."""


@lru_cache(maxsize=1)
def _trades(actions: tuple[type[Action], ...]) -> list[type[TradeOff]]:
    kinds = (each for each in actions if issubclass(each, TradeOff) and each.buys == "damage")
    return sorted(kinds, key=lambda each: each.per)


def odds_after(outlook: Outlook, first: Plan, plan: Plan) -> Odds:
    """Of a plan's attacks, had something been done first."""
    assert plan.reckon
    with imagining(outlook.fight, outlook.id):
        suppose(outlook.fight, *first.steps)
        return plan.reckon()


def with_a_trade(outlook: Outlook, plan: Plan, odds: Odds) -> tuple[Plan, Odds]:
    """What to declare before a plan's attacks, whose `odds` those are, and the odds after that."""
    fight, id, best = outlook.fight, outlook.id, (NOTHING, odds)
    for kind in (each for each in _trades(outlook.deeds) if each.relevant(fight, id)):
        steps = kind(actor=id, penalty=kind.per).most(fight) // kind.per
        penalties = {kind.per * -(-steps * share // _TRIES) for share in range(1, _TRIES + 1)}
        for penalty in sorted(penalties - {0}, reverse=odds.futile):
            trade = kind(actor=id, penalty=penalty)
            if not is_allowed(fight, trade):
                break
            first = Plan(0, (trade,), f"use {kind.title} at −{penalty}")
            if (traded := odds_after(outlook, first, plan)).worth <= best[1].worth:
                break
            best = first, traded
        if best[1].worth > _WORTH_SAYING * odds.worth:
            return best
    return NOTHING, odds

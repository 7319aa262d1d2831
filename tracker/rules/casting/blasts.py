"""What an area's damage does to things, and its going on through a barrier that it has broken."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.rules.casting.delivery import TOOK_EFFECT, reach
from tracker.rules.casting.targets import laid_by
from tracker.rules.harm.damage import Damage
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import All, within
from tracker.rules.vocabulary.wounds import Harm


def blow_of(impact: Impact) -> tuple[Damage, ...]:
    """What an area that is over at once does to things: the roll that creatures have met."""
    lasts = impact.zone or impact.new_zones or impact.traits.affects.living
    if lasts or not (impact.squares and impact.step):
        return ()
    harms = [*within(impact.step, Harm, impact.origin)]
    met = (harm for harm in harms if (harm.text, 0) in impact.rolled)
    return harm.rolled(impact) if (harm := next(met, harms[0] if harms else None)) else ()


class BreaksThrough(All):
    """Steps that also meet those beyond a door or a conjured wall that the damage has broken."""


@TOOK_EFFECT.during(Phase.LATE)
def _go_on_beyond(fight: Fight, impact: Impact) -> None:
    if not (impact.squares and impact.step and impact.breached):
        return
    for step in within(impact.step, BreaksThrough, impact.origin):
        laid = laid_by(fight, impact.origin, impact.aim)
        caught = laid.caught if laid else ()
        if ids := [it.id for it in caught if impact.squares.isdisjoint(it.space.squares())]:
            reach(impact, step, ids, same_dice=True)

"""Harm that comes every round, while time is passed with no turns.

What has an end of its own, as an acid arrow has, is played out. What has none, and what a zone
does to those who may or may not stay in it, is left to the GM, who is told.
"""

from collections.abc import Collection, Iterator

from tracker.engine.fight import Fight
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id, in_order_made
from tracker.model.zone import SpellArea
from tracker.rules.casting.zones import occupants, strike, zone_of
from tracker.rules.creature.profile import profile
from tracker.rules.turns.timeline import RECURS, ROUND_GOES_BY, TIMELESS


def _recurring(fight: Fight) -> list[Effect]:
    effects = (each for each in fight.filed(Effect, flagged(RECURS)) if not each.suppressed)
    return [
        each
        for each in effects
        if not (it := profile(fight, each.on)).dead and TIMELESS not in it.flags
    ]


def _clinging(fight: Fight) -> list[SpellArea]:
    return [
        area for area in fight.all(SpellArea) if area.on and area.ends and occupants(fight, area)
    ]


def is_running_its_course(fight: Fight) -> bool:
    """Whether the next round has to be played by itself."""
    return any(each.ends for each in _recurring(fight)) or bool(_clinging(fight))


def afflict_for_a_round(fight: Fight, spared: Collection[Id]) -> None:
    """Before the round is taken off their effects."""
    for id in sorted({each.on for each in _recurring(fight)}.difference(spared), key=in_order_made):
        if fight.exists(id):
            with fight.doing("A round goes by for {}", fight.creature(id)):
                ROUND_GOES_BY(fight, id)


def strike_again(fight: Fight) -> None:
    """The spells that still cling to a creature once a round has been taken off them."""
    for area in _clinging(fight):
        if fight.get(SpellArea, area.id):
            strike(fight, area, zone_of(area).each_round, occupants(fight, area))


def _endless(fight: Fight) -> dict[Id, Effect]:
    return {each.on: each for each in _recurring(fight) if not each.ends}


def reasons_to_tend(fight: Fight) -> Iterator[str]:
    for id, effect in _endless(fight).items():
        if (hero := fight.creature(id)).side == PARTY:
            yield f"{hero} is at risk every round ({effect.name})."


def tell_what_is_unplayed(fight: Fight, rounds: int) -> None:
    for id, effect in _endless(fight).items() if rounds > 1 else ():
        words = "Left to the GM: what “{}” does to {} meanwhile."
        fight.log(words, effect.name, fight.creature(id), secret=True)
    for area in fight.all(SpellArea):
        zone = zone_of(area)
        busy = zone.each_round or zone.each_turn or (zone.acts and zone.enters)
        if busy and not area.on and occupants(fight, area):
            words = "Left to the GM: what the {} does meanwhile to any who stay in it."
            fight.log(words, area.origin.spell, secret=True)

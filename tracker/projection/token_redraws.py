"""Redraws the tokens whose look depends on another creature."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.record import Id, Record
from tracker.projection.feed import REDRAW
from tracker.projection.hero_colours import HeroColours, hero_name


@REDRAW.add
def _dependants(fight: Fight, before: Record | None, after: Record | None) -> Iterator[Id]:
    if hero_name(before) != hero_name(after):
        yield from fight.view(HeroColours).names
    for creature in (before, after):
        if isinstance(creature, Creature) and creature.carried_by:
            yield creature.carried_by

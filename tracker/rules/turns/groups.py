"""Creatures of a kind that act one after another."""

from itertools import takewhile

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.encounter import Turn
from tracker.rules.creature.naming import unnumbered
from tracker.rules.creature.profile import profile
from tracker.rules.turns.order import from_place


def of_one_group(one: Creature, other: Creature) -> bool:
    """Whether two of one side share an initiative roll, or a name but for its number."""
    rolled_together = bool(one.group) and one.group == other.group
    alike = rolled_together or unnumbered(one.name) == unnumbered(other.name)
    return alike and one.side == other.side


def group_to_come(fight: Fight) -> list[Creature]:
    """Those of the current creature's group who follow it directly and are able to act."""
    first = fight.creature(fight.one(Turn).of)
    later = (each for each in from_place(fight, first.place) if each.id != first.id)
    living = (each for each in later if not profile(fight, each.id).dead)
    group = takewhile(lambda each: of_one_group(first, each), living)
    return [each for each in group if not profile(fight, each.id).helpless]

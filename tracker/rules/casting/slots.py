"""Spell slots, for a caster whose numbers the GM has entered."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.rules.casting.casters import caster_record, slots_left
from tracker.rules.creature.status import FACTS

MOST_LEVELS = 26


class Slots(Action, frozen=True, kw_only=True):
    """Track spell slots: how many a day at each level, from 0. With no numbers, stop tracking.

    A spell takes the lowest slot left that holds it.
    """

    verb = "slots"
    title = "Spell slots"
    edit = True

    actor: Who
    numbers: tuple[int, ...] = ()

    def perform(self, fight: Fight) -> None:
        if len(self.numbers) > MOST_LEVELS or min(self.numbers, default=0) < 0:
            raise Refused("Give 0 or more slots for each spell level from 0, such as: 4 5 5 3")
        caster = caster_record(fight, self.actor)
        fight.put(replace(caster, slots=self.numbers, used=caster.used[: len(self.numbers)]))
        fight.log("{}’s slots are set.", fight.creature(self.actor), secret=True)


class Refill(Action, frozen=True, kw_only=True):
    """Get every spell slot and daily use back."""

    verb = "rest"
    title = "Regain spells and daily uses"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        for caster in (caster_record(fight, id) for id in self.actors):
            if caster.slots:
                fight.put(replace(caster, used=()))
            fight.log("{} has rested.", fight.update(caster.of, used=()), secret=True)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"slots_left": slots_left(caster_record(fight, id))}

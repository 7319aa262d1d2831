"""Typing a caster's slots, resting, and what it has left."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.spell import Spell
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.casters import as_each_class, caster_record, class_of, slots_left
from tracker.rules.casting.daily_slots import slots_of, slots_worded
from tracker.rules.casting.repertoire import Repertoire
from tracker.rules.casting.stored_spells import RECHARGING, stored_spells
from tracker.rules.creature.effects import effects_on, end_effect, rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import FACTS
from tracker.rules.vocabulary.entries import SHELVES, spell_key
from tracker.rules.vocabulary.times import HOUR

MOST_LEVELS = 26

_NIGHT = 8 * HOUR


class Slots(Action, frozen=True, kw_only=True):
    """Hold a caster to these slots: how many a day at each level, from 0.

    A spell takes the lowest slot left that holds it. With no numbers, its class gives them again.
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
    """Get every spell slot and daily use back, and whatever recharges within a night."""

    verb = "rest"
    title = "Regain spells and daily uses"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        for caster in (caster_record(fight, id) for id in self.actors):
            if caster.slots:
                fight.put(replace(caster, used=()))
            for effect in effects_on(fight, caster.of):
                soon = effect.ends and rounds_left(fight, effect.ends) <= _NIGHT
                if soon and effect.name.endswith(RECHARGING):
                    end_effect(fight, effect)
            fight.log("{} has rested.", fight.update(caster.of, used=()), secret=True)


def slot_lines(fight: Fight, it: Profile) -> list[str]:
    """`wizard 4 5 3`: the slots that each of its classes has left, from level 0."""
    classes = ((class_of(each), slots_of(fight, each)) for each in as_each_class(it))
    return [f"{name} {slots_worded(slots)}".strip() for name, slots in classes if slots]


def casts_anything(it: Profile) -> bool:
    return bool(it.caster_level or it.prepared or it.known or stored_spells(it))


def spells_here(fight: Fight) -> dict[str, Spell]:
    """The shipped spells and this encounter's, by key."""
    shipped = {key: row.spell for shelf in SHELVES.values() for key, row in shelf.rows().items()}
    return shipped | {spell_key(spell.name): spell for spell in fight.all(Spell)}


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    it = profile(fight, id)
    draws = Repertoire(fight, it).left(spells_here(fight)) if casts_anything(it) else []
    return {
        "slots_left": slots_left(caster_record(fight, id)),
        "slots": slot_lines(fight, it),
        "spells_left": sorted({title_of(each.recipe) for each in draws}),
    }

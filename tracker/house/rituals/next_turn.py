"""A ritual that is set to begin when its caster's turn comes."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.house.rituals.actions import Ritual, ritual_objections
from tracker.model.record import Id
from tracker.model.spell import Recipe
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.casters import caster_record
from tracker.rules.casting.concentration import casting_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import profile
from tracker.rules.turns.economy import Cost, unaffordable
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart


class Intend(Action, frozen=True, kw_only=True):
    """Set the ritual that a caster begins on its next turn. Abandoning calls it off."""

    verb = "intend"
    title = "Ritual for the next turn"
    edit = True
    typed = False

    actor: Who
    recipe: Recipe

    def objections(self, fight: Fight) -> Iterator[str]:
        caster = profile(fight, self.actor)
        if reasons := list(ritual_objections(fight, caster, self.recipe)):
            raise Refused(" ".join([*reasons, f"You can overrule that on {caster}’s turn."]))
        return iter(())

    def perform(self, fight: Fight) -> None:
        fight.put(replace(caster_record(fight, self.actor), intended=self.recipe))
        caster, title = fight.creature(self.actor), title_of(self.recipe)
        fight.log("{} will begin a ritual of {}.", caster, title, secret=True)


@TURN_BEGINS.during(TurnStart.RITUALS)
def _begin_as_intended(fight: Fight, id: Id) -> None:
    """It waits for a turn that has room for it."""
    caster = caster_record(fight, id)
    if not caster.intended or casting_of(fight, id):
        return
    it = profile(fight, id)
    if it.unable or Flag.SKIPS_TURN in it.flags or unaffordable(fight, it, Cost.FULL_ROUND):
        return
    ritual = Ritual(actor=id, recipe=caster.intended)
    fight.put(replace(caster, intended=None))
    if reasons := list(ritual.objections(fight)):
        fight.log("The ritual does not begin. {}", " ".join(reasons), secret=True)
    else:
        ritual.perform(fight)

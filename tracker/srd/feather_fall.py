"""Feather fall, cast as a creature begins to fall."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.model.creature import Creature
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.repertoire import Repertoire
from tracker.rules.casting.slots import casts_anything
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.movement.falling import Falling
from tracker.rules.vocabulary.entries import row_named

_NAME = "feather fall"


def _casting(fight: Fight, caster: Id, faller: Id) -> Cast | None:
    """How a creature whose sheet names the spell could cast it now."""
    it = profile(fight, caster)
    if not (casts_anything(it) and it.creature.at and (row := row_named(_NAME))):
        return None
    if it.unable or it.creature.immediate_used:
        return None
    draws = (each for each in Repertoire(fight, it).left({_NAME: row.spell}) if each.listed)
    casts = (Cast(actor=caster, recipe=each.recipe, aim=Aim((faller,))) for each in draws)
    return next((cast for cast in casts if not any(cast.hindrances(fight))), None)


class FeatherFall(Reaction[Falling]):
    """You or an ally is falling: cast the feather fall that you have prepared or know."""

    verb = "featherfall"
    title = "Feather fall"
    cost = "the swift action"
    effect = "{target} lands unhurt"
    events = (Falling,)
    foes = "offer"

    def offers(self, fight: Fight, event: Falling) -> Iterator[Offer]:
        faller = profile(fight, event.faller)
        if faller.dead or any(each.name == _NAME for each in faller.effects):
            return
        for each in fight.all(Creature):
            if allied(fight, each, faller.creature) and _casting(fight, each.id, faller.id):
                yield Offer(each.id, self.verb, faller.id)

    def take(self, fight: Fight, event: Falling, offer: Offer) -> None:
        if cast := _casting(fight, offer.actor, event.faller):
            cast.perform(fight)

"""Spells that fly and float."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.creature.profile import own
from tracker.rules.features import Has
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.lasting import Lasting, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.srd.spells.flight import magic_flight

Entry("fly", Save(magic_flight("fly", 60, 40)))

FEATHER_FALL = Lasting("feather fall")
Entry(
    "feather fall",
    Save(FEATHER_FALL),
    left="Cast out of turn, it needs overruling. Each size above Medium counts double as a target.",
)


@FEATHER_FALL.on(BREAKS_FALL, own)
def _land_softly(has: Has, fight: Fight, id: Id, feet: int) -> int:
    if has.effect:
        use_up(fight, has.effect)
    return feet

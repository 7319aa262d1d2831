"""Spells that fly and float."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Has
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All
from tracker.srd.spells.flight import magic_flight

Entry("fly", Save(magic_flight("fly", 60, 40)))


class _Within(All):
    """Each size above Medium counts double against the creatures that it can bear."""

    def objections(self, impact: Impact) -> Iterator[str]:
        sizes = (profile(impact.fight, id).size_rank for id in set(impact.aim.targets))
        if sum(2 ** max(0, rank) for rank in sizes) > (most := impact.origin.caster_level):
            yield f"It bears at most the equal of {most} Medium creatures."


FEATHER_FALL = Lasting("feather fall")
Entry(
    "feather fall",
    _Within(Save(FEATHER_FALL)),
)


@FEATHER_FALL.on(BREAKS_FALL, own)
def _land_softly(has: Has, fight: Fight, id: Id, feet: int) -> int:
    if has.effect:
        use_up(fight, has.effect)
    return feet

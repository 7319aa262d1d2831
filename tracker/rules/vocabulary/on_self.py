"""The step for a spell that has a range but begins by settling on its caster."""

from collections.abc import Iterator

from tracker.model.record import Id
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import All


class OnSelf(All):
    """Its steps meet the caster alone, so it is not aimed."""

    pointing = "nothing"

    def objections(self, impact: Impact) -> Iterator[str]:
        if set(impact.aim.targets) - {impact.origin.caster}:
            yield f"{impact.origin.spell} is cast on its caster."

    def once(self, impact: Impact) -> None:
        if impact.roller:
            super().apply(impact, [impact.roller])

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It has done everything already."""

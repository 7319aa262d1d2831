"""Exposing creatures to a poison or a disease that no stat block gives."""

from typing import Annotated

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.spell import Origin
from tracker.rules.creature.stacking import difficulty
from tracker.rules.vocabulary.afflictions import DISEASES, Infect, Poison, toll_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save


class ExposeToPoison(Action, frozen=True, kw_only=True):
    """Expose creatures to a poison: `Tor poison 14 "1d4 Con" "2d6 Con"`.

    They save now against the first, and a minute later against the second. Each may be ability
    damage, `1 Con drain`, hit points, or a condition: `unconscious for 1d3 hours`.
    """

    verb = "poison"
    title = "Poison"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]
    dc: int
    initial: str
    secondary: str = ""

    def perform(self, fight: Fight) -> None:
        for toll in (self.initial, self.secondary):
            toll_of(toll)
        impact = Impact(fight, Origin.named("poison", dc=difficulty(self.dc)))
        Poison(self.initial, self.secondary).apply(impact, list(self.actors))


class ExposeToDisease(Action, frozen=True, kw_only=True):
    """Expose creatures to a disease. Whoever fails the save falls ill once it has incubated.

    It then saves each day that passes, until it recovers.
    """

    verb = "disease"
    title = "Disease"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]
    name: Annotated[str, Suggest(lambda fight, inputs: list(DISEASES), closed=True)]

    def perform(self, fight: Fight) -> None:
        if not (disease := DISEASES.get(self.name)):
            raise Refused(f"The diseases are: {', '.join(DISEASES)}.")
        dc = difficulty(disease.dc)
        origin = Origin.named(disease.name, dc=dc, save="Fortitude negates", traits="disease")
        Save(Infect(disease)).apply(Impact(fight, origin), list(self.actors))

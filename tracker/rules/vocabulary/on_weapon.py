"""The step for an effect on one of a creature's weapons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from tracker.model.effect import Effect
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.terms import Terms
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import all_weapons, in_hand
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives


@dataclass(eq=False, kw_only=True)
class OnWeapon(Gives):
    """Its modifiers, and the properties that it `grants`, go to the first weapon that `suits`.

    A weapon in hand comes before the others.
    """

    suits: Callable[[Weapon], bool]
    wanted: str
    """What suits, in words that follow “has no”."""

    def _weapon(self, it: Profile) -> Weapon | None:
        suitable = filter(self.suits, all_weapons(it))
        return min(suitable, key=lambda each: not in_hand(it, each), default=None)

    def objections(self, impact: Impact) -> Iterator[str]:
        for it in (profile(impact.fight, id) for id in impact.aim.targets):
            if not self._weapon(it):
                yield f"{it} has no {self.wanted}."

    def affect(self, impact: Impact, it: Profile) -> None:
        if weapon := self._weapon(it):
            super().affect(impact, it)
            impact.fight.log("It is on {}’s {}.", it.creature, weapon.name, secret=True)

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect, weapon = super().effect(impact, it, terms, own_rounds), self._weapon(it)
        return replace(effect, weapon=item_name(weapon.name)) if weapon else effect

"""The step for an effect on one of a creature's weapons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.weapon import Weapon
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.terms import Terms
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import all_weapons, in_hand, is_held
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting

AMMUNITION = "ammunition"
"""The flag of an effect on a bow whose amount is the shots that are left."""


def shoots(weapon: Weapon) -> bool:
    """Whether it uses up ammunition, as a bow and shuriken do."""
    used_up = not weapon.thrown or weapon_kind(weapon).name == "shuriken"
    return weapon.ranged and is_held(weapon) and used_up


def weapons_called(it: Profile, words: str) -> list[Weapon]:
    """Those whose names have the words in them, or only those so named exactly. In hand first."""
    words, weapons = folded(words).strip(), all_weapons(it)
    exact = [each for each in weapons if folded(item_name(each.name)) == words]
    found = exact or [each for each in weapons if words in folded(each.name)]
    return sorted(found, key=lambda each: not in_hand(it, each))


@dataclass(eq=False, repr=False, kw_only=True)
class OnWeapon(Gives):
    """Its modifiers, and the properties that it `grants`, go to a weapon that `suits`.

    That is the one that the caster's choice names, or else the first, in hand if one is.
    """

    suits: Callable[[Weapon], bool]
    wanted: str
    """What suits, in words that follow “has no”."""
    shots: int = 0
    """On a bow it is on this many arrows instead, and ends with the last."""

    def named(self, impact: Impact) -> str:
        return impact.origin.choice

    def weapon(self, impact: Impact, it: Profile) -> Weapon | None:
        return next(filter(self.suits, weapons_called(it, self.named(impact))), None)

    def objections(self, impact: Impact) -> Iterator[str]:
        for it in (profile(impact.fight, id) for id in impact.aim.targets):
            if not weapons_called(it, words := self.named(impact)):
                names = list(dict.fromkeys(item_name(each.name) for each in all_weapons(it)))
                raise Refused(f"{it} has no weapon called “{words}”, only {listed(names)}.")
            if not self.weapon(impact, it):
                yield f"{it} has no {self.wanted}{f' called “{words}”' * bool(words)}."

    def affect(self, impact: Impact, it: Profile) -> None:
        if self.weapon(impact, it):
            super().affect(impact, it)

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect, weapon = super().effect(impact, it, terms, own_rounds), self.weapon(impact, it)
        if weapon is None:
            return effect
        name = item_name(weapon.name)
        effect = replace(effect, weapon=name, name=f"{self.name or impact.origin.spell} ({name})")
        if self.shots and shoots(weapon):
            return replace(effect, amount=self.shots, flags=(*effect.flags, AMMUNITION))
        return effect


class LastingOnWeapon(Lasting, OnWeapon):
    """Its handlers run for attacks with that weapon, given `of_enchantments` as whose."""

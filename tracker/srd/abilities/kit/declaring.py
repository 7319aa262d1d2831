"""Declares a monster's ability, its powers, and what it leaves to the GM."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tracker.rules.casting.usables import Declaration, Usable, as_printed, usable
from tracker.rules.creature.ability_figures import lacks_figures, needs_figures
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.prerequisites import outside_antimagic
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.features import FEATURES, Feature, Has, key_of
from tracker.rules.turns.economy import Cost

Needs = Callable[[Has, Profile], object]


def ability(name: str, help: str, *figures: str, **more: Any) -> Feature:
    """Declare a monster's ability, which is left to the GM without these `figures`."""
    feature = Feature(name, help, kind="ability", **more)
    needs_figures(feature, *figures)
    return feature


def leaves(feature: Feature, when: Needs, what: str) -> None:
    """Declare what is left to the GM of one variety of an ability."""

    @feature.on(LEFT_TO_GM, mine)
    def left(has: Has, it: Profile) -> Iterator[str]:
        if when(has, it):
            yield f"{has.printed}: {what}"


def power(feature: Feature, cost: Cost = Cost.STANDARD) -> Callable[[Declaration], Declaration]:
    """As `usable`. Without its figures it does only what the sheet's line of powers says."""

    def declare(given: Declaration) -> Declaration:
        @usable(feature, cost)
        def powers(has: Has, it: Profile) -> Usable | Iterable[Usable]:
            if not lacks_figures(has):
                return given(has, it)
            listed = any(key_of(each.name) == has.key for each in it.powers)
            return [Usable(as_printed)] * listed

        return given

    return declare


def _solid(it: Profile) -> str:
    return "a solid body" if GASEOUS in it.flags else ""


def supernatural(name: str, help: str, *figures: str, **more: Any) -> Feature:
    """Declare an ability that an antimagic field or a gaseous form stops."""
    return ability(name, help, *figures, needs=(outside_antimagic, _solid), **more)


def is_supernatural(name: str) -> bool:
    """Whether an ability of that name is one that an antimagic field stops."""
    return (key := key_of(name)) in FEATURES and outside_antimagic in FEATURES[key].needs

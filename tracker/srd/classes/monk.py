"""The monk's way of fighting without arms or armor."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.prerequisites import armor_up_to, no_shield, not_helpless, not_pinned
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine
from tracker.rules.features import Feature, Has
from tracker.srd.feats.weapon_training import IMPROVED_UNARMED_STRIKE

AC_BONUS = Feature(
    "monk's AC bonus",
    "Adds its Wisdom bonus to AC, and 1 for every five levels, while unarmored and free to move.",
    kind="class feature",
    needs=(armor_up_to("none"), no_shield, not_helpless, not_pinned),
)


@AC_BONUS.on(OWN_MODIFIERS, mine)
def _unarmored(has: Has, monk: Profile) -> Iterator[Modifier]:
    yield Modifier(max(0, monk.modifier("wis")), "monk's Wisdom", stat="ac")
    yield Modifier(monk.classes.get("monk", 0) // 5, "monk's level", stat="ac")


gains("monk", 1, IMPROVED_UNARMED_STRIKE, AC_BONUS)

"""What a feature can need, for `Feature.needs`. Each says what a creature lacks, if anything."""

from collections.abc import Callable

from tracker.model.sheet import Ability
from tracker.rules.creature.profile import ABILITY_NAMES, Profile

Need = Callable[[Profile], str]
_WEIGHTS = ("none", "light", "medium", "heavy")
ANTIMAGIC = "antimagic"
"""The flag of a creature that is inside such a field."""


def score(ability: Ability, least: int) -> Need:
    """A creature whose sheet never met it has the feat as a bonus, and keeps it."""

    def lacks(it: Profile) -> str:
        lost = (it.changed_score(ability) or 0) < least <= (it.at_rest.changed_score(ability) or 0)
        return f"{ABILITY_NAMES[ability]} {least}" if lost else ""

    return lacks


def armor_up_to(weight: str) -> Need:
    """`none`, `light` or `medium`."""
    allowed = _WEIGHTS[: _WEIGHTS.index(weight) + 1]
    words = "no armor" if weight == "none" else f"{weight} armor at most"
    return lambda it: "" if it.armor in allowed else words


def outside_antimagic(it: Profile) -> str:
    return "to be out of the antimagic field" if ANTIMAGIC in it.flags else ""


def no_shield(it: Profile) -> str:
    return "no shield" if it.shield else ""


def not_helpless(it: Profile) -> str:
    return "freedom to move" if it.helpless else ""


def not_pinned(it: Profile) -> str:
    return "freedom to move" if it.is_("pinned") else ""

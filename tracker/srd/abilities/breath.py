"""Breath weapons."""

from tracker.rules.casting.usables import Usable, as_printed, usable
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Feature, Has

BREATH_WEAPON = Feature(
    "Breath weapon",
    "Deals its printed damage in its printed area, then recharges.",
    kind="ability",
    also=("breath",),
)


@usable(BREATH_WEAPON)
def _breathe(has: Has, it: Profile) -> Usable:
    return Usable(as_printed, aimed="creatures")

"""A barbarian's rage."""

from tracker.engine.fight import Fight
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.presets import grant
from tracker.rules.turns.economy import Cost

RAGE = Feature("Rage", "+4 Strength and Constitution, then fatigue.", kind="class feature")


def _fly_into_a_rage(fight: Fight, use: Use) -> None:
    grant(fight, use.user, "rage")


@usable(RAGE, Cost.FREE)
def _rage(has: Has, it: Profile) -> Usable:
    return Usable(_fly_into_a_rage, per_day=has.per_day or 1)

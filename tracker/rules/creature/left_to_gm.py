"""What a creature has that the tracker does not apply, or applies only in part."""

from collections.abc import Iterable

from tracker.engine.hook import Hook, joined
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_kinds import Property, properties_of
from tracker.rules.features import Has, key_of

LEFT_TO_GM: Hook[[Profile], Iterable[str]] = Hook()
"""Whatever else it has that bears on a fight and is not applied, by name."""


def everything_had(it: Profile) -> list[Has]:
    """Its features, usable or not, then its weapons' properties."""
    properties = (has for weapon in it.weapons for has in properties_of(weapon))
    own = (has for has in it.features if not isinstance(has.feature, Property))
    return [*own, *it.lapsed, *dict.fromkeys(properties)]


def is_ignored(it: Profile, has: Has) -> bool:
    """A power whose damage is printed is applied, whether or not its name is known."""
    if any(power.damage and key_of(power.name) == has.key for power in it.powers):
        return False
    return has.feature is None or has.feature.standing == "left"


def not_applied(it: Profile) -> list[str]:
    """Each as it is printed. One that is partly applied is followed by what is left to do."""
    found = []
    for has in everything_had(it):
        if is_ignored(it, has):
            found.append(has.printed)
        elif has.feature and has.feature.left:
            found.append(f"{has.printed}: {has.feature.left}")
    return list(dict.fromkeys([*found, *sorted(joined(LEFT_TO_GM(it)))]))

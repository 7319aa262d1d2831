"""Which weapons have to be drawn, and what must be dropped for them."""

from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import is_held, weapon_named


def is_stowed(it: Profile, weapon: str) -> bool:
    """A dagger in the hand is ready to throw as well."""
    in_hand = item_name(weapon) in map(item_name, it.creature.holding)
    return is_held(weapon_named(it, weapon)) and not in_hand


def to_drop(it: Profile, weapons: tuple[str, ...]) -> list[str]:
    """What it must let go of to have the hands for these weapons."""
    hands = sum(1 + (weapon_named(it, name).grip == "two-handed") for name in weapons)
    others = [name for name in it.creature.holding if name not in weapons]
    return others[max(0, 2 - hands) :]

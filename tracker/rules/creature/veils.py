"""Keeping the names of a foe's magic, and of secret effects, out of what a hero's player reads."""

from tracker.engine.wording import Secret
from tracker.model.creature import PARTY
from tracker.rules.creature.profile import Profile


def may_be_told(it: Profile, reason: str) -> bool:
    """Whether players may read why something happened to a creature, or failed to."""
    unknown = [each for each in it.effects if each.veiled or each.secret]
    names = [each.name for each in unknown]
    names += (each.origin.spell.name for each in unknown if each.origin)
    return it.creature.side == PARTY and not any(name.lower() in reason.lower() for name in names)


def told_why(it: Profile, reason: str) -> Secret:
    """A reason to end a line of the log with, which players read only if they may."""
    return Secret(f": {reason}", f": {reason}" * may_be_told(it, reason))

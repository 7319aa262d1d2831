"""Lets a rule find a creature of the bestiary, which lies above the rules."""

from tracker.engine.hook import Hook
from tracker.model.sheet import Sheet

NAMED: Hook[[str], Sheet | None] = Hook()


def creature_named(name: str) -> Sheet | None:
    """A shipped creature, or one such as `fiendish wolf` or `shambling mound 11 HD`."""
    return next(filter(None, NAMED(name)), None)

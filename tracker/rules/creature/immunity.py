"""What a creature is immune to, by its stat block and by its features."""

from functools import lru_cache
from itertools import pairwise

from tracker.rules.creature.profile import Profile
from tracker.rules.features import key_of

_BRINGS = {
    "paralyzed": ("paralysis",),
    "blinded": ("blindness",),
    "deafened": ("deafness",),
    "stunned": ("stun",),
    "fatigued": ("fatigue",),
    "exhausted": ("fatigue",),
    "petrified": ("petrification",),
    "confused": ("confusion", "mind"),
    "fascinated": ("mind",),
    **dict.fromkeys(("shaken", "frightened", "panicked", "cowering"), ("fear", "mind")),
}
_ONLY_ALONE = ("magic", "spell", "spells")
"""`magic sleep` and `sleep spells` name one kind of magic, and not all of it."""
_SAME_AS = {"stunning": "stun", "mindaffecting": "mind", "paralyzation": "paralysis"}


def immune_to(*kinds: str) -> tuple[str, ...]:
    """The flags with which a feature or an effect gives immunity to some kinds of threat."""
    return tuple(f"immune to {kind}" for kind in kinds)


def kinds_of(condition: str) -> tuple[str, ...]:
    """What a threat that brings a condition counts as, for immunities and bonuses on saves."""
    return _BRINGS.get(condition, ())


@lru_cache(maxsize=1024)
def _read_immunities(printed: tuple[str, ...]) -> frozenset[str]:
    """Each word and pair of words, plural or not: `critical hits` names the kind `critical`."""
    found: set[str] = set()
    for text in printed:
        words = [_SAME_AS.get(word, word) for word in key_of(text).split()]
        single = (word for word in words if word not in _ONLY_ALONE)
        found.update(single, map(" ".join, pairwise(words)), [" ".join(words)])
    return frozenset(found | {each.removesuffix("s") for each in found})


def immunity(it: Profile, *kinds: str) -> str:
    """The first of these kinds of threat that it is immune to, if any."""
    printed = _read_immunities(it.immunities)
    return next((kind for kind in kinds if kind in printed or f"immune to {kind}" in it.flags), "")

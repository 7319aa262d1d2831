"""What a creature's kind and its stat block make it immune to."""

from tracker.rules.creature.profile import Profile

INCORPOREAL_CHANCE = 50
REACHES_INCORPOREAL = frozenset({"force", "ghost touch", "positive", "negative"})

_BODILY = ("poison", "sleep", "paralysis", "stun", "critical")
_LIFELESS = (*_BODILY, "mind", "disease", "death", "fatigue", "ability drain", "energy drain")
_BY_TYPE: dict[str, tuple[str, ...]] = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "ability damage"),
    "ooze": (*_BODILY, "mind", "flanking"),
    "plant": (*_BODILY, "mind"),
    "elemental": (*_BODILY, "flanking"),
    "dragon": ("sleep", "paralysis"),
}
_SWARM = ("critical", "flanking")
_BRINGS = {
    "paralyzed": ("paralysis",),
    "stunned": ("stun",),
    "fatigued": ("fatigue",),
    "exhausted": ("fatigue",),
    "petrified": ("petrification",),
    "confused": ("confusion", "mind"),
    "fascinated": ("mind",),
    **dict.fromkeys(("shaken", "frightened", "panicked", "cowering"), ("fear", "mind")),
}


def kinds_of(condition: str) -> tuple[str, ...]:
    """What a threat that brings a condition counts as, for immunities and bonuses on saves."""
    return _BRINGS.get(condition, ())


def immunity(it: Profile, *kinds: str) -> str:
    """The first of these kinds of threat that it is immune to, if any."""
    known = (*it.sheet.immunities, *_BY_TYPE.get(it.sheet.type, ()), *(_SWARM if it.swarm else ()))
    return next((kind for kind in kinds if any(f" {kind}" in f" {each}" for each in known)), "")

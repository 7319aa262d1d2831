"""The names of the defences that a sheet holds as numbers, which the rules of harm apply."""

from tracker.rules.features import Feature
from tracker.rules.harm.damage import ENERGIES

_THREATS = (
    *ENERGIES,
    *("poison", "disease", "paralysis", "sleep", "stun", "stunning", "critical", "fear", "mind"),
    *("petrification", "energy drain", "ability damage", "ability drain", "flanking", "magic"),
    "phantasms",
)


def _spelled(kinds: tuple[str, ...], *patterns: str) -> tuple[str, ...]:
    return tuple(pattern.format(kind) for pattern in patterns for kind in kinds)


def _defence(name: str, help: str, *also: str) -> None:
    Feature(name, help, kind="ability", also=also, open_ended=True, standing="included")


_defence("Damage reduction", "Comes off each blow of a weapon that does not overcome it.", "DR")
_defence("Spell resistance", "A caster level check must meet it.", "SR")
_defence("Fast healing", "Heals as its turn begins.")
_defence("Regeneration", "Most damage is nonlethal to it, and heals as its turn begins.")
_defence(
    "Immunity to an energy or a threat",
    "Immunity to magic stops whatever allows spell resistance.",
    *_spelled(_THREATS, "immunity to {}", "immune to {}", "{} immunity"),
)
_defence(
    "Resistance to energy",
    "Comes off each hit of that energy.",
    *_spelled(ENERGIES, "resistance to {}", "resist {}", "{} resistance"),
)
_defence(
    "Vulnerability to energy",
    "That energy deals it half as much again.",
    *_spelled(ENERGIES, "vulnerability to {}", "vulnerable to {}", "{} vulnerability"),
)

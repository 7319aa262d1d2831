"""Abilities that a sheet's printed numbers already hold, such as damage reduction."""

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


for _name, _help in {
    "Augmented critical": "Its attack line has the wider threat and the higher multiplier.",
    "Fists of thunder and lightning": "Each slam has its energy and its save.",
    "Freezing bite": "Its bite has the cold damage.",
    "Improved natural weapon": "Its attack line has the larger dice.",
    "Oversized weapon": "Its attack line has the larger weapon, at no penalty.",
    "Resilient": "Its saves have the bonus.",
    "Superior two-weapon fighting": "Its full attack has both weapons, at no penalty.",
    "Unearthly grace": "Its Charisma is in its saves and its AC.",
    "Fiery bite": "Its bite’s fire is in its attack line.",
    "Flaming hooves": "Its hooves’ fire is in its attack line.",
    "Vorpal sword": "The sword is in its attack line.",
}.items():
    Feature(_name, _help, kind="ability", standing="included")

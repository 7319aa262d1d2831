"""Which feats and special qualities the tracker applies, so that the GM knows what is left."""

import re
from typing import Literal

from tracker.rules.creature.profile import plain_name

Standing = Literal["applied", "included", "not applied"]


def _names(text: str) -> frozenset[str]:
    return frozenset(name.strip() for name in text.split(","))


APPLIED = _names(
    """attach, breath weapon, cleave, combat casting, combat expertise, combat reflexes, constrict,
    construct traits, damage reduction, dodge, dr, elemental traits, empower spell, energy drain,
    enlarge spell, evasion, extend spell, fast healing, grab, great cleave, greater rage,
    greater spell focus, greater spell penetration, greater two-weapon fighting, heighten spell,
    improved bull rush, improved disarm, improved evasion, improved feint, improved grab,
    improved grapple, improved overrun, improved sunder, improved trip,
    improved two-weapon fighting, improved uncanny dodge, improved unarmed strike, incorporeal,
    incorporeal traits, maximize spell, mighty rage, mobility, ooze traits, paralysis,
    plant traits, point blank shot, poison, power attack, precise shot, quick draw, rage,
    rapid shot, regeneration, run, see invisibility, single actions only, sneak attack,
    spell focus, spell penetration, spell resistance, spirited charge, spring attack, sr,
    stability, swarm traits, tireless rage, trap sense, trip, true seeing, two-weapon fighting,
    uncanny dodge, undead traits, widen spell"""
)
INCLUDED = _names(
    """ability focus, acrobatic, agile, alertness, animal affinity, athletic, deceitful,
    deft hands, diligent, epic prowess, epic toughness, epic weapon focus, fast movement,
    great fortitude, greater weapon focus, greater weapon specialization, improved critical,
    improved initiative, improved natural armor, improved natural attack, improved toughness,
    investigator, iron will, lightning reflexes, magical aptitude, multiattack,
    multiweapon fighting, negotiator, nimble fingers, persuasive, self-sufficient, skill focus,
    stealthy, toughness, weapon finesse, weapon focus, weapon specialization"""
)
"""They are part of a stat block's printed numbers."""

_DEFENCE = re.compile(
    r"(?:immun\w+|resist\w*|vulnerab\w+)(?: to)? "
    r"(?:acid|cold|electricity|fire|sonic|poison|paralysis|sleep|stun|critical|fear|mind)"
)


def standing_of(name: str) -> Standing:
    """For a feat or a quality as it is printed, such as `Weapon Focus (axe)`."""
    plain = plain_name(name)
    if plain in APPLIED or _DEFENCE.match(plain):
        return "applied"
    return "included" if plain in INCLUDED or "proficiency" in plain else "not applied"

"""Feats that add to skills."""

from collections.abc import Callable

from tracker.model.breakdown import Modifier
from tracker.rules.features import Feature, Has

_SKILL_PAIRS = {
    "Acrobatic": "Jump and Tumble",
    "Agile": "Balance and Escape Artist",
    "Alertness": "Listen and Spot",
    "Animal Affinity": "Handle Animal and Ride",
    "Athletic": "Climb and Swim",
    "Deceitful": "Disguise and Forgery",
    "Deft Hands": "Sleight of Hand and Use Rope",
    "Diligent": "Appraise and Decipher Script",
    "Investigator": "Gather Information and Search",
    "Magical Aptitude": "Spellcraft and Use Magic Device",
    "Negotiator": "Diplomacy and Sense Motive",
    "Nimble Fingers": "Disable Device and Open Lock",
    "Persuasive": "Bluff and Intimidate",
    "Self-Sufficient": "Heal and Survival",
    "Stealthy": "Hide and Move Silently",
}


def _both(skills: str) -> Callable[[Has], list[Modifier]]:
    return lambda has: [Modifier(2, stat=skill) for skill in skills.lower().split(" and ")]


for _name, _skills in _SKILL_PAIRS.items():
    Feature(_name, f"+2 on {_skills}.", kind="feat", standing="included", modifiers=_both(_skills))

Feature(
    "Skill Focus",
    "+3 on one skill.",
    kind="feat",
    standing="included",
    modifiers=lambda has: [Modifier(3, stat=has.choice)] if has.choice else [],
)

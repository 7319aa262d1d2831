"""Feats whose whole effect is already in a stat block's printed numbers."""

from tracker.rules.features import Feature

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
_OTHERS = {
    "Ability Focus": "+2 to the DC of one special attack.",
    "Epic Prowess": "+1 on attacks.",
    "Improved Natural Armor": "+1 natural armor.",
    "Skill Focus": "+3 on one skill.",
}

for _name, _help in ({k: f"+2 on {v}." for k, v in _SKILL_PAIRS.items()} | _OTHERS).items():
    Feature(_name, _help, kind="feat", standing="included")

Feature(
    "Weapon Proficiency",
    "No penalty for a kind of weapon, armor or shield.",
    kind="feat",
    also=(
        *(f"{kind} Weapon Proficiency" for kind in ("Simple", "Martial", "Exotic")),
        *(f"{kind} Proficiency" for kind in ("Armor", "Shield", "Tower Shield")),
        *(f"{kind} Armor Proficiency" for kind in ("Light", "Medium", "Heavy")),
    ),
    standing="included",
)

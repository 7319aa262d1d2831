"""Feats that are already in a stat block's printed numbers, or that do nothing in a fight."""

from tracker.rules.features import Feature

_OTHERS = {
    "Ability Focus": "+2 to the DC of one special attack.",
    "Epic Prowess": "+1 on attacks.",
    "Improved Natural Armor": "+1 natural armor.",
}

for _name, _help in _OTHERS.items():
    Feature(_name, _help, kind="feat", standing="included")

_CRAFTS = (
    *(f"Craft {what}" for what in ("Magic Arms and Armor", "Rod", "Staff", "Wand", "Construct")),
    *("Craft Wondrous Item", "Brew Potion", "Forge Ring", "Scribe Scroll", "Item Creation Feat"),
)
_PEACEFUL = {
    **dict.fromkeys(_CRAFTS, "Makes magic items between adventures."),
    "Improved Familiar": "A wider choice of familiar.",
    "Leadership": "A cohort and followers, who are added like anyone else.",
    "Track": "Follows tracks with Survival.",
}
for _name, _help in _PEACEFUL.items():
    Feature(_name, _help, kind="feat", standing="no bearing")

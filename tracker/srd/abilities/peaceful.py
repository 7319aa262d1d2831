"""Abilities that do nothing in a fight, and those that printed numbers already hold."""

from tracker.rules.features import Feature

_BEASTS = ("bear", "boar", "rat", "tiger", "wolf", "lycanthropic")

for _name, _help, *_also in (
    ("Telepathy", "It speaks from mind to mind."),
    ("Tongues", "It speaks every language."),
    ("Animal empathy", "It gets on with its own beasts.", *(f"{x} empathy" for x in _BEASTS)),
    ("Sound imitation", "It copies voices and noises."),
    ("Detect gems", "It finds gems by concentrating."),
    ("Nondetection", "It is hard to find by scrying."),
    ("Tree dependent", "It dies within hours if it strays far from its oak."),
    ("Dream haunting", "It drains a sleeper over a whole night."),
    ("Elemental endurance", "It lasts two days on an elemental plane."),
    ("Howl", "An hour of hearing it costs Wisdom."),
    ("Aura of evil", "It shows strongly to whatever detects evil."),
    ("Rejuvenation", "It may come back some days after it is destroyed."),
    ("Dominated creature", "It travels with a thrall, which is added as any other creature is."),
):
    Feature(_name, _help, kind="ability", also=tuple(_also), standing="no bearing")

for _name, _help in (
    ("Unearthly grace", "Its Charisma is in its saves and its AC."),
    ("Fiery bite", "Its bite’s fire is in its attack line."),
    ("Flaming hooves", "Its hooves’ fire is in its attack line."),
    ("Vorpal sword", "The sword is in its attack line."),
    ("Manifestation", "Its figures are those of a ghost that has manifested."),
):
    Feature(_name, _help, kind="ability", standing="included")

"""Abilities that do nothing in a fight."""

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
    ("Electricity sense", "Notices discharges nearby."),
    ("Find master", "Knows the way to its amulet."),
    ("Find target", "Finds what it is sent for."),
    ("Guarded thoughts", "Its mind cannot be read."),
    ("Implant", "Lays eggs in the paralyzed, which hatch weeks later."),
    ("Improved tracking", "Tracks with Spot."),
    ("Mimicry", "Imitates the calls of animals."),
    ("Speak with sharks", "Passes simple ideas to sharks."),
    ("Make whole", "Three of them mend an object."),
):
    Feature(_name, _help, kind="ability", also=tuple(_also), standing="no bearing")

"""A wizard's specialty."""

from tracker.rules.casting.daily_slots import SPECIALTY
from tracker.rules.creature.effects import bonus
from tracker.srd.classes.gifts import class_feature

class_feature(
    "Specialist",
    "One more slot of each level, for the school that is named, as in specialist (evocation).",
    open_ended=True,
    modifiers=lambda has: [bonus(SPECIALTY, 1), bonus(f"{SPECIALTY} {has.choice[:4]}", 1)],
)

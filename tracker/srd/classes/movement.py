"""Fast movement, which the barbarian and the monk have in different ways."""

from tracker.model.breakdown import Modifier
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.prerequisites import armor_up_to
from tracker.rules.features import Feature

FAST_MOVEMENT = Feature(
    "fast movement",
    "+10 ft of land speed, except in heavy armor.",
    kind="class feature",
    needs=(armor_up_to("medium"),),
    modifiers=lambda has: [Modifier(10, stat="land speed")],
)
MONKS_SPEED = Feature(
    "monk's speed",
    "An enhancement bonus to land speed while it wears no armor.",
    kind="class feature",
    needs=(armor_up_to("none"),),
    modifiers=lambda has: [Modifier(has.amount, type="enhancement", stat="land speed")],
)

gains("barbarian", 1, FAST_MOVEMENT)
gains("monk", 3, lambda level: f"{MONKS_SPEED} +{level // 3 * 10} ft")

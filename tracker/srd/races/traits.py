"""The traits of the races that no printed number holds. A creature has them by its subtype."""

from tracker.rules.creature.armor import UNBURDENED
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.immunity import immune_to
from tracker.rules.features import Feature

Feature(
    "Dwarf traits",
    "+4 dodge AC against giants, +1 to hit orcs and goblinoids, +2 on saves against poison and "
    "spells, stability, and full speed in armor.",
    kind="racial trait",
    flags=(UNBURDENED,),
    grants=("stability",),
    modifiers=lambda _: [
        bonus("ac against giant", 4, "dodge"),
        *(bonus(f"attack against {kind}", 1, "racial") for kind in ("orc", "goblinoid")),
        *(bonus(f"saves against {kind}", 2, "racial") for kind in ("poison", "spells")),
    ],
)
Feature(
    "Elf traits",
    "Immune to magic sleep, and +2 on saves against enchantments.",
    kind="racial trait",
    flags=immune_to("sleep"),
    modifiers=lambda _: [bonus("saves against enchantment", 2, "racial")],
)

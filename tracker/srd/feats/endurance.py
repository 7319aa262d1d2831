"""Endurance and Diehard."""

from tracker.model.breakdown import Modifier
from tracker.rules.creature.profile import FIGHTS_ON
from tracker.rules.features import Feature

ENDURANCE = Feature(
    "Endurance",
    "+4 on checks to keep running, and on saves against suffocation.",
    kind="feat",
    modifiers=lambda has: [
        Modifier(4, stat=stat) for stat in ("stamina", "fort against suffocation")
    ],
)
DIEHARD = Feature(
    "Diehard",
    "Below 0 hit points it is stable and disabled, rather than dying.",
    kind="feat",
    modifiers=lambda has: [Modifier(1, type="grit", stat=FIGHTS_ON)],
)

"""The sample traps."""

from typing import Any

from tracker.model.battlefield import Trap
from tracker.model.dice import read_dice
from tracker.rules.movement.traps import READY_MADE


def _trap(name: str, search: int, disable: int, damage: str, **rest: Any) -> Trap:
    return Trap(name=name, search=search, disable=disable, damage=read_dice(damage), **rest)


_FALL = {"save": "ref", "condition": "prone"}
_SPELL = {"save": "ref", "half": True, "automatic": True}
_TRAPS = {
    "arrow": _trap("Arrow", 20, 20, "1d6", attack=10, multiplier=3, traits=("piercing",)),
    "spear": _trap("Spear", 20, 20, "1d8", attack=12, multiplier=3, traits=("piercing",)),
    "scythe": _trap(
        "Scything blade",
        21,
        20,
        "1d8",
        attack=8,
        multiplier=3,
        traits=("slashing",),
        automatic=True,
    ),
    "swinging block": _trap("Swinging block", 20, 20, "4d6", attack=5, traits=("bludgeoning",)),
    "falling block": _trap("Falling block", 20, 25, "6d6", attack=15, traits=("bludgeoning",)),
    "pit": _trap("Pit", 24, 20, "1d6", dc=20, **_FALL),
    "deep pit": _trap("Deep pit", 20, 20, "4d6", dc=20, **_FALL),
    "flame": _trap("Burning hands", 26, 26, "1d4", dc=11, traits=("fire",), **_SPELL),
    "lightning": _trap("Lightning bolt", 28, 28, "5d6", dc=14, traits=("electricity",), **_SPELL),
    "custom": Trap(name="Trap"),
}
READY_MADE.update(_TRAPS)

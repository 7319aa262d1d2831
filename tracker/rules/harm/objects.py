"""Damage to things: their hardness, and the share of each energy that harms them."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.model.battlefield import Door, DoorMake
from tracker.rules.harm.damage import Damage

_SHARES = {"electricity": 2, "fire": 2, "cold": 4}
"""What an object's damage from an energy is divided by."""


class Sturdy(NamedTuple):
    """What it takes to destroy a thing, or each 5-ft section of a wall."""

    hp: int
    hardness: int = 0
    break_dc: int = 0
    """Of the Strength check that bursts it, if one can."""
    ac: int = 0
    """With none, every blow lands."""
    weak_to: str = ""
    """An energy that does it full damage, where an object would take less."""

    def takes(self, blow: Sequence[Damage]) -> int:
        """The hit points that a blow costs it. Adamantine ignores a hardness below 20."""
        cuts = self.hardness < 20 and any("adamantine" in each.traits for each in blow)
        return max(0, sum(map(self._share, blow)) - self.hardness * (not cuts))

    def _share(self, part: Damage) -> int:
        if part.nonlethal or {"negative", "positive"}.intersection(part.traits):
            return 0
        if self.ac or self.weak_to in part.traits:
            return part.amount
        return part.amount // max((_SHARES.get(each, 1) for each in part.traits), default=1)


DOORS: dict[DoorMake, Sturdy] = {
    "simple": Sturdy(10, 5, 13),
    "good": Sturdy(15, 5, 18),
    "strong": Sturdy(20, 5, 23),
    "barred": Sturdy(20, 5, 25),
    "iron": Sturdy(60, 10, 28),
}


def is_broken(door: Door) -> bool:
    return door.wounds >= DOORS[door.make].hp

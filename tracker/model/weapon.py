"""Weapons and natural attacks, as a stat block prints them."""

from typing import Literal

from tracker.model.dice import Dice
from tracker.model.record import Value

Grip = Literal["light", "one-handed", "two-handed", "natural", "unarmed"]
Save = Literal["fort", "ref", "will"]


class Rider(Value, frozen=True):
    """What a hit brings besides its damage: `1d6 fire`, `poison`, `improved grab`, `trip`."""

    name: str
    """Its words without its dice: `fire`, `poison`, `wisdom drain`."""
    damage: Dice | None = None
    damage_type: str = ""
    """An energy (`fire`), an ability (`con`) or empty."""
    save: Save | None = None
    dc: int | None = None
    condition: str = ""
    rounds: Dice | None = None
    secondary: Dice | None = None
    """A poison's damage a minute later."""
    secondary_type: str = ""


class Weapon(Value, frozen=True):
    """One way to attack. `bonus` and `damage` are as printed: with ability, size and feats."""

    name: str
    """Unique on its sheet."""
    bonus: int = 0
    """For a single attack. A full attack's bonuses are in the sheet's routines."""
    damage: Dice | None = None
    threat: int = 20
    multiplier: int = 2
    ranged: bool = False
    touch: bool = False
    automatic: bool = False
    """Hits without a roll, like a swarm."""
    grip: Grip = "one-handed"
    secondary: bool = False
    """Adds half Strength: an off-hand weapon or a secondary natural attack."""
    reach: Literal["natural", "long", "both"] = "natural"
    further: int = 0
    """Feet that it reaches beyond its wielder's natural reach, like a dragon's bite."""
    increment: int = 0
    """The range increment in feet, or 0 where it is not known."""
    thrown: bool = False
    trips: bool = False
    nonlethal: bool = False
    enhancement: int = 0
    traits: tuple[str, ...] = ()
    """What damage reduction asks about: `slashing`, `magic`, `silver`, `good`, or an energy."""
    riders: tuple[Rider, ...] = ()
    properties: tuple[str, ...] = ()
    """Those that it has for now, besides the ones in its name: `keen`."""
    lent: int = 0
    """The part of `enhancement` that an effect or its wielder gives it for now."""


class Swing(Value, frozen=True):
    """One attack of a full attack."""

    weapon: str
    bonus: int


Routine = tuple[Swing, ...]
"""A full attack in order: `2 claws +9 and bite +4` is three swings."""

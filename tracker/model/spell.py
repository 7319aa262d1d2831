"""Spells, and the casting of them."""

from typing import Literal, Self

from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown
from tracker.model.record import Id, Record, Value
from tracker.model.sheet import Sheet

Shape = Literal["burst", "spread", "cone", "line"]
Way = Literal["spell", "spell-like", "scroll", "trigger", "potion", "item"]
"""How a spell is cast. A `trigger` is a wand or a staff, and an `item` any other that is used."""


class Spell(Record, frozen=True, kw_only=True):
    """A spell's figures, worded as a spell list words them. Any but the name may be empty."""

    id: Id = ""
    name: str
    level: str = ""
    """`3`, or by class: `Sorcerer/Wizard 3, Fire 3`."""
    school: str = ""
    time: str = ""
    components: str = ""
    range: str = ""
    area: str = ""
    targets: str = ""
    duration: str = ""
    save: str = ""
    resistance: str = ""
    attack: str = ""
    """`ranged touch` or `melee touch`."""
    missiles: str = ""
    """How many rays or missiles, each of which deals the damage."""
    damage: str = ""
    effect: str = ""
    """Conditions and modifiers. A formula in braces is worked out as the spell is cast."""
    saved: str = ""
    """The damage or effect that a successful save still leaves."""
    variants: str = ""
    """Another damage or effect for some targets: `undead: 2d6; 4 HD: stunned; foes: -1 attack`."""
    affects: str = ""
    traits: str = ""
    summons: str = ""
    notes: str = ""

    def __str__(self) -> str:
        return self.name


class Recipe(Value, frozen=True):
    """A spell with everything that one casting does to it."""

    spell: Spell
    added: tuple[str, ...] = ()
    """The metamagic that a ritual adds."""
    prepared: tuple[str, ...] = ()
    """The metamagic that the slot pays for."""
    heighten: int = 0
    """The level that it is raised to."""
    focus: int = 0
    penetration: int = 0
    dc: int | None = None
    """A printed DC or caster level, which is used as it is."""
    caster_level: int | None = None
    choice: str = ""
    """What the spell lets its caster pick."""
    source: str = ""
    """The class, the item or `spell-like`. Left empty, it is the first that has the spell."""
    way: Way = "spell"
    instead: str = ""
    """The prepared spell that is given up for it."""


class Origin(Value, frozen=True):
    """One casting, or one use of an ability, an item or a trap, with its maker's numbers fixed.

    What is no spell still has its name and any figures in `spell`.
    """

    spell: Spell
    caster: Id = ""
    level: int = 0
    caster_level: int = 1
    metamagic: tuple[str, ...] = ()
    dc: Breakdown = Breakdown()
    penetration: Breakdown = Breakdown()
    choice: str = ""
    kind: Literal["spell", "ability", "item", "trap"] = "spell"
    id: Id = ""
    """Shared by the effects and zones that end with it. What is over at once has none."""

    @classmethod
    def named(cls, name: str, caster: Id = "", dc: Breakdown | None = None, **figures: str) -> Self:
        """An ability's, with figures such as `save="Will negates"` and `traits="fear"`."""
        return cls(Spell(name=name, **figures), caster, dc=dc or Breakdown(), kind="ability")


class Aim(Value, frozen=True):
    """Where a spell goes."""

    targets: tuple[Id, ...] = ()
    point: tuple[float, float] | None = None
    """The corner that a burst starts at, or what a cone or a line points to."""
    origin: Square | None = None
    """The corner that a cone or a line starts at, if not the caster's, or that a wall does."""
    source: Id = ""
    """The creature that they start from, when nobody casts them."""
    summon: Sheet | None = None
    """The creature that is called, or whose form is taken."""
    count: int = 1
    rectangles: tuple[tuple[Square, Square], ...] = ()
    """Each by two opposite squares: a shapeable area's parts, or another's clearings."""


class Caster(Record, frozen=True, kw_only=True):
    """What the GM has entered of a creature's spellcasting."""

    of: Id
    slots: tuple[int, ...] = ()
    """For each spell level from 0. With none, slots are not tracked."""
    used: tuple[int, ...] = ()
    plans: tuple[Recipe, ...] = ()
    intended: Recipe | None = None
    """The ritual that it begins on its next turn."""

    def about(self) -> tuple[Id, ...]:
        return (self.of,)


class Casting(Record, frozen=True, kw_only=True):
    """A spell that is being cast or, with no rounds left, one that waits to be aimed."""

    of: Id
    recipe: Recipe
    ritual: bool = False
    rounds: int = 1
    left: int = 1
    aim: Aim = Aim()
    """Where it will go, if the GM has said so already."""

    def pictures(self) -> tuple[str, ...]:
        return self.aim.summon.pictures() if self.aim.summon else ()

    def about(self) -> tuple[Id, ...]:
        return (self.of,)

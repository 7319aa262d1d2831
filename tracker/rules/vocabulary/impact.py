"""One use of a spell, an ability, an item or a trap, as its steps see it."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.squares import Square
from tracker.model.creature import PARTY
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.vocabulary.figures import Duration, Traits, duration_of, traits_of
from tracker.rules.vocabulary.formula import formula_amount
from tracker.rules.vocabulary.metamagic import boosted, is_rolled, multiple_of

if TYPE_CHECKING:
    from tracker.rules.vocabulary.steps import Step

Formula = str | int | Callable[[Origin], Dice | int]
"""`1d8 + 1/level (max 5)`, a number, or a function where no formula will do."""


def dice_of(formula: Formula, origin: Origin) -> Dice:
    if isinstance(formula, str):
        return formula_amount(formula, origin.caster_level).dice
    amount = formula if isinstance(formula, int) else formula(origin)
    return amount if isinstance(amount, Dice) else Dice(flat=amount)


@dataclass(eq=False, repr=False)
class Impact:
    """Run a step with `step.apply(Impact(fight, origin), ids)`."""

    fight: Fight
    origin: Origin
    rounds: int | None = None
    """How long whatever it leaves lasts. None is until something ends it."""
    _: KW_ONLY
    aim: Aim = field(default_factory=Aim)
    squares: frozenset[Square] = frozenset()
    """Its area, if it has one."""
    centre: Square | None = None
    cover_from: Square | None = None
    area: bool = False
    zone: Id = ""
    """The zone that is acting."""
    new_zones: list[Id] = field(default_factory=list)
    """Auras and walls that it has made, which have yet to meet those inside."""
    repeated: bool = False
    """It is a further use of an earlier casting."""
    times: int = 1
    """The missiles that hit, or 2 for a critical hit."""
    extras: tuple[tuple[str, Dice], ...] = ()
    """Named dice that join its damage, such as a sneak attack's."""
    willing: set[Id] = field(default_factory=set)
    """Those who make no save."""
    immune: set[Id] = field(default_factory=set)
    """Those whom only its damage meets, in case it heals them."""
    dealt: bool = False
    """A save has already settled the damage."""
    average: bool = False
    """Nothing is rolled: dice give their average."""
    step: "Step | None" = None
    """All that it does, once it is taking effect."""
    breached: bool = False
    """It may have broken a barrier."""
    rolled: dict[object, int] = field(default_factory=dict)
    given: Counter[tuple[Id, str]] = field(default_factory=Counter)
    """How many effects of each name it has put on each creature."""

    @property
    def traits(self) -> Traits:
        return traits_of(self.origin.spell)

    @property
    def square(self) -> Square | None:
        """The one that it is aimed at, if any."""
        point = self.aim.point
        return Square(int(point[0]), int(point[1])) if point else None

    @property
    def reached(self) -> Collection[Square]:
        """Its area, or else the square that it is aimed at."""
        return self.squares or ([self.square] if self.square else [])

    @property
    def roller(self) -> Id:
        """The caster, or the GM for what has none or has outlasted it."""
        return self.origin.caster if self.fight.exists(self.origin.caster) else ""

    @property
    def caster(self) -> Profile | None:
        return profile(self.fight, self.roller) if self.roller else None

    @property
    def present(self) -> Profile | None:
        """The caster, unless it has left the map, as it may have while its spell lasts."""
        caster = self.caster
        return caster if caster and caster.creature.at else None

    @property
    def veiled(self) -> bool:
        """It has a caster who is not one of the party, so players are not told what it is."""
        caster = self.caster
        return bool(self.origin.caster) and (caster is None or caster.creature.side != PARTY)

    def is_foe(self, it: Profile) -> bool:
        caster = self.caster
        return caster is not None and hostile(self.fight, caster.creature, it.creature)

    def roll(self, dice: Dice, purpose: str) -> int:
        """Roll afresh, with its metamagic, and log the working for the GM."""
        fight, origin = self.fight, self.origin
        if self.average:
            return dice.average
        asked = is_rolled(origin, dice)
        rolled = fight.roll(Ask(self.roller, purpose, dice)).total if asked else dice.flat
        working = boosted(origin, dice, rolled)
        if dice.count:
            whose = f"{origin.spell}’s".replace("s’s", "s’")
            parts = whose, purpose, working.total
            fight.log("The {} {}: {}.", *parts, secret=True, working=[working])
        return max(0, working.total)

    def amount(self, formula: Formula, purpose: str = "effect") -> int:
        """A formula's value, rolled once however many creatures meet it."""
        if (key := (formula, purpose)) not in self.rolled:
            self.rolled[key] = self.roll(dice_of(formula, self.origin), purpose)
        return self.rolled[key]

    def span(self, duration: Duration | None) -> int | None:
        """A duration in rounds, rolled afresh."""
        if duration is None:
            return None
        dice = duration.dice
        ask = Ask(self.roller, "duration", dice)
        return max(1, dice.average if self.average else self.fight.roll(ask).total) * duration.unit

    def lasting(self, text: str, key: object) -> int:
        """The rounds in `1d4 rounds`, rolled once for each key.

        Metamagic extends them where the spell has no set duration of its own.
        """
        if key not in self.rolled:
            times = multiple_of(self.origin, "duration") if self.traits.vague_duration else 1
            self.rolled[key] = (self.span(duration_of(text, self.origin.caster_level)) or 1) * times
        return self.rolled[key]

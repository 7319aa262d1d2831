"""Metamagic as data: what a feat costs, and which figures of a spell it changes."""

from dataclasses import KW_ONLY, dataclass, field
from math import prod

from tracker.index import Registry
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.spell import Origin
from tracker.rules.features import Feature

METAMAGIC: Registry["Metamagic"] = Registry("metamagic")
"""By the word that a GM types."""
HEIGHTENS = "heightens spells"
"""The flag of a caster that can cast a spell at a higher level than its own."""


@dataclass(eq=False, repr=False)
class Metamagic:
    """Declaring one registers it, and its feat."""

    word: str
    adjective: str
    levels: int
    help: str
    _: KW_ONLY
    times: dict[str, int] = field(default_factory=dict)
    """What it multiplies the `range`, `area` or `duration` by."""
    half_again: bool = False
    highest: bool = False
    """The spell's dice come up at their highest."""
    waives: str = ""
    """The letter of the component that it does without."""
    swift: bool = False

    def __post_init__(self) -> None:
        self.feature = Feature(f"{self.word.title()} Spell", self.help, kind="feat")
        METAMAGIC[self.word] = self


def metamagic_in(words: tuple[str, ...]) -> list[Metamagic]:
    return [METAMAGIC[word] for word in words if word in METAMAGIC]


def multiple_of(origin: Origin, figure: str) -> int:
    return prod(each.times.get(figure, 1) for each in set(metamagic_in(origin.metamagic)))


def _changes(origin: Origin, dice: Dice) -> tuple[bool, bool]:
    """Whether the dice are at their highest, and whether half is added."""
    feats = metamagic_in(origin.metamagic) if dice.count else []
    return any(each.highest for each in feats), any(each.half_again for each in feats)


def is_rolled(origin: Origin, dice: Dice) -> bool:
    highest, half_again = _changes(origin, dice)
    return bool(dice.count) and (half_again or not highest)


def boosted(origin: Origin, dice: Dice, rolled: int) -> Breakdown:
    """What a roll comes to. The added half is of what was rolled, even for a maximized spell."""
    highest, half_again = _changes(origin, dice)
    terms = [Modifier(dice.most, f"{dice}, maximized") if highest else Modifier(rolled, str(dice))]
    if half_again:
        terms.append(Modifier(rolled // 2, f"empowered: half of {rolled}"))
    return Breakdown("Total", tuple(terms))


def mean_of(origin: Origin, dice: Dice) -> float:
    highest, half_again = _changes(origin, dice)
    mean = (dice.least + dice.most) / 2
    return (dice.most if highest else mean) + half_again * mean / 2


def dice_worded(origin: Origin, dice: Dice) -> str:
    highest, half_again = _changes(origin, dice)
    if highest:
        return f"{dice.most} + half of {dice}" if half_again else str(dice.most)
    return f"{f'({dice})' if dice.flat else dice} × 1½" if half_again else str(dice)

"""Dice as the rulebook writes them."""

import re
from collections import Counter

from tracker.errors import Refused
from tracker.model import limits
from tracker.model.record import Value

_TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))")
DASHES = str.maketrans("−–—‑", "----")
"""Turns what print and word processors use for a minus into a hyphen."""


class Dice(Value, frozen=True):
    """`count` dice of `sides` faces, plus a flat number. With no dice it is that number."""

    count: int = 0
    sides: int = 0
    flat: int = 0
    more: tuple[tuple[int, int], ...] = ()
    """The count and sides of further dice in the same roll, as the 2d6 of 1d8+2d6."""

    def __post_init__(self) -> None:
        count = self.least - self.flat if self.more else self.count
        if not 0 <= count <= limits.DICE_IN_A_ROLL:
            raise Refused(f"A roll has at most {limits.DICE_IN_A_ROLL:,} dice, not {count:,}.")
        for count, sides in self.kinds:
            if count < 1 or not 1 <= sides <= limits.DIE_SIDES:
                raise Refused(f"A die has 1 to {limits.DIE_SIDES:,} sides, not {sides:,}.")

    def __str__(self) -> str:
        if not self.count:
            return str(self.flat)
        return self.thrown + (f"{self.flat:+}" if self.flat else "")

    @property
    def kinds(self) -> tuple[tuple[int, int], ...]:
        """The count and sides of each kind of die."""
        return ((self.count, self.sides), *self.more) if self.count else ()

    @property
    def thrown(self) -> str:
        """The dice without the flat number: `1d8+2d6`."""
        return "+".join(f"{count}d{sides}" for count, sides in self.kinds)

    @property
    def least(self) -> int:
        return sum(count for count, _ in self.kinds) + self.flat

    @property
    def most(self) -> int:
        return sum(count * sides for count, sides in self.kinds) + self.flat

    @property
    def average(self) -> int:
        return (self.least + self.most) // 2

    def times(self, times: int) -> "Dice":
        """Rolled that many times over, as for a critical hit."""
        more = tuple((count * times, sides) for count, sides in self.more)
        count = min(self.count * times, limits.DICE_IN_A_ROLL)
        return Dice(count, self.sides, self.flat * times, more)


D20 = Dice(1, 20)
PERCENTILE = Dice(1, 100)


def read_dice(text: str) -> Dice:
    """Read `2d6+3`, `1d8+2d6`, `d20`, `d%` or a plain number."""
    counts, flat = Counter[int](), 0
    for term in re.split(r"(?<=.)(?=[+-])", text.lower().translate(DASHES).replace(" ", "")):
        match = _TERM.fullmatch(term)
        if not match:
            raise Refused(f"“{text}” is not a roll. Write it like 2d6+3.")
        sign, count, sides, number = match.groups()
        if number:
            flat += int(sign + number)
        elif sign == "-":
            raise Refused(f"“{text}” is not a roll: dice can be added, but not taken away.")
        elif count and not int(count):
            raise Refused(f"“{text}” rolls no dice.")
        else:
            counts[100 if sides == "%" else int(sides)] += int(count or 1)
    first, *more = [(count, sides) for sides, count in counts.items()] or [(0, 0)]
    return Dice(*first, flat, tuple(more))

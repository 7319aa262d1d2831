"""What a rule asks of the dice, and where the dice come from."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.breakdown import Breakdown
from tracker.model.dice import D20, Dice
from tracker.model.encounter import Luck
from tracker.model.ongoing import Roll
from tracker.model.record import Id


class BadAnswer(Refused):
    """The answer is at fault rather than the action, so the question stays open."""


class Ask(NamedTuple):
    """A request for dice. The numbers are callables, since the GM may edit while it waits."""

    roller: Id
    """Empty for the GM's own dice, which roll themselves."""
    purpose: str
    dice: Dice = D20
    bonus: Callable[[], Breakdown] = Breakdown
    against: Callable[[], Breakdown] | None = None
    chance: Callable[[Breakdown, Breakdown], float] | None = None
    """Of success, given the bonus and what it is against."""


class Result(Struct, frozen=True):
    faces: tuple[int, ...]
    roll: Roll

    @property
    def natural(self) -> int:
        return sum(self.faces)

    @property
    def added(self) -> int:
        return added_to(self.roll)

    @property
    def total(self) -> int:
        return self.natural + self.added

    @property
    def working(self) -> tuple[Breakdown, ...]:
        return tuple(each for each in (self.roll.bonus, self.roll.against) if each and each.terms)

    def __str__(self) -> str:
        if not self.added:
            return str(self.total)
        return f"{self.natural} {'+' if self.added > 0 else '−'} {abs(self.added)} = {self.total}"


def added_to(roll: Roll) -> int:
    return roll.dice.flat + roll.bonus.total


def checked_face(roll: Roll, number: int, *, total: bool = False) -> int:
    """What the dice showed, given a typed number. Refused when they cannot show it."""
    added = added_to(roll) if total else 0
    dice = replace(roll.dice, flat=added)
    least, most = dice.least, dice.most
    if not least <= number <= most:
        raise BadAnswer(
            f"{number} does not fit the {roll.purpose} roll: {dice} gives {least} to {most}."
        )
    return number - added


@dataclass
class Cup:
    """The dice for one command. It is a copy, so that a refused command uses up nothing."""

    luck: Luck
    queued: deque[int] = field(default_factory=deque)

    def chance(self) -> Random:
        """The next draw of the tracker's own dice."""
        self.luck = replace(self.luck, draws=self.luck.draws + 1)
        return Random(f"{self.luck.seed}:{self.luck.draws}")

    def throw(self, roll: Roll) -> tuple[int, ...]:
        return (checked_face(roll, self.queued.popleft()),) if self.queued else self.own(roll.dice)

    def own(self, dice: Dice) -> tuple[int, ...]:
        chance = self.chance()
        return tuple(chance.randint(1, sides) for count, sides in dice.kinds for _ in range(count))

"""A turn that a creature could take, and an idea for one that has yet to be worked out."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tracker.engine.action import Action
from tracker.grid.squares import Square
from tracker.model.record import Id

COMPELLED = 1e9
"""The score of what fear or a compulsion makes it do."""


class Odds(NamedTuple):
    """Of some attacks."""

    worth: float = 0
    chance: float = 0
    """That the first attack hits."""
    flanking: tuple[Id, ...] = ()
    futile: bool = False
    """Nothing short of a critical hit gets through the foe's defences."""

    @property
    def label(self) -> str:
        return f"{'flanks · ' * bool(self.flanking)}{self.chance:.0%}"


class Plan(NamedTuple):
    score: float
    """What it is expected to be worth, in the units of `worth.might`."""
    steps: tuple[Action, ...]
    words: str
    """As it would follow “then”: `hit Mira with the falchion`."""
    path: tuple[Square, ...] = ()
    """The squares that it moves through, without the one where it stands."""
    target: Id = ""
    label: str = ""
    """For the map: `flanks · 50%`."""
    area: frozenset[Square] = frozenset()
    odds: Odds | None = None
    reckon: Callable[[], Odds] | None = None
    """Works the odds of its attacks out afresh, as after a rage has begun."""

    def after(self, first: "Plan") -> "Plan":
        """With something done before it. The score stays its own."""
        if not first.steps:
            return self
        joint = ", " if " and " in self.words else " and "
        return self._replace(
            steps=(*first.steps, *self.steps),
            words=joint.join(filter(None, (first.words, self.words))),
            path=(*first.path, *self.path),
        )

    @property
    def sentence(self) -> str:
        return self.words[:1].upper() + self.words[1:]


NOTHING = Plan(0, (), "")


class Idea(NamedTuple):
    """It is worked out only if no plan so far beats its hope, which keeps a turn quick."""

    hope: float
    work_out: Callable[[], Iterable[Plan]]

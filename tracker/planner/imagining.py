"""Trying things out on the table, by the real rules, and taking them back."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.reaction import Event
from tracker.engine.rolling import Cup, added_to
from tracker.engine.run import Policy, Run
from tracker.errors import Refused
from tracker.model.dice import D20, PERCENTILE, Dice
from tracker.model.encounter import Luck
from tracker.model.ongoing import Roll
from tracker.model.record import Id
from tracker.rules.movement.flying import Fly
from tracker.rules.movement.moves import Move, Step
from tracker.rules.turns.economy import Cost, pay, spend

_HIGH, _LOW = 17, 3
"""What a d20 shows where nothing says what it needs."""


class WishfulDice(Cup):
    """Each d20 goes one creature's way, and other dice show their mean. The odds of that are kept.

    They owe nothing to the encounter's own dice, so a suggestion cannot see a roll coming.
    """

    def __init__(self, actor: Id) -> None:
        super().__init__(Luck())
        self.actor = actor
        self.odds: dict[Id, float] = {}
        """By roller, the chance that its first d20 goes as wished."""
        self.percent: int | None = None
        """What d% shows, if not its mean."""
        self.rolled_percent = False
        self._edge = 0

    def throw(self, roll: Roll) -> tuple[int, ...]:
        if roll.dice.kinds == PERCENTILE.kinds:
            self.rolled_percent = True
            return (self.percent,) if self.percent else self.own(roll.dice)
        if roll.dice.kinds != D20.kinds:
            return self.own(roll.dice)
        mine, added = roll.roller == self.actor, added_to(roll)
        if roll.against is None:
            if mine:
                self._edge = added
            else:
                self.odds.setdefault(roll.roller, min(1, max(0, 0.5 + (self._edge - added) / 25)))
            return (_HIGH if mine else _LOW,)
        needed = min(20, max(2, roll.against.total - added))
        chance = (21 - needed) / 20 if roll.chance is None else roll.chance
        self.odds.setdefault(roll.roller, chance if mine else 1 - chance)
        return (needed if mine else needed - 1,)

    def own(self, dice: Dice) -> tuple[int, ...]:
        return ((dice.least + dice.most + 1) // 2 - dice.flat,)


class _Daydream(Run):
    watched = False  # A plan goes by what the party sees now.

    def window(self, event: Event) -> None:
        """Nobody reacts."""


@contextmanager
def imagining(fight: Fight, actor: Id) -> Iterator[WishfulDice]:
    """Inside it rules may write, roll and log. None of that outlasts it."""
    real, mark, dice = getattr(fight, "run", None), fight.mark(), WishfulDice(actor)
    fight.run = _Daydream(fight, (), dice, Policy())
    try:
        yield dice
    finally:
        fight.roll_back(mark)
        if real:
            fight.run = real
        else:
            del fight.run


def is_allowed(fight: Fight, action: Action) -> bool:
    try:
        return not any(action.objections(fight))
    except Refused:
        return False


def suppose(fight: Fight, *actions: Action) -> None:
    """While imagining, take some actions as done. A move skips the squares on the way."""
    for action in actions:
        if isinstance(action, Step):
            fight.update(action.actor, at=action.square)
            spend(fight, action.actor, stepped=True)
        elif isinstance(action, Move | Fly) and action.squares:
            pay(fight, action.actor, Cost.MOVE)
            spend(fight, action.actor, feet=5 * len(action.squares))
            height = getattr(action, "height", fight.creature(action.actor).height)
            fight.update(action.actor, at=action.squares[-1], height=height)
        else:
            action.perform(fight)


def are_allowed(fight: Fight, actor: Id, actions: tuple[Action, ...]) -> bool:
    """Whether the rules object to none of them, each in its turn."""
    with imagining(fight, actor):
        for number, action in enumerate(actions, 1):
            if not is_allowed(fight, action):
                return False
            if number < len(actions):
                suppose(fight, action)
    return True

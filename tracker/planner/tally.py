"""What many rehearsed fights come to: shares and means, each with its margin of error."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.model.stakes import Prize
from tracker.planner.rehearsing import Ending, heroes_of
from tracker.rules.casting.cast_spell import title_of
from tracker.rules.casting.casters import caster_record
from tracker.rules.casting.concentration import casting_of
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.naming import unnumbered
from tracker.rules.creature.profile import profile

CAVEAT = (
    "Both sides were played by suggested turns. Real players do better, "
    "so expect the party to win more often than this."
)
_Z = 1.96
"""Standard errors to either side, for 95% confidence."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    @property
    def percent(self) -> str:
        return f"{self.value:.0%} ({100 * self.low:.0f} to {self.high:.0%})"


def share(times: int, of: int) -> Estimate:
    """With Wilson's interval, which stays honest at none and at all."""
    if not of:
        return Estimate(0, 0, 1)
    value, pull = times / of, _Z * _Z / of
    middle = (value + pull / 2) / (1 + pull)
    half = _Z * sqrt(value * (1 - value) / of + pull / (4 * of)) / (1 + pull)
    return Estimate(value, max(0, middle - half), min(1, middle + half))


def left_to_the_gm(fight: Fight) -> list[str]:
    """What the sheets have that no rehearsal plays, as `Troll: scent`, once for each kind."""
    found = (
        f"{unnumbered(each.name)}: {what.partition(': ')[0]}" + " (in part)" * (": " in what)
        for each in fight.all(Creature)
        for what in not_applied(profile(fight, each.id))
    )
    return list(dict.fromkeys(found))


class Tally:
    """The fights so far, by their number from 1."""

    def __init__(self, fight: Fight) -> None:
        self.endings: dict[int, Ending] = {}
        self.heroes = {each.id: each.name for each in heroes_of(fight)}
        self.rituals: dict[Id, str] = {}
        """By caster, those that are under way or set to begin."""
        for each in fight.all(Creature):
            casting = casting_of(fight, each.id)
            begun = casting.recipe if casting and casting.ritual and casting.left else None
            if recipe := begun or caster_record(fight, each.id).intended:
                self.rituals[each.id] = f"{each.name}’s {title_of(recipe)}"
        self.prize = " or ".join(each.name for each in fight.all(Prize))
        self.left = left_to_the_gm(fight)

    def add(self, endings: Iterable[tuple[int, Ending]]) -> None:
        self.endings.update(endings)

    def count(self, happened: Callable[[Ending], object]) -> int:
        return sum(bool(happened(each)) for each in self.endings.values())

    def share(self, happened: Callable[[Ending], object]) -> Estimate:
        return share(self.count(happened), len(self.endings))

    @property
    def wins(self) -> Estimate:
        return self.share(lambda each: each.outcome == "won")

    @property
    def undecided(self) -> int:
        return self.count(lambda each: each.outcome == "undecided")

    @property
    def prize_lost(self) -> Estimate:
        return self.share(lambda each: each.prize_lost)

    def falls(self, hero: Id) -> Estimate:
        return self.share(lambda each: hero in each.fallen)

    def deaths(self, hero: Id) -> Estimate:
        return self.share(lambda each: hero in each.dead)

    def completions(self, caster: Id) -> Estimate:
        return self.share(lambda each: caster in each.rituals)

    @property
    def lengths(self) -> Counter[int]:
        return Counter(each.rounds for each in self.endings.values())

    @property
    def rounds(self) -> Estimate:
        rounds = sorted(each.rounds for each in self.endings.values()) or [0]
        mean = fmean(rounds)
        half = _Z * stdev(rounds) / sqrt(len(rounds)) if rounds[1:] else mean
        return Estimate(mean, mean - half, mean + half)

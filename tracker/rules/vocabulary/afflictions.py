"""Poisons and diseases: harm that comes again after a minute, or day after day."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct, structs

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.index import Registry
from tracker.model.breakdown import Breakdown
from tracker.model.effect import Effect
from tracker.model.sheet import ABILITIES, Ability
from tracker.model.spell import Origin
from tracker.patterns import regex
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import RAN_OUT, add_effect, after_rounds, apply_condition
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.saves import Peril, resists, roll_saves
from tracker.rules.vocabulary.figures import duration_of
from tracker.rules.vocabulary.formula import formula_amount, is_damage
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE, Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Forecast, Step, SummaryLine
from tracker.rules.vocabulary.times import DAY, MINUTE
from tracker.rules.vocabulary.wounds import DISEASE, POISON, Harm, Weaken, hazard_of

DOSE = "dose of poison"
"""The flag of a poison that acts when its effect runs out. Its note says what it does."""
DELAYS_POISON = "delays poison"
"""The flag of an effect until whose end a new poison waits."""
MAGICAL = "magical disease"
"""The flag of a supernatural disease."""
DISEASES: Registry["Disease"] = Registry("disease")

_SAPS = regex(rf"([0-9d+]+) ({'|'.join(ABILITIES)})[a-z]*( drain)?")


@lru_cache(maxsize=256)
def toll_of(text: str) -> Step:
    """Read what a poison does: `1d6 con, 1 str drain`, `2d12`, `unconscious for 1d3 hours`."""
    steps: list[Step] = []
    for part in filter(None, map(str.strip, text.lower().split(","))):
        condition, _, lasts = part.partition(" for ")
        if saps := _SAPS.fullmatch(part):
            ability = next(each for each in ABILITIES if each == saps[2])
            formula_amount(saps[1], 1)
            steps.append(Weaken(ability, saps[1], drain=bool(saps[3])))
        elif condition in CONDITIONS and (not lasts or duration_of(lasts, 1)):
            steps.append(Gives(condition, lasts, flags=(POISON,), dispellable=False))
        elif re.fullmatch(r"[0-9d+]+(?: hp| damage)?", part) and is_damage(part):
            steps.append(Harm(part.split()[0]))
        else:
            raise Refused(f"“{part}” is nothing that a poison does. Write it like 1d6 Con.")
    return All(*steps)


def _poisoning(toll: str) -> Step:
    return Save(toll_of(toll), save="Fortitude negates", against=(POISON,))


class Poison(Step):
    """A Fortitude save against `initial`, and whatever comes of it another in a minute.

    Both are written as `toll_of` reads them. The DC is its origin's, unless `dc` gives one.
    """

    def __init__(
        self, initial: str, secondary: str, dc: Callable[[Impact], Breakdown] | None = None
    ) -> None:
        self.initial, self.secondary, self.dc = initial, secondary, dc

    def _dosed(self, impact: Impact) -> Impact:
        dc = self.dc(impact) if self.dc else impact.origin.dc
        return replace(impact, origin=structs.replace(impact.origin, id="", dc=dc), rounds=None)

    def affect(self, impact: Impact, it: Profile) -> None:
        fight, impact = impact.fight, self._dosed(impact)
        if not roll_saves(fight, [it.id], replace(hazard_of(impact), against=(POISON,))):
            return
        delays = [e.ends for e in it.effects if DELAYS_POISON in e.flags and e.ends]
        start = max(delays, default=after_rounds(fight, 0))
        for toll, later in ((self.initial if delays else "", 0), (self.secondary, MINUTE)):
            dose = Effect(
                on=it.id,
                name=impact.origin.spell.name,
                origin=impact.origin,
                flags=(POISON, DOSE, UNDISPELLABLE),
                note=toll,
                secret=True,
                ends=structs.replace(start, round=start.round + later),
            )
            if toll:
                add_effect(fight, dose)
        if self.initial and not delays:
            _poisoning(self.initial).apply(impact, [it.id])

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return _poisoning(self.initial or self.secondary).forecast(self._dosed(impact), it)

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        return [
            SummaryLine(
                "Poison", f"{self.initial or 'nothing'}, then {self.secondary or 'nothing'}"
            )
        ]

    def rolls_dice(self, origin: Origin) -> bool:
        return bool(re.search(r"\dd\d", self.initial + self.secondary))


@RAN_OUT.add
def _dose_is_due(fight: Fight, effect: Effect) -> None:
    if DOSE in effect.flags and effect.origin and fight.exists(effect.on):
        parts = effect.name, fight.creature(effect.on)
        with fight.doing("The {} in {} takes effect", *parts):
            _poisoning(effect.note).apply(Impact(fight, effect.origin), [effect.on])


class Disease(Struct):
    """Declaring one registers it, so that a saved encounter finds it again."""

    name: str
    dc: int
    incubation: str
    damage: dict[Ability, str]
    recovery: int = 2
    """The daily saves in a row that end it. With 0, only magic does."""
    blinds: bool = False
    """Two points of its damage or more call for a save against blindness."""
    drains: bool = False
    """Its damage calls for a save, or a point of it is drain."""
    flags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        DISEASES[self.name] = self

    def peril(self, dc: int) -> Peril:
        return Peril(self.name, "fort", difficulty(dc), against=(DISEASE,))

    def strike(self, impact: Impact, id: str, dc: int) -> None:
        """One day's damage."""
        fight = impact.fight
        for ability, dice in self.damage.items():
            amount = impact.amount(dice, f"{self.name}: {ability}")
            if self.drains and not resists(fight, id, self.peril(dc)):
                amount -= weaken(fight, id, ability, 1, drain=True)
            lost = weaken(fight, id, ability, amount) if amount else 0
            if self.blinds and lost > 1 and not resists(fight, id, self.peril(dc)):
                apply_condition(fight, id, "blinded")


_INCUBATING = -1


class Infect(Step):
    """Give a disease to whoever has failed to resist it.

    Its effect's amount counts the saves in a row, and its note is their DC.
    """

    def __init__(self, disease: Disease, *, at_once: bool = False, own_dc: bool = False) -> None:
        """With `own_dc`, the daily saves are at its origin's DC rather than the disease's."""
        self.disease, self.at_once, self.own_dc = disease, at_once, own_dc

    def affect(self, impact: Impact, it: Profile) -> None:
        fight, disease = impact.fight, self.disease
        if any(effect.name == disease.name for effect in it.effects):
            return
        dc = impact.origin.dc.total if self.own_dc else disease.dc
        wait = DAY if self.at_once else impact.span(duration_of(disease.incubation, 1)) or DAY
        infection = Effect(
            on=it.id,
            name=disease.name,
            flags=(DISEASE, *disease.flags),
            amount=0 if self.at_once else _INCUBATING,
            note=str(dc),
            secret=True,
            ends=after_rounds(fight, wait),
        )
        add_effect(fight, infection)
        fight.log("{} has caught {}.", it.creature, disease.name, secret=True)
        if self.at_once:
            disease.strike(impact, it.id, dc)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        tolls = (f"{dice} {ability.title()}" for ability, dice in self.disease.damage.items())
        return [SummaryLine("Disease", f"{self.disease.name}, {' and '.join(tolls)} a day")]

    def rolls_dice(self, origin: Origin) -> bool:
        return self.at_once


@RAN_OUT.add
def _run_its_course(fight: Fight, effect: Effect) -> None:
    disease, id = DISEASES.get(effect.name), effect.on
    if not (disease and DISEASE in effect.flags and _lives(fight, id)):
        return
    dc = int(effect.note)
    made = effect.amount != _INCUBATING and resists(fight, id, disease.peril(dc))
    saves = effect.amount + 1 if made else 0
    if not made:
        disease.strike(Impact(fight, Origin.named(disease.name)), id, dc)
    if made and saves == disease.recovery:
        fight.log("{} recovers from {}.", fight.creature(id), disease.name, secret=True)
    elif _lives(fight, id):
        tomorrow = after_rounds(fight, DAY)
        add_effect(fight, structs.replace(effect, id="", amount=saves, ends=tomorrow))
        fight.log("{} still has {}.", fight.creature(id), disease.name, secret=True)


def _lives(fight: Fight, id: str) -> bool:
    return fight.exists(id) and not profile(fight, id).dead

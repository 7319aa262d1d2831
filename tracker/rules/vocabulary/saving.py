"""The steps that let creatures save."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from msgspec import structs

from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.creature.checks import chance_to_succeed, save_bonus
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import Damage
from tracker.rules.harm.hazards import expose
from tracker.rules.vocabulary.figures import SavingThrow, read_save
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import All, Forecast, Step, Steps, one_step, together, within
from tracker.rules.vocabulary.wounds import Harm, hazard_of


class Save(Step):
    """Those who fail meet `failed`, and the others `made`.

    Damage is rolled before the saves. A made save halves it where the save says `half`, and
    otherwise negates it. Creatures that meet the same damage save as one question.
    """

    def __init__(
        self,
        *failed: Step,
        made: Steps = (),
        save: str = "",
        against: tuple[str, ...] = (),
        bonus: Callable[[Impact, Profile], Modifier] | None = None,
        spares: bool = False,
    ) -> None:
        """`save`, such as `Will negates`, is the row's unless given. `against` adds kinds.

        With `spares`, whoever saves keeps at least 1 hit point.
        """
        self.spares = spares
        self.failed, self.made = All(*failed), one_step(made)
        self.save, self.against, self.bonus = save, against, bonus

    def throw(self, origin: Origin) -> SavingThrow | None:
        return read_save(self.save or origin.spell.save)

    def _modifiers(self, impact: Impact, it: Profile) -> tuple[Modifier, ...]:
        return (self.bonus(impact, it),) if self.bonus else ()

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        fight, throw = impact.fight, self.throw(impact.origin)
        saved = {id: False for id in ids if id in impact.willing}
        groups: dict[tuple[tuple[Damage, ...], tuple[Modifier, ...]], list[Id]] = {}
        for id in ids:
            if id not in saved and fight.exists(id):
                it = profile(fight, id)
                key = self.failed.blow(impact, it), self._modifiers(impact, it)
                groups.setdefault(key, []).append(id)
        half = bool(throw and throw.outcome == "half")
        for (damage, modifiers), group in groups.items():
            plain = hazard_of(impact, damage)
            hazard = replace(
                plain,
                save=throw.save if throw else None,
                half=half,
                against=(*plain.against, *self.against),
                modifiers=modifiers,
                spares=self.spares,
                lesser=not half and any(within(self.made, Harm, impact.origin)),
            )
            saved |= expose(fight, group, hazard, impact.cover_from)
        if failed := [id for id, made in saved.items() if not made]:
            self.failed.apply(replace(impact, dealt=True), failed)
        if passed := [id for id, made in saved.items() if made]:
            self.made.apply(replace(impact, dealt=False), passed)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        throw, failed = self.throw(impact.origin), self.failed.forecast(impact, it)
        if not throw or it.id in impact.willing:
            return failed
        bonus = save_bonus(it, throw.save, *self._modifiers(impact, it))
        chance = chance_to_succeed(bonus, impact.origin.dc)
        half = Forecast(damage=failed.damage / 2 * (throw.outcome == "half"))
        made = together([half, self.made.forecast(impact, it)])
        return together([failed.weighted(1 - chance), made.weighted(chance)])

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        return self.failed, self.made


class AtDc(All):
    """Its steps have a DC of their own, in place of the spell's."""

    def __init__(self, dc: int, *steps: Step) -> None:
        super().__init__(*steps)
        self.dc = dc

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        origin = structs.replace(impact.origin, dc=difficulty(self.dc))
        super().apply(replace(impact, origin=origin), ids)

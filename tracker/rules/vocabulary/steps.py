"""Steps, of which all behaviour is made, and the steps that choose between others."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct, structs

from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.who import Test, up_to_hit_dice

Pointing = Literal["nothing", "targets", "template", "place", "square", "wall"]
"""What the GM points at. A `place` is for a summoned creature, and a `wall` is two corners."""


class Forecast(NamedTuple):
    """What a step is expected to do to one creature, before its resistances."""

    damage: float = 0
    healing: float = 0
    harm: float = 0
    """The chance that something other than damage hinders it."""
    help: float = 0
    """The chance that something other than healing helps it."""
    conditions: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    """Of the damage."""

    def weighted(self, chance: float) -> "Forecast":
        damage, healing, harm, help = (each * chance for each in self[:4])
        return self._replace(damage=damage, healing=healing, harm=harm, help=help)


def together(forecasts: Iterable[Forecast]) -> Forecast:
    all = list(forecasts)
    return Forecast(
        sum(each.damage for each in all),
        sum(each.healing for each in all),
        min(1, sum(each.harm for each in all)),
        min(1, sum(each.help for each in all)),
        tuple(dict.fromkeys(name for each in all for name in each.conditions)),
        tuple(dict.fromkeys(kind for each in all for kind in each.kinds)),
    )


class SummaryLine(Struct, frozen=True):
    """A line of a spell's summary."""

    name: str
    value: str
    printed: str = ""


class Step:
    """Something that happens. Most kinds give `affect`, and a `forecast` for the planner."""

    pointing: Pointing | None = None
    """What it needs pointed at, where the spell's figures do not tell."""
    creature = False
    """Its `choice` is a creature of the bestiary, which comes as the aim's `summon`."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """Do it to some creatures. The dead and the immune are passed over."""
        for id in filter(impact.fight.exists, ids):
            if not (it := profile(impact.fight, id)).dead and id not in impact.immune:
                self.affect(impact, it)

    def affect(self, impact: Impact, it: Profile) -> None:
        raise NotImplementedError

    def once(self, impact: Impact) -> None:
        """What it does once for a casting, before any creature is reached."""
        for part in self.parts(impact.origin):
            part.once(impact)

    def reaches(self, impact: Impact) -> bool:
        """Whether it has anything for the creatures in the spell's area."""
        return True

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        """The damage that it has for a creature, rolled now so that the save can follow."""
        return ()

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        """It rolls nothing and changes nothing."""
        return Forecast()

    def objections(self, impact: Impact) -> Iterable[str]:
        """What the rules have against the aim or the choice."""
        return (why for part in self.parts(impact.origin) for why in part.objections(impact))

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        return ()

    def rolls_dice(self, origin: Origin) -> bool:
        """Whether it has dice of its own for metamagic to change."""
        return False

    def parts(self, origin: Origin | None) -> Iterable["Step"]:
        """The steps inside it. Given an origin, only those of its choice."""
        return ()


class Once(Step):
    """A step that does all its work in `once`, and has nothing for each creature."""

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """Others beside it may still reach creatures."""


Steps = Step | tuple[Step, ...]
S = TypeVar("S", bound=Step)


def within(step: Step, kind: type[S], origin: Origin | None = None) -> Iterator[S]:
    """The step and all those inside it that are of a kind, outermost first."""
    if isinstance(step, kind):
        yield step
    for part in step.parts(origin):
        yield from within(part, kind, origin)


class All(Step):
    """Several steps, in order."""

    def __init__(self, *steps: Step) -> None:
        self.steps = steps

    def reaches(self, impact: Impact) -> bool:
        return any(step.reaches(impact) for step in self.steps)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        for step in self.steps:
            step.apply(impact, ids)

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        return tuple(part for step in self.steps for part in step.blow(impact, it))

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return together(step.forecast(impact, it) for step in self.steps)

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        return self.steps


def one_step(steps: Steps) -> Step:
    return All(*steps) if isinstance(steps, tuple) else steps


class Cases(Step):
    """Each creature meets the steps of the first test that it passes, or else `otherwise`."""

    def __init__(self, *cases: tuple[Test, Steps], otherwise: Steps = ()) -> None:
        self.cases = [(test, one_step(steps)) for test, steps in cases]
        self.otherwise = one_step(otherwise)

    def _step_for(self, impact: Impact, it: Profile) -> Step:
        return next((step for test, step in self.cases if test(impact, it)), self.otherwise)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        groups: dict[Step, list[Id]] = {}
        for id in filter(impact.fight.exists, ids):
            groups.setdefault(self._step_for(impact, profile(impact.fight, id)), []).append(id)
        for step, group in groups.items():
            step.apply(impact, group)

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        return self._step_for(impact, it).blow(impact, it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self._step_for(impact, it).forecast(impact, it)

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        """The usual case comes first."""
        return self.otherwise, *(step for _, step in self.cases)


class If(Cases):
    def __init__(self, test: Test, *then: Step, otherwise: Steps = ()) -> None:
        super().__init__((test, then), otherwise=otherwise)


class ByHitDice(Cases):
    """`{2: …, 4: …}` is for creatures of up to 2 Hit Dice, then for those of up to 4."""

    def __init__(self, cases: Mapping[int, Steps], otherwise: Steps = ()) -> None:
        tests = ((up_to_hit_dice(most), cases[most]) for most in sorted(cases))
        super().__init__(*tests, otherwise=otherwise)


class Choice(Step):
    """The steps for the word that the caster chooses. With none given, the first."""

    def __init__(self, options: Mapping[str, Steps]) -> None:
        self.options = {word: one_step(steps) for word, steps in options.items()}

    def _chosen(self, origin: Origin) -> Step:
        return self.options.get(origin.choice) or next(iter(self.options.values()))

    def reaches(self, impact: Impact) -> bool:
        return self._chosen(impact.origin).reaches(impact)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        self._chosen(impact.origin).apply(impact, ids)

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        return self._chosen(impact.origin).blow(impact, it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self._chosen(impact.origin).forecast(impact, it)

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        return [self._chosen(origin)] if origin else self.options.values()


class OnCaster(All):
    """Steps for the caster, if it has reached anybody."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        if ids and impact.roller:
            super().apply(impact, [impact.roller])

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        return ()

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return Forecast()


class ForGood(All):
    """Steps whose effects neither end with their spell nor have any duration of its."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        origin = structs.replace(impact.origin, id="")
        super().apply(replace(impact, origin=origin, rounds=None, zone=""), ids)


class Do(Step):
    """Python, for what no other step says. `expect` tells the planner what comes of it."""

    def __init__(
        self,
        function: Callable[[Impact, Profile], object],
        expect: Forecast,
        *,
        dead: bool = False,
        dice: bool = False,
    ) -> None:
        """With `dead` it reaches the dead too. With `dice` it rolls through `impact.amount`."""
        self.function, self.expect, self.dead, self.dice = function, expect, dead, dice

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        for id in filter(impact.fight.exists, ids):
            it = profile(impact.fight, id)
            if id not in impact.immune and (self.dead or not it.dead):
                self.function(impact, it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.expect

    def rolls_dice(self, origin: Origin) -> bool:
        return self.dice


HELPS, HARMS = Forecast(help=1), Forecast(harm=1)

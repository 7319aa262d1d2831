"""Steps that call creatures, or give one another's form."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    SUMMONED,
    add_effect,
    after_rounds,
    end_effects,
)
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.terms import Terms
from tracker.rules.turns.arrivals import Arrival, remove_creatures
from tracker.rules.turns.order import beside, move_to
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import HELPS, All, Forecast, Step

HAS_SUMMONED: Hook[[Fight, Id, Impact, Id], None] = Hook()
"""A caster's spell has brought a creature."""


class Summon(Step):
    """Call the aim's creatures. They fight for the caster, just after it, and are as hidden."""

    pointing = "place"

    def __init__(self, *then: Step) -> None:
        """`then` is done to each newcomer."""
        self.then = All(*then)

    def reaches(self, impact: Impact) -> bool:
        return False

    def once(self, impact: Impact) -> None:
        fight, aim, caster = impact.fight, impact.aim, impact.caster
        if not (aim.summon and aim.point and caster):
            return
        summoner = caster.creature
        call = Arrival(
            sheet=aim.summon,
            count=aim.count,
            side=summoner.side,
            at=Square(int(aim.point[0]), int(aim.point[1])),
            hidden=summoner.hidden,
            initiative=summoner.initiative,
            group=summoner.group,
        )
        ends = None if impact.rounds is None else after_rounds(fight, impact.rounds)
        for id in reversed(call.bring_in(fight)):
            if summoner.place:
                move_to(fight, id, beside(fight, summoner.place, ahead=False))
            end_effects(fight, id, "flat-footed")
            bond = Effect(on=id, name=SUMMONED, source=caster.id, origin=impact.origin, ends=ends)
            add_effect(fight, bond)
            fight.log("{} appears.", fight.creature(id))
            self.then.apply(impact, [id])
            HAS_SUMMONED(fight, caster.id, impact, id)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It does nothing to those who are there already."""

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS


@EFFECT_ENDED.during(Phase.LATE)
def _vanish(fight: Fight, effect: Effect) -> None:
    if effect.name == SUMMONED and fight.exists(effect.on):
        fight.log("{} vanishes.", fight.creature(effect.on))
        remove_creatures(fight, (effect.on,))


class Form(Gives):
    """Give the body of the bestiary's creature that `choice=` names, and any further terms."""

    creature = True

    def __init__(
        self, terms: str = "", *, limits: Callable[[Impact], Iterator[str]] | None = None
    ) -> None:
        """`limits` objects to the form, which is `impact.aim.summon`."""
        super().__init__(terms)
        self.limits = limits

    def objections(self, impact: Impact) -> Iterator[str]:
        if impact.aim.summon is None:
            raise Refused(f"Name the form for {impact.origin.spell}, such as: choice=wolf")
        return self.limits(impact) if self.limits else iter(())

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect = super().effect(impact, it, terms, own_rounds)
        return replace(effect, name=impact.origin.spell.name, form=impact.aim.summon)

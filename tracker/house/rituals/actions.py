"""Beginning a ritual, the check that ends a long one, and the plans that a caster keeps."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.house.rituals import plan as planning
from tracker.model.spell import Aim, Casting, Recipe
from tracker.rules.casting.cast import Spellwork
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.casters import caster_for, caster_record
from tracker.rules.casting.components import impediments
from tracker.rules.casting.concentration import (
    COMPLETED,
    casting_id,
    named,
    take_up,
    weather_the_start,
)
from tracker.rules.casting.held_charges import let_charge_go
from tracker.rules.casting.repertoire import draw
from tracker.rules.casting.targets import choice_objections
from tracker.rules.creature.checks import meets, numbers
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.times import worded


def ritual_objections(fight: Fight, caster: Profile, recipe: Recipe) -> Iterator[str]:
    plan = planning.plan_of(caster, recipe)
    if plan.added.total < 1:
        raise Refused(" ".join(planning.objections(caster, plan)))
    yield from planning.objections(caster_for(caster, recipe), plan)
    yield from filter(None, [draw(fight, caster, recipe, ritual=True).lack])


def _begin_ritual(
    fight: Fight, caster: Profile, recipe: Recipe, aim: Aim, left: int | None
) -> Casting:
    """Pay the gold and the slot, and start the count."""
    plan, drawn = planning.plan_of(caster, recipe), draw(fight, caster, recipe, ritual=True)
    casting = Casting(
        id=casting_id(caster.id),
        of=caster.id,
        recipe=drawn.recipe,
        ritual=True,
        rounds=plan.rounds,
        left=left or plan.rounds,
        aim=aim,
    )
    drawn.spend(fight)
    let_charge_go(fight, caster.id)
    creature = fight.update(caster.id, gold_spent=caster.creature.gold_spent + plan.gold)
    take_up(fight, casting)
    fight.log(
        "{} {} {}: {} to go{}.",
        creature,
        "is in the middle of" if left else "begins",
        named(fight, casting),
        worded(casting.left),
        private(creature, f", {plan.gold} gp"),
        working=(plan.added,),
    )
    for warning in planning.warnings(fight, caster, plan):
        fight.log("{}", warning, secret=True)
    return casting


class Ritual(Spellwork, frozen=True, kw_only=True):
    """Begin an augmented ritual. It provokes, pays its gold, and takes every turn until it ends."""

    verb = "ritual"
    title = "Ritual"
    cost = Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        caster = profile(fight, self.actor)
        yield from ritual_objections(fight, caster, self.recipe)
        choice_objections(origin_of(fight, caster, self.recipe))
        yield from impediments(
            caster, Casting(id="", of=caster.id, recipe=self.recipe, ritual=True)
        )

    def carry_out(self, fight: Fight) -> None:
        casting = _begin_ritual(fight, profile(fight, self.actor), self.recipe, self.aim, None)
        weather_the_start(fight, casting, defensively=self.defensively, provokes=True)


class UnderWay(Action, frozen=True, kw_only=True):
    """The GM sets a ritual as begun earlier, with some rounds left. It provokes nobody."""

    verb = "under way"
    title = "Ritual under way"
    edit = True
    typed = False

    actor: Who
    recipe: Recipe
    left: int
    aim: Aim = Aim()

    def objections(self, fight: Fight) -> Iterator[str]:
        caster = profile(fight, self.actor)
        reasons = list(ritual_objections(fight, caster, self.recipe))
        rounds = planning.plan_of(caster, self.recipe).rounds
        if not 1 <= self.left <= rounds:
            raise Refused(f"That ritual has from 1 to {rounds:,} rounds left, not {self.left:,}.")
        if caster.unable:
            raise Refused(f"{caster} is {caster.unable}.")
        yield from reasons

    def perform(self, fight: Fight) -> None:
        _begin_ritual(fight, profile(fight, self.actor), self.recipe, self.aim, self.left)


class KeepPlans(Action, frozen=True, kw_only=True):
    """Set the ritual plans that are kept with a caster."""

    verb = "keep plans"
    title = "Ritual plans"
    edit = True
    typed = False

    actor: Who
    plans: tuple[Recipe, ...]

    def perform(self, fight: Fight) -> None:
        plans = tuple(dict.fromkeys(self.plans))
        fight.put(replace(caster_record(fight, self.actor), plans=plans))


@COMPLETED.add
def _risk_backlash(fight: Fight, casting: Casting) -> None:
    """Roll a long ritual's check. The spell works whatever comes of it."""
    if not casting.ritual:
        return
    id = casting.of
    plan = planning.plan_of(profile(fight, id), casting.recipe)
    if (dc := plan.dc) is None:
        return
    result = fight.roll(
        Ask(
            id,
            "Ritual Casting check",
            bonus=lambda: planning.plan_of(profile(fight, id), casting.recipe).bonus,
            against=lambda: dc,
            chance=lambda *_: plan.chance,
        )
    )
    outcome = "masters the ritual" if meets(result) else "suffers the ritual’s backlash"
    fight.log("{} {}{}.", fight.creature(id), outcome, numbers(result), working=result.working)
    if not meets(result):
        deal(fight, id, [Damage(plan.backlash)])

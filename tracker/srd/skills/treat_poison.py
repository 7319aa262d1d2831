"""Treating poison with the Heal skill."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Ally
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import add_effect, end_effects
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import SAVE_ROLLED, Saving
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.wounds import POISON

TREATED = Feature(
    "Treated for poison", "A healer’s Heal check can stand in for its save.", kind="effect"
)


class TreatPoison(Deed, frozen=True, kw_only=True):
    """Tend a poisoned creature beside you. If it fails its next save, your Heal check counts.

    It provokes. You must still be able to act when the save comes.
    """

    verb = "treat"
    title = "Treat poison"
    menu = "Health"
    cost = Cost.STANDARD

    target: Ally

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(fight.filed(Effect, flagged(POISON)))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        healer, patient = profile(fight, self.actor), profile(fight, self.target)
        if POISON not in patient.flags:
            raise Refused(f"No poison is still to act on {patient}.")
        if healer.id != patient.id and not adjacent(fight, healer, patient):
            yield f"{healer} is not next to {patient}."

    def carry_out(self, fight: Fight) -> None:
        if provoke(fight, self.actor, "treats poison").stopped:
            return
        patient = profile(fight, self.target)
        doses = [each.ends for each in patient.effects if POISON in each.flags and each.ends]
        if not doses:
            return
        last = max(doses)
        end_effects(fight, patient.id, TREATED.name)
        care = Effect(
            on=patient.id,
            name=TREATED.name,
            source=self.actor,
            features=(TREATED.name,),
            ends=replace(last, round=last.round + 1),
        )
        add_effect(fight, care)
        fight.log("{} treats {} for poison.", fight.creature(self.actor), patient.creature)


@TREATED.on(SAVE_ROLLED, own)
def _stand_in(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    healer = has.effect.source if has.effect else ""
    if saving.made or POISON not in saving.peril.kinds or not saving.ask.against:
        return
    if fight.exists(healer) and not profile(fight, healer).unable:
        saving.made = skill_check(fight, healer, "heal", saving.ask.against())

"""What saves a vampire or its spawn from destruction, and what keeps it off."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.effects import add_effect, after_rounds
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, PREVENTS_HEALING, Blow, Defence
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.abilities.gaseous_form import AS_MIST, GASEOUS_FORM, STUCK_AS_MIST
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.abilities.kit.steps import Printed

WEAKNESSES = ability(
    "Vampire weaknesses",
    "The sun destroys it, and a mirror or a holy symbol holds it at bay. A blow that would destroy "
    "it leaves it at 1 hit point, as a mist that takes no damage and does not heal.",
    left="Garlic, running water, a stake through its heart, and its coffin.",
)
ROUTED = Lasting("forced into mist", lasts="2 hours", flags=(STUCK_AS_MIST,))
_AT_BAY = "held at bay"
_ENCOUNTER = 100


@WEAKNESSES.on(INCOMING, own, Defence.SHARING)
def _dissolve(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    it = profile(fight, id)
    damage = sum(part.amount for part in blow.parts if not part.nonlethal)
    spare = it.creature.hp + it.temporary_hp - 1
    if STUCK_AS_MIST in it.flags:
        blow.stop(damage, ROUTED.name, lambda part: not part.nonlethal)
    elif damage > spare and not it.dead and (form := it.having(GASEOUS_FORM)):
        blow.stop(damage - spare, ROUTED.name, lambda part: not part.nonlethal)
        steps = (ROUTED,) if GASEOUS in it.flags else (AS_MIST, ROUTED)
        Printed(form, *steps).befall(fight, it, [id])


@ROUTED.on(PREVENTS_HEALING, own)
def _needs_its_coffin(has: Has, fight: Fight, id: Id, by: str) -> str:
    return "it must reach its coffin"


class HoldAtBay(Deed, frozen=True, kw_only=True):
    """Present a mirror or a holy symbol, so that a vampire can make no melee attack on you."""

    verb = "present"
    title = "Hold a vampire at bay"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(it.id != actor for it, _ in holders(fight, WEAKNESSES))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not (it := profile(fight, self.target)).having(WEAKNESSES):
            raise Refused(f"{it} is no vampire.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        ends = after_rounds(fight, _ENCOUNTER)
        add_effect(fight, Effect(on=self.target, name=_AT_BAY, against=self.actor, ends=ends))
        fight.log("{} recoils from {}.", fight.creature(self.target), fight.creature(self.actor))


@WEAKNESSES.on(FOILS, of_attacker)
def _recoils(has: Has, fight: Fight, attack: Attack) -> str:
    effects = profile(fight, attack.attacker).effects
    kept_off = any((each.name, each.against) == (_AT_BAY, attack.target) for each in effects)
    return "it is held at bay" if kept_off and not attack.weapon.ranged else ""


ONLY_WITH = (WEAKNESSES,)

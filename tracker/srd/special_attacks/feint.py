"""Feint: Bluff against Sense Motive, to catch a foe off guard."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.bonuses import DENIES_DEX
from tracker.rules.creature.checks import opposed, skill_bonus
from tracker.rules.creature.effects import When, add_effect, effects_named
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.features import Feature
from tracker.rules.turns.economy import Cost, Deed, require_another
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import FLEETING
from tracker.srd.classes.ranger import favored_against

IMPROVED_FEINT = Feature(
    "Improved Feint", "A feint is a move action.", kind="feat", needs=(score("int", 13),)
)
FEINTED = "feinted"


def _hard_to_fool(foe: Profile) -> Modifier:
    intelligence = foe.score("int")
    if intelligence is not None and intelligence <= 2:
        return Modifier(-8, "an animal’s mind")
    return Modifier(-4 * (foe.type not in ("", "humanoid")), "not a humanoid")


class Feint(Deed, frozen=True, kw_only=True):
    """Beat a foe's Sense Motive plus base attack bonus with Bluff, to deny it its Dexterity bonus.

    That holds for your next melee attack on it, if made by the end of your next turn, even against
    uncanny dodge. Bluff is at −4 against a nonhumanoid and −8 against Intelligence 1 or 2. With
    Improved Feint it is a move action.
    """

    verb = "feint"
    title = "Feint"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Who

    def costs(self, fight: Fight) -> Cost:
        return Cost.MOVE if profile(fight, self.actor).having(IMPROVED_FEINT) else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        require_another(fight, self.actor, self.target)
        if foe.score("int") is None:
            yield f"{foe} is mindless, so cannot be misled."
        if why := out_of_range(fight, it, usual_weapon(fight, it, melee=True), foe):
            yield why

    def carry_out(self, fight: Fight) -> None:
        def bluff() -> Breakdown:
            it, foe = profile(fight, self.actor), profile(fight, self.target)
            return skill_bonus(it, "bluff", _hard_to_fool(foe), favored_against(it, foe))

        def sense() -> Breakdown:
            foe = profile(fight, self.target)
            knowing = favored_against(foe, profile(fight, self.actor))
            return skill_bonus(foe, "sense motive", Modifier(foe.bab, "base attack"), knowing)

        if opposed(fight, "feint", (self.actor, bluff), (self.target, sense)) < 0:
            return
        for earlier in _feints(fight, self.actor, self.target):
            fight.remove(earlier.id)
        until = (Until(When.ATTACKS_IN_MELEE, self.actor),)
        feint = Effect(on=self.actor, name=FEINTED, against=self.target, flags=(FLEETING,))
        add_effect(fight, replace(feint, until=until))
        fight.log("{} is misled by {}.", fight.creature(self.target), fight.creature(self.actor))


def _feints(fight: Fight, id: Id, foe: Id) -> list[Effect]:
    return [effect for effect in effects_named(fight, id, FEINTED) if effect.against == foe]


@DENIES_DEX.during(Phase.LATE)
def _off_guard(fight: Fight, attack: Attack) -> str:
    misled = not attack.weapon.ranged and _feints(fight, attack.attacker, attack.target)
    return "a feint" if misled else ""


@TURN_BEGINS.during(TurnStart.STANCES)
def _last_chance(fight: Fight, id: Id) -> None:
    for effect in effects_named(fight, id, FEINTED) if fight.exists(id) else ():
        fight.put(replace(effect, until=(*effect.until, Until(When.TURN_ENDS, id))))

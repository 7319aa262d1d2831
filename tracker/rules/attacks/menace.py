"""Effects that a threat breaks: charms, calm and fascination. And waking a creature."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase
from tracker.errors import Refused
from tracker.model.effect import Effect, coming_from, flagged
from tracker.model.record import Id, Record
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import ATTACK_OVER, DECLARED
from tracker.rules.creature.effects import end_openly, relieve
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.space.ground import creatures_in
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed, require_another

FRAGILE = "broken by a threat"
"""The flag of an effect that ends when its subject is attacked or hurt."""
SHARED = "broken for all"
"""With that, the flag of one whose whole casting then ends."""
TRUSTING = "broken by its source's side"
"""The flag of an effect that ends when its source, or an ally of that, attacks its subject."""
ASLEEP = "asleep"
"""The flag of an effect from which a creature can be woken."""
ENTRANCED = "entranced"
"""The flag of an effect against which a round of violent shaking gives a new save."""

JOLTED: Hook[[Fight, Id], None] = Hook()
"""A creature has been shaken violently for a round."""


def menace(fight: Fight, id: Id, by: Id = "") -> None:
    """A creature is attacked or hurt, by another if `by` says so."""
    if not fight.exists(id) or by == id:
        return
    for effect in profile(fight, id).effects:
        betrayed = TRUSTING in effect.flags and fight.exists(by) and fight.exists(effect.source)
        if betrayed and allied(fight, fight.creature(by), fight.creature(effect.source)):
            end_openly(fight, effect)
        elif FRAGILE in effect.flags:
            _break(fight, effect)
    if profile(fight, id).is_("fascinated"):
        _rouse(fight, profile(fight, id), "fascinated")


def _break(fight: Fight, effect: Effect) -> None:
    whole = SHARED in effect.flags and effect.origin and effect.origin.id
    for each in fight.filed(Record, coming_from(whole)) if whole else [effect]:
        if isinstance(each, Effect):
            end_openly(fight, each)


def _rouse(fight: Fight, it: Profile, condition: str) -> None:
    for effect in it.effects:
        if effect.conditions == (condition,):
            end_openly(fight, effect)
    relieve(fight, it.id, condition)


@DECLARED.add
def _threatened(fight: Fight, attacker: Id, targets: tuple[Id, ...]) -> None:
    for id in targets:
        menace(fight, id, attacker)


@ATTACK_OVER.during(Phase.LATE)
def _attacked(fight: Fight, attack: Attack) -> None:
    menace(fight, attack.target, attack.attacker)


@DAMAGED.during(Hurting.WAKING)
def _hurt(fight: Fight, id: Id, damage: int) -> None:
    menace(fight, id)


def _dozes(it: Profile) -> bool:
    return ASLEEP in it.flags or it.is_("fascinated")


class Wake(Deed, frozen=True, kw_only=True):
    """Slap a neighbour out of a magical sleep, or shake it out of its fascination.

    A full round of shaking gives a new save against a frost worm’s trill.
    """

    verb = "wake"
    title = "Wake or shake"
    menu = "Turn"
    cost = Cost.STANDARD

    target: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        if any(fight.filed(Effect, flagged(flag)) for flag in (ASLEEP, FRAGILE, ENTRANCED)):
            return True
        if not actor or not (it := profile(fight, actor)).creature.at:
            return False
        (x, y, side), far = it.space, max(it.reach // 5, 1)
        near = creatures_in(fight, x - far, y - far, x + side - 1 + far, y + side - 1 + far)
        return any(map(_dozes, near))

    def costs(self, fight: Fight) -> Cost:
        entranced = fight.exists(self.target) and ENTRANCED in profile(fight, self.target).flags
        return Cost.FULL_ROUND if entranced else self.cost

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        it, other = profile(fight, self.actor), profile(fight, self.target)
        if not (_dozes(other) or ENTRANCED in other.flags):
            raise Refused(f"{other} is neither asleep nor fascinated, so shaking does nothing.")
        if distance(it, other) > max(it.reach, 5):
            yield f"{other} is out of {it}’s reach."

    def carry_out(self, fight: Fight) -> None:
        other = profile(fight, self.target)
        fight.log("{} shakes {}.", fight.creature(self.actor), other.creature)
        for effect in other.effects:
            if ASLEEP in effect.flags:
                end_openly(fight, effect)
        _rouse(fight, profile(fight, other.id), "fascinated")
        JOLTED(fight, other.id)

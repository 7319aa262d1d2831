"""The conditions that decide what a creature does: confusion, panic and fascination."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.wording import Secret
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import HOLDS_BACK
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, end_effects, relieve
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import DAMAGED
from tracker.rules.turns.economy import FORBIDS, Deed
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart

BABBLES = "babbles"
_CONFUSION = (
    (10, "attacks the caster"),
    (20, "acts normally"),
    (50, BABBLES),
    (70, "flees from the caster"),
    (100, "attacks the nearest creature"),
)
_FOE = "confused foe"
"""Whom it is fighting: the last creature that it attacked, or that attacked it."""


@TURN_BEGINS.during(TurnStart.COMPULSIONS)
def _confusion(fight: Fight, id: Id) -> None:
    if not fight.exists(id) or not (it := profile(fight, id)).is_("confused") or it.unable:
        return
    grudge = next((each for each in effects_named(fight, id, _FOE) if each.amount), None)
    if grudge:
        _remember(fight, id, grudge.against, provoked=False)
        fight.log(
            "{} is confused, and strikes back at {}.", it.creature, fight.creature(grudge.against)
        )
        does = "strikes back"
    else:
        luck = percentile(fight, id, "confusion")
        does = next(text for most, text in _CONFUSION if luck <= most)
        fight.log("{} is confused, and {}{}.", it.creature, does, Secret(f" (d% {luck})"))
    flags, until = (Flag.NO_ACTIONS,) * (does == BABBLES), (Until(When.TURN_ENDS, id),)
    name = "babbling" if does == BABBLES else does
    add_effect(fight, Effect(on=id, name=name, flags=flags, until=until))


def _remember(fight: Fight, id: Id, foe: Id, *, provoked: bool) -> None:
    end_effects(fight, id, _FOE)
    add_effect(fight, Effect(on=id, name=_FOE, against=foe, amount=int(provoked), quiet=True))


@ATTACK_OVER.during(Phase.LATE)
def _attacked(fight: Fight, attack: Attack) -> None:
    if profile(fight, attack.attacker).is_("confused"):
        _remember(fight, attack.attacker, attack.target, provoked=False)
    if profile(fight, attack.target).is_("confused"):
        _remember(fight, attack.target, attack.attacker, provoked=True)
    _startle(fight, attack.target, 0)


@HOLDS_BACK.add
def _only_its_foe(fight: Fight, it: Profile, other: Profile) -> bool:
    if not it.is_("confused"):
        return False
    return all(each.against != other.id for each in effects_named(fight, it.id, _FOE))


@DAMAGED.add
def _startle(fight: Fight, id: Id, damage: int) -> None:
    if fight.exists(id) and profile(fight, id).is_("fascinated"):
        relieve(fight, id, "fascinated")
        fight.log("{} is no longer fascinated.", fight.creature(id))


@FORBIDS.add
def _must_flee(fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    hostile = isinstance(deed, AttackDeed) or deed.menu in ("Attack", "Maneuver")
    for condition in ("panicked", "turned"):
        if hostile and it.is_(condition):
            yield f"{it} is {condition}, so must flee, or cower if it cannot."

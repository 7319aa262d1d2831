"""The conditions that decide what a creature does: confusion and panic."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.wording import Secret
from tracker.model.creature import Creature
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import HOLDS_BACK
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    When,
    add_effect,
    effects_named,
    end_effects,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart

ATTACKS, FLEES, APPROACHES = "attacks its source", "flees its source", "approaches its source"
"""The flags of effects that leave a creature only one thing to do about the effect's source."""
PEACEFUL = "peaceful"
"""The flag of a creature that will do no violence."""

BABBLES = "babbles"
_CASTER, _AWAY, _NEAREST = (
    "attacks the caster",
    "flees from the caster",
    "attacks the nearest creature",
)
_CONFUSION = ((10, _CASTER), (20, "acts normally"), (50, BABBLES), (70, _AWAY), (100, _NEAREST))
_FOE = "confused foe"
"""Whom it is fighting: the last creature that it attacked, or that attacked it."""


def urge(fight: Fight, id: Id, name: str, flag: str = "", other: Id = "") -> None:
    """Bind a creature to something until its turn ends. The flag may concern another."""
    flags, until = (flag,) * bool(flag), (Until(When.TURN_ENDS, id),)
    add_effect(fight, Effect(on=id, name=name, source=other, flags=flags, until=until))


def nearest_to(fight: Fight, it: Profile) -> list[Profile]:
    """The conscious creatures that it knows of and that are nearest to it."""
    placed = (profile(fight, each.id) for each in fight.all(Creature) if each.at and it.creature.at)
    awake = [each for each in placed if not (each.dead or each.is_("unconscious"))]
    others = sorted((each for each in awake if each.id != it.id), key=partial(distance, it))
    for _, ring in groupby(others, key=partial(distance, it)):
        if known := [each for each in ring if aware(fight, it, each)]:
            return known
    return []


def attack_the_nearest(fight: Fight, it: Profile, name: str) -> None:
    """Between several that are as near, the GM chooses."""
    nearest = nearest_to(fight, it)
    urge(fight, it.id, name, ATTACKS, nearest[0].id if len(nearest) == 1 else "")
    for other in nearest:
        fight.log("{} is nearest to {}.", other.creature, it.creature, secret=True)


@TURN_BEGINS.during(TurnStart.CONFUSION)
def _confusion(fight: Fight, id: Id) -> None:
    if not fight.exists(id) or not (it := profile(fight, id)).is_("confused") or it.unable:
        return
    if grudge := next((each for each in effects_named(fight, id, _FOE) if each.amount), None):
        _remember(fight, id, grudge.against, provoked=False)
        foe = fight.creature(grudge.against)
        fight.log("{} is confused, and strikes back at {}.", it.creature, foe)
        urge(fight, id, "strikes back", ATTACKS, foe.id)
        return
    luck = percentile(fight, id, "confusion")
    does = next(text for most, text in _CONFUSION if luck <= most)
    fight.log("{} is confused, and {}{}.", it.creature, does, Secret(f" (d% {luck})"))
    caster = cause_of(it, "confused")
    if does == _NEAREST:
        attack_the_nearest(fight, it, does)
    elif does == BABBLES:
        urge(fight, id, "babbling", Flag.NO_ACTIONS)
    else:
        urge(fight, id, does, {_CASTER: ATTACKS, _AWAY: FLEES}.get(does, ""), caster)


def cause_of(it: Profile, condition: str) -> Id:
    """Who has put it in a condition, if that is known."""
    sources = (each.source for each in it.effects if condition in each.conditions)
    return next((source for source in sources if source and source != it.id), "")


def _remember(fight: Fight, id: Id, foe: Id, *, provoked: bool) -> None:
    end_effects(fight, id, _FOE)
    add_effect(fight, Effect(on=id, name=_FOE, against=foe, amount=int(provoked), quiet=True))


@ATTACK_OVER.during(Phase.LATE)
def _attacked(fight: Fight, attack: Attack) -> None:
    if profile(fight, attack.attacker).is_("confused"):
        _remember(fight, attack.attacker, attack.target, provoked=False)
    if profile(fight, attack.target).is_("confused"):
        _remember(fight, attack.target, attack.attacker, provoked=True)


@HOLDS_BACK.add
def _only_its_foe(fight: Fight, it: Profile, other: Profile) -> bool:
    if not it.is_("confused"):
        return False
    return all(each.against != other.id for each in effects_named(fight, it.id, _FOE))


@FORBIDS.add
def _must_flee(fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    hostile = isinstance(deed, AttackDeed) or deed.menu in ("Attack", "Maneuver")
    for condition in ("panicked", "turned"):
        if hostile and it.is_(condition):
            yield f"{it} is {condition}, so must flee, or cower if it cannot."

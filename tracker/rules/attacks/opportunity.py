"""Provoking, and the attack of opportunity."""

from collections.abc import Iterable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.reaction import Event, Reaction
from tracker.engine.table import kept_by_state
from tracker.errors import Objected
from tracker.grid.squares import Space
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import out_of_range, stand_in
from tracker.rules.attacks.bonuses import HIDDEN, exposed_to
from tracker.rules.attacks.resolve import strike
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.space.ground import within_reach_of
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import threatening_weapon
from tracker.rules.turns.economy import stopped, strain
from tracker.rules.turns.pool import can_react, spend_opportunity

HOLDS_BACK: Hook[[Fight, Profile, Profile], bool] = Hook()
"""Whether a creature makes no attack of opportunity on one other."""


class Provoked(Event):
    plain = True

    provoker: Profile
    """As it was when it provoked."""
    foes: list[Id]
    act: str
    movement: bool = False
    damage: int = 0
    """What the provoker itself has taken from the attacks."""
    stopped: bool = False

    @property
    def foiled(self) -> bool:
        """For the maneuvers that any damage spoils."""
        return self.stopped or self.damage > 0

    def headline(self, fight: Fight) -> Entry:
        provoker = fight.creature(self.provoker.id)
        return fight.entry("{} {} and provokes", provoker, self.act)


class OpportunityDeclared(Event):
    attack: Attack
    prevented: bool = False


def may_attack_off_turn(fight: Fight, foe: Profile, other: Profile) -> bool:
    """Whether a creature has the will and the means for an attack of opportunity on another."""
    return (
        hostile(fight, foe.creature, other.creature)
        and can_react(foe)
        and Flag.NO_OPPORTUNITY_ATTACKS not in foe.flags
        and not other.modifiers(HIDDEN)
        and not any(HOLDS_BACK(fight, foe, other))
    )


def opening(fight: Fight, foe: Profile, other: Profile, at: Space | None = None) -> Weapon | None:
    """The weapon that has a clear swing at a creature: in reach, in sight and out of cover."""
    weapon = threatening_weapon(fight, foe, other, target_at=at)
    clear = weapon and aware(fight, foe, other, at) and exposed_to(fight, foe, other, at)
    return weapon if clear else None


@kept_by_state
def opportunists(fight: Fight, provoker: Profile) -> list[Id]:
    return [
        foe.id
        for foe in within_reach_of(fight, provoker.space)
        if may_attack_off_turn(fight, foe, provoker) and opening(fight, foe, provoker)
    ]


def provoke(
    fight: Fight, id: Id, act: str, only: Iterable[Id] | None = None, *, movement: bool = False
) -> Provoked:
    """`act` follows the creature's name: “stands up”. `only` limits whom it provokes."""
    it = profile(fight, id)
    foes = opportunists(fight, it)
    if only is not None:
        foes = [foe for foe in only if foe in foes]
    event = Provoked(it, foes, act, movement)
    for foe in foes:
        fight.log("{} {} and provokes {}.", it.creature, act, fight.creature(foe), heading=True)
    if foes:
        fight.react(event)
    event.stopped = stopped(it, profile(fight, id))
    return event


class AttackOfOpportunity(Reaction[Provoked]):
    """One melee attack at full bonus, made before the act that provoked it.

    Leaving a threatened square provokes once a round from each foe. The pool holds one action of
    opportunity, plus the Dexterity bonus with Combat Reflexes; when it is empty the immediate
    action pays instead. Name a trip, disarm, sunder, grapple or bind to make that instead.
    """

    verb = "opportunity"
    title = "Attack of opportunity"
    effect = "one melee attack on {target}"
    events = (Provoked,)
    replaceable = True
    foes = "always"

    def offers(self, fight: Fight, event: Provoked) -> Iterator[Offer]:
        if not fight.exists(event.provoker.id):
            return
        provoker = profile(fight, event.provoker.id)
        if stopped(event.provoker, provoker) and (provoker.helpless or not provoker.creature.at):
            return
        able = opportunists(fight, provoker)
        yield from (Offer(foe, self.verb, provoker.id) for foe in event.foes if foe in able)

    def take(self, fight: Fight, event: Provoked, offer: Offer) -> None:
        foe, provoker = profile(fight, offer.actor), profile(fight, offer.target)
        weapon = opening(fight, foe, provoker)
        if weapon is None:
            return
        attack = Attack(foe.id, provoker.id, weapon, weapon.bonus, opportunity=True)
        attack.against_movement = event.movement
        maneuver = stand_in(offer.instead) if offer.instead else None
        if maneuver:
            attack = maneuver.adapted(fight, attack)
            short = out_of_range(fight, foe, attack.weapon, provoker)
            if reasons := " ".join([short, *maneuver.obstacles(fight, attack)]).strip():
                raise Objected(reasons)
        pair = foe.creature, provoker.creature
        with fight.doing(
            "{} takes an attack of opportunity on {}", *pair, threat=(foe.id, provoker.id)
        ):
            declared = fight.react(OpportunityDeclared(attack))
        if declared.prevented or not opening(
            fight, profile(fight, foe.id), profile(fight, provoker.id)
        ):
            return
        spend_opportunity(fight, foe.id, attack=True)
        event.foes = [each for each in event.foes if each != foe.id]
        outcome = maneuver.deliver(fight, attack) if maneuver else strike(fight, attack)
        if outcome and attack.target == provoker.id:
            event.damage += outcome.damage
        strain(fight, foe)

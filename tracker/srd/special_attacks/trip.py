"""Trip: a touch attack, then Strength against Strength or Dexterity."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.engine.reaction import Event, Reaction
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed, out_of_range
from tracker.rules.attacks.make_attack import provokes_and_stops
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import (
    improved,
    may_counter,
    opposed_strength,
    reasons_not_to_wrestle,
    without_weapon,
)
from tracker.rules.attacks.resolve import AttackOutcome, strike, touch
from tracker.rules.attacks.riders import on_hit
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapons import armed_without_weapons, is_held
from tracker.rules.features import Feature

IMPROVED_TRIP = Feature(
    "Improved Trip",
    "+4 to trip, without provoking, and a free attack on a foe that falls.",
    kind="feat",
    needs=(score("int", 13),),
)


def _wins(fight: Fight, purpose: str, tripper: Id, foe: Id, *, counter: bool = False) -> bool:
    edge = improved(profile(fight, tripper), IMPROVED_TRIP)
    return opposed_strength(fight, purpose, tripper, foe, edge, counter=counter) >= 0


class Trip(AttackDeed, frozen=True, kw_only=True):
    """Make a melee touch attack, then win a Strength check against the foe's Strength or Dexterity.

    Each size counts 4, and stability 4. The foe falls prone; if you lose, it may trip you instead.
    Bare-handed it provokes from the foe. A tripping weapon does not, and can be dropped to stay
    upright. Improved Trip adds 4, provokes nothing, and follows a fall with a free attack.
    """

    verb = "trip"
    title = "Trip"
    menu = "Maneuver"
    stands_in = True
    melee_only = False

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        if attack.weapon.trips:
            return attack
        return replace(without_weapon(profile(fight, self.actor), attack), instead_of=attack)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        yield from reasons_not_to_wrestle(
            profile(fight, self.actor), profile(fight, self.target), self.verb
        )

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        it, weapon = profile(fight, self.actor), attack.weapon
        bare = weapon.grip == "unarmed" and not armed_without_weapons(it)
        if bare and not it.having(IMPROVED_TRIP):
            if provoke(fight, it.id, "tries a trip", [self.target]).stopped:
                return None
        elif not bare and provokes_and_stops(fight, attack):
            return None
        if not touch(fight, attack, "trips"):
            return None
        if not _wins(fight, "trip", it.id, attack.target):
            if not weapon.ranged and may_counter(fight, attack.target, it.id):
                _counter(fight, attack)
            return None
        standing = not profile(fight, attack.target).is_("prone")
        knock_down(fight, attack.target)
        return _follow_up(fight, attack) if standing and not weapon.ranged else None


def _follow_up(fight: Fight, trip: Attack) -> AttackOutcome | None:
    """Improved Trip gives back the attack that the trip used."""
    it, foe = profile(fight, trip.attacker), profile(fight, trip.target)
    if not it.having(IMPROVED_TRIP):
        return None
    usable = (
        each
        for each in (trip.instead_of, trip)
        if each and not each.weapon.ranged and not out_of_range(fight, it, each.weapon, foe)
    )
    blow = next(usable, None)
    if blow is None:
        return None
    return strike(fight, replace(blow, target=foe.id, declared=foe.id, touch=False))


class PulledOver(Event):
    attack: Attack
    let_go: bool = False

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} is being pulled over", fight.creature(self.attack.attacker))


def _counter(fight: Fight, attack: Attack) -> None:
    won = _wins(fight, "counter-trip", attack.target, attack.attacker, counter=True)
    if won and not fight.react(PulledOver(attack)).let_go:
        knock_down(fight, attack.attacker)


class LetGo(Reaction[PulledOver]):
    """When your trip with a weapon is turned on you, drop the weapon rather than fall."""

    verb = "letgo"
    title = "Drop the weapon"
    cost = "the weapon"
    effect = "stay on your feet"
    events = (PulledOver,)

    def offers(self, fight: Fight, event: PulledOver) -> Iterator[Offer]:
        attack = event.attack
        held = fight.exists(attack.attacker) and is_held(attack.weapon)
        if held and attack.weapon.name in fight.creature(attack.attacker).holding:
            yield Offer(attack.attacker, self.verb)

    def take(self, fight: Fight, event: PulledOver, offer: Offer) -> None:
        event.let_go = True
        drop_weapon(fight, offer.actor, event.attack.weapon.name)


TRIP = Feature(
    "Trip", "A hit also trips, with no touch attack or counter.", kind="ability", bodily=True
)


@on_hit(TRIP)
def _after_a_hit(fight: Fight, attack: Attack, _: Rider) -> None:
    """A wolf's trip needs no touch, provokes nothing and risks no counter."""
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    able = not foe.is_("prone") and not any(reasons_not_to_wrestle(it, foe, "trip"))
    if able and _wins(fight, "trip", it.id, foe.id):
        knock_down(fight, foe.id)

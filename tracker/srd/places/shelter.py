"""Cover from trees and deep water, and concealment in undergrowth."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.space.land import land, underfoot
from tracker.rules.space.perception import CONCEALMENT, VEILS, Hiding, Look, Veil
from tracker.srd.places.water import in_deep_water, is_under


def _cover(fight: Fight, it: Profile, attacker: Profile | None) -> Iterator[tuple[str, int]]:
    """Each cause, with its bonus to AC. That on Reflex saves is half."""
    if any(spot.prop == "tree" for spot in underfoot(fight, it)):
        yield "tree", 2
    if in_deep_water(fight, it) and not (attacker and in_deep_water(fight, attacker)):
        yield "deep water", 8 if it.size_rank < 0 or is_under(fight, it.id) else 4


@MODIFIERS.add
def _armor_class(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if not land(fight).bare:
        target, attacker = profile(fight, attack.target), profile(fight, attack.attacker)
        for cause, bonus in _cover(fight, target, attacker):
            yield Modifier(bonus, cause, "cover", "ac")


@SAVE_MODIFIERS.add
def _reflex(fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    if peril.save == "ref":
        for cause, bonus in _cover(fight, profile(fight, id), None):
            yield Modifier(bonus // 2, cause, "cover")


@VEILS.add
def _undergrowth(fight: Fight, look: Look) -> Iterator[Veil]:
    spots = underfoot(fight, look.other, look.there)
    if spots and all(spot.litter == "undergrowth" for spot in spots):
        yield Veil("undergrowth", Hiding.FOG, CONCEALMENT)

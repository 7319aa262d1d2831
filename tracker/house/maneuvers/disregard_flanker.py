"""Disregard Flanker: turn your back on one foe to deny the flank to both."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.errors import Refused
from tracker.model.effect import Link
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import DENIES_DEX
from tracker.rules.attacks.flanking import (
    FLANK_FORMED,
    IGNORES_FLANKER,
    FlankFormed,
    flankers,
    notice_flanks,
    partners,
    possible_flankers,
)
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import Relation
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import threatens
from tracker.rules.switches import Switch
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.turns.pool import pool_left

IMPUNITY = Switch(
    "disregard-keeps-dex",
    "Disregarding a flanker with an empty pool keeps the Dexterity bonus",
    "Only the attack of opportunity is avoided.",
)


def _holds(fight: Fight, link: Link) -> bool:
    return threatens(fight, profile(fight, link.target), profile(fight, link.source))


DISREGARD = Relation("disregard", "Disregarding {}", "", _holds)


def _can_be_disregarded(fight: Fight, flanked: Profile) -> list[Id]:
    """Its flankers, and those whose flank fails only because it disregards their partner."""
    ignored = [profile(fight, link.target) for link in DISREGARD.made_by(fight, flanked.id)]
    able = possible_flankers(fight, flanked) if ignored else []
    lone = (foe.id for foe in able if partners(fight, foe, flanked, others=ignored))
    return list(dict.fromkeys([*flankers(fight, flanked), *lone]))


def _disregard(fight: Fight, id: Id, flanker: Id) -> None:
    """The link's bonus is 1 when the Dexterity bonus is kept."""
    keeps_dex = IMPUNITY.on(fight) and not pool_left(profile(fight, flanker))
    DISREGARD.link(fight, id, flanker, bonus=int(keeps_dex))
    fight.log("{} disregards {}.", fight.creature(id), fight.creature(flanker))
    _provoke(fight, id, flanker, "turns its back")


def _provoke(fight: Fight, id: Id, flanker: Id, act: str) -> None:
    """A flanker with an empty pool gets no attack, not even for its immediate action."""
    if pool_left(profile(fight, flanker)):
        provoke(fight, id, act, [flanker])


class DisregardNewFlanker(Reaction[FlankFormed]):
    """As a flank forms, ignore one flanker: it neither gets nor gives the flanking bonus.

    That provokes from it unless its pool is empty, and you have no Dexterity or dodge bonus against
    it. You still threaten it. One that you cannot see is disregarded, like it or not.
    """

    verb = "disregard"
    title = "Disregard"
    cost = "free"
    effect = "ignore {target}, who gets a swing"
    events = (FlankFormed,)
    names_target = True

    def offers(self, fight: Fight, event: FlankFormed) -> Iterator[Offer]:
        if not fight.exists(event.target) or (flanked := profile(fight, event.target)).unable:
            return
        for id in _can_be_disregarded(fight, flanked):
            if id in event.flankers:
                yield Offer(flanked.id, self.verb, id)

    def take(self, fight: Fight, event: FlankFormed, offer: Offer) -> None:
        _disregard(fight, offer.actor, offer.target)


class Disregard(Deed, frozen=True, kw_only=True):
    """On your turn, begin to ignore a foe that flanks you, as when the flank formed."""

    verb = "disregard"
    title = "Disregard Flanker"
    menu = "Maneuver"
    cost = Cost.FREE

    target: Who

    def hindrances(self, fight: Fight) -> Iterator[str]:
        flanked, foe = profile(fight, self.actor), fight.creature(self.target)
        if foe.id == flanked.id or DISREGARD.between(fight, flanked.id, foe.id):
            raise Refused(f"{flanked} takes no notice of {foe} as it is.")
        if foe.id not in _can_be_disregarded(fight, flanked):
            yield f"{foe} is not flanking {flanked}."

    def carry_out(self, fight: Fight) -> None:
        _disregard(fight, self.actor, self.target)


class Regard(Deed, frozen=True, kw_only=True):
    """On your turn, take notice of a disregarded foe again."""

    verb = "not disregard"
    title = "Stop disregarding"
    menu = "Maneuver"
    cost = Cost.FREE

    target: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(DISREGARD.made_by(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not DISREGARD.between(fight, self.actor, self.target):
            flanked, foe = fight.creature(self.actor), fight.creature(self.target)
            raise Refused(f"{flanked} is not disregarding {foe}.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        if link := DISREGARD.between(fight, self.actor, self.target):
            fight.remove(link.id)
            fight.log("{} faces {} again.", *map(fight.creature, link.about()))
            notice_flanks(fight, quietly=True)


@FLANK_FORMED.add
def _unseen_flankers(fight: Fight, event: FlankFormed) -> None:
    for id in event.flankers:
        flanked = profile(fight, event.target)
        if not flanked.helpless and not aware(fight, flanked, profile(fight, id)):
            _provoke(fight, flanked.id, id, "cannot see a flanker")


@IGNORES_FLANKER.add
def _ignores(fight: Fight, target: Id, flanker: Id) -> bool:
    return DISREGARD.between(fight, target, flanker) is not None


@DENIES_DEX.add
def _back_turned(fight: Fight, attack: Attack) -> str:
    link = DISREGARD.between(fight, attack.target, attack.attacker)
    return "it disregards the attacker" if link and not link.bonus else ""

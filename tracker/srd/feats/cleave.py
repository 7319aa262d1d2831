"""Cleave and Great Cleave."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.reaction import Event, Reaction
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome, declare, strike
from tracker.rules.creature.effects import add_effect, effects_named, until_next_turn
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import knows_of
from tracker.rules.creature.weapon_kinds import Property, properties_of
from tracker.rules.features import Feature, Has
from tracker.rules.space.threat import in_reach, threatened_by

CLEAVE = Feature(
    "Cleave",
    "Once a round, attack again after dropping a foe in melee.",
    kind="feat",
    needs=(score("str", 13),),
)
GREAT_CLEAVE = Feature(
    "Great Cleave",
    "Cleave any number of times a round.",
    kind="feat",
    grants=("Cleave",),
    needs=(score("str", 13),),
)
MIGHTY = Property("mighty cleaving", "One more Cleave a round.")
_SPENT = "has cleaved"


class Felled(Event):
    attack: Attack
    cleaved: bool = False

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} drops a foe", fight.creature(self.attack.attacker))


@CLEAVE.on(STRUCK, of_attacker, Phase.EARLY)
def _felled(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it = profile(fight, attack.attacker)
    most = 1 + any(each.feature is MIGHTY for each in properties_of(attack.weapon))
    spare = it.having(GREAT_CLEAVE) or len(effects_named(fight, it.id, _SPENT)) < most
    if spare and outcome.dropped and not (attack.weapon.ranged or attack.weapon.touch):
        fight.react(Felled(attack))


class Cleave(Reaction[Felled]):
    """After dropping a foe in melee, attack another in reach with the same weapon and bonus.

    Once a round, or without limit with Great Cleave.
    """

    verb = "cleave"
    title = "Cleave"
    cost = "free"
    effect = "attack {target}"
    events = (Felled,)
    names_target = True
    foes = "always"

    def offers(self, fight: Fight, event: Felled) -> Iterator[Offer]:
        if event.cleaved or not fight.exists(event.attack.attacker):
            return
        it = profile(fight, event.attack.attacker)
        for foe in threatened_by(fight, it):
            known = not foe.helpless and knows_of(fight, it.creature, foe.creature)
            if known and in_reach(fight, it, event.attack.weapon, foe):
                yield Offer(it.id, self.verb, foe.id)

    def take(self, fight: Fight, event: Felled, offer: Offer) -> None:
        event.cleaved, id, foe = True, offer.actor, offer.target
        if len(effects_named(fight, id, _SPENT)) < 2:
            add_effect(fight, Effect(on=id, name=_SPENT, quiet=True, until=until_next_turn(id)))
        fight.log("{} cleaves into {}.", fight.creature(id), fight.creature(foe))
        # What the last target did to defend itself does not help this one.
        own = [each for each in event.attack.modifiers if each.stat != "ac"]
        attack = replace(event.attack, target=foe, declared=foe, modifiers=own)
        attack.opportunity = attack.against_movement = attack.critical = False
        attack.vitals = None
        if declare(fight, id, foe):
            strike(fight, attack)

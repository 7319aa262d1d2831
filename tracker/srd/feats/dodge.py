"""Dodge and Mobility."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect
from tracker.model.encounter import Turn
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.effects import add_effect, bonus, effects_named, end_effects
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost, Deed, require_another, turn_of

NAME = "Dodge"
DODGE = Feature(NAME, "+1 dodge AC against one chosen foe.", kind="feat", needs=(score("dex", 13),))
MOBILITY = Feature(
    "Mobility",
    "+4 dodge AC against the attacks that its movement provokes.",
    kind="feat",
    needs=(score("dex", 13),),
)


def _watch(fight: Fight, id: Id, foe: Id, *, chosen: bool) -> None:
    end_effects(fight, id, NAME)
    modifiers = (bonus("ac", 1, "dodge"),)
    add_effect(
        fight, Effect(on=id, name=NAME, against=foe, amount=int(chosen), modifiers=modifiers)
    )


class Dodging(Deed, frozen=True, kw_only=True):
    """Choose the foe against which the Dodge feat gives +1 AC. It stays until you choose another.

    A creature outside the party that has chosen nobody watches whomever it attacks.
    """

    verb = "dodging"
    title = "Dodge feat"
    needs = DODGE
    menu = "Stance"
    cost = Cost.FREE
    declaration = True

    target: Who

    def hindrances(self, fight: Fight) -> Iterator[str]:
        creature = fight.creature(self.actor)
        require_another(fight, self.actor, self.target)
        if self.verb in turn_of(fight, self.actor).done:
            yield f"{creature} has already chosen whom to dodge this turn."

    def carry_out(self, fight: Fight) -> None:
        _watch(fight, self.actor, self.target, chosen=True)
        creature = fight.creature(self.actor)
        fight.log(
            "{} watches {}.", creature, fight.creature(self.target), secret=creature.side != PARTY
        )


@DODGE.on(ATTACK_OVER, of_attacker)
def _by_itself(has: Has, fight: Fight, attack: Attack) -> None:
    """A stat block that prints a dodge bonus has counted the feat already."""
    it = profile(fight, attack.attacker)
    if it.creature.side != PARTY and not it.printed_dodge:
        settled = (
            e.amount or e.against == attack.declared for e in effects_named(fight, it.id, NAME)
        )
        if fight.one(Turn).of == it.id and not any(settled) and fight.exists(attack.declared):
            _watch(fight, it.id, attack.declared, chosen=False)


@MOBILITY.on(MODIFIERS, of_target)
def _mobility(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.against_movement:
        yield Modifier(4, has.title, "dodge", "ac")

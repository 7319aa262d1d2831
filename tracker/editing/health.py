"""The GM's changes to hit points and conditions."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import apply_condition, relieve
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import ENERGIES, Damage, announce_state, deal, heal, massive_damage

ConditionName = Annotated[str, Suggest(lambda *_: CONDITIONS, closed=True)]
DamageKind = Annotated[str, Suggest(lambda *_: (*ENERGIES, "nonlethal", "weapon", "magic"))]


def amount_of(fight: Fight, dice: Dice, purpose: str) -> int:
    """A number as typed, or dice that are rolled once for everybody."""
    if not dice.count:
        if dice.flat < 0:
            raise Refused(f"The {purpose} cannot be less than 0.")
        return dice.flat
    result = fight.roll(Ask("", purpose, dice))
    fight.log("{} {}: {}.", dice, purpose, result, secret=True)
    return max(0, result.total)


class Hurt(Action, frozen=True, kw_only=True):
    """Deal damage: a number or dice. Typed as `NAME -7`, or `NAME -2d6 fire`.

    A plain number ignores defences. Follow it with an energy, `nonlethal`, or what the weapon is
    (`weapon`, `magic`, `silver`, `slashing`) to have resistance and damage reduction applied,
    and a save against massive damage.
    """

    verb = "damage"
    title = "Damage"
    edit = True

    actors: tuple[Who, ...]
    amount: Dice
    kinds: tuple[DamageKind, ...] = ()

    def perform(self, fight: Fight) -> None:
        amount = amount_of(fight, self.amount, "damage")
        for id in filter(fight.exists, self.actors):
            taken = deal(fight, id, [described(amount, self.kinds)])
            if self.kinds and "nonlethal" not in self.kinds:
                massive_damage(fight, id, taken)


def described(amount: int, kinds: tuple[str, ...]) -> Damage:
    """Damage from the words that a GM types after the number."""
    traits = tuple(kind.lower() for kind in kinds if kind.lower() != "nonlethal")
    weapon = bool(traits) and not set(traits) & {*ENERGIES, "force"}
    return Damage(amount, traits, weapon, nonlethal=len(traits) < len(kinds))


class Heal(Action, frozen=True, kw_only=True):
    """Heal: a number or dice. Typed as `NAME +5`. It also removes as much nonlethal damage."""

    verb = "heal"
    title = "Heal"
    edit = True

    actors: tuple[Who, ...]
    amount: Dice

    def objections(self, fight: Fight) -> Iterator[str]:
        dead = (patient for id in self.actors if (patient := profile(fight, id)).dead)
        return (f"{patient} is dead." for patient in dead)

    def perform(self, fight: Fight) -> None:
        amount = amount_of(fight, self.amount, "healing")
        for id in filter(fight.exists, self.actors):
            heal(fight, id, amount)


class Inflict(Action, frozen=True, kw_only=True):
    """Give a condition, for some rounds or until it is taken off. Typed as `NAME prone`."""

    verb = "is"
    title = "Condition"
    menu = "Condition"
    edit = True

    actors: tuple[Who, ...]
    condition: ConditionName
    rounds: int | None = None

    def perform(self, fight: Fight) -> None:
        if self.rounds is not None and self.rounds < 1:
            raise Refused("A condition lasts at least 1 round.")
        for id in self.actors:
            before = profile(fight, id)
            apply_condition(
                fight, id, self.condition, self.rounds or CONDITIONS[self.condition].rounds
            )
            if CONDITIONS[self.condition].cumulative:
                announce_state(fight, before)


class Relieve(Action, frozen=True, kw_only=True):
    """Take a condition off."""

    verb = "not"
    title = "End condition"
    edit = True

    actors: tuple[Who, ...]
    condition: ConditionName

    def perform(self, fight: Fight) -> None:
        having = [id for id in self.actors if profile(fight, id).is_(self.condition)]
        for id in having:
            relieve(fight, id, self.condition)
            creature = profile(fight, id)
            if creature.is_(self.condition):
                raise Refused(
                    f"{creature} is {self.condition} because of its hit points or ability scores."
                )
            fight.log("{} is no longer {}.", creature.creature, self.condition)

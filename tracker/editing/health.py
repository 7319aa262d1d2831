"""The GM's changes to hit points, ability scores and conditions."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.editing.effects import (
    _effect_name,
)
from tracker.editing.massive_damage import mention_massive_damage
from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.sheet import ABILITIES, Ability
from tracker.rules.creature.conditions import CONDITIONS, Flag
from tracker.rules.creature.effects import apply_condition, namesakes, relieve
from tracker.rules.creature.profile import ABILITY_NAMES, profile
from tracker.rules.harm.ability_damage import restore, weaken
from tracker.rules.harm.damage import ENERGIES, Damage, announce_state, deal, heal, massive_damage
from tracker.rules.vocabulary.lasting import apply_effect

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


class DealDamage(Action, frozen=True, kw_only=True):
    """Deal damage: a number or dice. Typed as `NAME -7`, or `NAME -2d6 fire`.

    A plain number ignores defences. Follow it with an energy, `nonlethal`, or what the weapon is
    (`weapon`, `magic`, `silver`, `slashing`) to have resistance and damage reduction applied,
    and a save against massive damage. After a plain 50 or more, `NAME massive` rolls that save.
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
            if not self.kinds:
                mention_massive_damage(fight, id, taken)
            elif "nonlethal" not in self.kinds:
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


class GiveCondition(Action, frozen=True, kw_only=True):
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


class EndCondition(Action, frozen=True, kw_only=True):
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


AbilityName = Annotated[str, Suggest(lambda *_: ABILITY_NAMES.values(), closed=True)]


class Temporary(Action, frozen=True, kw_only=True):
    """Temporary hit points, which are lost first and never healed.

    From one source the higher amount stays. Different sources add, and the oldest is spent first.
    """

    verb = "temporary"
    title = "Temporary hit points"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]
    amount: Dice
    source: str = "temporary hit points"

    def perform(self, fight: Fight) -> None:
        name, amount = _effect_name(self.source), amount_of(fight, self.amount, "amount")
        for id in filter(fight.exists, self.actors):
            plain = Effect(on=id, name=name)
            pool = next(iter(namesakes(fight, id, name)), plain)
            flags = tuple(dict.fromkeys([*pool.flags, Flag.TEMPORARY]))
            apply_effect(fight, replace(pool, flags=flags, amount=amount, origin=None))


def _ability(name: str) -> Ability:
    return next(each for each in ABILITIES if ABILITY_NAMES[each] == name)


class DamageAbility(Action, frozen=True, kw_only=True):
    """Ability damage, or `drain`. Lost Constitution takes hit points with it.

    At 0, Strength leaves it helpless, Dexterity paralyzed, Constitution dead, the rest unconscious.
    """

    verb = "weaken"
    title = "Ability damage"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]
    ability: AbilityName
    amount: Dice
    drain: bool = False

    def perform(self, fight: Fight) -> None:
        amount = amount_of(fight, self.amount, "ability damage")
        for id in filter(fight.exists, self.actors):
            weaken(fight, id, _ability(self.ability), amount, drain=self.drain)


class Restore(Action, frozen=True, kw_only=True):
    """Give back lost ability points, damage before drain: all of them, or an amount."""

    verb = "restore"
    title = "Restore an ability"
    menu = "Health"
    edit = True

    actors: tuple[Who, ...]
    ability: AbilityName
    amount: Dice | None = None

    def perform(self, fight: Fight) -> None:
        ability = _ability(self.ability)
        amount = amount_of(fight, self.amount, "restoration") if self.amount else None
        for id in filter(fight.exists, self.actors):
            everything = -sum(min(0, each.value) for each in profile(fight, id).modifiers(ability))
            restore(fight, id, ability, everything if amount is None else amount)

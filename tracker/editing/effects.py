"""Timed effects, saves for many, temporary hit points, ability damage and first aid."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from tracker.editing.health import ConditionName, DamageKind, amount_of, described
from tracker.engine.action import Action, Ally, Suggest, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES, Ability
from tracker.model.weapon import Save
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import SAVE_NAMES, skill_check
from tracker.rules.creature.conditions import CONDITIONS, Flag
from tracker.rules.creature.effects import apply_condition, effects_on, end_openly, namesakes
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.profile import ABILITY_NAMES, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.ability_damage import restore, weaken
from tracker.rules.harm.damage import announce_state
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.lasting import apply_effect
from tracker.rules.vocabulary.presets import apply_named, preset_names

AbilityName = Annotated[str, Suggest(lambda *_: ABILITY_NAMES.values(), closed=True)]
FIRST_AID = 15
_COMMONEST = ("bless", "haste", "rage", "inspire courage", "enlarge person")


def _checked(rounds: int | None) -> int | None:
    if rounds is not None and rounds < 1:
        raise Refused("It must last at least 1 round.")
    return rounds


def _effect_name(text: str) -> str:
    name = clean_name(text)
    if name.lower() in CONDITIONS:
        raise Refused(f"“{name}” is a condition. Give the effect another name.")
    return name


class MakeEffect(Action, frozen=True, kw_only=True):
    """An effect of your own: `Tor effect "Divine favor" 10 "+2 luck attack and damage"`.

    Modifiers are separated by commas: a sign, a number, a bonus type if any, and what it changes
    (attack, damage, AC, saves or one save, checks, a skill, an ability, initiative, speed, size).
    Also `20% concealment`, `12 temporary hp`, `DR 5/magic`, `resist fire 10`, `fast healing 2`,
    `fly 60`, `extra attack`, `half speed` and any condition. With none it is only a timer.
    """

    verb = "effect"
    title = "Make an effect"
    edit = True

    actors: tuple[Who, ...]
    name: str
    rounds: int | None = None
    modifiers: str = ""
    secret: bool = False

    def perform(self, fight: Fight) -> None:
        name = _effect_name(self.name)
        for id in self.actors:
            apply_named(fight, id, name, self.modifiers, _checked(self.rounds), secret=self.secret)


class CommonEffect(Action, frozen=True, kw_only=True):
    """A common effect, such as bless, haste, rage, inspire courage or enlarge person.

    Its numbers and rounds are those of the lowest level that gives it, unless you give rounds.
    """

    verb = "has"
    title = "Effect"
    menu = "Effect"
    edit = True

    actors: tuple[Who, ...]
    effect: Annotated[
        str, Suggest(lambda *_: dict.fromkeys([*_COMMONEST, *preset_names()]), closed=True)
    ]
    rounds: int | None = None

    def perform(self, fight: Fight) -> None:
        for id in self.actors:
            apply_named(fight, id, self.effect, rounds=_checked(self.rounds))


def _endable(fight: Fight, id: Id) -> list[Effect]:
    effects = effects_on(fight, id)
    return [each for each in effects if not each.quiet and each.name not in CONDITIONS]


def _effect_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(dict.fromkeys(e.name for id in inputs["actors"] for e in _endable(fight, id)))


class EndEffect(Action, frozen=True, kw_only=True):
    """End an effect now. A poison that is ended does no secondary damage."""

    verb = "not effect"
    title = "End effect"
    menu = "Condition"
    edit = True

    actors: tuple[Who, ...]
    effect: Annotated[str, Suggest(_effect_names, closed=True)]

    def perform(self, fight: Fight) -> None:
        for id in self.actors:
            before = profile(fight, id)
            for effect in _endable(fight, id):
                if effect.name == self.effect:
                    end_openly(fight, effect)
            announce_state(fight, before)


class SaveAgainst(Action, frozen=True, kw_only=True):
    """Everyone named saves, as one question: `Orc,Ogre save reflex 15 6d6 fire`.

    Damage is rolled once, and halved by a save unless it `negates`; evasion and resistances count.
    Those who fail also get any `condition=`, for `rounds=`. `against=poison` or `fear` brings in
    immunities and special bonuses.
    """

    verb = "save"
    title = "Saving throws"
    edit = True

    actors: tuple[Who, ...]
    save: Literal["fortitude", "reflex", "will"]
    dc: int
    damage: Dice | None = None
    kinds: tuple[DamageKind, ...] = ()
    condition: ConditionName = ""
    rounds: int | None = None
    against: str = ""
    negates: bool = False

    def perform(self, fight: Fight) -> None:
        if self.kinds and not self.damage:
            raise Refused("A kind of damage needs damage. For a condition, write condition=NAME.")
        save: Save = next(key for key, name in SAVE_NAMES.items() if name.lower() == self.save)
        amount = amount_of(fight, self.damage, "damage") if self.damage else None
        hazard = Hazard(
            self.against or self.condition or "the hazard",
            save,
            difficulty(self.dc),
            () if amount is None else (described(amount, self.kinds),),
            not self.negates,
            self.condition,
            _checked(self.rounds),
            against=tuple(self.against.lower().replace(",", " ").split()),
            objects=True,
        )
        with fight.doing("{} saves", SAVE_NAMES[save]):
            expose(fight, self.actors, hazard)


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


class Weaken(Action, frozen=True, kw_only=True):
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


class FirstAid(Deed, frozen=True, kw_only=True):
    """A Heal check, DC 15, makes a dying creature beside you stable. It provokes."""

    verb = "firstaid"
    title = "First aid"
    menu = "Health"
    cost = Cost.STANDARD

    target: Ally

    def hindrances(self, fight: Fight) -> Iterator[str]:
        healer, patient = profile(fight, self.actor), profile(fight, self.target)
        if not patient.is_("dying"):
            raise Refused(f"{patient} is not dying.")
        if not adjacent(fight, healer, patient):
            yield f"{healer} is not next to {patient}."

    def carry_out(self, fight: Fight) -> None:
        if provoke(fight, self.actor, "gives first aid").stopped:
            return
        made = skill_check(fight, self.actor, "heal", difficulty(FIRST_AID))
        if made and profile(fight, self.target).is_("dying"):
            apply_condition(fight, self.target, "stable")

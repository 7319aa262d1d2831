"""Timed effects that the GM gives and ends."""

from collections.abc import Mapping
from typing import Annotated, Any

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import effects_on, end_openly
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import announce_state
from tracker.rules.vocabulary.presets import apply_named, preset_names

_COMMONEST = ("bless", "haste", "rage", "inspire courage", "enlarge person")


def checked_rounds(rounds: int | None) -> int | None:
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
            apply_named(
                fight, id, name, self.modifiers, checked_rounds(self.rounds), secret=self.secret
            )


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
            apply_named(fight, id, self.effect, rounds=checked_rounds(self.rounds))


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

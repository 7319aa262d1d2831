"""Setting off the spell that a contingency holds."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import aim_objections
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.duplicates import duplicate
from tracker.rules.vocabulary.steps import Step, within

CONTINGENT = "holds a contingent spell"
"""The flag of the effect, whose origin's choice is `SPELL` or `SPELL when CONDITION`."""


def companion(origin: Origin) -> Origin:
    """The casting of the spell that a contingency holds."""
    return duplicate(replace(origin, choice=origin.choice.partition(" when ")[0]), own_level=True)


def needs_a_square(origin: Origin) -> bool:
    spell = companion(origin)
    return any(step.pointing == "square" for step in within(behaviour_of(spell).step, Step, spell))


def _aim(id: Id, square: Square | None) -> Aim:
    return Aim(targets=(id,), point=(float(square.x), float(square.y)) if square else None)


def set_off(fight: Fight, effect: Effect, square: Square | None = None) -> None:
    assert effect.origin
    spell = companion(effect.origin)
    end_openly(fight, effect)
    fight.log("{}’s contingency casts {}.", fight.creature(effect.on), spell.spell, secret=True)
    resolve(fight, spell, _aim(effect.on, square))


def _contingency(fight: Fight, id: Id) -> Effect | None:
    effects = profile(fight, id).effects if id else ()
    return next((each for each in effects if CONTINGENT in each.flags), None)


def _holds(fight: Fight, id: Id, *, aimed: bool) -> bool:
    effect = _contingency(fight, id)
    return bool(effect and effect.origin and needs_a_square(effect.origin) == aimed)


def _trigger(fight: Fight, id: Id, square: Square | None) -> None:
    if not (effect := _contingency(fight, id)):
        raise Refused(f"{fight.creature(id)} has no contingency.")
    if not _holds(fight, id, aimed=bool(square)):
        raise Refused("That spell needs " + ("no square." if square else "a square: trigger to K9"))
    set_off(fight, effect, square)


class Trigger(Action, frozen=True, kw_only=True):
    """Set off its contingency, at any moment."""

    verb = "trigger"
    title = "Set off contingency"
    menu = "Effect"
    edit = True

    actor: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return _holds(fight, actor, aimed=False)

    def perform(self, fight: Fight) -> None:
        _trigger(fight, self.actor, None)


class TriggerTo(Action, frozen=True, kw_only=True):
    """Set off a contingency whose spell needs a square, as dimension door does."""

    verb = "trigger to"
    title = "Set off contingency to a square"
    menu = "Effect"
    edit = True

    actor: Who
    square: Square

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return _holds(fight, actor, aimed=True)

    def objections(self, fight: Fight) -> Iterator[str]:
        effect = _contingency(fight, self.actor)
        if effect and effect.origin and needs_a_square(effect.origin):
            spell = companion(effect.origin)
            yield from aim_objections(fight, spell, _aim(self.actor, self.square))

    def perform(self, fight: Fight) -> None:
        _trigger(fight, self.actor, self.square)

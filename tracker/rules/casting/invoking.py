"""A bonus that is kept for one roll of its bearer's choosing."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import ROLLED, Fight
from tracker.engine.rolling import Result
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until, flagged
from tracker.model.record import Id
from tracker.rules.creature.effects import When, end_openly
from tracker.rules.creature.profile import profile

_KEPT = "kept for one roll"
_STATS = {"attack": "attack", "save": "saves", "skill": "skills", "check": "checks", "ac": "ac"}
_ALLOWS = "can be spent on "


def kept_for(*uses: str) -> tuple[str, ...]:
    """The flags of such an effect. Its first modifier is its bonus, whatever its stat."""
    return _KEPT, *(_ALLOWS + each for each in uses)


def _kept(fight: Fight, id: Id) -> dict[str, Effect]:
    return {each.name: each for each in profile(fight, id).effects if _KEPT in each.flags}


def _names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(_kept(fight, inputs["actor"]))


class Invoke(Action, frozen=True, kw_only=True):
    """Put a kept bonus, such as guidance, on the next attack, save, skill or check, or on AC.

    It takes no action, and can be done on anyone's turn, even while the roll is being asked for.
    """

    verb = "invoke"
    title = "Invoke a kept bonus"
    menu = "Spells"
    edit = True

    actor: Who
    spell: Annotated[str, Suggest(_names, closed=True)]
    on: Literal["attack", "save", "skill", "check", "ac"]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_kept(fight, actor))

    def objections(self, fight: Fight) -> Iterator[str]:
        effect = _kept(fight, self.actor).get(self.spell)
        if effect is None:
            raise Refused(f"{fight.creature(self.actor)} has no {self.spell} to invoke.")
        if _ALLOWS + self.on not in effect.flags:
            uses = (each.removeprefix(_ALLOWS) for each in effect.flags if _ALLOWS in each)
            yield f"{self.spell} is only for: {', '.join(uses)}."

    def perform(self, fight: Fight) -> None:
        effect = _kept(fight, self.actor)[self.spell]
        modifiers = (replace(effect.modifiers[0], stat=_STATS[self.on]),)
        until = (Until(When.ATTACKED, self.actor),) if self.on == "ac" else ()
        fight.put(replace(effect, modifiers=modifiers, until=until))
        parts = fight.creature(self.actor), self.spell, self.on
        fight.log("{} invokes {} for the next {}.", *parts, secret=True)


def _counted(bonus: Modifier, result: Result) -> bool:
    return any(term.source == bonus.source for term in result.roll.bonus.terms)


@ROLLED.add
def _spend(fight: Fight, result: Result) -> None:
    for effect in fight.filed(Effect, flagged(_KEPT)):
        if effect.on == result.roll.roller and _counted(effect.modifiers[0], result):
            end_openly(fight, effect)

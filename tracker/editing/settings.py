"""Standing answers, whose dice are typed, and the switches."""

from typing import Annotated, Literal

from tracker.engine.action import Action, Suggest
from tracker.engine.fight import Fight
from tracker.engine.reaction import ANY_REACTION, EVERYONE, side_key
from tracker.model.creature import Creature
from tracker.model.encounter import Settings, StandingAnswer
from tracker.rules.switches import SWITCHES


def _covers(fight: Fight, who: str, other: str) -> bool:
    """Whether a setting for `who` takes in one for `other`."""
    creature = fight.get(Creature, other)
    return who in (EVERYONE, other) or bool(creature and side_key(creature.side) == who)


class React(Action, frozen=True, kw_only=True):
    """A standing answer: `react WHO [REACTION] never`, `offer` or `always`.

    WHO is a creature, a side or `all`. It replaces the narrower answers that it covers.
    """

    verb = "react"
    title = "Standing answer"
    edit = True
    typed = False

    who: str
    reaction: str = ANY_REACTION
    answer: StandingAnswer

    def perform(self, fight: Fight) -> None:
        kept = {
            key: answer
            for key, answer in fight.one(Settings).stances.items()
            for who, _, reaction in [key.rpartition("/")]
            if not (_covers(fight, self.who, who) and self.reaction in (ANY_REACTION, reaction))
        }
        fight.amend(Settings, stances=kept | {f"{self.who}/{self.reaction}": self.answer})


class Rolls(Action, frozen=True, kw_only=True):
    """Whose dice the GM types: `rolls WHO typed` or `rolls WHO rolled`."""

    verb = "rolls"
    title = "Whose dice are typed"
    edit = True
    typed = False

    who: str
    by_hand: bool

    def perform(self, fight: Fight) -> None:
        settings = fight.one(Settings).typed_dice.items()
        kept = {who: typed for who, typed in settings if not _covers(fight, self.who, who)}
        fight.amend(Settings, typed_dice=kept | {self.who: self.by_hand})


class TypedAs(Action, frozen=True, kw_only=True):
    """Whether a typed number is what the dice show or the roll's total."""

    verb = "typed"
    title = "Typed dice"
    edit = True

    meaning: Literal["die", "total"]

    def perform(self, fight: Fight) -> None:
        fight.amend(Settings, typed_totals=self.meaning == "total")


class SetSwitch(Action, frozen=True, kw_only=True):
    """Turn one of the disputed rulings the other way."""

    verb = "switch"
    title = "Ruling"
    edit = True

    name: Annotated[str, Suggest(lambda *_: SWITCHES, closed=True)]
    position: Literal["on", "off"]

    def perform(self, fight: Fight) -> None:
        on, switch = self.position == "on", SWITCHES[self.name]
        fight.amend(Settings, switches=fight.one(Settings).switches | {self.name: on})
        fight.log("{}: {}.", switch.title, self.position, secret=True)

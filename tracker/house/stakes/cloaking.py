"""Cloaking a prize, so that the usual ways of finding it fail."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.house.stakes.custody import held
from tracker.house.stakes.finding import warn_of_chokepoint
from tracker.house.stakes.keep_away import PrizeDeed
from tracker.house.stakes.knowledge import (
    PrizeName,
    holding_side,
    knows,
    lose_track,
    prize_called,
    witnesses,
)
from tracker.model.creature import PARTY
from tracker.model.stakes import Prize
from tracker.rules.turns.economy import Cost

ONLY_WITH = (Prize,)


def _cloak(fight: Fight, prize: Prize) -> None:
    """Only its holder's side, and those who know of it and are watching, keep track of it."""
    ours = holding_side(fight, prize.where)
    keeping = [ours, *(side for side in witnesses(fight, prize.where) if knows(prize, side))]
    fight.put(replace(prize, cloaked=True, in_plain_sight=False))
    lose_track(fight, prize.id, *(side for side in prize.beliefs if side not in keeping))
    fight.log("{} is cloaked.", capital(prize.name), secret=ours != PARTY)
    if PARTY in prize.beliefs and PARTY not in keeping:
        fight.log("The trail of {} goes cold.", prize.name)
    warn_of_chokepoint(fight, prize.id)


class Cloak(Action, frozen=True, kw_only=True):
    """Cloak a prize, as a faction's move may: rivals lose track of it unless they are watching it.

    Only a method that `pierces` a cloak then finds it, until another side gets it.
    """

    verb = "prize cloak"
    title = "Cloak the prize"
    edit = True
    typed = False

    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        _cloak(fight, prize_called(fight, self.prize))


class Uncloak(Action, frozen=True, kw_only=True):
    """Every method can find the prize again."""

    verb = "prize uncloak"
    title = "Uncloak the prize"
    edit = True
    typed = False

    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        prize = prize_called(fight, self.prize)
        if not prize.cloaked:
            raise Refused(f"{capital(prize.name)} is not cloaked.")
        fight.put(replace(prize, cloaked=False))
        fight.log("{} is no longer cloaked.", capital(prize.name), secret=True)


class CloakHeld(PrizeDeed, frozen=True, kw_only=True):
    """Cloak a prize that you carry, with whatever means the story has given you."""

    verb = "cloak prize"
    title = "Cloak the prize"
    cost = Cost.MOVE

    prize: PrizeName = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return any(not prize.cloaked for prize in held(fight, actor))

    def suits(self, fight: Fight, prize: Prize) -> bool:
        return super().suits(fight, prize) and not prize.cloaked

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if (prize := self.carried(fight)).cloaked:
            yield f"{capital(prize.name)} is already cloaked."

    def carry_out(self, fight: Fight) -> None:
        _cloak(fight, self.carried(fight))

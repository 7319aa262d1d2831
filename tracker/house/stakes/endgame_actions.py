"""Setting an endgame, and working at one that takes effort."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from tracker.engine.action import Action, Rectangle
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused, within
from tracker.grid.squares import Square
from tracker.house.stakes.custody import pass_to
from tracker.house.stakes.endgame import endgame_id, in_play, is_there, place_name, reach, task
from tracker.house.stakes.factions import Side, faction
from tracker.house.stakes.keep_away import PrizeDeed
from tracker.house.stakes.knowledge import PrizeName, knows, prize_called, the_prize, witnesses
from tracker.house.stakes.text import span_of
from tracker.model import limits
from tracker.model.creature import PARTY
from tracker.model.stakes import Endgame, EndgameKind, Prize, Whereabouts
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import check_squares
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.timeline import TIME_PASSED, Passing

ONLY_WITH = Prize, Endgame

_FATES = {"hide": Whereabouts(fate="hidden for good"), "destroy": Whereabouts(fate="destroyed")}
USUAL_ROUNDS: dict[EndgameKind, int] = {
    "deliver": 1,
    "hold": 3,
    "clock": 10,
    "use": 1,
    "hide": 3,
    "destroy": 3,
}


class SetEndgame(Action, frozen=True, kw_only=True):
    """What settles the keep-away, for one side or for anyone.

    `deliver` the prize to a place; `hold` it for some rounds; hold it when the `clock` runs out at
    the end of a round; or `use`, `hide` or `destroy` it with some rounds of work. `at` confines any
    of them to a place. Players see the party's own, and any other that is `known`.

    A `time` such as "3 days" takes the place of rounds, and also runs between fights.
    """

    verb = "endgame"
    title = "Endgame"
    edit = True

    kind: EndgameKind
    side: Side = ""
    at: Rectangle | None = None
    rounds: int | None = None
    known: bool | None = None
    time: str = ""
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        prize = prize_called(fight, self.prize).id
        if self.time and self.rounds is not None:
            raise Refused("Give rounds or a time, not both.")
        if self.kind == "deliver" and (self.at is None or self.rounds is not None or self.time):
            raise Refused("Delivery takes a place and no rounds, such as: endgame deliver at=B2:C3")
        check_squares(fight, self.at or ())
        place = None
        if self.at:
            xs, ys = zip(*self.at, strict=True)
            place = Square(min(xs), min(ys)), Square(max(xs), max(ys))
        rounds = USUAL_ROUNDS[self.kind] if self.rounds is None else self.rounds
        endgame = Endgame(
            id=endgame_id(prize, self.kind, self.side),
            prize=prize,
            timed=bool(self.time),
            kind=self.kind,
            side=self.side,
            place=place,
            rounds=span_of(self.time) if self.time else within(rounds, 1, limits.NUMBER, "Rounds"),
            known=self.side == PARTY if self.known is None else self.known,
        )
        old = fight.get(Endgame, endgame.id)
        if old and (old.place, old.rounds, old.timed) == (place, endgame.rounds, endgame.timed):
            endgame = replace(old, known=endgame.known)
        fight.put(endgame)
        whose = faction(fight, self.side).name or "anyone"
        fight.log("An endgame for {}: {}.", whose, task(fight, endgame), secret=True)


class RemoveEndgame(Action, frozen=True, kw_only=True):
    """Strike out an endgame."""

    verb = "endgame remove"
    title = "Remove an endgame"
    edit = True

    kind: EndgameKind
    side: Side = ""
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        id = endgame_id(prize_called(fight, self.prize).id, self.kind, self.side)
        if not fight.get(Endgame, id):
            whose = faction(fight, self.side).name or "anyone"
            raise Refused(f"There is no “{self.kind}” endgame for {whose}.")
        fight.remove(id)


class _Work(PrizeDeed, frozen=True, kw_only=True):
    cost = Cost.FULL_ROUND
    kind: ClassVar[EndgameKind]
    doing: ClassVar[str]

    prize: PrizeName = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return any(each.kind == cls.kind for each in in_play(fight))

    def suits(self, fight: Fight, prize: Prize) -> bool:
        return super().suits(fight, prize) and bool(self._endgame(fight, prize))

    def _endgame(self, fight: Fight, prize: Prize) -> Endgame | None:
        """Its side's own comes before one that is open to anyone."""
        open_now = {
            each.side: each
            for each in in_play(fight)
            if (each.kind, each.prize) == (self.kind, prize.id)
        }
        return open_now.get(fight.creature(self.actor).side) or open_now.get("")

    def hindrances(self, fight: Fight) -> Iterator[str]:
        prize, holder = self.carried(fight), profile(fight, self.actor)
        endgame = self._endgame(fight, prize)
        if endgame is None:
            raise Refused(f"{holder}’s side has no endgame in which to {self.kind} {prize.name}.")
        if not is_there(endgame, holder.space):
            yield f"That can be done only at {place_name(endgame)}."

    def carry_out(self, fight: Fight) -> None:
        prize = self.chosen(fight)
        told = knows(prize, PARTY)
        with self.discreetly(fight, told):
            event = provoke(fight, self.actor, "is busy")
        endgame, prize = self._endgame(fight, prize), the_prize(fight, prize.id)
        if event.stopped or not endgame or prize.where.holder != self.actor:
            return
        worker, done = fight.creature(self.actor), endgame.work + 1
        endgame = fight.put(replace(endgame, work=done))
        words = "{} works at {} {}: round {} of {}.", worker, self.doing, prize.name
        fight.log(*words, done, endgame.rounds, secret=not told)
        _finish_if_done(fight, endgame, worker.side)


def _finish_if_done(fight: Fight, endgame: Endgame, side: str) -> None:
    if endgame.work < endgame.rounds:
        return
    prize = the_prize(fight, endgame.prize)
    if ends := _FATES.get(endgame.kind):
        # Nobody sees where it is hidden, but those who watch know that it is past finding.
        sides = [side, *(s for s in witnesses(fight, prize.where) if knows(prize, s))]
        pass_to(fight, prize.id, ends, "{} is {}.", capital(prize.name), ends.fate, seen_by=sides)
    reach(fight, endgame, side)


@TIME_PASSED.during(Passing.WORK)
def _work_goes_on(fight: Fight, rounds: int) -> None:
    """Work of hours or days, once begun, goes on while its side keeps the prize in place."""
    for endgame in in_play(fight):
        if endgame.timed and endgame.work and endgame.tenure and endgame in in_play(fight):
            done = fight.put(replace(endgame, work=min(endgame.rounds, endgame.work + rounds)))
            _finish_if_done(fight, done, endgame.tenure.side)


class UsePrize(_Work, frozen=True, kw_only=True):
    """A round's work towards an endgame of using the prize. It provokes."""

    verb = "use prize"
    title = "Use the prize"
    kind = "use"
    doing = "using"


class HidePrize(_Work, frozen=True, kw_only=True):
    """A round's work towards an endgame of hiding the prize for good. It provokes."""

    verb = "hide prize"
    title = "Hide the prize for good"
    kind = "hide"
    doing = "hiding"


class DestroyPrize(_Work, frozen=True, kw_only=True):
    """A round's work towards an endgame of destroying the prize. It provokes."""

    verb = "destroy prize"
    title = "Destroy the prize"
    kind = "destroy"
    doing = "destroying"

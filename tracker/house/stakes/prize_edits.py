"""The GM's changes to the prize. Players learn by them only what is in plain sight."""

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.house.stakes.custody import GIFT, gift, pass_to
from tracker.house.stakes.factions import Side, faction
from tracker.house.stakes.knowledge import (
    PrizeName,
    described,
    knows,
    learn,
    look_around,
    lose_track,
    prize_called,
    prize_key,
    prizes,
    the_prize,
)
from tracker.house.stakes.text import phrase
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.stakes import PRIZE, Endgame, Method, Prize, Whereabouts
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.terms import read_terms
from tracker.rules.space.fog import shown
from tracker.rules.space.ground import check_squares

ONLY_WITH = (Prize,)


def _modifiers(text: str) -> tuple[Modifier, ...]:
    terms = read_terms(text)
    if terms.conditions or terms.flags:
        raise Refused("The prize gives only modifiers, such as “+2 morale attack, −10 speed”.")
    return terms.modifiers


def _put(fight: Fight, id: Id, where: Whereabouts) -> None:
    """The sides that knew where it was still do. The party does only if players can see it."""
    prize = the_prize(fight, id)
    check_squares(fight, filter(None, [where.at]))
    if where != prize.where:
        holder = fight.creature(where.holder) if where.holder else None
        in_view = fight.in_sight(holder) if holder else where.at and shown(fight, *where.at)
        follows = prize.in_plain_sight and in_view
        known = [s for s in prize.beliefs if knows(prize, s) and (follows or s != PARTY)]
        words = "{} is {}.", capital(prize.name), described(fight, where)
        pass_to(fight, id, where, *words, seen_by=known, told=False)
        fight.put(replace(the_prize(fight, id), in_plain_sight=prize.in_plain_sight))
        look_around(fight, id)


class SetPrize(Action, frozen=True, kw_only=True):
    """Make the prize or change it. What is left as None stays as it was."""

    verb = "prize"
    title = "Prize"
    edit = True
    typed = False

    name: str | None = None
    at: Square | None = None
    holder: Who | None = None
    gives: str | None = None
    guard: str | None = None
    visible: bool | None = None
    another: bool = False
    of: PrizeName = ""
    """The prize to change, where `name` is a new one."""

    def _subject(self, fight: Fight) -> Prize:
        """A new name renames an only prize, unless `another` is wanted."""
        every, key = prizes(fight), prize_key(self.name or "")
        namesake = next((each for each in every if prize_key(each.name) == key), None)
        old = prize_called(fight, self.of) if self.of else None
        if namesake and (self.another or old not in (None, namesake)):
            raise Refused(f"There is already a prize called “{namesake.name}”.")
        if found := old or namesake:
            return found
        if every and not self.another and (len(every) == 1 or not key):
            return every[0]
        return Prize(id=fight.new_id("p") if every else PRIZE, name=clean_name(self.name or ""))

    def perform(self, fight: Fight) -> None:
        if self.at and self.holder:
            raise Refused("The prize lies on a square or is carried, not both.")
        prize = self._subject(fight)
        prize = replace(
            prize,
            name=prize.name if self.name is None else clean_name(self.name),
            gives=prize.gives if self.gives is None else phrase(self.gives),
            modifiers=prize.modifiers if self.gives is None else _modifiers(self.gives),
            guard=prize.guard if self.guard is None else phrase(self.guard),
            in_plain_sight=prize.in_plain_sight if self.visible is None else self.visible,
        )
        fight.write(prize.id + GIFT, gift(fight.put(prize)))
        fight.log("The prize is {}.", prize.name, secret=True)
        if self.at or self.holder:
            _put(fight, prize.id, Whereabouts(self.holder or "", self.at))
        look_around(fight, prize.id)


class PlacePrize(Action, frozen=True, kw_only=True):
    """Put the prize on a square. It costs no action."""

    verb = "prize place"
    title = "Place the prize"
    edit = True

    square: Square
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        _put(fight, prize_called(fight, self.prize).id, Whereabouts(at=self.square))


class GrantPrize(Action, frozen=True, kw_only=True):
    """Put the prize in a creature's hands. It costs no action."""

    verb = "has prize"
    title = "Has the prize"
    menu = "Prize"
    edit = True

    actor: Who
    prize: PrizeName = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(fight.count(Prize))

    def perform(self, fight: Fight) -> None:
        _put(fight, prize_called(fight, self.prize).id, Whereabouts(self.actor))


class Knows(Action, frozen=True, kw_only=True):
    """A side learns where the prize is. For the party, the player window then shows it."""

    verb = "prize found"
    title = "Prize found"
    edit = True

    side: Side
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        prize, name = (
            learn(fight, prize_called(fight, self.prize).id, self.side),
            faction(fight, self.side).name,
        )
        fight.log("{} is located by {}.", capital(prize.name), name, secret=self.side != PARTY)


class LosesTrack(Action, frozen=True, kw_only=True):
    """A side no longer knows where the prize is, or finds out that it was wrong."""

    verb = "prize lost"
    title = "Prize lost"
    edit = True

    side: Side
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        name, prize = faction(fight, self.side).name, prize_called(fight, self.prize)
        had_an_idea = self.side in prize.beliefs
        lose_track(fight, prize.id, self.side)
        look_around(fight, prize.id)
        if knows(the_prize(fight, prize.id), self.side):
            why = "is in plain sight of" if prize.in_plain_sight else "is carried by one of"
            raise Refused(f"{capital(prize.name)} {why} that side.")
        told = had_an_idea and self.side == PARTY
        fight.log("{} is lost to {}.", capital(prize.name), name, secret=not told)


class RemovePrize(Action, frozen=True, kw_only=True):
    """Take the prize out of the encounter, with the ways to find it and the endgames."""

    verb = "prize remove"
    title = "Remove the prize"
    edit = True

    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        prize = prize_called(fight, self.prize)
        fight.log("{} is removed.", capital(prize.name), secret=True)
        parts: list[Method | Endgame] = [*fight.all(Method), *fight.all(Endgame)]
        for id in (
            prize.id,
            prize.id + GIFT,
            *(each.id for each in parts if each.prize == prize.id),
        ):
            fight.remove(id)

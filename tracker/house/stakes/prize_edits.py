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
    described,
    knows,
    learn,
    look_around,
    lose_track,
    the_prize,
)
from tracker.house.stakes.text import phrase
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.stakes import PRIZE, Endgame, Method, Prize, Whereabouts
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.terms import read_terms
from tracker.rules.space.fog import shown
from tracker.rules.space.ground import check_squares


def _modifiers(text: str) -> tuple[Modifier, ...]:
    terms = read_terms(text)
    if terms.conditions or terms.flags:
        raise Refused("The prize gives only modifiers, such as “+2 morale attack, −10 speed”.")
    return terms.modifiers


def _put(fight: Fight, where: Whereabouts) -> None:
    """The sides that knew where it was still do. The party does only if players can see it."""
    prize = the_prize(fight)
    check_squares(fight, filter(None, [where.at]))
    if where != prize.where:
        holder = fight.creature(where.holder) if where.holder else None
        in_view = fight.in_sight(holder) if holder else where.at and shown(fight, *where.at)
        follows = prize.in_plain_sight and in_view
        known = [s for s in prize.beliefs if knows(prize, s) and (follows or s != PARTY)]
        words = "{} is {}.", capital(prize.name), described(fight, where)
        pass_to(fight, where, *words, seen_by=known, told=False)
        fight.put(replace(the_prize(fight), in_plain_sight=prize.in_plain_sight))
        look_around(fight)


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

    def perform(self, fight: Fight) -> None:
        if self.at and self.holder:
            raise Refused("The prize lies on a square or is carried, not both.")
        prize = fight.get(Prize, PRIZE) or Prize(name=clean_name(self.name or ""))
        prize = replace(
            prize,
            name=prize.name if self.name is None else clean_name(self.name),
            gives=prize.gives if self.gives is None else phrase(self.gives),
            modifiers=prize.modifiers if self.gives is None else _modifiers(self.gives),
            guard=prize.guard if self.guard is None else phrase(self.guard),
            in_plain_sight=prize.in_plain_sight if self.visible is None else self.visible,
        )
        fight.write(GIFT, gift(fight.put(prize)))
        fight.log("The prize is {}.", prize.name, secret=True)
        if self.at or self.holder:
            _put(fight, Whereabouts(self.holder or "", self.at))
        look_around(fight)


class PlacePrize(Action, frozen=True, kw_only=True):
    """Put the prize on a square. It costs no action."""

    verb = "prize place"
    title = "Place the prize"
    edit = True

    square: Square

    def perform(self, fight: Fight) -> None:
        _put(fight, Whereabouts(at=self.square))


class GrantPrize(Action, frozen=True, kw_only=True):
    """Put the prize in a creature's hands. It costs no action."""

    verb = "has prize"
    title = "Has the prize"
    menu = "Prize"
    edit = True

    actor: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(fight.count(Prize))

    def perform(self, fight: Fight) -> None:
        _put(fight, Whereabouts(self.actor))


class Knows(Action, frozen=True, kw_only=True):
    """A side learns where the prize is. For the party, the player window then shows it."""

    verb = "prize found"
    title = "Prize found"
    edit = True

    side: Side

    def perform(self, fight: Fight) -> None:
        prize, name = learn(fight, self.side), faction(fight, self.side).name
        fight.log("{} is located by {}.", capital(prize.name), name, secret=self.side != PARTY)


class LosesTrack(Action, frozen=True, kw_only=True):
    """A side no longer knows where the prize is, or finds out that it was wrong."""

    verb = "prize lost"
    title = "Prize lost"
    edit = True

    side: Side

    def perform(self, fight: Fight) -> None:
        name = faction(fight, self.side).name
        had_an_idea = self.side in the_prize(fight).beliefs
        prize = lose_track(fight, self.side)
        look_around(fight)
        if knows(the_prize(fight), self.side):
            why = "is in plain sight of" if prize.in_plain_sight else "is carried by one of"
            raise Refused(f"{capital(prize.name)} {why} that side.")
        told = had_an_idea and self.side == PARTY
        fight.log("{} is lost to {}.", capital(prize.name), name, secret=not told)


class RemovePrize(Action, frozen=True, kw_only=True):
    """Take the prize out of the encounter, with the ways to find it and the endgames."""

    verb = "prize remove"
    title = "Remove the prize"
    edit = True

    def perform(self, fight: Fight) -> None:
        fight.log("{} is removed.", capital(the_prize(fight).name), secret=True)
        for id in (PRIZE, GIFT, *(each.id for each in (*fight.all(Method), *fight.all(Endgame)))):
            fight.remove(id)

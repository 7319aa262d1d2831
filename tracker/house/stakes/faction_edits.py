"""The GM's changes to a faction."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import capital, counted
from tracker.errors import Refused
from tracker.house.stakes.alliances import set_alliance, set_front, unmask
from tracker.house.stakes.factions import (
    Side,
    amend_faction,
    apparent,
    faction,
    faction_id,
    headcount,
)
from tracker.house.stakes.text import phrase, phrases
from tracker.model.creature import FOES, PARTY
from tracker.model.stakes import Alliance, Colour, Endgame, FactionMove, Method
from tracker.rules.creature.naming import clean_name, folded


class SetFaction(Action, frozen=True, kw_only=True):
    """Make a faction or change it. What is left as None stays as it was."""

    verb = "faction"
    title = "Faction"
    edit = True
    typed = False

    name: str
    wants: str | None = None
    aims: tuple[str, ...] | None = None
    opposes: tuple[str, ...] | None = None
    steals: str | None = None
    guards: str | None = None
    colour: Colour | None = None
    front: Side | None = None
    secret: bool = False
    """With no front named, it passes for the common foes."""

    def perform(self, fight: Fight) -> None:
        name = clean_name(self.name)
        side = folded(name)
        old = faction(fight, side)
        texts = {"wants": self.wants, "steals": self.steals, "guards": self.guards}
        lists = {"aims": self.aims, "opposes": self.opposes}
        new = amend_faction(
            fight,
            side,
            name=old.name if name == side else capital(name),
            colour=self.colour or old.colour,
            **{key: phrase(text) for key, text in texts.items() if text is not None},
            **{key: phrases(items) for key, items in lists.items() if items is not None},
        )
        fight.log("Faction noted: {}.", new.name, secret=True)
        if self.front is not None and self.front != old.front:
            _put_behind(fight, side, self.front)
        elif self.secret and not old.front:
            _put_behind(fight, side, FOES)


def _put_behind(fight: Fight, side: str, front: str) -> None:
    """It becomes its front's ally in earnest, so that unmasking it is no betrayal."""
    if side == PARTY:
        raise Refused("The party cannot be kept secret from the players.")
    set_front(fight, side, front)
    if not front:
        return
    if apparent(fight, side) == side:
        raise Refused(f"{faction(fight, side).name} cannot be its own front.")
    if front != FOES or headcount(fight, FOES):
        set_alliance(fight, side, front, True)


class Unmask(Action, frozen=True, kw_only=True):
    """A secret faction comes out from behind its front. It keeps only its own alliances."""

    verb = "unmask"
    title = "Unmask"
    edit = True

    side: Side

    def perform(self, fight: Fight) -> None:
        known = faction(fight, self.side)
        if not known.front:
            raise Refused(f"{known.name} is no secret.")
        unmask(fight, self.side)


class RemoveFaction(Action, frozen=True, kw_only=True):
    """Forget a faction, with its alliances, moves and endgames. Its creatures keep their side."""

    verb = "faction remove"
    title = "Remove faction"
    edit = True

    side: Side

    def objections(self, fight: Fight) -> Iterator[str]:
        known, count = faction(fight, self.side), headcount(fight, self.side)
        if known.front and count:
            yield f"That would show players {counted(count, 'creature')} in their true colour."

    def perform(self, fight: Fight) -> None:
        side = self.side
        fight.log("Faction removed: {}.", faction(fight, side).name, secret=True)
        set_front(fight, side, "")
        fight.remove(faction_id(side))
        for alliance in fight.all(Alliance):
            if side in alliance.sides:
                set_alliance(fight, *alliance.sides, False)
        owned: list[FactionMove | Endgame] = [*fight.all(FactionMove), *fight.all(Endgame)]
        for record in owned:
            if record.side == side:
                fight.remove(record.id)
        for method in fight.all(Method):
            if method.alerts == side:
                fight.put(replace(method, alerts=""))

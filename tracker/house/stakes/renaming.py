"""Renaming a faction. A side goes by its name, so everything that names it must follow."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.house.stakes.alliances import alliance_id
from tracker.house.stakes.endgame import endgame_id
from tracker.house.stakes.factions import Side, amend_faction, faction, faction_id, side_names
from tracker.model.codec import record_from, to_data
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Settings
from tracker.model.record import Record
from tracker.model.stakes import Alliance, Colour, Endgame, Faction, FactionMove, Method, Prize
from tracker.rules.creature.naming import clean_name, folded

_NAMING = {"side", "sides", "other", "front", "former_front", "alerted_to", "broke_with"}
_NAMING |= {"alerts", "winner"}
_KEYED = {"beliefs", "guard_known", "tries", "successes"}


def _followed(data: Any, old: str, new: str, field: str = "") -> Any:
    """Plain data with a side renamed in the fields that name one."""
    if isinstance(data, list):
        return [_followed(each, old, new, field) for each in data]
    if isinstance(data, dict) and field in _KEYED:
        return {new if key == old else key: value for key, value in data.items()}
    if isinstance(data, dict):
        return {key: _followed(value, old, new, key) for key, value in data.items()}
    return new if field in _NAMING and data == old else data


def _refiled(record: Record) -> Record:
    match record:
        case Faction():
            return replace(record, id=faction_id(record.side))
        case Alliance():
            one, other = sorted(record.sides)
            return Alliance(id=alliance_id(one, other), sides=(one, other))
        case Endgame():
            return replace(record, id=endgame_id(record.prize, record.kind, record.side))
    return record


def _rename(fight: Fight, old: str, new: str) -> None:
    kinds: tuple[type[Record], ...] = (
        Creature,
        Faction,
        Alliance,
        Prize,
        Method,
        FactionMove,
        Endgame,
    )
    for record in (each for kind in kinds for each in fight.all(kind)):
        renamed = _refiled(record_from(_followed(to_data(record), old, new)) or record)
        if renamed.id != record.id:
            fight.remove(record.id)
        fight.put(renamed)

    def rekeyed(choices: dict[str, Any]) -> dict[str, Any]:
        pairs = ((*key.partition("/"), value) for key, value in choices.items())
        whose = {f"side:{old}": f"side:{new}"}
        return {whose.get(who, who) + bar + what: value for who, bar, what, value in pairs}

    settings = fight.one(Settings)
    fight.amend(
        Settings, stances=rekeyed(settings.stances), typed_dice=rekeyed(settings.typed_dice)
    )


class RenameFaction(Action, frozen=True, kw_only=True):
    """Give a faction another name. Its creatures, pacts, moves and knowledge go with it."""

    verb = "faction rename"
    title = "Rename a faction"
    edit = True
    typed = False

    side: Side
    name: str
    colour: Colour | None = None
    """The one that it has now, if that follows from its name."""

    def perform(self, fight: Fight) -> None:
        name, before = capital(clean_name(self.name)), faction(fight, self.side)
        side = folded(name)
        if side != self.side and self.side == PARTY:
            raise Refused("The party keeps its name, since commands and files go by it.")
        if side != self.side and side in side_names(fight):
            raise Refused(f"There is already a side called {name}.")
        _rename(fight, self.side, side)
        amend_faction(fight, side, name=name, colour=before.colour or self.colour)
        fight.log("{} is now called {}.", before.name, name, secret=True)

"""Creatures on their way between encounters: the party, the clipboard, the next encounter."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.editing.transfer import Duplicate, Join, packed, rested
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.game.library import Member, lent, saved_party, shelved
from tracker.grid.squares import Square
from tracker.house.stakes.carry_over import carried
from tracker.model.codec import to_data
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Luck, Settings
from tracker.model.gear import Gear
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet
from tracker.model.spell import Caster, Spell
from tracker.rules.creature.effects import SUMMONED, effects_named
from tracker.rules.creature.naming import folded, unnumbered
from tracker.storage.consistency import pictures_in

COPIED = "Creatures for Tactical Tracker: "
_Copied = list[Creature | Sheet | Effect | Gear | Caster]


def party_of(fight: Fight) -> list[Id]:
    party = [each.id for each in fight.all(Creature) if each.side == PARTY]
    if not party:
        raise Refused("Nobody is on the party’s side. Add a player character first.")
    return party


def as_members(fight: Fight, ids: Iterable[Id]) -> list[Member]:
    """As the saved party would hold them. Summoned creatures are left out."""
    return [
        Member(
            replace(fight.sheet(id), name=fight.creature(id).name),
            next(iter(fight.filed(Caster, id)), None),
        )
        for id in ids
        if not effects_named(fight, id, SUMMONED)
    ]


def kinds_of(fight: Fight, ids: Iterable[Id]) -> dict[str, Sheet]:
    """Their sheets for a bestiary: `Orc 2` is an Orc, and an orc renamed Grukk is Grukk."""
    kinds = {}
    for id in ids:
        sheet, name = fight.sheet(id), fight.creature(id).name
        name = name if name == sheet.name else unnumbered(name)
        kinds[name] = replace(sheet, name=name)
    return kinds


def absent_members(fight: Fight) -> list[Member]:
    """The saved members that are not in this fight's party. A foe may share a name with one."""
    members = saved_party()
    here = {folded(each.name) for each in fight.all(Creature) if each.side == PARTY}
    if not members:
        raise Refused("No party is saved yet. Add player characters, or keep those that are here.")
    absent = [each for each in members if folded(each.name) not in here]
    if not absent:
        raise Refused("The whole party is already here.")
    return absent


def joining(game: Game, members: Iterable[Member], at: Square | None) -> Join:
    return Join(records=rested((lent(m.sheet, game.copy), m.caster) for m in members), at=at)


def copied(game: Game, ids: list[Id]) -> str:
    """Text for `pasting`, in any encounter. Portraits wait in the data folder."""
    for id in ids:
        shelved(game.fight.sheet(id), game.copy)
    return COPIED + msgspec.json.encode(packed(game.fight, ids)).decode()


def pasting(game: Game, text: str, at: Square | None) -> Join:
    try:
        records = msgspec.json.decode(text.removeprefix(COPIED), type=_Copied)
    except msgspec.MsgspecError:
        raise Refused("Those creatures cannot be read. Copy them again.") from None
    fit = (lent(each, game.copy) if isinstance(each, Sheet) else each for each in records)
    return Join(records=tuple(map(to_data, fit)), at=at, in_formation=True)


def _move_house(
    game: Game, leave: Callable[[], object], records: Iterable[Record], arrival: Action
) -> None:
    """Go to another encounter with these records' pictures, unless the GM chooses to stay."""
    if game.question:
        raise Refused("An action is still open. Finish it first.")

    def furnish(other: Game) -> None:
        for key in pictures_in(records):
            other.copy.put_picture(game.copy.picture(key))
        other.act(arrival)

    game.move_house(leave, furnish)


def go_onward(game: Game, leave: Callable[[], object]) -> None:
    """Take the party, as it is now, into the encounter that `leave` opens."""
    fight = game.fight
    party, settings = party_of(fight), fight.one(Settings)

    def general(choices: dict[str, Any]) -> dict[str, Any]:
        return {who: it for who, it in choices.items() if not fight.exists(who.partition("/")[0])}

    more = [
        *carried(fight, party),
        *fight.filed(Sheet, "bestiary"),
        *fight.all(Spell),
        replace(
            settings, stances=general(settings.stances), typed_dice=general(settings.typed_dice)
        ),
    ]
    arrival = Join(records=packed(fight, party, more), relieving=True)
    _move_house(game, leave, [*map(fight.sheet, party), *more], arrival)


def duplicate(game: Game, leave: Callable[[], object]) -> None:
    """The same encounter with no name, no history and dice of its own, in the one `leave` opens."""
    records = [r for r in game.fight.records().values() if not isinstance(r, Ongoing | Luck)]
    _move_house(game, leave, records, Duplicate(records=tuple(map(to_data, records))))

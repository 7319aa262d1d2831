"""What a creature carries, and using it up.

Counts are kept in the sheet's own entries, so they go wherever the sheet does.
"""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.creature.items import Possession, read_entry
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import FACTS
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import kind_named
from tracker.rules.creature.weapons import is_held
from tracker.rules.creature.worn_armor import names_in


def belongings(it: Profile) -> list[str]:
    """Its weapons, armor and items, with the counts that are left. What is broken is left out."""
    sheet = it.at_rest.body
    listed = [each for each in (*sheet.possessions, *sheet.items) if read_entry(each).count]
    covered = {kind_named(each).name for each in sheet.possessions} - {""}
    gone = {each.name for each in it.gear if each.broken or each.holder}
    arms = (item_name(each.name) for each in sheet.weapons if is_held(each))
    unlisted = (name for name in arms if name not in gone and kind_named(name).name not in covered)
    return [*dict.fromkeys(unlisted), *names_in(sheet.wears), *listed]


def rewrite(fight: Fight, id: Id, printed: str, *entries: object) -> None:
    """Put other entries, or none, in the place of one of a creature's."""
    sheet = fight.sheet(id)
    for field in "items", "possessions":
        if printed in (listed := getattr(sheet, field)):
            at = listed.index(printed)
            now = (*listed[:at], *map(str, entries), *listed[at + 1 :])
            fight.put(replace(sheet, **{field: now}))
            return


def _others(entry: Possession) -> list[Possession]:
    return [entry._replace(copies=entry.count - 1)] if entry.count > 1 else []


def change_one(fight: Fight, id: Id, printed: str, changed: Possession) -> None:
    """Of several that are alike, the one that changes gets an entry of its own."""
    rewrite(fight, id, printed, changed._replace(copies=None), *_others(read_entry(printed)))


def consume(fight: Fight, id: Id, printed: str) -> None:
    rewrite(fight, id, printed, *_others(read_entry(printed)))


def gain_one(fight: Fight, id: Id, name: str) -> None:
    """Add an item, or one to the count of those that it has."""
    sheet = fight.sheet(id)
    alike = [each for each in sheet.items if read_entry(each).name == name]
    entry = Possession(name, copies=1 + sum(read_entry(each).count for each in alike))
    others = (each for each in sheet.items if each not in alike)
    fight.put(replace(sheet, items=(*others, str(entry))))


def spend_charges(fight: Fight, id: Id, printed: str, charges: int = 1) -> None:
    entry = read_entry(printed)
    change_one(fight, id, printed, entry._replace(charges=max(0, entry.charges_left - charges)))


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, list[str]]:
    return {"carries": belongings(profile(fight, id))}

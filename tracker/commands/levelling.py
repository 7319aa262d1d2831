"""A character gains a level."""

from collections.abc import Mapping

from tracker.commands.creatures import changes
from tracker.commands.keys import described
from tracker.commands.parsing import as_one
from tracker.commands.shell import Call, command
from tracker.commands.words import is_whole_number, joined, whole_number
from tracker.errors import Refused
from tracker.importers.character import CLASSES, read_classes
from tracker.model.sheet import Sheet

_GROWING = ("hp", "bab", "fort", "ref", "will")


def _written(classes: Mapping[str, int]) -> str:
    return " / ".join(f"{name} {level}" for name, level in classes.items())


def next_level(sheet: Sheet, text: str = "", rolled: int | None = None) -> dict[str, str]:
    """The keys that add a level of a class. Numbers that were typed over grow by as much."""
    if not (text or sheet.classes):
        raise Refused("Name the class of the new level.")
    gained = read_classes(text) if text else {max(sheet.classes, key=sheet.classes.__getitem__): 1}
    if sum(gained.values()) != 1:
        raise Refused("Gain one level at a time, or set the class.")
    (name,) = gained
    keys = {"class": _written(sheet.classes | {name: sheet.classes.get(name, 0) + 1})}
    if rolled is not None and not 1 <= rolled <= CLASSES[name].die:
        raise Refused(f"A {name} rolls a d{CLASSES[name].die} for hit points.")
    if not sheet.classes:
        return keys
    following = dict.fromkeys((*_GROWING, "hd", "caster"), "")
    before, after = (described(sheet, following | more, {})[0] for more in ({}, keys))
    for key in _GROWING:
        if key not in sheet.derived and (typed := getattr(sheet, key)) is not None:
            keys[key] = str(typed + getattr(after, key) - getattr(before, key))
    if "caster_level" not in sheet.derived and sheet.caster_class == name:
        keys["caster"] = f"{name} {sheet.caster_level + 1}"
    if rolled is not None:
        keys["hp"] = str(sheet.hp + max(1, rolled + sheet.modifier("con")))
    return keys


@command("NAME levelup [CLASS] [ROLL]")
def _level_up(call: Call) -> None:
    """Gain a level, in its highest class unless one is named.

    Hit points rise by the average of the die, or by the `ROLL` given, and Constitution.
    """
    words = call.words
    last = words.pop().text if words and is_whole_number(words[-1].text) else ""
    rolled = whole_number(last, "The roll") if last else None
    keys = {id: next_level(call.fight.sheet(id), joined(words), rolled) for id in call.actors}
    call.act(as_one([edit for id in keys for edit in changes(call.fight, id, keys[id])]))

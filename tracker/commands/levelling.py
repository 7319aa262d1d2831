"""A character gains or loses a level."""

from collections.abc import Mapping

from tracker.commands.creatures import changes
from tracker.commands.keys import described
from tracker.commands.parsing import as_one
from tracker.commands.shell import Call, command
from tracker.commands.words import is_whole_number, joined, whole_number
from tracker.editing.effects import EndEffect
from tracker.engine.action import Action
from tracker.errors import Refused
from tracker.importers.character import CLASSES, read_classes
from tracker.model.sheet import Sheet
from tracker.rules.creature.effects import effects_on
from tracker.rules.creature.profile import profile
from tracker.rules.vocabulary.negative_levels import LEVEL_PAID

_GROWING = ("hp", "bab", "fort", "ref", "will")


def _written(classes: Mapping[str, int]) -> str:
    return " / ".join(f"{name} {level}" for name, level in classes.items())


def _shifted(sheet: Sheet, name: str, change: int) -> dict[str, str]:
    """The keys that change a class's level, and with it the numbers that were typed over."""
    levels = sheet.classes | {name: sheet.classes.get(name, 0) + change}
    keys = {"class": _written({each: level for each, level in levels.items() if level})}
    following = dict.fromkeys((*_GROWING, "hd", "caster"), "")
    before, after = (described(sheet, following | more, {})[0] for more in ({}, keys))
    for key in _GROWING:
        if key not in sheet.derived and (typed := getattr(sheet, key)) is not None:
            keys[key] = str(typed + getattr(after, key) - getattr(before, key))
    if "caster_level" not in sheet.derived and sheet.caster_class == name:
        level = sheet.caster_level + change
        keys["caster"] = f"{name} {level}" if level > 0 else ""
    return keys


def previous_level(sheet: Sheet, text: str = "") -> dict[str, str]:
    """The keys that take away a level of a class."""
    if sum(sheet.classes.values()) < 2:
        raise Refused(f"{sheet.name} has no class level to spare. Edit its sheet instead.")
    name = (
        next(iter(read_classes(text)))
        if text
        else max(sheet.classes, key=sheet.classes.__getitem__)
    )
    if name not in sheet.classes:
        raise Refused(f"{sheet.name} has no level of {name}.")
    return _shifted(sheet, name, -1)


def next_level(sheet: Sheet, text: str = "", rolled: int | None = None) -> dict[str, str]:
    """The keys that add a level of a class. Numbers that were typed over grow by as much."""
    if not (text or sheet.classes):
        raise Refused("Name the class of the new level.")
    gained = read_classes(text) if text else {max(sheet.classes, key=sheet.classes.__getitem__): 1}
    if sum(gained.values()) != 1:
        raise Refused("Gain one level at a time, or set the class.")
    (name,) = gained
    if rolled is not None and not 1 <= rolled <= CLASSES[name].die:
        raise Refused(f"A {name} rolls a d{CLASSES[name].die} for hit points.")
    if not sheet.classes:
        return {"class": _written(gained)}
    keys = _shifted(sheet, name, 1)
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


@command("NAME leveldown [CLASS]")
def _level_down(call: Call) -> None:
    """Lose a level, in its highest class unless one is named.

    It takes the place of the effect that stands for a level lost to death.
    """
    fight, edits = call.fight, list[Action]()
    for id in call.actors:
        paid = [each.name for each in effects_on(fight, id) if LEVEL_PAID in each.flags]
        edits += [EndEffect(actors=(id,), effect=name) for name in paid[-1:]]
        sheet, it = fight.sheet(id), profile(fight, id)
        keys = previous_level(sheet, joined(call.words))
        if paid:  # The hit points have been lost once already.
            most = described(sheet, keys, {})[0].hp
            keys["current"] = str(
                most if it.creature.hp >= it.max_hp else min(most, it.creature.hp)
            )
        edits += changes(fight, id, keys)
    call.act(as_one(edits))

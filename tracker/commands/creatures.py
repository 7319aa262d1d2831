"""Commands that make and change creatures."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from tracker.commands.keys import CREATURE_KEYS, Reader, described
from tracker.commands.parsing import as_one
from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import Word, joined, refuse_stray_keys, whole_number, yes_or_no
from tracker.editing.add_many import AddMany
from tracker.editing.roster import Add, Place
from tracker.editing.sheets import Edit, Import
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.bestiary import look_up
from tracker.game.improving import improved
from tracker.importers.stat_blocks import read_file_of_blocks, summary, told_apart
from tracker.model import limits
from tracker.model.codec import to_data
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.creature.naming import clean_name
from tracker.rules.turns.initiative import Initiative

ADD_KEYS: dict[str, tuple[str, Reader]] = {
    **CREATURE_KEYS,
    "held": ("held_back", yes_or_no),
    "name": ("name", lambda text, _: clean_name(text)),
}
SET_KEYS: dict[str, tuple[str, Reader]] = {
    **CREATURE_KEYS,
    "name": ("name", lambda text, _: clean_name(text)),
    "label": ("label", lambda text, _: clean_name(text)),
    "current": ("hp", whole_number),
    "nonlethal": ("nonlethal", lambda text, key: whole_number(text, key, 0)),
}


def keys_in(words: list[Word]) -> tuple[list[Word], dict[str, str]]:
    """The plain words, and the keys. Of a key given twice the later counts."""
    return [word for word in words if not word.pair], dict(filter(None, (w.pair for w in words)))


@command("add [N] NAME [key=value…]")
def _add(call: Call) -> None:
    """Add creatures. One that the bestiary knows by that full name gets its numbers.

    `hp=rolled` rolls each one's Hit Dice, and `held=yes` holds them back as reinforcements.
    `template`, `advance` and `class` improve a bestiary's creature, and `name` gives it another.
    """
    count, given = 1, call.words
    if len(given) > 1 and given[0].keyword.lstrip("-").isdecimal() and not given[1].pair:
        count = whole_number(given.pop(0).text, "The number to add", 1, limits.CREATURES)
    # Only the name needs quotes to keep it from being a key.
    given[1:] = [Word(word.text) for word in given[1:]]
    words, keys = keys_in(given)
    if words != given[: len(words)]:
        raise Refused(f"“{words[-1].text}” follows the keys. Put quotes round a value with spaces.")
    refuse_stray_keys(words[1:], ADD_KEYS)
    name = clean_name(joined(words))
    known = look_up(call.fight, name, call.shell.own_bestiary())
    if rolled := keys.get("hp", "").lower() in ("roll", "rolled"):
        del keys["hp"]
    if known and known.hit_dice and not known.derived and keys.get("class"):
        grown, _ = described(known, {"advance": keys.pop("advance", "")}, {})
        known = improved(grown, classes=keys.pop("class"))
    if known and keys.get("wears"):  # New armor takes the place of what the book gave it.
        keys = dict.fromkeys(("ac", "shield", "armor", "maxdex"), "") | keys
    sheet, fields = described(known or Sheet(name=name), keys, ADD_KEYS)
    sheet = replace(sheet, name=fields.pop("name", sheet.name))
    add = Add(sheet=replace(call.shell.lent(sheet), id=""), count=count, **fields)
    call.act(AddMany(adds=(add,), rolled=rolled))


def changes(fight: Fight, id: Id, keys: Mapping[str, str]) -> list[Action]:
    """The edits that give a creature these keys."""
    sheet, fields = described(fight.sheet(id), keys, SET_KEYS)
    at, count = fields.pop("at", None), fields.pop("initiative", None)
    edits: list[Action] = []
    if fields or sheet != fight.sheet(id):
        changed = sheet if sheet != fight.sheet(id) else None
        edits.append(Edit(actor=id, sheet=changed, fields=to_data(fields)))
    if count is not None:
        edits.append(Initiative(actor=id, count=count))
    return [*edits, Place(actor=id, square=at)] if at else edits


@command("NAME set key=value…")
def _set(call: Call) -> None:
    """Change a creature with the keys of `add`, or `name`, `label`, `current` and `nonlethal`."""
    words, keys = keys_in([Word(word.text) for word in call.words])
    if words or not keys:
        raise Refused("Write: NAME set key=value, such as: Tor set ac=19 hp=44")
    call.act(as_one([edit for id in call.actors for edit in changes(call.fight, id, keys)]))


def doubts_worded(doubts: list[str]) -> str:
    return "\n".join([f"{counted(len(doubts), 'doubt')}:", *doubts]) if doubts else ""


@command("import FILE")
def _import(call: Call) -> Reply:
    """Read a file of stat blocks into this encounter's bestiary."""
    path = call.path()
    readings = call.shell.slowly(f"Reading {path.name}", partial(read_file_of_blocks, path))
    entries = told_apart(readings)
    call.act(Import(sheets=tuple(each.sheet for each in entries)))
    doubts = [f"{each.sheet.name}: {doubt}" for each in entries for doubt in each.doubts]
    text = doubts_worded(doubts)
    return Reply({"creatures": [summary(each.sheet) for each in readings], "doubts": doubts}, text)

"""Values that have the right type, but would hang or crash the rules.

Kinds of link and reactions are looked up among those loaded, as they are once a Game exists.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from inspect import get_annotations

from msgspec import Struct

from tracker.engine.reaction import REACTIONS
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model import limits
from tracker.model.battlefield import Door, Trap, Wall
from tracker.model.codec import record_from
from tracker.model.creature import Creature
from tracker.model.effect import Effect, Link
from tracker.model.ongoing import Ongoing, records_in
from tracker.model.record import Record
from tracker.model.sheet import Sheet
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.relation import RELATIONS
from tracker.storage.failures import Unfit

_FAR_OFF = 20 * limits.MAP_SIDE
"""Squares. A cloud may drift off the map, but not so far."""
_PLACES = "chunk", "heading", "wall", "where"
"""The fields that hold a place, besides those whose type names a square."""


def check_record(record: Record) -> None:
    if fault := next(_faults(record), ""):
        raise Unfit(f"“{getattr(record, 'name', '') or record.id}” has {fault}")


def check_walls(records: Iterable[Record]) -> None:
    barriers = (each for each in records if isinstance(each, Wall | Door))
    if sum(len(each.points) - 1 for each in barriers) > limits.WALL_SEGMENTS:
        raise Unfit(f"a map holds at most {limits.WALL_SEGMENTS:,} wall segments")


def _faults(record: Record) -> Iterator[str]:
    match record:
        case Sheet():
            yield from _sheet_faults(record)
        case Creature():
            if record.at and not _on_a_map(record.at):
                yield "a square that is on no map"
            yield from _outside("height", record.height, 0, limits.NUMBER)
        case Effect():
            yield from _unknown(record.conditions)
            extra = sum(each.value for each in record.modifiers if each.stat == "attacks")
            yield from _outside("number of extra attacks", extra, -limits.NUMBER, limits.SWINGS)
        case Trap():
            yield from _unknown(filter(None, [record.condition]))
            if not record.squares:
                yield "no squares"
        case Link() if record.kind not in RELATIONS:
            yield f"a kind of link that this tracker does not know, “{record.kind}”"
        case Ongoing():
            yield from _ongoing_faults(record)
    if _places_in(type(record)) and _farthest(record) > _FAR_OFF:
        yield "a place that is on no map"


def _farthest(value: object) -> float:
    """The largest coordinate of any place in it."""
    if isinstance(value, Struct):
        value = tuple(getattr(value, name) for name in _places_in(type(value)))
    if isinstance(value, tuple):
        return max(map(_farthest, value), default=0)
    return abs(value) if isinstance(value, int | float) else 0


@cache
def _places_in(kind: type[Struct]) -> list[str]:
    hints = (each for base in kind.__mro__ for each in get_annotations(base).items())
    return [name for name, hint in hints if name in _PLACES or "squares.Square" in repr(hint)]


def _unknown(conditions: Iterable[str]) -> Iterator[str]:
    unknown = (name for name in conditions if name not in CONDITIONS)
    return (f"a condition that this tracker does not know, “{name}”" for name in unknown)


def _on_a_map(square: Square) -> bool:
    return all(0 <= each < limits.MAP_SIDE for each in square)


def _outside(what: str, value: float, least: int, most: int) -> Iterator[str]:
    if not least <= value <= most:
        yield f"a {what} outside {least:,} to {most:,}"


def _sheet_faults(sheet: Sheet) -> Iterator[str]:
    yield from _outside("reach", sheet.reach or 0, 0, limits.REACH_FEET)
    yield from _outside("space", sheet.space or 0, 0, limits.REACH_FEET)
    yield from _outside("base attack bonus", sheet.bab, -limits.NUMBER, limits.NUMBER)
    yield from _outside("sneak attack", sheet.sneak_attack, 0, limits.DICE_IN_A_ROLL)
    for speed in (sheet.speed, *sheet.other_speeds.values()):
        yield from _outside("speed", speed, 0, limits.SPEED_FEET)
    for score in sheet.scores.values():
        yield from _outside("score", score or 0, 0, limits.NUMBER)
    names = {weapon.name for weapon in sheet.weapons}
    for routine in sheet.routines:
        yield from _outside("number of attacks", len(routine), 1, limits.SWINGS)
        if not names.issuperset(swing.weapon for swing in routine):
            yield "a full attack with a weapon that it lacks"


def _ongoing_faults(ongoing: Ongoing) -> Iterator[str]:
    """Answering it brings its images and its commands' records to the table."""
    question = ongoing.question
    if question and not all(offer.verb in REACTIONS for offer in question.offers):
        yield "a reaction that this tracker does not know"
    if question and len(question.threat) not in (0, 2):
        yield "an attack that is not between two creatures"
    for data in (*ongoing.images.values(), *records_in(ongoing.commands())):
        try:
            record = record_from(data)
        except (ValueError, Refused):
            yield "a record that this tracker cannot read"
        else:
            yield from _faults(record) if record else ()

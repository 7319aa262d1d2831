"""Numbers that grow with caster level: `1d6/level (max 10d6)`, `1 + 1/4 levels after 3 (max 2)`."""

import re
from typing import NamedTuple

from tracker.model.dice import Dice
from tracker.rules.casting.times import UNIT, UNITS, plain

_TERM = re.compile(
    rf"""(?P<count>[0-9]{{1,6}})(?:d(?P<sides>[0-9]{{1,4}}))?
    (?:\ ?(?:{UNIT}|(?:ft|feet)\b\.?|(?P<miles>miles?)\b))?
    (?P<per>\ ?(?:/|per\b|every\b)\ ?(?P<levels>[1-9][0-9]?)?\ ?(?:caster\ )?levels?\b)?
    (?:\ after\ (?P<after>[0-9]{{1,2}}))?
    (?:\ ?\(max(?:imum|\.)?\ ?\+?(?P<most>[0-9]{{1,6}})(?:d[0-9]+)?\))?""",
    re.VERBOSE,
)
_JOIN = re.compile(r" ?([+-]) ?(?=[0-9])")
_FEET_PER_MILE = 5280


class Amount(NamedTuple):
    dice: Dice
    unit: int
    """Rounds in its unit of time, or 0 if it names none. The dice count in this unit."""
    rest: str
    """The words that follow it."""


def read_amount(text: str, caster_level: int) -> Amount | None:
    """The formula that begins the text. `max` caps its own term."""
    text, sign = plain(text), 1
    terms: list[tuple[int, int, int]] = []
    while match := _TERM.match(text):
        number, sides = int(match["count"]), int(match["sides"] or 0)
        if match["per"]:
            steps = max(0, caster_level - int(match["after"] or 0)) // int(match["levels"] or 1)
            number *= steps if terms else max(1, steps)
        number = min(number, int(match["most"] or number))
        number *= sign * (_FEET_PER_MILE if match["miles"] else 1)
        terms.append((number, sides, UNITS.get(match[3], 0)))
        text = text[match.end() :]
        if not (join := _JOIN.match(text)):
            break
        text, sign = text[join.end() :], -1 if join[1] == "-" else 1
    kinds = {sides for _, sides, _ in terms if sides}
    if not terms or len(kinds) > 1:
        return None
    unit = min((unit for _, _, unit in terms if unit), default=0)
    count = sum(number for number, sides, _ in terms if sides)
    flat = sum(number * (own // unit if own else 1) for number, sides, own in terms if not sides)
    return Amount(Dice(count, max(kinds, default=0), flat), unit, text.strip())

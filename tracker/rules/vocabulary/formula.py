"""Numbers that grow with caster level: `1d6/level (max 10d6)`, `1 + 1/4 levels after 3 (max 2)`."""

import re
from functools import lru_cache

from msgspec import Struct

from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.patterns import regex
from tracker.rules.vocabulary.times import UNIT, UNITS, plain

_TERM = regex(
    rf"""(?P<count>[0-9]{{1,6}})(?:d(?P<sides>[0-9]{{1,4}}))?
    (?:\ ?(?:{UNIT}|(?:ft|feet)\b\.?|(?P<miles>miles?)\b))?
    (?P<per>\ ?(?:/|per\b|every\b)\ ?(?P<levels>[1-9][0-9]?)?\ ?(?:caster\ )?levels?\b)?
    (?:\ after\ (?P<after>[0-9]{{1,2}}))?
    (?:\ ?\(max(?:imum|\.)?\ ?\+?(?P<most>[0-9]{{1,6}})(?:d[0-9]+)?\))?""",
    re.VERBOSE,
)
_JOIN = regex(r" ?([+-]) ?(?=[0-9])")
_FEET_PER_MILE = 5280
_KIND = regex(r"(?!temp)[a-z ]*")
_ENERGIES = {"healing": "positive", "negative": "negative"}


class Amount(Struct, frozen=True):
    dice: Dice
    unit: int
    """Rounds in its unit of time, or 0 if it names none. The dice count in this unit."""
    rest: str
    """The words that follow it."""


@lru_cache(maxsize=4096)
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


def formula_amount(text: str, caster_level: int) -> Amount:
    """A text that is a formula and nothing more."""
    amount = read_amount(text, caster_level)
    if amount is None or amount.rest:
        raise Refused(f"“{text}” is no formula. Write it like {{2 + 1/6 levels (max 3)}}.")
    return amount


class DamagePart(Struct, frozen=True):
    """One part of a spell's damage."""

    dice: Dice
    kinds: tuple[str, ...]
    halved: bool
    """Only half of it is of those kinds."""
    heals_by: str
    """The energy with which it heals those whom that energy heals."""

    @property
    def purpose(self) -> str:
        return "healing" if self.heals_by == "positive" else "damage"


def is_damage(text: str) -> bool:
    """`2d6 fire` is; `20% concealment` and `12 temporary hp` are effects."""
    amount = read_amount(text.split(";")[0], 1)
    return bool(amount and _KIND.fullmatch(amount.rest))


@lru_cache(maxsize=1024)
def hurts_in(text: str, caster_level: int) -> tuple[DamagePart, ...]:
    """Read `3d6 bludgeoning; 1d6/level half fire`."""
    found = []
    for part in filter(str.strip, text.split(";")):
        amount = read_amount(part, caster_level)
        if amount is None or amount.unit or not _KIND.fullmatch(amount.rest):
            raise Refused(
                f"“{part.strip()}” is no damage. Write it like 1d6/level (max 10d6) fire."
            )
        words = amount.rest.removesuffix("damage").split()
        kinds = tuple(_ENERGIES.get(word, word) for word in words if word != "half")
        heals_by = _ENERGIES.get(" ".join(words), "")
        found.append(DamagePart(amount.dice, kinds, words[:1] == ["half"], heals_by))
    return tuple(found)

"""The creatures that ship with the tracker, and the search over any bestiary."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from types import MappingProxyType

import msgspec

from tracker.editing.encounter_level import RATING, rating_value
from tracker.locate import resource
from tracker.model.sheet import Sheet

_RATINGS = re.compile(rf"(?<!\S)(?:cr ?)?({RATING})(?: ?[-–] ?({RATING})|(\+))?(?!\S)")


@cache
def shipped() -> Mapping[str, Sheet]:
    """The shipped creatures by case-folded name."""
    sheets = msgspec.json.decode(resource("bestiary.json").read_bytes(), type=list[Sheet])
    return MappingProxyType({sheet.name.casefold(): sheet for sheet in sheets})


def search(sheets: Iterable[Sheet], query: str) -> list[Sheet]:
    """The sheets that fit every word of `large undead cr 3-5`, the best names first.

    A word is part of the name, or starts the size, type or a subtype. `3`, `cr 1/2`, `2-4` and
    `8+` ask for a challenge rating.
    """
    query = " ".join(query.casefold().split())
    ratings = _RATINGS.search(query)
    words = [word for word in _RATINGS.sub(" ", query, count=1).split() if word != "cr"]
    wanted = " ".join(words)
    low = Fraction(ratings[1]) if ratings else None
    high = None if not ratings or ratings[3] else Fraction(ratings[2] or ratings[1])

    def fits(sheet: Sheet) -> bool:
        name = sheet.name.casefold()
        if query in name:  # A name may hold a number: `Orc warrior 3`.
            return True
        if low is not None:
            rating = rating_value(sheet.challenge)
            if rating is None or rating < low or (high is not None and rating > high):
                return False
        kind = f" {sheet.size} {sheet.type} {' '.join(sheet.subtypes)}"
        return all(word in name or f" {word}" in kind for word in words)

    def rank(sheet: Sheet) -> tuple[bool, bool, bool, str]:
        name = sheet.name.casefold()
        return name != wanted, not name.startswith(wanted), wanted not in name, name

    return sorted(filter(fits, sheets), key=rank)

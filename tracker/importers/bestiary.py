"""The creatures that ship with the tracker, and the search over any bestiary."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache

import msgspec

from tracker.editing.encounter_level import RATING, rating_value
from tracker.locate import resource
from tracker.model.sheet import Sheet
from tracker.patterns import regex

_RATINGS = regex(rf"(?<!\S)(?:cr ?)?({RATING})(?: ?[-–] ?({RATING})|(\+))?(?!\S)")


class Built(msgspec.Struct):
    """What resources/bestiary.json holds. Its keys are case-folded names."""

    other_names: dict[str, tuple[str, str]]
    """Each with its own spelling and the key of its sheet."""
    sheets: dict[str, msgspec.Raw]


class Shipped(Mapping[str, Sheet]):
    """The shipped creatures by case-folded name. Each is decoded when it is first wanted."""

    def __init__(self, built: Built) -> None:
        self._built = built
        self._decoded: dict[str, Sheet] = {}

    def __getitem__(self, key: str) -> Sheet:
        """A creature that is asked for by another of its names is called that."""
        if key not in self._decoded:
            if key in self._built.sheets:
                self._decoded[key] = msgspec.json.decode(self._built.sheets[key], type=Sheet)
            else:
                name, usual = self._built.other_names[key]
                self._decoded[key] = msgspec.structs.replace(self[usual], name=name)
        return self._decoded[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._built.sheets)

    def __len__(self) -> int:
        return len(self._built.sheets)


@cache
def shipped() -> Mapping[str, Sheet]:
    return Shipped(msgspec.json.decode(resource("bestiary.json").read_bytes(), type=Built))


@lru_cache(maxsize=256)
def _rating(text: str) -> float | None:
    value = rating_value(text)
    return None if value is None else float(value)


def search(sheets: Iterable[Sheet], query: str) -> list[Sheet]:
    """The sheets that fit every word of `large undead cr 3-5`, the best names first.

    A word is part of the name, or starts a word of its kind or its environment. `3`, `cr 1/2`,
    `2-4` and `8+` ask for a challenge rating.
    """
    query = " ".join(query.casefold().split())
    ratings = _RATINGS.search(query)
    words = [word for word in _RATINGS.sub(" ", query, count=1).split() if word != "cr"]
    wanted = " ".join(words)
    low = _rating(ratings[1]) if ratings else None
    high = None if not ratings or ratings[3] else _rating(ratings[2] or ratings[1])

    def fits(sheet: Sheet) -> bool:
        name = sheet.name.casefold()
        if query in name:  # A name may hold a number: `Orc warrior 3`.
            return True
        if low is not None:
            rating = _rating(sheet.challenge)
            if rating is None or rating < low or (high is not None and rating > high):
                return False
        kind = f" {sheet.size} {sheet.type} {' '.join(sheet.subtypes)} {sheet.environment}"
        return all(word in name or f" {word}" in kind for word in words)

    def rank(sheet: Sheet) -> tuple[bool, bool, bool, str]:
        name = sheet.name.casefold()
        return name != wanted, not name.startswith(wanted), wanted not in name, name

    return sorted(filter(fits, sheets), key=rank)

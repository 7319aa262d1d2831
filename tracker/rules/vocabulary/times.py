"""Spans of time, and casting times as spell lists word them."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.model.dice import DASHES
from tracker.patterns import regex

MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR

UNITS = {
    "round": 1,
    "rd": 1,
    "minute": MINUTE,
    "min": MINUTE,
    "hour": HOUR,
    "hr": HOUR,
    "day": DAY,
    "week": 7 * DAY,
}
UNIT = rf"({'|'.join(UNITS)})s?\b\.?"

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = regex(rf"\b({'|'.join(_WORDS)})\b")
_SPAN = regex(rf"([0-9]{{1,7}}) ?(?:full[ -])?{UNIT}(?:,? (?:and )?(?=[0-9]))?")
_SIGNS = DASHES | str.maketrans("×’", "x'")


class CastingTime(Struct, frozen=True):
    """A row of the ritual table. `rounds` is 0 for less than a round."""

    kind: Literal["swift", "standard", "round", "other"]
    rounds: int = 0


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """Lower case, with single spaces, digits for number words, and no thousands' commas."""
    text = " ".join(text.lower().translate(_SIGNS).split())
    text = _NUMBER_WORD.sub(lambda word: str(_WORDS.index(word[0]) + 1), text)
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)


def _span(text: str) -> tuple[int, str]:
    """The rounds in the span that begins the text, and what follows it."""
    rounds = 0
    while match := _SPAN.match(text):
        rounds += int(match[1]) * UNITS[match[2]]
        text = text[match.end() :]
    return rounds, text


def read_span(text: str) -> int:
    """Rounds, from `12`, `10 minutes` or `1 hour, 30 minutes`."""
    words = plain(text)
    rounds, rest = _span(f"{words} rounds" if words.isdecimal() else words)
    if rest or not rounds:
        raise Refused(f"“{text}” is not a length of time. Write it like 5 rounds or 10 minutes.")
    return rounds


@lru_cache(maxsize=64)
def read_casting_time(text: str) -> CastingTime | None:
    """None when it gives no figure, like “see text”. Of “at least” or “or longer”, the least."""
    words = plain(text).removeprefix("at least ")
    action = re.sub(r"^(1|an?) ", "", words)
    if re.match(r"(free|swift|immediate|quickened)\b", action):
        return CastingTime("swift")
    if re.match(r"(standard|action|std)\b", action):
        return CastingTime("standard")
    if re.match(r"full[ -]round\b", action):
        return CastingTime("round", 1 - ("action" in action))
    rounds, _ = _span(words)
    return CastingTime("round" if rounds == 1 else "other", rounds) if rounds else None


def worded(rounds: int) -> str:
    """Exactly: `15 rounds`, `5 minutes`, `1 hour 40 minutes`."""
    if rounds < 5 * MINUTE:
        return counted(rounds, "round")
    parts = []
    for unit in ("day", "hour", "minute", "round"):
        number, rounds = divmod(rounds, UNITS[unit])
        parts += [counted(number, unit)] if number else []
    return " ".join(parts)


def ordinal(level: int) -> str:
    """`1st`, `12th`, `21st`. Spell level 0 is plain `0`."""
    last = 0 if 11 <= level % 100 <= 13 else level % 10
    return f"{level}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }" if level else "0"

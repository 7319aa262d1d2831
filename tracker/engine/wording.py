"""Writes each line of the log twice: for the GM, and as players may see it."""

import inspect
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from tracker.model.breakdown import Breakdown
from tracker.model.creature import PARTY, Creature
from tracker.model.history import Entry

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian and Indic words and of emoji."""


class Secret(NamedTuple):
    """A part of a line that only the GM sees, and what players get in its place."""

    text: str
    instead: str = ""


def private(creature: Creature, text: str, instead: str = "") -> Secret:
    """Text that players see for one of their own, and not for anybody else."""
    return Secret(text, text if creature.side == PARTY else instead)


def listed(names: list[str], last: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def first_few(names: list[str], most: int) -> str:
    """`A, B and 3 more`."""
    return listed([*names[:most], f"{len(names) - most} more"] if names[most:] else names)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def briefly(rounds: int) -> str:
    """For a countdown: rounds while they matter, then the largest unit, rounded up."""
    unit, size = (
        ("round", 1) if rounds <= 100 else ("minute", 10) if rounds < 1200 else ("hour", 600)
    )
    return counted(-(-rounds // size), unit)


def compose(
    template: str,
    parts: tuple[object, ...],
    public_name: Callable[[Creature], str],
    *,
    secret: bool = False,
    working: tuple[Breakdown, ...] = (),
    heading: bool = False,
) -> Entry:
    """Fill each `{}` with a part. A line that names a creature players cannot see is secret."""
    for_gm: list[object] = []
    for_players: list[object] = []
    for part in parts:
        if isinstance(part, Creature):
            name = public_name(part)
            secret = secret or not name
            part = Secret(part.name, name)
        for_gm.append(part.text if isinstance(part, Secret) else part)
        for_players.append(part.instead if isinstance(part, Secret) else part)
    public = "" if secret else template.format(*for_players)
    return Entry(template.format(*for_gm), public, working, heading)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """On one line, with single spaces, no control characters and no stray marks."""
    spaced = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in unmarked(text))
    return " ".join(word for word in "".join(spaced).split() if word.strip(_JOINERS))


def unmarked(text: str) -> str:
    """Without the invisible marks that copied text brings, such as soft hyphens."""
    return text if text.isascii() else "".join(filter(_spells_something, text))


def _spells_something(character: str) -> bool:
    in_a_flag = "\U000e0020" <= character <= "\U000e007f"
    return unicodedata.category(character) != "Cf" or character in _JOINERS or in_a_flag


def help_text(thing: object) -> str:
    """A docstring with each paragraph on one line."""
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)

"""The errors that are meant for the GM to read."""

from collections.abc import Callable


class Refused(Exception):
    """A command or a file was turned down and nothing changed. The message says why."""


class Objected(Refused):
    """The rules object, and the GM may go ahead anyway."""


class WouldLose(Objected):
    """It would replace or remove something that the GM keeps, or give a secret to players."""


class OffTheMap(Refused):
    """A creature that has no square was asked for one."""


class Mishap(Refused):
    """Nothing was wrong with the command, so no other reading of it is tried."""


class Cancelled(Mishap):
    """The GM has stopped some slow work."""


Progress = Callable[[float | None], object]
"""Slow work calls it now and then, with the fraction done if known. It may raise Cancelled."""


def unwatched(fraction: float | None) -> None:
    """The progress of work that nobody is waiting on."""


def within(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}, not {number:,}.")
    return number

"""What happens when a rule has a bug: the GM is told plainly, and the details go to a file."""

import traceback
from contextlib import suppress
from datetime import datetime

from tracker.errors import Mishap, Refused
from tracker.storage.folder import data_folder


class Fault(Mishap):
    """The tracker's own mistake. What was being done has been rolled back."""


def report(doing: str, error: BaseException, *, stopped: bool = False) -> Fault:
    """`stopped` when an action is open, which the same fault may keep from ever ending."""
    first = "type “abort” to end the open action, and " if stopped else ""
    where = ""
    with suppress(OSError, Refused):
        path = data_folder() / "faults.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing}", file=file)
            traceback.print_exception(error, file=file)
        where = f" The details are in {path}."
    return Fault(
        f"“{doing}” ran into a fault in the tracker, so it was not done. The fight is as it was; "
        f"you can {first}do this one by hand.{where}"
    )

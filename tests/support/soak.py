"""How long a random test runs.

Each has a quick form. TRACKER_SOAK replaces that with a number of rounds (`500`) or of seconds
(`300s`). Seeds count up from TRACKER_FIRST_SEED, or from 0, so a failure names the way back to it.
"""

import os
import time
from itertools import count, takewhile

LONG = os.environ.get("TRACKER_SOAK", "")
FIRST = int(os.environ.get("TRACKER_FIRST_SEED", "0"))


def seeds(quick):
    if LONG.endswith("s"):
        end = time.monotonic() + float(LONG[:-1])
        numbers = takewhile(lambda _: time.monotonic() < end, count(FIRST))
    else:
        numbers = range(FIRST, FIRST + int(LONG or quick))
    done = 0
    for done, seed in enumerate(numbers, 1):  # noqa: B007
        yield seed
    if LONG:
        print(f"\n{done:,} rounds")

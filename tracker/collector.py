"""When Python's garbage collector runs: between acts, and never on a worker."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_AT_LAUNCH, _IN_PLAY, _WORTH_TIDYING = 400_000, 5_000, 700
"""New objects between collections."""
_TIDYINGS_BETWEEN_FULL_ONES, _NEVER = 200, 1_000_000


def launching() -> None:
    """Starting up makes many objects and no garbage. Looking for some costs a tenth of its time."""
    gc.set_threshold(_AT_LAUNCH)


def loaded() -> None:
    """Never walk what is loaded by now."""
    gc.freeze()


def launched() -> None:
    """From here on, full collections, which are slow, are left to `tidy`."""
    loaded()
    gc.set_threshold(_IN_PLAY, 10, _NEVER)


def tidy() -> None:
    """Collect an act's litter once it is on the screen, or a later act would stop to do so."""
    young, _, tidyings = gc.get_count()
    if gc.isenabled() and young > _WORTH_TIDYING:
        gc.collect(2 if tidyings > _TIDYINGS_BETWEEN_FULL_ONES else 1)


def give_back() -> None:
    """glibc keeps freed memory that lies below any in use. Other systems return it themselves."""
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


def collect_everything() -> None:
    """For a moment when the GM expects to wait anyway."""
    gc.collect()


@contextmanager
def resting() -> Iterator[None]:
    """While a worker runs. On its thread the collector would destroy dead widgets."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()

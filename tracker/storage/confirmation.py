"""Waits for the disk on a thread, so that the screens can be made ready meanwhile."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread


class Confirmer:
    """Asks the drive to confirm all that has been written to one file."""

    def __init__(self, file: Path) -> None:
        self._descriptor = os.open(file, os.O_RDWR)
        self._asked: SimpleQueue[bool] = SimpleQueue()
        self._told: SimpleQueue[OSError | None] = SimpleQueue()
        self._unanswered = False
        Thread(target=self._serve, name="disk", daemon=True).start()

    def ask(self) -> None:
        """The last answer must have been waited for."""
        self._asked.put(True)
        self._unanswered = True
        # Or the thread would not get its turn at the interpreter until the screens were ready.
        self._told.get()

    def wait(self) -> None:
        """For the drive's answer, which is raised if it is a failure."""
        if self._unanswered:
            self._unanswered = False
            if failure := self._told.get():
                raise failure

    def close(self) -> None:
        with suppress(OSError):
            self.wait()
        self._asked.put(False)
        os.close(self._descriptor)

    def _serve(self) -> None:
        while self._asked.get():
            self._told.put(None)
            try:
                _flush(self._descriptor)
            except OSError as failure:
                self._told.put(failure)
            else:
                self._told.put(None)


def _flush(descriptor: int) -> None:
    """As SQLite does with `fullfsync` on."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:  # Network drives have no such call.
            os.fsync(descriptor)
    elif sys.platform == "linux":
        os.fdatasync(descriptor)
    else:
        os.fsync(descriptor)

"""Files as bytes, and bytes as text."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

from tracker.errors import Refused
from tracker.model import limits


def read_file(path: str | Path) -> bytes:
    """The whole file. One that is too big is refused by its size, without being read."""
    path = Path(path)
    try:
        size = path.stat().st_size
        if path.is_dir():
            raise Refused(f"“{path}” is a folder, not a file.")
        if not path.is_file():
            raise Refused(f"“{path}” is not an ordinary file.")
        if size > limits.IMPORT_BYTES:
            raise Refused(
                f"“{path}” is too big to import: the limit is {limits.IMPORT_BYTES >> 20} MB."
            )
        return path.read_bytes()
    except (FileNotFoundError, ValueError):
        raise Refused(f"There is no file “{path}”.") from None
    except OSError as error:
        raise Refused(f"“{path}” cannot be read: {error.strerror}.") from None


def decode(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16, UTF-32 or Windows-1252, without its byte-order mark."""
    from bs4 import UnicodeDammit

    if not data:
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def arriving_lines(stream: BinaryIO) -> Iterator[str]:
    """Each as it comes, so that another program can hold a conversation with the tracker."""
    arrived = bytearray()
    while data := cast(io.BufferedIOBase, stream).read1():
        arrived += data
        if data.endswith(b"\n") or len(arrived) > limits.IMPORT_BYTES:
            yield from io.StringIO(decode(bytes(arrived)), newline=None)
            arrived.clear()
    yield from io.StringIO(decode(bytes(arrived)), newline=None)

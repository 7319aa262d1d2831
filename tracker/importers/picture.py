"""A picture's type and size, read from its header."""

from io import BytesIO
from typing import Literal, NamedTuple
from zlib import crc32

from tracker.display.scene import PICTURE_PIXELS
from tracker.errors import Refused
from tracker.importers.file_kinds import binary_kind
from tracker.model import limits

PictureKind = Literal["PNG", "JPEG", "WebP"]

_MOST_CHUNKS = 500_000
_BIT_DEPTH = 24


class PictureHeader(NamedTuple):
    kind: PictureKind
    width: int
    height: int


def read_picture(data: bytes) -> PictureHeader:
    """Refuses what is not a whole PNG, JPEG or WebP within the limits. No pixel is decoded.

    The size is the one shown, after a photograph has been turned the right way up.
    """
    import imagesize  # type: ignore[import-untyped]

    if len(data) > limits.IMPORT_BYTES:
        raise Refused(f"The picture is too big: the limit is {limits.IMPORT_BYTES >> 20} MB.")
    kind = _kind(data)
    if kind is None:
        other = binary_kind(data)
        raise Refused(
            f"This is {other}, not a PNG, JPEG or WebP. Save it as one of those."
            if other
            else "The picture is not a PNG, JPEG or WebP."
        )
    width, height = imagesize.get(BytesIO(data))
    if not _is_whole(data, kind) or width < 1 or height < 1:
        raise Refused(f"The {kind} picture is damaged or cut short. Export or download it again.")
    deep = kind == "PNG" and data[_BIT_DEPTH] == 16  # It takes twice the memory to decode.
    most = PICTURE_PIXELS // (2 if deep else 1)
    if width * height > most:
        raise Refused(
            f"The picture is too big: it has {width:,} × {height:,} pixels, "
            f"and the limit is {most // 1_000_000} million"
            + (" at 16 bits a channel. Export it with 8." if deep else ".")
        )
    return PictureHeader(kind, width, height)


def _kind(data: bytes) -> PictureKind | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    return "WebP" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def is_picture(data: bytes) -> bool:
    return _kind(data) is not None


def _is_whole(data: bytes, kind: PictureKind) -> bool:
    if kind == "PNG":
        return _checksums_hold(memoryview(data))
    if kind == "JPEG":
        return data.rfind(b"\xff\xd9") > data.find(b"\xff\xda") > 0
    return int.from_bytes(data[4:8], "little") + 8 <= len(data)


def _checksums_hold(png: memoryview) -> bool:
    """For every chunk of pixels, up to the end mark."""
    at = 8
    for _ in range(_MOST_CHUNKS):
        end = at + 8 + int.from_bytes(png[at : at + 4])
        kind = bytes(png[at + 4 : at + 8])
        if end + 4 > len(png) or kind == b"IEND":
            return end + 4 <= len(png)
        if kind == b"IDAT" and crc32(png[at + 4 : end]) != int.from_bytes(png[end : end + 4]):
            return False
        at = end + 4
    return False

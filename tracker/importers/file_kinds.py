"""What a file is, so that one of the wrong kind is refused by name."""

from typing import Any

import msgspec

from tracker.errors import Refused
from tracker.importers.text import decode
from tracker.patterns import regex

UNIVERSAL_VTT = "a Universal VTT map"

_BINARIES = {
    "docx|doc": "a Word document",
    "xlsx|xls|ods": "a spreadsheet",
    "odt|rtf": "a word processor's document",
    "pdf": "a PDF",
    "zip|rar|7z|gz": "an archive",
    "sqlite": "an encounter or another database",
}
# By the keys that each has at its top level. The first that fits is taken.
_JSON = (
    (UNIVERSAL_VTT, {"resolution"}),
    ("a Foundry scene (JSON)", {"walls", "grid"}),
    ("a Foundry actor (JSON)", {"items", "type", "system"}),
    ("a Foundry actor (JSON)", {"items", "type", "data"}),
)
_CONTROLS = regex(r"[\x01-\x08\x0e-\x19]")
_LIKE_JSON = regex(r'\s*(?:\[\s*)?\{\s*["}]')
_LIKE_XML = regex(r"\s*<\?xml(?![\s\S]{0,500}?<html)")


def binary_kind(data: bytes) -> str:
    """`a GIF picture`, `a PDF` and so on. It is empty for text."""
    import filetype  # type: ignore[import-untyped]

    found = filetype.guess(data)
    # Some signatures are two letters, with which a text may well begin.
    if not found or (found.extension not in ("pdf", "rtf") and b"\0" not in data[:4096]):
        return ""
    medium = found.mime.partition("/")[0].replace("image", "picture")
    named = (name for kinds, name in _BINARIES.items() if found.extension in kinds.split("|"))
    return next(named, f"a {found.extension.upper()} {medium.replace('application', 'file')}")


def data_kind(text: str) -> str:
    """`a Foundry actor (JSON)`, `XML data` and so on. It is empty for text that people read."""
    if not _LIKE_JSON.match(text):
        return "XML data" if _LIKE_XML.match(text) else ""
    try:
        keys: dict[str, Any] = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError):
        keys = {}
    return next((name for name, needed in _JSON if needed <= keys.keys()), "JSON data")


def wrong_kind(kind: str, readable: str) -> Refused:
    return Refused(f"This is {kind}. {readable}")


def text_of(data: bytes, readable: str) -> str:
    """A text file's text. `readable` is the sentence that ends the refusal of any other."""
    if kind := binary_kind(data):
        raise wrong_kind(kind, readable)
    text = decode(data)
    if _CONTROLS.search(text, 0, 4096):
        raise wrong_kind("not a text file", readable)
    return text

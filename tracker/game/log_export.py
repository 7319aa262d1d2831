"""The log as a text file or a web page. The players' holds only what they were told."""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Progress, Refused, WouldLose, unwatched
from tracker.model import limits
from tracker.model.history import Entry
from tracker.storage.atomic import replacing
from tracker.storage.failures import refusing
from tracker.storage.working_copy import WorkingCopy

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 1px solid gray; margin: 1.4em 0 0; }
h3 { font-size: 1em; margin: 0.9em 0 0; }
p, details { margin: 0.15em 0 0.15em 1em; }
pre { font: inherit; font-size: 0.9em; white-space: pre-wrap; margin: 0.3em 1em; opacity: 0.8; }
.secret { font-style: italic; opacity: 0.8; }
"""


class _Line(NamedTuple):
    text: str
    depth: int
    """0 for a round, 1 for a turn and 2 for what happens in it."""
    secret: bool = False
    working: tuple[str, ...] = ()


def _not_withdrawn(log: Sequence[Entry]) -> list[Entry]:
    """Without what was said of a creature while the GM was setting it up in plain view."""
    kept: list[Entry] = []
    names: set[str] = set()
    for entry in reversed(log):
        names.update(entry.withdraws or ())
        # “Orc 2” is not “Orc”.
        found = (rf"(?<!\w){re.escape(n)}(?!\w| \d)" for n in names if n in entry.public)
        if not any(re.search(pattern, entry.public) for pattern in found):
            kept.append(entry)
    return kept[::-1]


def _without_empty_rounds(lines: list[_Line]) -> list[_Line]:
    """A surprise round in which nobody was seen would tell of somebody unseen."""
    following = [*(line.depth for line in lines[1:]), 0]
    return [line for line, depth in zip(lines, following, strict=False) if line.depth or depth]


def _lines(log: Sequence[Entry], players: bool) -> list[_Line]:
    lines = []
    for entry in _not_withdrawn(log) if players else log:
        text = " ".join((entry.public if players else entry.text).split())
        # Only a round's heading has no full stop.
        depth = int(text.endswith(".")) if entry.heading else 2
        if text and players:
            lines.append(_Line(text, depth))
        elif text:
            lines.append(_Line(text, depth, not entry.public, tuple(map(str, entry.working))))
    return _without_empty_rounds(lines) if players else lines


def _as_text(title: str, lines: list[_Line]) -> str:
    out = [title]
    for line in lines:
        indent = ("\n", "  ", "    ")[line.depth]
        out.append(indent + line.text + " [GM only]" * line.secret)
        for working in line.working:
            total, *terms = working.split("\n")
            out.append(f"      {total}" + f": {'; '.join(terms)}" * bool(terms))
    return "\n".join(out) + "\n"


def _as_page(title: str, lines: list[_Line]) -> str:
    out = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>",
    ]
    for line in lines:
        text = escape(line.text)
        text = f'<span class="secret">{text} [GM only]</span>' if line.secret else text
        tag, working = ("h2", "h3", "p")[line.depth], escape("\n\n".join(line.working))
        out.append(
            f"<details><summary>{text}</summary><pre>{working}</pre></details>"
            if working
            else f"<{tag}>{text}</{tag}>"
        )
    return "\n".join([*out, "</html>\n"])


_WRITERS = {".txt": _as_text, ".html": _as_page, ".htm": _as_page}


def _sealed(content: str, players: bool) -> str:
    """With a last line that tells a later export whose log it is, and that nobody has edited it."""
    whom, checksum = "the players" if players else "the GM", zlib.crc32(content.encode())
    seal = f"Tactical Tracker wrote this for {whom} ({checksum:08x})"
    return content + (f"<!-- {seal} -->\n" if content.startswith("<!") else f"\n{seal}\n")


def _text_of(path: Path) -> str:
    """Empty where there is no file. One that cannot be read is left for the writing to refuse."""
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8", errors="replace") as file:
                return file.read(limits.IMPORT_BYTES)
    return ""


def refuse_to_leak(path: Path) -> None:
    """Refuse to put the GM's log where the players' is, since they may have that file."""
    if re.search("(^|<title>)Combat log\\b", _text_of(path)[:200]):
        raise WouldLose(
            f"“{path.name}” is the players’ log, which they may be able to read. "
            "The GM’s log would put every secret in it."
        )


def _refuse_to_replace(path: Path, players: bool) -> None:
    """Only an earlier export for the same reader, unedited, is replaced unasked."""
    if not players:
        refuse_to_leak(path)
    text = _text_of(path)
    content = text[: text.rfind("\n", 0, -1) + 1]
    if text and text not in (_sealed(content, players), _sealed(content[:-1], players)):
        raise WouldLose(f"“{path.name}” already exists, and this would replace it.")


def export_log(
    copy: WorkingCopy,
    path: Path,
    progress: Progress = unwatched,
    *,
    players: bool,
    overwrite: bool = False,
) -> int:
    """Returns how many lines it wrote. Players never get the encounter's name: it may tell."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise Refused(f"End the name “{path.name}” with .txt for text or .html for a web page.")
    if not overwrite:
        _refuse_to_replace(path, players)
    name = f" of {copy.path.stem}" if copy.path else ""
    lines = _lines(copy.log(progress=progress), players)
    content = write("Combat log" if players else f"The GM’s log{name}", lines)
    content = content.encode(errors="replace").decode()
    with refusing(f"“{path.name}” was not written"), replacing(path) as draft:
        draft.write_text(_sealed(content, players), encoding="utf-8")
        progress(1)
    return len(lines)

"""The log as a text file or a web page. The players' holds only what they were told."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Progress, Refused, unwatched
from tracker.model.history import Entry
from tracker.storage.atomic import refuse_to_replace_others, replacing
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
_OPENING = "(^|<title>)(Combat log|The GM’s log)".encode()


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
        refuse_to_replace_others(path, _OPENING)
    name = f" of {copy.path.stem}" if copy.path else ""
    lines = _lines(copy.log(progress=progress), players)
    content = write("Combat log" if players else f"The GM’s log{name}", lines)
    with refusing(f"“{path.name}” was not written"), replacing(path) as draft:
        draft.write_text(content, encoding="utf-8", errors="replace")
        progress(1)
    return len(lines)

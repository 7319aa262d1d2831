"""Printed text made regular, and the small pieces of grammar that every reader shares."""

import re
from collections.abc import Iterator

from tracker.errors import Refused
from tracker.model import limits
from tracker.model.sheet import ABILITIES
from tracker.patterns import regex
from tracker.rules.creature.profile import ABILITY_NAMES

Span = tuple[int, int]

DICE = r"\d{0,9}d\d{1,9}(?: ?[+-] ?\d{1,9}(?![\dd]))?"
SIGNED = r"[+-] ?\d{1,9}"
ABILITY = "|".join((*map(str.lower, ABILITY_NAMES.values()), *ABILITIES))

_SPELLED = {
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "ﬅ": "st",
    "ﬆ": "st",
    "½": "1/2",
    "⅓": "1/3",
    "¼": "1/4",
    "⅙": "1/6",
    "⅛": "1/8",
    "⅒": "1/10",
    **dict.fromkeys(("\r\n", "\r", "\u2028", "\u2029", "\x85", "\f", "\v"), "\n"),
}
_SPELLING = regex(
    # PDFs leave a space after a ligature; no English word ends in fi or fl.
    r"([ﬁﬂﬃﬄ]|f[il](?= )(?<![^\s(]f[il])) ?|(\r\n|[ﬀﬅﬆ½⅓¼⅙⅛⅒\r\u2028\u2029\x85\f\v])"
    r"|\x1b\[[\d;]*m|\xad\r?\n?|[\ufeff\u200b\u200e\u200f\u2060\0]"
    # A joiner means something only in emoji and in scripts such as Persian.
    r"|[\u200c\u200d](?:(?<![^\0-\u024f].)|(?![^\0-\u024f]))"
)
_PLAIN = {
    **dict.fromkeys("−–—‑‐‒―", "-"),
    **dict.fromkeys("*_#>`\\†‡•\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    "×": "x",
    "’": "'",
    "‘": "'",
    "′": "'",
    "⁄": "/",
    "＋": "+",
    "İ": "i",
}
_UNPLAIN = regex(f"[{re.escape(''.join(_PLAIN))}]")
_BRACKET = regex(r"[][()]")


def spelled_out(text: str) -> str:
    """The text with ligatures and fractions in ordinary characters, and one kind of line end."""

    def spell(match: re.Match[str]) -> str:
        found = match[1] or match[2] or ""
        whole = "-" if found in "½⅓¼" and text[match.start() - 1 : match.start()].isdigit() else ""
        return found and whole + _SPELLED.get(found, found)

    return _SPELLING.sub(spell, text)


def plain(text: str) -> str:
    """Lower case, one kind of dash and no Markdown. Every character keeps its position."""
    return _UNPLAIN.sub(lambda match: _PLAIN[match[0]], text).lower()


def one_line(text: str) -> str:
    return " ".join(text.split())


def number(text: str) -> int:
    value = int(text.replace(" ", "").replace(",", ""))
    if abs(value) > limits.NUMBER:
        raise Refused(f"{value:,} is too big: the limit is {limits.NUMBER:,}.")
    return value


def brackets(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost bracket opens and ends. One left open runs to the end."""
    depth = start = 0
    for match in _BRACKET.finditer(text):
        if match[0] in "([":
            start = start if depth else match.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, match.end()
    if depth:
        yield start, len(text)


def masked(text: str) -> str:
    """The text with each bracket and its contents overwritten by `_`, to search what is outside."""
    parts: list[str] = []
    done = 0
    for start, end in brackets(text):
        parts += text[done:start], "_" * (end - start)
        done = end
    return "".join(parts) + text[done:]


def unbracketed(text: str) -> str:
    return one_line(masked(text).replace("_", " "))


def split(text: str, separator: str = "[,;]") -> list[str]:
    """The items of a list. A separator inside brackets does not count, and a dash is no item."""
    items, done = [], 0
    for match in re.finditer(separator, masked(text)):
        items.append(text[done : match.start()])
        done = match.end()
    return [item.strip(" .") for item in (*items, text[done:]) if item.strip(" .-")]

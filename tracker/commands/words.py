"""Splits a line into words, and reads numbers, squares and choices from them."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.wording import listed, unmarked
from tracker.errors import Refused, within
from tracker.grid.squares import Square, square_named
from tracker.model import limits
from tracker.model.dice import DASHES
from tracker.patterns import regex
from tracker.rules.creature.naming import folded

LONGEST_LINE = 20_000

# An apostrophe that follows a letter belongs to the word, as in O'Neil.
_PIECE = regex(
    r"""(\s+)
    | "([^"]*)" | “([^”]*)” | (?<!\w)'([^']*)' | ‘(.*?)’(?!\w) | [„”]([^“”]*)[“”]
    | ((?:[^\s"“'‘„”]|(?<=\w)')+|[‘„”])""",
    re.VERBOSE,
)
# What a comment would cut off a command: a key, a word that keeps a secret, or a file's ending.
_COMMAND_TAIL = regex(
    r"#(\s+\d+\b|[^\s=#]+(?![^\s.]))(?=.*(\s\w+=\S|\s(hidden|secret)\s*$|\.(encounter|txt|html?|png)\b))",
    re.IGNORECASE,
)
_WHOLE = regex(r"([+-]?[0-9]{1,12})(?:\s*(?:ft|feet|')\.?)?")


class Completion(Struct, frozen=True):
    head: str
    """The line up to the word being typed."""
    words: list[str]
    usage: str = ""


class Word(NamedTuple):
    text: str
    quoted: bool = False
    """It began with a quote, so it is a name and never a keyword."""

    @property
    def keyword(self) -> str:
        return "" if self.quoted else self.text.lower()

    @property
    def pair(self) -> tuple[str, str] | None:
        """A `key=value`, with the key in lower case."""
        key, equals, value = self.text.partition("=")
        keyed = equals and not self.quoted and key.replace("-", "_").isidentifier()
        return (key.lower().replace("-", "_"), value) if keyed else None


def split(line: str) -> list[Word]:
    """As a shell would, but a backslash is an ordinary character."""
    if len(line) > LONGEST_LINE:
        raise Refused(f"A command has at most {LONGEST_LINE:,} characters.")
    if re.search("[\ud800-\udfff]", line):
        raise Refused("Some of that is not valid text. Type it again.")
    words: list[Word] = []
    position, joining = 0, False
    while position < len(line) and (joining or not _is_comment(line, position)):
        if not unmarked(line[position]):
            position += 1
            continue
        match = _PIECE.match(line, position)
        if match is None:
            raise Refused(f"The quote at character {position + 1} is never closed.")
        position, text = (
            match.end(),
            unmarked(match[7]) if match[7] else match[match.lastindex or 0],
        )
        if match[1] is None and joining:
            words[-1] = words[-1]._replace(text=words[-1].text + text)
        elif match[1] is None:
            words.append(Word(text, quoted=match[7] is None))
        joining = match[1] is None
    for key, value in pairwise(words):
        if value.keyword.startswith("=") and re.fullmatch("[a-z]{2,}", key.keyword):
            raise Refused(f"Write “{key.text}=” with no spaces, or put quotes round the text.")
    return words


def _is_comment(line: str, position: int) -> bool:
    """Whether a comment begins here. `#2` is part of a name; a doubtful case is refused."""
    if line[position] != "#":
        return False
    if not unmarked(line[:position]).strip():
        return True
    if line[position + 1 : position + 2].isdecimal():
        return False
    if doubtful := _COMMAND_TAIL.match(line, position):
        raise Refused(
            f"“{doubtful[0]}” could be part of a name or begin a comment. "
            "Put quotes round the name, or begin the comment with ##."
        )
    return True


def quoted(text: str) -> str:
    """The text as one word."""
    if re.fullmatch(r"""(?!#)[^\s"“”„‘'=]+""", text) and unmarked(text) == text:
        return text
    return "'\"'".join(f'"{part}"' for part in text.split('"'))


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def take_text(words: list[Word], size: int) -> str:
    """Read some words off the front, as one text."""
    text = joined(words[:size])
    del words[:size]
    return text


def nothing_more(words: list[Word], taker: object = "this command") -> None:
    if words:
        raise Refused(f"“{joined(words)}” is more than {taker} takes.")


def refuse_stray_keys(words: Iterable[Word], keys: Collection[str]) -> None:
    """Refuse free text that holds a mistyped key, such as `hiden=yes` or `hidden: yes`."""
    for word in words:
        if not (word.pair or ":" in word.text or word.text == "hidden"):
            continue
        typed = word.pair[0] if word.pair else word.keyword.partition(":")[0]
        typed = "hidden" if typed == "secret" and "hidden" in keys else typed
        if meant := _closest(typed, keys, 0.8 if word.pair else 1):
            raise Refused(
                f"“{word.text}” is not a key. Write {meant}=…, or put quotes round the text."
            )


def _digits(text: str) -> re.Match[str] | None:
    return _WHOLE.fullmatch(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.translate(DASHES).strip()))


def is_whole_number(text: str) -> bool:
    return _digits(text) is not None


def whole_number(
    text: str, what: str, least: int = -limits.NUMBER, most: int = limits.NUMBER
) -> int:
    match = _digits(text)
    if not match:
        raise Refused(f"{what} must be a whole number, not “{text}”.")
    return within(int(match[1]), least, most, what)


def square(text: str) -> Square:
    found = square_named(text)
    if found is None:
        raise Refused(f"“{text}” is not a square. Name one as in a spreadsheet, such as F7.")
    return found


def yes_or_no(text: str, what: str) -> bool:
    if text.lower() not in ("yes", "no", "true", "false", "on", "off", "y", "n"):
        raise Refused(f"{what} must be yes or no, not “{text}”.")
    return text.lower() in ("yes", "true", "on", "y")


@lru_cache(maxsize=8192)
def _bare(text: str) -> str:
    return re.sub(r"[\s_-]", "", folded(text))


def matches(text: str, options: Iterable[str]) -> list[str]:
    """The options that are the text, or else begin with it, or else have a word that does.

    Failing those, any that has its words in another order: `large air elemental`.
    """
    wanted, options = _bare(text), list(dict.fromkeys(options))
    if not wanted:
        return []
    return (
        [each for each in options if _bare(each) == wanted]
        or [each for each in options if _bare(each).startswith(wanted)]
        or [each for each in options if f" {folded(text)}" in folded(each)]
        or [each for each in options if _words_in(each) == _words_in(text)]
    )


def _words_in(text: str) -> list[str]:
    return sorted(folded(text).replace(",", " ").split())


def choice(text: str, options: Iterable[str], what: str) -> str:
    options = list(options)
    found = matches(text, options)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"“{text}” could be {listed(found[:6], 'or')}.")
    if len(options) <= 8:
        remedy = f"Use {listed(options, 'or')}." if options else "There is none just now."
        raise Refused(f"“{text}” is no {what} here. {remedy}")
    raise Refused(f"“{text}” is no {what}.{suggestion(text, options)}")


def _closest(text: str, options: Iterable[str], likeness: float = 0.6) -> str:
    from difflib import get_close_matches

    return "".join(get_close_matches(text, list(options), n=1, cutoff=likeness))


def suggestion(text: str, options: Iterable[str]) -> str:
    close = _closest(text.lower()[: limits.NAME_LENGTH], options)
    return f" Did you mean “{close}”?" if close else ""


def map_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9}) ?[x× ] ?([0-9]{1,9})", text.lower())
    if not match:
        raise Refused("Give the size as columns by rows, such as 30x20.")
    return int(match[1]), int(match[2])

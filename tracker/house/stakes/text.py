"""The GM's free text and counts, tidied and held to a limit."""

from collections.abc import Iterable

from tracker.engine.wording import printable
from tracker.errors import Refused
from tracker.rules.creature.naming import folded
from tracker.rules.vocabulary.times import DAY, read_span

LONGEST = 500
MOST_PHRASES = 50
MOST_DAYS = 365


def phrase(text: str) -> str:
    """On one line."""
    tidy = printable(text)
    if len(tidy) > LONGEST:
        raise Refused(f"Keep it to {LONGEST} characters; this has {len(tidy):,}.")
    return tidy


def required(text: str, request: str) -> str:
    if not phrase(text):
        raise Refused(request)
    return phrase(text)


def phrases(texts: Iterable[str]) -> tuple[str, ...]:
    """Without blanks and repeats."""
    kept = {folded(text): text for text in map(phrase, texts) if text}
    if len(kept) > MOST_PHRASES:
        raise Refused(f"A list has at most {MOST_PHRASES} items.")
    return tuple(kept.values())


def stopped(text: str) -> str:
    """With a full stop, unless it has its own ending."""
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def span_of(text: str) -> int:
    """Rounds, from `3 days`."""
    if (rounds := read_span(text)) > MOST_DAYS * DAY:
        raise Refused(f"Keep it to {MOST_DAYS} days.")
    return rounds

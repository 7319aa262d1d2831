"""Breaks plain text into lines, so that none of it is cut short."""

from functools import lru_cache

from tracker.canvas.text import text_width

_MOST_WORDS = 200


@lru_cache(maxsize=1024)
def flowed(text: str, width: float, pixels: int) -> tuple[str, ...]:
    """A word that is wider than a line has one to itself."""
    words, lines = text.split()[:_MOST_WORDS], list[str]()
    if words and text_width(whole := " ".join(words), pixels) <= width:
        return (whole,)
    for word in words:
        if lines and text_width(longer := f"{lines[-1]} {word}", pixels) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)

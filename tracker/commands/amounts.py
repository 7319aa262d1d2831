"""Reads a roll, and the kinds of damage that follow it."""

import re
from difflib import get_close_matches

from tracker.commands.words import Word, take_text
from tracker.errors import Refused
from tracker.model.dice import DASHES, Dice, read_dice

_OTHER_NAMES = {"lightning": "electricity", "frost": "cold", "flame": "fire", "thunder": "sonic"}


def take_roll(words: list[Word]) -> Dice:
    """As many words as make one roll, as `2d6 + 3` does."""
    texts, size = [word.text.translate(DASHES) for word in words], 1
    while texts[size:] and (texts[size - 1].endswith(("+", "-")) or texts[size][:1] in ("+", "-")):
        size += 1
    return read_dice(take_text(words, size))


def take_damage_kinds(words: list[Word], usual: list[str]) -> tuple[str, ...]:
    """All the words. Any unknown one describes a weapon, so a misspelt usual one is refused."""
    kinds = []
    while words:
        quoted, text = words[0].quoted, words.pop(0).text.lower().strip(",;.")
        if text == "cold" and words and words[0].keyword.strip(",;.") == "iron":
            text = "cold iron"
            del words[0]
        if not re.fullmatch(r"\D*[^\W\d]\D*", text):
            raise Refused(
                f"“{text}” is no kind of damage. Give the whole roll first: 1d8+2d6 fire."
            )
        name = _OTHER_NAMES.get(text, text)
        meant = [name] if name in usual else get_close_matches(name, usual, n=1, cutoff=0.75)
        if meant and meant != [text] and not quoted:
            raise Refused(f"“{text}” is no kind of damage. Did you mean “{meant[0]}”?")
        kinds += [text] * (text != "damage")
    return tuple(kinds)

"""Reads and writes the keys that build a character: its classes, armor, Hit Dice and powers."""

import re
from fractions import Fraction

from tracker.commands.words import suggestion
from tracker.display.emblems import ICON_WORDS
from tracker.editing.encounter_level import rating_value
from tracker.errors import Refused
from tracker.importers.block.offense import power_name, read_power
from tracker.importers.character import read_alignment, read_worn
from tracker.importers.printed import one_line, plain, spelled_out, split
from tracker.model import limits
from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import SPACE_FEET, Alignment, Power


def read_wears(text: str, key: str) -> str:
    read_worn(text)
    return one_line(text)


def read_alignment_key(text: str, key: str) -> Alignment:
    words = set(re.findall(r"\w+", text.lower()))
    spelled = words <= {"lawful", "chaotic", "good", "evil", "neutral", "true"}
    opposed = words >= {"lawful", "chaotic"} or words >= {"good", "evil"}
    alignment = read_alignment(text)
    if not alignment or opposed or not (spelled or len(words) == 1):
        raise Refused(f"Write an alignment as CE or “lawful good”, not “{text}”.")
    return alignment


def read_icon(text: str, key: str) -> str:
    """A word for what it looks like, such as `wizard` or `wolf`."""
    word = text.strip().lower()
    if word not in ICON_WORDS:
        hint = suggestion(word, ICON_WORDS) or " Use a word such as wizard, knight or wolf."
        raise Refused(f"There is no icon for “{text}”.{hint}")
    return ICON_WORDS[word]


def read_rating(text: str, key: str) -> str:
    rating = plain(spelled_out(text)).strip()
    rating = str(Fraction(rating)) if rating in ("0.5", "0.25", "0.125") else rating
    if rating_value(rating) is None:
        raise Refused(f"Write a challenge rating as 3 or 1/2, not “{text}”.")
    return rating


def read_space(text: str, key: str) -> float:
    feet = re.fullmatch(r"([0-9]{1,3}(?:\.5)?) ?(?:ft\.?)?", text.strip())
    if not feet or not (float(feet[1]) in SPACE_FEET.values() or float(feet[1]) % 5 == 0):
        raise Refused(f"space must be 0.5, 1, 2.5 or a multiple of 5 feet, not “{text}”.")
    if not 0 < float(feet[1]) <= limits.REACH_FEET:
        raise Refused(f"space must be above 0 and at most {limits.REACH_FEET} feet.")
    return float(feet[1])


def read_hit_dice(text: str, key: str) -> tuple[Dice, ...]:
    """`4d8+8`, or `2d8+2, 3d10+3`."""
    parts = re.split(r",|\bplus\b|\+(?= *\d+d)", text.lower())
    dice = tuple(read_dice(each.strip()) for each in parts if each.strip())
    if not all(each.count for each in dice):
        raise Refused(f"Write Hit Dice as dice, such as 4d8+8, not “{text}”.")
    return dice


def read_powers(text: str, key: str) -> tuple[Power, ...]:
    """`rage 2/day, breath (30-ft. cone, 6d6 fire, Reflex DC 17, every 1d4 rounds)`."""
    powers = tuple(read_power(power_name(each), each) for each in split(one_line(plain(text))))
    if not all(each.name for each in powers):
        raise Refused("Begin each power with its name, as in “rage 2/day”.")
    return powers

"""Where a creature's name stands above its numbers, and what of that line is the name."""

import re

from tracker.importers.block.labels import ALIGNMENT, BlockLabel
from tracker.importers.printed import Span
from tracker.model.sheet import SIZES
from tracker.patterns import regex

_CLASSES = (
    "adept|aristocrat|barbarian|bard|cleric|commoner|druid|expert|fighter|monk|paladin|ranger"
    "|rogue|sorcerer|warrior|wizard|adp|ari|bbn|brd|clr|com|drd|exp|ftr|mnk|pal|rgr|rog|sor|war|wiz"
)
_SIZES = "|".join(SIZES)
NAME = regex(
    r"\w(?:(?!\s-\s+\d+\w\w.level|(?:,|\s-)\s+"
    rf"(?:(?:fe)?male\b|(?:[a-z-]+ ){{0,2}}(?:{_CLASSES}) ?\d+\b))[^:;])*"
)
"""Up to the race and classes that may follow it."""

_LABELLED = regex(r"[\s|]*(?:(?:character|creature|monster|npc)(?: name)?|name) *[:|\t]\W*\w")
_SEXED = regex(r"\W*(?:[lnc][gne]? )?(?:[a-z-]+ )?(?:fe)?male\b(?=.*(?:\d|level|,))")
_CLASS_LINE = regex(
    r"\W*(?:(?:fe)?male\b|(?:[a-z -]+ \d+(?: ?/ ?[a-z -]+ \d+)*|level \d+ [a-z -]+)\W*$)"
)
_DESCRIBES = regex(
    r"\W*(?:an? \w+ \w+|xp [\d,]+|[\d,]+ xp|source\b|(?:race|class|level|alignment|player|type"
    r"|gender|sex|age|deity)e?s? *:|(?:stats|statistics|defenses?|stat block)\W*$"
    r"|.{20,}[.!]\W*$|(?<=[\"“]).*[.!?][\"”]|(?:ability\W+score.*|spoiler|show|hide|code|quote)\W*$|representing\b"
    rf"|{ALIGNMENT}\W*$|(?:[lnc][gne]|n) (?:{_SIZES})\b|(?:{_SIZES}) (?:human|\((?:tall|long))\b)"
)
_ITALIC = regex(r"([*_])[^*_]+\1(?![*_])")
_TITLE = regex(r"\W*[^.:;!?]{1,60}(?:\b\w{1,3}\. [^.:;!?]{1,40})?\W*(?<![.,;:])")


def name_line(source: str, text: str, lines: list[Span], first: BlockLabel) -> Span:
    """Of the lines before the first label: the last that is no class line or subtitle."""
    for start, end in reversed(lines[-12:]):
        if labelled := _LABELLED.match(text, start, end):
            return labelled.end() - 1, end
    for start, end in reversed(lines[-6:]):
        line, beside = text[start:end], end == first.start
        if beside and first.key == "challenge":
            describes = bool(_SEXED.match(line)) and not re.search("[:,]", line.rstrip(": "))
        else:
            describes = bool(_CLASS_LINE.match(line) or (not beside and _DESCRIBES.match(line)))
        if not describes and not _ITALIC.match(source, start, end):
            if (start, end) == lines[-1] or _TITLE.fullmatch(line.strip()):
                return start, end
            break
    return lines[-1]

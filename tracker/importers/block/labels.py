"""Finds the labels of every layout.

A label is known by its word and by what follows it, never by its letter case or by starting a
line, so wrapped and re-cased text reads the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.sheet import SIZES
from tracker.patterns import regex
from tracker.rules.harm.damage import ENERGIES

TYPES = (
    "aberration|animal|construct|deathless|dragon|elemental|fey|giant|humanoid|magical\\s+beast"
    "|monstrous\\s+humanoid|ooze|outsider|plant|undead|vermin|beast|shapechanger"
)
SIZE_AND_TYPE = rf"\b({'|'.join(SIZES)})\+?(?:[-\s]+sized?)?\s+({TYPES})s?\b"
ALIGNMENT = (
    r"(?:(?:always|usually|often|any)\s+)?(?:(?:lawful|chaotic|neutral|true)\s+)?"
    r"(?:[lnc][gne]|n|good|evil|neutral|alignment)"
)
CASTERS = "adept|assassin|bard|blackguard|cleric|druid|paladin|ranger|sorcerer|wizard"

SENTENCE = regex(
    r"\b(?:has|have|is|are|gains?|gaining|grants?|granting|gives?|gets?|receives?|provides?"
    r"|confers?|becomes?|ignores?|bypass(?:es)?|overcomes?)\b|\b(?:with|for|of|its|his|her|\w+'s)\s+$"
)
"""Words that make what follows them a remark, where a list would only name it."""
ATTACK_NUMBERS = (
    r"[+-] ?\d{1,9}(?:/[+-]\d{1,9}){0,20}"
    r"(?:\s+(?:melee|ranged|touch|each|to hit|\d+'/[a-z/]+)){0,3}"
    r"(?:\s*\(|,?\s+(?:for\s+)?)\d+d\d"
)
"""A bonus and then damage: what marks an attack that has no label."""
ATTACKS = {"attack", "full attack", "melee", "ranged", "weapon", "loose"}
"""The keys of attack lines. A loose one has no label."""

_NUMBER, _SIGN, _WORD, _COLON = r"\d", r"[+-]?\s?\d", r"[\w+-]", r"(?!)"
_ATTACK = r"(?!(?:and|or|attacks?)\b)(?:[^;()]{0,80}?(?:\([^()]{0,30}\)\s*)?[+-]\s?\d|swarm|troop)"
_ATTACK += r"|(?!and\b|or\b|attacks?\b)[^;().,]{3,60}\(\d+d\d"
_ARMED = rf"[a-z+][^;.\n]{{0,60}}?{ATTACK_NUMBERS}"
_SPELLS = "spells prepared|spells known|spells per day|powers known|extracts prepared"
# The field, its labels, and what has to follow when no colon does.
_LABELS = (
    ("challenge", "cr|challenge rating", r"[\d'-]|included"),
    ("size", "size/type|size and type", "|".join(SIZES)),
    ("size", "size", rf"(?:[fdtsmlhgc]|{'|'.join(SIZES)})(?:\s*[;,(]|\s+type\b| *\n)"),
    ("hit dice", "hd|hit dice", r"[\d/ ]*d\d|\d|as\s"),
    ("hp", "hp|hit points|hitpoints|hps|max hp|maximum hp|hp max|total hp", _NUMBER),
    ("hp", "total hit points|max hit points|maximum hit points", _NUMBER),
    ("hp", "health", _COLON),
    ("initiative", "init|initiative|init/senses|initiative modifier|initiative bonus", _SIGN),
    ("speed", "spd|speed", r"\d|(?:fly|swim|climb|burrow|walk|land)\s+\d"),
    ("speed", "move|movement|base movement", r"\d+\s*(?:ft|feet|')[^ ]*\s*(?:[;,(]|\n|$)"),
    ("ac", "ac|armor class|armour class", _NUMBER),
    ("bab", "bab|base atk|base attack|base attack bonus|bab/grp|bab/grapple", _SIGN),
    ("bab", "base attack/grapple|base atk/grp|base atk/grapple|base attack/grp", _SIGN),
    ("grapple", "grp|grapple", r"[+-]"),
    ("attack", "atk|attack|attacks|atk/full atk|attack/full attack", r"[\w+;-]"),
    ("full attack", "full atk|full attack", r"[\w+;-]"),
    ("melee", "melee", _ATTACK),
    ("ranged", "ranged", _ATTACK),
    ("melee", "melee attack|melee attacks|melee weapon|melee weapons", _ARMED),
    ("ranged", "ranged attack|ranged attacks|ranged weapon|ranged weapons", _ARMED),
    ("weapon", "weapon|weapons", _COLON),
    ("damage", "damage|dmg", _COLON),
    ("space", "space|space/reach|face/reach|face", r"\d|varies"),
    ("reach", "reach", _NUMBER),
    ("saves", "sv|saves|saving throws", r"fort|ref|will|as\s|f\W|[+-]\d+\s*/\s*[+-]"),
    ("saves", "fort/ref/will|f/r/w|fortitude/reflex/will", r"\)?:?\s*[+-]?\d"),
    ("abilities", "abilities|ability scores", r"str\b"),
    ("skills", "skills|skills and feats|skills & feats|skills/feats", _WORD),
    ("feats", "feats|epic feats|bonus feats", _WORD),
    ("qualities", "sa|sq|special attacks|special attack|special qualities|senses|aura", _WORD),
    ("qualities", "atk options|attack options|special actions|defensive abilities", _WORD),
    ("qualities", "special attacks/actions|def options|special defenses", _WORD),
    ("immune", "immune|immunities", _WORD),
    ("resist", "resist|resistances", _WORD),
    ("weak", "weakness|weaknesses|vulnerable|vulnerabilities", _WORD),
    ("weak", "vulnerability", "|".join(ENERGIES)),
    ("spells", _SPELLS, r"\("),
    ("spell-like", "spell-like abilities|spell-like ability|psi-like abilities", r"\((?:c|m)"),
    ("gear", "possessions|gear|combat gear|other gear|equipment", _WORD),
    ("note", "xp|cmb|cmd", _SIGN),
    ("note", "al", r"(?:[lnc][gne]|n|any)\b"),
    ("note", "languages|language|environment|organization|treasure|advancement", _WORD),
    ("note", "level adjustment|racial modifiers|spellbook", _WORD),
    ("note", "alignment|climate/terrain|domains|deity|hook|description|notes|note", _COLON),
    ("note", "current hp|current hit points|hp current", _NUMBER),
    ("type", "type", _COLON),
    ("qualities", "vision|special", _COLON),
    ("other", "familiar|animal companion|companion|mount|special mount|summons|cohort", _COLON),
    ("heading", "defense|defenses|offense|statistics|ecology|special abilities", ""),
    ("tactics", "tactics", r"(?:before|during)\s+combat|morale"),
    ("tactics", "before combat|during combat|base statistics", _WORD),
)
_SAVE = r"(?:save:?)?[\s|]*(?:[+-]\s?\d+|\d+|-)(?:[^.]|vs\.){0,70}?"
# These words are part of their own value.
_LEADS = (
    ("saves", "fort|fortitude", rf"{_SAVE}\b(?:ref|will)"),
    ("saves", "ref|reflex|will", rf"{_SAVE}\bfort"),
    ("abilities", "str|strength", r"[\dø-]\S{0,3}[^.]{0,16}?\bdex(?:terity)?\b"),
    ("qualities", "dr|damage reduction", r"\d+\s*/"),
    ("qualities", "sr|spell resistance|fast healing|regeneration", _NUMBER),
)
_WORDS = {
    re.sub(r"\W", "", label): (key, regex(rf"[\s|]*(?:{follows})"), table is _LEADS)
    for table in (_LABELS, _LEADS)
    for key, labels, follows in table
    for label in labels.split("|")
}
_SPELLINGS = sorted((w for _, ws, _ in _LABELS + _LEADS for w in ws.split("|")), key=len)
_ANY = "|".join(reversed(_SPELLINGS)).replace(" ", r"\s+").replace("/", r"\s*/\s*")
_ANY = _ANY.replace("-", r"-\s*")
# Web pages lose the space between a bold label and an italic item: `Combat Gearpotion`.
_GLUED = r"(?<=melee)(?!s\b)|(?<=ranged)|(?<=\sgear)(?=\w{3})"
_LABEL = regex(
    rf"(?:(?<![\w/])|(?<=\d)(?=hp|ac))"
    rf"(?:({_ANY})(?:(?![a-z'/])|{_GLUED})( *:)?|{SIZE_AND_TYPE})"
    rf"|\((?:ex|su|sp|ps)\)|({ATTACK_NUMBERS})"
)
_NOT_WORD = regex(r"\W")
_ALIGNED = regex(rf"\b{ALIGNMENT}\s+$")
_OF_CLASS = regex(rf"(?:\btypical\s+)?(?:\b(?:{CASTERS}|domain)\s+)?\Z")
_ABILITY_NAME = regex(r"(?:^|[\n.:] *)([a-z][a-z' -]{2,40})\s*$")
# Labels that may follow their value: `42 hp`.
_FIGURES = {
    **dict.fromkeys(("hp", "ac"), regex(r"(?<![\w/+(-])\d+ *\Z")),
    "init": regex(r"(?<=, )[+-]\d+ \Z|(?<=\n)[+-]\d+ \Z"),
    "speed": regex(r"(?<=, )\d+ ?(?:ft\.?|') \Z"),
}
_OTHER_AC = regex(r"(?:touch|flat|footed|ff) +\Z")
ITEM_START = regex(r"(?:[\n;.|]|\A)\s*\Z")
_WEAPON_NAME = regex(
    r"(?<=[\n,;:).|])\s*((?:\+?\d+ )?[a-z][a-z' -]*(?:, [a-z]+)?(?: ?\([^()\n]*\))?:?\s*)\Z"
)
_BRACKET = regex(r"[()]")
_BETWEEN_SIZES = regex(r"(?:\([^()]*\)|[\s|])*")


class BlockLabel(NamedTuple):
    key: str
    word: str
    start: int
    end: int
    """Where its value starts."""
    colon: bool = False


def candidates(text: str) -> Iterator[BlockLabel]:
    """Every word that looks like a label where it stands, whatever block it is in."""
    last = BlockLabel("", "", 0, 0)
    size_end = 0
    for match in _LABEL.finditer(text):
        start, end = match.span()
        near = max(last.end, start - 44)
        if match[3]:
            follows = last.key == "size" and _BETWEEN_SIZES.fullmatch(text, size_end, start)
            size_end = end
            if follows:
                continue  # The next column of the same row.
            aligned = _ALIGNED.search(text, near, start)
            start = aligned.start() if aligned else start
            label = BlockLabel("size", "", start, start)
        elif match[5]:
            name = _WEAPON_NAME.search(text, max(last.end, start - 70), start)
            if not name or last.key in ATTACKS or _bracketed(text, last.end, match):
                continue
            label = BlockLabel("loose", "", name.start(1), name.start(1))
        elif not match[1]:
            name = _ABILITY_NAME.search(text, near, start)
            if not name:
                continue
            label = BlockLabel("ability", " ".join(name[1].split()), name.start(1), end)
        else:
            if not (worded := _worded(text, match, last)):
                continue
            label, size_end = worded, end
        last = label
        yield label


def _worded(text: str, match: re.Match[str], last: BlockLabel) -> BlockLabel | None:
    """A label's word, if what stands round it makes it one."""
    start, end = match.span()
    near = max(last.end, start - 44)
    word = _NOT_WORD.sub("", match[1])
    key, value, leads = _WORDS[word]
    colon = bool(match[2]) and not leads
    if key == "ac" and _OTHER_AC.search(text, near, start):
        return None
    common = key in ("weapon", "other", "type") or word in ("special", "note", "size", "move")
    if common and not ITEM_START.search(text[max(0, start - 9) : start]):
        return None
    if not colon and not value.match(text, end):
        figure = word in _FIGURES and _FIGURES[word].search(text, near, start)
        if not figure or last.key == "hit dice" or _bracketed(text, last.end, match):
            return None
        return BlockLabel(key, "figure", figure.start(), figure.start())
    if not colon and word != "fortrefwill" and _bracketed(text, last.end, match):
        line = text[max(0, start - 80) : start].rpartition("\n")[2]
        titled = word == "cr" and line.endswith("(") and start - len(line) >= last.end
        return BlockLabel(key, "(cr", start, end) if titled and len(line) < 70 else None
    if key in ("spells", "spell-like") and (kind := _OF_CLASS.search(text, near, start)):
        start = kind.start()
    return BlockLabel(key, word, start, start if leads else end, colon)


def _bracketed(text: str, since: int, match: re.Match[str]) -> bool:
    """True for the AC of `swallow whole (AC 14, 5 hp)`, but not after a bracket left open."""
    before = text[max(since, match.start() - 200) : match.start()]
    if before.rfind("(") <= before.rfind(")") or match[0].startswith(("full", "space")):
        return False
    after = _BRACKET.search(text, match.end(), match.end() + 200)
    return after is not None and after[0] == ")"

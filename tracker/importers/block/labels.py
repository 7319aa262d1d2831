"""Finds the labels of every layout, and where one block ends and the next begins.

A label is known by its word and by what follows it, never by its letter case or by starting a
line, so wrapped and re-cased text reads the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.sheet import ABILITIES, SIZES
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

_NUMBER, _SIGN, _WORD, _COLON = r"\d", r"[+-]?\s?\d", r"[\w+-]", r"(?!)"
_ATTACK = r"(?!(?:and|or|attacks?)\b)(?:[^;()]{0,80}?(?:\([^()]{0,30}\)\s*)?[+-]\s?\d|swarm|troop)"
_SPELLS = "spells prepared|spells known|spells per day|powers known|extracts prepared"
# The field, its labels, and what has to follow when no colon does.
_LABELS = (
    ("challenge", "cr|challenge rating", r"[\d'-]|included"),
    ("size", "size/type|size and type", "|".join(SIZES)),
    ("hit dice", "hd|hit dice", r"[\d/ ]*d\d|\d|as\s"),
    ("hp", "hp|hit points", _NUMBER),
    ("initiative", "init|initiative", _SIGN),
    ("speed", "spd|speed", r"\d|(?:fly|swim|climb|burrow)\s+\d"),
    ("ac", "ac|armor class|armour class", _NUMBER),
    ("bab", "bab|base atk|base attack|base attack bonus|bab/grp|bab/grapple", _SIGN),
    ("bab", "base attack/grapple|base atk/grp|base atk/grapple|base attack/grp", _SIGN),
    ("grapple", "grp|grapple", r"[+-]"),
    ("attack", "atk|attack|attacks|atk/full atk|attack/full attack", r"[\w+;-]"),
    ("full attack", "full atk|full attack", r"[\w+;-]"),
    ("melee", "melee", _ATTACK),
    ("ranged", "ranged", _ATTACK),
    ("space", "space|space/reach|face/reach|face", r"\d|varies"),
    ("reach", "reach", _NUMBER),
    ("saves", "sv|saves|saving throws", r"fort|as\s"),
    ("abilities", "abilities|ability scores", r"str\b"),
    ("skills", "skills|skills and feats|skills & feats|skills/feats", _WORD),
    ("feats", "feats|epic feats|bonus feats", _WORD),
    ("qualities", "sa|sq|special attacks|special attack|special qualities|senses|aura", _WORD),
    ("qualities", "atk options|attack options|special actions|defensive abilities", _WORD),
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
    ("note", "alignment|damage|climate/terrain|domains|deity|hook|description", _COLON),
    ("heading", "defense|defenses|offense|statistics|ecology|special abilities", ""),
    ("tactics", "tactics", r"(?:before|during)\s+combat|morale"),
    ("tactics", "before combat|during combat|base statistics", _WORD),
)
# These words are part of their own value.
_LEADS = (
    ("saves", "fort|fortitude", r"(?:[+-]\s?\d+|\d+|-)[^.]{0,50}?\bref"),
    ("abilities", "str", r"\S{1,4}[^.]{0,16}?\bdex\b"),
    ("qualities", "dr|damage reduction", r"\d+\s*/"),
    ("qualities", "sr|spell resistance|fast healing|regeneration", _NUMBER),
)
_WORDS = {
    re.sub(r"\W", "", label): (key, re.compile(rf"[\s|]*(?:{follows})"), table is _LEADS)
    for table in (_LABELS, _LEADS)
    for key, labels, follows in table
    for label in labels.split("|")
}
_SPELLINGS = sorted((w for _, ws, _ in _LABELS + _LEADS for w in ws.split("|")), key=len)
_ANY = "|".join(reversed(_SPELLINGS)).replace(" ", r"\s+").replace("/", r"\s*/\s*")
_ANY = _ANY.replace("-", r"-\s*")
# Web pages lose the space between a bold label and an italic item: `Combat Gearpotion`.
_GLUED = r"(?<=melee)(?!s\b)|(?<=ranged)|(?<=\sgear)(?=\w{3})"
_LABEL = re.compile(
    rf"(?<![\w/])(?:({_ANY})(?:(?![a-z'/])|{_GLUED})( *:)?|{SIZE_AND_TYPE})|\((?:ex|su|sp|ps)\)"
)
_NOT_WORD = re.compile(r"\W")
_ALIGNED = re.compile(rf"\b{ALIGNMENT}\s+$")
_OF_CLASS = re.compile(rf"(?:\btypical\s+)?(?:\b(?:{CASTERS}|domain)\s+)?\Z")
_ABILITY_NAME = re.compile(r"(?:^|[\n.:] *)([a-z][a-z' -]{2,40})\s*$")
_MID_LIST = re.compile(r"(?:,|\b(?:and|or|of|to|the|a|its|with|sneak|power|base|no))\s+$")
_AFTER_BONUS = re.compile(r"[+-]\s?\d+\s*$")
_ALL_SCORES = re.compile(r"\W*str\b" + "".join(rf".{{1,16}}?\b{a}" for a in ABILITIES[1:]), re.S)
_BRACKET = re.compile(r"[()]")
_BETWEEN_SIZES = re.compile(r"(?:\([^()]*\)|[\s|])*")

_OPENERS = {"challenge", "size", "hit dice", "hp", "initiative", "ac"}
_CLOSERS = {"saves", "abilities", "attack", "full attack", "melee", "ranged", "bab"}
_NUMBERS = _CLOSERS | {"hit dice", "hp", "initiative", "ac", "speed"}
_ONCE = (_NUMBERS | _OPENERS | {"grapple", "space", "reach", "skills"}) - {"melee", "ranged"}
_LISTS = {"qualities", "immune", "resist", "weak", "feats", "skills", "gear", "note", "attack"}
_IN_TABLES = re.compile(
    "sizetype|hitdice|initiative|speed|armou?rclass|base.*|attack|fullattack|space.*|special.*|"
    "saves|abilities|skills|.*feats|environment|organization|challengerating|treasure|"
    "advancement|leveladjustment|hp|hitpoints|ac|init|cr|grapple|fort|str"
)
_FARTHEST = 400


class Label(NamedTuple):
    key: str
    word: str
    start: int
    end: int
    """Where its value starts."""
    colon: bool = False


def blocks(text: str) -> Iterator[list[Label]]:
    """The labels of each block in a text made by `plain`."""
    found, ahead = _candidates(text), list[Label]()
    block: list[Label] = []
    seen: set[str] = set()
    while True:
        while len(ahead) < 24 and (more := next(found, None)):
            ahead.append(more)
        if not ahead:
            break
        label = ahead[0]
        if label.key in _OPENERS and _opens(text, ahead, block, seen):
            if block:
                yield block
            block, seen = [], set()
        elif not block or not (kept := _belongs(text, label, block[-1], seen)):
            del ahead[0]
            continue
        else:
            label = kept
        block.append(label)
        seen.add(label.key)
        if label.word in ("sizetype", "hitdice"):
            seen.add("table")
        del ahead[0]
    if block:
        yield block


def _candidates(text: str) -> Iterator[Label]:
    last = Label("", "", 0, 0)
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
            label = Label("size", "", aligned.start() if aligned else start, start)
        elif not match[1]:
            name = _ABILITY_NAME.search(text, near, start)
            if not name:
                continue
            label = Label("ability", " ".join(name[1].split()), name.start(1), end)
        else:
            word = _NOT_WORD.sub("", match[1])
            key, value, leads = _WORDS[word]
            colon = bool(match[2]) and not leads
            if not colon and (not value.match(text, end) or _bracketed(text, last.end, match)):
                continue
            if key in ("spells", "spell-like") and (kind := _OF_CLASS.search(text, near, start)):
                start = kind.start()
            label = Label(key, word, start, start if leads else end, colon)
            size_end = end
        last = label
        yield label


def _bracketed(text: str, since: int, match: re.Match[str]) -> bool:
    """True for the AC of `swallow whole (AC 14, 5 hp)`, but not after a bracket left open."""
    before = text[max(since, match.start() - 200) : match.start()]
    if before.rfind("(") <= before.rfind(")") or match[1].startswith(("full", "space")):
        return False
    after = _BRACKET.search(text, match.end(), match.end() + 200)
    return after is not None and after[0] == ")"


def _opens(text: str, ahead: list[Label], block: list[Label], seen: set[str]) -> bool:
    """Whether a new block starts here: enough numbers follow closely, none of them twice."""
    first = ahead[0]
    headed = first.key in ("challenge", "size")
    if block and not headed and block[-1].key == "tactics":
        return False
    if block and not (seen & _NUMBERS - {"hp"} and (headed or first.key in seen)):
        return False
    if block and first.key == "challenge" and "challenge" not in seen:
        # A block may also end with its challenge rating.
        before = text[max(0, first.start - 4) : first.start]
        in_paragraph = before.rstrip().endswith(";") and first.start - block[-1].end < 8
        if first.word != "cr" or in_paragraph:
            return False
    run: set[str] = set()
    previous = first
    for label in ahead:
        next_head = run & _CLOSERS and label.key in ("challenge", "size")
        if next_head or label.start - previous.end > _FARTHEST:
            break
        if label.key == first.key and label is not first:
            if not run & _CLOSERS and (headed or label.start - previous.end > 3):
                return False
            if run & _CLOSERS:
                break
        in_head = label.key in _OPENERS | _NUMBERS or label.word in ("xp", "al")
        if first.key == "challenge" and not in_head and not run & _NUMBERS:
            return False
        run.add(label.key)
        previous = label
    if block and not headed and "size" in seen and "initiative" not in run:
        return False  # A second set of numbers for the same creature, as when it rages.
    return len(run & _NUMBERS) >= 3 - ("size" in run) and bool(run & {"ac", "hp", "hit dice"})


def _belongs(text: str, label: Label, last: Label, seen: set[str]) -> Label | None:
    """The label as a field of the open block, or None where the word is only part of a value."""
    key = label.key
    before = text[max(0, label.start - 12) : label.start]
    if last.key == "tactics":
        # Tactics quote other numbers. The real ones resume with a full set of ability scores.
        resumes = _ALL_SCORES.match(text, label.end) and key in ("abilities", "heading")
        return label if resumes or (key == "ability" and "abilities" in seen) else None
    if key == "ability":
        return label if "abilities" in seen else None
    if key in _ONCE and key in seen:
        return label._replace(key="note") if label.colon else None
    if label.colon:
        return None if key == "attack" and _MID_LIST.search(before) else label
    if "table" in seen and not _IN_TABLES.fullmatch(label.word):
        return None
    if last.key == "ability" and not before.rstrip(" ").endswith("\n"):
        return None
    if key == "size":
        return None if seen & _CLOSERS else label
    if key in ("melee", "ranged"):
        within = last.key in ("melee", "ranged") and _AFTER_BONUS.search(before)
        return None if within or seen & {"attack", "full attack", "abilities"} else label
    if key in ("grapple", "attack") and (last.key in _LISTS or "abilities" in seen):
        return label if label.word in ("grp", "atk") else None
    if key == "attack" and seen & {"melee", "ranged"}:
        return None
    if last.key in ("spells", "spell-like") and key in ("weak", "immune", "resist"):
        return None
    if key == last.key == "gear" and label.start - last.end < 4:
        return None  # `Possessions combat gear plus …`
    if label.word == "aura" and "ac" in seen:
        return None
    if key in ("weak", "immune", "resist") and last.word in ("sa", "sq", "specialattacks"):
        return None
    if key == "skills" and last.key == "feats" and before.rstrip().endswith(","):
        return label
    if key in _LISTS | {"heading"} and last.key in _LISTS and _MID_LIST.search(before):
        return label if key == "immune" and last.word == "dr" else None
    return label

"""Finds the labels of every layout, and where one block ends and the next begins.

A label is known by its word and by what follows it, never by its letter case or by starting a
line, so wrapped and re-cased text reads the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.printed import masked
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

SENTENCE = re.compile(
    r"\b(?:has|have|is|are|gains?|gaining|grants?|granting|gives?|gets?|receives?|provides?"
    r"|confers?|becomes?|ignores?|bypass(?:es)?|overcomes?)\b|\b(?:with|for|of|its|his|her|\w+'s)\s+$"
)
"""Words that make what follows them a remark, where a list would only name it."""
ATTACK_NUMBERS = (
    r"[+-] ?\d+(?:/[+-]\d+)*(?:\s+(?:melee|ranged|touch|each|to hit|\d+'/[a-z/]+)){0,3}"
    r"(?:\s*\(|,?\s+(?:for\s+)?)\d+d\d"
)
"""A bonus and then damage: what marks an attack that has no label."""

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
    rf"(?:(?<![\w/])|(?<=\d)(?=hp|ac))(?:({_ANY})(?:(?![a-z'/])|{_GLUED})( *:)?|{SIZE_AND_TYPE})|\((?:ex|su|sp|ps)\)"
    rf"|({ATTACK_NUMBERS})"
)
_NOT_WORD = re.compile(r"\W")
_ALIGNED = re.compile(rf"\b{ALIGNMENT}\s+$")
_OF_CLASS = re.compile(rf"(?:\btypical\s+)?(?:\b(?:{CASTERS}|domain)\s+)?\Z")
_ABILITY_NAME = re.compile(r"(?:^|[\n.:] *)([a-z][a-z' -]{2,40})\s*$")
_MID_LIST = re.compile(r"(?:,|\b(?:and|or|of|to|the|a|its|with|sneak|power|base|no))\s+$")
_KIND_OF_ATTACK = re.compile(r"\b(?:spring|flyby|whirlwind|by|death|touch|natural)\s+$")
_ARTICLE = re.compile(r"\b(?:an?|the|into|to|of|or|as|one|two|by|with)\s+$")
_FIGURE = re.compile(r"(?<![\w/+(-])\d+ *\Z")
_OTHER_AC = re.compile(r"(?:touch|flat|footed|ff) +\Z")
_ITEM_START = re.compile(r"(?:[\n;.|]|\A)\s*\Z")
_WEAPON_NAME = re.compile(
    r"(?<=[\n,;:).|])\s*((?:\+?\d+ )?[a-z][a-z' -]*(?:, [a-z]+)?(?: ?\([^()\n]*\))?:?\s*)\Z"
)
_CLAUSE = re.compile(r";|\.\s|(?<![,\s])(?<!\band)(?<!\bhas)(?<!\bhave)(?<!\bgains)(?<!\bis) *\n")
_AFTER_BONUS = re.compile(r"[+-]\s?\d+\s*$")
_ALL_SCORES = re.compile(r"\W*str\b" + "".join(rf".{{1,16}}?\b{a}" for a in ABILITIES[1:]), re.S)
_BRACKET = re.compile(r"[()]")
_BETWEEN_SIZES = re.compile(r"(?:\([^()]*\)|[\s|])*")

_OPENERS = {"challenge", "size", "hit dice", "hp", "initiative", "ac"}
_CLOSERS = {"saves", "abilities", "attack", "full attack", "melee", "ranged", "bab", "loose"}
_CLOSERS |= {"weapon"}
_ATTACKS = {"attack", "full attack", "melee", "ranged", "weapon", "loose"}
_NUMBERS = _CLOSERS | {"hit dice", "hp", "initiative", "ac", "speed"}
_ONCE = (_NUMBERS | _OPENERS | {"grapple", "space", "reach", "skills"}) - {"melee", "ranged"}
_ONCE -= {"weapon"}
_LISTS = {"qualities", "immune", "resist", "weak", "feats", "skills", "gear", "note", "attack"}
_IN_TABLES = re.compile(
    "sizetype|hitdice|initiative|speed|armou?rclass|base.*|attack|fullattack|space.*|special.*|"
    "saves|abilities|skills|.*feats|environment|organization|challengerating|treasure|"
    "advancement|leveladjustment|hp|hitpoints|ac|init|cr|grapple|fort|str|spd|bab.*|sv|"
    "atk|fullatk|grp|fortrefwill"
)
_AFTER_TACTICS = _NUMBERS | {"feats", "skills", "gear"}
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
        again = not block or (label.word == "strength" and "abilities" in seen)
        may_open = label.key in _OPENERS or (label.key == "abilities" and again)
        if may_open and _opens(text, ahead, block, seen):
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
        run_in = text[max(0, label.start - 4) : label.start].rstrip().endswith(";")
        if label.word in ("sizetype", "hitdice") and not run_in:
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
        elif match[5]:
            name = _WEAPON_NAME.search(text, max(last.end, start - 70), start)
            if not name or last.key in _ATTACKS or _bracketed(text, last.end, match):
                continue
            label = Label("loose", "", name.start(1), name.start(1))
        elif not match[1]:
            name = _ABILITY_NAME.search(text, near, start)
            if not name:
                continue
            label = Label("ability", " ".join(name[1].split()), name.start(1), end)
        else:
            if not (worded := _worded(text, match, last)):
                continue
            label, size_end = worded, end
        last = label
        yield label


def _worded(text: str, match: re.Match[str], last: Label) -> Label | None:
    """A label's word, if what stands round it makes it one."""
    start, end = match.span()
    near = max(last.end, start - 44)
    word = _NOT_WORD.sub("", match[1])
    key, value, leads = _WORDS[word]
    colon = bool(match[2]) and not leads
    if key == "ac" and _OTHER_AC.search(text, near, start):
        return None
    common = key in ("weapon", "other", "type") or word in ("special", "note", "size", "move")
    if common and not _ITEM_START.search(text[max(0, start - 9) : start]):
        return None
    if not colon and not value.match(text, end):
        figure = word in ("hp", "ac") and _FIGURE.search(text, near, start)  # `42 hp`
        if not figure or last.key == "hit dice" or _bracketed(text, last.end, match):
            return None
        return Label(key, "figure", figure.start(), figure.start())
    if not colon and word != "fortrefwill" and _bracketed(text, last.end, match):
        line = text[max(0, start - 80) : start].rpartition("\n")[2]
        titled = word == "cr" and line.endswith("(") and start - len(line) >= last.end
        return Label(key, "(cr", start, end) if titled and len(line) < 70 else None
    if key in ("spells", "spell-like") and (kind := _OF_CLASS.search(text, near, start)):
        start = kind.start()
    return Label(key, word, start, start if leads else end, colon)


def _bracketed(text: str, since: int, match: re.Match[str]) -> bool:
    """True for the AC of `swallow whole (AC 14, 5 hp)`, but not after a bracket left open."""
    before = text[max(since, match.start() - 200) : match.start()]
    if before.rfind("(") <= before.rfind(")") or match[0].startswith(("full", "space")):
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
    if seen & _NUMBERS == {"abilities"}:
        return False  # A character sheet starts with its scores.
    if block and first.key == "challenge" and "challenge" not in seen:
        # A block may also end with its challenge rating.
        before = text[max(0, first.start - 4) : first.start]
        in_paragraph = before.rstrip().endswith(";") and first.start - block[-1].end < 8
        since = text[block[-1].end : first.start].rstrip(" ")
        last_line = since.endswith("\n") and "\n" not in since.strip()
        if first.word not in ("cr", "(cr") or in_paragraph or last_line:
            return False
    if block and first.key == "size" and _ARTICLE.search(text[first.start - 9 : first.start]):
        return False  # `turns into a Large earth elemental`
    run: set[str] = set()
    previous = first
    for label in ahead:
        next_head = run & _CLOSERS - {first.key} and label.key in ("challenge", "size")
        if next_head or label.key == "tactics" or label.start - previous.end > _FARTHEST:
            break
        if label.key == first.key and label is not first:
            if first.word == "size" and not label.word and label.start - first.end < 40:
                continue  # `Size: Large`, and then its type.
            if not run & _CLOSERS and (headed or label.start - previous.end > 3):
                return False
            if run & _CLOSERS:
                break
        in_head = label.key in _OPENERS | _NUMBERS | {"type"} or label.word in ("xp", "al")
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
    starts_line = before.rstrip(" |").endswith("\n")
    if last.key == "tactics":
        # Tactics quote other numbers. The real ones resume with a full set of ability scores.
        resumes = _ALL_SCORES.match(text, label.end) and key in ("abilities", "heading")
        resumes = resumes or (label.word == "statistics" and starts_line)
        resumes = resumes or (label.colon and starts_line and key in _AFTER_TACTICS - seen)
        return label if resumes or (key == "ability" and "abilities" in seen) else None
    if key == "ability":
        return label if "abilities" in seen else None
    if last.key == "other" and not (starts_line and before.rstrip()[-1:] not in ",;"):
        return None
    if label.word == "(cr" or (label.word == "figure" and key == "hp" and "hit dice" in seen):
        return None
    if key == "loose":
        listed = last.key not in _NUMBERS | _OPENERS | {"grapple", "space", "reach"}
        spare = listed and (not starts_line or _MID_LIST.search(before))
        return None if spare or seen & _ATTACKS or last.key == "ability" else label
    if key == last.key == "attack" and label.colon and starts_line:
        return label
    if key in _ONCE and key in seen:
        if key == "hp" and "saves" in seen and last.key not in ("ability", "hp"):
            return label._replace(key="other")  # Its numbers in a rage, or its familiar's.
        return label._replace(key="note") if label.colon else None
    if key in ("damage", "weapon", "type") and last.key == "ability":
        return None
    if key == "attack" and _KIND_OF_ATTACK.search(before):
        return None
    defends = key in ("immune", "resist", "weak") or (
        key == "qualities" and label.start == label.end
    )
    if defends and not label.colon and _in_a_sentence(text, last, label):
        return None
    under_attacks = key in ("melee", "ranged") and last.key == "attack" and "table" not in seen
    if (
        under_attacks
        and starts_line
        and not (_AFTER_BONUS.search(before) or _MID_LIST.search(before))
    ):
        return label
    if label.colon:
        return None if key == "attack" and _MID_LIST.search(before) else label
    in_row = defends and starts_line and last.key in _NUMBERS
    if "table" in seen and not in_row and not _IN_TABLES.fullmatch(label.word):
        return None
    if last.key == "ability" and not before.rstrip(" ").endswith("\n"):
        return None
    if key == "size":
        return None if seen & _CLOSERS else label
    if key in ("melee", "ranged"):
        within = last.key in _ATTACKS and _AFTER_BONUS.search(before)
        spoken = "abilities" in seen and (seen & _ATTACKS or not _ITEM_START.search(before))
        return None if within or seen & {"attack", "full attack"} or spoken else label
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
        own = (key == "immune" and last.word == "dr") or (defends and last.key == "attack")
        return label if own else None
    return label


def _in_a_sentence(text: str, last: Label, label: Label) -> bool:
    """True for the DR of `her familiar has DR 5/good`."""
    before = masked(text[max(last.end, label.start - 100) : label.start])
    return bool(SENTENCE.search(_CLAUSE.split(before)[-1]))

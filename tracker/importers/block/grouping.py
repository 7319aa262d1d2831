"""Decides where one block ends and the next begins, and which labels are its fields."""

import re
from collections.abc import Iterator

from tracker.importers.block.labels import ATTACKS, ITEM_START, SENTENCE, BlockLabel, candidates
from tracker.importers.printed import masked
from tracker.model.sheet import ABILITIES
from tracker.patterns import regex

_MID_LIST = regex(r"(?:,|\b(?:and|or|of|to|the|a|its|with|sneak|power|base|no))\s+$")
_KIND_OF_ATTACK = regex(r"\b(?:spring|flyby|whirlwind|by|death|touch|natural)\s+$")
_METAMAGIC = regex(r"\b(?:quicken|empower|maximize)\s+$")
_ARTICLE = regex(r"\b(?:an?|the|into|to|of|or|as|one|two|by|with)\s+$")
_CLAUSE = regex(
    r";|\.\s|(?<![,\s])(?<!\band)(?<!\bhas)(?<!\bhave)(?<!\bgains)(?<!\bis)(?<!\bwith) *\n"
)
_AFTER_BONUS = regex(r"[+-]\s?\d+\s*$")
_ALL_SCORES = regex(r"\W*str\b" + "".join(rf".{{1,16}}?\b{a}" for a in ABILITIES[1:]), re.S)

_OPENERS = {"challenge", "size", "hit dice", "hp", "initiative", "ac"}
_CLOSERS = ATTACKS | {"saves", "abilities", "bab"}
_NUMBERS = _CLOSERS | {"hit dice", "hp", "initiative", "ac", "speed"}
_FIGURES = _NUMBERS | _OPENERS | {"grapple", "space", "reach"}
_ONCE = (_FIGURES | {"skills"}) - {"melee", "ranged", "weapon"}
_LISTS = {"qualities", "immune", "resist", "weak", "feats", "skills", "gear", "note", "attack"}
_IN_TABLES = regex(
    "sizetype|hitdice|initiative|speed|armou?rclass|base.*|attack|fullattack|space.*|special.*|"
    "saves|abilities|skills|.*feats|environment|organization|challengerating|treasure|"
    "advancement|leveladjustment|hp|hitpoints|ac|init|cr|grapple|fort|str|spd|bab.*|sv|"
    "atk|fullatk|grp|fortrefwill|spellsprepared|spellsknown|spelllikeabilities"
)
_AFTER_TACTICS = _NUMBERS | {"feats", "skills", "gear"}
_FARTHEST = 400


def blocks(text: str) -> Iterator[list[BlockLabel]]:
    """The labels of each block in a text made by `readable`."""
    found, ahead = candidates(text), list[BlockLabel]()
    block: list[BlockLabel] = []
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


def _opens(text: str, ahead: list[BlockLabel], block: list[BlockLabel], seen: set[str]) -> bool:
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


def _belongs(text: str, label: BlockLabel, last: BlockLabel, seen: set[str]) -> BlockLabel | None:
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
        listed = last.key not in _FIGURES
        spare = listed and (not starts_line or _MID_LIST.search(before))
        return None if spare or seen & ATTACKS or last.key == "ability" else label
    if key == last.key == "attack" and label.colon and starts_line:
        return label
    if key in _ONCE and key in seen:
        if key == "hp" and seen & _CLOSERS - {"abilities"} and last.key not in ("ability", "hp"):
            return label._replace(key="other", word="hp")  # In a rage, or its familiar's.
        return label._replace(key="note") if label.colon else None
    return label if _is_field(text, label, last, seen) else None


def _is_field(text: str, label: BlockLabel, last: BlockLabel, seen: set[str]) -> bool:
    """For a label that is not a repeat: whether it is more than a word of the last one's value."""
    key = label.key
    before = text[max(0, label.start - 12) : label.start]
    starts_line = before.rstrip(" |").endswith("\n")
    mid_list = _MID_LIST.search(before)
    if key in ("damage", "weapon", "type") and last.key == "ability":
        return False
    if key == "heading" and last.key in _LISTS and not starts_line and not label.colon:
        return not before[-2:-1].isalpha()  # `barbed defense`
    if key == "spell-like" and _METAMAGIC.search(before):
        return False
    if key == "attack" and _KIND_OF_ATTACK.search(before):
        return False
    defends = key in ("immune", "resist", "weak") or (
        key == "qualities" and label.start == label.end
    )
    if defends and not label.colon and _in_a_sentence(text, last, label):
        return False
    under_attacks = key in ("melee", "ranged") and last.key == "attack" and "table" not in seen
    if under_attacks and starts_line and not (_AFTER_BONUS.search(before) or mid_list):
        return True
    if label.colon:
        return not (key == "attack" and mid_list)
    in_row = starts_line and (key == "spells" or (defends and last.key in _NUMBERS))
    if "table" in seen and not in_row and not _IN_TABLES.fullmatch(label.word):
        return False
    if last.key == "ability" and not before.rstrip(" ").endswith("\n"):
        return False
    if key == "size":
        return not (seen & _CLOSERS)
    if key in ("melee", "ranged"):
        within = last.key in ATTACKS and _AFTER_BONUS.search(before)
        spoken = "abilities" in seen and (seen & ATTACKS or not ITEM_START.search(before))
        return not (within or seen & {"attack", "full attack"} or spoken)
    if key in ("grapple", "attack") and (last.key in _LISTS or "abilities" in seen):
        return label.word in ("grp", "atk")
    if key == "attack" and seen & {"melee", "ranged"}:
        return False
    if last.key in ("spells", "spell-like") and key in ("weak", "immune", "resist"):
        return False
    if key == last.key == "gear" and label.start - last.end < 4:
        return False  # `Possessions combat gear plus …`
    if label.word == "aura" and "ac" in seen:
        return False
    if key in ("weak", "immune", "resist") and last.word in ("sa", "sq", "specialattacks"):
        return False
    if key == "skills" and last.key == "feats" and before.rstrip().endswith(","):
        return True
    if key in _LISTS | {"heading"} and last.key in _LISTS and mid_list:
        return (key == "immune" and last.word == "dr") or (defends and last.key == "attack")
    return True


def _in_a_sentence(text: str, last: BlockLabel, label: BlockLabel) -> bool:
    """True for the DR of `her familiar has DR 5/good`."""
    if last.key == "ability":
        return not text[max(0, label.start - 9) : label.start].rstrip().endswith((".", ")"))
    before = masked(text[max(last.end, label.start - 100) : label.start])
    return bool(SENTENCE.search(_CLAUSE.split(before)[-1]))

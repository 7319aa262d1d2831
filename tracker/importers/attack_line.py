"""Cuts an attack line into its alternatives, and each of those into its attacks."""

import re
from itertools import pairwise

from tracker.importers.armory import look_up
from tracker.importers.printed import DICE, SIGNED, masked, one_line
from tracker.patterns import regex

_JOINT = regex(r"[,;] ?(?:(?:and|or|plus)\b)?|\b(?:and|or)\b|(?<=_ )plus(?= [^_,;]+ [+-]\d)")
_NEXT_ATTACK = regex(rf"(?= (?:and|or) [^()]{{0,60}}{SIGNED} (?:melee|ranged))")
_NUMBERED = regex(rf".{SIGNED}|^{SIGNED} ?(?:melee|ranged|/|_)|_$|_ ")
_BONUSES = rf"{SIGNED}(?: ?/ ?[+-]\d+)*"
_USE = r"(?: (?:melee|ranged|touch|each|to hit))*"
_WHOLE_ATTACK = regex(
    rf"(?<![\d/]){_BONUSES}(?:{_USE} ?_+|{_USE},? {DICE}(?:/\S+)?(?: damage| dmg)?(?: _+)?"
    r")(?: (?:melee|ranged)\b(?! touch [+-]))?"
    rf"|(?<=[a-z] ){_BONUSES} (?:melee|ranged)(?: touch)?(?= (?!touch)[a-z\d ]+ [+-]\d)"
)
_INVERTED = regex(
    r"([a-z]+), (light|heavy|composite|hand|repeating|dwarven|orc|gnome|short|long|bastard|great"
    r"|spiked|punching|throwing|dire|two-bladed)(?= ?[+(-]|\)|$)"
)
_SHARED_BONUS = regex(rf"({_BONUSES} (?:melee|ranged) \()([^()]*), or (?={DICE}[^()]*, )")
_RESPELLED = [
    (regex(pattern), spelling)
    for pattern, spelling in (
        (r"\) ?(or|and)(?=[a-z+\d])(?!c )", r") \1 "),  # Web pages lose this space.
        (r" & |(?<=\)) \+ (?=\d* ?[a-z]{3})", " and "),
        (r"(?<=\)) ?/ ?(?=[a-z]{2})", " or "),
        (r"(\(|, )(?:damage|dmg):? (?=\d)", r"\1"),
        (rf"(?<!\d)\[({DICE}[^][]*)\]", r"(\1)"),
        (r"\) \([+-]\d+ (?:bab|base|str|dex)\b[^()]*\)", ")"),  # How the bonus was worked out.
        # PCGen: `+9 80'/P (1d8 19-20/x2 Carried M)`
        (
            r" \d+'/[bps/]+ (\([^()]*?)(?: (?:primary|off-hand|carried|equipped|both)[^()]*)?\)",
            r" \1)",
        ),
        (r"(?<=\d) 20/(?=x\d)", "/"),
    )
]


def divide(text: str, doubts: list[str]) -> list[list[str]]:
    """Cut at `or`, then at `and` and commas, but not inside a bracket or a weapon's name."""
    text = _regular(text)
    outside = masked(text)
    alternatives: list[list[str]] = [[]]
    done, word = 0, ""
    for joint in (*_JOINT.finditer(outside), None):
        end = joint.start() if joint else len(text)
        attack = text[done:end].strip(" .")
        listed = False
        if attack.strip("-") and attack not in ("none", "same", "as above", "n/a"):
            numbered, row = _NUMBERED.search(outside[done:end].strip()), look_up(attack)
            continues = re.match(rf"\(|(?:{DICE}|x\d\b|\d\d-20)(?! [a-z]+ [+-])", attack)
            if joint and not (numbered or row or continues):
                continue
            # `longsword, longbow` lists a character's weapons; it does not fight with both.
            listed = row is not None and not numbered and row.weapon.grip != "natural"
            if continues and alternatives[-1]:
                attack = f"{alternatives[-1].pop()} {attack}"
            elif word == "," and alternatives[-1] and _held_and_shot(alternatives[-1][-1], attack):
                alternatives.append([])
            _add_unjoined(alternatives, attack, doubts)
        if joint:
            done = joint.end()
            word = joint[0].strip()
            if word.endswith("or") or word == ";" or (listed and word == ","):
                alternatives.append([])
    return [attacks for attacks in alternatives if attacks]


def _regular(text: str) -> str:
    text = text.rstrip(" ;,") if "[" in text else text.rstrip(" ;,").replace("]", "")
    for pattern, spelling in _RESPELLED:
        text = pattern.sub(spelling, text)
    text = _INVERTED.sub(lambda w: f"{w[2]} {w[1]}" if look_up(f"{w[2]} {w[1]}") else w[0], text)
    while (parted := _SHARED_BONUS.sub(r"\1\2) or \1", text)) != text:
        text = parted
    # A bracket that was never closed must not swallow the attacks after it.
    pieces = _NEXT_ATTACK.split(text) if text.count("(") != text.count(")") else [text]
    return "".join(piece + ")" * (piece.count("(") - piece.count(")")) for piece in pieces)


def _held_and_shot(first: str, second: str) -> bool:
    rows = [row for row in map(look_up, (first, second)) if row and row.weapon.grip != "natural"]
    return len(rows) == 2 and rows[0].weapon.ranged != rows[1].weapon.ranged


def _add_unjoined(alternatives: list[list[str]], text: str, doubts: list[str]) -> None:
    """Where attacks follow each other with no word between, a natural one joins the last."""
    ends = [whole.end() for whole in _WHOLE_ATTACK.finditer(masked(text))]
    for start, end in pairwise((0, *ends[:-1], len(text))):
        attack = one_line(text[start:end]).strip(" .-")
        if start:
            row = look_up(attack)
            joins = not row or row.weapon.grip == "natural"
            alternatives += [] if joins else [[]]
            taken = "part of the same full attack" if joins else "an alternative"
            doubts.append(f"No “and” or “or” comes before “{attack[:60]}”, so it is {taken}.")
        alternatives[-1].append(attack if start else text[:end].strip())

"""Rewrites what chats, character sheets and PDFs do to a block into labelled lines."""

import re

from tracker.importers.printed import DICE, plain
from tracker.patterns import regex

LOST_SIGN = regex(r"(?<=[\s\d(/])[?\ufffd](?=\d)")
"""What an encoding that lacks a dash or a times sign leaves of it."""

_CLUTTER = regex(
    r"(?m)^(?:\[[\d/.:, -]{4,22}(?: ?[ap]m)?\] ?(?:<[^>\n]{1,32}>|[^:\n]{1,32}:) "  # Who said it.
    r"|(?:\d{1,3}\n)?(?:chapter \w+\b|page \d+\b)[^\n():+]{0,60}\n(?:\d{1,3}\n)?)"  # A page's head.
    r"|\[(?:edit(?: source)?|citation needed)\]|(?<=[\w).])\[\d{1,2}\]",
    re.IGNORECASE,
)
_HEADS = (
    "name|creature|monster|weapon|hp|hit points|hd|ac|touch|flat-footed|ff|init|initiative|speed"
    "|spd|cr|bab|attacks?|atk|attack bonus|damage|dmg|crit|critical|fort|ref|will|str|dex|con|int"
    "|wis|cha|fortitude|reflex"
)
_HEADER = regex(
    rf"(?im)^[ |*\t]*(?:(?:{_HEADS})[ *]*[\t| ][ |*\t]*){{2}}[a-z][a-z |*\t/-]*\n(?:[ |:-]+\n)?"
)
_SCORE = regex(r"[+–—-]?\d+(?: ?\([+–−-]?\d+\))?|[–—-]")
_FIELD = r"[\s,;|*]*"
_WEAPON = regex(
    rf"(?i)\bweapon(?: \d| name)?:\**\s*([^:\n]{{1,60}}?){_FIELD}"
    rf"(?:(?:total )?attack(?: bonus)?|atk|to hit|bonus):{_FIELD}([+–−-]\d[\d/+–−-]*){_FIELD}"
    rf"(?:damage|dmg):{_FIELD}({DICE}[^:;\n]*?)"
    rf"(?:{_FIELD}crit(?:ical)?:{_FIELD}([\d/x×–, -]*\d)|(?= *(?:[;\n]|$|\w+:)))"
)
_STACKED = regex(
    rf"(?im)^([a-z+][^:\n]{{1,40}}(?<![\d.)]))\n"
    rf"(?:attack(?: bonus)?|to hit):? *([+–−-]\d[\d/+–−-]*)\n"
    rf"damage:? *({DICE}[^\n]*)(?:\ncrit(?:ical)?:? *([^\n]+))?"
)
_SEPARATOR = regex(
    r"(?![a-z\d]| [a-z\d])(?:"  # Rules out nearly every position at once.
    r"(?<=[a-z])(?: ?\.{3,}| ?=(?= ?[\w+-]))"
    r"|(?:(?<=\bhp)|(?<=\bac)|(?<=\bcr)|(?<=\bspeed)) +- (?=\w)"
    r"|(?<=[a-z]) - (?=[+-]\d)|(?<![^\n])\. \. |[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff¹²³~]"
    # Markdown's rules and bullets.
    r"|(?<![^\n])(?:(?=[ |:]{0,9}[-=]{3})[ |:=-]+(?![^\n])|- (?= {0,4}(?:[a-z]{2}|\d+ [a-z]))))"
)
_LETTER_FOR_ONE = regex(r"(?<=[( ])[li](?=d(?:[23468]|1[02])\b)")


def relaid(source: str) -> str:
    """Without clutter, and with a table that has its labels on top written as lines."""
    source = _CLUTTER.sub("", source)
    parts: list[str] = []
    done = 0
    for header in _HEADER.finditer(source):
        if header.start() >= done and (table := _table(source, header)):
            parts += source[done : header.start()], table[0]
            done = table[1]
    return _STACKED.sub(_weapon_line, _WEAPON.sub(_weapon_line, "".join(parts) + source[done:]))


def _cells(line: str, ruled: bool) -> list[str]:
    line = line.replace("*", "").strip(" |\n")
    return [cell.strip() for cell in re.split(r"[\t|]| {2,}" if ruled else r" +(?!\()", line)]


def _table(source: str, header: re.Match[str]) -> tuple[str, int] | None:
    """The rows as lines, and where they end."""
    top = header[0].partition("\n")[0].strip()
    ruled = bool(re.search(r"[\t|]| {2}", top))
    heads = _cells(top, ruled)
    rows, end = [], header.end()
    for line in re.compile(r"[^\n]*\n?").finditer(source, end):
        cells = _cells(line[0], ruled)
        numbers = sum(bool(_SCORE.match(cell)) for cell in cells)
        if len(cells) != len(heads) or numbers < 2:
            break
        rows.append("".join(f"{h}: {cell}\n" for h, cell in zip(heads, cells, strict=True) if cell))
        end = line.end()
    if rows and not re.search(r"(?i)\b(?:hp|ac|hit points)\b", top):
        rows = [re.sub(r"(?i)^(?:name|attack):(?= \D)", "Weapon:", row) for row in rows]
    return ("".join(rows), end) if rows else None


def _weapon_line(fields: re.Match[str]) -> str:
    name, bonus, *hurt = fields.groups()
    return f"Weapon: {name} {bonus} ({', '.join(filter(None, hurt))})"


def readable(source: str) -> str:
    """`plain`, with decoration blanked and damaged signs mended. Every position is kept."""
    text = _SEPARATOR.sub(lambda found: " " * len(found[0]), plain(source))
    text = LOST_SIGN.sub(lambda sign: "x" if _is_times(text, sign.start()) else "-", text)
    return _LETTER_FOR_ONE.sub("1", text)


def _is_times(text: str, at: int) -> bool:
    return bool(re.search(r"d\d[\d?\ufffd+/-]*/$", text[max(0, at - 20) : at]))

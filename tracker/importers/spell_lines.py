"""Reads and writes a creature's lists of spells, as stat blocks print them or a GM types them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from tracker.importers.printed import masked, number, one_line, plain, spelled_out, split
from tracker.model.sheet import Period, SpellLike
from tracker.patterns import regex
from tracker.rules.vocabulary.entries import row_named

_TH = r"(?:st|nd|rd|th)"
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_PERIOD = "|".join(get_args(Period))
USES = regex(
    r"\b(?:at[ -]will|constant|always active|(\d{1,3}|once|twice|thrice)"
    rf"(?: ?/ ?| (?:times )?(?:per|an?|every) )({_PERIOD}))(?: each)? ?[-:]+"
)
_LEVEL = regex(rf"(?<![\w/+-])(?:(\d){_TH}?(?:[ -]level)?|cantrips|orisons)[ _]*(?:-+|:)(?!level)")
_CASTER_LEVEL = regex(r"\b(?:cl|ml|(?:caster|manifester) level):? ?(\d{1,2})")
_END = regex(r"\.(?: |$)|\b(?:d:? )?domain spell|\bdomains?\b|\b(?:opposition|bloodline)\b")
_DC = regex(r"\bdc ?(\d{1,3})\b")
_COUNT = regex(r"^(\d{1,2}) ?x? (?=\D)|\(x?(\d{1,2})x?(?:[,;)]| prepared)| x ?(\d{1,2})\b")
_DEGREE = regex(r", ?(greater|lesser|mass)(?= ?(?:[,;(.]|$))")
_DAILY = regex(r"(\d{1,3})/day")
_OWN_USES = regex(rf"(\d{{1,3}})/({_PERIOD})\b")
_AT_WILL = 99
"""The slots that stand for a level of spells that is printed as cast at will."""


class SpellList(NamedTuple):
    counts: dict[str, int]
    dcs: dict[str, int]
    per_day: tuple[int, ...]
    """From level 0, where the list prints them."""


def _tidy(text: str) -> str:
    """On one line, with `invisibility, greater` safe from being divided at its comma."""
    return _DEGREE.sub(r"~\1", one_line(plain(spelled_out(text))).replace(" 's", "'s"))


def _name(item: str) -> str:
    words = one_line(masked(item).replace("_", " "))
    words = re.sub(
        r"^(?:and |or )?(?:\d{1,2} ?x? (?=\D))?| x ?\d{1,2}$| d$|(?<=[a-z])\d(?:st|nd|rd|th)$",
        "",
        words,
    )
    return re.sub(r"(.*)~(\w+)", r"\2 \1", words).strip(" .-")


def _before_remarks(text: str) -> str:
    end = _END.search(masked(text))
    return text[: end.start()] if end else text


def read_spell_list(text: str) -> SpellList:
    """`2 fireball, haste`, or `(6/7): 0-daze, light (2); 1st-sleep (DC 14)` in any layout."""
    text = _tidy(text)
    marks = list(_LEVEL.finditer(masked(text)))
    head = text[: marks[0].start()] if marks else ""
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    parts = [
        _before_remarks(text[mark.end() : end]) for mark, end in zip(marks, ends, strict=False)
    ]
    counts: dict[str, int] = {}
    dcs: dict[str, int] = {}
    per_day: dict[int, int] = {}
    for index, part in enumerate(parts or [text]):
        for item in split(part):
            if name := _name(item):
                count = _COUNT.search(item)
                counts[name] = counts.get(name, 0) + (
                    int(count[count.lastindex or 1]) if count else 1
                )
                dcs |= {name: int(dc[1])} if (dc := _DC.search(item)) else {}
        if marks and (
            daily := re.search(r"\((\d{1,2})(?:/day)?\)", text[slice(*marks[index].span())])
        ):
            per_day[int(marks[index][1] or 0)] = int(daily[1])
        elif marks and "at will" in text[slice(*marks[index].span())]:
            per_day[int(marks[index][1] or 0)] = _AT_WILL
        if marks and len(part) < ends[index] - marks[index].end() - 120:
            break  # A description follows.
    if printed := re.search(r"\((\d{1,2}(?:\+1)?(?:/\d{1,2}(?:\+1)?)*)[;,) ]", head):
        lowest = min(int(mark[1] or 0) for mark in marks)
        numbers = (sum(map(int, each.split("+"))) for each in printed[1].split("/"))
        per_day = dict(enumerate(numbers, lowest))
    levels = range(max(per_day) + 1) if set(per_day.values()) - {_AT_WILL} else ()
    return SpellList(counts, dcs, tuple(per_day.get(level, 0) for level in levels))


def write_prepared(prepared: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" if count > 1 else name for name, count in prepared.items())


def read_domains(text: str) -> tuple[str, ...]:
    """`War and Strength`."""
    names = split(_before_remarks(_tidy(text).removeprefix("domains")), r"[,;/&]|\b(?:and|or)\b")
    return tuple(dict.fromkeys(filter(None, map(_name, names))))


def read_spell_like(text: str) -> tuple[SpellLike, ...]:
    """`At will-darkness; 3/day-fireball (DC 15). Caster level 9th.`

    A caster level that follows a list is that list's; one that comes first is every list's.
    """
    text = _tidy(text)
    marks = list(USES.finditer(masked(text)))
    first = _CASTER_LEVEL.search(text, 0, marks[0].start()) if marks else None
    starts = [mark.end() for mark in marks] or [0]
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    found = []
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        times, period = marks[index].groups() if marks else (None, None)
        per_day = (_TIMES.get(times) or number(times)) if times else None
        level = first or _CASTER_LEVEL.search(masked(text), start)
        part = _before_remarks(text[start:end])
        part = part[: stop.start()] if (stop := _CASTER_LEVEL.search(masked(part))) else part
        for item in split(part):
            own, dc, uses = _CASTER_LEVEL.search(item), _DC.search(item), _OWN_USES.search(item)
            name = _name(_OWN_USES.sub("", item).replace("at will", ""))
            ability = SpellLike(
                name,
                int(uses[1]) if uses else per_day,
                int(dc[1]) if dc else None,
                int(printed[1]) if (printed := own or level) else 0,
                self_only=bool(re.search(r"\(.*\bself\b", item)),
                period=cast(Period, uses[2] if uses else period or "day"),
            )
            found += _alternatives(ability, item) if name else []
    return tuple(found)


def _alternatives(ability: SpellLike, item: str) -> list[SpellLike]:
    """`transmute rock to mud or mud to rock` is two spells that share their uses."""
    if " or " not in ability.name or row_named(ability.name):
        return [ability]
    first, *others = ability.name.split(" or ")
    verb = first.partition(" ")[0]
    names = [first, *(each if row_named(each) else f"{verb} {each}" for each in others)]
    if not all(map(row_named, names)):
        return [ability]
    dcs = [int(dc) for dc in _DC.findall(item)]
    own = dict(zip(names, dcs, strict=True)) if len(dcs) == len(names) else {}
    return [replace(ability, name=each, dc=own.get(each, ability.dc), pool=first) for each in names]


def write_spell_like(abilities: tuple[SpellLike, ...]) -> str:
    def item(each: SpellLike) -> str:
        notes = (
            each.self_only and "self only",
            each.dc and f"DC {each.dc}",
            each.caster_level and f"CL {each.caster_level}",
        )
        text = ", ".join(str(note) for note in notes if note)
        return f"{each.name} ({text})" if text else each.name

    def listed(group: Iterable[SpellLike]) -> str:
        pools = groupby(group, lambda each: each.pool or id(each))
        return ", ".join(" or ".join(map(item, pool)) for _, pool in pools)

    return "; ".join(
        f"{'at will' if uses is None else f'{uses}/{period}'}: {listed(group)}"
        for (uses, period), group in groupby(abilities, lambda each: (each.per_day, each.period))
    )

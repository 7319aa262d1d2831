"""Reads an effect as a GM types it: `+2 luck attack and damage, 20% concealment, shaken`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.errors import Refused
from tracker.model import limits
from tracker.model.breakdown import Modifier
from tracker.model.dice import DASHES
from tracker.model.effect import Effect
from tracker.patterns import regex
from tracker.rules.creature.checks import SAVE_NAMES, SKILLS
from tracker.rules.creature.conditions import CONDITIONS, Flag
from tracker.rules.creature.profile import ABILITY_NAMES
from tracker.rules.creature.stacking import BONUS_TYPES
from tracker.rules.creature.weapon_changes import ALIGNMENTS

_PLAIN_STATS = (
    *(f"{kind}{stat}" for kind in ("", "melee ", "ranged ") for stat in ("attack", "damage", "ac")),
    *("saves", "checks", "skills", "initiative", "grapple", "speed", "size", "hp"),
    *("land speed", "base attack", "dice size", "physical skills", "spell failure"),
    *SAVE_NAMES,
    *ABILITY_NAMES,
    *SKILLS,
)
STATS: dict[str, str] = {
    **{stat: stat for stat in _PLAIN_STATS},
    **{name.lower(): stat for stat, name in (*SAVE_NAMES.items(), *ABILITY_NAMES.items())},
    **{f"{kind}attacks": f"{kind}attack" for kind in ("", "melee ", "ranged ")},
    **dict.fromkeys(("hit", "atk"), "attack"),
    **dict.fromkeys(("dmg", "weapon damage"), "damage"),
    **dict.fromkeys(("save", "saving throws", "saving throw"), "saves"),
    "armor class": "ac",
    "init": "initiative",
    "hit points": "hp",
    "skill": "skills",
    "ability": "checks",
}
"""The stat that each accepted name changes."""

_TYPES = sorted((*BONUS_TYPES, "natural armor", "untyped"), key=len, reverse=True)
_AC_TYPES = ("armor", "cover", "deflection", "dodge", "natural", "natural enhancement", "shield")
_SIGNED = regex(r"([+-]) ?(\d{1,6})\b ?(?:(?:ft|feet)\b\.? ?)?(.*)")
_SIGN_LAST = regex(r"([a-z ]+?) ?([+-] ?\d{1,6})((?: [a-z ]+)?)")
_FILLER = regex(r"\b(?:bonus|penalty|to|on|all|rolls?)\b|[()]")
_AMOUNTS = {
    r"(?P<n>\d{1,3}) ?% ?(?:concealment|miss chance)": "concealment",
    r"(?:concealment|miss chance) (?P<n>\d{1,3}) ?%?": "concealment",
    r"(?:dr|damage reduction) (?P<n>\d{1,4}) ?/ ?-?(?P<what>[a-z ]*)": "dr {}",
    r"(?:sr|spell resistance) (?P<n>\d{1,3})": "sr",
    r"sr (?P<n>\d{1,3}) against (?P<what>[a-z]+)": "sr against {}",
    r"absorb (?P<what>[a-z]+) (?P<n>\d{1,4})": "absorb {}",
    r"resist(?:ance)?(?: to)? (?P<what>[a-z]+) (?P<n>\d{1,4})": "resist {}",
    r"(?P<what>[a-z]+) resistance (?P<n>\d{1,4})": "resist {}",
    r"fast healing (?P<n>\d{1,4})": "fast healing",
    r"fly (?P<n>\d{1,4})(?: ?ft\.?)?": "fly",
}
_TEMPORARY = regex(r"\+?(\d{1,6}) temp(?:orary)? (?:hp|hit points?)")
_FLAGS = {
    "no dex": Flag.NO_DEX,
    "no actions": Flag.NO_ACTIONS,
    "no running": Flag.NO_RUN,
    "half speed": Flag.HALF_SPEED,
    "immobile": Flag.IMMOBILE,
    "one action": Flag.RESTRICTED,
    "see invisibility": Flag.SEES_INVISIBLE,
}
_TITLES = dict[str, str]([("ac", "AC"), *SAVE_NAMES.items(), *ABILITY_NAMES.items()])


class Terms(NamedTuple):
    """What an effect does, apart from whom it is on and how long it lasts."""

    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    amount: int = 0
    """Temporary hit points."""

    def __str__(self) -> str:
        flags = (f"{self.amount} {each}" if each == Flag.TEMPORARY else each for each in self.flags)
        return " · ".join([*map(worded, self.modifiers), *self.conditions, *flags])

    def effect(self, **fields: Any) -> Effect:
        return Effect(**self._asdict() | fields)


def worded(modifier: Modifier) -> str:
    """A modifier of an effect, as the GM would type it."""
    value, (first, _, rest) = modifier.value, modifier.stat.partition(" ")
    if modifier.stat == "attacks":
        return "an extra attack"
    if "concealment" in modifier.stat:
        return f"{value}% miss chance"
    if first == "dr":
        return f"DR {value}/{rest or '—'}"
    if first in ("resist", "absorb", "fast", "fly", "sr"):
        return f"{modifier.stat} {value}"
    stat = " ".join(_TITLES.get(word, word) for word in modifier.stat.split())
    return " ".join(filter(None, [f"{value:+}", modifier.type, stat]))


@lru_cache(maxsize=1024)
def read_terms(text: str) -> Terms:
    if len(text) > limits.EFFECT_LENGTH:
        raise Refused(f"An effect is described in at most {limits.EFFECT_LENGTH:,} characters.")
    modifiers: list[Modifier] = []
    conditions, flags, amount, earlier = list[str](), list[str](), 0, ""
    for part in re.split(r"[,;\n]|\band(?=\s+[+-])", text.lower().translate(DASHES)):
        clause = " ".join(part.split()).removeprefix("and ").rstrip(".")
        if temporary := _TEMPORARY.fullmatch(clause):
            amount, flags = int(temporary[1]), [*flags, Flag.TEMPORARY]
        elif clause in CONDITIONS:
            conditions.append(clause)
        elif clause in _FLAGS:
            flags.append(_FLAGS[clause])
        elif counted := _counted(clause):
            modifiers.append(counted)
        elif clause:
            found = _bonuses(clause, earlier)
            earlier = f"{found[0].value:+} {found[0].type or 'untyped'}"
            modifiers += found
    return Terms(tuple(modifiers), tuple(conditions), tuple(flags), amount)


def _counted(clause: str) -> Modifier | None:
    """The terms that have an amount but no sign."""
    if clause == "extra attack":
        return Modifier(1, type="haste", stat="attacks")
    if clause == "total concealment":
        return Modifier(50, stat=clause)
    for pattern, stat in _AMOUNTS.items():
        if match := re.fullmatch(pattern, clause):
            what = match.groupdict().get("what", "")
            return Modifier(int(match["n"]), stat=stat.format(what).strip())
    return None


def _bonuses(clause: str, earlier: str) -> list[Modifier]:
    """A clause with no number goes on from the one before: `+1 morale attack, damage`."""
    turned = _SIGN_LAST.fullmatch(clause)
    text = f"{turned[2]}{turned[3]} {turned[1]}" if turned else clause
    match = _SIGNED.fullmatch(text) or _SIGNED.fullmatch(f"{earlier} {text}")
    if not match:
        raise Refused(f"“{clause}” is no modifier or condition. Write it like “+2 luck attack”.")
    rest = " ".join(_FILLER.sub(" ", match[3]).split())
    kind = next((each for each in _TYPES if f"{rest} ".startswith(f"{each} ")), "")
    kind = "" if rest in STATS else kind
    rest = rest.removeprefix(kind).strip()
    if not kind and rest not in STATS:
        kind = next((each for each in _TYPES if rest.endswith(f" {each}")), "")
        rest = rest.removesuffix(kind).strip()
    kind = {"natural armor": "natural", "untyped": ""}.get(kind, kind)
    rest = rest or "ac" * (kind in _AC_TYPES)
    value = int(match[1] + match[2])
    return [
        Modifier(value, type=kind, stat=_stat(name.strip(), clause))
        for name in re.split(r"\band\b|/|&", rest)
    ]


def _stat(name: str, clause: str) -> str:
    name, *against = re.split(r" (?:against|vs\.?|versus) ", name, maxsplit=1)
    stat = STATS.get(name) or STATS.get(re.sub(r" (?:saves?|checks?)$", "", name))
    if stat is None:
        raise Refused(
            f"“{clause}” does not say what it changes. Name attack, damage, AC, saves, one save, "
            "checks, a skill, an ability, initiative, speed or size, after any bonus type."
        )
    aligned = stat == "ac" and set(against) <= set(ALIGNMENTS)
    if against and stat not in ("saves", *SAVE_NAMES) and not aligned:
        raise Refused(f"“{clause}”: only a save can be limited to one kind of threat.")
    return f"{stat} against {against[0]}" if against else stat

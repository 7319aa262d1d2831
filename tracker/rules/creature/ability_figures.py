"""The figures in the bracket after an ability's name, as typed values.

`swallow whole (2d8+12 bludgeoning, 8 acid, up to Huge, AC 17, 25 hp)` is a list of clauses. Each
is read by itself, so their order does not matter, and one that is no figure is kept as words.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.model.dice import DASHES, Dice, read_dice
from tracker.model.sheet import SIZES, Ability, Size
from tracker.model.weapon import Save
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Feature, Has, key_of

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}


class Hurt(NamedTuple):
    dice: Dice
    kind: str = ""
    """An energy, `bludgeoning`, `nonlethal`, an ability such as `con`, or empty."""
    drain: bool = False


class Period(Struct, frozen=True):
    dice: Dice
    unit: str

    @property
    def rounds_each(self) -> int:
        return ROUNDS_IN[self.unit]

    def __str__(self) -> str:
        return f"{self.dice} {self.unit}{'' if self.dice == Dice(flat=1) else 's'}"


class SummonChance(Struct, frozen=True):
    """One thing that it can try to summon."""

    number: Dice
    name: str
    chance: int


class AbilityFigures(Struct, frozen=True):
    save: Save | None = None
    dc: int | None = None
    half: bool = False
    harm: tuple[Hurt, ...] = ()
    then: tuple[Hurt, ...] = ()
    """A poison's secondary damage."""
    condition: str = ""
    lasts: Period | None = None
    shape: str = ""
    """`cone`, `line`, `radius` or `cube`."""
    feet: int = 0
    """The size of that area."""
    range: int = 0
    per_day: int | None = None
    every: Period | None = None
    on: tuple[str, ...] = ()
    """The attacks that deliver it."""
    up_to: Size | None = None
    attack: int | None = None
    times: int = 0
    """How many attacks, heads or the like."""
    ac: int = 0
    hp: int = 0
    escape: int = 0
    burst: int = 0
    levels: int = 0
    caster_level: int = 0
    incubation: Period | None = None
    calls: tuple[SummonChance, ...] = ()
    based_on: Ability | None = None
    """The score that its DC follows."""
    words: tuple[str, ...] = ()


_ROLL = r"([1-9]\d{0,2}d[1-9]\d{0,2}(?:[+-]\d{1,4})?|\d{1,4})"
_PERIOD = rf"{_ROLL} ({'|'.join(ROUNDS_IN)})s?"
_KINDS = (
    "acid|cold|electricity|fire|sonic|force|positive|negative|nonlethal|bludgeoning|piercing"
    "|slashing|damage|str|dex|con|int|wis|cha"
)
_HURT = rf"(?=\d+[d ]){_ROLL}(?: ({_KINDS})( drain)?)?"


_Reader = Callable[[re.Match[str]], dict[str, Any]]


def _save(found: re.Match[str]) -> dict[str, Any]:
    return {"save": found[1], "dc": int(found[2]), "half": bool(found[3])}


def _hurt(field: str) -> _Reader:
    return lambda found: {
        field: (Hurt(read_dice(found[1]), (found[2] or "").removesuffix("damage"), bool(found[3])),)
    }


def _period(field: str) -> _Reader:
    return lambda found: {field: Period(read_dice(found[1]), found[2])}


def _whole(field: str) -> _Reader:
    return lambda found: {field: int(found[1])}


_CLAUSES: dict[str, _Reader] = {
    r"(?:(fort|ref|will)\w* )?dc (\d{1,3})( half)?": _save,
    _HURT: _hurt("harm"),
    rf"then {_HURT}": _hurt("then"),
    _PERIOD: _period("lasts"),
    rf"every {_PERIOD}": _period("every"),
    rf"1/(?!day)({'|'.join(ROUNDS_IN)})": lambda m: {"every": Period(Dice(flat=1), m[1])},
    rf"incubation {_PERIOD}": _period("incubation"),
    r"(\d{1,4})-ft\.? (cone|line|radius|cube)": lambda m: {"feet": int(m[1]), "shape": m[2]},
    r"(?:range )?(\d{1,4}) ft": _whole("range"),
    r"(\d{1,3})/day": _whole("per_day"),
    r"on ([a-z ]+)": lambda m: {"on": tuple(m[1].split(" or "))},
    rf"up to ({'|'.join(SIZES)})": lambda m: {"up_to": m[1]},
    r"attack ([+-]\d{1,3})": _whole("attack"),
    r"[x×](\d{1,2})": _whole("times"),
    r"ac (\d{1,3})": _whole("ac"),
    r"(\d{1,4}) hp": _whole("hp"),
    r"escape (\d{1,3})": _whole("escape"),
    r"burst (\d{1,3})": _whole("burst"),
    r"(\d{1,2}) levels?": _whole("levels"),
    r"cl (\d{1,2})": _whole("caster_level"),
    r"(str|dex|con|int|wis|cha)-based": lambda m: {"based_on": m[1]},
    rf"{_ROLL} ([a-z ]+) (\d{{1,3}})%": lambda m: {
        "calls": (SummonChance(read_dice(m[1]), m[2], int(m[3])),)
    },
}


def clauses_of(printed: str) -> list[str]:
    """The roll that may follow its name, then what its bracket lists."""
    name, _, bracket = printed.casefold().translate(DASHES).partition("(")
    beside = re.search(r"\d.*", name)
    parts = [*(beside[0].split(" plus ") if beside else ()), *re.split("[,;]", bracket)]
    return [clause for part in parts if (clause := part.strip(" ()."))]


def read_clause(clause: str) -> dict[str, Any]:
    """The fields of `AbilityFigures` that one clause gives."""
    for pattern, read in _CLAUSES.items():
        if found := re.fullmatch(pattern, clause):
            return read(found)
    return {"condition": clause} if clause in CONDITIONS else {"words": (clause,)}


@lru_cache(maxsize=2048)
def read_figures(printed: str) -> AbilityFigures:
    """Lists add up; of any other figure the first counts."""
    fields: dict[str, Any] = {}
    for clause in clauses_of(printed):
        for name, value in read_clause(clause).items():
            if type(value) is tuple:
                fields[name] = fields.get(name, ()) + value
            else:
                fields.setdefault(name, value)
    return AbilityFigures(**fields)


def figures_of(has: Has) -> AbilityFigures:
    return read_figures(has.printed)


_NEEDED: dict[Feature | None, tuple[str, ...]] = {}


def needs_figures(feature: Feature, *fields: str) -> None:
    """Declare the fields of `AbilityFigures` without which a feature is left to the GM."""
    feature.extend()
    _NEEDED[feature] = fields


def lacks_figures(has: Has) -> bool:
    return not all(getattr(figures_of(has), field) for field in _NEEDED.get(has.feature, ()))


@LEFT_TO_GM.add
def _without_figures(it: Profile) -> Iterator[str]:
    for has in filter(lacks_figures, it.features):
        if not any(each.damage and key_of(each.name) == has.key for each in it.powers):
            yield f"{has.printed}: its figures were not found."

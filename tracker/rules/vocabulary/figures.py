"""Reads the figures of a spell from their wording. Each gives None where there is no figure."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from msgspec import Struct

from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.dice import Dice
from tracker.model.spell import Shape, Spell
from tracker.model.weapon import Save
from tracker.rules.harm.saves import RESISTIBLE
from tracker.rules.vocabulary.formula import read_amount
from tracker.rules.vocabulary.times import plain, worded

CLASS_NAMES = {
    "adp": "adept",
    "asn": "assassin",
    "blk": "blackguard",
    "brd": "bard",
    "clr": "cleric",
    "drd": "druid",
    "pal": "paladin",
    "rgr": "ranger",
    "sor": "sorcerer",
    "wiz": "wizard",
}
_GROWING = {
    "close": "25 ft + 5 ft/2 levels",
    "medium": "100 ft + 10 ft/level",
    "long": "400 ft + 40 ft/level",
}
_ELEMENTS = ("acid", "cold", "electricity", "fire")
_FEET = r"([0-9]{1,4})[ -]*(?:ft|feet|foot)\b\.?[ -]*"


class Range(Struct, frozen=True):
    kind: Literal["personal", "touch", "growing", "fixed"]
    feet: int = 0


class Duration(NamedTuple):
    """`dice` of `unit` rounds each."""

    dice: Dice
    unit: int

    def __str__(self) -> str:
        if not self.dice.count:
            return worded(self.dice.flat * self.unit)
        return f"{self.dice} rounds" if self.unit == 1 else f"{self.dice} × {worded(self.unit)}"


class SavingThrow(Struct, frozen=True):
    save: Save
    outcome: Literal["negates", "half", "partial"]
    harmless: bool


class PrintedArea(Struct, frozen=True):
    shape: Shape
    feet: int
    centred: bool = False
    height: int = 0
    """Of a cylinder or a cloud."""


class Affects(Struct, frozen=True):
    side: str
    """`allies` or `foes`, where an area picks them out."""
    others: bool
    living: bool
    types: tuple[str, ...]
    most_hit_dice: int | None
    pool: int | None
    """The Hit Dice that it has to share among the weakest in its area."""


class Traits(Struct, frozen=True):
    """The figures of a spell that do not change with its caster level."""

    words: tuple[str, ...]
    """Its `traits`, as listed."""
    kinds: tuple[str, ...]
    """What it counts as, for immunities and bonuses on saves."""
    school: str
    throw: SavingThrow | None
    no_save: bool
    """The list says that it allows none, which an empty figure does not."""
    resistible: bool
    irresistible: bool
    harmless: bool
    objects: bool
    attack: Literal["", "melee", "ranged"]
    components: tuple[str, ...]
    affects: Affects
    apart: int | None
    """The most feet between any two of its targets."""
    open_ended: bool
    """It lasts, but until something other than the clock ends it."""
    concentration: bool
    dismissible: bool
    vague_duration: bool


def levels(spell: Spell) -> dict[str, int]:
    """By class or domain. A bare number is under the empty name."""
    found = {}
    for part in re.split(r"[,;]", plain(spell.level)):
        match = re.fullmatch(r" ?([^0-9]*?) ?([0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)? ?", part)
        for name in match[1].split("/") if match else ():
            found[CLASS_NAMES.get(name.strip(), name.strip())] = int(match[2] if match else 0)
    return found


@lru_cache(maxsize=4096)
def level_for(spell: Spell, caster_class: str) -> int | None:
    """Off the class's own list it is a domain's level for a cleric, and else a full caster's."""
    found = levels(spell)
    domains = [level for name, level in found.items() if name not in CLASS_NAMES.values()]
    likely = (
        found.get(caster_class),
        min(domains, default=None) if caster_class == "cleric" else None,
        *(found.get(name) for name in ("wizard", "cleric", "druid")),
        min(found.values(), default=None),
    )
    return next((level for level in likely if level is not None), None)


@lru_cache(maxsize=1024)
def range_of(spell: Spell, caster_level: int) -> Range | None:
    text = plain(spell.range).removeprefix("up to ")
    for word, formula in _GROWING.items():
        if re.search(rf"\b{word}\b", text) and (amount := read_amount(formula, caster_level)):
            return Range("growing", amount.dice.flat)
    if amount := read_amount(text, caster_level):
        return Range("fixed", amount.dice.flat)
    if "touch" in text:
        return Range("touch")
    return Range("personal") if "personal" in text else None


@lru_cache(maxsize=1024)
def area_of(spell: Spell, caster_level: int) -> PrintedArea | None:
    """A cone with no length of its own is as long as the spell's range."""
    text, reach = plain(spell.area), range_of(spell, caster_level)
    if match := re.search(rf"(?:{_FEET})?\b(cone|line)\b", text):
        feet = int(match[1]) if match[1] else reach.feet if reach else 0
        return PrintedArea(cast(Shape, match[2]), feet) if feet >= FEET_PER_SQUARE else None
    sized = rf"(?<![0-9]){_FEET}(/level )?-?(?:radius|burst|spread|emanation)(/level)?"
    match = re.search(sized, text)
    if not match or int(match[1]) < FEET_PER_SQUARE:
        return None
    feet = int(match[1]) * (caster_level if match[2] or match[3] else 1)
    centred = bool(re.search(r"\b(on|around|from|surrounds) (you|the caster)\b", text))
    high = re.search(rf"{_FEET}high", text)
    shape: Shape = "spread" if "spread" in text else "burst"
    return PrintedArea(shape, feet, centred, int(high[1]) if high else 0)


@lru_cache(maxsize=1024)
def duration_of(text: str, caster_level: int) -> Duration | None:
    words = re.sub(
        r"^(concentration ?[,+(]? ?|until [a-z ]+? or )?(up to |maximum )?", "", plain(text)
    )
    amount = read_amount(words, caster_level)
    return Duration(amount.dice, amount.unit) if amount and amount.unit else None


@lru_cache(maxsize=1024)
def read_save(printed: str) -> SavingThrow | None:
    text = plain(printed)
    match = re.match(r"(fort|ref|will)\w*\.? ?(half|1/2|partial)?", text)
    if not match or "disbelief" in text:
        return None
    outcome = "negates" if not match[2] else "partial" if match[2] == "partial" else "half"
    return SavingThrow(cast(Save, match[1]), outcome, "harmless" in text)  # type: ignore[arg-type]


def _read_affects(text: str) -> Affects:
    words = words_in(text)
    dice = [match for word in words if (match := re.fullmatch(r"(up to )?([0-9]{1,3}) hd", word))]
    return Affects(
        next((word for word in words if word in ("allies", "foes")), ""),
        "others" in words,
        "living" in words,
        tuple(word for word in words if word in ("humanoid", "undead", "animal")),
        next((int(match[2]) for match in dice if match[1]), None),
        next((int(match[2]) for match in dice if not match[1]), None),
    )


@lru_cache(maxsize=1024)
def traits_of(spell: Spell) -> Traits:
    words, affects = words_in(spell.traits), _read_affects(spell.affects)
    marks = plain(f"{spell.save} {spell.resistance} {spell.traits}")
    resistance, duration = plain(spell.resistance), plain(spell.duration)
    resistible = resistance.startswith(("y", "true"))
    harmless = "harmless" in marks or "personal" in plain(spell.range) or affects.side == "allies"
    kinds = [word.removesuffix("-affecting") for word in words]
    # Immunity to an energy stops its damage, and leaves whatever else the spell does.
    kinds = [kind for kind in kinds if not (spell.damage and kind in _ELEMENTS)]
    school = re.match("[a-z]*", plain(spell.school))
    apart = re.search(rf"{_FEET}(?:apart|of each other)", plain(spell.targets))
    attack = plain(spell.attack)
    return Traits(
        words=tuple(words),
        kinds=tuple(filter(None, [*kinds, school and school[0], RESISTIBLE * resistible])),
        school=school[0] if school else "",
        throw=read_save(spell.save),
        no_save=plain(spell.save) in ("none", "no"),
        resistible=resistible,
        irresistible=resistance == "no",
        harmless=harmless,
        objects=harmless or "object" in plain(spell.save).partition(" or ")[0],
        attack="" if not attack else "ranged" if "ranged" in attack else "melee",
        components=tuple(re.split(r"[ ,/]+", plain(spell.components or "V, S"))),
        affects=affects,
        apart=int(apart[1]) if apart else None,
        open_ended=bool(re.match("permanent|concentration|until", duration)),
        concentration=duration.startswith("concentration"),
        dismissible="(d)" in duration or duration.startswith("concentration"),
        vague_duration="see text" in duration,
    )


@lru_cache(maxsize=1024)
def most_targets(spell: Spell, caster_level: int) -> int | None:
    """None where there is no limit, or the wording gives none."""
    if spell.missiles:
        return missiles_of(spell, caster_level)
    text = plain(spell.targets).removeprefix("up to ")
    if text.startswith("1 or more"):
        return None
    # “One living creature per three levels” is 1 per 3 levels.
    amount = read_amount(re.sub(r"^([0-9]+)[^0-9/,;]*?(?=/| per )", r"\1", text), caster_level)
    if amount:
        return amount.dice.most
    return 1 if spell.attack or re.search(r"\b(creature|subject) touched", text) else None


def missiles_of(spell: Spell, caster_level: int) -> int:
    amount = read_amount(spell.missiles, caster_level)
    return max(1, amount.dice.flat) if amount else 1


def words_in(text: str) -> list[str]:
    return [word for each in re.split(r"[,;]", plain(text)) if (word := each.strip())]

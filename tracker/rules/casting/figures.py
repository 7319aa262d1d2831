"""Reads the figures of a spell from their wording. Each gives None where there is no figure."""

import re
from typing import Literal, NamedTuple, cast

from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.dice import Dice
from tracker.model.spell import Shape, Spell
from tracker.model.weapon import Save
from tracker.rules.casting.formula import read_amount
from tracker.rules.casting.templates import Template
from tracker.rules.casting.times import plain, worded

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
_FEET = r"([0-9]{1,4})[ -]*(?:ft|feet|foot)\b\.?[ -]*"


class Range(NamedTuple):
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


class SavingThrow(NamedTuple):
    save: Save
    outcome: Literal["negates", "half", "partial"]
    harmless: bool


def levels(spell: Spell) -> dict[str, int]:
    """By class or domain. A bare number is under the empty name."""
    found = {}
    for part in re.split(r"[,;]", plain(spell.level)):
        match = re.fullmatch(r" ?([^0-9]*?) ?([0-9]{1,2})(?:st|nd|rd|th)?(?:[ -]level)? ?", part)
        for name in match[1].split("/") if match else ():
            found[CLASS_NAMES.get(name.strip(), name.strip())] = int(match[2] if match else 0)
    return found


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


def template_of(spell: Spell, caster_level: int) -> Template | None:
    """A cone with no length of its own is as long as the spell's range."""
    text, reach = plain(spell.area), range_of(spell, caster_level)
    if match := re.search(rf"(?:{_FEET})?\b(cone|line)\b", text):
        feet = int(match[1]) if match[1] else reach.feet if reach else 0
        return Template(cast(Shape, match[2]), feet) if feet >= FEET_PER_SQUARE else None
    match = re.search(rf"(?<![0-9]){_FEET}(?:radius|burst|spread|emanation)", text)
    if not match or int(match[1]) < FEET_PER_SQUARE:
        return None
    centred = bool(re.search(r"\b(on|around|from|surrounds) (you|the caster)\b", text))
    return Template("spread" if "spread" in text else "burst", int(match[1]), centred)


def duration_of(text: str, caster_level: int) -> Duration | None:
    words = re.sub(r"^(concentration ?[,+(]? ?)?(up to |maximum )?", "", plain(text))
    amount = read_amount(words, caster_level)
    return Duration(amount.dice, amount.unit) if amount and amount.unit else None


def is_open_ended(text: str) -> bool:
    """It lasts, but until something other than the clock ends it."""
    return bool(re.match("permanent|concentration|until", plain(text)))


def save_of(spell: Spell) -> SavingThrow | None:
    text = plain(spell.save)
    match = re.match(r"(fort|ref|will)\w*\.? ?(half|1/2|partial)?", text)
    if not match or "disbelief" in text:
        return None
    outcome = "negates" if not match[2] else "partial" if match[2] == "partial" else "half"
    return SavingThrow(cast(Save, match[1]), outcome, "harmless" in text)  # type: ignore[arg-type]


def is_resistible(spell: Spell) -> bool:
    return plain(spell.resistance).startswith(("y", "true"))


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

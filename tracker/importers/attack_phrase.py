"""One attack as it is printed: `2 claws +9 melee (1d6+6)` or `+9 melee (1d6+6, 2 claws)`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.armory import look_up, named_weapon
from tracker.importers.printed import (
    ABILITY,
    DICE,
    SIGNED,
    brackets,
    masked,
    number,
    one_line,
    split,
    unbracketed,
)
from tracker.importers.riders import damage_type, is_unclear, read_rider, read_save, write_rider
from tracker.model import limits
from tracker.model.dice import read_dice
from tracker.model.sheet import SIZES
from tracker.model.weapon import Grip, Weapon
from tracker.patterns import regex
from tracker.rules.creature.weapon_kinds import singular
from tracker.rules.harm.damage import ENERGIES

_BONUSES = regex(rf"{SIGNED}(?: ?/ ?[+-]? ?\d{{1,9}})*(?![\dd])")
_USE = regex(r"\b(?:melee|ranged|(?<!ghost )touch|attacks?|each|to hit|for(?= \d)|damage|dmg)\b")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
_COUNT = regex(rf"(\d{{1,9}}|{'|'.join(_COUNTS)})(?: ?x)? (?!ft|hand|bladed)")
_DAMAGE = regex(rf"({DICE}|\d{{1,9}}(?:[+-]\d{{1,9}})?)(?:(?=x\d)|(?!\w| ft))")
_THREAT = regex(r"(?:[/,;] ?| )(?:crit(?:ical)?\.? ?)?(?:(\d\d?) ?- ?|(1\d)|(?<=/))20(?!\d| ft)")
_MULTIPLIER = regex(r"[/,;]? ?(?:crit(?:ical)?\.? ?)?(?<![a-z])x ?(\d{1,2})\b|/ ?([2-6])\b")
_INCREMENT = regex(r"(\d{1,5})[ -]?(?:ft|feet)\.? (?:range )?increment")
_RATING = regex(
    r"[(\[]? ?\+ ?\d+ str(?:ength)?(?: bonus| rating)?\b,? ?[)\]]?|\( ?\)|\(str \+\d+\)"
    r"|(?<=bow) ?[(\[]\+\d[)\]]|\(\d+ (?:arrows|bolts|bullets)\)"
)
_NOT_A_NAME = regex(rf"\d*d\d|\bdc ?\d|^[\d/x -]+(?:ft\.?)?$|^(?:plus|and) |^(?:{ABILITY})$")
_VARYING = regex(r"(?:^|(?<=, ))\d+d\d+(?:\+\d)?(?= [a-z]+s(?: [+-]\d|\)$))")
_COUNT_AFTER = regex(r"(.+?) ?(?:\(x? ?(\d{1,2})\)|\bx ?(\d{1,2}))")
_RANGE = regex(r"[,;/] ?(?:range:? )?(\d{1,4}) ?(?:ft\.?|feet|')(?: range)?(?=$|[,;])")
_BEFORE_ENHANCEMENT = regex(
    rf"(?:(?:{'|'.join(SIZES)}|masterwork|mwk|silver|cold iron|adamantine|mithral|an?|his|her) )*"
)
_DIE_SIDES = (0, 1, 2, 3, 4, 6, 8, 10, 12, 20, 100)
FLAGS = ("secondary", "thrown", "trips", "nonlethal", "touch", "automatic")
REACHES = {"no reach": "natural", "reach": "long", "reach and adjacent": "both"}


@dataclass
class Phrase:
    """What was written, before anything is filled in or any name is made unique."""

    weapon: Weapon
    count: int = 1
    bonuses: list[int] = field(default_factory=list)
    off_hand: Weapon | None = None
    """The second of `2 daggers +3 (1d6+2, 1d6+1)`."""
    tags: dict[str, Any] = field(default_factory=dict)
    """The weapon's fields that square brackets override."""
    usual: bool = False
    doubts: list[str] = field(default_factory=list)
    """A clause for each part that was guessed at or not understood."""


def read_phrase(text: str, ranged: bool | None) -> Phrase:
    tags = ""
    doubts: list[str] = []
    if tagged := re.search(r"\[([^][()]*)\]$", text):
        text, tags = text[: tagged.start()], tagged[1]
    increment = _INCREMENT.search(text)
    text = one_line(_RATING.sub(" ", _INCREMENT.sub("", text)))
    text = re.sub(r" (melee|ranged) ?((?:/[+-]\d+)+)", r"\2 \1", text)  # `+9 melee/+4`
    if varying := _VARYING.search(text):
        usual = max(1, read_dice(varying[0]).average)
        doubts.append(f"the number of attacks varies, and is taken as {usual}")
        text = f"{text[: varying.start()]}{usual}{text[varying.end() :]}"
    outside = masked(text)
    groups = [(start, text[start + 1 : end].removesuffix(")")) for start, end in brackets(text)]
    bonus = _attack_bonus(outside)
    if bonus and not bonus.start() and not groups and not _USE.search(outside):
        bonus = None if look_up(text) else bonus  # `+1 longsword`
    if bonus:
        name_end, rest = bonus.span()
    else:
        name_end = rest = next((at for at, group in groups if _DAMAGE.match(group)), len(text))
    after = [group.strip() for at, group in groups if at >= rest]
    tail = outside[rest:].replace("_", " ")
    if not after and (bare := re.search(DICE, tail)):
        after, tail = [tail[bare.start() :]], tail[: bare.start()]
    elif bare := re.match(rf"(?:[ ,:]|{_USE.pattern})*(?={DICE})", tail):  # `+5, 1d8+3 (19-20)`
        after, tail = [" ".join((tail[bare.end() :], *after))], tail[: bare.end()]
    hurt = next((group for group in after if _DAMAGE.match(group)), after[0] if after else "")
    name = text[:name_end].strip(" ,:").rstrip("+ ")
    remarks = [group for group in after if group is not hurt]
    words = one_line(_USE.sub(" ", tail)).strip(" ,.:)")
    if words and not re.search("[a-z]", name):
        name = f"{name} {words}".strip()
        if bonus and not _USE.search(tail) and re.fullmatch(r"\+ ?[1-5]", bonus[0]):
            doubts.append(f"{bonus[0]} is taken as the attack bonus, not as an enhancement")
    elif not name:
        name, hurt = _name_within(hurt, tail)
    else:
        remarks.append(words)
        if words and not re.match(r"(?:plus|with|and)\b", words):
            doubts.append(f"“{words[:60]}” is not understood")
    if use := re.search(r"\b(melee|ranged)\b", f"{tail} {name}"):
        ranged = use[1] == "ranged"
    count, name = _counted(one_line(re.sub(r"(?<=.) (?:melee|ranged)\b", "", name)))
    name = re.sub(r"^\+(?!\d)", "", name)
    if not re.search(r"[^\W\d_]{2}|[^\x00-\x7f]", name):
        raise Refused(f"“{text[:80]}” names no weapon. Write it like longsword +5 (1d8+3).")
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"A weapon's name has at most {limits.NAME_LENGTH} characters.")
    doubts += _check_name(name)
    weapon = named_weapon(name, ranged)
    if weapon.ranged and not increment and (increment := _RANGE.search(hurt)):
        hurt = _RANGE.sub("", hurt)
    if "touch" in tail:
        weapon = replace(weapon, touch=True)
    if increment and weapon.ranged:
        weapon = replace(weapon, increment=number(increment[1]))
    phrase = Phrase(weapon, count, [number(b) for b in bonus[0].split("/")] if bonus else [])
    if count == 2 and (hands := re.fullmatch(rf"({DICE}[^,a-w]*), ({DICE}[^,a-w]*)", hurt)):
        hurt, phrase.off_hand = hands[1], with_damage(weapon, hands[2])
    phrase.weapon = with_damage(weapon, ", ".join(filter(None, (hurt, *remarks))))
    if phrase.weapon.damage and phrase.weapon.damage.sides not in _DIE_SIDES:
        doubts.append(f"{phrase.weapon.damage} may have lost a sign")
    unclear = (write_rider(rider) for rider in phrase.weapon.riders if is_unclear(rider))
    phrase.doubts = doubts + [f"“{text[:60]}” is not understood" for text in unclear]
    for tag in split(tags):
        phrase.usual |= tag == "usual"
        phrase.tags |= {} if tag == "usual" else _read_tag(tag)
    return phrase


def _attack_bonus(outside: str) -> re.Match[str] | None:
    """The last signed number before the damage: an earlier one is the weapon's enhancement."""
    dice = re.search(r"\b\d*d\d", outside)
    found = list(_BONUSES.finditer(outside, 0, dice.start() if dice else len(outside)))
    return found[-1] if found else None


def _check_name(name: str) -> Iterator[str]:
    """Refuses a name that holds another attack's numbers, and doubts one that may."""
    signed = list(re.finditer(r"(?<![\w/])[+-] ?\d+", masked(name)))
    plus = signed[0] if signed else None
    before, after = (name[: plus.start()], name[plus.end() :]) if plus else ("", "")
    led = _BEFORE_ENHANCEMENT.fullmatch(before)
    stray = (
        plus and not led and (not 0 < number(plus[0]) <= 5 or (look_up(before) and look_up(after)))
    )
    if stray or re.search(r".[+-]\d.*\dd\d", name):
        raise Refused(
            f"“{name[:80]}” seems to be more than one attack. Put “and” or “or” between them."
        )
    odd = re.search(
        r"[^\w\s'()+,.-]|\dd\d|(?<![+\d])\d+(?: [a-z]|$)", re.sub(r"\(use \d+\)", "", name)
    )
    if odd or len(signed) > 1 or len(unbracketed(name).split()) > 7:
        yield f"“{name[:60]}” may not be a weapon's name"
    elif plus and not led and after:
        yield f"{plus[0]} is taken as the weapon's enhancement"


def _name_within(hurt: str, use: str) -> tuple[str, str]:
    """The name and the damage of an attack that starts with its bonus."""
    damage, comma, last = hurt.rpartition(",")
    cut = masked(hurt).rfind(",")
    if cut >= 0:
        damage, last = hurt[:cut], hurt[cut + 1 :]
    last = last.strip()
    if re.match(r"\+\d+ \w", last) and (size := re.search(rf", ({'|'.join(SIZES)})$", damage)):
        damage, last = damage[: size.start()], f"{size[1]} {last}"
    if comma and last and not _NOT_A_NAME.search(last) and re.search("[a-z]{3}", last):
        return last, damage
    if hurt and not re.search(DICE, hurt) and look_up(hurt):
        return hurt, ""
    if inner := re.search(r" \(([a-z ]+)\)?$", hurt):
        return inner[1], hurt[: inner.start()]
    if (bare := re.fullmatch(rf"({DICE}\S*) ([a-z ]+)", hurt)) and look_up(bare[2]):
        return (bare[2], bare[1]) if "plus" not in hurt else ("attack", hurt)
    return "touch" if "touch" in use else "attack", hurt


def _counted(name: str) -> tuple[int, str]:
    if (after := _COUNT_AFTER.fullmatch(name)) and not (
        (row := look_up(name)) and row.weapon.ranged
    ):
        name = f"{after[2] or after[3]} {after[1]}"
    match = _COUNT.match(name)
    if not match:
        return 1, name
    count = _COUNTS.get(match[1]) or int(match[1])
    if not 1 <= count <= limits.SWINGS:
        raise Refused(f"A full attack has 1 to {limits.SWINGS} attacks, not {count:,}.")
    name = name[match.end() :]
    if count == 1:
        return 1, name
    noun, rest = re.split(r"(?= of | \(|$)", name, maxsplit=1)
    return count, singular(noun) + rest


def with_damage(weapon: Weapon, text: str) -> Weapon:
    changes: dict[str, Any] = {}
    dice = _DAMAGE.match(text)
    rest = text[dice.end() :] if dice else text
    if threat := _THREAT.search(masked(rest)):
        changes["threat"] = int(threat[1] or threat[2] or 20)
        rest = f"{rest[: threat.start()]} {rest[threat.end() :]}"
        if not 2 <= changes["threat"] <= 20:
            raise Refused(f"“{threat[0].strip(' /,')}” is not a threat range. Write it like 19-20.")
    if multiplier := _MULTIPLIER.search(masked(rest)):
        changes["multiplier"] = max(1, int(multiplier[1] or multiplier[2]))
        rest = f"{rest[: multiplier.start()]} {rest[multiplier.end() :]}"
    unfinished = re.match(r" ?[+-] ?$", rest) if dice else re.match(r"\d*d(?:\d|\W|$)", text)
    if unfinished:
        raise Refused(f"“{text}” is not a roll. Write it like 2d6+3.")
    rest = one_line(re.sub(r"[(\[] ?(?:\+|plus )([^])]*)[])]?", r" plus \1", rest)).strip("/] ")
    if dice:
        amount = dice[1]
        kind = re.match(
            rf"(?:points? of )?({'|'.join(ENERGIES)}|electrical|nonlethal|subdual)\b", rest
        )
        if re.match(rf"(?:{ABILITY})\b", rest):
            rest = f"{amount} {rest}"  # Ability damage takes no hit points.
        elif "d" in amount:
            changes["damage"] = read_dice(amount)
        else:
            changes["damage"] = read_dice(str(sum(map(number, re.findall(r"[+-]?\d+", amount)))))
        if kind:
            rest = rest[kind.end() :]
            if kind[1] in ("nonlethal", "subdual"):
                changes["nonlethal"] = True
            else:
                changes["traits"] = (damage_type(kind[1]),)
        if edged := re.match(r"(?:slashing|piercing|bludgeoning)\b", rest):
            rest = rest[edged.end() :]
            changes["traits"] = tuple(sorted({*weapon.traits, edged[0]}))
    items: list[str] = []
    for item in split(f" {rest}", r"[,;]|\bplus\b|\band\b|(?<![\d])\+|\+(?=\d+d)"):
        if items and re.match(r"(?:\w+\.? )?dc ?\d", item) and read_save(items[-1])[1] is None:
            items[-1] += f" ({item})"
        elif item != "damage" and re.search(r"\w", item):
            items.append(item.strip("/ "))
    return replace(weapon, riders=tuple(map(read_rider, items)), **changes)


def _read_tag(tag: str) -> dict[str, Any]:
    if tag in get_args(Grip):
        return {"grip": tag}
    if tag in REACHES:
        return {"reach": REACHES[tag]}
    if (flag := tag.removeprefix("not ")) in FLAGS:
        return {flag: flag == tag}
    if match := re.fullmatch(r"(single|enhancement|range|further) ([+-]?\d{1,9})(?: ft)?", tag):
        name = {"single": "bonus", "range": "increment"}.get(match[1], match[1])
        return {name: number(match[2])}
    if tag.startswith("counts as "):
        traits = tag.removeprefix("counts as ").split("/")
        return {"traits": tuple(trait.strip() for trait in traits if trait != "nothing")}
    raise Refused(
        f"“{tag}” in square brackets is not understood. "
        "Try two-handed, reach, trips, range 30 or counts as silver/slashing."
    )

"""The plain numbers of a block: size, hit points, speed, saves, abilities and the like."""

import re
from fractions import Fraction
from typing import TypeVar, get_args

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers import character
from tracker.importers.block.cells import Draft
from tracker.importers.block.labels import ALIGNMENT, SIZE_AND_TYPE, TYPES
from tracker.importers.printed import masked, number, one_line, split
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.sheet import ABILITIES, SIZES, Maneuverability

_Feet = TypeVar("_Feet", int, Fraction)
_WHOLE = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12})"
_SIGNED = r"[+-]?\s?\d{1,12}"
_FEET = r"\s*(?:ft\b\.?|feet|foot|')?"
_LENGTH = r"(?:(\d{1,3})[ -])?(\d{1,3}/[1-9](?![\d])(?=\s*(?:ft|feet|foot|'))|\d{1,9}(?:\.\d)?)"
_HIT_DICE = (
    rf"(?:\b1/([248])\s*|(?<![\d/])(\d{{0,9}}))d(\d{{1,9}})(?:\)?\s*([+-]\s*{_WHOLE})(?![\dd]))?"
)
_HIT_DIE = {
    "fey": 6,
    "construct": 10,
    "magical beast": 10,
    "ooze": 10,
    "dragon": 12,
    "undead": 12,
}


def read_kind(draft: Draft) -> None:
    subtypes = r"((?:\s*\([^()]{0,200}\))*)"
    if both := draft.take("size", rf"{SIZE_AND_TYPE}{subtypes}"):
        size, kind = both[1], both.groups()[1:]
    else:
        size = _size_alone(draft)
        typed = rf"\b({TYPES})\b{subtypes}"
        apart = draft.take("type", typed) or draft.take("size", typed)
        kind = apart.groups() if apart else ()
    draft.fields["size"] = size
    if (name := draft.fields["name"]) != "Unnamed":
        draft.fields["species"] = name.lower()
    if kind:
        listed = split(one_line(re.sub(r"[()]", ",", kind[1])))
        draft.fields |= {"type": one_line(kind[0]), "subtypes": tuple(listed)}


def _size_alone(draft: Draft) -> str:
    sizes = "|".join(SIZES)
    found = draft.take("size", rf"^\s*({sizes}|[fdtsmlhgc])\b(?:\s+type\b)?")
    found = found or draft.take("type", rf"\b({sizes})\b")
    if found := found or re.search(rf"\b({sizes})\b", draft.described):
        return next(size for size in SIZES if size.startswith(found[1]))
    if race := re.search(r"\b(?:halfling|gnome|goblin|kobold)\b", draft.described):
        draft.doubts.append(f"No size was found, so it is Small, as a {race[0]} is.")
        return "small"
    draft.doubts.append("No size was found, so it is Medium.")
    return "medium"


def read_alignment(draft: Draft) -> None:
    """From its own row, or from before the size. What it leaves open is neutral."""
    rows = [cell for cell in draft.by_key["note"] if cell.label.word in ("al", "alignment")]
    before_size = re.compile(rf"\b({ALIGNMENT})\s+(?:{'|'.join(SIZES)})\b")
    texts = [re.sub(r"^(?:always|usually|often) (?=\w\w?\b)|[;,.(].*", "", c.words()) for c in rows]
    for text in (*(cell.text for cell in draft.by_key["size"]), draft.described):
        texts += before_size.findall(text)[:1]
    draft.take("size", rf"^{ALIGNMENT}\b")
    texts += re.findall(r"\b(?:lawful|chaotic|neutral) (?:good|evil|neutral)\b", draft.described)
    if texts and (found := character.read_alignment(texts[0])):
        draft.fields["alignment"] = found


def read_challenge(draft: Draft) -> None:
    if rating := draft.take("challenge", r"^\s*(\d{1,3})(?:\s*/\s*([1-9]\d?)|(\.\d{1,3}))?"):
        value = Fraction(rating[1] + (rating[3] or "")) / int(rating[2] or 1)
        draft.fields["challenge"] = str(value.limit_denominator(10))
    else:
        draft.doubts.append("No challenge rating was found.")


def read_ecology(draft: Draft) -> None:
    """Where it lives, and the sizes that it grows to."""
    for cell in draft.by_key["note"]:
        if cell.label.word in ("environment", "climateterrain"):
            draft.fields["environment"] = re.sub(r" ?\(.*", "", cell.take_all()).strip(" .;")[:80]
        elif cell.label.word == "advancement":
            steps = rf"(\d{{1,3}})(?:-\d{{1,3}}|\+)? ?(?:hd )?\(({'|'.join(SIZES)})\)"
            for step in re.finditer(steps, cell.text):
                draft.fields.setdefault("advancement", {}).setdefault(step[2], int(step[1]))
                cell.mark(*step.span())


def read_hit_points(draft: Draft) -> None:
    dice = []
    for cell in draft.by_key["hit dice"] or draft.by_key["hp"]:
        done = 0
        while found := cell.take(rf"{_HIT_DICE}(?:\s*(?:plus|and)\s+(\d{{1,9}})(?![\dd]))?", done):
            done = found.end()
            # A fraction of a die becomes the smaller die with the same average.
            sides = max(1, (int(found[3]) + 1) // int(found[1] or 1) - 1)
            flat = number(one_line(found[4] or "0")) + number(found[5] or "0")
            dice.append(Dice(int(found[2] or 1), sides, flat))
            if not re.match(r"\s*(?:plus|and|\+)?\s*\d+d\d", cell.text[done:]):
                break
            cell.take(r"\s*(?:plus|and|\+)?", done)
    total = draft.take("hp", rf"^\s*(-?\d+)\s*(?:/|of|out of)\s*(?P<hp>{_WHOLE})(?![\dd/])")
    if total and total[1] != total["hp"]:
        draft.doubts.append(f"Its hit points are “{total[0].strip()}”, so it has {total['hp']}.")
    total = total or draft.take("hp", rf"^\s*({_WHOLE})(?![\dd])(?:\s+each|\s*hp)?")
    total = total or draft.take("hit dice", rf"({_WHOLE})\s*(?:hp|hit points)")
    total = total or draft.take("hit dice", rf"\(\s*(?:hp\s*)?({_WHOLE})\s*\)")
    total = total or draft.take("hp", rf"\(\s*({_WHOLE})\s*\)")
    levels = draft.take("hp", r"(\d{1,3})\s*hd\b") or draft.take(
        "hit dice", r"^\s*(\d{1,3})\b(?!/)"
    )
    if total:
        draft.fields["hp"] = hp = number(total.groups()[-1])
        if levels and not dice:
            rolled = Dice(int(levels[1]), _HIT_DIE.get(draft.fields.get("type", ""), 8))
            dice = [replace(rolled, flat=hp - rolled.average)]
    elif dice:
        draft.fields["hp"] = max(1, sum(die.average for die in dice))
        draft.doubts.append("No hit points were found, so it has the average of its Hit Dice.")
    else:
        draft.doubts.append("No hit points were found, so it has 10.")
    draft.fields["hit_dice"] = tuple(dice)
    if any(cell.label.word == "hp" for cell in draft.by_key["other"]):
        draft.doubts.append(
            "A second set of numbers is kept in its notes. "
            "If they are another creature's, paste them by themselves."
        )


def read_initiative(draft: Draft) -> None:
    if found := draft.take("initiative", rf"^\s*({_SIGNED})(?:\s*\([^()]*(?:dex|init)[^()]*\))?"):
        draft.fields["initiative"] = number(found[1])
    else:
        draft.doubts.append("No initiative was found, so it follows from Dexterity.")


def read_speeds(draft: Draft) -> None:
    speeds: dict[str, int] = {}
    pattern = (
        r"(?:^|[,;.)]|\s(?=[a-z]))\s*(?:(fly|swim|climb|burrow|walk|land):?\s*|(?<![a-z]\s))"
        rf"({_WHOLE})(?:\s*(squares?|sq)\b|(\.5|,5)?\s*(m|met[er]+s)\b|{_FEET})"
    )
    for cell in draft.by_key["speed"]:
        for found in re.finditer(pattern, masked(cell.text)):
            mode = (found[1] or "land").replace("walk", "land")
            if mode not in speeds and (found[1] or not speeds or "base" not in cell.text):
                feet = number(found[2]) * (5 if found[3] else 1)
                if found[5]:  # Translations count a square as 1.5 m.
                    feet = 5 * round((feet + 0.5 * bool(found[4])) / 1.5)
                speeds[mode] = _at_most(feet, limits.SPEED_FEET, "A speed")
                cell.mark(*found.span())
        if agility := cell.take(rf"\(({'|'.join(get_args(Maneuverability))})\)"):
            draft.fields["maneuverability"] = agility[1]
        for squares in re.finditer(r"\(\d+\s+squares?\)", cell.text):
            cell.mark(*squares.span())
    if speeds:
        draft.fields |= {"speed": speeds.pop("land", 0), "other_speeds": speeds}
    else:
        draft.doubts.append("No speed was found, so it is 30 ft.")


def read_space(draft: Draft) -> None:
    across = rf"(?:\s*(?:by|x)\s*[\d/-]+{_FEET})?(?:\s*\([^()]*\)\.?)?"
    space = draft.take("space", rf"^\s*{_LENGTH}{_FEET}{across}(?:\s*/\s*(\d{{1,9}}){_FEET})?")
    reach = draft.take("reach", rf"^\s*(\d{{1,9}}){_FEET}")
    if space:
        feet = int(space[1] or 0) + Fraction(space[2])
        draft.fields["space"] = float(_at_most(feet, limits.REACH_FEET, "A space"))
    if printed := (reach and reach[1]) or (space and space[3]):
        draft.fields["reach"] = _at_most(int(printed), limits.REACH_FEET, "A reach")
    elif draft.fields.get("size") in ("large", "huge", "gargantuan", "colossal"):
        draft.doubts.append("No reach was found, so it has that of a tall creature of its size.")


def read_base_attack(draft: Draft) -> None:
    bab = draft.take("bab", rf"^\s*({_SIGNED})(?:\s*/\s*({_SIGNED}|-+))?")
    grapple = draft.take("grapple", rf"^\s*({_SIGNED})")
    if bab:
        draft.fields["bab"] = number(bab[1])
        both = re.search("gr", draft.by_key["bab"][0].label.word)  # Else `+6/+1` is iteratives.
        if both and bab[2] and bab[2].strip("-"):
            draft.fields["grapple"] = number(bab[2])
    else:
        draft.doubts.append("No base attack bonus was found, so it is +0.")
    if grapple:
        draft.fields["grapple"] = number(grapple[1])


def read_saves(draft: Draft) -> None:
    missing = []
    slashed = rf"^(?:\W*f\w*/r\w*/w\w*)?[\s):]*({_SIGNED})\s*/\s*({_SIGNED})\s*/\s*({_SIGNED})"
    if three := draft.take("saves", slashed):
        draft.fields |= zip(("fort", "ref", "will"), map(number, three.groups()), strict=True)
        return
    for save, name in ("fort", "Fortitude"), ("ref", "Reflex"), ("will", "Will"):
        word = rf"\b(?:{save[:3]}(?:t|titude|l|lex)?|{save[0]})(?:\s+save)?(?![a-z])"
        found = draft.take("saves", rf"{word}[.:]?\s*({_SIGNED}|-)")
        if not found:
            missing.append(name)
        elif found[1] != "-":
            draft.fields[save] = number(found[1])
    if missing:
        draft.doubts.append(f"No {' or '.join(missing)} save was found.")


def read_abilities(draft: Draft) -> None:
    scores = draft.fields["scores"] = {}
    for ability in ABILITIES:
        pattern = rf"\b{ability}[a-z]*:?\s*(?:(\d{{1,9}})(?:\s*\([+-]\d+\))?|-+|ø|n/a|none)"
        if found := draft.take("abilities", pattern):
            scores[ability] = number(found[1]) if found[1] else None
    if missing := [ability.title() for ability in ABILITIES if ability not in scores]:
        draft.doubts.append(f"No score was found for {', '.join(missing)}, so 10 is used.")


def _at_most(feet: _Feet, limit: int, what: str) -> _Feet:
    if feet > limit:
        raise Refused(f"{what} is at most {limit:,} ft., not {int(feet):,}.")
    return feet

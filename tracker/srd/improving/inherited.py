"""The templates that a creature is born with: planar and draconic blood."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from tracker.model.dice import Dice
from tracker.model.sheet import SIZES, Alignment, Power, Reduction, Sheet, SpellLike
from tracker.srd.improving import kit
from tracker.srd.improving.kit import BITE, CLAW, TEMPLATES, Natural, require
from tracker.srd.improving.refitting import hit_dice, racial_hit_dice, raised, rated, refitted

_PLANAR = (
    "aberration, animal, dragon, fey, giant, humanoid, magical beast, monstrous humanoid, plant, "
    "vermin"
)
_FOE = {"good": "evil", "evil": "good"}
_TEETH = Natural("claw", CLAW, 2), Natural("bite", BITE)
_DRAGONS: dict[str, tuple[Literal["cone", "line"], str, Alignment]] = {
    "black": ("line", "acid", "CE"),
    "blue": ("line", "electricity", "LE"),
    "green": ("cone", "acid", "LE"),
    "red": ("cone", "fire", "CE"),
    "white": ("cone", "cold", "CE"),
    "brass": ("line", "fire", "CG"),
    "bronze": ("line", "electricity", "LG"),
    "copper": ("line", "acid", "CG"),
    "gold": ("cone", "fire", "LG"),
    "silver": ("cone", "cold", "LG"),
}
# The Hit Dice that it needs, the spell, its level and its daily uses.
_INNATE = {
    "good": (
        *((1, "protection from evil", 1, 3), (1, "bless", 1, 1), (3, "aid", 2, 1)),
        *((3, "detect evil", 1, 1), (5, "cure serious wounds", 3, 1)),
        *((5, "neutralize poison", 4, 1), (7, "holy smite", 4, 1), (7, "remove disease", 3, 1)),
        *((9, "dispel evil", 5, 1), (11, "holy word", 7, 1), (13, "holy aura", 8, 3)),
        *((13, "hallow", 5, 1), (15, "mass charm monster", 8, 1)),
        *((17, "summon monster ix", 9, 1), (19, "resurrection", 7, 1)),
    ),
    "evil": (
        *((1, "darkness", 2, 3), (3, "desecrate", 2, 1), (5, "unholy blight", 4, 1)),
        *((7, "poison", 4, 3), (9, "contagion", 4, 1), (11, "blasphemy", 7, 1)),
        *((13, "unholy aura", 8, 3), (13, "unhallow", 5, 1), (15, "horrid wilting", 8, 1)),
        *((17, "summon monster ix", 9, 1), (19, "destruction", 7, 1)),
    ),
}


def _of_the_side(sheet: Sheet, side: str) -> Sheet:
    """Its alignment, its darkvision and its smite."""
    require(sheet, _FOE[side][0].upper() != sheet.alignment[1:], f"what is not {_FOE[side]}")
    smite = f"smite {_FOE[side]} ({min(20, hit_dice(sheet))} damage, 1/day)"
    sheet = kit.with_qualities(sheet, smite, "darkvision 60 ft")
    return replace(sheet, alignment=kit.turned(sheet, side))


def _planar(side: str, energies: str, sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    kit.require_type(sheet, _PLANAR + ", ooze" * (side == "evil"))
    kit.require_body(sheet)
    dice = hit_dice(sheet)
    sheet = refitted(
        _of_the_side(sheet, side),
        type="magical beast" if sheet.type in ("animal", "vermin") else sheet.type,
        subtypes=kit.joined(sheet.subtypes, "extraplanar"),
        qualities=tuple(q for q in _of_the_side(sheet, side).qualities if q != "vermin traits"),
        scores=sheet.scores | {"int": max(3, sheet.score("int") or 0)},
        challenge=rated(sheet, (dice >= 4) + (dice >= 8)),
    )
    return kit.with_defences(
        sheet,
        reduction=Reduction(10 if dice >= 12 else 5, "magic") if dice >= 4 else None,
        resists=dict.fromkeys(energies.split(), 10 if dice >= 8 else 5),
        spell_resistance=min(25, dice + 5),
    )


def _half_outsider(sheet: Sheet, side: str, first_step: int, **scores: int) -> Sheet:
    """`first_step` is the Hit Dice from which its challenge rating is 2 higher."""
    kit.require_body(sheet, living=True)
    require(sheet, (sheet.score("int") or 0) >= 4, "creatures with Intelligence 4 or more")
    dice = hit_dice(sheet)
    sheet = refitted(
        _of_the_side(sheet, side),
        type="outsider",
        subtypes=kit.joined(sheet.subtypes, "native"),
        scores=raised(sheet, **scores),
        natural=sheet.natural + 1,
        challenge=rated(sheet, 1 + (dice >= first_step) + (dice >= 11)),
    )
    wise = max(sheet.score("int") or 0, sheet.score("wis") or 0) >= 8
    innate = (
        SpellLike(name, uses, 10 + level + sheet.modifier("cha"), dice)
        for needed, name, level, uses in sorted(_INNATE[side], key=lambda each: -each[3])
        if wise and dice >= needed
    )
    sheet = replace(sheet, spell_like=(*sheet.spell_like, *innate))
    return kit.with_defences(
        kit.with_natural(sheet, *_TEETH) if side == "evil" else sheet,
        reduction=Reduction(10 if dice >= 12 else 5, "magic"),
        resists=dict.fromkeys(("acid", "cold", "electricity"), 10),
        spell_resistance=min(35, dice + 10),
    )


def _winged(sheet: Sheet, feet: int, maneuverability: Literal["average", "good"]) -> Sheet:
    if sheet.other_speeds.get("fly", 0) >= feet:
        return sheet
    speeds = sheet.other_speeds | {"fly": feet}
    return replace(sheet, other_speeds=speeds, maneuverability=maneuverability)


def _half_celestial(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    sheet = _half_outsider(sheet, "good", 6, str=4, dex=2, con=4, int=2, wis=4, cha=4)
    daylight = SpellLike("daylight", None, None, hit_dice(sheet))
    sheet = replace(sheet, spell_like=(daylight, *sheet.spell_like))
    sheet = kit.with_qualities(sheet, "+4 on saves against poison")
    sheet = kit.with_defences(sheet, immune=["disease"])
    return sheet if "fly" in sheet.other_speeds else _winged(sheet, 2 * sheet.speed, "good")


def _half_fiend(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    sheet = _half_outsider(sheet, "evil", 5, str=4, dex=4, con=2, int=4, cha=2)
    sheet = kit.with_defences(sheet, resists={"fire": 10}, immune=["poison"])
    return _winged(sheet, sheet.speed, "average")


def _half_dragon(kind: str, sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    kit.require_body(sheet, living=True)
    shape, energy, alignment = _DRAGONS[kind]
    racial = racial_hit_dice(sheet)
    dice = [replace(each, sides=min(12, each.sides + 2)) for each in sheet.hit_dice[: bool(racial)]]
    sheet = refitted(
        sheet,
        type="dragon",
        alignment=alignment,
        hit_dice=(*dice, *sheet.hit_dice[len(dice) :]),
        scores=raised(sheet, str=8, con=2, int=2, cha=2),
        natural=sheet.natural + 4,
        challenge=rated(sheet, 2, least=3),
    )
    if SIZES.index(sheet.size) >= SIZES.index("large"):
        sheet = _winged(sheet, min(120, 2 * sheet.speed), "average")
    feet, dc = 60 if shape == "line" else 30, 10 + racial // 2 + sheet.modifier("con")
    name = "dragon breath" if any("breath" in p.name for p in sheet.powers) else "breath weapon"
    sheet = kit.with_qualities(
        kit.with_natural(sheet, *_TEETH),
        f"{name} ({feet}-ft. {shape}, 6d8 {energy}, ref dc {dc} half, 1/day, con-based)",
        *("darkvision 60 ft", "low-light vision"),
    )
    breath = Power(name, 1, None, Dice(6, 8), energy, "ref", dc, shape, feet)
    sheet = replace(sheet, powers=(*sheet.powers, breath))
    return kit.with_defences(sheet, immune=("sleep", "paralysis", energy))


TEMPLATES |= {
    "celestial": partial(_planar, "good", "acid cold electricity"),
    "fiendish": partial(_planar, "evil", "cold fire"),
    "half-celestial": _half_celestial,
    "half-fiend": _half_fiend,
    **{f"half-{kind}-dragon": partial(_half_dragon, kind) for kind in _DRAGONS},
}

"""The creature editor's fields. Each is one key of `add` and `set`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, get_args

from msgspec.structs import replace

from tracker.commands.keys import SHEET_KEYS, attack_lines
from tracker.gm.prepare import names
from tracker.gm.prepare.sheet_facts import as_creature, write_power
from tracker.importers.armory import standard_names
from tracker.importers.character import CLASSES, derivable
from tracker.importers.spell_lines import write_prepared, write_spell_like
from tracker.model.creature import Creature
from tracker.model.sheet import ABILITIES, SIZES, Alignment, Maneuverability, Sheet
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import (
    SAVE_NAMES,
    SKILLS,
    grapple_bonus,
    initiative_bonus,
    save_bonus,
)
from tracker.rules.creature.weapon_numbers import standing_attack, standing_damage
from tracker.rules.creature.weapons import weapon_named
from tracker.rules.creature.worn_armor import ARMORS, armor_names

COLUMNS = 6


class Field(NamedTuple):
    key: str
    caption: str
    span: int = 2
    example: str = ""
    options: Callable[[], Iterable[str]] | None = None
    joint: str = ""
    """What a chosen option is added with. With none it replaces the text."""
    names: Callable[[], Iterable[str]] | None = None
    """What completes as it is typed."""


_FEATS = partial(names.features, "feat")

SECTIONS: dict[str, tuple[Field, ...]] = {
    "Who": (
        Field("name", "Name", 6, "Only the name is required"),
        Field("race", "Race", 2, "dwarf", names.races),
        Field("class", "Class and level", 4, "fighter 4 / rogue 1", lambda: CLASSES, " / "),
    ),
    "Abilities": tuple(Field(each, each.capitalize(), 1) for each in ABILITIES),
    "Equipment and feats": (
        Field(
            "wears",
            "Armor and shield",
            6,
            "+1 chainmail, heavy shield",
            lambda: ARMORS,
            ", ",
            armor_names,
        ),
        Field("melee", "Melee", 6, "longsword, or bite +5 (1d6+2)", standard_names, " or "),
        Field("ranged", "Ranged", 6, "longbow", standard_names, " or "),
        Field("feats", "Feats", 6, "Dodge, Weapon Focus (longsword)", names=_FEATS),
        Field("items", "Items", 6, "ring of protection +1, 2 potions of fly", names=names.items),
        Field("skills", "Skill modifiers", 4, "concentration 8, tumble 6", names=lambda: SKILLS),
        Field("alignment", "Alignment", 2, "N", lambda: get_args(Alignment)),
    ),
    "Numbers": (
        Field("hp", "Hit points"),
        Field("ac", "AC"),
        Field("speed", "Speed"),
        *(Field(save, name) for save, name in SAVE_NAMES.items()),
        Field("bab", "Base attack"),
        Field("initiative", "Initiative"),
        Field("grapple", "Grapple"),
        Field("hd", "Hit Dice"),
        Field("space", "Space"),
        Field("reach", "Reach"),
        Field("caster", "Caster", 4, "wizard 7"),
        Field("sneak", "Sneak d6"),
    ),
    "Parts of AC": (
        Field("shield", "Shield"),
        Field("natural", "Natural"),
        Field("deflection", "Deflection"),
        Field("dodge", "Dodge"),
        Field("otherac", "Other"),
        Field("maxdex", "Max Dex"),
        Field("armor", "Armor’s weight", 3, options=lambda: ("none", "light", "medium", "heavy")),
    ),
    "In this fight": (
        Field("current", "Hit points"),
        Field("nonlethal", "Nonlethal"),
        Field("init", "Init count"),
        Field("side", "Side"),
        Field("label", "Label"),
        Field("height", "Height"),
        Field("alias", "Players call it", 3),
        Field("group", "Initiative group", 3),
    ),
    "Special": (
        Field("size", "Size", 3, options=lambda: SIZES),
        Field("type", "Type", 3, "undead"),
        Field("subtypes", "Subtypes", 4, "incorporeal"),
        Field("cr", "CR", 2, "1/2"),
        Field("senses", "Senses", 6, "darkvision 60", names=partial(names.features, "sense")),
        Field("qualities", "Qualities", 6, "evasion, improved grab", names=names.qualities),
        Field("powers", "Powers", 6, "rage 2/day"),
        Field("possessions", "Gear that its numbers include", 6, names=names.items),
        Field("enemies", "Favored enemies", 6, "giant 4, undead 2"),
        Field("dr", "Damage reduction", 4, "5/magic"),
        Field("sr", "SR"),
        Field("resist", "Resists", 2, "fire 10"),
        Field("immune", "Immune", 2, "poison"),
        Field("vulnerable", "Vulnerable", 2, "cold"),
        Field("fasthealing", "Fast healing"),
        Field("regeneration", "Regenerates"),
        Field("bypass", "except", 2, "fire, acid"),
        Field("speeds", "Other speeds", 3, "fly 60, swim 30"),
        Field("ranks", "Skill ranks", 3, "tumble 5"),
        Field("maneuverability", "Maneuverability", 3, options=lambda: get_args(Maneuverability)),
        Field("environment", "Environment", 3, "warm hills"),
    ),
    "Magic": (
        Field("prepared", "Spells prepared", 6, "2 fireball, haste", names=names.spells),
        Field("known", "Spells known", 6, "magic missile, shield", names=names.spells),
        Field("spelllike", "Spell-like abilities", 6, "3/day: darkness (CL 5)", names=names.spells),
        Field("domains", "Domains", 6, "war, strength", names=names.domains),
    ),
}
_BLANK = Sheet()
_FIGHT_FIELDS = ("name", "label", "side", "alias", "nonlethal", "group", "height")


def _written(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {amount}" for name, amount in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _values(sheet: Sheet) -> dict[str, str]:
    return {
        **{key: _written(getattr(sheet, field)) for key, (field, _) in SHEET_KEYS.items()},
        "class": _written(sheet.classes).replace(",", " /"),
        "caster": f"{sheet.caster_class} {sheet.caster_level}" if sheet.caster_class else "",
        "dr": ", ".join(f"{each.amount}/{each.bypass or '—'}" for each in sheet.reductions),
        "prepared": write_prepared(sheet.prepared),
        "spelllike": write_spell_like(sheet.spell_like),
        "powers": ", ".join(map(write_power, sheet.powers)),
    }


def typed_texts(sheet: Sheet, creature: Creature | None) -> dict[str, str]:
    """Each key as it would be typed. What is derived or was never given is left empty."""
    texts = _values(sheet) | attack_lines(sheet) | sheet.typed_attacks | {"name": sheet.name}
    in_play = derivable(sheet)
    for key, (field, _) in SHEET_KEYS.items():
        # Beside a class or armor, a number that equals the default has been typed over theirs.
        typed_over = field in in_play
        unset = getattr(sheet, field) == getattr(_BLANK, field) and not typed_over
        texts[key] = "" if field in sheet.derived or unset else texts[key]
    texts["caster"] = "" if "caster_class" in sheet.derived else texts["caster"]
    for each in ABILITIES:
        texts[each] = (_written(sheet.score(each)) or "—") if each in sheet.scores else ""
    if creature:
        texts |= {key: _written(getattr(creature, key) or None) for key in _FIGHT_FIELDS}
        texts |= {"current": str(creature.hp), "init": _written(creature.initiative)}
    return texts


def derived_texts(sheet: Sheet, creature: Creature | None) -> dict[str, str]:
    """What each number counts as, which an empty field shows."""
    it, values = as_creature(sheet), _values(sheet)
    following = (key for key, (field, _) in SHEET_KEYS.items() if field in sheet.derived)
    texts = {
        **{key: values[key] for key in ("size", "hp", "speed", *following) if values[key]},
        **({"caster": values["caster"]} if sheet.caster_class else {}),
        **dict.fromkeys(map(str, ABILITIES), "10"),
        **{str(save): f"{save_bonus(it, save).total:+}" for save in SAVE_NAMES},
        "ac": str(standing_ac(it).total),
        "bab": f"{sheet.bab:+}",
        "grapple": f"{grapple_bonus(it).total:+}",
        "initiative": f"{initiative_bonus(it).total:+}",
        "space": f"{it.space_feet:g}",
        "reach": str(it.reach),
    }
    return texts | {"alias": creature.known_as or creature.name} if creature else texts


def attacks_with_items(sheet: Sheet) -> dict[str, str]:
    """The attack lines as they will be rolled, to check against the paper."""
    it, weapons, gains = as_creature(sheet), [], {}
    for printed in sheet.weapons:
        weapon, dice = weapon_named(it, printed.name), printed.damage
        gains[weapon.name] = standing_attack(it, weapon).total - printed.bonus
        damage = dice and replace(dice, flat=standing_damage(it, weapon).total)
        weapons.append(replace(printed, bonus=printed.bonus + gains[weapon.name], damage=damage))
    routines = tuple(
        tuple(replace(swing, bonus=swing.bonus + gains.get(swing.weapon, 0)) for swing in routine)
        for routine in sheet.routines
    )
    return attack_lines(replace(sheet, weapons=tuple(weapons), routines=routines))

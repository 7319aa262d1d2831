"""The `key=value` words that describe a creature, for `add`, `set` and the creature panel."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, get_args

from msgspec.structs import asdict, replace

from tracker.commands import character_keys
from tracker.commands.words import choice, square, suggestion, whole_number, yes_or_no
from tracker.errors import Refused
from tracker.game.improving import improved
from tracker.importers import spell_lines
from tracker.importers.attacks import leaves_numbers_out, read_melee_and_ranged, write_attacks
from tracker.importers.block.qualities import defenses_in
from tracker.importers.character import race_and_classes, read_classes, reworked
from tracker.model import limits
from tracker.model.sheet import ABILITIES, SIZES, Maneuverability, Reduction, Sheet
from tracker.rules.creature.checks import SKILLS
from tracker.rules.creature.items import read_item_list
from tracker.rules.creature.naming import clean_name, folded

Reader = Callable[[str, str], Any]
"""Reads a value, given its text and its key."""

_DASH = ("", "-", "—", "–", "none")


def _number(least: int, most: int = limits.NUMBER) -> Reader:
    return partial(whole_number, least=least, most=most)


def _or_nothing(read: Reader) -> Reader:
    return lambda text, key: None if text.strip().lower() in _DASH else read(text, key)


def _one_of(*options: str) -> Reader:
    return lambda text, key: choice(text, options, key)


def _list(text: str, key: str = "") -> tuple[str, ...]:
    """Commas inside brackets do not divide."""
    return tuple(
        filter(None, (each.strip() for each in re.findall(r"(?:\([^()]*\)|[^,;])+", text)))
    )


def _items(text: str, key: str) -> tuple[str, ...]:
    return read_item_list(text)


def _lower_list(text: str, key: str) -> tuple[str, ...]:
    return _list(text.lower())


def _amounts(text: str, key: str) -> dict[str, int]:
    """`fire 10, cold 5`."""
    pairs = (each.rpartition(" ") for each in _list(text.lower()))
    amounts = {name: whole_number(amount, key) for name, _, amount in pairs}
    if "" in amounts:
        raise Refused(f"Write {key} as names with numbers, such as “fire 10, cold 5”.")
    return amounts


def _reductions(text: str, key: str) -> tuple[Reduction, ...]:
    pairs = (each.partition("/") for each in _list(text.lower()))
    return tuple(
        Reduction(whole_number(amount, key, 1), "" if bypass.strip() in _DASH else bypass.strip())
        for amount, _, bypass in pairs
    )


def _speeds(text: str, key: str) -> dict[str, int]:
    return {
        choice(way, ("fly", "swim", "climb", "burrow"), "speed"): whole_number(
            str(feet), way, 0, limits.SPEED_FEET
        )
        for way, feet in _amounts(text, key).items()
    }


def _optional_name(text: str, key: str) -> str:
    return clean_name(text) if text.strip() else ""


_ANY = _number(-limits.NUMBER)

SHEET_KEYS: dict[str, tuple[str, Reader]] = {
    "size": ("size", _one_of(*SIZES)),
    "type": ("type", lambda text, _: text.strip().lower()),
    "subtypes": ("subtypes", _lower_list),
    "race": ("race", lambda text, _: " ".join(text.lower().split())),
    "alignment": ("alignment", character_keys.read_alignment_key),
    "class": ("classes", lambda text, _: read_classes(text)),
    "wears": ("wears", character_keys.read_wears),
    "space": ("space", character_keys.read_space),
    "reach": ("reach", _or_nothing(_number(0, limits.REACH_FEET))),
    "speed": ("speed", _number(0, limits.SPEED_FEET)),
    "speeds": ("other_speeds", _speeds),
    "maneuverability": ("maneuverability", _one_of(*get_args(Maneuverability))),
    "hp": ("hp", _number(1)),
    "hd": ("hit_dice", character_keys.read_hit_dice),
    "initiative": ("initiative", _or_nothing(_ANY)),
    "ac": ("ac", _or_nothing(_ANY)),
    "shield": ("shield", _number(0)),
    "natural": ("natural", _number(0)),
    "deflection": ("deflection", _number(0)),
    "dodge": ("dodge", _number(0)),
    "otherac": ("other_ac", _ANY),
    "maxdex": ("max_dex", _or_nothing(_number(0))),
    "armor": ("armor", _one_of("none", "light", "medium", "heavy")),
    "bab": ("bab", _number(0, 1000)),
    "grapple": ("grapple", _or_nothing(_ANY)),
    "fort": ("fort", _or_nothing(_ANY)),
    "ref": ("ref", _or_nothing(_ANY)),
    "will": ("will", _or_nothing(_ANY)),
    "skills": ("skills", _amounts),
    "ranks": ("ranks", _amounts),
    "feats": ("feats", _list),
    "qualities": ("qualities", _lower_list),
    "senses": ("senses", _lower_list),
    "items": ("items", _items),
    "possessions": ("possessions", _items),
    "powers": ("powers", character_keys.read_powers),
    "prepared": ("prepared", lambda text, _: spell_lines.read_spell_list(text).counts),
    "known": ("known", lambda text, _: tuple(spell_lines.read_spell_list(text).counts)),
    "domains": ("domains", lambda text, _: spell_lines.read_domains(text)),
    "enemies": ("enemies", _amounts),
    "spelllike": ("spell_like", lambda text, _: spell_lines.read_spell_like(text)),
    "sneak": (
        "sneak_attack",
        lambda text, key: whole_number(text.lower().removesuffix("d6"), key, 0, 100),
    ),
    "dr": ("reductions", _reductions),
    "resist": ("resistances", _amounts),
    "immune": ("immunities", _lower_list),
    "vulnerable": ("vulnerabilities", _lower_list),
    "sr": ("spell_resistance", _number(0)),
    "fasthealing": ("fast_healing", _number(0)),
    "regeneration": ("regeneration", _number(0)),
    "bypass": ("regeneration_bypass", _lower_list),
    "cr": ("challenge", character_keys.read_rating),
    "environment": ("environment", lambda text, _: text.strip().lower()),
    "icon": ("icon", character_keys.read_icon),
    "notes": ("notes", lambda text, _: text),
}

CREATURE_KEYS: dict[str, tuple[str, Reader]] = {
    "side": ("side", lambda text, _: folded(clean_name(text))),
    "at": ("at", lambda text, _: square(text)),
    "init": ("initiative", _ANY),
    "hidden": ("hidden", yes_or_no),
    "surprised": ("surprised", yes_or_no),
    "group": ("group", lambda text, _: folded(text.strip())),
    "alias": ("alias", _optional_name),
    "height": ("height", _number(0, limits.SPEED_FEET)),
}

_SKILL_KEYS = {skill.replace(" ", ""): skill for skill in SKILLS}
_OTHER_KEYS = (*ABILITIES, *_SKILL_KEYS, "fly", "caster", "melee", "ranged")
_IMPROVING_KEYS = "template", "advance"


def known_keys(also: Iterable[str]) -> tuple[str, ...]:
    return *also, *SHEET_KEYS, *_OTHER_KEYS, *_IMPROVING_KEYS


def described(
    sheet: Sheet, keys: Mapping[str, str], also: Mapping[str, tuple[str, Reader]]
) -> tuple[Sheet, dict[str, Any]]:
    """The sheet with the keys applied, and the fields that the keys of `also` give.

    A key with no value gives its field back to the default, or to what class and armor make it.
    """
    known = known_keys(also)
    for key in keys:
        if key not in known:
            raise Refused(f"“{key}” is not one of a creature’s keys.{suggestion(key, known)}")

    if not keys.keys().isdisjoint(_IMPROVING_KEYS):
        return _improved(sheet, keys, also)
    if "class" in keys:
        race, classes = race_and_classes(keys["class"])
        keys = {"race": race, **keys, "class": classes} if race else keys
    blanks = [key for key, text in keys.items() if not text.strip()]
    cleared = _fields_of(blanks)
    typed = [field for field in _fields_of(keys) if field not in cleared]
    changed = _with_fields(sheet, keys, cleared)
    changed = _with_entries(changed, keys)
    added = [each for each in changed.qualities if each not in sheet.qualities]
    defenses = defenses_in(added)
    changed = _with_defenses(changed, defenses, typed)
    typed += defenses
    if "caster" in keys:
        changed = _as_caster(changed, keys["caster"])
    changed = reworked(sheet, changed, typed, cleared)
    attacks = {key: keys[key] for key in ("melee", "ranged") if key in keys}
    return _armed(changed, attacks), _read(keys, also)


def _improved(
    sheet: Sheet, keys: Mapping[str, str], also: Mapping[str, tuple[str, Reader]]
) -> tuple[Sheet, dict[str, Any]]:
    """Other keys describe a new creature before it is improved, and a known one after."""
    others = {key: text for key, text in keys.items() if key not in _IMPROVING_KEYS}
    total = whole_number(keys["advance"], "advance", 1) if keys.get("advance") else 0
    improve = partial(improved, advance=total, templates=keys.get("template", ""))
    if sheet.hit_dice:
        return described(improve(sheet), others, also)
    sheet, fields = described(sheet, others, also)
    return improve(sheet), fields


def _read(keys: Mapping[str, str], table: Mapping[str, tuple[str, Reader]]) -> dict[str, Any]:
    """The values of the keys that a table knows, by field."""
    values = {}
    for key, text in keys.items():
        if key in table:
            field, read = table[key]
            values[field] = read(text, key)
    return values


def _fields_of(keys: Collection[str]) -> list[str]:
    fields = [SHEET_KEYS[key][0] for key in keys if key in SHEET_KEYS]
    return [*fields, "caster_class", "caster_level"] if "caster" in keys else fields


def _with_fields(sheet: Sheet, keys: Mapping[str, str], cleared: list[str]) -> Sheet:
    """Applies the keys that give a whole field."""
    if "size" in keys:
        sheet = replace(sheet, space=None, reach=None)
    given = {key: text for key, text in keys.items() if text.strip()}
    defaults = asdict(Sheet())
    return replace(sheet, **_read(given, SHEET_KEYS), **{each: defaults[each] for each in cleared})


def _with_entries(sheet: Sheet, keys: Mapping[str, str]) -> Sheet:
    """Applies the keys that give one skill, speed or ability score."""
    skills, speeds, scores = dict(sheet.skills), dict(sheet.other_speeds), dict(sheet.scores)
    for key, skill in _SKILL_KEYS.items():
        if key in keys and keys[key].strip().lower() in _DASH:
            skills.pop(skill, None)
        elif key in keys:
            skills[skill] = _ANY(keys[key], key)
    if "fly" in keys:
        speeds["fly"] = whole_number(keys["fly"], "fly", 0, limits.SPEED_FEET)
    for ability in ABILITIES:
        if keys.get(ability, "").strip():
            scores[ability] = _or_nothing(_number(0, 1000))(keys[ability], ability)
        elif ability in keys:
            scores.pop(ability, None)
    return replace(sheet, skills=skills, other_speeds=speeds, scores=scores)


def _with_defenses(sheet: Sheet, defenses: dict[str, Any], typed: list[str]) -> Sheet:
    """Lists gain what they lack. A number is replaced unless its own key was typed."""
    for field, value in defenses.items():
        had = getattr(sheet, field)
        if isinstance(had, tuple):
            value = tuple(dict.fromkeys((*had, *value)))
        elif isinstance(had, dict):
            value = value | had if field in typed else had | value
        elif field in typed:
            continue
        sheet = replace(sheet, **{field: value})
    return sheet


def _armed(sheet: Sheet, given: dict[str, str]) -> Sheet:
    """A line that leaves numbers out is kept as typed, and read again after every change."""
    if not (given or sheet.typed_attacks):
        return sheet
    lines = attack_lines(sheet) | sheet.typed_attacks | given
    weapons, routines = read_melee_and_ranged(lines["melee"], lines["ranged"], sheet=sheet)
    following = {
        key: text.strip()
        for key, text in (sheet.typed_attacks | given).items()
        if leaves_numbers_out(text, key == "ranged", sheet)
    }
    return replace(sheet, weapons=weapons, routines=routines, typed_attacks=following)


def attack_lines(sheet: Sheet) -> dict[str, str]:
    """The sheet's attacks as the `melee` and `ranged` keys would give them."""
    lines = {}
    for key in ("melee", "ranged"):
        weapons = tuple(each for each in sheet.weapons if each.ranged == (key == "ranged"))
        names = {weapon.name for weapon in weapons}
        routines = (
            tuple(each for each in routine if each.weapon in names) for routine in sheet.routines
        )
        lines[key] = write_attacks(weapons, tuple(filter(None, routines))) if weapons else ""
    return lines


def _as_caster(sheet: Sheet, text: str) -> Sheet:
    if not text.strip():
        return replace(sheet, caster_class="", caster_level=0)
    match = re.fullmatch(r"\s*([^\W\d][^\d]*?)\s*([0-9]{1,3})\s*", text.lower())
    if not match or not int(match[2]):
        raise Refused(f"Write caster as a class and a level, such as “wizard 12”, not “{text}”.")
    return replace(sheet, caster_class=match[1], caster_level=int(match[2]))

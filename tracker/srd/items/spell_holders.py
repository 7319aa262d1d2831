"""Potions, oils, scrolls, wands and staffs, and the other items that cast a spell."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.spell import Recipe, Spell, Way
from tracker.rules.casting.cast_spell import VARIED, school_modifiers
from tracker.rules.casting.casters import caster_level, casting_score, listed_level
from tracker.rules.casting.item_spells import (
    casters_of,
    item_dc,
    kind_of_scroll,
    made_at,
    shipped_spell,
    to_read,
    to_trigger,
)
from tracker.rules.casting.stored_spells import STORED, Stored, count_use, read_listed
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.creature.supplies import change_one, consume, spend_charges
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import ENERGIES
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.metamagic import metamagic_in
from tracker.srd.items.kit import note_use, uses_within

_NEW = 50
_BY_FOURS = {2: 8, 3: 12, 4: 16, 5: 20}
_LEVEL_FOR_A_FIGURE = {
    "barkskin": {3: 6, 4: 9, 5: 12},
    "shield of faith": {3: 6, 4: 12, 5: 18},
    "resist energy": {20: 7, 30: 11},
    "greater magic fang": _BY_FOURS,
    "greater magic weapon": _BY_FOURS,
    "magic vestment": _BY_FOURS,
}
"""The caster level of a potion that is named by its strength, as `barkskin +3` is."""


def _holder(name: str, help: str, *also: str, charges: int = 0) -> Item:
    return Item(f"{name} of", help, also=also, open_ended=True, charges=charges, offered=())


POTION = _holder("potion", "Its spell works on the drinker. Drinking provokes.", "potion")
OIL = _holder("oil", "Its spell works on what it is smeared on. That provokes.")
SCROLL = _holder(
    "scroll",
    "Casts its spell once, for a reader whose class has it. A weaker caster must make a check.",
    *("scroll", "arcane scroll", "divine scroll", "arcane scroll of", "divine scroll of"),
)
WAND = _holder("wand", "Casts its spell for a charge, for a class that has it.", charges=_NEW)
RING = Item(
    "ring of spell storing",
    "Anyone can cast the spells in its brackets, once each. To refill it, write more there.",
    caster_level=9,
)
_HOLDERS: dict[Feature | None, Way] = {
    POTION: "potion",
    OIL: "potion",
    SCROLL: "scroll",
    WAND: "trigger",
    RING: "item",
}


def _spells_in(has: Has) -> tuple[str, ...]:
    return (has.choice,) if has.choice else read_entry(has.printed).notes


def _read_spell(text: str, notes: tuple[str, ...]) -> tuple[str, str, int]:
    """Its name, what its maker chose, and any figure: `resist fire 20`, `barkskin +3`."""
    figure = re.search(r"\+?(\d{1,2})$", text)
    name = text[: figure.start()].strip() if figure else text
    energy = next((each for each in ENERGIES if each in (*notes, name.split(" ")[-1])), "")
    if energy and not shipped_spell(name):
        name = name.removesuffix(energy) + "energy"
    return name, energy * name.endswith("energy"), int(figure[1]) if figure else 0


def _hindrance(it: Profile, way: Way) -> str:
    if GASEOUS in it.flags:
        return f"{it} is gaseous, and can use no item."
    if way == "potion" and it.is_("incorporeal"):
        return f"{it} is incorporeal, and can use no potion or oil."
    return f"{it} cannot drink." * (way == "potion" and "cannot drink" in it.flags)


def _spend(it: Profile, has: Has, text: str, fight: Fight) -> None:
    entry = read_entry(has.printed)
    if has.feature is WAND:
        spend_charges(fight, it.id, has.printed)
    elif has.feature is RING or len(_spells_in(has)) > 1:
        notes = list(entry.notes)
        notes.remove(text)
        change_one(fight, it.id, has.printed, entry._replace(notes=tuple(notes)))
    else:
        consume(fight, it.id, has.printed)


def _held(has: Has, it: Profile) -> Iterator[Stored]:
    entry, way = read_entry(has.printed), _HOLDERS[has.feature]
    for text in dict.fromkeys(_spells_in(has)):
        name, choice, figure = _read_spell(text, entry.notes)
        spell, listed = shipped_spell(name), read_listed(name)
        kind = kind_of_scroll(it, spell, has.printed) if spell and way == "scroll" else ""
        level, least = made_at(spell, kind) if spell else (1, 1)
        least += 2 * sum(each.levels for each in metamagic_in(listed.metamagic))
        power = entry.caster_level or _LEVEL_FOR_A_FIGURE.get(listed.key, {}).get(figure, least)
        spend, asked = partial(_spend, it, has, text), dict[str, Any]()
        if spell and way == "scroll":
            asked = to_read(it, spell, kind, power, spend)
        elif spell and way == "trigger":
            asked = to_trigger(it, spell)
        source = entry.name if has.choice or has.feature is RING else f"{entry.name} of {text}"
        copies = sum(read_entry(each).count for each in it.items if each == has.printed)
        yield Stored(
            name,
            source + f" ({choice})" * (choice not in source),
            way,
            caster_level=power,
            dc=item_dc(level),
            left=entry.charges_left
            if has.feature is WAND
            else copies * _spells_in(has).count(text),
            spend=spend,
            self_only=has.feature is POTION,
            choice=choice,
            in_item=True,
            **{"hindrance": _hindrance(it, way), **asked},
        )


for _each in POTION, OIL, SCROLL, WAND, RING:
    _each.on(STORED, mine)(_held)


@LEFT_TO_GM.add
def _of_unknown_spells(it: Profile) -> Iterator[str]:
    for has in (each for each in it.features if each.feature in _HOLDERS):
        names = [_read_spell(text, read_entry(has.printed).notes)[0] for text in _spells_in(has)]
        if not all(map(shipped_spell, names)) or not (names or has.feature is RING):
            yield has.printed


Uses = int | tuple[int, int] | None
"""A day's, or so many in so many rounds. None is any number."""


class _Lot(Struct, frozen=True):
    level: int
    spells: Mapping[str, Uses]
    own: bool
    dc: int
    when: Callable[[Has, Profile], object]
    figures: Mapping[str, Any]


_LOTS: defaultdict[Feature | None, list[_Lot]] = defaultdict(list)


def casts(
    item: Feature,
    level: int,
    spells: Mapping[str, Uses],
    *,
    own: bool = False,
    dc: int = 0,
    when: Callable[[Has, Profile], object] = lambda has, it: True,
    **figures: Any,
) -> None:
    """Declare some spells that an item casts for anyone, or only `when` it is of some sort.

    With `own` they work only on its bearer. `figures` take the place of the spells' own.
    """
    _LOTS[item].append(_Lot(level, spells, own, dc, when, figures))
    item.on(STORED, mine)(_cast_by)
    if figures:
        item.on(VARIED, mine)(_varied)


def _cast_by(has: Has, it: Profile) -> Iterator[Stored]:
    source = has.title.lower()
    for lot in (each for each in _LOTS[has.feature] if each.when(has, it)):
        for name, uses in lot.spells.items():
            spell, use = shipped_spell(name), f"{name} ({source})"
            times, rounds = uses if isinstance(uses, tuple) else (uses, 0)
            used = uses_within(it, use) if rounds else it.creature.used.count(use)
            yield Stored(
                name,
                source,
                "item",
                caster_level=lot.level,
                dc=lot.dc or item_dc(made_at(spell)[0] if spell else 1),
                left=times and max(0, times * has.copies - used),
                spend=partial(_count, it, use * bool(times), rounds),
                self_only=lot.own,
                hindrance=_hindrance(it, "item"),
                in_item=True,
            )


def _varied(has: Has, it: Profile, recipe: Recipe) -> Spell | None:
    lots = _LOTS[has.feature] if recipe.source == has.title.lower() else ()
    lot = next((each for each in lots if spell_key(recipe.spell.name) in each.spells), None)
    return replace(recipe.spell, **lot.figures) if lot and lot.figures else None


def _count(it: Profile, use: str, rounds: int, fight: Fight) -> None:
    if rounds:
        note_use(fight, it.id, use, rounds)
    elif use:
        count_use(fight, it.id, use)


def _from_staff(has: Has, it: Profile, name: str, cost: int) -> Stored:
    """It has its wielder's DC, and its wielder's caster level if that is higher."""
    assert isinstance(has.feature, Item)
    name, _, raised = name.partition(" at ")
    entry, spell = read_entry(has.printed), shipped_spell(name)
    spell = spell or Spell(name=name)
    power, level = entry.caster_level or has.feature.caster_level, made_at(spell)[0]
    dc = item_dc(int(raised or level))
    if wielder := max(casters_of(it, spell), key=caster_level, default=None):
        level, power = listed_level(wielder, spell) or 0, max(power, caster_level(wielder))
        feats = sum(each.value for each in school_modifiers(wielder, spell))
        dc = 10 + int(raised or level) + (casting_score(wielder, level) - 10) // 2 + feats
    return Stored(
        name,
        has.title,
        "trigger",
        caster_level=power,
        dc=dc,
        left=entry.charges_left // cost,
        spend=lambda fight: spend_charges(fight, it.id, has.printed, cost),
        in_item=True,
        **{"hindrance": _hindrance(it, "trigger"), **to_trigger(it, spell)},
    )


def staff(name: str, level: int, spells: str, **more: Any) -> Item:
    """`spells` lists each with any cost above 1 charge, and any level that it is heightened to."""
    pairs = (each.partition(": ") for each in spells.split(", "))
    costs = {spell: int(cost or 1) for spell, _, cost in pairs}
    help = "Casts " + ", ".join(f"{spell} ({cost})" for spell, cost in costs.items()) + "."
    item = Item(f"staff of {name}", help, caster_level=level, charges=_NEW, **more)
    item.on(STORED, mine)(lambda has, it: [_from_staff(has, it, *pair) for pair in costs.items()])
    return item

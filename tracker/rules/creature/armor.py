"""Armor Class from its parts."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.sheet import SIZE_MODIFIER, Sheet, ac_terms
from tracker.rules.creature.conditions import GASEOUS, Flag
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import stack, suppress
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.creature.worn_armor import KEPT_IN_A_FORM, ArmorProperty, piece_of, pieces_of

FORCE = "force"
"""The flag of an effect or a feature whose armor also stops an incorporeal touch."""
UNBURDENED = "unburdened"
"""The flag of a creature that armor does not slow."""
KEEPS_DEX = "keeps dex"
"""The flag of a creature that keeps its Dexterity bonus against surprise and the unseen."""

_WORN = ("armor", "shield", "natural", "natural enhancement")
_GEAR = ("armor", "shield", "deflection")
_PARTS = {"natural": "natural", "dodge": "dodge", "deflection": "deflection", "shield": "shield"}


def other_bonus(rested: Profile) -> int:
    """What its features add to AC that is none of a sheet's named parts."""
    others = (each for each in rested.modifiers("ac") if each.type not in (*_PARTS, *_WORN))
    return stack("AC", others).total


def _without_item(sheet: Sheet, bonus: Modifier) -> Sheet:
    """A block that does not name its parts has an item's bonus among the others."""
    left, own = bonus.value, _PARTS.get(bonus.type.removesuffix(" enhancement"))
    for field in filter(None, (own, "" if bonus.type in _WORN else "other_ac")):
        held = min(max(0, getattr(sheet, field)), left)
        sheet, left = replace(sheet, **{field: getattr(sheet, field) - held}), left - held
    return replace(sheet, ac=None if sheet.ac is None else sheet.ac - bonus.value)


@lru_cache(maxsize=1024)
def _printed(rested: Profile) -> tuple[Modifier, ...]:
    """The parts of its sheet's AC, less size, Dexterity and what its features account for."""
    sheet = rested.sheet
    items = {has.title for has in rested.features if has.printed in sheet.possessions}
    for each in stack("AC", rested.modifiers("ac")).terms:
        if each.source in items and not each.suppressed:
            sheet = _without_item(sheet, each)
        elif not each.suppressed:
            field = _PARTS.get(each.type, "other_ac")
            part = 0 if each.type in ("armor", "natural enhancement") else getattr(sheet, field)
            # With class levels that part is worked out, so a lower one has been typed over it.
            typed_over = sheet.classes and field == "other_ac" and each.type not in _WORN
            held = each.value if typed_over else min(max(0, part), each.value)
            total = None if sheet.ac is None else sheet.ac - each.value
            sheet = replace(sheet, ac=total, **{field: getattr(sheet, field) - held})
    return tuple(term for term in ac_terms(sheet) if term.type not in ("size", "dex"))


def worn_bonus(it: Profile, kind: str) -> int:
    """What its own `armor` or `shield` adds to AC, less any enhancement that its name gives."""
    whole = sum(term.value for term in _printed(it.at_rest) if term.type == kind)
    return max(0, whole - _enhancement(it, kind))


def _enhancement(it: Profile, kind: str) -> int:
    return sum(each.plus for each in pieces_of(it.wears) if each.kind == kind)


def _worn_with(it: Profile, flag: str) -> set[str]:
    """Which of `armor` and `shield` have a property with a flag."""
    flagged = (has for has in it.features if has.feature and flag in has.feature.flags)
    return {piece_of(has).kind for has in flagged if isinstance(has.feature, ArmorProperty)}


def _without_magic(it: Profile, term: Modifier) -> Modifier:
    """A printed deflection bonus is taken to be magical."""
    if term.type in ("armor", "shield"):
        return replace(term, value=worn_bonus(it, term.type))
    return suppress(term, it.flags[DORMANT]) if term.type == "deflection" else term


def _parts(it: Profile) -> Iterable[Modifier]:
    own = _printed(it.at_rest)
    if DORMANT in it.flags:
        own = tuple(_without_magic(it, term) for term in own)
    if not it.form:
        return own
    gone = {"natural", *(_GEAR if it.melded else ())} - _worn_with(it, KEPT_IN_A_FORM)
    hide = Modifier(it.body.natural, "natural armor", "natural")
    return *(term for term in own if term.type not in gone), hide


def armor_terms(
    it: Profile,
    extra: Iterable[Modifier],
    *,
    dex: int | None = None,
    denied: str = "",
    touch: bool = False,
    incorporeal: bool = False,
    no_shield: str = "",
) -> list[Modifier]:
    """`denied` and `no_shield` are the reasons why those parts do not count.

    An `incorporeal` touch is stopped by armor and shields of force.
    """
    dex = it.modifier("dex") if dex is None else dex
    terms = [
        *_parts(it),
        Modifier(dex if it.max_dex is None else min(dex, it.max_dex), "Dexterity", "dex"),
        Modifier(SIZE_MODIFIER[it.size], "size", "size"),
        *extra,
    ]
    force = _of_force(it) if incorporeal or GASEOUS in it.flags else set()

    def reason(term: Modifier) -> str:
        if GASEOUS in it.flags and term.type in _WORN and term.source not in force:
            return "it is gaseous"
        if touch and term.type in _WORN and term.source not in force:
            return "a touch attack"
        if term.type == "shield" and no_shield and not term.stat:
            return f"the shield is {no_shield}"
        return denied if term.type in ("dex", "dodge") and term.value > 0 else ""

    terms = [suppress(term, reason(term)) for term in terms]
    return [replace(term, type="") if term.type == "dex" else term for term in terms]


def _of_force(it: Profile) -> set[str]:
    lasting = {m.source for effect in it.effects if FORCE in effect.flags for m in effect.modifiers}
    return (
        lasting
        | _worn_with(it, FORCE)
        | {has.title for has in it.features if has.feature and FORCE in has.feature.flags}
    )


def standing_ac(
    it: Profile, *extra: Modifier, touch: bool = False, flat_footed: bool = False
) -> Breakdown:
    """Against nobody in particular: for the creature panel, and against a trap."""
    denied = "flat-footed" if (flat_footed or it.is_("flat-footed")) and not keeps_dex(it) else ""
    denied = it.flags.get(Flag.NO_DEX, denied)
    title = "Touch AC" if touch else "Flat-footed AC" if flat_footed else "AC"
    broken = "broken" if it.shield and not has_shield(it) else ""
    modifiers = (*it.modifiers("ac"), *extra)
    terms = armor_terms(it, modifiers, denied=denied, touch=touch, no_shield=broken)
    return stack(title, terms)


def keeps_dex(it: Profile) -> bool:
    """Against surprise and the unseen."""
    return KEEPS_DEX in it.flags and Flag.IMMOBILE not in it.flags

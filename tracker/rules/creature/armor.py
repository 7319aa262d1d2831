"""Armor Class from its parts."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.sheet import SIZE_MODIFIER, ac_terms
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import stack, suppress

_WORN = ("armor", "shield", "natural", "natural enhancement")


def armor_terms(
    it: Profile,
    extra: Iterable[Modifier],
    *,
    dex: int | None = None,
    denied: str = "",
    touch: bool = False,
    no_shield: str = "",
) -> list[Modifier]:
    """`denied` and `no_shield` are the reasons why those parts do not count."""
    dex = it.modifier("dex") if dex is None else dex
    cap = it.sheet.max_dex
    now = {"size": SIZE_MODIFIER[it.size], "dex": dex if cap is None else min(dex, cap)}
    printed = [term for term in ac_terms(it.sheet) if term.type not in now]
    terms = [
        *printed,
        Modifier(now["dex"], "Dexterity", "dex"),
        Modifier(now["size"], "size", "size"),
        *extra,
    ]

    def reason(term: Modifier) -> str:
        if touch and term.type in _WORN:
            return "a touch attack"
        if term.type == "shield" and no_shield and not term.stat:
            return f"the shield is {no_shield}"
        return denied if term.type in ("dex", "dodge") and term.value > 0 else ""

    terms = [suppress(term, reason(term)) for term in terms]
    return [replace(term, type="") if term.type == "dex" else term for term in terms]


def standing_ac(
    it: Profile, *extra: Modifier, touch: bool = False, flat_footed: bool = False
) -> Breakdown:
    """Against nobody in particular: for the creature panel, and against a trap."""
    denied = "flat-footed" if flat_footed or (it.is_("flat-footed") and not keeps_dex(it)) else ""
    denied = it.flags.get(Flag.NO_DEX, denied)
    title = "Touch AC" if touch else "Flat-footed AC" if flat_footed else "AC"
    broken = "broken" if it.sheet.shield and not has_shield(it) else ""
    modifiers = (*it.modifiers("ac"), *extra)
    terms = armor_terms(it, modifiers, denied=denied, touch=touch, no_shield=broken)
    return stack(title, terms)


def keeps_dex(it: Profile) -> bool:
    """Uncanny dodge: against surprise and the unseen, unless it cannot move."""
    uncanny = it.has("uncanny dodge") or it.has("improved uncanny dodge")
    return uncanny and Flag.IMMOBILE not in it.flags

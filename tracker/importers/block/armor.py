"""Armor Class: the parts that give back the printed total, touch and flat-footed figures."""

import re

from tracker.importers.block.cells import Draft
from tracker.importers.printed import brackets, masked, number, one_line, split
from tracker.model.sheet import SIZE_MODIFIER, ability_modifier

_TOUCH = "(?:touch|tch|tac|t)"
_FLAT_FOOTED = r"(?:flat[-\s]*foot(?:-\s*)?ed|ffac|ff|flat|f)"
_PARTS = {
    "size": r"\bsize",
    "dex": r"\bdex",
    "natural": r"natural|amulet|barkskin",
    "deflection": r"deflect|\bring\b|protection|shield of faith",
    "shield": r"shield|buckler",
    "dodge": r"dodge|haste|expertise",
    "armor": r"armou?r|leather|mail|plate|hide|shirt|bracers|barding|padded|scale|chain",
}
# Each armor's weight and its highest Dexterity bonus.
_ARMORS = {
    r"full.?plate|plate barding": ("heavy", 1),
    r"half.?plate|splint": ("heavy", 0),
    r"banded": ("heavy", 1),
    r"breastplate|scale mail": ("medium", 3),
    r"chain.?mail": ("medium", 2),
    r"\bhide\b(?! [+-])": ("medium", 4),
    r"chain shirt": ("light", 4),
    r"studded": ("light", 5),
    r"leather(?: armou?r|$|,)": ("light", 6),
    r"padded": ("light", 8),
}


def read_armor_class(draft: Draft) -> None:
    total = draft.take("ac", r"^\s*(?:ac\s*)?(-?\d{1,9})(?:\s*ac\b)?")
    if not total:
        draft.doubts.append("No Armor Class was found, so it follows from size and Dexterity.")
        return
    fields = draft.fields
    ac = fields["ac"] = number(total[1])
    touch, flat_footed = _figures(draft, total.end())
    parts, worn = _parts(draft)
    if (
        None in (touch, flat_footed)
        and not parts
        and re.search(r"\d", draft.by_key["ac"][0].left())
    ):
        draft.doubts.append("Its touch or flat-footed AC was not found, so Dexterity decides it.")
    dexterity = ability_modifier(fields.get("scores", {}).get("dex", 10))
    capped = min(dexterity, max(0, parts.get("dex", 0))) if parts else dexterity
    dodge, deflection = parts.get("dodge", 0), parts.get("deflection", 0)
    shield, natural = parts.get("shield", 0), parts.get("natural", 0)
    agrees = True
    if flat_footed == ac and _uncanny(draft):
        fields["dex_in_flat_footed"] = True
    elif flat_footed is not None:
        lost = max(0, ac - flat_footed)
        if ac - flat_footed != max(capped, 0) + dodge:
            agrees = not (parts and "dex" in fields.get("scores", {})) and flat_footed <= ac
            capped = min(dexterity, lost)
            dodge = lost - max(capped, 0)
    by_parts = ac - parts.get("armor", 0) - shield - natural
    if touch is None:
        unexplained = ac - 10 - sum(parts.values())
        agrees &= not parts or not unexplained
        touch = by_parts - max(0, unexplained) if parts else None
    elif parts and touch != by_parts:
        agrees = False
    size = SIZE_MODIFIER[fields.get("size", "medium")]
    if touch is not None:
        fields["other_ac"] = touch - 10 - size - capped - deflection - dodge
        shield = max(0, min(shield, ac - touch))
        natural = min(natural, ac - touch - shield)
    fields |= {"shield": shield, "natural": natural, "deflection": deflection, "dodge": dodge}
    if parts.get("armor") or not parts:
        _read_worn(draft, worn, dexterity, capped)
    if capped < dexterity:
        fields["max_dex"] = capped
    if not agrees:
        draft.doubts.append(
            "The parts of its Armor Class do not give the printed totals, which were kept."
        )


def _figures(draft: Draft, start: int) -> tuple[int | None, int | None]:
    """Touch and flat-footed: `touch 12`, `12 touch`, or the last two of `17/12/15`."""
    cell = draft.by_key["ac"][0]
    if re.match(r"\s*[/(]\s*\d+\s*/\s*\d+(?!\d|\s*(?:touch|f))", cell.text[start:]):
        both = cell.take(r"(\d+)\s*/\s*(\d+)\)?", start)
        assert both
        return number(both[1]), number(both[2])
    either = rf"(\d\s+)?\b(?:{_TOUCH}|{_FLAT_FOOTED})(?![a-z])"
    first = re.compile(either).search(cell.text, start)
    figures = []
    for label in _TOUCH, _FLAT_FOOTED:
        after = rf"\b{label}(?:\s+ac)?\s*:?\s*(-?\d{{1,9}})"
        found = cell.take(rf"(\d{{1,9}})\s+{label}\b" if first and first[1] else after, start)
        # A character sheet may give them lines of their own, further down.
        for key in () if found else ("hp", "initiative", "speed", "bab", "grapple"):
            found = found or draft.take(key, rf"(?=touch|flat){after}")
        figures.append(number(found[1]) if found else None)
    return figures[0], figures[1]


def _uncanny(draft: Draft) -> bool:
    return any("uncanny dodge" in quality for quality in draft.fields.get("qualities", ()))


def _parts(draft: Draft) -> tuple[dict[str, int], str]:
    """The sums by kind of the bracket that lists the parts, and the words of the armor's."""
    cell = draft.by_key["ac"][0]
    parts: dict[str, int] = {}
    worn = ""
    for start, end in brackets(cell.text):
        inside = cell.text[start + 1 : end].removesuffix(")")
        if not re.match(r"\s*[+-]\s?\d", inside):
            continue
        # What follows a semicolon holds only sometimes: `; +2 deflection vs. evil`.
        always = inside[: (masked(inside) + ";").index(";")]
        for item in split(one_line(re.sub(r"(?<=[a-z]-)\s+", "", always)), ","):
            part = re.match(r"([+-]?\s?\d{1,9})\s*(.*)", item)
            if part and not re.search(r"\b(?:vs|against)\b", item):
                kind = next((k for k, words in _PARTS.items() if re.search(words, part[2])), "")
                parts[kind] = parts.get(kind, 0) + number(part[1])
                worn += f"{part[2]}," if kind == "armor" else ""
        if parts:
            cell.mark(start, start + 1 + len(always))
            break
    return parts, worn


def _read_worn(draft: Draft, worn: str, dexterity: int, capped: int) -> None:
    for text in (worn, *(cell.words() for cell in draft.by_key["gear"])):
        for words, (weight, cap) in _ARMORS.items():
            if found := re.search(rf"(mithral )?(?:{words})", text):
                if found[1]:
                    weight, cap = "medium" if weight == "heavy" else "light", cap + 2
                draft.fields["armor"] = weight
                if min(dexterity, cap) == capped:
                    draft.fields["max_dex"] = cap
                return

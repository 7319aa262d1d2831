"""A bestiary creature with more Hit Dice, class levels or templates."""

import re

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.bestiary import shipped
from tracker.importers.character import read_classes
from tracker.importers.class_levels import with_levels
from tracker.model import limits
from tracker.model.sheet import Sheet
from tracker.rules.creature.named import NAMED
from tracker.srd.improving.advancement import advanced
from tracker.srd.improving.templates import template_names, templated

_FOLLOW_THE_NAME = ("skeleton", "zombie", "ghost", "lich", "vampire")


def improved(sheet: Sheet, *, advance: int = 0, classes: str = "", templates: str = "") -> Sheet:
    """Templates come last, since what they give depends on Hit Dice."""
    sheet = advanced(sheet, advance) if advance else sheet
    sheet = with_levels(sheet, read_classes(classes)) if classes.strip() else sheet
    return templated(sheet, templates)


def renamed(base: Sheet, sheet: Sheet) -> Sheet:
    """`Fiendish Advanced Wolf`, `Ogre Barbarian`, `Owlbear Skeleton`."""
    new = sheet.templates[len(base.templates) :]
    levels = [name for name, n in sheet.classes.items() if n != base.classes.get(name)]
    before = [name for name in new if name not in _FOLLOW_THE_NAME]
    before += ["advanced"] * (sheet.advanced_from != base.advanced_from)
    after = [*levels, *(name for name in new if name in _FOLLOW_THE_NAME)]
    name = " ".join((*map(str.title, before), base.name, *map(str.title, after)))
    return replace(sheet, name=name[: limits.NAME_LENGTH])


@NAMED.add
def named(name: str) -> Sheet | None:
    """A shipped creature, or one such as `fiendish wolf` or `shambling mound 11 HD`."""
    name = " ".join(name.casefold().split())
    if found := shipped().get(name):
        return found
    either = "|".join(template_names())
    parts = re.fullmatch(rf"(?:({either}) )?(.+?)(?: ({either}))?(?: \(?(\d{{1,3}}) hd\)?)?", name)
    if not (parts and (base := shipped().get(parts[2]))):
        return None
    templates = ", ".join(filter(None, (parts[1], parts[3])))
    try:
        found = improved(base, advance=int(parts[4] or 0), templates=templates)
    except Refused:
        return None  # `Ghost Shadow` is a name like any other.
    return replace(found, name=f"{parts[1] or ''} {base.name} {parts[3] or ''}".strip().title())

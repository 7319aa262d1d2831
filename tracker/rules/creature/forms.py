"""Another body on the same creature: what `Effect.form` changes, and what its flags spare.

A form gives its size, speeds, natural armor, natural weapons and `bodily` features. Unless a flag
says otherwise it gives its type and physical scores too, and the creature's gear melds into it.
"""

from collections.abc import Iterable

from tracker.engine.hook import Hook
from tracker.model.effect import Effect
from tracker.model.sheet import Ability, Sheet
from tracker.model.weapon import Routine, Weapon

KEEPS_SCORES = "keeps its scores"
KEEPS_TYPE = "keeps its type"
KEEPS_GEAR = "keeps its gear"

BODIES: Hook[[], Iterable[Sheet]] = Hook()
"""The creatures whose forms can be taken."""

PHYSICAL: tuple[Ability, ...] = ("str", "dex", "con")


def giving(form: Effect | None, own: Sheet, unless: str) -> Sheet:
    """The sheet that a part of the creature comes from."""
    return form.form if form and form.form and unless not in form.flags else own


def attacks_in(form: Effect, own: Sheet) -> tuple[tuple[Weapon, ...], tuple[Routine, ...]]:
    """The form's natural weapons, after any weapons that the creature keeps, and their routines."""
    body = form.form or own
    kept = [each for each in own.weapons if each.grip != "natural" and KEEPS_GEAR in form.flags]
    natural = [each for each in body.weapons if each.grip == "natural"]
    routines = []
    for sheet, weapons in (own, kept), (body, natural):
        names = {weapon.name for weapon in weapons}
        routines += [tuple(s for s in each if s.weapon in names) for each in sheet.routines]
    return (*kept, *natural), tuple(filter(None, routines))

"""Another body on the same creature: what `Effect.form` changes, and what its flags spare.

A form gives its size, speeds, natural armor, natural weapons and `bodily` features. Unless a flag
says otherwise it gives its type and physical scores too, and the creature's gear melds into it.
Other flags give more of the form, or take more of the creature's own nature away.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.hook import Hook
from tracker.model.effect import Effect
from tracker.model.sheet import Ability, Sheet
from tracker.model.weapon import Routine, Weapon
from tracker.patterns import regex
from tracker.rules.features import read_feature

KEEPS_SCORES = "keeps its scores"
KEEPS_TYPE = "keeps its type"
KEEPS_GEAR = "keeps its gear"
LOOKS_ONLY = "no special attacks"
"""It gains none of the form's `bodily` features, and its natural weapons carry no riders."""
LOSES_NATURE = "loses its nature"
"""Its racial traits, senses, fast healing and regeneration go, and any qualities that its effect
names with `loses`. So do its extraordinary defences, unless a class may have given them."""
TAKES_NATURE = "takes the form's nature"
"""The form's qualities, senses, defences and powers replace its own."""
TAKES_INTELLIGENCE = "takes the form's Intelligence"
"""Also its Wisdom and Charisma, where the creature has none."""
TAKES_MIND = "takes the form's mind"
"""Its mental scores and its alignment are the form's."""

BODIES: Hook[[], Iterable[Sheet]] = Hook()
"""The creatures whose forms can be taken."""

PHYSICAL: tuple[Ability, ...] = ("str", "dex", "con")
_MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")
_SENSES = ("darkvision", "low light vision", "blindsense", "blindsight", "scent", "tremorsense")
_SUPERNATURAL = regex("magic|epic|good|evil|lawful|chaotic|silver|cold iron")
_NATURE = (
    *("qualities", "senses", "powers", "reductions", "resistances", "immunities"),
    *("vulnerabilities", "spell_resistance", "fast_healing", "regeneration", "regeneration_bypass"),
)


def giving(form: Effect | None, own: Sheet, unless: str) -> Sheet:
    """The sheet that a part of the creature comes from."""
    return form.form if form and form.form and unless not in form.flags else own


def _is_trained(printed: str) -> bool:
    feature = read_feature(printed).feature
    return feature is not None and feature.kind == "class feature"


def loses(quality: str) -> str:
    """The flag of a form in which a creature is without the quality of this key."""
    return f"loses {quality}"


def _defenceless(own: Sheet) -> Sheet:
    """Damage reduction that yields to magic, an alignment, silver or cold iron is supernatural."""
    kept = tuple(each for each in own.reductions if _SUPERNATURAL.search(each.bypass))
    return replace(own, reductions=kept, resistances={}, immunities=(), spell_resistance=0)


def inner_self(form: Effect | None, own: Sheet) -> Sheet:
    """The sheet that gives its mind, qualities and defences."""
    if not (form and (body := form.form)):
        return own
    if LOSES_NATURE in form.flags:
        keys = ((each, read_feature(each).key) for each in own.qualities)
        kept = (each for each, key in keys if key not in _SENSES and loses(key) not in form.flags)
        own = own if own.classes else _defenceless(own)
        own = replace(own, race="", senses=(), qualities=(*kept,), fast_healing=0, regeneration=0)
    if TAKES_NATURE in form.flags:
        trained = [] if TAKES_MIND in form.flags else [*filter(_is_trained, own.qualities)]
        own = replace(own, race="", **{field: getattr(body, field) for field in _NATURE})
        own = replace(own, qualities=(*own.qualities, *trained))
    whole, wits = TAKES_MIND in form.flags, TAKES_INTELLIGENCE in form.flags
    taken = [a for a in _MENTAL if whole or (wits and (a == "int" or own.score(a) is None))]
    if taken:
        own = replace(own, scores=own.scores | {each: body.score(each) for each in taken})
    return replace(own, alignment=body.alignment) if whole else own


def attacks_in(form: Effect, own: Sheet) -> tuple[tuple[Weapon, ...], tuple[Routine, ...]]:
    """The form's natural weapons, after any weapons that the creature keeps, and their routines."""
    body = form.form or own
    kept = [each for each in own.weapons if each.grip != "natural" and KEEPS_GEAR in form.flags]
    natural = [each for each in body.weapons if each.grip == "natural"]
    if LOOKS_ONLY in form.flags:
        natural = [replace(each, riders=()) for each in natural]
    routines = []
    for sheet, weapons in (own, kept), (body, natural):
        names = {weapon.name for weapon in weapons}
        routines += [tuple(s for s in each if s.weapon in names) for each in sheet.routines]
    return (*kept, *natural), tuple(filter(None, routines))

"""Words and gestures: what prevents them, and what armor and deafness risk."""

from collections.abc import Iterator

from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.spell import Casting
from tracker.rules.casting.cast_spell import casting_time
from tracker.rules.casting.casters import caster_for, tradition
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.worn_armor import pieces_of
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.metamagic import metamagic_in
from tracker.rules.vocabulary.presets import Preset

NO_SPELLS = "no spells"
"""The flag of a creature that cannot cast spells or use the items that complete or trigger one."""
NO_SPEECH = "cannot speak"
NO_GESTURES = "no gestures"
SPELL_FAILURE = "spell failure"
"""The stat of a change to its chance of arcane spell failure, in percent."""

_LEAST_FAILURE = {"none": 0, "light": 5, "medium": 20, "heavy": 35}

Preset("gagged", Gives("", flags=(NO_SPEECH,)))
Preset("hands bound", Gives("", flags=(NO_GESTURES,)))


def has_component(casting: Casting, letter: str) -> bool:
    """Whether a casting needs `v` or `s`. A ritual brings back what metamagic waives.

    A scroll is read aloud, with the spell's gestures, and a wand or a staff takes one word.
    """
    recipe = casting.recipe
    if recipe.way in ("scroll", "trigger") and letter == "v":
        return True
    waived = any(feat.waives == letter for feat in metamagic_in(recipe.prepared))
    needed = recipe.way in ("spell", "scroll") and letter in traits_of(recipe.spell).components
    return needed and (casting.ritual or not waived)


def cannot_speak(it: Profile) -> str:
    """Why not, if so."""
    if SILENCED in it.flags:
        return "is in silence"
    return f"cannot speak ({it.flags[NO_SPEECH]})" if NO_SPEECH in it.flags else ""


def impediments(it: Profile, casting: Casting) -> Iterator[str]:
    recipe, spell = casting.recipe, casting.recipe.spell
    if NO_SPELLS in it.flags and recipe.way not in ("potion", "item"):
        yield f"{it} cannot cast spells ({it.flags[NO_SPELLS]})."
    if it.is_("grappling") and has_component(casting, "s"):
        yield f"{it} is grappling, and {spell} needs a free hand."
    elif it.is_("grappling") and (casting.ritual or casting_time(recipe).rounds):
        yield f"{it} is grappling, and {spell} takes more than a standard action."
    if NO_GESTURES in it.flags and has_component(casting, "s"):
        yield f"{it} cannot gesture ({it.flags[NO_GESTURES]}), and {spell} needs a free hand."
    if has_component(casting, "v") and (why := cannot_speak(it)):
        yield f"{it} {why}, and {spell} must be spoken."


def spell_failure(it: Profile, casting: Casting) -> Breakdown:
    """The percent chance that its gear spoils an arcane spell with gestures.

    Armor that is known only by its weight has the least chance of that weight.
    """
    kind = tradition(caster_for(it, casting.recipe))
    terms: list[Modifier | None] = []
    if kind.arcane and has_component(casting, "s"):
        worn = {each.kind: Modifier(each.failure, each.name) for each in pieces_of(it.wears)}
        armor, shield = worn.get("armor"), worn.get("shield")
        armor = armor or Modifier(_LEAST_FAILURE[it.armor], f"{it.armor} armor")
        at_ease = kind.light_armor and it.armor == "light"
        terms = [None if at_ease else armor, shield, *it.modifiers(SPELL_FAILURE)]
    return Breakdown("Arcane spell failure", tuple(each for each in terms if each and each.value))

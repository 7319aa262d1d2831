"""What a creature is made of and what it cannot bear, as far as its stat block tells."""

import re

from tracker.engine.fight import Fight
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.who import Test, all_of, any_of, of_kind
from tracker.srd.places.water import in_deep_water, is_under

_METAL_ARMOR = re.compile(r"chain|mail|plate")
_NOT_METAL = re.compile(r"dragonhide|wood")
_LEAST_METAL_BONUS = 4
"""Every armor that gives this much is of metal, and none that gives less."""


def described(pattern: str) -> Test:
    """Its kind's name, a subtype, a flag or one of its qualities has these words."""
    words = re.compile(rf"\b(?:{pattern})\b")

    def test(impact: Impact, it: Profile) -> bool:
        texts = (it.body.known_as, *it.subtypes, *it.flags, *(has.key for has in it.features))
        return any(map(words.search, texts))

    return test


def _has_all(*printed: str) -> Test:
    """A monster that was added under a name of its own is known by its abilities."""

    def test(impact: Impact, it: Profile) -> bool:
        own = [has.printed.lower() for has in it.features]
        return all(any(each.startswith(words) for each in own) for words in printed)

    return test


_iron_golem = _has_all("immunity to magic", "healed by fire")
_vampire = all_of(of_kind("undead"), _has_all("blood drain", "domination"))
crystalline = described("crystalline|crystal|psicrystal")
ferrous = any_of(described("ferrous|iron|steel"), _iron_golem)
metallic = any_of(ferrous, described("mithral|adamantine|kolyarut|marut|zelekhut"))
fungus = described("fungus|fungi|shrieker|mold|slime")
trained = described("dire|war\\w*|riding dog|trained|guard")
burnt_by_sun = any_of(
    described("vampire|(?:sun|day)light powerlessness|vulnerability to sunlight"), _vampire
)
shuns_light = described("light (?:sensitivity|blindness)|aversion to daylight")
_eyeless = described("blind$|sightless|grimlock")


def sightless(impact: Impact, it: Profile) -> bool:
    return it.is_("blinded") or it.type == "ooze" or bool(_eyeless(impact, it))


def is_submerged(fight: Fight, it: Profile) -> bool:
    """It has gone under, or is at home in the deep water where it is."""
    return is_under(fight, it.id) or ("aquatic" in it.kinds and in_deep_water(fight, it))


def submerged(impact: Impact, it: Profile) -> bool:
    return is_submerged(impact.fight, it)


def worn_armor(it: Profile) -> int:
    """The bonus of the armor that it wears, apart from any spell's."""
    terms = standing_ac(it.at_rest).terms if not it.melded else ()
    return sum(each.value for each in terms if each.type == "armor")


def in_metal_armor(impact: Impact, it: Profile) -> bool:
    """Where its armor is not named, by its bonus, which for a spellcaster may be a spell's."""
    pieces = [each for each in it.wears.lower().split(",") if each and "shield" not in each]
    if pieces:
        return any(_METAL_ARMOR.search(each) and not _NOT_METAL.search(each) for each in pieces)
    unarmored = it.armor == "none" and it.caster_class in ("wizard", "sorcerer", "druid")
    return not unarmored and worn_armor(it) >= _LEAST_METAL_BONUS

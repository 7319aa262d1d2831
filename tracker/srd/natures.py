"""What a creature is made of and what it cannot bear, as far as its stat block tells."""

from tracker.engine.fight import Fight
from tracker.model.weapon import Weapon
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import is_held
from tracker.rules.creature.worn_armor import all_worn
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.who import Test, all_of, any_of, of_kind
from tracker.srd.places.water import in_deep_water, is_under

MAIMED = "maimed"
"""The flag of the effect that stands for a lost limb, which only magic regrows."""
_LEAST_METAL_BONUS = 4
"""Every armor that gives this much is of metal, and none that gives less."""


def of_species(*kinds: str) -> Test:
    """See `Sheet.is_a`."""
    return lambda _, it: it.body.is_a(*kinds)


def with_quality(*keys: str) -> Test:
    """One of its qualities, subtypes or flags has just such a name, so Iron Will is not `iron`."""

    def test(impact: Impact, it: Profile) -> bool:
        return not {*it.subtypes, *it.flags, *(has.key for has in it.features)}.isdisjoint(keys)

    return test


def made_of(*materials: str) -> Test:
    """A construct that is named for one of them, or whatever lists one among its qualities."""
    return any_of(all_of(of_kind("construct"), of_species(*materials)), with_quality(*materials))


_vampire = any_of(
    of_species("vampire"), all_of(with_quality("blood drain"), with_quality("domination"))
)
vampire = all_of(of_kind("undead"), _vampire)
crystalline = made_of("crystalline", "crystal", "psicrystal")
ferrous = made_of("ferrous", "iron", "steel")
metallic = any_of(ferrous, made_of("mithral", "adamantine", "kolyarut", "marut", "zelekhut"))
stony = any_of(
    made_of("stone", "clay"),
    all_of(of_kind("earth"), any_of(of_kind("elemental"), of_species("gargoyle", "xorn"))),
)
fungus = any_of(
    all_of(of_kind("plant"), of_species("fungus", "fungi", "shrieker", "mold", "slime")),
    with_quality("fungus"),
)
trained = any_of(
    of_species("dire", "war", "warhorse", "warpony", "riding dog", "trained", "guard"),
    with_quality("trained"),
)
burnt_by_sun = any_of(
    vampire,
    with_quality("sunlight powerlessness", "daylight powerlessness", "vulnerability to sunlight"),
)
shuns_light = with_quality("light sensitivity", "light blindness", "aversion to daylight")
_eyeless = any_of(with_quality("blind", "sightless"), of_species("grimlock"))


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


def is_of_metal(weapon: Weapon) -> bool:
    """It has a blade or a head of metal."""
    return is_held(weapon) and weapon_kind(weapon).material in ("metal", "hafted")


def is_of_wood(weapon: Weapon) -> bool:
    """It is of wood, or has a haft."""
    return is_held(weapon) and weapon_kind(weapon).material in ("wood", "hafted")


def wears_magic(it: Profile, kind: str) -> bool:
    """`kind` is `armor` or `shield`."""
    return any(each.plus and each.kind == kind for each in all_worn(it.wears))


def wears_wood(impact: Impact, it: Profile) -> bool:
    return any(each.material == "wood" for each in all_worn(it.wears))


def in_metal_armor(impact: Impact, it: Profile) -> bool:
    """Where its armor is not named, by its bonus, which for a spellcaster may be a spell's."""
    if suits := [each for each in all_worn(it.wears) if each.kind == "armor"]:
        return any(each.metal for each in suits)
    unarmored = it.armor == "none" and it.caster_class in ("wizard", "sorcerer", "druid")
    return not unarmored and worn_armor(it) >= _LEAST_METAL_BONUS


YIELDS_TO_DISPEL_EVIL = "yields to dispel evil"
"""The trait of an ability which that spell ends, although it is no spell."""

"""Proficiency with weapons, armor and shields, and what the lack of it costs."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS
from tracker.rules.creature.weapon_kinds import is_chosen, weapon_kind
from tracker.rules.creature.worn_armor import pieces_of
from tracker.rules.features import Feature, Has

_MARTIAL, _MEDIUM = "simple, martial", "light armor, medium armor, shield"
_TAUGHT = {
    "barbarian": f"{_MARTIAL}, {_MEDIUM}",
    "bard": "simple, longsword, rapier, sap, short sword, shortbow, whip, light armor, shield",
    "cleric": f"simple, {_MEDIUM}, heavy armor",
    "druid": "club, dagger, dart, quarterstaff, scimitar, sickle, shortspear, sling, spear, "
    + _MEDIUM,
    "fighter": f"{_MARTIAL}, {_MEDIUM}, heavy armor, tower shield",
    "monk": "club, light crossbow, heavy crossbow, dagger, handaxe, javelin, kama, nunchaku, "
    "quarterstaff, sai, shuriken, siangham, sling",
    "paladin": f"{_MARTIAL}, {_MEDIUM}, heavy armor",
    "ranger": f"{_MARTIAL}, light armor, shield",
    "rogue": "simple, hand crossbow, rapier, sap, shortbow, short sword, light armor",
    "sorcerer": "simple",
    "wizard": "club, dagger, heavy crossbow, light crossbow, quarterstaff",
}
_BORN_TO = {"elf": ("longsword", "rapier", "longbow", "shortbow")}
_FAMILIAR = {"dwarf": ("dwarven waraxe", "dwarven urgrosh"), "gnome": ("gnome hooked hammer",)}
"""The exotic weapons that are martial to a race."""
_CLASSES_OF_WEAPON = ("simple", "martial", "exotic")
_HAND_AND_A_HALF = ("bastard sword", "dwarven waraxe")

TRAINING = Feature(
    "Weapon and armor proficiency",
    "−4 with a weapon that no class, race or feat teaches. Such armor’s check penalty counts on "
    "attacks and Ride. Weapon Focus is taken to bring proficiency.",
    kind="class feature",
)
WEAPON_PROFICIENCY = Feature(
    "Weapon Proficiency",
    "No penalty with the weapon in its brackets, or with any of its class if none is named.",
    kind="feat",
    also=tuple(f"{kind} Weapon Proficiency" for kind in _CLASSES_OF_WEAPON),
)
ARMOR_PROFICIENCY = Feature(
    "Armor Proficiency",
    "No penalty on attacks and Ride for a weight of armor or a kind of shield.",
    kind="feat",
    also=(
        *(f"{kind} Proficiency" for kind in ("Shield", "Tower Shield")),
        *(f"{kind} Armor Proficiency" for kind in ("Light", "Medium", "Heavy")),
    ),
)
for _name in _TAUGHT:
    gains(_name, 1, TRAINING)


def _taught(it: Profile) -> set[str] | None:
    """None for a monster or a prestige class, which may know anything."""
    if it.type not in ("", "humanoid") or not it.classes.keys() <= _TAUGHT.keys():
        return None
    return {word for name in it.classes for word in _TAUGHT[name].split(", ")}


def _knows(it: Profile, taught: set[str], weapon: Weapon) -> bool:
    kind = weapon_kind(weapon)
    name = kind.family
    sort = next((each for each in _CLASSES_OF_WEAPON if each in kind.flags), "")
    in_both_hands = name in _HAND_AND_A_HALF and not it.shield
    familiar = in_both_hands or name in _FAMILIAR.get(it.race, ())
    if not sort or taught & {name, sort, "martial" * familiar} or name in _BORN_TO.get(it.race, ()):
        return True
    return any(
        is_chosen(has, weapon) if has.choice else has.key.startswith(sort)
        for has in it.features
        if has.feature is WEAPON_PROFICIENCY or has.key == "weapon focus"
    )


@TRAINING.on(WEAPON_MODIFIERS, mine)
def _unpractised(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if (taught := _taught(it)) and not _knows(it, taught, weapon):
        yield Modifier(-4, "not proficient", stat="attack")


@TRAINING.on(OWN_MODIFIERS, mine)
def _encumbered(has: Has, it: Profile) -> Iterator[Modifier]:
    taught = _taught(it) if it.wears else None
    for piece in pieces_of(it.wears) if taught else ():
        shield = piece.make if piece.make == "tower shield" else "shield"
        sort = shield if piece.kind == "shield" else f"{piece.weight} armor"
        feats = (f"{h.key} {h.choice}" for h in it.features if h.feature is ARMOR_PROFICIENCY)
        learned = any(set(sort.split()) <= set(feat.split()) for feat in feats)
        if taught and piece.penalty and sort not in taught and not learned:
            for stat in "attack", "ride":
                yield Modifier(piece.penalty, f"not proficient with {sort}", stat=stat)

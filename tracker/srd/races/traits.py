"""The traits of the core races. A creature has them by its race or its subtype."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.casting.stored_spells import SPELL_LIKE, STORED, Stored, count_use
from tracker.rules.creature.armor import UNBURDENED
from tracker.rules.creature.build import SMALL_RACE
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.features import Feature, Has

_DARKVISION, _LOW_LIGHT = "darkvision 60 ft", "low-light vision"
_GNOMISH_TRICKS = ("dancing lights", "ghost sound", "prestidigitation")


def _racial(value: int, *stats: str) -> list[Modifier]:
    return [bonus(stat, value, "racial") for stat in stats]


Feature("Human traits", "An extra feat and skill points.", kind="racial trait", standing="included")
Feature(
    "Dwarf traits",
    "+4 dodge AC against giants, +1 to hit orcs and goblinoids, +2 on saves against poison and "
    "spells, stability, darkvision, and a speed of 20 ft in any armor.",
    kind="racial trait",
    flags=(UNBURDENED,),
    grants=("stability", _DARKVISION),
    modifiers=lambda _: [
        bonus("racial speed", -10),
        bonus("ac against giant", 4, "dodge"),
        *_racial(1, "attack against orc", "attack against goblinoid"),
        *_racial(2, "saves against poison", "saves against spells"),
    ],
)
for _name, _keen in (("Elf", 2), ("Half-elf", 1)):
    Feature(
        f"{_name} traits",
        f"Immune to magic sleep, +2 on saves against enchantments, +{_keen} on Listen, Search and "
        "Spot, and low-light vision.",
        kind="racial trait",
        flags=immune_to("sleep"),
        grants=(_LOW_LIGHT,),
        modifiers=lambda _, keen=_keen: [  # type: ignore[misc]
            *_racial(2, "saves against enchantment"),
            *_racial(keen, "listen", "search", "spot"),
        ],
    )
Feature(
    "Half-orc traits",
    "Darkvision, and it counts as an orc.",
    kind="racial trait",
    grants=(_DARKVISION,),
)
Feature(
    "Orc traits",
    "Darkvision and light sensitivity.",
    kind="racial trait",
    grants=(_DARKVISION, "light sensitivity"),
)
GNOME = Feature(
    "Gnome traits",
    "Small. +4 dodge AC against giants, +1 to hit kobolds and goblinoids, +2 on saves against "
    "illusions and +1 to the DC of its own, +2 on Listen, low-light vision, and three cantrips.",
    kind="racial trait",
    flags=(SMALL_RACE,),
    grants=(_LOW_LIGHT,),
    modifiers=lambda _: (
        _racial(1, "attack against goblinoid", "spell dc illusion") + _racial(2, "listen")
    ),
)
HALFLING = Feature(
    "Halfling traits",
    "Small. +1 on saves and 2 more against fear, +1 to hit with slings and thrown weapons, and +2 "
    "on Climb, Jump, Listen and Move Silently.",
    kind="racial trait",
    flags=(SMALL_RACE,),
    modifiers=lambda _: [
        *_racial(1, "saves"),
        *_racial(2, "climb", "jump", "listen", "move silently"),
        bonus("saves against fear", 2, "morale"),
    ],
)


def _is_a(it: Profile, race: str) -> bool:
    """For the races that are no subtype."""
    return race in (it.race, *it.subtypes) or it.body.is_a(race)


@GNOME.on(OWN_MODIFIERS, mine)
def _wary(has: Has, gnome: Profile) -> Iterator[Modifier]:
    """A svirfneblin has wider bonuses in their place, which its printed numbers hold."""
    if not _is_a(gnome, "svirfneblin"):
        yield Modifier(4, has.title, "dodge", "ac against giant")
        yield Modifier(2, has.title, "racial", "saves against illusion")


@GNOME.on(MODIFIERS, of_attacker)
def _against_kobolds(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _is_a(profile(fight, attack.target), "kobold"):
        yield Modifier(1, has.title, "racial", "attack")


@GNOME.on(STORED, mine)
def _tricks(has: Has, gnome: Profile) -> Iterator[Stored]:
    """A stat block prints its own."""
    for name in _GNOMISH_TRICKS if gnome.race == "gnome" and gnome.modifier("cha") >= 0 else ():
        left = int(name not in gnome.creature.used)
        spend = partial(count_use, id=gnome.id, name=name)
        yield Stored(name, SPELL_LIKE, SPELL_LIKE, caster_level=1, left=left, spend=spend)


@HALFLING.on(WEAPON_MODIFIERS, mine)
def _good_arm(has: Has, halfling: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if weapon.ranged and (weapon.thrown or weapon_kind(weapon).name == "sling"):
        yield Modifier(1, has.title, "racial", "attack")

"""Rings and wondrous items that work for as long as they are worn."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.casting.casters import as_each_class, tradition
from tracker.rules.casting.daily_slots import doubled_slots
from tracker.rules.creature.armor import FORCE
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.items import Item, degree_of, written_with
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own
from tracker.rules.creature.terms import read_terms
from tracker.rules.creature.weapon_changes import WEAPON_CHANGES, WEAPON_MODIFIERS, WeaponChange
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.features import Has
from tracker.rules.harm.damage import ENERGIES
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.space.ground import WALKS_ON_ICE
from tracker.rules.space.land import WALKS_ON_LIQUID
from tracker.srd.items.kit import burden
from tracker.srd.places.water import BREATHES_WATER

_TO_FIVE, _EVEN = (1, 2, 3, 4, 5), (2, 4, 6)
_ROBES = {"white": -1, "gray": 0, "grey": 0, "black": 1}
_CHARISMA_SKILLS = ("bluff", "diplomacy", "disguise", "intimidate", "perform", "use magic device")


def giving(terms: str, least: int = 1) -> Callable[[Has], Iterable[Modifier]]:
    """Terms as a GM types them. `+N` is the bonus that is written with the item, or `least`."""
    return lambda has: read_terms(terms.replace("+N", f"+{has.amount or least}")).modifiers


def worn(name: str, level: int, terms: str, made: tuple[int, ...] = (), **more: Any) -> Item:
    """`made` are the bonuses in which it comes."""
    offered = tuple(f"{name} +{each}" for each in made) or None
    help, modifiers = terms.replace("+N", "Its plus:") + ".", giving(terms, min(made, default=1))
    return Item(name, help, caster_level=level, modifiers=modifiers, offered=offered, **more)


def with_charisma(bonus: int) -> list[Modifier]:
    return [Modifier(bonus, type="competence", stat=s) for s in (*_CHARISMA_SKILLS, "turning")]


worn("ring of protection", 5, "+N deflection AC", _TO_FIVE)
worn("cloak of resistance", 5, "+N resistance saves", _TO_FIVE, also=("vest of resistance",))
worn("amulet of natural armor", 5, "+N natural enhancement AC", _TO_FIVE)
worn("bracers of armor", 7, "+N armor AC", (*_TO_FIVE, 6, 7, 8), flags=(FORCE,))
worn("gauntlets of ogre power", 6, "+2 enhancement Strength")
worn("belt of giant strength", 10, "+N enhancement Strength", (4, 6))
worn("gloves of dexterity", 8, "+N enhancement Dexterity", _EVEN)
worn("amulet of health", 8, "+N enhancement Constitution", _EVEN)
worn("headband of intellect", 8, "+N enhancement Intelligence", _EVEN)
worn("periapt of wisdom", 8, "+N enhancement Wisdom", _EVEN)
worn("cloak of charisma", 8, "+N enhancement Charisma", _EVEN)
worn("rod of splendor", 12, "+4 enhancement Charisma")
worn("boots of striding and springing", 3, "+10 enhancement land speed, +5 competence Jump")
worn("horseshoes of speed", 3, "+30 enhancement land speed")
worn("stone of good luck", 5, "+1 luck saves and checks", also=("luckstone",))
worn("boots of elvenkind", 5, "+5 competence Move Silently")
worn("cloak of elvenkind", 3, "+5 competence Hide")
worn("ring of chameleon power", 3, "+10 competence Hide")
worn("robe of blending", 10, "+10 competence Hide")
worn("eyes of the eagle", 3, "+5 competence Spot")
worn("goggles of minute seeing", 3, "+5 competence Search")
worn("lens of detection", 9, "+5 Search")
worn("vest of escape", 4, "+6 competence Escape Artist")
worn("gloves of swimming and climbing", 5, "+5 competence Swim and Climb")
worn("ring of force shield", 9, "+2 shield AC", flags=(FORCE,))
worn("mantle of faith", 20, "DR 5/evil")
worn("mantle of spell resistance", 9, "SR 21")
worn("wings of flying", 10, "fly 60")
worn("broom of flying", 9, "fly 40")
worn("carpet of flying", 10, "fly 40", left="Its passengers.")


Item(
    "phylactery of undead turning",
    "Turns undead as if four levels higher.",
    caster_level=10,
    modifiers=lambda has: [Modifier(4, stat="turning level")],
)
Item(
    "druid's vestment",
    "One more wild shape a day.",
    caster_level=10,
    modifiers=lambda has: [Modifier(1, stat="wild shape uses")],
)


def _ring_of(name: str, skill: str) -> None:
    def modifiers(has: Has) -> list[Modifier]:
        return [Modifier(10 if degree_of(has) else 5, type="competence", stat=skill)]

    help = f"+5 competence on {skill.title()}, or +10 if it is improved."
    Item(f"ring of {name}", help, caster_level=5, modifiers=modifiers)


_ring_of("climbing", "climb")
_ring_of("jumping", "jump")
_ring_of("swimming", "swim")


def _granting(name: str, level: int, *features: str, **more: Any) -> Item:
    help = f"Gives {' and '.join(features)}."
    return Item(name, help, caster_level=level, grants=features, **more)


_granting("ring of evasion", 7, "evasion")
_granting(
    "ring of freedom of movement", 7, "freedom of movement", flags=immune_to("paralysis", "slow")
)
_granting("goggles of night", 3, "darkvision 60")
_granting("slippers of spider climbing", 4, "spider climb")
Item(
    "boots of the winterlands",
    "Ice neither slows nor trips its wearer.",
    caster_level=5,
    flags=(WALKS_ON_ICE,),
)
Item(
    "horseshoes of a zephyr",
    "Water, snow and ice are firm ground.",
    caster_level=3,
    flags=(WALKS_ON_LIQUID, WALKS_ON_ICE),
)
Item(
    "helm of underwater action",
    "Its wearer breathes under water.",
    caster_level=5,
    flags=(BREATHES_WATER,),
)
Item(
    "necklace of adaptation",
    "Immune to gases, and breathes anywhere.",
    caster_level=7,
    flags=(BREATHES_WATER, *immune_to("gas", "inhaled")),
)
Item("periapt of health", "Immune to disease.", caster_level=5, flags=immune_to("disease"))
Item(
    "periapt of proof against poison",
    "Immune to poison.",
    caster_level=5,
    flags=immune_to("poison"),
)
Item(
    "circlet of persuasion",
    "+3 competence on checks of Charisma.",
    caster_level=5,
    modifiers=lambda has: with_charisma(3),
)


def _resisted(has: Has) -> Iterator[Modifier]:
    points = {"major": 20, "greater": 30}.get(degree_of(has), 10)
    for energy in written_with(has, ENERGIES):
        yield Modifier(points, stat=f"resist {energy}")


Item(
    "ring of energy resistance",
    "Resists the energy that is named with it: 10 if minor, 20 if major, 30 if greater.",
    caster_level=3,
    also=tuple(f"ring of {each} resistance" for each in ENERGIES),
    offered=tuple(
        f"{degree} ring of {energy} resistance"
        for degree in ("minor", "major", "greater")
        for energy in ENERGIES
    ),
    modifiers=_resisted,
)

for _level, _numeral in enumerate(("I", "II", "III", "IV"), 1):
    Item(
        f"ring of wizardry {_numeral}",
        f"Doubles an arcane class’s slots of level {_level}.",
        caster_level=11,
        flags=(doubled_slots(_level),),
    )

_IOUN_STONES = {
    "dusty rose": "+1 insight AC",
    "deep red": "+2 enhancement Dexterity",
    "incandescent blue": "+2 enhancement Wisdom",
    "pale blue": "+2 enhancement Strength",
    "pink and green": "+2 enhancement Charisma",
    "pink": "+2 enhancement Constitution",
    "scarlet and blue": "+2 enhancement Intelligence",
    "dark blue": "+2 Listen and Spot",
    "pale green": "+1 competence attack, saves and checks",
    "orange": "",
}


def _orbiting(has: Has) -> Iterable[Modifier]:
    colour = written_with(has, _IOUN_STONES)
    terms = _IOUN_STONES[colour[0]] if colour else ""
    orange = [Modifier(1, stat="caster level")] * bool(colour)
    return read_terms(terms).modifiers if terms else orange


IOUN_STONE = Item(
    "ioun stone",
    "Its colour gives its bonus.",
    caster_level=12,
    matches=lambda name: "ioun stone" in name,
    offered=tuple(f"ioun stone ({each})" for each in _IOUN_STONES),
    modifiers=_orbiting,
)


@LEFT_TO_GM.add
def _of_no_known_sort(it: Profile) -> Iterator[str]:
    for has in it.features:
        sorted_by_word = has.feature and has.feature.modifiers in (_orbiting, _resisted)
        if sorted_by_word and not [*_orbiting(has), *_resisted(has)]:
            yield has.printed


FEATHER_FALLING = Item("ring of feather falling", "No fall harms its wearer.", caster_level=1)
MIGHTY_FISTS = Item(
    "amulet of mighty fists",
    "Its plus on attacks and damage with unarmed strikes and natural weapons.",
    caster_level=5,
    offered=tuple(f"amulet of mighty fists +{each}" for each in _TO_FIVE),
)
ARCHERY = Item(
    "bracers of archery",
    "+1 competence on attacks with a bow. Greater ones give +2, and +1 on damage.",
    caster_level=4,
    offered=("lesser bracers of archery", "greater bracers of archery"),
)
MONKS_BELT = Item(
    "monk's belt",
    "The AC bonus and unarmed damage of a monk five levels higher, and one more stunning fist.",
    caster_level=10,
    also=("monks belt",),
    modifiers=lambda has: [Modifier(1, stat="stunning uses")],
)
ARCHMAGI = Item(
    "robe of the archmagi",
    "For an arcane caster: +5 armor, SR 18, +4 resistance on saves and +2 against SR. A "
    "white, gray or black one gives negative levels to a wearer of another alignment.",
    caster_level=14,
    offered=tuple(f"robe of the archmagi ({each})" for each in ("white", "gray", "black")),
)
DWARVENKIND = Item(
    "belt of dwarvenkind",
    "+2 Constitution, darkvision, and +2 resistance against poison and spells.",
    caster_level=12,
    grants=("darkvision 60",),
    modifiers=giving(
        "+2 enhancement Constitution, +2 resistance saves against poison, "
        "+2 resistance saves against spells"
    ),
    needs=(lambda it: "a wearer who is no dwarf" * ("dwarf" in (it.race, *it.subtypes)),),
)


@FEATHER_FALLING.on(BREAKS_FALL, own)
def _drift_down(has: Has, fight: Fight, id: Id, feet: int) -> int:
    return feet


@MIGHTY_FISTS.on(WEAPON_MODIFIERS, mine)
def _mighty(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if weapon.grip in ("natural", "unarmed") and not weapon.touch:
        for stat in "attack", "damage":
            yield Modifier(has.amount or 1, has.title, "enhancement", stat)


@ARCHERY.on(WEAPON_MODIFIERS, mine)
def _steady(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if weapon_kind(weapon).flags & {"drawn", "rated"}:
        greater = degree_of(has) == "greater"
        yield Modifier(1 + greater, has.title, "competence", "attack")
        yield Modifier(int(greater), has.title, "competence", "damage")


@MONKS_BELT.on(OWN_MODIFIERS, mine)
def _poised(has: Has, it: Profile) -> Iterator[Modifier]:
    if it.armor == "none" and not (it.shield or it.helpless):
        wisdom = 0 if "monk" in it.classes else max(0, it.modifier("wis"))
        yield Modifier(wisdom + (it.classes.get("monk", 0) < 20), has.title, stat="ac")


@MONKS_BELT.on(WEAPON_CHANGES, mine)
def _hardened(has: Has, it: Profile, weapon: Weapon) -> WeaponChange | None:
    dice = Dice(1, 8), Dice(1, 10), Dice(2, 6), Dice(2, 8), Dice(2, 10)
    rank = min(4, (it.classes.get("monk", 0) + 1) // 4)
    return WeaponChange(dice=dice[rank]) if weapon.grip == "unarmed" else None


@ARCHMAGI.on(OWN_MODIFIERS, mine)
def _arcane(has: Has, it: Profile) -> Iterator[Modifier]:
    colours = map(_ROBES.__getitem__, written_with(has, _ROBES))
    wearer = ("evil" in it.kinds) - ("good" in it.kinds)
    yield from burden(has, (0, 2, 3)[abs(next(colours, wearer) - wearer)])
    if any(tradition(each).arcane for each in as_each_class(it)):
        yield Modifier(5, has.title, "armor", "ac")
        yield Modifier(18, has.title, stat="sr")
        yield Modifier(4, has.title, "resistance", "saves")
        yield Modifier(2, has.title, "enhancement", "penetration")

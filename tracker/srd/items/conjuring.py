"""Items that bring a creature."""

from tracker.engine.fight import Fight
from tracker.model.spell import Origin, Spell
from tracker.rules.casting.summoning import Summon, shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import new_origin
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.supplies import consume
from tracker.rules.features import Has
from tracker.rules.vocabulary.impact import Impact

_ELEMENTS = ("air", "earth", "fire", "water")
_TRICKS = {
    "gray": {30: "bat", 60: "rat", 75: "cat", 90: "weasel", 100: "badger"},
    "rust": {30: "wolverine", 60: "wolf", 85: "boar", 100: "black bear"},
    "tan": {30: "brown bear", 60: "lion", 80: "heavy warhorse", 90: "tiger", 100: "rhinoceros"},
}

GEM = Item(
    "elemental gem",
    "Crushed, it brings a Large elemental of its element for 11 rounds.",
    caster_level=11,
    also=tuple(f"{each} elemental gem" for each in _ELEMENTS),
    offered=tuple(f"elemental gem ({each})" for each in _ELEMENTS),
)
BAG = Item(
    "bag of tricks",
    "Throws an animal of its colour’s list up to 20 feet, for 10 minutes.",
    caster_level=3,
    also=tuple(f"{each} bag of tricks" for each in _TRICKS),
    offered=tuple(f"bag of tricks ({each})" for each in _TRICKS),
    left="One animal at a time, and ten a week.",
)


def _bring(fight: Fight, use: Use, item: Item, creature: str, rounds: int) -> None:
    assert use.square
    origin = Origin(Spell(name=item.name), use.user, caster_level=item.caster_level, kind="item")
    impact = Impact(fight, new_origin(fight, origin), rounds)
    Summon().bring(impact, shipped_sheet(creature), 1, use.square)


def _sorts(has: Has, sorts: tuple[str, ...]) -> tuple[str, ...]:
    """The one that is written with an item, or else all to choose from."""
    return tuple(each for each in sorts if each in has.printed.lower())[:1] or sorts


@usable(GEM)
def _crush(has: Has, it: Profile) -> Usable:
    def crush(fight: Fight, use: Use) -> None:
        consume(fight, it.id, has.printed)
        _bring(fight, use, GEM, f"large {use.choice} elemental", GEM.caster_level)

    return Usable(crush, stock=has.copies, aimed="square", feet=50, choices=_sorts(has, _ELEMENTS))


@usable(BAG)
def _draw(has: Has, it: Profile) -> Usable:
    def draw(fight: Fight, use: Use) -> None:
        luck = percentile(fight, it.id, BAG.name)
        animal = next(name for most, name in _TRICKS[use.choice].items() if luck <= most)
        _bring(fight, use, BAG, animal, 100)

    return Usable(draw, aimed="square", feet=20, choices=_sorts(has, tuple(_TRICKS)))

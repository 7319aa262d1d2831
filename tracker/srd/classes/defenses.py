"""The class features that keep a character from harm."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.model.sheet import Sheet
from tracker.rules.creature.armor import KEEPS_DEX
from tracker.rules.creature.holdings import IMPLIED, gains
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine
from tracker.rules.features import Feature, Has

ONLY_WITH = ("barbarian",)

UNCANNY_DODGE = Feature(
    "uncanny dodge",
    "Keeps its Dexterity bonus when flat-footed and against the unseen, unless it cannot move.",
    kind="class feature",
    flags=(KEEPS_DEX,),
)
TRAP_SENSE = Feature(
    "trap sense",
    "A bonus on Reflex saves and to AC against traps.",
    kind="class feature",
    adds_up=True,
    modifiers=lambda has: [
        Modifier(has.amount, stat="ref against traps"),
        Modifier(has.amount, type="dodge", stat="ac against traps"),
    ],
)
DIVINE_GRACE = Feature(
    "divine grace",
    "Adds its Charisma bonus to saves.",
    kind="class feature",
    also=("dark blessing",),
)


@DIVINE_GRACE.on(OWN_MODIFIERS, mine)
def _grace(has: Has, paladin: Profile) -> Iterator[Modifier]:
    yield Modifier(max(0, paladin.modifier("cha")), has.title, stat="saves")


@IMPLIED.add
def _twice_uncanny(sheet: Sheet) -> Iterator[str]:
    if sheet.classes.get("barbarian", 0) >= 2 and sheet.classes.get("rogue", 0) >= 4:
        yield "improved uncanny dodge"


def _trap_sense(level: int) -> str:
    return f"{TRAP_SENSE} +{level // 3}"


gains("barbarian", 2, UNCANNY_DODGE)
gains("barbarian", 3, _trap_sense)
gains("barbarian", 5, "improved uncanny dodge")
gains("monk", 2, "evasion")
gains("monk", 9, "improved evasion")
gains("paladin", 2, DIVINE_GRACE)
gains("ranger", 9, "evasion")
gains("rogue", 2, "evasion")
gains("rogue", 3, _trap_sense)
gains("rogue", 4, UNCANNY_DODGE)
gains("rogue", 8, "improved uncanny dodge")

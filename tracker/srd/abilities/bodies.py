"""What a creature's build gives or denies it."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opposed_rolls import STABILITY
from tracker.rules.creature.effects import bonus, end_effects
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.turns.economy import FORBIDS, SINGLE_ACTIONS, Deed
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import FIGHT_BEGINS

for _name, _also in (("Stability", ()), ("Four legs", ("many legs",))):
    Feature(
        _name,
        "+4 against a bull rush, an overrun or a trip while it stands on the ground.",
        kind="ability",
        also=_also,
        modifiers=lambda _: [bonus(STABILITY, 4, "stability")],
    )

Feature(
    "Single actions only",
    "One standard or move action a turn.",
    kind="ability",
    flags=(SINGLE_ACTIONS,),
)

AMORPHOUS = Feature(
    "Amorphous",
    "Immune to critical hits and flanking. A shapechanger also shrugs off poison, sleep, "
    "paralysis, polymorphing and stunning.",
    kind="ability",
    flags=immune_to("critical", "flanking"),
)


@AMORPHOUS.on(IMMUNE, own)
def _formless(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    it = profile(fight, id)
    shrugged = {"poison", "sleep", "paralysis", "polymorph", "stun"}.intersection(peril.immunities)
    return has.key if shrugged and "shapechanger" in it.subtypes and not it.form else ""


Feature(
    "Sightless",
    "Immune to gazes, blinding and illusions that must be seen.",
    kind="ability",
    flags=immune_to("gaze", "blindness", "pattern", "sight-dependent"),
)
Feature(
    "Protection from sonics",
    "+4 on saves against sound.",
    kind="ability",
    modifiers=lambda _: [bonus("saves against sonic", 4, "circumstance")],
)
Feature(
    "Resistance to charm",
    "+2 on saves against charms.",
    kind="ability",
    modifiers=lambda _: [bonus("saves against charm", 2, "racial")],
)
Feature(
    "Madness",
    "Immune to confusion and insanity.",
    kind="ability",
    flags=immune_to("confusion"),
)
CUNNING = Feature("Natural cunning", "Never flat-footed, and immune to maze.", kind="ability")
STEADY = Feature(
    "Can't be tripped", "No trip fells it.", kind="ability", also=("cannot be tripped",)
)


@CUNNING.on(IMMUNE, own)
def _never_lost(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return has.title * (peril.name == "maze")


@FIGHT_BEGINS.add
def _never_flat_footed(fight: Fight) -> None:
    for it, _ in holders(fight, CUNNING):
        end_effects(fight, it.id, "flat-footed")


@STEADY.on(FORBIDS, lambda fight, deed: own(fight, getattr(deed, "target", "")))
def _no_trip(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb == "trip" and isinstance(deed, AttackDeed):
        yield f"{fight.creature(deed.target)} cannot be tripped."


for _name, _help in {
    "Augmented critical": "Its attack line has the wider threat and the higher multiplier.",
    "Fists of thunder and lightning": "Each slam has its energy and its save.",
    "Freezing bite": "Its bite has the cold damage.",
    "Improved natural weapon": "Its attack line has the larger dice.",
    "Oversized weapon": "Its attack line has the larger weapon, at no penalty.",
    "Resilient": "Its saves have the bonus.",
    "Superior two-weapon fighting": "Its full attack has both weapons, at no penalty.",
}.items():
    Feature(_name, _help, kind="ability", standing="included")

for _name, _help in {
    "Electricity sense": "Notices discharges nearby.",
    "Find master": "Knows the way to its amulet.",
    "Find target": "Finds what it is sent for.",
    "Guarded thoughts": "Its mind cannot be read.",
    "Implant": "Lays eggs in the paralyzed, which hatch weeks later.",
    "Improved tracking": "Tracks with Spot.",
    "Mimicry": "Imitates the calls of animals.",
    "Speak with sharks": "Passes simple ideas to sharks.",
}.items():
    Feature(_name, _help, kind="ability", standing="no bearing")

for _name, _left in {
    "Double damage against objects": "Its full attack on an object or a structure deals double.",
    "Spell storing": "Cast the one spell that is stored in it, if any, when it is told to.",
}.items():
    Feature(_name, _left, kind="ability", standing="left", left=_left)

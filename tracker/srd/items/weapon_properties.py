"""What a weapon is made of, and the magic in it."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.weapon import Rider, Weapon
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS, doubled_threat, weapons_own
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.features import Has

MASTERWORK = Property("masterwork", "+1 on attacks.", also=("mwk", "mw"))
ADAMANTINE = Property(
    "adamantine", "Masterwork, and overcomes DR/adamantine.", traits=("adamantine",)
)
KEEN = Property("keen", "Doubles the threat range.")

Property("magic", "Overcomes DR/magic.", also=("magical",), traits=("magic",))
Property("silver", "Overcomes DR/silver.", also=("silvered", "mithral"), traits=("silver",))
Property("cold iron", "Overcomes DR/cold iron.", traits=("cold iron",))
Property("ghost touch", "Never misses for a foe's being incorporeal.", traits=("ghost touch",))

for name, aligned, foe in (
    ("holy", "good", "evil"),
    ("unholy", "evil", "good"),
    ("axiomatic", "lawful", "chaotic"),
    ("anarchic", "chaotic", "lawful"),
):
    Property(
        name,
        f"Overcomes DR/{aligned}.",
        traits=(aligned, "magic"),
        left=f"Add 2d6 damage against {foe} creatures.",
    )

for name, also, energy in (
    ("flaming", (), "fire"),
    ("frost", ("icy",), "cold"),
    ("shock", ("shocking",), "electricity"),
):
    Property(name, f"+1d6 {energy} damage.", also=also, riders=(Rider(energy, Dice(1, 6), energy),))


@MASTERWORK.on(WEAPON_MODIFIERS, weapons_own)
@ADAMANTINE.on(WEAPON_MODIFIERS, weapons_own)
def _well_made(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield Modifier(1, "masterwork", "enhancement", "attack")


@KEEN.on(WEAPON_MODIFIERS, weapons_own)
def _keen(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield doubled_threat(weapon, has.title)

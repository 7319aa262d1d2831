"""What a weapon is made of, and the magic in it."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.weapon import Rider, Weapon
from tracker.rules.attacks.attack import Attack, of_weapon
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, Extra
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS, doubled_threat, weapons_own
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.features import Has
from tracker.srd.items.kit import burden

MASTERWORK = Property("masterwork", "+1 on attacks.", also=("mwk", "mw"), mundane=True)
ADAMANTINE = Property(
    "adamantine", "Masterwork, and overcomes DR/adamantine.", traits=("adamantine",), mundane=True
)
KEEN = Property("keen", "Doubles the threat range.")

Property("magic", "Overcomes DR/magic.", also=("magical",), traits=("magic",))
SILVER = Property(
    "silver",
    "Overcomes DR/silver, at −1 on damage.",
    also=("silvered", "alchemical silver"),
    traits=("silver",),
    mundane=True,
)
MITHRAL = Property("mithral", "Masterwork, and hard to sunder.", mundane=True)
DARKWOOD = Property("darkwood", "Masterwork.", mundane=True)
Property("cold iron", "Overcomes DR/cold iron.", traits=("cold iron",), mundane=True)
Property("ghost touch", "Never misses for a foe's being incorporeal.", traits=("ghost touch",))


def _against_its_foe(foe: str, has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if foe in profile(fight, attack.target).kinds:
        yield Extra(has.title, Dice(2, 6))


def in_wrong_hands(foe: str, levels: int, has: Has, it: Profile) -> Iterator[Modifier]:
    """What negative levels cost a creature of one alignment while it bears an item."""
    return burden(has, levels * (foe in it.kinds))


for name, aligned, foe in (
    ("holy", "good", "evil"),
    ("unholy", "evil", "good"),
    ("axiomatic", "lawful", "chaotic"),
    ("anarchic", "chaotic", "lawful"),
):
    power = Property(
        name,
        f"Overcomes DR/{aligned}, and deals +2d6 damage to {foe} creatures. One of those that "
        "holds it has a negative level.",
        traits=(aligned, "magic"),
        wielded=True,
    )
    power.on(EXTRA_DAMAGE, of_weapon)(partial(_against_its_foe, foe))
    power.on(OWN_MODIFIERS, mine)(partial(in_wrong_hands, foe, 1))

for name, also, energy in (
    ("flaming", (), "fire"),
    ("frost", ("icy",), "cold"),
    ("shock", ("shocking",), "electricity"),
):
    Property(name, f"+1d6 {energy} damage.", also=also, riders=(Rider(energy, Dice(1, 6), energy),))


@MASTERWORK.on(WEAPON_MODIFIERS, weapons_own)
@DARKWOOD.on(WEAPON_MODIFIERS, weapons_own)
@MITHRAL.on(WEAPON_MODIFIERS, weapons_own)
@ADAMANTINE.on(WEAPON_MODIFIERS, weapons_own)
def _well_made(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield Modifier(1, "masterwork", "enhancement", "attack")


@SILVER.on(WEAPON_MODIFIERS, weapons_own)
def _soft(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield Modifier(-1, has.title, stat="damage")


@KEEN.on(WEAPON_MODIFIERS, weapons_own)
def _keen(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    yield doubled_threat(weapon, has.title)

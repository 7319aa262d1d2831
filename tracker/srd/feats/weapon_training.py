"""Feats that change the numbers of a weapon."""

from collections.abc import Iterator

from tracker.model.breakdown import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS, doubled_threat
from tracker.rules.creature.weapon_kinds import is_chosen, weapon_kind
from tracker.rules.creature.weapon_numbers import FINESSE
from tracker.rules.creature.weapons import ALWAYS_ARMED
from tracker.rules.features import Feature, Has


def _with_chosen_weapon(name: str, help: str, stat: str, value: int) -> Feature:
    feat = Feature(name, help, kind="feat")

    @feat.on(WEAPON_MODIFIERS, mine)
    def bonus(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
        if is_chosen(has, weapon):
            yield Modifier(value, has.title, stat=stat)

    return feat


for name, value in ("Weapon Focus", 1), ("Greater Weapon Focus", 1), ("Epic Weapon Focus", 2):
    _with_chosen_weapon(name, f"+{value} on attacks with one kind of weapon.", "attack", value)
for name in "Weapon Specialization", "Greater Weapon Specialization":
    _with_chosen_weapon(name, "+2 damage with one kind of weapon.", "damage", 2)
_with_chosen_weapon(
    "Improved Natural Attack", "One natural weapon has the dice of a size larger.", "dice size", 1
)

Feature("Weapon Finesse", "Aims a light weapon with Dexterity.", kind="feat", flags=(FINESSE,))
IMPROVED_UNARMED_STRIKE = Feature(
    "Improved Unarmed Strike",
    "Counts as armed without a weapon, and its blows can be lethal.",
    kind="feat",
    flags=(ALWAYS_ARMED,),
)
IMPROVED_CRITICAL = Feature(
    "Improved Critical", "Doubles the threat range of one kind of weapon.", kind="feat"
)
MULTIATTACK = Feature("Multiattack", "Secondary natural attacks are at −2, not −5.", kind="feat")
RAPID_RELOAD = Feature(
    "Rapid Reload", "A light or hand crossbow can make a full attack.", kind="feat"
)


@IMPROVED_CRITICAL.on(WEAPON_MODIFIERS, mine)
def _threatens_more(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if is_chosen(has, weapon):
        yield doubled_threat(weapon, has.title)


@MULTIATTACK.on(WEAPON_MODIFIERS, mine)
def _lesser_penalty(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if weapon.secondary and weapon.grip == "natural":
        yield Modifier(3, has.title, stat="attack")


@RAPID_RELOAD.on(WEAPON_MODIFIERS, mine)
def _reloads_freely(has: Has, wielder: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if "quick" in weapon_kind(weapon).flags:
        yield Modifier(1, has.title, stat="free reload")

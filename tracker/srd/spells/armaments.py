"""Spells that are cast on a weapon."""

from tracker.model.weapon import Weapon
from tracker.rules.creature.weapons import is_held
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.on_weapon import OnWeapon
from tracker.rules.vocabulary.saving import Save


def _has_an_edge(weapon: Weapon) -> bool:
    return is_held(weapon) and not {"piercing", "slashing"}.isdisjoint(weapon.traits)


Entry(
    "keen edge",
    Save(OnWeapon(grants=("keen",), suits=_has_an_edge, wanted="piercing or slashing weapon")),
    left="On a bow or a crossbow, end it after fifty shots.",
)

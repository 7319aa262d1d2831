"""Blind-Fight."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import WAIVES
from tracker.rules.attacks.resolve import REROLLS_MISS
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, halved, mine
from tracker.rules.features import Feature, Has

BLIND_FIGHT = Feature(
    "Blind-Fight",
    "In melee, rolls a miss for concealment again, and gives an unseen foe no advantage.",
    kind="feat",
)


@BLIND_FIGHT.on(REROLLS_MISS, of_attacker)
def _second_try(has: Has, fight: Fight, attack: Attack, cause: str) -> str:
    """Being half in another plane is not concealment."""
    concealed = cause.casefold() not in ("blink", "blinking", "incorporeal")
    return has.title if concealed and not attack.weapon.ranged else ""


@BLIND_FIGHT.on(WAIVES, of_target)
def _on_guard(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if hindrance == "unseen attacker" and not attack.weapon.ranged else ""


@BLIND_FIGHT.on(OWN_MODIFIERS, mine)
def _sure_footed(has: Has, it: Profile) -> Iterator[Modifier]:
    """Blindness doubles the cost of each square, so half its speed more makes three-quarters."""
    if it.is_("blinded"):
        yield Modifier(halved(it.at_rest.speed), has.title, stat="land speed")

"""The incorporeal: what can harm them, and what a ghost can harm."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import CONCEALMENT, traits_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.hazards import PASSES_THROUGH, Hazard

CHANCE = 50
_ALWAYS_REACH = frozenset({"force", "ghost touch", "positive", "negative"})

INCORPOREAL = Feature(
    "Incorporeal traits",
    "Ignores mundane attacks, and half of magical ones other than force, ghost touch, and "
    "positive or negative energy.",
    kind="ability",
    also=("incorporeal",),
)


def _bodiless(fight: Fight, id: Id, *_: object) -> list[Has]:
    """The condition brings the traits, whether a subtype, a spell or the GM has given it."""
    return [read_feature(INCORPOREAL.name)] if profile(fight, id).is_("incorporeal") else []


def _bodiless_target(fight: Fight, attack: Attack) -> list[Has]:
    return _bodiless(fight, attack.target)


@INCORPOREAL.on(CONCEALMENT, _bodiless_target)
def _miss_chance(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    """A touch attack is taken to be a spell, and so magical."""
    traits = traits_of(fight, attack)
    if _bodiless(fight, attack.attacker) or _ALWAYS_REACH.intersection(traits):
        return 0, ""
    magical = attack.weapon.touch or "magic" in traits
    return (CHANCE, "incorporeal") if magical else (100, "incorporeal, against no magic")


@INCORPOREAL.on(PASSES_THROUGH, _bodiless)
def _passes_through(has: Has, fight: Fight, id: Id, hazard: Hazard) -> bool:
    kindred = fight.exists(hazard.source) and _bodiless(fight, hazard.source)
    if kindred or _ALWAYS_REACH.intersection(hazard.traits):
        return False
    luck = percentile(fight, "", "incorporeal miss chance")
    if luck <= CHANCE:
        fight.log("It passes through {} (d% {}).", fight.creature(id), luck, secret=True)
    return luck <= CHANCE


MANIFESTATION = Feature(
    "Manifestation",
    "Its figures are those of a ghost that has manifested. A weapon in its hand, unless of ghost "
    "touch, fails half the time against a solid foe.",
    kind="ability",
)


@MANIFESTATION.on(CONCEALMENT, of_attacker)
def _ghostly_weapon(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    solid = not _bodiless(fight, attack.target)
    fails = solid and is_held(attack.weapon) and "ghost touch" not in traits_of(fight, attack)
    return (CHANCE, "incorporeal") if fails else (0, "")

"""Evasion and improved uncanny dodge."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.flanking import FOILS_FLANKER
from tracker.rules.creature.prerequisites import armor_up_to, not_helpless
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.srd.classes.sneak_attack import SNEAK_ATTACK

EVASION = Feature(
    "Evasion",
    "A made Reflex save for half damage leaves none, in light armor or less.",
    kind="class feature",
    needs=(armor_up_to("light"), not_helpless),
)
IMPROVED_EVASION = Feature(
    "Improved evasion",
    "As evasion, and a failed save leaves half.",
    kind="class feature",
    needs=EVASION.needs,
)
IMPROVED_UNCANNY_DODGE = Feature(
    "Improved uncanny dodge",
    "Only a rogue four levels higher can flank it.",
    kind="class feature",
    grants=("uncanny dodge",),
)


@EVASION.on(SHARE, own)
@IMPROVED_EVASION.on(SHARE, own)
def _evade(has: Has, fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    if hazard.save != "ref" or not hazard.half:
        return 1
    return 0 if saved else 0.5 if has.feature is IMPROVED_EVASION else 1


def _rogue_level(it: Profile) -> int:
    """Where no class is given, the least that its sneak attack and Hit Dice suggest."""
    has = it.having(SNEAK_ATTACK)
    most = 2 * has.dice.count if has and has.dice else 0
    return it.classes.get("rogue") or (most if it.hit_dice == most else most - 1)


@IMPROVED_UNCANNY_DODGE.on(FOILS_FLANKER, own)
def _eyes_everywhere(has: Has, fight: Fight, id: Id, attacker: Id) -> bool:
    it = profile(fight, id)
    level = it.classes.get("rogue", 0) + it.classes.get("barbarian", 0) or it.hit_dice
    return _rogue_level(profile(fight, attacker)) < level + 4

"""The paladin's healing and aura."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.casting.stored_spells import SPELL_LIKE, STORED, Stored
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import turn_hostile
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, mine, profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal, heal
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.space.ground import ground, near
from tracker.rules.space.threat import distance
from tracker.srd.classes.gifts import (
    AS_NEEDED,
    arms_length,
    class_feature,
    conscious,
    level_in,
    like_spell,
    magical_feature,
    points_left,
    spend_points,
    touches,
    weekly,
)

_AURA = 10

LAY_ON_HANDS = magical_feature(
    "Lay on hands",
    "Heals by touch, or harms the undead, from a daily pool of its paladin level times its "
    "Charisma bonus. A guardinal’s pool is its own full hit points.",
)
AURA_OF_COURAGE = magical_feature(
    "Aura of courage",
    "While conscious it is immune to fear, and allies within 10 ft save against fear at +4.",
    flags=immune_to("fear"),
    needs=(conscious,),
)
DIVINE_HEALTH = class_feature(
    "Divine health", "Immune to every disease.", flags=immune_to("disease")
)
REMOVE_DISEASE = class_feature(
    "Paladin's remove disease",
    "Cures diseases by touch, once a week for every three levels past 3rd.",
)
DETECT_EVIL = class_feature("Detect evil", "The spell, at will.")
class_feature("Aura of good", "It shows plainly to detect good.", standing="no bearing")
gains("paladin", 1, DETECT_EVIL)
gains("paladin", 2, LAY_ON_HANDS)
gains("paladin", 3, AURA_OF_COURAGE, DIVINE_HEALTH)
gains("paladin", 6, REMOVE_DISEASE)


def _wanted(it: Profile) -> int:
    return max(it.max_hp - it.creature.hp, it.creature.nonlethal)


def _mend(pool: str, left: int, fight: Fight, use: Use) -> None:
    """A touch that misses spends nothing. Unless told, it spends all that it has on the undead."""
    it = profile(fight, use.targets[0])
    harms = it.type == "undead" and it.id != use.user
    points = int(use.choice) if use.choice != AS_NEEDED else left if harms else _wanted(it)
    points = min(points, left) if left else points
    if harms and touches(fight, use.user, it.id):
        spend_points(fight, use.user, pool, points)
        deal(fight, it.id, [Damage(points, ("positive",))], source=use.user)
    if harms:
        turn_hostile(fight, use.user)
    else:
        spend_points(fight, use.user, pool, points)
        heal(fight, it.id, points, "positive")


def _pointless(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.targets[0])
    if it.dead or (it.lifeless and it.type != "undead"):
        yield f"{it} is not alive."
    elif it.type != "undead" and not _wanted(it):
        yield f"{it} is unhurt."


def healing_pool(it: Profile, name: str, points: int, *, others: bool) -> Usable:
    """Hit points that it shares out over a day. `choice=` is how many."""
    left = points_left(it, name, points)
    return Usable(
        partial(_mend, name, left),
        name=name,
        per_day=points,
        spends=lambda use: 0,
        aimed="creature" if others else "self",
        feet=arms_length(it),
        choices=(AS_NEEDED, *map(str, range(1, (left or points) + 1))),
        usual=AS_NEEDED,
        hindrances=_pointless,
    )


@usable(LAY_ON_HANDS)
def _lay_on_hands(has: Has, it: Profile) -> Iterator[Usable]:
    level = it.classes.get("paladin", 0)
    points = has.amount or (level * it.modifier("cha") if level else it.at_rest.max_hp)
    if points > 0:
        yield healing_pool(it, "lay on hands", points, others=True)


@usable(REMOVE_DISEASE)
def _remove_disease(has: Has, it: Profile) -> Usable:

    level, name = level_in(it, "paladin"), "remove disease"
    dc = difficulty(13 + it.modifier("cha"))
    cure = like_spell(name, level // 2, dc, name=name, aimed="creature", provokes=True)
    return weekly(cure, max(1, level // 3 - 1))


@SAVE_MODIFIERS.add
def _courage(fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    it = profile(fight, id)
    if "fear" not in peril.kinds or not it.creature.at:
        return
    for other in near(fight, it.space, _AURA // FEET_PER_SQUARE):
        if (
            other.having(AURA_OF_COURAGE)
            and allied(fight, it.creature, other.creature)
            and distance(it, other) <= _AURA
            and ground(fight).line_of_effect(other.space, it.space)
        ):
            yield Modifier(4, "aura of courage", "morale")


@DETECT_EVIL.on(STORED, mine)
def _sense_evil(has: Has, it: Profile) -> list[Stored]:
    return [Stored("detect evil", SPELL_LIKE, SPELL_LIKE, caster_level=level_in(it, "paladin"))]

"""A class's spell slots for the day: how many it has, and which one a spell takes."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.sheet import Ability, ability_modifier
from tracker.rules.casting.casters import (
    caster_record,
    casting_score,
    class_of,
    highest_level,
    is_main_class,
    slots_left,
    tradition,
)
from tracker.rules.casting.class_lists import table_slots
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.creature.profile import Profile, of_the_build

SPECIALTY = "specialty"
"""The stat of a specialist wizard, beside one such as `specialty evoc` for its school."""


class Slot(Struct, frozen=True):
    """A caster's slots of one level and kind."""

    level: int
    have: int
    left: int
    counted_as: str = ""
    """Empty for those that the GM typed."""
    domain: bool = False
    """It is kept for a cleric's domains, or for a specialist's school."""


def is_specialist(it: Profile) -> bool:
    return class_of(it) == "wizard" and bool(it.total(SPECIALTY))


def doubled_slots(level: int) -> str:
    """The flag of an arcane caster that has twice its class's slots of one level."""
    return f"doubled slots {level}"


def bonus_slots(score: int, level: int) -> int:
    return max(0, (ability_modifier(score) - level) // 4 + 1) if level else 0


@of_the_build
def _without_boosts(it: Profile, ability: Ability) -> Profile | None:
    """None where no effect raises that score."""
    kept = [
        effect
        for effect in it.effects
        if not any(each.stat == ability and each.value > 0 for each in effect.modifiers)
    ]
    return None if len(kept) == len(it.effects) else it.supposing(effects=kept)


def _lasting_score(it: Profile) -> int:
    """A spell that raises the casting ability gives no more slots."""
    ability = tradition(it).ability
    plain = _without_boosts(it, ability) or it
    return (plain.score(ability) or 0) if it.score_given(ability) else casting_score(it)


def has_typed_slots(fight: Fight, it: Profile) -> bool:
    return is_main_class(it) and bool(caster_record(fight, it.id).slots)


def slots_of(fight: Fight, it: Profile) -> list[Slot]:
    """Lowest first: as typed, else as printed, else from its class, ability and domains."""
    if has_typed_slots(fight, it):
        caster = caster_record(fight, it.id)
        pairs = enumerate(zip(caster.slots, slots_left(caster), strict=True))
        return [Slot(level, have, left) for level, (have, left) in pairs if have]
    name, found = class_of(it), list[Slot]()

    def add(level: int, have: int, *, domain: bool = False) -> None:
        counted_as = f"{name} {'domain ' * domain}slot {level}"
        left = max(0, have - it.creature.used.count(counted_as))
        found.extend([Slot(level, have, left, counted_as, domain)] if have else [])

    if is_main_class(it) and it.spells_per_day:
        for level, have in enumerate(it.spells_per_day):
            add(level, have)
    elif it.caster_level:
        score, highest = _lasting_score(it), highest_level(it)
        for level, have in table_slots(name, it.caster_level).items():
            if level <= highest:
                add(
                    level,
                    int(is_specialist(it) or (tradition(it).domains and level > 0)),
                    domain=True,
                )
                have *= 1 + (tradition(it).arcane and doubled_slots(level) in it.flags)
                add(level, have + bonus_slots(score, level))
    return found


def free_slot(slots: list[Slot], level: int, *, domain: bool) -> Slot | None:
    """The lowest left that holds a spell. Only a `domain` spell can take a domain slot."""
    fitting = (each for each in slots if each.left and each.level >= level)
    return next((each for each in fitting if domain or not each.domain), None)


def spend_slot(fight: Fight, it: Profile, slot: Slot) -> None:
    if slot.counted_as:
        count_use(fight, it.id, slot.counted_as)
        return
    caster = caster_record(fight, it.id)
    pairs = enumerate(zip(caster.slots, slots_left(caster), strict=True))
    used = tuple(have - left + (level == slot.level) for level, (have, left) in pairs)
    fight.put(replace(caster, used=used))


def slots_worded(slots: list[Slot]) -> str:
    """`4 5+1 0+1`: those left at each level from 0, with a domain slot after the plus."""
    levels = range(max((each.level for each in slots), default=-1) + 1)
    usual = {each.level: each.left for each in slots if not each.domain}
    extra = {each.level: f"+{each.left}" for each in slots if each.domain}
    return " ".join(f"{usual.get(level, 0)}{extra.get(level, '')}" for level in levels)

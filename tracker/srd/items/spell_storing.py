"""A weapon that holds a spell until it strikes."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.spell import Aim, Origin
from tracker.rules.casting.item_spells import item_dc, made_at, shipped_spell
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.supplies import consume
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost, turn_of

STORING = Property(
    "spell storing", "Casts its wielder’s “stored spell” on a foe that it hits.", wielded=True
)
SPELL = Item(
    "stored spell",
    "The spell in a spell storing weapon. Using it after a hit is a free action.",
    offered=("stored spell (hold person)",),
)


@SPELL.on(LEFT_TO_GM, mine)
def _of_no_known_spell(has: Has, it: Profile) -> list[str]:
    return [] if any(map(shipped_spell, read_entry(has.printed).notes)) else [has.printed]


@usable(SPELL, Cost.FREE)
def _release(has: Has, it: Profile) -> Iterator[Usable]:
    entry, weapon = read_entry(has.printed), it.having(STORING)
    spell = next(filter(None, map(shipped_spell, entry.notes)), None)
    if not (spell and weapon):
        return

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if (weapon.printed, use.targets[0]) not in turn_of(fight, it.id).hits[-1:]:
            yield f"{it}’s {weapon.printed} has not just hit {fight.creature(use.targets[0])}."

    def release(fight: Fight, use: Use) -> None:
        consume(fight, it.id, has.printed)
        level, least = made_at(spell)
        power, dc = entry.caster_level or least, difficulty(item_dc(level))
        checks = stack("Penetration", [Modifier(power, "caster level")])
        origin = Origin(replace(spell, attack=""), it.id, level, power, (), dc, checks)
        resolve(fight, origin, Aim(use.targets))

    name = f"stored {spell.name}"
    yield Usable(release, name=name, stock=1, aimed="creature", hindrances=hindrances)

"""A weapon that holds a spell until it strikes."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.spell import Aim
from tracker.rules.casting.item_spells import made_at, shipped_spell
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.creature.supplies import consume
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.srd.items.kit import just_hit, release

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

    def let_go(fight: Fight, use: Use) -> None:
        consume(fight, it.id, has.printed)
        level = entry.caster_level or made_at(spell)[1]
        release(fight, it.id, spell.name, level, Aim(use.targets), attack="")

    hindrances = partial(just_hit, weapon.printed)
    name = f"stored {spell.name}"
    yield Usable(let_go, name=name, stock=1, aimed="creature", hindrances=hindrances)

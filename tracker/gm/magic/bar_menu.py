"""Spells and templates on the action bar."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.wording import briefly, capital
from tracker.gm.fight.powers_menu import AIM_AREA
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BAR, BarEntry, Place
from tracker.gm.magic.magic_menu import cast_a_spell
from tracker.model.record import Id
from tracker.rules.casting.cast import Abandon
from tracker.rules.casting.concentration import casting_of
from tracker.rules.casting.slots import casts_anything
from tracker.rules.casting.stored_spells import stored_spells
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.profile import Profile
from tracker.rules.turns.economy import Cost, unaffordable

_WAND = "mdi6.auto-fix"
_NAMED_SPELLS = 3


def _only_from_items(it: Profile) -> bool:
    held = stored_spells(it)
    return bool(held) and all(each.in_item for each in held)


@BAR.add
def _spells(desk: Desk, it: Profile) -> Iterator[BarEntry]:
    casting, cast = casting_of(desk.fight, it.id), partial(cast_a_spell, desk, it.id)
    if casting and not casting.left:
        yield BarEntry(
            f"Aim {casting.recipe.spell}", _WAND, Place.URGENT, cast, key="V", ink="primary"
        )
    elif casting:
        hint = f"{capital(casting.recipe.spell.name)} has {briefly(casting.left)} to go."
        abandon = partial(desk.act, Abandon(actor=it.id))
        yield BarEntry(
            "Abandon the spell", "mdi6.close", Place.SPELLS, abandon, hint=hint, ink="magic"
        )
    elif it.caster_level or (casts_anything(it) and not _only_from_items(it)):
        from tracker.gm.magic.own_spells import first_spells

        reason = unaffordable(desk.fight, it, Cost.STANDARD)
        hint = "Choose a spell, and aim it on the map."
        yield BarEntry(
            "Cast", _WAND, Place.SPELLS, cast, key="V", hint=hint, reason=reason, ink="magic"
        )
        for each in () if reason else first_spells(desk, it, _NAMED_SPELLS):
            yield BarEntry(each.name, _WAND, Place.SPELLS, each.take, note=each.detail, spare=True)


@AIM_AREA.add
def _aim(desk: Desk, id: Id, power: Usable, choice: str) -> None:
    from tracker.gm.magic.powers import PowerAim

    assert power.template
    desk.take_up(PowerAim(desk, id, power.name, power.template, choice))

"""Spells that lie in wait. Each has a trap, so it is found, disabled and sprung as traps are."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.grid.squares import Space, Square
from tracker.model.battlefield import Trap
from tracker.model.creature import PARTY
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.templates import within
from tracker.rules.casting.zone_steps import Zone, amend
from tracker.rules.casting.zones import end_zone, impact_of_zone, squares_of, zone_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.traps import SPRUNG, spring
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.impact import Impact

ONLY_WITH = (SpellArea,)

MAGIC_TRAP_DC = 25
"""Its spell's level is added."""


class Glyph(Zone, kw_only=True):
    """It waits on a square until one who is not of its caster's side steps there."""

    goes_off: Callable[[Impact, SpellArea, Sequence[Id]], object]
    """Given those who have set it off. The zone then ends, unless it `stays`."""
    stays: bool = False
    by_sight: Callable[[Origin], bool] | None = None
    """Whether anyone in its area who can see it sets it off."""
    dc: int = 0
    """To find and disable it, if that is not the usual."""

    def once(self, impact: Impact) -> None:
        fight, caster, point = impact.fight, impact.caster, impact.aim.point
        if not (caster and (point := point or caster.space.corner)):
            return
        land, side = ground(fight), caster.creature.side
        square = Square(min(int(point[0]), land.width - 1), min(int(point[1]), land.height - 1))
        dc = self.dc or MAGIC_TRAP_DC + impact.origin.level
        trap = Trap(
            name=impact.origin.spell.name,
            squares=(square,),
            search=dc,
            disable=dc,
            spares=side,
            veiled=side != PARTY,
            known="armed" if side == PARTY else None,
        )
        area = self.leave(
            impact,
            squares=tuple(sorted(impact.squares)) or (square,),
            centre=square,
            trap=fight.add(trap).id,
            ends=None,
            strikes=None,
            hidden=side != PARTY,
        )
        _look_out(fight, area, within(fight, area.squares))

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It does nothing until it is set off."""


def _look_out(fight: Fight, area: SpellArea, creatures: list[Profile]) -> bool:
    zone, trap = zone_of(area), fight.get(Trap, area.trap)
    if not (trap and isinstance(zone, Glyph) and zone.by_sight and zone.by_sight(area.origin)):
        return False
    for it in creatures:
        near = not squares_of(fight, area).isdisjoint(it.space.squares())
        looking = near and it.creature.side != trap.spares and not it.is_("blinded")
        if looking and ground(fight).line_of_sight(it.space, Space(*trap.squares[0])):
            spring(fight, trap, [it.id])
            return True
    return False


@ENTERED.during(Arriving.SYMBOLS)
def _catch_sight(fight: Fight, id: Id) -> bool:
    waiting = [area for area in fight.all(SpellArea) if area.trap]
    sprung = [_look_out(fight, area, [profile(fight, id)]) for area in waiting]
    return any(sprung)


@SPRUNG.add
def _go_off(fight: Fight, trap: Trap, victims: Sequence[Id]) -> None:
    for area in [each for each in fight.all(SpellArea) if each.trap == trap.id]:
        if isinstance(zone := zone_of(area), Glyph):
            fight.remove(trap.id)
            seen = any(fight.in_sight(fight.creature(id)) for id in victims)
            area = amend(fight, area, trap="", hidden=area.hidden and not seen)
            zone.goes_off(replace(impact_of_zone(fight, area), rounds=None), area, victims)
            if not zone.stays:
                end_zone(fight, area)


@SETTLE.during(Settling.TRAPS)
def _disarmed(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A spell goes with its trap, when that is disabled or taken off the map."""
    for id, (before, after) in list(changes.items()):
        if isinstance(before, Trap) and not (isinstance(after, Trap) and after.state == "armed"):
            for area in [each for each in fight.all(SpellArea) if each.trap == id]:
                end_zone(fight, area)

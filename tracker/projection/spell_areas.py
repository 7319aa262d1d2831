"""Spells that last on the map. Players are told the name only of their own."""

from typing import get_args

from msgspec.structs import replace

from tracker.display import scene
from tracker.display.emblems import zone_look
from tracker.engine.fight import Fight
from tracker.grid.segments import sections
from tracker.model.encounter import Board
from tracker.model.zone import SpellArea
from tracker.projection.scenery import Drawn, draws
from tracker.rules.casting.zone_light import Shines
from tracker.rules.casting.zones import zone_of


def look_of(area: SpellArea) -> scene.ZoneLook:
    """The one that its entry names, or else one that its name or damage suggests."""
    zone, spell = zone_of(area), area.origin.spell
    looks: tuple[scene.ZoneLook, ...] = get_args(scene.ZoneLook)
    named = (look for look in looks if look == zone.look)
    return next(named, None) or zone_look(spell.name, f"{zone.hides} {spell.damage}")


@draws(SpellArea)
def _area(fight: Fight, area: SpellArea, players: bool) -> Drawn:
    name = area.origin.spell.name
    if not area.squares or (players and area.hidden) or isinstance(zone_of(area), Shines):
        return None
    if area.trap and len(area.squares) == 1:
        return None  # Its trap shows it.
    look = look_of(area)
    if area.hidden:
        drawn = scene.Area(area.squares, f"{name} (hidden)", "muted", look)
    else:
        drawn = scene.Area(area.squares, name if area.named or not players else "", look=look)
    if not area.wall:
        return drawn
    # An illusory wall looks like a real one. It is drawn in pieces, of which fog can leave some.
    kind = area.blocks or ("wall" if look == "stone" else "low")
    wall = [scene.Wall(ends, kind, look) for ends in sections(area.wall)]
    # The name stands below the wall, clear of its drawing, or above it at the map's edge.
    xs, ys = zip(*area.wall, strict=True)
    y = max(ys) + 0.6 if max(ys) < fight.one(Board).height else max(0.4, min(ys) - 0.6)
    at = (min(xs) + max(xs)) / 2, y
    label = [scene.Label(at, drawn.name, area.hidden)] if drawn.name else []
    fills_squares = kind == "low" and not zone_of(area).footing
    return [*wall, *[replace(drawn, name="")] * fills_squares, *label]

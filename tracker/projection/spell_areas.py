"""Spells that last on the map. Players are told the name only of their own."""

from tracker.display import scene
from tracker.engine.fight import Fight
from tracker.model.zone import SpellArea
from tracker.projection.scenery import draws


@draws(SpellArea)
def _area(fight: Fight, area: SpellArea, players: bool) -> scene.Item | None:
    name = area.origin.spell.name
    if not area.squares or (players and area.hidden):
        return None
    if players:
        return scene.Area(area.squares, name if area.named else "")
    if area.hidden:
        return scene.Area(area.squares, f"{name} (hidden)", "muted")
    return scene.Area(area.squares, name)

"""The shading of where a creature can go, the squares that are threatened, and its flanks."""

from tracker.display.overlays import Overlay, Shade
from tracker.engine.fight import Fight
from tracker.engine.table import until_changed
from tracker.model.record import Id
from tracker.rules.movement.prospects import Prospects, Shading


def shades(shading: Shading) -> dict[str, Overlay | None]:
    found = (
        Shade(shading.double, "double"),
        Shade(shading.move, "move"),
        Shade(shading.threat, "threat"),
        Shade(shading.flank, "flank"),
    )
    return {shade.kind: shade if shade.squares else None for shade in found}


@until_changed
def shading_of(fight: Fight, id: Id) -> dict[str, Overlay | None]:
    """Worked out once for both screens."""
    return shades(Prospects(fight, id).shading())

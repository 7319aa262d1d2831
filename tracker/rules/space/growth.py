"""A creature that grows takes up the room that there is."""

from itertools import product

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import ground, occupant


@SETTLE.during(Settling.ROOM)
def _make_room(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """It keeps its old square, and spreads whichever way is on the map and free."""
    effects = (each for pair in changes.values() for each in pair if isinstance(each, Effect))
    resized = (e.on for e in effects if e.form or any(each.stat == "size" for each in e.modifiers))
    for id in filter(fight.exists, dict.fromkeys(resized)):
        it, land = profile(fight, id), ground(fight)
        if it.creature.at is None:
            continue
        x, y, side = it.space
        corners = (Square(x - dx, y - dy) for dx, dy in product(range(side), repeat=2))
        spaces = [space for at in corners if land.contains(space := it.space.moved_to(at))]
        if spaces:
            best = min(
                spaces, key=lambda s: (bool(occupant(fight, it, s.corner)), land.squeezes(s))
            )
            fight.update(id, at=best.corner)

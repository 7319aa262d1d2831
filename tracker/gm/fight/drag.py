"""A token on its way: the route or placing that is shown, and the action that dropping it is."""

from msgspec.structs import replace

from tracker.canvas.keys import key_name
from tracker.display.overlays import Ghost, Overlay, Rings
from tracker.editing.roster import Place, Shift
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.gm.fight.previews import ROUTE, Prospects
from tracker.grid.paths import Route
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.projection.tokens import token
from tracker.rules.creature.profile import profile
from tracker.rules.movement.moves import Crawl, Move, Step


class Drag:
    """The current creature moves by the rules. Any other token, or a group, is just placed."""

    def __init__(
        self, fight: Fight, id: Id, grabbed: Square, group: list[Id], prospects: Prospects | None
    ) -> None:
        self.fight, self.it = fight, profile(fight, id)
        self.group, self._prospects = group, prospects
        self._offset = grabbed.x - self.it.space.x, grabbed.y - self.it.space.y
        self.to = self.it.space.corner
        self.safest = self.placing = self.put_off = False
        self._waypoints: list[Square] = []
        self._fixed: Route | None = None
        self._route: Route | None = None

    @property
    def by_the_rules(self) -> bool:
        return self._prospects is not None and not self.placing

    def aim(self, square: Square) -> None:
        """Any of a big token's squares can be the one that is held."""
        self.to = Square(square.x - self._offset[0], square.y - self._offset[1])

    def add_waypoint(self) -> None:
        if self._route:
            self._fixed = self._route
            self._waypoints.append(self.to)

    def preview(self, *, passing: bool = False) -> tuple[dict[str, Overlay | None], str]:
        """While the pointer is only `passing`, a route far beyond the turn's reach is `put_off`."""
        it, fight = self.it, self.fight
        if self._prospects is None or self.placing:
            dx, dy = self.to.x - it.space.x, self.to.y - it.space.y
            spaces = (profile(fight, id).space for id in self.group if id != it.id)
            landing = Rings(tuple((x + dx, y + dy, side) for x, y, side in spaces))
            text = f"Place at {self.to}: no action, and it provokes nothing."
            return self._ghost() | {"landing": landing}, text
        self.put_off = passing and self._prospects.is_far_beyond(self.to)
        if self.put_off:
            self._route = None
            return self._ghost(), "Too far"
        try:
            self._route = self._prospects.route(self.to, self._fixed, safest=self.safest)
        except Refused as refusal:
            self._route = None
            return self._ghost(), str(refusal)
        if self._route and self._route.squares:
            line, text = self._prospects.drawn(self._route, self._waypoints)
            shown: dict[str, Overlay | None] = {ROUTE: line}
        else:
            shown, text = self._ghost(), "" if self._route else f"No way to {self.to}"
        other = "shortest" if self.safest else "safest"
        keys = key_name(f"S: {other} route · Space: waypoint · Ctrl: just place it")
        return shown, "\n".join(filter(None, [text, keys]))

    def _ghost(self) -> dict[str, Overlay | None]:
        piece = token(self.fight, self.it, players=False, current=False)
        return {"ghost": Ghost(replace(piece, square=self.to))}

    def action(self) -> Action | None:
        it, route = self.it, self._route
        if self.to == it.space.corner and not self._fixed:
            return None
        if len(self.group) > 1:
            columns, rows = self.to.x - it.space.x, self.to.y - it.space.y
            return Shift(actors=tuple(self.group), columns=columns, rows=rows)
        if self._prospects is None or self.placing:
            return Place(actor=it.id, square=self.to)
        squares = route.squares if route else (*self._waypoints, self.to)
        if self._prospects.is_step(squares) or (
            len(squares) == 1 and not self._prospects.moves and not it.is_("prone")
        ):
            return Step(actor=it.id, square=self.to)
        if len(squares) == 1 and it.is_("prone"):
            return Crawl(actor=it.id, square=self.to)
        return Move(actor=it.id, squares=squares)

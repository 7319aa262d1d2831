"""What the tools that lay a template share: snapping, and showing who is caught."""

from PySide6.QtCore import Qt

from tracker.canvas.tool import Pointer
from tracker.display.overlays import Rings, Shade, Sketch
from tracker.display.scene import Point, Tone
from tracker.display.view import Plan
from tracker.engine.wording import first_few
from tracker.gm.kit.tools import MapTool
from tracker.gm.sharing.sharing import Sharing
from tracker.model.creature import PARTY
from tracker.projection.plans import aim_plan
from tracker.rules.casting.templates import Laid, Template
from tracker.rules.creature.profile import Profile

_NAMED = 8
_TONES: dict[bool, Tone] = {True: "gold", False: "danger"}


def snapped(pointer: Pointer, template: Template) -> Point:
    """A burst goes on a corner. A cone or a line points at a corner or the middle of a square."""
    (x, y), corner = pointer.point, pointer.corner
    if template.pointed and max(abs(x - corner.x), abs(y - corner.y)) > 0.2:
        return pointer.square.x + 0.5, pointer.square.y + 0.5
    return float(corner.x), float(corner.y)


def names_of(caught: list[Profile]) -> str:
    return first_few(list(dict.fromkeys(it.name for it in caught)), _NAMED) or "nobody"


class Laying(MapTool):
    cursor = Qt.CursorShape.CrossCursor
    figures: tuple[str, ...] = ()
    """The name and then the numbers of what is aimed, which players see if it is a hero's."""

    def preview(self, laid: Laid | None, caught: list[Profile], *, objected: bool = False) -> None:
        """The party is ringed in another colour, so that a friend in the blast stands out."""
        self.show("template", Shade(laid.squares, "template") if laid else None)
        origin = Sketch((laid.origin,), "danger" if objected else "magic") if laid else None
        self.show("origin", origin)
        for party, tone in _TONES.items():
            spaces = tuple(it.space for it in caught if (it.creature.side == PARTY) == party)
            self.show(f"caught {tone}", Rings(spaces, "muted" if objected else tone))
        self.desk.part(Sharing).show_plan(
            lambda fight: aim_plan(fight, self.actor, self.figures, laid, caught)
        )

    def deactivate(self) -> None:
        super().deactivate()
        self.desk.part(Sharing).show_plan(lambda fight: Plan())

    def leave(self) -> None:
        if not self.keyboard:
            self.preview(None, [])

    def confirm(self, pointer: Pointer) -> None:
        self.release(pointer)

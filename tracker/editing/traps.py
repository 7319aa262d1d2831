"""The GM lays traps and changes them."""

from itertools import product
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from tracker.editing.walls import MapEdit
from tracker.engine.action import Rectangle, Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.battlefield import Trap, TrapState, traps_at
from tracker.model.dice import Dice
from tracker.model.weapon import Save
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.naming import clean_name
from tracker.rules.movement.traps import (
    READY_MADE,
    figures,
    in_view,
    name_of,
    set_state,
    spring,
    standing_on,
    trap_on,
)
from tracker.rules.space.ground import check_squares
from tracker.srd.sample_traps import sample_traps

MOST_SQUARES = 100


def squares_for_trap(fight: Fight, block: Rectangle) -> tuple[Square, ...]:
    check_squares(fight, block)
    xs, ys = (range(min(each), max(each) + 1) for each in zip(*block, strict=True))
    if len(xs) * len(ys) > MOST_SQUARES:
        raise Refused(f"A trap covers at most {MOST_SQUARES} squares.")
    return tuple(Square(x, y) for y, x in product(ys, xs))


class PutTrap(MapEdit, frozen=True, kw_only=True):
    """Lay a trap with all its figures, in place of any on its squares."""

    verb = "put trap"
    title = "Lay trap"
    typed = False

    trap: Trap

    def perform(self, fight: Fight) -> None:
        trap = self.trap
        for square in trap.squares:
            for old in fight.filed(Trap, traps_at(square)):
                fight.remove(old.id)
        fight.add(trap)
        fight.log("Trap at {}: {}, {}.", trap.squares[0], trap.name, figures(trap), secret=True)


class LayTrap(MapEdit, frozen=True, kw_only=True):
    """Lay a hidden trap, such as `trap pit F7` or `trap custom B2:C3 attack=12 damage=2d6`.

    It stops the move of whoever comes on to it, and makes its attack or calls for its save. Keys
    replace the figures of the kind; `spares` names a side that can pass. It replaces a trap there.
    The SRD's traps go by name, with the rating where several share one: `trap "pit trap 3" F7`.
    """

    verb = "trap"
    title = "Lay trap"

    kind: Annotated[str, Suggest(lambda *_: [*READY_MADE, *sample_traps()], closed=True)]
    squares: Rectangle
    attack: int | None = None
    damage: Dice | None = None
    type: str | None = None
    save: Save | None = None
    dc: int | None = None
    half: Literal["yes", "no"] | None = None
    condition: Annotated[str | None, Suggest(lambda *_: ["none", *CONDITIONS], closed=True)] = None
    search: int | None = None
    disable: int | None = None
    reset: Literal["manual", "automatic"] | None = None
    spares: str | None = None
    name: str | None = None
    found: bool = False

    def perform(self, fight: Fight) -> None:
        given = {
            "attack": self.attack,
            "damage": self.damage,
            "save": self.save,
            "dc": self.dc,
            "search": self.search,
            "disable": self.disable,
            "traits": None if self.type is None else tuple(self.type.lower().split()),
            "half": self.half and self.half == "yes",
            "condition": "" if self.condition == "none" else self.condition,
            "automatic": self.reset and self.reset == "automatic",
            "spares": self.spares and self.spares.lower(),
            "name": None if self.name is None else clean_name(self.name),
            "known": "armed" if self.found else None,
            "squares": squares_for_trap(fight, self.squares),
        }
        kind = READY_MADE.get(self.kind) or sample_traps()[self.kind].trap
        trap = replace(kind, **{k: v for k, v in given.items() if v is not None})
        PutTrap(trap=trap).perform(fight)


class TrapEdit(MapEdit, frozen=True, kw_only=True):
    square: Square

    def perform(self, fight: Fight) -> None:
        trap = trap_on(fight, self.square)
        if trap is None:
            raise Refused(f"There is no trap at {self.square}.")
        self.change(fight, trap)

    def change(self, fight: Fight, trap: Trap) -> None:
        raise NotImplementedError


class RevealTrap(TrapEdit, frozen=True, kw_only=True):
    """Show a trap to the players, as when what they describe would find it."""

    verb = "trap reveal"
    title = "Reveal trap"

    def change(self, fight: Fight, trap: Trap) -> None:
        set_state(fight, trap, trap.state, witnessed=True)
        secret = not in_view(fight, trap)
        fight.log("A trap is found at {}: {}.", self.square, name_of(trap), secret=secret)


class HideTrap(TrapEdit, frozen=True, kw_only=True):
    """Take a trap off the players' map."""

    verb = "trap hide"
    title = "Hide trap"

    def change(self, fight: Fight, trap: Trap) -> None:
        fight.put(replace(trap, known=None))


class ResetTrap(TrapEdit, frozen=True, kw_only=True):
    """Arm a trap again."""

    verb = "trap reset"
    title = "Reset trap"
    state: ClassVar[TrapState] = "armed"

    def change(self, fight: Fight, trap: Trap) -> None:
        witnessed = bool(trap.known) and in_view(fight, trap)
        set_state(fight, trap, self.state, witnessed=witnessed)
        fight.log("The trap at {} is {}.", self.square, self.state, secret=not witnessed)


class DisarmTrap(ResetTrap, frozen=True, kw_only=True):
    """Put a trap out of action, with no check."""

    verb = "trap disable"
    title = "Disable trap"
    state = "disabled"


class RemoveTrap(TrapEdit, frozen=True, kw_only=True):
    """Take a trap off the map."""

    verb = "trap remove"
    title = "Remove trap"

    def change(self, fight: Fight, trap: Trap) -> None:
        fight.remove(trap.id)


class SpringTrap(TrapEdit, frozen=True, kw_only=True):
    """Set a trap off now, on whoever stands on it."""

    verb = "trap spring"
    title = "Spring trap"

    def change(self, fight: Fight, trap: Trap) -> None:
        spring(fight, trap, standing_on(fight, trap))

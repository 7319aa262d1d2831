"""Sprint: half a run, as a move action."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.rules.creature.profile import profile
from tracker.rules.movement.running import reasons_not_to_run, run_along, run_multiple
from tracker.rules.turns.economy import Cost, Deed


class Sprint(Deed, frozen=True, kw_only=True):
    """Twice your speed in a straight line. A second sprint must continue the line.

    Without the Run feat you lose your Dexterity bonus to AC until your next turn. It is barred
    wherever running is, and to anyone who can run only three times their speed.
    """

    verb = "sprint"
    title = "Sprint"
    menu = "Move"
    cost = Cost.MOVE
    travels = True

    squares: tuple[Square, ...]

    def hindrances(self, fight: Fight) -> Iterator[str]:
        sprinter = profile(fight, self.actor)
        if run_multiple(sprinter) <= 3:
            yield f"{sprinter} wears heavy armor, so cannot sprint."
        yield from reasons_not_to_run(fight, sprinter, self.squares, 2 * sprinter.speed)

    def carry_out(self, fight: Fight) -> None:
        run_along(fight, profile(fight, self.actor), self.squares, "sprints")

"""Flying up and down."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.paths import Route
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model import limits
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.maneuverability import feet_to_climb, feet_to_turn, keep_heading
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import Walk, provoke_once, reasons_to_stay, walk_along
from tracker.rules.space.ground import on_the_map
from tracker.rules.turns.economy import Cost, Deed, actions_left, pay, spend, turn_of


def _heights(fight: Fight, inputs: Mapping[str, Any]) -> list[int]:
    now = fight.creature(inputs["actor"]).height
    near = {max(0, now + change) for change in (-now, -30, -10, -5, 5, 10, 15, 30)}
    return sorted(near - {now})


class Fly(Deed, frozen=True, kw_only=True):
    """Fly to a height in feet, and on through any squares named, in one move action or two.

    Diving costs half. Climbing costs double, except with perfect maneuverability, and an average
    or worse flier also circles to gain height, and pays to turn about. Height counts in reach and
    range, and a helpless flier falls. To put a creature on a ledge, set its `height` instead.
    """

    verb = "fly"
    title = "Fly to a height"
    menu = "Move"
    cost = Cost.MOVE
    travels = True

    height: Annotated[int, Suggest(_heights, "{} ft")]
    squares: tuple[Square, ...] = ()

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool((it := profile(fight, actor)).fly_speed or it.creature.height)

    def _at(self, fight: Fight, height: int) -> Profile:
        it = profile(fight, self.actor)
        return it.supposing(creature=replace(it.creature, height=height))

    def _plan(self, fight: Fight) -> tuple[Route, int, int]:
        """The level part, which is flown at the greater height, the whole cost, and the speed."""
        if not 0 <= self.height <= limits.SPEED_FEET or self.height % FEET_PER_SQUARE:
            raise Refused(f"A height is 0 to {limits.SPEED_FEET:,} feet, in steps of 5.")
        now = fight.creature(self.actor).height
        aloft = self._at(fight, max(now, self.height))
        on_the_map(fight, aloft, self.squares)
        route = Going(fight, aloft).through(self.squares)
        if route is None:
            raise Refused(f"{aloft} has no way to {self.squares[-1]}.")
        more = feet_to_climb(aloft, self.height - now, route.feet)
        more += feet_to_turn(fight, aloft, route.squares)
        return route, route.feet + more, max(0, aloft.speed_by(flying=bool(aloft.fly_speed)).total)

    def costs(self, fight: Fight) -> Cost:
        return Cost.FREE if turn_of(fight, self.actor).feet_free else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, (route, feet, speed) = profile(fight, self.actor), self._plan(fight)
        if not feet:
            raise Refused(f"{it} is at that height already.")
        if not it.fly_speed:
            yield f"{it} has no fly speed."
        yield from reasons_not_to_stride(fight, it)
        end = route.squares[-1:] or (it.space.corner,)
        yield from reasons_to_stay(fight, self._at(fight, self.height), end)
        most = turn_of(fight, it.id).feet_free or speed * max(1, actions_left(fight, it))
        if feet > most:
            yield f"That costs {feet} ft, and {it} can cover {most} ft."

    def carry_out(self, fight: Fight) -> None:
        it, (route, feet, speed) = profile(fight, self.actor), self._plan(fight)
        turn, more = turn_of(fight, it.id), feet - route.feet
        if feet > speed:
            pay(fight, it.id, Cost.MOVE)
        left = 0 if turn.feet_free else max(0, speed * (1 + (feet > speed)) - more)
        spend(fight, it.id, feet=turn.feet + more, feet_left=left, feet_free=0)
        keep_heading(fight, it, route.squares)
        if self.height > it.creature.height and not self._change_height(fight):
            return
        arrived = not route.squares or walk_along(fight, Walk(it.id, route.squares, "flies"))
        if arrived and self.height < fight.creature(it.id).height:
            self._change_height(fight)

    def _change_height(self, fight: Fight) -> bool:
        it = profile(fight, self.actor)
        if provoke_once(fight, it, "changes height", opportunists(fight, it)):
            return False
        where = f"flies to a height of {self.height} ft" if self.height else "lands"
        fight.log("{} {}.", fight.update(it.id, height=self.height), where, heading=True)
        return True

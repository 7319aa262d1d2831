"""Tumbling, dropping prone and the minimum move."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.armor import UNBURDENED
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.profile import halved, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.movement.moves import Travel, reasons_against_one_square
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.through_foes import Passing
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.land import underfoot
from tracker.rules.turns.economy import Cost, Deed, actions_left, pay

PAST, THROUGH = 15, 25


class _Tumbling(Struct):
    """One check for each foe, whether the route passes it or goes through it."""

    fight: Fight
    deed: "Tumble"
    through: set[Id]
    made: dict[Id, bool] = {}

    def check(self, foe: Id) -> bool:
        if foe not in self.made:
            dc = difficulty(
                THROUGH if foe in self.through else PAST,
                Modifier(2 * len(self.made), "each foe after the first"),
                Modifier(max(self.deed.surface, self._surface()), "surface"),
            )
            haste = Modifier(-10 * self.deed.fast, "at full speed")
            self.made[foe] = skill_check(self.fight, self.deed.actor, "tumble", dc, haste)
        return self.made[foe]

    def _surface(self) -> int:
        spots = underfoot(self.fight, profile(self.fight, self.deed.actor))
        return max((rule.tumble for spot in spots for rule in spot.rules), default=0)

    def gets_through(self, foe: Id) -> bool:
        if foe not in self.made and not self.check(foe):
            provoke(self.fight, self.deed.actor, "stumbles", [foe], movement=True)
        return self.made[foe]


class Tumble(Travel, frozen=True, kw_only=True):
    """Move at half speed, with a Tumble check for each foe instead of provoking it.

    Going past is DC 15 and going through its space DC 25, +2 for each foe after the first. Failure
    provokes, and stops you short of a foe's space. Make a foe's square a waypoint to go through.
    `fast` is full speed at −10; `surface=2` or `5` adds to the DC for unpainted bad footing.
    """

    verb = "tumble"
    title = "Tumble"
    cost = Cost.MOVE

    surface: int = 0
    fast: bool = False

    def _pace(self, fight: Fight) -> int:
        speed = profile(fight, self.actor).speed
        return speed if self.fast else halved(speed)

    def most(self, fight: Fight) -> int:
        return self._pace(fight) * max(1, actions_left(fight, profile(fight, self.actor)))

    def going(self, fight: Fight) -> Going:
        """Round foes where there is the movement for it, since that is the easier check."""
        around = super().going(fight)
        route = around.through(self.squares)
        return around if route and route.feet <= self.most(fight) else Passing(fight, around.mover)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        yield from super().hindrances(fight)
        if it.listed_skill("tumble") is None and not it.ranks("tumble"):
            yield f"{it} is not trained in Tumble."
        spaces = map(it.space.moved_to, (it.space.corner, *self.route(fight).squares))
        if any(spot.ground == "deep water" for at in spaces for spot in underfoot(fight, it, at)):
            yield "There is no tumbling in deep water."
        if it.armor in ("medium", "heavy") and UNBURDENED not in it.flags:
            yield f"{it}’s armor slows it, so it cannot tumble."

    def carry_out(self, fight: Fight) -> None:
        it, route = profile(fight, self.actor), self.route(fight)
        if route.feet > self._pace(fight):
            pay(fight, it.id, Cost.MOVE)
        passing = Passing(fight, it)
        entered = (each for at in route.squares for each in it.space.moved_to(at).squares())
        rolls = _Tumbling(fight, self, {foe for at in entered for foe in passing.foes_in(at)})
        walk = Walk(it.id, route.squares, "tumbles", evades=rolls.check)
        walk.may_pass = rolls.gets_through
        walk_along(fight, walk)
        # A foe that it has evaded has not had its opportunity, so a later move can still provoke.
        provoked = fight.creature(it.id).provoked
        kept = (foe for foe in provoked if foe in it.creature.provoked or not rolls.made.get(foe))
        fight.update(it.id, provoked=tuple(kept))


class DropProne(Deed, frozen=True, kw_only=True):
    """Drop to the ground. It does not provoke."""

    verb = "drop prone"
    title = "Drop prone"
    menu = "Move"
    cost = Cost.FREE

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if (it := profile(fight, self.actor)).is_("prone"):
            raise Refused(f"{it} is prone already.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        knock_down(fight, self.actor)


class MinimumMove(Deed, frozen=True, kw_only=True):
    """Move one square, however slow it is or hard the going. It provokes."""

    verb = "minimummove"
    title = "Minimum move"
    menu = "Move"
    cost = Cost.FULL_ROUND

    square: Square

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        yield from reasons_not_to_stride(fight, it)
        yield from reasons_against_one_square(fight, it, self.square)

    def carry_out(self, fight: Fight) -> None:
        squares = Going(fight, profile(fight, self.actor)).straight([self.square])
        walk_along(fight, Walk(self.actor, squares, "struggles"))

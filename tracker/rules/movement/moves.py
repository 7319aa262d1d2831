"""The ways of moving on a turn."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.paths import Route
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.effects import relieve
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.maneuverability import feet_to_turn, keep_heading
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import (
    reasons_not_to_run,
    reasons_not_to_stride,
    run_along,
    run_multiple,
)
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.carrying import STEERS
from tracker.rules.space.ground import on_the_map
from tracker.rules.turns.economy import Cost, Deed, actions_left, pay, restriction, spend, turn_of


def is_borne(it: Profile) -> bool:
    """Whether it goes where it likes on the actions of what carries it."""
    return bool(it.creature.carried_by) and STEERS in it.flags


class Travel(Deed, frozen=True, kw_only=True):
    """Movement through waypoints by the shortest route."""

    menu = "Move"
    travels = True

    squares: tuple[Square, ...]

    def going(self, fight: Fight) -> Going:
        return Going(fight, profile(fight, self.actor))

    def most(self, fight: Fight) -> int:
        """The feet that it can cover now."""
        raise NotImplementedError

    def route(self, fight: Fight) -> Route:
        """Where there is none, the straight line that the GM can force."""
        going = self.going(fight)
        if route := going.usual_way(self.squares):
            return route
        line = going.straight(self.squares)
        return Route(tuple(line), len(line) * FEET_PER_SQUARE, going.odd)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, going = profile(fight, self.actor), self.going(fight)
        on_the_map(fight, it, self.squares)
        yield from reasons_not_to_stride(fight, it)
        if other := going.occupant(self.squares[-1]):
            yield f"{other} is in the way at {self.squares[-1]}."
            return
        route = going.usual_way(self.squares)
        if route is None:
            yield f"{it} has no way to {self.squares[-1]}."
        elif not route.squares:
            yield f"{it} is there already."
        else:
            yield from reasons_to_stay(fight, it, route.squares)
            turning = feet_to_turn(fight, it, route.squares)
            if route.feet + turning > (most := self.most(fight)):
                wheel = f" and {turning} ft to turn" * bool(turning)
                yield f"That is {route.feet} ft{wheel}, and {it} can cover {most} ft."


class Move(Travel, frozen=True, kw_only=True):
    """Move up to its speed, or up to twice that for both of the turn's actions.

    Diagonals cost 5 and 10 feet by turns. Leaving a threatened square provokes. A prone creature
    crawls, one square at a time.
    """

    verb = "move"
    title = "Move"
    key = "M"
    cost = Cost.MOVE

    def costs(self, fight: Fight) -> Cost:
        paid = is_borne(profile(fight, self.actor)) or turn_of(fight, self.actor).feet_free
        return Cost.FREE if paid else self.cost

    def most(self, fight: Fight) -> int:
        it, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        if is_borne(it):
            steed = profile(fight, it.creature.carried_by)
            return max(0, full_or_restricted(fight, steed)[1] - turn.feet)
        return turn.feet_free or it.speed * max(1, actions_left(fight, it))

    def _crawl(self, fight: Fight) -> "Crawl | None":
        it = profile(fight, self.actor)
        near = len(self.squares) == 1 and _one_square_away(it, self.squares[0])
        return Crawl(actor=it.id, square=self.squares[0]) if near and it.is_("prone") else None

    def hindrances(self, fight: Fight) -> Iterator[str]:
        crawl = self._crawl(fight)
        return crawl.hindrances(fight) if crawl else super().hindrances(fight)

    def carry_out(self, fight: Fight) -> None:
        if crawl := self._crawl(fight):
            crawl.carry_out(fight)
            return
        it, route = profile(fight, self.actor), self.route(fight)
        speed, turning = it.speed, feet_to_turn(fight, it, route.squares)
        double = route.feet + turning > speed
        keep_heading(fight, it, route.squares)
        if self.costs(fight) is Cost.FREE:
            spend(fight, self.actor, feet_free=0)
        else:
            pay(fight, self.actor, Cost.MOVE if double else Cost.FREE)
            spend(fight, self.actor, feet_left=max(0, speed * (1 + double) - turning))
        walk_along(fight, Walk(self.actor, route.squares))


def full_or_restricted(fight: Fight, it: Profile) -> tuple[Cost, int]:
    """A withdrawal or a charge: twice the speed, or once for a creature with only one action."""
    return (Cost.STANDARD, it.speed) if restriction(fight, it) else (Cost.FULL_ROUND, 2 * it.speed)


class Withdraw(Travel, frozen=True, kw_only=True):
    """Move up to twice its speed. Leaving the first square provokes no foe that it can see."""

    verb = "withdraw"
    title = "Withdraw"
    cost = Cost.FULL_ROUND

    def costs(self, fight: Fight) -> Cost:
        it = profile(fight, self.actor)
        return Cost.FREE if is_borne(it) else full_or_restricted(fight, it)[0]

    def going(self, fight: Fight) -> Going:
        return Going(fight, profile(fight, self.actor), withdrawing=True)

    def most(self, fight: Fight) -> int:
        return full_or_restricted(fight, profile(fight, self.actor))[1]

    def hindrances(self, fight: Fight) -> Iterator[str]:
        yield from super().hindrances(fight)
        if (it := profile(fight, self.actor)).is_("blinded"):
            yield f"{it} is blinded, so cannot withdraw."

    def carry_out(self, fight: Fight) -> None:
        walk_along(
            fight, Walk(self.actor, self.route(fight).squares, "withdraws", withdrawing=True)
        )


def _one_square_away(it: Profile, square: Square) -> bool:
    x, y = it.space.corner
    return max(abs(square.x - x), abs(square.y - y)) == 1


def reasons_against_one_square(fight: Fight, it: Profile, square: Square) -> Iterator[str]:
    on_the_map(fight, it, [square])
    going = Going(fight, it)
    yield from reasons_to_stay(fight, it, [square])
    if not _one_square_away(it, square):
        yield f"{square} is not one square from {it}."
    elif not going.occupant(square) and going.along([square]) is None:
        yield f"A wall is in the way to {square}."


def reasons_not_to_step(fight: Fight, it: Profile, square: Square) -> Iterator[str]:
    turn, going = turn_of(fight, it.id), Going(fight, it)
    yield from reasons_against_one_square(fight, it, square)
    if turn.feet or turn.stepped:
        yield f"{it} has already moved this turn, so has no 5-foot step."
    if it.is_("prone") or it.speed <= FEET_PER_SQUARE:
        yield f"{it} is {'prone' if it.is_('prone') else 'too slow'}, so has no 5-foot step."
    beside = Space(*square).gap(Space(*it.space.corner)) in ((0, 1), (1, 0), (1, 1))
    step = going.step(it.space.corner, square, False) if beside else None
    if step and step[0] > FEET_PER_SQUARE:
        yield "There is no 5-foot step where movement is hampered."


class Step(Deed, frozen=True, kw_only=True):
    """One square, before, between or after its actions, in a turn with no other movement.

    It never provokes.
    """

    verb = "step"
    title = "5-foot step"
    menu = "Move"
    cost = Cost.FREE
    declaration = True

    square: Square

    def hindrances(self, fight: Fight) -> Iterator[str]:
        return reasons_not_to_step(fight, profile(fight, self.actor), self.square)

    def carry_out(self, fight: Fight) -> None:
        spend(fight, self.actor, stepped=True)
        squares = Going(fight, profile(fight, self.actor)).straight([self.square])
        walk_along(fight, Walk(self.actor, squares, "steps", provokes=False, counted=False))


class Crawl(Deed, frozen=True, kw_only=True):
    """Move 5 feet while prone. It provokes."""

    verb = "crawl"
    title = "Crawl"
    menu = "Move"
    cost = Cost.MOVE

    square: Square

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        yield from reasons_against_one_square(fight, it, self.square)
        if not it.is_("prone"):
            yield f"{it} is not prone."

    def carry_out(self, fight: Fight) -> None:
        squares = Going(fight, profile(fight, self.actor)).straight([self.square])
        walk_along(fight, Walk(self.actor, squares, "crawls"))


class RunAction(Deed, frozen=True, kw_only=True):
    """Four times its speed in a straight line: three in heavy armor, one more with the Run feat.

    Without that feat it loses its Dexterity bonus to AC until its next turn.
    """

    verb = "run"
    title = "Run"
    menu = "Move"
    cost = Cost.FULL_ROUND
    travels = True

    squares: tuple[Square, ...]

    def costs(self, fight: Fight) -> Cost:
        return Cost.FREE if is_borne(profile(fight, self.actor)) else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        runner = profile(fight, it.creature.carried_by) if is_borne(it) else it
        return reasons_not_to_run(fight, it, self.squares, it.speed * run_multiple(runner))

    def carry_out(self, fight: Fight) -> None:
        run_along(fight, profile(fight, self.actor), self.squares, "runs")


class Stand(Deed, frozen=True, kw_only=True):
    """Get up from prone. It provokes, and the creature is still prone for those attacks."""

    verb = "stand"
    title = "Stand up"
    menu = "Move"
    key = "U"
    cost = Cost.MOVE

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        if not any(map(it.is_, _LOW)):
            yield f"{it} is standing already."

    def carry_out(self, fight: Fight) -> None:
        prone = profile(fight, self.actor).is_("prone")
        if prone and provoke(fight, self.actor, "gets up").stopped:
            return
        for posture in _LOW:
            relieve(fight, self.actor, posture)
        fight.log("{} stands up.", fight.creature(self.actor))


_LOW = ("prone", "kneeling", "sitting")

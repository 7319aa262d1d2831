"""Drive Back: the foe gives ground, or faces the attack at +2."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Event, Reaction
from tracker.grid.reach import away_from
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import WeaponDeed
from tracker.rules.attacks.make_attack import provokes_and_stops
from tracker.rules.attacks.resolve import AttackOutcome, finish, strike
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import anchoring
from tracker.rules.movement.following import MayFollow
from tracker.rules.movement.moves import reasons_against_one_square, reasons_not_to_step
from tracker.rules.movement.routes import Going
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.turns.economy import Cost, actions_left, pay, spend, turn_of


class DrivenBack(Event):
    driver: Id
    defender: Id
    gave_way: tuple[int, int] | None = None


class GroundGiven(MayFollow):
    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} gives ground", fight.creature(self.defender))

    def can_follow(self, fight: Fight) -> bool:
        return _pursuit(fight, self) is not None

    def follow(self, fight: Fight) -> None:
        if not (pursuit := _pursuit(fight, self)):
            return
        square, cost, step = pursuit
        if step:
            spend(fight, self.driver, stepped=True)
        if cost:
            pay(fight, self.driver, cost)
            spend(fight, self.driver, feet_left=profile(fight, self.driver).speed)
        walk = Walk(self.driver, [square], "follows", not step, counted=not step)
        walk.spared_by = (self.defender,)
        walk_along(fight, walk)


class DriveBack(WeaponDeed, frozen=True, kw_only=True):
    """A melee attack that the foe can avoid by moving 5 feet straight away from you.

    If it stays, or has nowhere to go, you attack at +2. If it goes you may follow, paying with
    movement left over, a move action or your 5-foot step. Neither of you provokes the other.
    """

    verb = "driveback"
    title = "Drive Back"
    menu = "Maneuver"

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        if provokes_and_stops(fight, attack):
            return None
        before = fight.creature(self.target).at
        direction = fight.react(DrivenBack(self.actor, self.target)).gave_way
        if direction is None:
            attack.modifiers.append(Modifier(2, self.title, "circumstance", "attack"))
            return strike(fight, attack)
        finish(fight, attack)
        if fight.creature(self.target).at != before:
            fight.react(GroundGiven(self.actor, self.target, direction))
        return None


def _open_square(fight: Fight, mover: Profile, direction: tuple[int, int]) -> Square | None:
    square = Square(mover.space.x + direction[0], mover.space.y + direction[1])
    if mover.unable or not Going(fight, mover).ground.contains(mover.space.moved_to(square)):
        return None
    barred = (
        mover.is_("prone")
        or not mover.speed
        or any(reasons_against_one_square(fight, mover, square))
    )
    return None if barred else square


def _way_back(fight: Fight, event: DrivenBack) -> Square | None:
    if not fight.exists(event.defender) or not fight.exists(event.driver):
        return None
    mover, driver = profile(fight, event.defender), profile(fight, event.driver)
    squares = (_open_square(fight, mover, way) for way in away_from(driver.space, mover.space))
    return None if anchoring(fight, mover.id) else next(filter(None, squares), None)


class Retreat(Reaction[DrivenBack]):
    """Answer Drive Back by moving 5 feet directly away. It uses none of your own movement."""

    verb = "retreat"
    title = "Retreat"
    cost = "free"
    effect = "move 5 ft straight back"
    events = (DrivenBack,)
    foes = "offer"

    def offers(self, fight: Fight, event: DrivenBack) -> Iterator[Offer]:
        if not event.gave_way and _way_back(fight, event):
            yield Offer(event.defender, self.verb)

    def take(self, fight: Fight, event: DrivenBack, offer: Offer) -> None:
        here, square = profile(fight, event.defender).space, _way_back(fight, event)
        if square:
            event.gave_way = square.x - here.x, square.y - here.y
            spared = (event.driver,)
            walk_along(
                fight, Walk(offer.actor, [square], "gives ground", counted=False, spared_by=spared)
            )


def _pursuit(fight: Fight, event: GroundGiven) -> tuple[Square, Cost | None, bool] | None:
    """Where the driver would go, the action that it would spend, and whether it is its step."""
    if not fight.exists(event.driver):
        return None
    mover = profile(fight, event.driver)
    square = _open_square(fight, mover, event.direction)
    route = Going(fight, mover).along([square]) if square else None
    if not square or not route:
        return None
    if not any(reasons_not_to_step(fight, mover, square)):
        return square, None, True
    if any(reasons_not_to_stride(fight, mover)):
        return None
    if turn_of(fight, mover.id).feet_left >= route.feet:
        return square, None, False
    return (square, Cost.MOVE, False) if actions_left(fight, mover) else None

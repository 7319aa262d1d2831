"""Overrun: plough through a foe's space in the middle of a move."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.reaction import Event, Reaction
from tracker.errors import Refused
from tracker.grid.paths import Route
from tracker.grid.reach import away_from
from tracker.grid.squares import Square
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import (
    improved,
    may_counter,
    opposed_strength,
    reasons_not_to_wrestle,
)
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.features import Feature
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.through_foes import Passing
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.ground import on_the_map
from tracker.rules.turns.economy import (
    Cost,
    Deed,
    actions_left,
    pay,
    require_another,
    spend,
    stopped,
    turn_of,
)
from tracker.srd.feats.riding import ride_down, tramples
from tracker.srd.special_attacks.mounted_combat import mount_of

IMPROVED_OVERRUN = Feature(
    "Improved Overrun",
    "+4 to overrun, and the foe cannot step aside.",
    kind="feat",
    needs=(score("str", 13),),
)
_NEAREST_FIRST = ((0, 0), (0, -1), (0, 1), (-1, 0), (1, 0))


class Overrunning(Event):
    attacker: Id
    defender: Id
    yielded: bool = False

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} overruns {}", *map(fight.creature, (self.attacker, self.defender)))


class Overrun(Deed, frozen=True, kw_only=True):
    """As part of a move, go through a foe's space, to the square beyond it or one that you name.

    It provokes from the foe, which may then stand aside at no cost to you. Otherwise roll as for a
    trip: win and it falls prone as you go on; lose and you stop, and it may try to floor you.
    Improved Overrun adds 4, and the foe cannot stand aside.
    """

    verb = "overrun"
    title = "Overrun"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Who
    square: Square | None = None

    def price(self) -> str:
        return "standard, in a move"

    def _route(self, fight: Fight) -> tuple[Route, int]:
        """The route, and how many of its steps come before the foe's space."""
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        require_another(fight, self.actor, self.target)
        going, (dx, dy) = Passing(fight, it, [foe.id]), away_from(it.space, foe.space)[0]
        inset = (foe.side - it.side) // 2
        middle = end = Square(max(0, foe.space.x + inset), max(0, foe.space.y + inset))
        while not any(it.space.moved_to(end).gap(foe.space)):
            end = Square(end.x + dx, end.y + dy)
        on_the_map(fight, it, [self.square] if self.square else [])
        around = (Square(end.x + x, end.y + y) for x, y in _NEAREST_FIRST)
        free = (
            at
            for at in around
            if going.ground.contains(it.space.moved_to(at))
            and not going.occupant(at)
            and going.ground.line_of_effect(it.space.moved_to(middle), it.space.moved_to(at))
        )
        routes = (going.through([middle, at]) for at in ([self.square] if self.square else free))
        route = next(filter(None, routes), None)
        if route is None:
            raise Refused(f"{it} has no way through {foe} to {self.square or 'the other side'}.")
        inside = (not any(it.space.moved_to(at).gap(foe.space)) for at in route.squares)
        return route, next((index for index, yes in enumerate(inside) if yes), 0)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, (route, _) = profile(fight, self.actor), self._route(fight)
        yield from reasons_not_to_wrestle(it, profile(fight, self.target), self.verb)
        yield from reasons_not_to_stride(fight, it)
        yield from reasons_to_stay(fight, it, route.squares)
        fresh = it.speed if actions_left(fight, it) > 1 else 0
        if route.feet > (most := max(fresh, turn_of(fight, it.id).feet_left)):
            yield f"That is {route.feet} ft, and {it} has {most} ft of movement for it."

    def carry_out(self, fight: Fight) -> None:
        it, (route, before) = profile(fight, self.actor), self._route(fight)
        if route.feet > turn_of(fight, it.id).feet_left:
            pay(fight, it.id, Cost.MOVE)
            spend(fight, it.id, feet_left=it.speed)
        if before and not walk_along(fight, Walk(it.id, route.squares[:before])):
            return
        if not stopped(it, profile(fight, it.id)) and self._gets_through(fight):
            walk = Walk(it.id, route.squares[before:], "runs on", spared_by=(self.target,))
            walk.may_pass = lambda id: id == self.target
            walk_along(fight, walk)

    def _gets_through(self, fight: Fight) -> bool:
        id, foe = self.actor, self.target
        if not declare(fight, id, foe) or provoke(fight, id, "overruns", [foe]).stopped:
            return False
        if fight.react(Overrunning(id, foe)).yielded:
            spend(fight, id, standard=False)
            return True
        if (
            opposed_strength(
                fight,
                "overrun",
                mount_of(fight, id) or id,
                foe,
                improved(profile(fight, id), IMPROVED_OVERRUN),
            )
            >= 0
        ):
            knock_down(fight, foe)
            ride_down(fight, id, foe)
            return True
        spend(fight, id, feet_left=0)
        if may_counter(fight, foe, id):
            _counter(fight, foe, id)
        return False


def _counter(fight: Fight, defender: Id, attacker: Id) -> None:
    if opposed_strength(fight, "counter-overrun", defender, attacker, counter=True) >= 0:
        knock_down(fight, attacker)


class Yield(Reaction[Overrunning]):
    """Stand aside and let an overrun pass. You do not move, and the foe keeps its action."""

    verb = "yield"
    title = "Stand aside"
    cost = "free"
    effect = "let the overrun pass"
    events = (Overrunning,)

    def offers(self, fight: Fight, event: Overrunning) -> Iterator[Offer]:
        if fight.exists(event.attacker) and fight.exists(event.defender):
            forced = profile(fight, event.attacker).having(IMPROVED_OVERRUN)
            if (
                not (forced or tramples(fight, event.attacker))
                and not profile(fight, event.defender).unable
            ):
                yield Offer(event.defender, self.verb)

    def take(self, fight: Fight, event: Overrunning, offer: Offer) -> None:
        event.yielded = True
        fight.log("{} stands aside.", fight.creature(offer.actor))

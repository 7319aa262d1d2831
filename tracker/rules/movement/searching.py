"""Searching for traps and secret doors, and disabling traps."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.rolling import Result
from tracker.engine.wording import Secret, listed, private
from tracker.errors import Refused
from tracker.grid.squares import Space, Square, feet_between
from tracker.model.battlefield import Door
from tracker.model.creature import PARTY
from tracker.model.encounter import Clock
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import ask_skill
from tracker.rules.creature.profile import profile
from tracker.rules.movement.traps import name_of, set_state, spring, standing_on, trap_on
from tracker.rules.space.ground import check_squares, ground
from tracker.rules.space.walls import portals_beside
from tracker.rules.turns.economy import Cost, Deed

FINDS: Hook[[Fight, Square, int, bool], Iterable[str]] = Hook()
"""What else a Search total turns up on a square. It is told whether the players learn of it."""

SECRET_DOOR_DC = 20
_FUMBLE = 5
FINDS_TRAPS = "finds traps"
"""The flag without which a creature that has class levels finds no trap of a DC over 20."""
_PLAIN_TRAP = 20


class TrapDeed(Deed, frozen=True, kw_only=True):
    """A full round's work in a fight. Before the fight starts it is anyone's to try."""

    cost = Cost.FULL_ROUND
    menu = "Traps"
    feet: ClassVar[int]
    skill: ClassVar[str]

    square: Square

    def objections(self, fight: Fight) -> Iterator[str]:
        return super().objections(fight) if fight.one(Clock).started else self.hindrances(fight)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        check_squares(fight, [self.square])
        it, there = profile(fight, self.actor), Space(*self.square)
        if feet_between(it.space, there) > self.feet:
            yield f"{it} must be within {self.feet} ft of {self.square}."
        elif not ground(fight).line_of_effect(it.space, there):
            yield f"A wall is between {it} and {self.square}."

    def check(self, fight: Fight) -> Result:
        """Rolled against nothing, so that the prompt is the same whatever is there."""
        return fight.roll(ask_skill(fight, self.actor, self.skill, None))


class Search(TrapDeed, frozen=True, kw_only=True):
    """Search a square within 10 feet for traps and secret doors.

    Players read the same line whether the check fails or nothing is there.
    """

    verb = "search"
    title = "Search"
    feet = 10
    skill = "search"

    def carry_out(self, fight: Fight) -> None:
        result, creature = self.check(fight), fight.creature(self.actor)
        tells = creature.side == PARTY and fight.in_sight(creature)
        trap, found, dcs = trap_on(fight, self.square), [], []
        if trap:
            dcs.append(trap.search)
        it = profile(fight, self.actor)
        best = result.total
        if (
            it.classes
            and FINDS_TRAPS not in it.flags
            and trap
            and best >= trap.search > _PLAIN_TRAP
        ):
            fight.log("{} lacks the trapfinding for a DC over 20.", creature, secret=True)
            best = _PLAIN_TRAP
        if trap and (trap.known or best >= trap.search):
            found.append(f"a trap ({name_of(trap).instead})")
            set_state(fight, trap, trap.state, witnessed=tells)
        for door in portals_beside(fight, self.square):
            if isinstance(door, Door) and door.secret:
                dcs.append(SECRET_DOOR_DC)
                if result.total >= SECRET_DOOR_DC:
                    found.append("a secret door")
                    fight.put(replace(door, secret=not tells))
        found += joined(FINDS(fight, self.square, result.total, tells))
        against = f" against DC {listed([str(dc) for dc in dcs])}" if dcs else ""
        finds = f" and finds {listed(found) or 'nothing'}"
        fight.log(
            "{} searches {}{}{}.",
            creature,
            self.square,
            private(creature, finds),
            Secret(f": {result}{against}"),
            working=result.working,
        )


class Disable(TrapDeed, frozen=True, kw_only=True):
    """Disable Device on an adjacent trap that has been found. Failing by 5 or more springs it.

    It provokes.
    """

    verb = "disable"
    title = "Disable Device"
    feet = 5
    skill = "disable device"

    def hindrances(self, fight: Fight) -> Iterator[str]:
        trap = trap_on(fight, self.square)
        if trap is None:
            raise Refused(f"There is no trap at {self.square}.")
        yield from super().hindrances(fight)
        if not trap.known and fight.creature(self.actor).side == PARTY:
            yield "That trap has not been found."
        if trap.state != "armed":
            yield f"That trap is {trap.state} already."

    def carry_out(self, fight: Fight) -> None:
        if fight.one(Clock).started and provoke(fight, self.actor, "works on a trap").stopped:
            return
        result, creature = self.check(fight), fight.creature(self.actor)
        trap = trap_on(fight, self.square)
        if trap is None:
            return
        made = result.total >= trap.disable
        witnessed = fight.in_sight(creature) and bool(trap.known or creature.side == PARTY)
        fight.log(
            "{} {} the trap at {}{}.",
            creature,
            "disables" if made else "fails to disable",
            self.square,
            Secret(f": {result} against DC {trap.disable}"),
            secret=not witnessed,
            working=result.working,
        )
        if made:
            set_state(fight, trap, "disabled", witnessed=witnessed)
        elif result.total <= trap.disable - _FUMBLE:
            spring(fight, trap, list(dict.fromkeys([self.actor, *standing_on(fight, trap)])))

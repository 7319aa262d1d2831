"""Getting through a closed door: by main strength, or by picking its lock."""

from collections.abc import Iterator
from typing import Literal

from tracker.editing.walls import change_portal
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.battlefield import Door, DoorMake
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.checks import (
    ability_check,
    chance_to_meet,
    log_outcome,
    meets,
    skill_check,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.objects import DOORS
from tracker.rules.space.walls import portals_beside
from tracker.rules.turns.economy import Cost, Deed


def _shut_beside(fight: Fight, id: Id) -> Door | None:
    it = profile(fight, id)
    squares = it.space.squares() if it.creature.at else ()
    near = (portal for square in squares for portal in portals_beside(fight, square))
    return next((e for e in near if isinstance(e, Door) and not (e.open or e.secret)), None)


class BreakDoor(Deed, frozen=True, kw_only=True):
    """Break open the door beside you with a Strength check, at +4 for each size above Medium.

    The DC is 13 for a simple door, 18 for a good one, 23 for a strong, 25 for a barred and 28 for
    one of iron, less 2 once it has lost half its hit points. Unless given, it is the door's own.
    """

    verb = "breakdoor"
    title = "Break the door open"
    menu = "Turn"
    cost = Cost.STANDARD

    kind: Literal["", DoorMake] = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return _shut_beside(fight, actor) is not None

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not _shut_beside(fight, self.actor):
            raise Refused(f"There is no closed door beside {fight.creature(self.actor)}.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        if not (door := _shut_beside(fight, self.actor)):
            return
        sturdy = DOORS[self.kind or door.make]
        battered = Modifier(-2 * (2 * door.wounds >= sturdy.hp), "half its hit points lost")
        size = Modifier(4 * profile(fight, self.actor).size_rank, "size")
        ask = Ask(
            self.actor,
            "Strength check",
            bonus=lambda: ability_check(profile(fight, self.actor), "str", size),
            against=lambda: difficulty(sturdy.break_dc, battered),
            chance=chance_to_meet,
        )
        result = fight.roll(ask)
        log_outcome(fight, result, meets(result))
        if meets(result) and (door := _shut_beside(fight, self.actor)):
            change_portal(fight, door, "open")
            fight.log("{} breaks the door open.", fight.creature(self.actor))


class PickLock(Deed, frozen=True, kw_only=True):
    """Unlock the door beside you with an Open Lock check. It provokes.

    Masterwork thieves' tools among your items add 2, and `improvised` tools take 2 off.
    """

    verb = "picklock"
    title = "Pick the lock"
    menu = "Turn"
    cost = Cost.FULL_ROUND

    improvised: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool((door := _shut_beside(fight, actor)) and door.lock)

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        if not self.relevant(fight, it.id):
            raise Refused(f"There is no locked door beside {it}.")
        if "open lock" not in (*it.sheet.skills, *it.sheet.ranks):
            yield f"{it} is not trained in Open Lock."

    def carry_out(self, fight: Fight) -> None:
        id = self.actor
        if provoke(fight, id, "works on a lock").stopped or not (door := _shut_beside(fight, id)):
            return
        fine = any("masterwork thieves" in each.lower() for each in profile(fight, id).items)
        tools = Modifier(-2 if self.improvised else 2 * fine, "tools", "circumstance")
        opened = skill_check(fight, id, "open lock", difficulty(door.lock), tools)
        if opened and (door := _shut_beside(fight, id)):
            change_portal(fight, door, "closed")
            fight.log("{} picks the lock.", fight.creature(id))

"""Which sides know where the prize is, and how they come to see it or to miss it."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_between
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.stakes import PRIZE, Prize, Whereabouts
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.fog import shown
from tracker.rules.space.ground import ground, near
from tracker.rules.space.perception import aware

NOTICE_FEET = 60
"""How far off a creature can make out who has the prize."""


PrizeName = Annotated[
    str, Suggest(lambda fight, _: [each.name for each in prizes(fight)], closed=True)
]
"""It may be left out for the first prize, or where only one makes sense."""


def prizes(fight: Fight) -> list[Prize]:
    """The encounter's own comes first."""
    found = fight.all(Prize) if fight.count(Prize) else []
    return sorted(found, key=lambda each: each.id != PRIZE)


def the_prize(fight: Fight, id: Id) -> Prize:
    prize = fight.get(Prize, id)
    if prize is None:
        raise Refused("That prize is no longer in the encounter.")
    return prize


def prize_key(name: str) -> str:
    return folded(name).removeprefix("the ")


def prize_called(fight: Fight, name: str) -> Prize:
    """With no name, the first."""
    if not fight.count(Prize):
        raise Refused("This fight has no prize. Make one with: prize NAME at=SQUARE")
    for prize in prizes(fight):
        if not name or prize_key(prize.name) == prize_key(name):
            return prize
    raise Refused(f"There is no prize called “{name}”.")


def part_id(prize: Id, name: str) -> Id:
    """The id of a method or an endgame."""
    return name if prize == PRIZE else f"{prize}.{name}"


def knows(prize: Prize, side: str) -> bool:
    return prize.beliefs.get(side) == prize.where


def out_of_view(fight: Fight, where: Whereabouts) -> bool:
    """Players cannot see that holder, or that square."""
    if where.holder:
        return not fight.in_sight(fight.creature(where.holder))
    return bool(where.at and not shown(fight, *where.at))


def followed(fight: Fight, id: Id) -> bool:
    """Whether players can tell what becomes of it. Knowing who has it is not enough."""
    prize = the_prize(fight, id)
    return knows(prize, PARTY) and not (prize.where.holder and out_of_view(fight, prize.where))


def holding_side(fight: Fight, where: Whereabouts | None) -> str:
    return fight.creature(where.holder).side if where and where.holder else ""


def space_of(fight: Fight, where: Whereabouts) -> Space | None:
    if where.holder:
        holder = profile(fight, where.holder)
        return holder.space if holder.creature.at else None
    return Space(*where.at) if where.at else None


def described(fight: Fight, where: Whereabouts) -> str:
    """For the GM. It follows the words “it is”."""
    if where.holder:
        return f"with {fight.creature(where.holder)}"
    return f"at {where.at}" if where.at else where.fate or "off the map"


def is_down(creature: Profile) -> bool:
    return creature.dead or creature.is_("unconscious")


def can_see(fight: Fight, viewer: Profile, where: Whereabouts) -> bool:
    space = space_of(fight, where)
    if not space or not viewer.creature.at or is_down(viewer) or viewer.is_("blinded"):
        return False
    if where.holder:
        holder = profile(fight, where.holder)
        lurking = holder.creature.hidden and holder.creature.side != viewer.creature.side
        if lurking or not aware(fight, viewer, holder):
            return False
    elif viewer.creature.side == PARTY and not shown(fight, *space.corner):
        return False
    close = feet_between(viewer.space, space) <= NOTICE_FEET
    return close and ground(fight).line_of_sight(viewer.space, space)


def around(fight: Fight, where: Whereabouts) -> list[Profile]:
    space = space_of(fight, where)
    return near(fight, space, NOTICE_FEET // FEET_PER_SQUARE) if space else []


def witnesses(
    fight: Fight, where: Whereabouts, among: Iterable[Profile] | None = None
) -> list[str]:
    """The sides that have eyes on a place or on a holder."""
    found: list[str] = []
    for viewer in around(fight, where) if among is None else among:
        if viewer.creature.side not in found and can_see(fight, viewer, where):
            found.append(viewer.creature.side)
    return found


def learn(fight: Fight, id: Id, *sides: str) -> Prize:
    prize = the_prize(fight, id)
    told = dict.fromkeys(filter(None, sides), prize.where)
    return fight.put(replace(prize, beliefs=prize.beliefs | told))


def lose_track(fight: Fight, id: Id, *sides: str) -> Prize:
    prize = the_prize(fight, id)
    kept = {side: where for side, where in prize.beliefs.items() if side not in sides}
    return fight.put(replace(prize, beliefs=kept))


def look_around(fight: Fight, id: Id, changed: list[Id] | None = None) -> None:
    """Sides notice a prize in plain sight, and that it is not where they thought.

    With `changed`, only what those creatures can have altered is looked at.
    """

    def viewers(where: Whereabouts) -> list[Profile]:
        if changed is None or where.holder in changed:
            return around(fight, where)
        return [profile(fight, each) for each in changed]

    before = the_prize(fight, id)
    prize = learn(fight, id, holding_side(fight, before.where))
    if prize.in_plain_sight:
        unaware = (
            creature
            for creature in viewers(prize.where)
            if not knows(prize, creature.creature.side)
        )
        prize = learn(fight, id, *witnesses(fight, prize.where, unaware))
    for side, where in prize.beliefs.items():
        plain = where.at or (where.holder and is_down(profile(fight, where.holder)))
        if where != prize.where and plain:
            own = (creature for creature in viewers(where) if creature.creature.side == side)
            if witnesses(fight, where, own) or holding_side(fight, where) == side:
                prize = lose_track(fight, id, side)
    if PARTY in before.beliefs and PARTY not in prize.beliefs:
        fight.log("{} is gone!", capital(prize.name))
    elif knows(prize, PARTY) and not knows(before, PARTY):
        fight.log("{} comes into view.", capital(prize.name))

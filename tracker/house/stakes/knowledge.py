"""Which sides know where the prize is, and how they come to see it or to miss it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_between
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.stakes import PRIZE, Prize, Whereabouts
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.fog import shown
from tracker.rules.space.ground import ground, near
from tracker.rules.space.perception import aware

NOTICE_FEET = 60
"""How far off a creature can make out who has the prize."""


def the_prize(fight: Fight) -> Prize:
    prize = fight.get(Prize, PRIZE)
    if prize is None:
        raise Refused("This fight has no prize. Make one with: prize NAME at=SQUARE")
    return prize


def knows(prize: Prize, side: str) -> bool:
    return prize.beliefs.get(side) == prize.where


def out_of_view(fight: Fight, where: Whereabouts) -> bool:
    """Players cannot see that holder, or that square."""
    if where.holder:
        return not fight.in_sight(fight.creature(where.holder))
    return bool(where.at and not shown(fight, *where.at))


def followed(fight: Fight) -> bool:
    """Whether players can tell what becomes of it. Knowing who has it is not enough."""
    prize = the_prize(fight)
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


def is_down(it: Profile) -> bool:
    return it.dead or it.is_("unconscious")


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


def learn(fight: Fight, *sides: str) -> Prize:
    prize = the_prize(fight)
    told = dict.fromkeys(filter(None, sides), prize.where)
    return fight.put(replace(prize, beliefs=prize.beliefs | told))


def lose_track(fight: Fight, *sides: str) -> Prize:
    prize = the_prize(fight)
    kept = {side: where for side, where in prize.beliefs.items() if side not in sides}
    return fight.put(replace(prize, beliefs=kept))


def look_around(fight: Fight, changed: list[Id] | None = None) -> None:
    """Sides notice a prize in plain sight, and that it is not where they thought.

    With `changed`, only what those creatures can have altered is looked at.
    """

    def viewers(where: Whereabouts) -> list[Profile]:
        if changed is None or where.holder in changed:
            return around(fight, where)
        return [profile(fight, id) for id in changed]

    before = the_prize(fight)
    prize = learn(fight, holding_side(fight, before.where))
    if prize.in_plain_sight:
        unaware = (it for it in viewers(prize.where) if not knows(prize, it.creature.side))
        prize = learn(fight, *witnesses(fight, prize.where, unaware))
    for side, where in prize.beliefs.items():
        plain = where.at or (where.holder and is_down(profile(fight, where.holder)))
        if where != prize.where and plain:
            own = (it for it in viewers(where) if it.creature.side == side)
            if witnesses(fight, where, own) or holding_side(fight, where) == side:
                prize = lose_track(fight, side)
    if PARTY in before.beliefs and PARTY not in prize.beliefs:
        fight.log("{} is gone!", capital(prize.name))
    elif knows(prize, PARTY) and not knows(before, PARTY):
        fight.log("{} comes into view.", capital(prize.name))

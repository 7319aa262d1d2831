"""Moving square by square, with the reactions that each step invites."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from itertools import pairwise
from operator import call

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.reaction import Event
from tracker.engine.wording import Secret
from tracker.errors import OffTheMap
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.effect import Link
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import opportunists, provoke
from tracker.rules.creature import cues
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import RELATIONS, anchoring, other_end
from tracker.rules.creature.sides import knows_of
from tracker.rules.movement.routes import Going, blocks, footing
from tracker.rules.space.ground import climbs, ground, ground_for, occupant, standing_in
from tracker.rules.space.land import afoot, doublings, land
from tracker.rules.space.perception import sees
from tracker.rules.turns.economy import spend, stopped, turn_of


class Leaving(IntEnum):
    """What may keep a creature from one step, in order."""

    FEATURES = auto()
    SWIMMING = auto()
    CLIMBING = auto()
    BALANCING = auto()


class Arriving(IntEnum):
    """What follows one step, in order."""

    STANCES = auto()
    CARRYING = auto()
    SYMBOLS = auto()
    ZONES = auto()
    FEATURES = auto()
    EXPOSURE = auto()
    ALARMS = auto()
    WHIRLWINDS = auto()
    PROVOKING = auto()
    READIED = auto()


class Treading(IntEnum):
    """What the new ground does, in order."""

    EDGES = auto()
    ZONES = auto()
    TRAPS = auto()
    TURNED = auto()
    LAVA = auto()


ENTERED: Hook[[Fight, Id], bool] = Hook(Arriving)
"""A creature has taken one step. True ends its move there."""
UNDERFOOT: Hook[[Fight, Id, Space], bool] = Hook(Treading)
"""What the ground does to a creature that has stepped out of a space. True ends its move."""
RAN_INTO: Hook[[Fight, Id, Id], None] = Hook()
"""A creature has been run into by another, which did not know that it was there."""
STEPPING: Hook[[Fight, "Walk", Square], bool] = Hook(Leaving)
"""A creature is about to step to a square. True keeps it back, and ends its move."""


class Walk(Struct):
    mover: Id
    squares: Sequence[Square]
    verb: str = "moves"
    provokes: bool = True
    withdrawing: bool = False
    voluntary: bool = True
    headlong: bool = False
    """It is a run or a charge."""
    counted: bool = True
    """It comes out of the movement of the mover's turn."""
    spared_by: tuple[Id, ...] = ()
    """Creatures that get no reaction to it."""
    evades: Callable[[Id], bool] | None = None
    """Asked once of each foe that it would provoke."""
    may_pass: Callable[[Id], bool] | None = None
    """Asked once of each foe whose space it would enter."""
    answered: set[Id] = set()
    """Those who have had their one offer to react to its leaving."""


class LeavingSquare(Event):
    walk: Walk
    to: Square

    def headline(self, fight: Fight) -> Entry:
        mover = fight.creature(self.walk.mover)
        return fight.entry("{} leaves {}", mover, mover.at)


def reasons_to_stay(fight: Fight, it: Profile, squares: Sequence[Square]) -> Iterator[str]:
    """The objections that every kind of movement shares."""
    if Flag.IMMOBILE in it.flags:
        yield f"{it} is {it.flags[Flag.IMMOBILE]}, so cannot move."
    if squares and (other := Going(fight, it).occupant(squares[-1])):
        yield f"{other} is in the way at {squares[-1]}."
    if land(fight).uneven and afoot(it) and not (it.fly_speed or climbs(it)):
        for here, there in pairwise(map(it.space.moved_to, (it.space.corner, *squares))):
            if (drop := -land(fight).edge(here, there)) > 0:
                yield f"{it} would fall {drop} ft at {there.corner}."
                break
    for link in anchoring(fight, it.id):
        mark, holds = fight.mark(), True
        for square in squares:
            fight.update(it.id, at=square)
            holds = holds and RELATIONS[link.kind].holds(fight, link)
        fight.roll_back(mark)
        if not holds:
            holder = fight.creature(other_end(link, it.id))
            yield f"{it} cannot leave the reach of {holder} while the {link.kind} lasts."


def _halted(before: Profile, now: Profile, position: Square) -> bool:
    """Whether a reaction, or the GM, has ended the move."""
    felled = now.is_("prone") and not before.is_("prone")
    held = Flag.IMMOBILE in now.flags and Flag.IMMOBILE not in before.flags
    return stopped(before, now) or felled or held or now.creature.at != position


def _provoke(fight: Fight, walk: Walk, first: bool) -> None:
    it = profile(fight, walk.mover)
    foes = [
        foe
        for foe in opportunists(fight, it)
        if foe not in (*it.creature.provoked, *walk.spared_by)
        and not (first and walk.withdrawing and sees(fight, it, profile(fight, foe)))
    ]
    if foes:
        fight.update(it.id, provoked=(*it.creature.provoked, *foes))
        foes = [foe for foe in foes if not (walk.evades and walk.evades(foe))]
        provoke(fight, it.id, f"leaves {it.creature.at}", foes, movement=True)


def _barred(fight: Fight, walk: Walk, to: Square, passed: set[Id], expected: set[Id]) -> bool:
    """A foe that the route could not allow for, or one that has to be got past."""
    it = profile(fight, walk.mover)
    for other in standing_in(fight, Space(*to, it.side)):
        if other.id not in passed and blocks(fight, it, other):
            passed.add(other.id)
            if walk.may_pass and not walk.may_pass(other.id):
                return True
            known = walk.may_pass or knows_of(fight, it.creature, other.creature)
            if not known or other.id not in expected:
                fight.log("{} runs into {}.", it.creature, other.creature)
                RAN_INTO(fight, other.id, it.id)
                return True
    return False


def _doublings(fight: Fight, it: Profile, space: Space) -> int:
    spots = map(land(fight).at, ground(fight).body(space))
    if heavy := max((doublings(it, spot) for spot in spots), default=0):
        return heavy
    slowed = footing(fight, it).slowed
    return any(other.is_("paralyzed") for other in standing_in(fight, space)) or any(
        square in slowed for square in ground(fight).body(space)
    )


class _Progress(Struct, frozen=True):
    """How far a walk has got."""

    path: tuple[Square, ...]
    feet: int = 0
    passed: frozenset[Id] = frozenset()
    """The foes whose spaces it has come to."""
    answered: frozenset[Id] = frozenset()
    over: bool = False


class _Course(Struct, frozen=True):
    """How things stood when a walk began."""

    mover: Profile
    was_open: list[bool]
    """Each step."""
    expected: set[Id]
    """Anyone else on the route came during a stop, so the GM's `force` does not cover it."""
    tied: list[Link]
    watched: bool


def _course(fight: Fight, walk: Walk) -> _Course:
    it = profile(fight, walk.mover)
    floor, legs = ground_for(fight, it), pairwise((it.space.corner, *walk.squares))
    was_open = [floor.step(Space(*at, it.side), to, False) is not None for at, to in legs]
    there = {other.id for to in walk.squares for other in standing_in(fight, Space(*to, it.side))}
    tied, watched = anchoring(fight, it.id), fight.in_sight(it.creature)
    return _Course(it, was_open, there.union(walk.spared_by), tied, watched)


def _advance(fight: Fight, walk: Walk, course: _Course, so_far: _Progress) -> _Progress:
    """The next step, with all that comes before it and of it."""
    before, path, passed = course.mover, so_far.path, set(so_far.passed)
    to = walk.squares[len(path) - 1]
    fight.react(LeavingSquare(walk, to))
    if walk.provokes and not _halted(before, profile(fight, walk.mover), path[-1]):
        _provoke(fight, walk, len(path) == 1)
    it, turn = profile(fight, walk.mover), turn_of(fight, walk.mover)
    halt = _Progress(path, so_far.feet, answered=frozenset(walk.answered), over=True)
    bound = walk.voluntary and any(each not in course.tied for each in anchoring(fight, it.id))
    if bound or _halted(before, it, path[-1]) or _barred(fight, walk, to, passed, course.expected):
        return halt
    if any(STEPPING(fight, walk, to)):
        return halt
    slow = int(Flag.HAMPERED in before.flags) + _doublings(fight, it, Space(*to, it.side))
    odd = turn.odd_diagonal and walk.counted
    step = ground_for(fight, it).step(it.space, to, odd, slow)
    if step is None and course.was_open[len(path) - 1]:
        return halt
    cost, odd = step or (FEET_PER_SQUARE, odd)
    fight.beat()
    fight.update(it.id, at=to)
    if walk.counted:
        left = max(0, turn.feet_left - cost)
        spend(fight, it.id, feet=turn.feet + cost, feet_left=left, odd_diagonal=odd)
    fight.settle()
    over = _arrive(fight, it)
    return _Progress((*path, to), so_far.feet + cost, frozenset(passed), halt.answered, over)


def _arrive(fight: Fight, before: Profile) -> bool:
    """All that meets a creature on its new square. True ends its move."""
    id = before.id
    try:
        return any([*ENTERED(fight, id), *UNDERFOOT(fight, id, before.space)])
    except OffTheMap:
        # One thing there, such as a gate, has left no creature for the others to meet.
        if fight.creature(id).at:
            raise
        return True


def walk_along(fight: Fight, walk: Walk) -> bool:
    """True when the mover arrives. Stopped where it may not stay, it goes back along its path."""
    course = fight.run.once(partial(_course, fight, walk))
    before, expected, watched = course.mover, course.expected, course.watched
    so_far, shown = _Progress((before.space.corner,)), (before.space.corner, *walk.squares)
    # Whatever is asked of each foe may keep count of them, so a replay must ask it again.
    take = call if walk.evades or walk.may_pass else fight.run.once
    with fight.doing("{} {}", before.creature, walk.verb, mover=walk.mover, path=shown):
        while len(so_far.path) < len(shown) and not so_far.over:
            so_far = take(partial(_advance, fight, walk, course, so_far))
            walk.answered = set(so_far.answered)
    path, feet = so_far.path, so_far.feet
    it = profile(fight, walk.mover)
    arrived = len(path) > len(walk.squares) and it.creature.at == path[-1]
    if arrived and walk.squares and (other := occupant(fight, it, path[-1])):
        arrived = other.id in expected
    if not arrived and it.creature.at == path[-1] and not it.helpless:
        free = (square for square in reversed(path) if not occupant(fight, it, square))
        fight.update(it.id, at=next(free, path[-1]))
    creature = fight.creature(walk.mover)
    if arrived:
        far = f" {feet} ft" if watched else Secret(f" {feet} ft")
        fight.log("{} {}{} to {}.", creature, walk.verb, far, creature.at, heading=True)
    elif creature.at:
        fight.log("{} stops at {}.", creature, creature.at, heading=True)
    cues.walked(fight, walk.mover, path)
    return arrived


@ENTERED.during(Arriving.PROVOKING)
def _into_a_foes_space(fight: Fight, id: Id) -> bool:
    """A creature with no reach provokes as it enters a foe's space, even by a 5-foot step."""
    it = profile(fight, id)
    if it.reach or it.is_("grappling") or it.creature.carried_by:
        return False
    hosts = [other.id for other in standing_in(fight, it.space) if other.id != id]
    return provoke_once(fight, it, "moves in", hosts) if hosts else False


def provoke_once(fight: Fight, it: Profile, act: str, among: Iterable[Id]) -> bool:
    """As part of its movement for the round. True when that stops it."""
    able = opportunists(fight, it)
    foes = [foe for foe in among if foe in able and foe not in it.creature.provoked]
    fight.update(it.id, provoked=(*it.creature.provoked, *foes))
    return provoke(fight, it.id, act, foes, movement=True).stopped

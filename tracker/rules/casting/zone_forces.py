"""Attacks, grapples and shoves that a spell makes with numbers of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from math import hypot

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Square, feet_across
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import miss_chance
from tracker.rules.attacks.opposed_rolls import STABILITY, bulk
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import (
    ability_check,
    chance_to_succeed,
    confirm,
    grapple_bonus,
    numbers,
    percentile,
    skill_bonus,
    succeeds,
)
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import stack
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.ground import ground, occupant
from tracker.rules.vocabulary.impact import Impact

RESISTS_GRAPPLE = "resisting a grapple"
"""The stat of a bonus on checks to keep out of a grapple, or to get out of one or of a pin."""


def resisting_grapple(it: Profile, *extra: Modifier) -> Breakdown:
    return grapple_bonus(it, *it.modifiers(RESISTS_GRAPPLE), *extra)


def _named(impact: Impact) -> Secret:
    """Players know the name only of their own."""
    caster, name = impact.caster, f"The {impact.origin.spell}"
    return Secret(name, name if caster and caster.creature.side == "party" else "A spell")


def _roller(impact: Impact, it: Profile) -> Id:
    return impact.roller if impact.fight.in_sight(it.creature) else ""


def strikes(
    impact: Impact, it: Profile, terms: Iterable[Modifier], weapon: Weapon, *, unseen: bool = False
) -> int:
    """Roll an attack. Returns what its damage is multiplied by, which is 0 for a miss.

    Its aim is as good as its caster's sight, unless it is `unseen` and sees for itself.
    """
    fight, bonus = impact.fight, stack(weapon.name, list(terms))

    def ac() -> Breakdown:
        return standing_ac(profile(fight, it.id), touch=weapon.touch, flat_footed=unseen)

    ask = Ask(
        _roller(impact, it), "attack", bonus=lambda: bonus, against=ac, chance=chance_to_succeed
    )
    result = fight.roll(ask)
    hit, critical, detail = succeeds(result), False, numbers(result).text
    aimed = Attack(impact.roller, it.id, weapon, 0)
    percent, cause = miss_chance(fight, aimed) if hit and impact.roller and not unseen else (0, "")
    if percent and percentile(fight, ask.roller, "miss chance") <= percent:
        hit, detail = False, f"{detail}, but for {cause}"
    if hit and weapon.damage and result.natural >= weapon.threat and not immunity(it, "critical"):
        critical, words = confirm(fight, ask._replace(purpose="confirmation"))
        detail += words
    verb = "critically hits" if critical else "hits" if hit else "misses"
    parts = _named(impact), verb, it.creature, Secret(detail)
    fight.log("{} {} {}{}.", *parts, working=result.working)
    return weapon.multiplier if critical else int(hit)


def contest(
    impact: Impact,
    it: Profile,
    purpose: str,
    terms: Iterable[Modifier],
    resisting: Callable[[Profile], Breakdown],
) -> int:
    """The spell's margin, or -1. A tie goes to the higher modifier, and else to the creature."""
    fight, bonus = impact.fight, stack(purpose, list(terms))
    ours = fight.roll(Ask(_roller(impact, it), f"spell’s {purpose}", bonus=lambda: bonus))
    theirs = fight.roll(Ask(it.id, purpose, bonus=lambda: resisting(profile(fight, it.id))))
    won = (ours.total, ours.added) > (theirs.total, theirs.added)
    parts = _named(impact), "beats" if won else "loses to", it.creature, purpose
    fight.log("{} {} {} in a {}.", *parts, working=(*ours.working, *theirs.working))
    return ours.total - theirs.total if won else -1


def outgrapples(
    impact: Impact, it: Profile, terms: Iterable[Modifier], *, artist: bool = False
) -> bool:
    own = partial(skill_bonus, skill="escape artist") if artist else resisting_grapple
    return contest(impact, it, "grapple check", terms, own) >= 0


def footing_of(it: Profile, *, agile: bool = False) -> Breakdown:
    """What a creature resists a bull rush with or, if it may be `agile`, a trip."""
    nimble = agile and it.modifier("dex") > it.modifier("str")
    steady = [] if it.creature.height else it.modifiers(STABILITY)
    return ability_check(it, "dex" if nimble else "str", bulk(it), *steady)


def shove(fight: Fight, id: Id, way: Point, feet: int, *, provokes: bool = False) -> int:
    """Push a creature in a direction, as far as walls and bodies allow. Returns the feet."""
    it, land, length = profile(fight, id), ground(fight), hypot(*way)
    if not (length and it.creature.at):
        return 0
    dx, dy = (round(each / length * 1.3) for each in way)
    here, squares = it.space, list[Square]()
    while feet_across(abs(dx) * (n := len(squares) + 1), abs(dy) * n) <= feet:
        to = Square(here.x + dx, here.y + dy)
        clear = land.contains(here.moved_to(to)) and land.step(here, to, False)
        if not clear or occupant(fight, it, to):
            break
        here = here.moved_to(to)
        squares.append(to)
    if squares:
        walk = Walk(id, squares, "is pushed", provokes=provokes, voluntary=False, counted=False)
        walk_along(fight, walk)
    return len(squares) * FEET_PER_SQUARE


def away_from(point: Point, it: Profile) -> Point:
    x, y = it.space.centre
    return x - point[0], y - point[1]

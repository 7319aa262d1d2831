"""Who is grappling whom, and what being in a grapple means."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.dice import Dice
from tracker.model.effect import Effect, Link
from tracker.model.history import Changes
from tracker.model.record import Id, in_order_made
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import STRAYS, AttackOutcome, wound
from tracker.rules.creature.effects import add_effect, after_rounds, end_effect
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import Relation, other_end
from tracker.rules.creature.status import FACTS
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import ground, occupant
from tracker.rules.space.threat import distance
from tracker.srd.feats.marksmanship import IMPROVED_PRECISE_SHOT

HELD = "held in a grapple"
"""The flag of an effect that lasts only while its creature and its source are grappling."""

ONE_LIMB = "holding with one limb"
"""The flag of a creature that is not itself grappling when it holds another."""
GRABBED: Hook[[Fight, Id, Id], None] = Hook()
"""A creature's improved grab has taken hold of another."""
WON_CHECK: Hook[[Fight, Id, Id], None] = Hook()
"""A creature has won a grapple check to hold or hurt another."""


def automatic_hit(fight: Fight, id: Id, foe: Id, weapon: Weapon) -> AttackOutcome:
    """A weapon's damage and riders on a foe that is held, with no roll to hit."""
    if profile(fight, foe).dead:
        return AttackOutcome()
    return wound(fight, Attack(id, foe, weapon, weapon.bonus, crushing=True))


def holds_on(it: Profile, by: Id, condition: str = "grappling") -> list[Effect]:
    theirs = (each for each in it.effects if HELD in each.flags and each.source == by)
    return [each for each in theirs if condition in each.conditions]


def _holds(fight: Fight, link: Link) -> bool:
    holder, held = profile(fight, link.source), profile(fight, link.target)
    dropped = held.is_("unconscious") and not holds_on(held, holder.id, "unconscious")
    if holder.helpless or held.dead or dropped:
        return False
    gripped = (ONE_LIMB in holder.flags or holds_on(holder, held.id)) and holds_on(held, holder.id)
    return bool(gripped) and distance(holder, held) <= max(holder.reach, FEET_PER_SQUARE)


GRAPPLE = Relation(
    "grapple", "Holding {}", "Held by {}", _holds, "The grapple between {} and {} ends."
)


def partners(fight: Fight, id: Id) -> list[Id]:
    return [other_end(link, id) for link in GRAPPLE.links(fight, id)]


def tangle(fight: Fight, id: Id) -> list[Id]:
    """Everyone in the same grapple, the creature included."""
    found = [id]
    for each in found:
        found += [other for other in partners(fight, each) if other not in found]
    return sorted(found, key=in_order_made)


def restrain(fight: Fight, id: Id, by: Id, condition: str, **fields: Any) -> None:
    effect = Effect(
        on=id, name=condition, source=by, conditions=(condition,), flags=(HELD,), **fields
    )
    add_effect(fight, effect)


def take_hold(fight: Fight, holder: Id, held: Id) -> None:
    if ONE_LIMB not in profile(fight, holder).flags:
        restrain(fight, holder, held, "grappling")
    restrain(fight, held, holder, "grappling")
    GRAPPLE.link(fight, holder, held)
    fight.log("{} takes hold of {}.", fight.creature(holder), fight.creature(held))
    fight.settle()


def step_clear(fight: Fight, id: Id) -> None:
    """Out of a space that it shares, to the nearest place that is free."""
    it, land = profile(fight, id), ground(fight)
    other = occupant(fight, it, it.space.corner) if it.creature.at and not it.helpless else None
    if other is None:
        return
    (x, y), far = it.space.corner, it.side + other.side
    offsets = sorted(product(range(-far, far + 1), repeat=2), key=lambda d: d[0] ** 2 + d[1] ** 2)
    for space in (it.space.moved_to(Square(x + dx, y + dy)) for dx, dy in offsets):
        open_ground = land.contains(space) and land.line_of_effect(it.space, space)
        if open_ground and not occupant(fight, it, space.corner):
            fight.update(id, at=space.corner)
            return


def draw_in(fight: Fight, id: Id, to: Id) -> None:
    """Move a creature the least that makes it share another's space."""
    (x, y, side), there = profile(fight, id).space, profile(fight, to).space
    at = Square(
        min(max(x, there.x - side + 1), there.x + there.side - 1),
        min(max(y, there.y - side + 1), there.y + there.side - 1),
    )
    fight.update(id, at=at)


@ENTERED.during(Arriving.CARRYING)
def _go_together(fight: Fight, id: Id) -> bool:
    for other in tangle(fight, id):
        draw_in(fight, other, id)
    return False


def _release(fight: Fight, hold: Effect) -> None:
    """The condition of one with an `amount` goes on for that many rounds."""
    if hold.amount and not profile(fight, hold.on).dead:
        fight.put(replace(hold, flags=(), amount=0, ends=after_rounds(fight, hold.amount)))
    else:
        end_effect(fight, hold)


@SETTLE.during(Settling.HOLDS)
def _let_go(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """However a grapple has ended, its conditions go and its creatures part."""
    for link, after in changes.values():
        if not isinstance(link, Link) or link.kind != GRAPPLE.kind or after is not None:
            continue
        ends = list(filter(fight.exists, link.about()))
        for id in ends:
            for effect in profile(fight, id).effects:
                if HELD in effect.flags and effect.source not in partners(fight, id):
                    _release(fight, effect)
        for id in ends:
            if not partners(fight, id):
                step_clear(fight, id)


@STRAYS.add
def _random_grappler(fight: Fight, attack: Attack) -> Id:
    grapplers = tangle(fight, attack.target) if attack.weapon.ranged else []
    precise = profile(fight, attack.attacker).having(IMPROVED_PRECISE_SHOT)
    if len(grapplers) < 2 or attack.attacker in grapplers or precise:
        return ""
    return grapplers[fight.draw("which grappler", Dice(1, len(grapplers))) - 1]


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"grappling": [fight.creature(other).name for other in partners(fight, id)]}


def reasons_not_to_wield(fight: Fight, it: Profile, attack: Attack) -> Iterator[str]:
    """A grappler strikes only at another in its grapple, and with nothing larger than a dagger."""
    if attack.target not in tangle(fight, it.id):
        yield f"{it} is grappling, so can attack only those in the grapple."
    elif attack.weapon.ranged or attack.weapon.grip in ("one-handed", "two-handed"):
        yield f"{it} is grappling, so cannot use a {attack.weapon.name}."

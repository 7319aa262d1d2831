"""Which foes the party sees, and which it only locates, kept up to date as records.

Fog of war and darkness hide whole squares, and are in `fog`. This is for what hides one creature.
"""

from collections.abc import Iterator
from itertools import starmap

from msgspec.structs import replace

from tracker.engine.fight import OUT_OF_SIGHT, SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.engine.table import kept_by_state
from tracker.grid.cover import cover
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.battlefield import Fog
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.light import Light, Located, Lurking, Pinpointed, Unseen, Vanished, id_of
from tracker.model.record import Id, Record, in_order_made
from tracker.model.zone import SpellArea
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import features_on
from tracker.rules.space.eyes import eyesight, is_blind, is_oblivious
from tracker.rules.space.fog import (
    obscured,
    only_time_passes,
    party_of,
    relit,
    under_fog,
    veiled_or_unveiled,
)
from tracker.rules.space.ground import creatures_in, ground, near
from tracker.rules.space.land import afoot, is_natural
from tracker.rules.space.perception import VEILS, Hiding, in_view, of_viewed, perceive

CLOUDED: Hook[[Fight], bool] = Hook()
"""Whether something on the map, other than a wall, blocks sight across it."""

_AROUND = 24
"""The squares within which a hero's move is taken to change whom a cloud hides."""


@OUT_OF_SIGHT.add
def _unseen(fight: Fight, creature: Creature) -> bool:
    return bool(fight.count(Unseen) and fight.get(Unseen, id_of(Unseen, creature.id)))


CAMOUFLAGED = "camouflaged"
"""The flag of a creature that needs nothing to hide behind on natural ground."""


def is_exposed(fight: Fight, watcher: Profile, it: Profile) -> bool:
    """Whether it is in plain view, with neither cover nor concealment to hide in."""
    if CAMOUFLAGED in it.flags and afoot(it) and is_natural(fight, it.space.corner):
        return False
    seen = in_view(fight, watcher, it, (Hiding.STEALTH,))
    if not seen.sees or seen.miss_chance:
        return False
    return cover(ground(fight), watcher.space, it.space, [], melee=False).kind == "none"


def pinpoint(fight: Fight, it: Profile, by: Id) -> None:
    """Another creature learns its square, until it leaves that."""
    id, square = id_of(Pinpointed, it.id), it.space.corner
    old = fight.get(Pinpointed, id)
    others = old.by if old and old.square == square else ()
    fight.put(Pinpointed(id=id, of=it.id, square=square, by=tuple(dict.fromkeys([*others, by]))))


def vanish(fight: Fight, id: Id) -> None:
    """Hide a foe that has turned invisible, unless the party sees it all the same."""
    seen = _is_seen(fight, _watchers(fight), profile(fight, id))
    fight.put(Vanished(id=id_of(Vanished, id), of=id, seen=seen))
    if not seen:
        fight.log("{} is hidden from the players.", fight.update(id, hidden=True), secret=True)


@kept_by_state
def _watchers(fight: Fight) -> list[Profile]:
    return [it for it in party_of(fight) if not is_oblivious(it)]


def _is_seen(fight: Fight, party: list[Profile], it: Profile) -> bool:
    return any(perceive(fight, each, it).sees and in_view(fight, each, it).sees for each in party)


def _reappear(fight: Fight, party: list[Profile], record: Vanished) -> None:
    """The GM's own hiding or revealing has the last word."""
    it = profile(fight, record.of)
    if it.creature.hidden == record.seen:
        fight.remove(record.id)
        return
    invisible = it.is_("invisible")
    seen = not invisible or _is_seen(fight, party, it)
    fight.update(it.id, hidden=not seen)
    fight.write(record.id, replace(record, seen=seen) if invisible else None)


def _come_out(fight: Fight, record: Lurking) -> None:
    """Whoever has had a plain view of a lurker goes on seeing it."""
    it = profile(fight, record.of)
    watchers = (profile(fight, id) for id in record.unseen_by if fight.exists(id))
    left = tuple(each.id for each in watchers if not is_exposed(fight, each, it))
    fight.write(record.id, replace(record, unseen_by=left) if left and not it.helpless else None)


def _judge(fight: Fight, party: list[Profile], it: Profile) -> None:
    creature, unseen, square = it.creature, False, None
    vanished = fight.get(Vanished, id_of(Vanished, it.id))
    if creature.at and creature.side != PARTY and party and (vanished or not creature.hidden):
        # One that is invisible and not hidden is seen, or has been revealed by the GM.
        but = (Hiding.INVISIBILITY,) if it.is_("invisible") else ()
        covered = creature.hidden or under_fog(fight, creature)
        unseen = not (covered or any(perceive(fight, each, it, None, but).sees for each in party))
        if (covered or unseen) and not it.dead and any(_locates(fight, w, it) for w in party):
            square = Square(creature.at.x + (it.side - 1) // 2, creature.at.y + (it.side - 1) // 2)
    if unseen or fight.count(Unseen):
        id = id_of(Unseen, it.id)
        fight.write(id, Unseen(id=id, of=it.id) if unseen else None)
    if square or fight.count(Located):
        id = id_of(Located, it.id)
        fight.write(id, Located(id=id, of=it.id, square=square) if square else None)


def _locates(fight: Fight, watcher: Profile, it: Profile) -> bool:
    """By some sense other than sight."""
    if not (eyesight(watcher).locates or fight.count(Pinpointed)):
        return False
    found = in_view(fight, watcher, it)
    return found.located and not found.sees


def _affected(
    fight: Fight, party: list[Profile], touched: list[Id], changes: Changes, rebuilt: bool
) -> Iterator[Id]:
    yield from touched
    if relit(changes):
        yield from (each.id for each in fight.all(Creature))
    for before, after in changes.values():
        yield from veiled_or_unveiled(fight, before, after)
        if isinstance(after, SpellArea) and after.squares:
            xs, ys = zip(*after.squares, strict=True)
            yield from (it.id for it in creatures_in(fight, min(xs), min(ys), max(xs), max(ys)))
        if isinstance(before, Effect) and before.features:
            yield from (each.of for each in fight.all(Unseen))
    veiled, clouding = _veiling(fight)
    if rebuilt or any(id in clouding or fight.creature(id).side == PARTY for id in touched):
        yield from veiled
        yield from (each.of for each in fight.all(Unseen))
        yield from (each.of for each in fight.all(Located))
        yield from (each.of for each in fight.all(Vanished))
        yield from (each.of for each in fight.all(Lurking))
        clouded = bool(clouding) or any(CLOUDED(fight)) or all(map(is_blind, party))
        for it in party if (dark := obscured(fight)) or clouded else ():
            # A hero's own squares are always shown, whether or not it sees who else is in them.
            feet = eyesight(it).locates if dark else 0
            squares = max(_AROUND * clouded, feet // FEET_PER_SQUARE)
            yield from (other.id for other in near(fight, it.space, squares))


def _veiling(fight: Fight) -> tuple[set[Id], set[Id]]:
    """The creatures with a feature that veils themselves, and those with one that veils others."""
    own, others = set[Id](), set[Id]()
    for feature, whose in features_on(VEILS):
        for it, _ in holders(fight, feature):
            (own if whose is of_viewed else others).add(it.id)
    return own, others


def _leaves_the_party(before: Record | None, after: Record | None) -> bool:
    return isinstance(before, Creature) and before.side == PARTY != getattr(after, "side", "")


@SETTLE.during(Settling.NOTICING)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if only_time_passes(changes):
        return
    rebuilt = any(starmap(_leaves_the_party, changes.values())) or any(
        each and (isinstance(each, (SpellArea, Light, Fog)) or each.barrier())
        for pair in changes.values()
        for each in pair
    )
    if not (touched or rebuilt or relit(changes) or obscured(fight)):
        return
    party = _watchers(fight)
    for known in fight.all(Pinpointed):
        if not fight.exists(known.of) or fight.creature(known.of).at != known.square:
            fight.remove(known.id)
    for lurking in fight.all(Lurking):
        if fight.exists(lurking.of):
            _come_out(fight, lurking)
    for vanished in fight.all(Vanished):
        if fight.exists(vanished.of):
            _reappear(fight, party, vanished)
    affected = _affected(fight, party, touched, changes, rebuilt) if fight.run.watched else ()
    for id in sorted(set(affected), key=in_order_made):
        if fight.exists(id):
            _judge(fight, party, profile(fight, id))

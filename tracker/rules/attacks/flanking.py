"""Who flanks whom, and the moment at which a new flank forms."""

from collections.abc import Iterable
from itertools import combinations

from tracker.engine.fight import FINISHED, Fight
from tracker.engine.hook import Hook, Phase, joined
from tracker.engine.reaction import Event
from tracker.engine.table import kept_by_bearing, touched_by, until_changed
from tracker.grid.patch import Patch
from tracker.grid.reach import flank, places_opposite
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.creature import Creature, Flanked, flanking_by
from tracker.model.encounter import Clock
from tracker.model.history import Entry
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.space.ground import within_reach_of
from tracker.rules.space.perception import aware
from tracker.rules.space.threat import (
    reach_of,
    threat_weapons,
    threatened_by,
    threateners,
    threatening_weapon,
)
from tracker.rules.turns.rounds import FIGHT_BEGINS

UNFLANKABLE: Hook[[Fight, Id], bool] = Hook()
IGNORES_FLANKER: Hook[[Fight, Id, Id], bool] = Hook()
"""Whether a target takes no notice of one foe, which then neither gives nor gets a flank."""
FOILS_FLANKER: Hook[[Fight, Id, Id], bool] = Hook()
"""Whether one attacker gets no flank on a target, though it may still give one."""
GIVES_FLANK: Hook[[Fight, Id, Id], Iterable[Id]] = Hook()
"""Who gives an attacker a flank on a target from wherever they stand."""


class FlankFormed(Event):
    target: Id
    flankers: list[Id]

    def headline(self, fight: Fight) -> Entry:
        secret = not all(fight.in_sight(fight.creature(id)) for id in self.flankers)
        return fight.entry("{} is flanked", fight.creature(self.target), secret=secret)


FLANK_FORMED: Hook[[Fight, FlankFormed], None] = Hook()
"""Runs before the reactions to the same event."""


@kept_by_bearing
def _counts(fight: Fight, flanker: Profile, target: Profile, unseen: bool) -> bool:
    ignored = any(IGNORES_FLANKER(fight, target.id, flanker.id))
    return flanker.reach > 0 and (unseen or aware(fight, target, flanker)) and not ignored


def possible_flankers(fight: Fight, target: Profile, *, unseen: bool = False) -> list[Profile]:
    """The foes whose threat would count towards a flank."""
    if target.dead or target.creature.at is None or any(UNFLANKABLE(fight, target.id)):
        return []
    foes = [it for it in threateners(fight, target) if _counts(fight, it, target, unseen)]
    return [] if foes and immunity(target, "flanking") else foes


@kept_by_bearing
def _given(fight: Fight, attacker: Id, target: Id) -> list[Id]:
    return joined(GIVES_FLANK(fight, attacker, target))


def partners(
    fight: Fight,
    attacker: Profile,
    target: Profile,
    standing: Space | None = None,
    others: list[Profile] | None = None,
    *,
    unseen: bool = False,
) -> list[Id]:
    """With whom an attacker flanks a target, or would if it stood somewhere else."""
    others = possible_flankers(fight, target) if others is None else others
    if not others:
        return []
    here = standing or attacker.space
    given = _given(fight, attacker.id, target.id)
    found = [
        it.id
        for it in others
        if it.id != attacker.id
        and (it.id in given or flank(here, it.space, target.space))
        and allied(fight, it.creature, attacker.creature)
    ]
    able = (
        found
        and _counts(fight, attacker, target, unseen)
        and not any(FOILS_FLANKER(fight, target.id, attacker.id))
    )
    return found if able and threatening_weapon(fight, attacker, target, standing=here) else []


def flanking_places(
    fight: Fight, attacker: Profile, target: Profile, others: list[Profile], among: Patch
) -> Patch:
    """Those of some top-left squares at which an attacker would have `partners`."""
    weapons = threat_weapons(fight, attacker)
    far = max((reach_of(attacker, each)[0] for each in weapons), default=0) // FEET_PER_SQUARE
    given, row, likely = _given(fight, attacker.id, target.id), among.row, Patch(among.row)
    for it in others:
        partner = None if it.id in given else it.space
        likely |= places_opposite(row, partner, target.space, attacker.side, far)
    spaces = (Space(*at, attacker.side) for at in likely & among)
    return Patch.of(row, (at[:2] for at in spaces if partners(fight, attacker, target, at, others)))


@until_changed
def has_foes_opposite(fight: Fight, target: Profile) -> bool:
    """By their places alone, which spares asking what most creatures hold and see."""
    around = within_reach_of(fight, target.space)
    foes = [it for it in around if hostile(fight, it.creature, target.creature)]
    return len(foes) > 1 and (
        any(flank(a.space, b.space, target.space) for a, b in combinations(foes, 2))
        or any(_given(fight, it.id, target.id) for it in foes)
    )


@kept_by_bearing
def flanking_pairs(fight: Fight, target: Profile, *, unseen: bool = False) -> list[tuple[Id, Id]]:
    """With `unseen`, also the pairs that fail only because the target cannot see a flanker."""
    if target.creature.at is None or not has_foes_opposite(fight, target):
        return []
    flankers = possible_flankers(fight, target, unseen=unseen)
    if len(flankers) < 2:
        return []
    with_whom = {
        it.id: partners(fight, it, target, None, flankers, unseen=unseen) for it in flankers
    }
    return [(a, b) for a, b in combinations(with_whom, 2) if b in with_whom[a] or a in with_whom[b]]


def flankers(fight: Fight, target: Profile) -> list[Id]:
    return sorted({id for pair in flanking_pairs(fight, target) for id in pair}, key=in_order_made)


def notice_flanks(fight: Fight, *, quietly: bool = False, also: Iterable[Id] = ()) -> None:
    """Raise FlankFormed for each pair that this action has made, or that involves `also`."""
    targets: set[Id] = set()
    for id in filter(fight.exists, (*touched_by(fight.changes_since(fight.run.start)), *also)):
        it = profile(fight, id)
        targets.update([id], (known.of for known in fight.filed(Flanked, flanking_by(id))))
        if it.creature.at:
            targets.update(target.id for target in threatened_by(fight, it))
    for id in filter(fight.exists, sorted(targets, key=in_order_made)):
        pairs, key = flanking_pairs(fight, profile(fight, id), unseen=True), f"{id}.flanked"
        known = fight.get(Flanked, key)
        new = [pair for pair in pairs if not known or pair not in known.pairs]
        fight.write(key, Flanked(id=key, of=id, pairs=tuple(pairs)) if pairs else None)
        if new and not quietly:
            event = FlankFormed(id, list(dict.fromkeys(joined(new))))
            FLANK_FORMED(fight, event)
            fight.react(event)


@FIGHT_BEGINS.add
def _standing_flanks(fight: Fight) -> None:
    notice_flanks(fight, quietly=True, also=[each.id for each in fight.all(Creature)])


@FINISHED.during(Phase.LATE)
def _notice_flanks(fight: Fight, edit: bool) -> None:
    """What the GM arranges prompts nobody."""
    if fight.one(Clock).started:
        notice_flanks(fight, quietly=edit)

"""The prize passes from place to place. Every change of custody goes through here."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import EDITED, SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.wording import capital
from tracker.grid.squares import Space
from tracker.house.stakes.knowledge import (
    followed,
    holding_side,
    is_down,
    knows,
    learn,
    look_around,
    lose_track,
    out_of_view,
    prizes,
    the_prize,
    witnesses,
)
from tracker.house.stakes.progressions import on_changing_hands
from tracker.model.battlefield import Door, Fog, FogChunk, Wall
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Board, Clock
from tracker.model.history import Changes, Entry
from tracker.model.record import Id
from tracker.model.stakes import Custody, Prize, Whereabouts
from tracker.rules.creature.gear import CARRIED, Carried
from tracker.rules.creature.profile import profile
from tracker.rules.creature.status import STATUS
from tracker.rules.space.fog import covers_ground
from tracker.rules.space.ground import ground
from tracker.rules.space.unseen import clear_last_result
from tracker.rules.turns.arrivals import REMOVING
from tracker.rules.turns.timeline import play_has_begun

ONLY_WITH = (Prize,)

GIFT = ".gift"
"""Ends the id of the effect that a prize has on its holder."""
KEPT = "prize.kept:"
"""Begins the id of the effect by which a creature still carries one of `Prize.earlier`."""


def gift(prize: Prize) -> Effect | None:
    if not (prize.where.holder and prize.modifiers):
        return None
    modifiers = tuple(replace(each, source=prize.name) for each in prize.modifiers)
    holder = prize.where.holder
    return Effect(
        id=prize.id + GIFT, on=holder, name=prize.name, modifiers=modifiers, secret=True, quiet=True
    )


def pass_to(
    fight: Fight,
    id: Id,
    where: Whereabouts,
    template: str,
    *parts: object,
    seen_by: Iterable[str] | None = None,
    told: bool = True,
) -> None:
    """Move the prize, and say how in the log and the chain of custody.

    It is done in plain sight, unless `seen_by` lists the only sides that notice. A cloak does
    not pass to another side.
    """
    prize, clock = the_prize(fight, id), fight.one(Clock)
    former = next((link for link in reversed(prize.custody) if link.side), None)
    last_holder = prize.where.holder or prize.dropped_by
    side = holding_side(fight, where)
    if seen_by is None:
        giver = holding_side(fight, prize.where)
        watching = where if not where.fate else prize.where
        sides, plain = [giver, *witnesses(fight, watching)], True
    else:
        sides, plain = list(seen_by), False
    dropped_by = "" if where.holder else last_holder
    cloaked = prize.cloaked and side in ("", former.side if former else "")
    fight.put(
        replace(prize, where=where, in_plain_sight=plain, dropped_by=dropped_by, cloaked=cloaked)
    )
    prize = learn(fight, id, side, *sides)
    seen = told and knows(prize, PARTY)
    fight.log(template, *parts, secret=not seen)
    text = fight.entry(template, *parts).text
    link = Custody(text, clock.round if clock.started else None, side, not knows(prize, PARTY))
    fight.put(replace(prize, custody=(*prize.custody, link)))
    fight.write(id + GIFT, gift(prize))
    look_around(fight, id)
    if play_has_begun(fight) and where.holder and where.holder != last_holder:
        on_changing_hands(fight, former.side if former else "", side)


def held(fight: Fight, holder: Id) -> list[Prize]:
    return [prize for prize in prizes(fight) if prize.where.holder == holder]


def _lost(id: Id, holder: Id, fight: Fight, taker: Id | None) -> None:
    name, loser = the_prize(fight, id).name, fight.creature(holder)
    if taker:
        words = "{} snatches {} from {}.", fight.creature(taker), name, loser
        pass_to(fight, id, Whereabouts(taker), *words)
    else:
        there = Whereabouts(at=loser.at)
        pass_to(fight, id, there, "{} falls from {}’s grasp.", capital(name), loser)


@CARRIED.during(Phase.LATE)
def _can_be_snatched(fight: Fight, id: Id) -> Iterable[Carried]:
    return [Carried(prize.name, partial(_lost, prize.id, id)) for prize in held(fight, id)]


def _keep_on_the_map(fight: Fight, id: Id) -> None:
    def beyond(where: Whereabouts) -> bool:
        return bool(where.at and not ground(fight).contains(Space(*where.at)))

    prize = the_prize(fight, id)
    lose_track(fight, id, *(side for side, where in prize.beliefs.items() if beyond(where)))
    if beyond(prize.where):
        pass_to(
            fight, id, Whereabouts(), "{} is left off the map.", capital(prize.name), seen_by=()
        )


def _withdraw(fight: Fight, id: Id, changes: Changes) -> None:
    """The party never saw a prize that was in view only while the GM was setting it up."""
    prize = the_prize(fight, id)
    before = changes.get(prize.where.holder, (None, None))[0]
    was_out = isinstance(before, Creature) and before.at and not before.hidden
    covered = was_out or covers_ground(fight, changes)
    seen = prize.in_plain_sight and knows(prize, PARTY)
    ours = holding_side(fight, prize.where) == PARTY
    if covered and seen and not ours and out_of_view(fight, prize.where):
        lose_track(fight, id, PARTY)
        clear_last_result(fight, [prize.name, capital(prize.name)])


@EDITED.add
def _covered_late(fight: Fight, changes: Changes) -> None:
    """A wall takes away the party's sight only once it has settled."""
    for prize in () if play_has_begun(fight) else prizes(fight):
        _withdraw(fight, prize.id, changes)


@SETTLE.during(Settling.PRIZE)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in (prize.id for prize in prizes(fight)):
        if not (prize := fight.get(Prize, id)):
            continue  # A faction's move has removed it.
        holder = prize.where.holder
        if holder in touched and is_down(profile(fight, holder)) and fight.creature(holder).at:
            _lost(id, holder, fight, None)
        if fight.one(Board).id in changes:
            _keep_on_the_map(fight, id)
        if not play_has_begun(fight):
            _withdraw(fight, id, changes)
        scenery = any(
            isinstance(before or after, Wall | Door | Fog | FogChunk)
            for before, after in changes.values()
        )
        if scenery or touched:
            look_around(fight, id, None if scenery else list(filter(fight.exists, touched)))


@REMOVING.during(Phase.LATE)
def _left_behind(fight: Fight, id: Id) -> None:
    for prize in held(fight, id):
        creature, known = fight.creature(id), [s for s in prize.beliefs if knows(prize, s)]
        known = [side for side in known if side != PARTY or followed(fight, prize.id)]
        words = "{} is left behind by {}.", capital(prize.name), creature
        pass_to(fight, prize.id, Whereabouts(at=creature.at), *words, seen_by=known)
        fight.put(replace(the_prize(fight, prize.id), in_plain_sight=prize.in_plain_sight))
    for prize in prizes(fight):
        lose_track(fight, prize.id, *(s for s, at in prize.beliefs.items() if at.holder == id))


@STATUS.add
def _status(fight: Fight, id: Id) -> Iterable[Entry]:
    for prize in prizes(fight):
        if prize.where.holder == id:
            yield Entry(f"has {prize.name}")
        elif prize.beliefs.get(PARTY) == Whereabouts(id):
            yield Entry(f"seems to have {prize.name}")

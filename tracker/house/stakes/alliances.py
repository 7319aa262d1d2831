"""Alliances between sides. An ally's ally is no ally."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.errors import Refused
from tracker.house.stakes.factions import (
    Side,
    amend_faction,
    apparent,
    faction,
    in_view,
    members,
    named,
    sides,
)
from tracker.model.creature import PARTY
from tracker.model.effect import Link
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.stakes import PACTS, Alliance, Endgame, Faction, Prize
from tracker.rules.attacks.flanking import notice_flanks
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import profile
from tracker.rules.creature.relation import recheck_links
from tracker.rules.creature.sides import ALLIED
from tracker.rules.space.ground import longest_reach, within_reach_of

ONLY_WITH = Alliance, Endgame, Faction, Prize

if TYPE_CHECKING:
    import networkx as nx


def alliance_id(one: str, other: str) -> Id:
    # No name holds a line break, so no two pairs share an id.
    return f"alliance:{min(one, other)}\n{max(one, other)}"


def _pairs(fight: Fight, key: str) -> frozenset[tuple[str, str]]:
    """A secret faction keeps its front's alliances, or the first blow would expose it."""
    sworn = {alliance.sides for alliance in fight.all(Alliance)}
    masks = {each.side: apparent(fight, each.side) for each in fight.all(Faction) if each.front}
    everyone = sorted({*masks, *masks.values(), *joined(sworn)})
    for one, other in combinations(everyone, 2) if masks else ():
        seeming = sorted([masks.get(one, one), masks.get(other, other)])
        if seeming[0] == seeming[1] or fight.get(Alliance, alliance_id(*seeming)):
            sworn.add((one, other))
    return frozenset(sworn | {(other, one) for one, other in sworn})


@ALLIED.add
def are_allies(fight: Fight, one: str, other: str) -> bool:
    return (one, other) in fight.derived(PACTS, _pairs)


def are_sworn(fight: Fight, one: str, other: str) -> bool:
    """Allies in earnest, and not only for the sake of a front."""
    return fight.get(Alliance, alliance_id(one, other)) is not None


def _in_contact(fight: Fight, id: Id) -> bool:
    member = profile(fight, id)
    around = (
        within_reach_of(fight, member.space, longest_reach(member)) if member.creature.at else []
    )
    return bool(fight.filed(Link, id)) or any(
        o.creature.side != member.creature.side for o in around
    )


def concerned(fight: Fight, *pair: str) -> list[Id]:
    """Creatures of which one is in every link and flank that a pact can make or break."""
    camps = (
        members(fight, *(each for each in sides(fight) if side in (each, apparent(fight, each))))
        for side in pair
    )
    return [id for id in min(camps, key=len) if _in_contact(fight, id)]


class Overlap(NamedTuple):
    """Where two factions' aims meet."""

    shared: tuple[str, ...]
    disputed: tuple[str, ...]


def _among(aims: Iterable[str], others: Iterable[str]) -> list[str]:
    theirs = set(map(folded, others))
    return [aim for aim in aims if folded(aim) in theirs]


def overlap(one: Faction, other: Faction) -> Overlap:
    """They share what both aim at or both oppose, and dispute an aim that the other opposes."""
    against = (f"against {each}" for each in _among(one.opposes, other.opposes))
    return Overlap(
        (*_among(one.aims, other.aims), *against),
        (*_among(one.aims, other.opposes), *_among(other.aims, one.opposes)),
    )


def ties(fight: Fight) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each two sides that are `allied` (perhaps `feigned`) or have aims that meet."""
    factions = (faction(fight, side) for side in sides(fight))
    involved = {side for side, _ in fight.derived(PACTS, _pairs)}
    for one, other in combinations(
        [f for f in factions if f.aims or f.opposes or f.side in involved], 2
    ):
        aims, allied = overlap(one, other), are_allies(fight, one.side, other.side)
        if allied or any(aims):
            feigned = allied and not are_sworn(fight, one.side, other.side)
            yield one.side, other.side, {"allied": allied, "feigned": feigned, **aims._asdict()}


def web(fight: Fight) -> "nx.Graph[str]":
    """Every side, joined by its ties."""
    import networkx as nx  # 0.1 s that a start-up need not pay

    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(faction(fight, side).side for side in sides(fight))
    graph.add_edges_from(ties(fight))
    return graph


def realign(fight: Fight, ids: list[Id]) -> None:
    """Their allies have changed and their records have not, so look at their links and flanks."""
    recheck_links(fight, ids)
    if fight.one(Clock).started:
        notice_flanks(fight, quietly=True, also=ids)


def set_alliance(fight: Fight, one: str, other: str, allied: bool) -> None:
    id, pair = alliance_id(one, other), (min(one, other), max(one, other))
    fight.write(id, Alliance(id=id, sides=pair) if allied else None)
    realign(fight, concerned(fight, one, other))


def set_front(fight: Fight, side: str, front: str) -> None:
    amend_faction(fight, side, front=front)
    realign(fight, members(fight, *sides(fight)))


def unmask(fight: Fight, side: str) -> None:
    amend_faction(fight, side, former_front=faction(fight, side).front)
    set_front(fight, side, "")
    fight.log("Unmasked: {}.", faction(fight, side).name, secret=not in_view(fight, side))


class _Pact(Action, frozen=True, kw_only=True):
    edit = True

    side: Side
    other: Side
    quietly: bool = False

    def _change(self, fight: Fight, allied: bool, template: str) -> None:
        pair = self.side, self.other
        if self.side == self.other:
            raise Refused("Name two different sides.")
        if are_sworn(fight, *pair) if allied else not are_allies(fight, *pair):
            state = "already" if allied else "not"
            both = " and ".join(faction(fight, side).name for side in pair)
            raise Refused(f"{both} are {state} allies.")
        set_alliance(fight, *pair, allied)
        for side in pair:
            if not allied and are_allies(fight, *pair) and faction(fight, side).front:
                unmask(fight, side)
        names = [named(fight, side) for side in pair]
        told = PARTY in pair and all(in_view(fight, side) for side in pair) and not self.quietly
        fight.log(template, *names, secret=not (told and fight.one(Clock).started))


class Ally(_Pact, frozen=True, kw_only=True):
    """Two sides become allies: they flank with, aid and intervene for each other, and no longer
    provoke each other.

    Players are told when the party is one of the two, unless it is done `quietly`.
    """

    verb = "ally"
    title = "Alliance"

    def perform(self, fight: Fight) -> None:
        self._change(fight, True, "{} and {} are now allies.")


class Betray(_Pact, frozen=True, kw_only=True):
    """One side breaks its alliance with another. They are foes from this moment.

    A secret faction that could not go on passing for its front is unmasked.
    Players are told when the party is one of the two, unless it is done `quietly`.
    """

    verb = "betray"
    title = "Betrayal"

    def perform(self, fight: Fight) -> None:
        self._change(fight, False, "Betrayal: {} against {}. The alliance is broken.")
        former = faction(fight, self.side).broke_with
        amend_faction(fight, self.side, broke_with=tuple(dict.fromkeys([*former, self.other])))


class ChangeSides(Action, frozen=True, kw_only=True):
    """It goes over to another side, with whatever it carries."""

    verb = "joins"
    title = "Change sides"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]
    side: Side

    def perform(self, fight: Fight) -> None:
        for id in self.actors:
            before = fight.creature(id)
            if before.side == self.side:
                continue
            seen = fight.public_name(before)
            after = fight.update(id, side=self.side, known_as=before.known_as or seen)
            shows = apparent(fight, before.side) != apparent(fight, self.side)
            told = shows and in_view(fight, apparent(fight, self.side))
            fight.log("{} goes over to {}.", after, named(fight, self.side), secret=not told)

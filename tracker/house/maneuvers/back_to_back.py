"""Back-to-Back: adjacent allies trade 2 points of attack for safety from flanks."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from tracker.engine.action import Allies
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.creature import Creature
from tracker.model.effect import Link
from tracker.model.history import Changes
from tracker.model.record import Id, in_order_made
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.flanking import UNFLANKABLE
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import Relation, other_end
from tracker.rules.creature.sides import allied
from tracker.rules.creature.status import FACTS
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed, spend, turn_of

_ATTACKED_ALONE = "attacked alone"


def _unfit(member: Profile) -> str:
    """The condition that keeps a creature out of any group."""
    off_guard = (name for name in ("flat-footed", "grappling") if member.is_(name))
    return member.unable or next(off_guard, "")


def _side_by_side(fight: Fight, one: Id, other: Id) -> bool:
    a, b = profile(fight, one), profile(fight, other)
    placed = a.creature.at and b.creature.at
    return bool(placed) and allied(fight, a.creature, b.creature) and adjacent(fight, a, b)


def _holds(fight: Fight, link: Link) -> bool:
    fit = not any(_unfit(profile(fight, id)) for id in link.about())
    return fit and _side_by_side(fight, link.source, link.target)


BACK_TO_BACK = Relation("back-to-back", "Back-to-back", "Back-to-back", _holds, mutual=True)


def _others(fight: Fight, id: Id) -> list[Id]:
    ends = {other_end(link, id) for link in BACK_TO_BACK.links(fight, id)}
    return sorted(ends, key=in_order_made)


def _leave(fight: Fight, id: Id) -> None:
    if links := BACK_TO_BACK.links(fight, id):
        fight.log(
            "{} is no longer back-to-back.", fight.creature(id), secret=not _in_view(fight, id)
        )
        for link in links:
            fight.remove(link.id)


def _in_view(fight: Fight, id: Id) -> bool:
    return any(fight.in_sight(fight.creature(other)) for other in _others(fight, id))


def _apart(fight: Fight, group: list[Id]) -> tuple[Id, Id] | None:
    pairs = combinations(group, 2)
    return next((pair for pair in pairs if not _side_by_side(fight, *pair)), None)


class BackToBack(Deed, frozen=True, kw_only=True):
    """Guard each other's backs: nobody in the group can be flanked, and all attack at −2.

    Every member must be next to every other, able to act and not flat-footed. Whoever stops being
    so drops out. Naming a member of a group joins that group.
    """

    verb = "backtoback"
    title = "Back-to-Back"
    menu = "Maneuver"
    key = "B"
    cost = Cost.FREE

    allies: Allies

    def _group(self, fight: Fight) -> list[Id]:
        """Those named with their present partners. The actor's own stay if they fit."""
        if self.actor in self.allies:
            raise Refused(f"{fight.creature(self.actor)} cannot be its own ally.")
        theirs = (each for ally in self.allies for each in _others(fight, ally))
        group = list(dict.fromkeys([self.actor, *self.allies, *theirs]))
        wider = list(dict.fromkeys([*group, *_others(fight, self.actor)]))
        return group if _apart(fight, wider) else wider

    def hindrances(self, fight: Fight) -> Iterator[str]:
        group = self._group(fight)
        if set(group) == {self.actor, *_others(fight, self.actor)}:
            yield "They are back-to-back already."
        if _ATTACKED_ALONE in turn_of(fight, self.actor).done:
            yield f"{fight.creature(self.actor)} has attacked this turn without the −2."
        for member in (profile(fight, id) for id in group):
            if why := _unfit(member):
                raise Refused(f"{member} is {why}, so cannot fight back-to-back.")
        if pair := _apart(fight, group):
            one, other = map(fight.creature, pair)
            why = "next to each other" if allied(fight, one, other) else "allies"
            raise Refused(f"{one} and {other} are not {why}.")
        if pair := _apart(fight, list(dict.fromkeys([*group, *_others(fight, self.actor)]))):
            one, other = map(fight.creature, pair)
            yield f"{one} and {other} are not next to each other. Leave the present group first."

    def carry_out(self, fight: Fight) -> None:
        group = self._group(fight)
        for link in BACK_TO_BACK.links(fight, self.actor):
            fight.remove(link.id)
        for pair in combinations(sorted(group, key=in_order_made), 2):
            if not BACK_TO_BACK.between(fight, *pair):
                BACK_TO_BACK.link(fight, *pair)
        fight.log(listed(["{}"] * len(group)) + " stand back-to-back.", *map(fight.creature, group))


class StandApart(Deed, frozen=True, kw_only=True):
    """Leave a back-to-back group. The others stay together."""

    verb = "not backtoback"
    title = "Leave Back-to-Back"
    menu = "Maneuver"
    cost = Cost.FREE

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not _others(fight, self.actor):
            raise Refused(f"{fight.creature(self.actor)} is not back-to-back with anyone.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        _leave(fight, self.actor)


@SETTLE.during(Settling.GROUPS)
def _keep_groups_whole(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """A group is a clique. What is left of a broken one is its largest, less whoever moved."""
    members = [id for id in touched if BACK_TO_BACK.links(fight, id)]
    if not members:
        return
    import networkx as nx

    moved = {
        id
        for id, (before, after) in changes.items()
        if isinstance(before, Creature) and isinstance(after, Creature) and before.at != after.at
    }
    around = sorted({*members, *(each for id in members for each in _others(fight, id))})
    leavers = moved | {id for id in around if _unfit(profile(fight, id))}
    graph = BACK_TO_BACK.graph(fight, around).to_undirected()
    groups = sorted(sorted(each, key=in_order_made) for each in nx.connected_components(graph))
    links = {link for id in graph for link in BACK_TO_BACK.links(fight, id)}
    graph.remove_edges_from((link.source, link.target) for link in links if not _holds(fight, link))
    for group in groups:
        cliques = sorted(sorted(each) for each in nx.find_cliques(graph.subgraph(group)))
        kept = max(cliques, key=lambda each: (len(each), -len(leavers.intersection(each))))
        for id in sorted(group, key=lambda id: id not in leavers):
            if id not in kept:
                _leave(fight, id)


@UNFLANKABLE.add
def _in_a_group(fight: Fight, id: Id) -> bool:
    return bool(BACK_TO_BACK.links(fight, id))


@MODIFIERS.add
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _in_a_group(fight, attack.attacker):
        yield Modifier(-2, "Back-to-Back", stat="attack")


@ATTACK_OVER.add
def _note_attack(fight: Fight, attack: Attack) -> None:
    if not _in_a_group(fight, attack.attacker):
        done = turn_of(fight, attack.attacker).done
        spend(fight, attack.attacker, done=tuple(dict.fromkeys([*done, _ATTACKED_ALONE])))


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    return {"back_to_back": [fight.creature(each).name for each in _others(fight, id)]}

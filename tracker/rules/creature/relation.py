"""A kind of link between creatures, such as an engagement, declared by the file that makes it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tracker import index
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.index import Registry
from tracker.model.effect import Link
from tracker.model.history import Changes
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.profile import profile

if TYPE_CHECKING:
    import networkx as nx

RELATIONS: Registry["Relation"] = Registry("relation")


class Relation(Struct, frozen=True):
    kind: str
    """Also names the shape that the map draws."""
    outgoing: str
    """The source's status, with `{}` for the target."""
    incoming: str
    holds: Callable[[Fight, Link], bool]
    """A link ends as soon as this is false."""
    ended: str = ""
    """What the log then says, with `{}` for the source and the target."""
    anchors: bool = False
    """Neither end may willingly move to where the link would break."""
    mutual: bool = False
    """Its links join every member of a group to every other, and are drawn as one shape."""

    def __post_init__(self) -> None:
        RELATIONS[self.kind] = self
        index.declare("name", self.kind)

    def link(self, fight: Fight, source: Id, target: Id, **fields: Any) -> Link:
        return fight.add(Link(kind=self.kind, source=source, target=target, **fields))

    def links(self, fight: Fight, id: Id) -> list[Link]:
        """Those at either end of which a creature stands."""
        return [link for link in fight.filed(Link, id) if link.kind == self.kind]

    def made_by(self, fight: Fight, id: Id) -> list[Link]:
        return [link for link in self.links(fight, id) if link.source == id]

    def made_on(self, fight: Fight, id: Id) -> list[Link]:
        return [link for link in self.links(fight, id) if link.target == id]

    def between(self, fight: Fight, source: Id, target: Id) -> Link | None:
        return next((link for link in self.made_by(fight, source) if link.target == target), None)

    def graph(self, fight: Fight, ids: Iterable[Id]) -> "nx.DiGraph[Id]":
        """The links that touch some creatures. It is a view of the records, never stored."""
        import networkx as nx  # 0.1 s that a start-up need not pay

        graph: nx.DiGraph[Id] = nx.DiGraph()
        for id in ids:
            graph.add_node(id)
            graph.add_edges_from((link.source, link.target) for link in self.links(fight, id))
        return graph

    def targets(self, fight: Fight, id: Id) -> list[Id]:
        return sorted({link.target for link in self.made_by(fight, id)}, key=in_order_made)


def other_end(link: Link, id: Id) -> Id:
    return link.target if link.source == id else link.source


def anchoring(fight: Fight, id: Id) -> list[Link]:
    return [link for link in fight.filed(Link, id) if RELATIONS[link.kind].anchors]


@SETTLE.during(Settling.LINKS)
def _end_broken_links(fight: Fight, touched: list[Id], changes: Changes) -> None:
    walls = any(each and each.barrier() for pair in changes.values() for each in pair)
    recheck_links(fight, [link.source for link in fight.all(Link)] if walls else touched)


def recheck_links(fight: Fight, ids: Iterable[Id]) -> None:
    """End those of these creatures' links that no longer hold."""
    for link in [each for id in ids for each in fight.filed(Link, id)]:
        if not fight.get(Link, link.id):
            continue
        relation = RELATIONS[link.kind]
        ends = [profile(fight, id).creature for id in link.about()]
        if not all(end.at for end in ends) or not relation.holds(fight, link):
            fight.remove(link.id)
            if relation.ended:
                fight.log(relation.ended, *ends)

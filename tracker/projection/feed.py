"""Keeps one screen's map and order up to date, redoing only what a step has touched."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from tracker.display import scene
from tracker.display.overlays import Overlay
from tracker.display.view import HeroCard, OrderRow, PlayerView
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import BOOKKEEPING, touched_by, until_changed
from tracker.grid.chunks import Chunk, chunks_beside
from tracker.grid.squares import Space
from tracker.model.battlefield import Backdrop, Door, Fog, FogChunk, Wall
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect, Link, Moment
from tracker.model.encounter import Board, Clock, Turn
from tracker.model.history import Changes
from tracker.model.light import Sighted
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id, Record, in_order_made
from tracker.model.zone import SpellArea
from tracker.projection.concealing import conceals, edits_a_stop
from tracker.projection.flanks import flanks_that_matter, is_surrounded, shown_flanks
from tracker.projection.fog_filter import chunks_under, players_walls, veiled
from tracker.projection.heroes import hero_card
from tracker.projection.light import light_items
from tracker.projection.scenery import DRAWERS
from tracker.projection.stop import before_open_action, stands_still
from tracker.projection.tokens import face, gm_row, player_row, token
from tracker.projection.turn import public_turn, stopped_clock
from tracker.rules.creature.effects import rounds_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.relation import RELATIONS
from tracker.rules.space.fog import layers_of, relit, veiled_or_unveiled
from tracker.rules.space.ground import near, within_reach_of
from tracker.rules.space.light import Lighting, lighting
from tracker.rules.space.threat import threatened_by
from tracker.rules.space.walls import chunks_of
from tracker.rules.turns.order import order

REDRAW: Hook[[Fight, Record | None, Record | None], Iterable[Id]] = Hook()
"""Given a record before and after, the creatures and other records that now look different,
beyond those that it is about."""

_MANY, _MANY_CHUNKS = 400, 40
_LIGHT = "lighting"
"""The key under which all light is drawn, since it follows from many records."""

Items = dict[str, scene.Item]


class Feed:
    """The players' feed stands still while an action waits only for an unseen creature."""

    def __init__(self, fight: Fight, *, players: bool) -> None:
        self.fight, self.players = fight, players
        self.round, self.current = 0, ""
        self.standstill: PlayerView | None = None
        """The words that went with the map as it stands."""
        self.shades: dict[str, Overlay | None] | None = None
        """The choices that went with those words, once they have been asked for."""
        self._live = fight
        self._held: Changes | None = None
        self._items: dict[Id, Items] = {}
        self._rows: dict[Id, OrderRow] = {}
        self._heroes: dict[Id, HeroCard] = {}
        self._pairs: dict[Id, list[tuple[Id, Id]]] = {}
        self._flanked_by: dict[Id, set[Id]] = {}
        self._surrounded: set[Id] = set()
        """Those with foes on opposite sides, who are flanked or not by what they can see."""
        self._light: Lighting | None = None
        self._timers: defaultdict[tuple[Moment, int], set[Id]] = defaultdict(set)
        self._order: dict[Id, OrderRow] | None = None
        self._under_fog: defaultdict[Chunk, set[Id]] = defaultdict(set)
        self._wall_chunks: dict[Id, Chunk] = {}
        self._stale_scenery: set[Id] = set()

    @property
    def held(self) -> bool:
        return self._held is not None

    @property
    def untold(self) -> bool:
        """Whether the log ends with lines of an action that the map does not show yet."""
        return self.held and self._live.one(Ongoing).logged > 0

    def whole(self) -> scene.SceneChange:
        still = self.players and stands_still(self._live)
        fight = self.fight = before_open_action(self._live) if still else self._live
        self._held, self.standstill = {} if still else None, None
        self._order = None
        for kept in (self._items, self._rows, self._heroes, self._timers, self._under_fog):
            kept.clear()
        self._pairs.clear()
        self._surrounded.clear()
        self._light = lighting(fight)
        kinds: list[type[Record]] = [Creature, *DRAWERS]
        records = [record for kind in kinds for record in fight.all(kind)]
        self.round, self.current = self._whose_turn(each.id for each in records)
        walls = self._walls_of(chunk for each in records for chunk in _chunks_of_walls(each))
        ids = dict.fromkeys([fight.one(Board).id, _LIGHT, *(each.id for each in records), *walls])
        return scene.SceneChange(self._redraw(ids).put, reset=True)

    def update(self, changes: Changes) -> scene.SceneChange:
        return self.pieces(changes).then(self.scenery())

    def pieces(self, changes: Changes) -> scene.SceneChange:
        """The first part of an update. Ask for its `scenery` before anything else changes."""
        still = self.players and stands_still(self._live)
        if still and edits_a_stop(changes) and conceals(self._live, changes):
            # What the GM both showed and concealed during this action may be in the picture.
            return self.whole()
        if self._held:
            later = {id: (self._held.get(id, pair)[0], pair[1]) for id, pair in changes.items()}
            changes = self._held | later
        if still:
            self._held = changes
            return scene.SceneChange()
        self._held = None
        if self.fight is not self._live or _changes_all_sight(changes):
            return self.whole()
        weighty = {id: pair for id, pair in changes.items() if _bears_on_others(*pair)}
        stirred = {*touched_by(weighty), *weighty, _LIGHT} if weighty else set()
        for before, after in weighty.values():
            stirred.update(self._affected(before, after))
            if isinstance(before, Creature) and before.place != getattr(after, "place", None):
                self._order = None
        stale, former = {*stirred, *touched_by(changes), *changes}, self.current
        self.round, self.current = self._whose_turn(chain(self._rows, stale))
        if former != self.current or self.fight.one(Turn).id in changes:
            stale.update((former, self.current))
        walled = _beside_walls(self.fight, weighty)
        flanked = {id for it in walled for id in self._targets(it.id)}
        flanked.update(self._surrounded if self._shifts_sight(weighty) else ())
        # A wall through a big creature can leave it standing in fog alone.
        stirred.update(it.id for it in walled if it.side > 1)
        for id in [id for id in stirred if id in self._rows or self.fight.exists(id)]:
            stale.update((id, *self._neighbours(id)))
            flanked.update(self._targets(id))
        if _starts_or_ends(self.fight, changes):
            stale.update(self._rows)
            self._order = None
        creatures = {id for id in stale if id in self._rows or self.fight.get(Creature, id)}
        self._stale_scenery = stale - creatures
        return self._redraw(creatures, flanked)

    def scenery(self) -> scene.SceneChange:
        """The rest of an update: ground, walls, light and fog."""
        ids, self._stale_scenery = self._stale_scenery, set()
        return self._redraw(ids) if ids else scene.SceneChange()

    def _shifts_sight(self, changes: Changes) -> bool:
        """Whether the light has changed, or a zone that may be a cloud."""
        before, now = self._light, lighting(self.fight)
        self._light = now
        relit = before is not now and not (before and before.plain and now.plain)
        return relit or any(isinstance(old or new, SpellArea) for old, new in changes.values())

    def _ticked(self) -> Iterator[Id]:
        """Those who show a number of rounds that is no longer right."""
        for ends, left in list(self._timers):
            if rounds_left(self.fight, ends) != left:
                yield from self._timers.pop((ends, left))

    def _affected(self, before: Record | None, after: Record | None) -> Iterator[Id]:
        fight, record = self.fight, before or after
        yield from joined(REDRAW(fight, before, after))
        yield from self._walls_of([*_chunks_of_walls(before), *_chunks_of_walls(after)])
        if isinstance(before, Creature):
            if before.at and before.at != getattr(after, "at", None):
                yield from (other.id for other in near(fight, Space(*before.at)))
        elif isinstance(record, Backdrop):
            yield fight.one(Board).id
        elif isinstance(record, FogChunk | Sighted):
            yield from veiled_or_unveiled(fight, before, after)
            yield from self._under_fog.pop(record.chunk, ())
            if gained := layers_of(before).explored ^ layers_of(after).explored:
                yield from self._walls_of(chunks_beside(record.chunk, gained))

    def _walls_of(self, chunks: Iterable[Chunk]) -> Iterable[Id]:
        """The keys under which the players' walls are drawn."""
        keys = {f"walls:{x},{y}": (x, y) for x, y in set(chunks)} if self.players else {}
        self._wall_chunks |= keys
        return keys

    def rows(self) -> list[OrderRow]:
        """In order, then those who have no place in it."""
        if self._order is None:
            self._order = {id: self._rows[id] for id in self._in_order()}
        rows = list(self._order.values())
        if not self.fight.one(Clock).started:
            # Between fights only the dead keep a count, which would put them first.
            rows.sort(key=lambda row: bool(row.face and row.face.state == "dead"))
        return rows

    def heroes(self) -> dict[Id, HeroCard]:
        """For players: the party, in an order that the fight does not change."""
        return {id: self._heroes[id] for id in sorted(self._heroes, key=in_order_made)}

    def listed(self) -> dict[Id, OrderRow]:
        return self._rows

    def _in_order(self) -> list[Id]:
        rows = self._rows
        if self.players and not self.fight.one(Clock).started:
            return sorted(rows, key=in_order_made)
        placed = [id for id in order(self.fight) if id in rows]
        rest = sorted(rows.keys() - placed, key=in_order_made) if len(placed) < len(rows) else []
        return [*placed, *rest]

    def items(self) -> list[scene.Item]:
        return [item for items in self._items.values() for item in items.values()]

    def _whose_turn(self, candidates: Iterable[Id]) -> tuple[int, Id]:
        if self.players:
            return public_turn(self.fight, candidates)
        return self.fight.one(Clock).round, self.fight.one(Turn).of

    def _neighbours(self, id: Id) -> set[Id]:
        """Those whose links, effects or place in a shared square depend on a creature."""
        fight = self.fight
        found = {end for link in fight.filed(Link, id) for end in link.about()}
        if self.players and (id in self._rows) != (fight.exists(id) and self._shown(id)):
            # Players are told of an effect only while they see who made it.
            found.update(effect.on for effect in fight.filed(Effect, id))
        if fight.exists(id) and (it := profile(fight, id)).creature.at:
            found.update(other.id for other in near(fight, it.space))
        return found

    def _targets(self, id: Id) -> set[Id]:
        """Those whom a creature flanked, or may now."""
        fight, found = self.fight, self._flanked_by.pop(id, set())
        if fight.exists(id) and (it := profile(fight, id)).creature.at:
            found.update(other.id for other in threatened_by(fight, it))
        return found

    def _redraw(self, ids: Iterable[Id], flanked: Iterable[Id] = ()) -> scene.SceneChange:
        """Of those that are only `flanked`, nothing but the links can have changed."""
        put: Items = {}
        remove: list[str] = []
        with stopped_clock(self.fight, self.round, self.current):
            whole = dict.fromkeys([*ids, *self._ticked()])
            whole |= dict.fromkeys(list(self._reworded(whole, flanked)))
            for id in whole | dict.fromkeys(filter(self._items.__contains__, flanked)):
                listed, old = id in self._rows, self._items.pop(id, {})
                new = self._draw(id) if id in whole else {id: old[id], **self._links_by_key(id)}
                if listed != (id in self._rows):
                    self._order = None
                elif listed and self._order:
                    self._order[id] = self._rows[id]
                if new:
                    self._items[id] = new
                put |= {key: item for key, item in new.items() if old.get(key) != item}
                remove += old.keys() - new.keys()
        return scene.SceneChange(put, tuple(remove))

    def _reworded(self, whole: Collection[Id], flanked: Iterable[Id]) -> Iterator[Id]:
        """Those whose row tells of a flank that has changed."""
        for id in {*whole, *flanked}:
            old, new = self._pairs.pop(id, []), shown_flanks(self.fight, id, players=self.players)
            if new:
                self._pairs[id] = new
            if is_surrounded(self.fight, id):
                self._surrounded.add(id)
            else:
                self._surrounded.discard(id)
            if old != new or (new and id in whole):
                yield from (id, *joined([*old, *new]))

    def _scenery(self, id: Id, record: Record | None) -> Sequence[scene.Item]:
        if id in self._wall_chunks:
            return players_walls(self.fight, self._wall_chunks[id])
        drawer = DRAWERS.get(type(record)) if record else None
        drawn = (drawer(self.fight, record, self.players) if drawer else None) or ()
        items = drawn if isinstance(drawn, Sequence) else [drawn]
        if not self.players:
            return items
        for chunk in chunks_under(items):
            self._under_fog[chunk].add(id)
        return [left for item in items if (left := veiled(self.fight, item))]

    def _draw(self, id: Id) -> Items:
        fight, players = self.fight, self.players
        if id == _LIGHT:
            return {f"{id}/{_key(item)}": item for item in light_items(fight, players)}
        self._rows.pop(id, None)
        self._heroes.pop(id, None)
        board = fight.one(Board)
        record = board if id == board.id else fight.get(Record, id)
        if not isinstance(record, Creature):
            items = self._scenery(id, record)
            if id in self._wall_chunks:
                return {f"{id}/{item}": item for item in items}
            return {f"{id}/{index}" if index else id: item for index, item in enumerate(items)}
        if not self._shown(id) and players:
            return {}
        it, current = profile(fight, id), id == self.current
        self._rows[id] = (player_row if players else gm_row)(fight, it, current=current)
        for effect in it.effects:
            if effect.ends:
                self._timers[effect.ends, rounds_left(fight, effect.ends)].add(id)
        if not record.at:
            self._rows[id] = replace(self._rows[id], face=face(fight, it, players=players))
            return {}
        piece = token(fight, it, players=players, current=current)
        self._rows[id] = replace(self._rows[id], face=piece.face)
        if players and record.side == PARTY:
            self._heroes[id] = hero_card(fight, it, piece, self._rows[id])
        return {id: piece, **self._links_by_key(id)}

    def _links_by_key(self, id: Id) -> Items:
        links = self._links(profile(self.fight, id))
        return {f"{id}/{index}": link for index, link in enumerate(links)}

    def _shown(self, id: Id) -> bool:
        return not self.players or self.fight.in_sight(self.fight.creature(id))

    def _links(self, it: Profile) -> Iterable[scene.Link]:
        """The flanks on a creature, the links that it made, and a group that it is first in."""
        fight = self.fight

        def drawn(kind: Any, ids: Iterable[Id]) -> scene.Link:
            return scene.Link(kind, tuple(profile(fight, id).space for id in ids))

        for pair in flanks_that_matter(fight, it):
            for id in pair:
                self._flanked_by.setdefault(id, set()).add(it.id)
            if all(map(self._shown, pair)):
                yield replace(drawn("flank", pair), on=it.space)
        groups: dict[str, set[Id]] = {}
        for link in fight.filed(Link, it.id):
            if not all(map(self._shown, link.about())):
                continue
            if RELATIONS[link.kind].mutual:
                groups.setdefault(link.kind, set()).update(link.about())
            elif link.source == it.id:
                yield drawn(link.kind, link.about())
        for kind, members in groups.items():
            if it.id == min(members, key=in_order_made):
                yield drawn(kind, sorted(members, key=in_order_made))


@until_changed
def afresh(fight: Fight, players: bool) -> tuple[Feed, scene.SceneChange]:
    """A feed and all that it draws. Asking ahead, off the UI thread, spares the screen the wait."""
    feed = Feed(fight, players=players)
    return feed, feed.whole()


def is_sweeping(fight: Fight, changes: Changes) -> bool:
    """Whether a step changes the look of so much that the screens had better be drawn afresh."""
    if len(changes) > _MANY:
        return True
    if fight.count(Creature) + fight.count(Wall) <= _MANY:
        return False
    pairs = changes.values()
    found = sum(layers_of(before).explored != layers_of(after).explored for before, after in pairs)
    return (
        _changes_all_sight(changes)
        or _starts_or_ends(fight, changes)
        or found > _MANY_CHUNKS
        or len({id for pair in pairs for id in joined(REDRAW(fight, *pair))}) > _MANY
    )


def _key(item: scene.Shadows | scene.Lamp) -> object:
    return item.corner if isinstance(item, scene.Shadows) else item


def _changes_all_sight(changes: Changes) -> bool:
    return Fog().id in changes or Board().id in changes or relit(changes)


def _bears_on_others(before: Record | None, after: Record | None) -> bool:
    """A plain wound, a spent reaction or a turn changes the look only of whom it is about."""
    if type(before or after) in (*BOOKKEEPING, Clock):
        return False
    return (before and before.bearing()) != (after and after.bearing())


def _starts_or_ends(fight: Fight, changes: Changes) -> bool:
    clocks = changes.get(fight.one(Clock).id, ())
    return len({isinstance(each, Clock) and each.started for each in clocks}) > 1


def _chunks_of_walls(record: Record | None) -> list[Chunk]:
    return chunks_of(record) if isinstance(record, Wall | Door) else []


def _beside_walls(fight: Fight, changes: Changes) -> list[Profile]:
    """Those who could reach across a wall or a door that has changed."""
    found: list[Profile] = []
    for record in joined(changes.values()):
        if isinstance(record, Wall | Door):
            xs, ys = zip(*record.points, strict=True)
            side = int(max(max(xs) - min(xs), max(ys) - min(ys))) + 2
            found += within_reach_of(fight, Space(int(min(xs)) - 1, int(min(ys)) - 1, side))
    return list(dict.fromkeys(found))

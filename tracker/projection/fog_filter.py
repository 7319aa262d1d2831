"""Takes out of display data whatever lies under the players' fog."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import pairwise, takewhile
from math import floor

from msgspec.structs import replace

from tracker.display import scene
from tracker.display.overlays import CoverLines, Ghost, Overlay, Route, Shade
from tracker.engine.fight import Fight
from tracker.grid.chunks import ROW, SIDE, Chunk, bit_of, chunks_around
from tracker.grid.cutting import fused, seen_parts, tidy
from tracker.grid.patch import Patch
from tracker.grid.segments import Point, Segment, clipped
from tracker.model.battlefield import Wall, WallKind
from tracker.model.places import next_square
from tracker.rules.space.fog import explored, foggy, layers, obscured, shown, unexplored
from tracker.rules.space.walls import WallOrDoor, barriers_in


def chunks_under(items: Iterable[scene.Item]) -> set[Chunk]:
    """Those whose fog decides what `veiled` leaves of some items."""
    found: set[Chunk] = set()
    for item in items:
        match item:
            case scene.Terrain(squares) | scene.Area(squares) if squares:
                found.update(chunks_around(squares))
            case scene.Drawing(runs):
                found.update(chunks_around(runs[0], 0.1))
            case scene.Wall(points):
                found.update(chunks_around(points, 0.1))
            case scene.Prop(at, joins=joins):
                found.update(chunks_around([at, *(next_square(at, way) for way in joins)]))
            case scene.Marker(at) | scene.Label(at) | scene.Paint(at):
                found.update(chunks_around([at]))
            case scene.Door(start, end):
                found.update(chunks_around((start, end), 0.1))
    return found


def veiled(fight: Fight, item: scene.Item) -> scene.Item | None:
    """The ground is remembered once explored. What comes and goes shows only while in view."""
    known = partial(explored, fight)
    match item:
        case scene.Label(hidden=True) | scene.Marker(hidden=True):
            return None
        case scene.Marker(kind="presence"):
            return item
        case _ if not obscured(fight):
            return item
        case scene.Terrain(squares) | scene.Area(squares):
            test = known if isinstance(item, scene.Terrain) else partial(shown, fight)
            left = tuple(square for square in squares if test(*square))
            return replace(item, squares=left) if left else None
        case scene.Paint((x, y)) if foggy(fight):
            return _explored_paint(item, layers(fight, (x // SIDE, y // SIDE)).explored)
        case scene.Prop(square):
            # Its shape must not tell whether it goes on under the fog.
            joins = tuple(way for way in item.joins if known(*next_square(square, way)))
            return replace(item, joins=joins) if known(*square) else None
        case scene.Drawing((points, *_)) if foggy(fight):
            cut = (part for a, b in pairwise(points) for part in seen_parts((*a, *b), known))
            runs = tuple((_tidy(start), _tidy(end)) for start, end in cut)
            return replace(item, runs=runs) if runs else None
        case scene.Wall((start, *_, end)):
            return item if any(seen_parts((*start, *end), partial(shown, fight))) else None
        case scene.Marker(square, kind):
            return item if (shown(fight, *square) if kind == "prize" else known(*square)) else None
        case scene.Label((x, y)):
            return item if known(floor(x), floor(y)) else None
        case scene.Door(start, end):
            return item if any(seen_parts((*start, *end), known)) else None
    return item


@lru_cache(maxsize=1024)
def _explored_row(row: str, explored: int) -> str:
    squares = (row[x * scene.FINE : (x + 1) * scene.FINE] for x in range(SIDE))
    blank = scene.BARE * scene.FINE
    return "".join(dots if explored >> x & 1 else blank for x, dots in enumerate(squares))


def _explored_paint(paint: scene.Paint, explored: int) -> scene.Paint | None:
    """The rest is as bare ground, so a chunk with nothing to show is not there at all."""
    if not explored:
        return None
    rows = tuple(
        _explored_row(row, explored >> y // scene.FINE * SIDE & ROW)
        for y, row in enumerate(paint.rows)
    )
    rubble, undergrowth = (
        tuple(each for each in squares if explored & bit_of(*each))
        for squares in (paint.rubble, paint.undergrowth)
    )
    raised = tuple(each for each in paint.raised if explored & bit_of(*each[0]))
    shows = rubble or undergrowth or raised or any(row.strip(scene.BARE) for row in rows)
    return scene.Paint(paint.corner, rows, rubble, undergrowth, raised) if shows else None


@lru_cache(maxsize=64)
def _as_they_look(barriers: tuple[WallOrDoor, ...], chunk: Chunk) -> list[tuple[Segment, WallKind]]:
    found: dict[WallKind, list[Segment]] = {"wall": [], "window": [], "low": []}
    for barrier in barriers:
        if isinstance(barrier, Wall):
            found[barrier.kind] += [(*a, *b) for a, b in pairwise(barrier.points)]
        elif barrier.looks_like_wall:
            runs = barrier.disguise or (barrier.ends,)
            found["wall"] += [(*a, *b) for run in runs for a, b in pairwise(run)]
    left, top = chunk[0] * SIDE, chunk[1] * SIDE
    return [
        (part, kind)
        for kind, segments in found.items()
        for whole in fused(segments)
        if (part := clipped(whole, left, top, left + SIDE, top + SIDE))
    ]


@lru_cache(maxsize=2048)
def _tidy(point: Point) -> Point:
    return tidy(point[0], 4), tidy(point[1], 4)


def players_walls(fight: Fight, chunk: Chunk) -> list[scene.Wall]:
    """One chunk's walls as they look, with no trace of how they were drawn or of secret doors."""
    x, y = chunk
    beside, fog = ((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)), foggy(fight)
    if fog and not any(layers(fight, each).explored for each in beside):
        return []
    known = partial(explored, fight)
    lines = {
        (_tidy(start), _tidy(end), kind)
        for part, kind in _as_they_look(tuple(barriers_in(fight, [chunk])), chunk)
        for start, end in (seen_parts(part, known) if fog else [(part[:2], part[2:])])
    }
    return [scene.Wall((start, end), kind) for start, end, kind in sorted(lines) if start != end]


def players_overlay(fight: Fight, overlay: Overlay | None) -> Overlay | None:
    """A preview, less what it would tell of the ground that the players have not explored."""
    if not foggy(fight):
        return overlay

    def known(square: scene.Square) -> bool:
        return explored(fight, *square)

    match overlay:
        case Route(planned) if not all(map(known, planned)):
            left = tuple(takewhile(known, planned))
            provoked = tuple(each for each in overlay.provocations if each.square in left)
            return (
                Route(left, overlay.walked, overlay.side, provocations=provoked) if left else None
            )
        case Shade(Patch() as patch):
            for chunk in patch.chunks():
                patch -= Patch.of_chunk(patch.row, chunk, unexplored(fight, chunk))
            return replace(overlay, squares=patch)
        case Shade(squares):
            return replace(overlay, squares=frozenset(filter(known, squares)))
        case Ghost(token):
            return overlay if known(token.square) else None
        case CoverLines():
            return None
    return overlay

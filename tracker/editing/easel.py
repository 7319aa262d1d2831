"""Changes painted ground, a chunk at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.engine.fight import Fight
from tracker.grid.brush import Span
from tracker.grid.chunks import Chunk, chunk_of, region_of
from tracker.grid.squares import Square
from tracker.model.encounter import Board
from tracker.model.places import BARE, DOTS, FINE, Paint, packed, paint_id
from tracker.rules.space.land import CHASM_FEET, grounds_of


def spans_of(left: int, top: int, right: int, bottom: int) -> Iterator[Span]:
    """The dots of a block of squares, edges included."""
    rows = range(top * FINE, (bottom + 1) * FINE)
    return ((row, left * FINE, (right + 1) * FINE) for row in rows)


def squares_under(spans: Iterable[Span]) -> list[Square]:
    """Those of which the dots cover half or more."""
    rows: defaultdict[int, int] = defaultdict(int)
    for row, first, end in spans:
        if row >= 0 and end > max(0, first):
            rows[row] |= (1 << end) - (1 << max(0, first))
    found, mask = [], (1 << FINE) - 1
    for y in sorted({row // FINE for row in rows}):
        lines = [rows[y * FINE + n] for n in range(FINE)]
        for x in range(0, max(lines).bit_length(), FINE):
            if sum([(line >> x & mask).bit_count() for line in lines]) * 2 >= FINE * FINE:
                found.append(Square(x // FINE, y))
    return found


@dataclass
class _Sheet:
    dots: bytearray
    litter: dict[Square, str]
    levels: dict[Square, int]


class Easel:
    """Nothing is written until `finish`. Whatever is off the map is left out."""

    def __init__(self, fight: Fight) -> None:
        self._fight, self._board = fight, fight.one(Board)
        self._sheets: dict[Chunk, _Sheet] = {}

    def daub(self, spans: Iterable[Span], letter: str, only_over: str = "") -> None:
        """Paint dots with a kind of ground, or only those of some other kinds."""
        table = bytes.maketrans(only_over.encode(), letter.encode() * len(only_over))
        for row, first, end in spans:
            first, end = max(0, first), min(end, self._board.width * FINE)
            while first < end and 0 <= row < self._board.height * FINE:
                dots = self._sheet((first // DOTS, row // DOTS)).dots
                start, count = (
                    row % DOTS * DOTS + first % DOTS,
                    min(end - first, DOTS - first % DOTS),
                )
                part = slice(start, start + count)
                dots[part] = dots[part].translate(table) if only_over else letter.encode() * count
                first += count

    def strew(self, squares: Iterable[Square], litter: str) -> None:
        for square in filter(self._on_map, squares):
            self._sheet(chunk_of(*square)).litter[square] = litter

    def level(self, squares: Iterable[Square], feet: int) -> None:
        for square in filter(self._on_map, squares):
            self._sheet(chunk_of(*square)).levels[square] = feet

    def letter_at(self, square: Square) -> str:
        """Of a dot in the middle of a square."""
        x, y = (each * FINE % DOTS + FINE // 2 for each in square)
        return chr(self._sheet(chunk_of(*square)).dots[y * DOTS + x])

    def trim(self) -> None:
        """Take up every chunk that the map's edge has cut."""
        width, height = self._board.width * FINE, self._board.height * FINE
        for paint in self._fight.all(Paint):
            left, top = (each * DOTS for each in paint.chunk)
            if left + DOTS > width or top + DOTS > height:
                dots = self._sheet(paint.chunk).dots
                for row in range(DOTS):
                    kept = max(0, min(DOTS, width - left)) if top + row < height else 0
                    dots[row * DOTS + kept : (row + 1) * DOTS] = BARE.encode() * (DOTS - kept)

    def finish(self) -> None:
        for chunk, sheet in sorted(self._sheets.items()):
            dots, id = sheet.dots.decode(), paint_id(chunk)
            paint = Paint(
                id=id,
                chunk=chunk,
                ground=packed(dots),
                rubble=self._bits(chunk, "rubble"),
                undergrowth=self._bits(chunk, "undergrowth"),
                levels=self._levels(chunk, dots),
            )
            self._fight.write(id, None if paint == Paint(id=id, chunk=chunk) else paint)

    def _levels(self, chunk: Chunk, dots: str) -> tuple[tuple[Square, int], ...]:
        """A square lies low just as long as most of it is chasm."""
        given = self._sheets[chunk].levels
        levels = {square: feet for square, feet in given.items() if feet > 0}
        for square in grounds_of(dots, chunk, ["chasm"]):
            levels[square] = given[square] if given.get(square, 0) < 0 else -CHASM_FEET
        return tuple(sorted(each for each in levels.items() if self._on_map(each[0])))

    def _bits(self, chunk: Chunk, wanted: str) -> str:
        litter = self._sheets[chunk].litter
        squares = (each for each, kind in litter.items() if kind == wanted and self._on_map(each))
        bits = region_of(squares).get(chunk, 0)
        return f"{bits:x}" if bits else ""

    def _on_map(self, square: Square) -> bool:
        return 0 <= square.x < self._board.width and 0 <= square.y < self._board.height

    def _sheet(self, chunk: Chunk) -> _Sheet:
        if chunk not in self._sheets:
            self._fight.breathe()
            paint = self._fight.get(Paint, paint_id(chunk)) or Paint(id="", chunk=chunk)
            self._sheets[chunk] = _Sheet(
                bytearray(paint.dots().encode()), paint.litter(), dict(paint.levels)
            )
        return self._sheets[chunk]

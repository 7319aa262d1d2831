"""A painted list of headings and facts. One widget is far cheaper to refresh than a label each."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from tracker.canvas.marks import Block, Box, Mark, Sheet, Stamp, Words
from tracker.canvas.text import CENTRE, LEFT, RIGHT, as_tooltip, text_width, wrapped
from tracker.canvas.theme import TEXT_SIZE
from tracker.gm.kit.scrolled import Scrolled
from tracker.model.breakdown import Breakdown

LINE, _HEADING, _TILE, _GAP, _MORE = 21, 28, 44, 5, 17
_MOST_LINES = 12


class Fact(Struct, frozen=True):
    name: str
    value: str = ""
    hint: str | Breakdown = ""
    """The working, shown when the pointer rests on it or the keyboard comes to it."""
    dim: bool = False
    do: Callable[[], object] | None = None


class Tiles(Struct, frozen=True):
    """Facts side by side, each with its number above its name."""

    facts: tuple[Fact, ...]


Part = str | Fact | Tiles
"""A plain string is a heading."""


Setter = Callable[[str, str, bool, bool, int], Sheet]
"""Lays out a fact: its name and value, whether it is dim or can be clicked, and the width."""


@lru_cache(maxsize=512)
def plain_line(name: str, value: str, dim: bool, live: bool, width: int) -> Sheet:
    """A value that has no room beside its name goes under it."""
    ink, tone = "muted" if dim else "text", "accent" if live and not dim else "muted"
    if text_width(name, TEXT_SIZE) + text_width(value, TEXT_SIZE) + 10 <= width:
        left = Words(0, 0, width, LINE, name, TEXT_SIZE, ink)
        return Sheet((left, Words(0, 0, width, LINE, value, TEXT_SIZE, tone, align=RIGHT)), LINE)
    names, values = (wrapped(text, width, TEXT_SIZE)[:_MOST_LINES] for text in (name, value))
    lines = [*((it, ink, LEFT) for it in names or [""]), *((it, tone, RIGHT) for it in values)]
    marks = (
        Words(0, index * _MORE, width, LINE, text, TEXT_SIZE, colour, align=side)
        for index, (text, colour, side) in enumerate(lines)
    )
    return Sheet(tuple(marks), LINE + _MORE * (len(lines) - 1))


@lru_cache(maxsize=64)
def _heading(text: str, width: int) -> Sheet:
    return Sheet((Words(0, 10, width, _HEADING - 14, text.upper(), 11, "muted"),), _HEADING)


@lru_cache(maxsize=256)
def _tile(name: str, value: str, dim: bool, width: int) -> tuple[Mark, ...]:
    size = next((n for n in (16, 14) if text_width(value, n, True) <= width), 12)
    return (
        Box(0, 0, width, _TILE, 6, "raised"),
        Words(0, 4, width, 22, value, size, "muted" if dim else "text", True, CENTRE),
        Words(0, 25, width, 16, name, 11, "muted", align=CENTRE),
    )


@lru_cache(maxsize=128)
def _tiles(told: tuple[tuple[str, str, bool], ...], width: int) -> Sheet:
    step = (width + _GAP) / len(told)
    wide = int(step - _GAP)
    tiles = (Stamp(n * step, 0, wide, _TILE, _tile(*each, wide)) for n, each in enumerate(told))
    return Sheet(tuple(tiles), _TILE + _GAP)


class Facts(Scrolled):
    """It is as tall as its facts, unless it is given a margin for a scroll bar."""

    def __init__(self, ground: str = "panel", line: Setter = plain_line, margin: int = 0) -> None:
        """`ground` is the name of the theme's colour that it lies on."""
        super().__init__(ground)
        self._line, self._margin = line, margin
        self.parts: Sequence[Part] = ()
        self._sheets: list[Sheet] = []
        self._first_click = False
        """By the second of a double click, another fact may lie under the pointer."""
        self._chosen = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_parts(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        if (sheets := self._set()) != self._sheets:
            self._show(sheets)

    def lay_out(self) -> None:
        self._show(self._set())

    def _set(self) -> list[Sheet]:
        width, line, sheets = self.width() - self._margin, self._line, []
        for it in self.parts:
            if isinstance(it, Fact):
                sheets.append(line(it.name, it.value, it.dim, it.do is not None, width))
            elif isinstance(it, str):
                sheets.append(_heading(it, width))
            else:
                sheets.append(_tiles(tuple([(f.name, f.value, f.dim) for f in it.facts]), width))
        return sheets

    def _show(self, sheets: list[Sheet]) -> None:
        self._sheets, self.tops = sheets, [0, *accumulate([each.height for each in sheets])]
        if not self._margin:
            self.setFixedHeight(self.tops[-1])
        self.scroll_to(self.top)

    def marks_of(self, rows: range) -> Iterator[Mark]:
        width, tops, top = self.width() - self._margin, self.tops, self.top
        for index, (marks, height) in zip(rows, self._sheets[rows.start :], strict=False):
            yield Block(0, tops[index] - top, width, height, marks)
        if self.focused and (facts := self.boxes()):
            box = facts[self._chosen % len(facts)][1].adjusted(0.5, 0.5, -0.5, -0.5)
            yield Box(box.x(), box.y(), box.width(), box.height(), 4, "", "accent")

    def boxes(self) -> list[tuple[Fact, QRectF]]:
        """Each fact, and where it is in the widget."""
        found, width = list[tuple[Fact, QRectF]](), self.width() - self._margin
        for part, sheet, top in zip(self.parts, self._sheets, self.tops, strict=False):
            if isinstance(part, Tiles):
                boxes = (tile.box.translated(0, top - self.top) for tile in sheet.marks)
                found += zip(part.facts, boxes, strict=True)
            elif isinstance(part, Fact):
                found.append((part, QRectF(0, top - self.top, width, sheet.height)))
        return found

    def _at(self, point: QPointF) -> Fact | None:
        return next((fact for fact, box in self.boxes() if box.contains(point)), None)

    def tip_at(self, point: QPointF) -> str:
        return str(fact.hint) if (fact := self._at(point)) else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_click = event.type() == QEvent.Type.MouseButtonPress

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        fact = self._at(event.position())
        if fact and fact.do and self._first_click and event.button() == Qt.MouseButton.LeftButton:
            fact.do()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        facts, key = self.boxes(), event.key()
        if facts and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._chosen = (self._chosen + (1 if key == Qt.Key.Key_Down else -1)) % len(facts)
            box = facts[self._chosen][1].translated(0, self.top)
            self.scroll_to(self.showing(int(box.top()), int(box.bottom())))
            fact, box = self.boxes()[self._chosen]
            corner = self.mapToGlobal(box.bottomLeft().toPoint())
            QToolTip.showText(corner, as_tooltip(str(fact.hint)), self)
        elif facts and key == Qt.Key.Key_Space and (do := facts[self._chosen % len(facts)][0].do):
            do()
        elif self.overflows:
            super().keyPressEvent(event)
        else:
            event.ignore()

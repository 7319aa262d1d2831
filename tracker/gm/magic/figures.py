"""The painted parts of the Ritual panel: meters, large figures, and sums with their working."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.canvas.ink import rounded
from tracker.canvas.text import RIGHT, draw_text, elided, text_width, wrapped
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.gm.kit.facts import Fact, Facts

_GAP, _MOST = 3, 14
_FIGURE = 90
"""Pixels that a long name leaves for its figure."""


class Meter(QWidget):
    """A row of cells: for the levels that a caster can cast, or the rounds that a ritual takes."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.inks: list[str] = []
        self.setFixedHeight(height)

    def show_cells(self, inks: list[str]) -> None:
        """Each is the name of one of the theme's colours."""
        if inks != self.inks:
            self.inks = inks
            self.update()

    def show_levels(self, own: int, added: int, limit: int) -> None:
        """The spell's own, those added, and the rest."""
        used = ["accent"] * own + ["magic"] * added
        cells = [*used[: max(0, limit)], *["danger"] * (len(used) - max(0, limit))]
        self.show_cells([*cells, *["line"] * (limit - len(used))][:_MOST])

    def show_share(self, done: float, steps: int) -> None:
        cells = max(1, min(steps, _MOST))
        self.show_cells(
            ["magic" if cell < round(done * cells, 6) // 1 else "line" for cell in range(cells)]
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        step, height = (self.width() + _GAP) / max(1, len(self.inks)), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, ink in enumerate(self.inks):
                cell = rounded(QRectF(index * step, 0, step - _GAP, height), height / 2)
                painter.fillPath(cell, QColor(getattr(colours(), ink)))


class Headline(QWidget):
    """A large figure, and beside it a few words on what it is."""

    def __init__(self) -> None:
        super().__init__()
        self.figure = self.words = ""
        self.setFixedHeight(36)

    def show_figure(self, figure: str, words: str) -> None:
        if (figure, words) != (self.figure, self.words):
            self.figure, self.words = figure, words
            self.setAccessibleName(f"{figure} {words}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, ink = QRectF(self.rect()), colours().text
        room = box.width() * (0.55 if self.words else 1)
        size = next(
            (n for n in (30, 22, 16) if text_width(self.figure, n, True) <= room), TEXT_SIZE
        )
        left = min(room, text_width(self.figure, size, True)) + 8
        lines = wrapped(self.words, box.width() - left, TEXT_SIZE)
        lines = (lines[0], " ".join(lines[1:])) if lines[1:] else lines
        with QPainter(self) as painter:
            draw_text(painter, QRectF(0, 0, left - 7, box.height()), self.figure, size, ink, True)
            for index, line in enumerate(lines):
                top = 2 + 16 * index if lines[1:] else 10 + 5 * (size == 30)
                draw_text(painter, QRectF(left, top, box.width() - left, 16), line, TEXT_SIZE, ink)


class Sums(Facts):
    """A fact's name may go on, after a tab, with its working. A dim value is no figure."""

    def broken(self, fact: Fact) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return ((fact.name,), ()) if "\t" in fact.name else super().broken(fact)

    def draw_line(self, painter: QPainter, fact: Fact, box: QRectF) -> None:
        if self.broken(fact) != ((fact.name,), ()):
            super().draw_line(painter, fact, box)
            return
        name, _, working = fact.name.partition("\t")
        name = elided(name, box.width() - _FIGURE, TEXT_SIZE)
        draw_text(painter, box, name, TEXT_SIZE, colours().text)
        rest = box.adjusted(text_width(name, TEXT_SIZE) + 5, 0, 0, 0)
        draw_text(painter, rest, fact.value, TEXT_SIZE, fact.ink, not fact.dim, RIGHT)
        between = rest.adjusted(0, 0, -text_width(fact.value, TEXT_SIZE, not fact.dim) - 6, 0)
        if between.width() > 24:
            draw_text(painter, between, working, TEXT_SIZE, colours().muted)

"""The painted parts of the Ritual panel: meters, large figures, and sums with their working."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.canvas.ink import rounded
from tracker.canvas.marks import Sheet, Words
from tracker.canvas.text import RIGHT, draw_text, elided, text_width, wrapped
from tracker.canvas.theme import TEXT_SIZE, colours
from tracker.gm.kit.facts import LINE, plain_line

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


def summed_line(name: str, value: str, dim: bool, live: bool, width: int) -> Sheet:
    """A fact's name may go on, after a tab, with its working. A dim value is no figure."""
    if "\t" not in name and (plain := plain_line(name, value, dim, live, width)).height > LINE:
        return plain
    name, _, working = name.partition("\t")
    name = elided(name, width - _FIGURE, TEXT_SIZE)
    x, ink = text_width(name, TEXT_SIZE) + 5, "muted" if dim else "text"
    between = width - x - text_width(value, TEXT_SIZE, not dim) - 6
    marks = (
        Words(0, 0, width, LINE, name, TEXT_SIZE),
        Words(x, 0, width - x, LINE, value, TEXT_SIZE, ink, not dim, RIGHT),
        Words(x, 0, between, LINE, working * (between > 24), TEXT_SIZE, "muted"),
    )
    return Sheet(marks, LINE)

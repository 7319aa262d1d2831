"""What a player can read on a panel."""

from itertools import combinations

from PySide6.QtCore import QRectF

from tracker.canvas.marks import Words
from tracker.canvas.text import text_width
from tracker.player.lettering import TEXT


def read(panel):
    """All of its words, each of which must be whole, large enough and clear of the others."""
    lines = [mark for mark in panel.marks if isinstance(mark, Words) and mark.text]
    whole = QRectF(0, 0, panel.width() / panel.enlarged, panel.height() / panel.enlarged)
    for line in lines:
        assert text_width(line.text, line.size, line.bold) <= line.width, line
        assert line.size >= TEXT and whole.contains(line.box), line
    for one, other in combinations(lines, 2):
        assert not one.box.adjusted(0, 3, 0, -3).intersects(other.box), (one, other)
    return " ".join(line.text for line in lines)

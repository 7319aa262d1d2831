"""Cuts a block into each creature's name and cells, and remembers which text was used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tracker.importers.block.labels import SIZE_AND_TYPE, BlockLabel
from tracker.importers.block.names import name_line
from tracker.importers.printed import Span, masked, one_line
from tracker.patterns import regex

_LONGEST_CELL = 5_000
_BLANKS = str.maketrans("\n\t|", "   ")
_PARAGRAPH = regex(r"(?<![,;\s])(?<! or)(?<! and)[ \t|]*\n[ \t|]*\n(?!\s*(?:\(|and |or ))")
# A line of sentences, known by words that no list of feats, skills or attacks holds.
_PROSE = regex(
    r"(?<=[^,;\s]) {0,9}\n *(?=combat *\n|(?:[a-z',-]+ ){0,8}"
    r"(?:is|are|has|have|was|were|can|this|these|they|their|he|she|it|when) [^\n]{12})"
)
_RULED = r"[\t|]"
_COLUMN_GAPS = (_RULED, r" {2,}", r"\n")
# Where the next cell of a row starts once its tabs have become single spaces.
_NEXT_CELL = {
    "size": rf"\s(?={SIZE_AND_TYPE})",
    "hit dice": r"(?<=hp\))\s",
    "initiative": r"(?<=[\d)])\s(?=[+-]\d+(?:\s[+(-]|\s*$))",
    "speed": r"(?<=[.)])\s(?=\d|fly|swim)",
    "ac": r"(?<=\d)\s(?=\d+\s\()",
    "bab": r"\s(?=[+-]\d+/)",
    "space": r"(?<=[.)])\s(?=\d)",
    "saves": r"\s(?=fort)",
    "abilities": r"\s(?=str\b)",
    "challenge": r"\s(?=\d)",
}
_NEXT_WORDS = r"(?<![,;])(?<! or)(?<! and)\s(?=[A-Z—]|(?<=[)—]\s)\+?\d)"
_WRAPPED_WORD = regex(r"(?<=[a-z])-[ \t]*\n\s*(?=[a-z])")
_HYPHENATED = regex(
    r"(?:\b(?:low|flat|spell|psi|mind|half|two|one|blind|ride|all|non|self|well|off|long|short)"
    r"|\d[a-z]{2})$"
)


class Cell:
    """One creature's value under one label. What `take` matches counts as read."""

    def __init__(self, label: BlockLabel, text: str, start: int, end: int) -> None:
        self.label, self.start, self.end = label, start, end
        self.title = text[label.start : label.end]
        self.lines = text[start : min(end, start + _LONGEST_CELL)]
        runs_on = label.key in ("spell-like", "spells", "ability")
        if not runs_on and (gap := _PARAGRAPH.search(self.lines.rstrip(), 1)):
            self.lines = self.lines[: gap.start()]
        self.text = self.lines.translate(_BLANKS)
        self.whole = text[start : min(end, start + _LONGEST_CELL)]
        """With the paragraphs that follow the value."""
        self.doubted = False
        self.taken: list[Span] = []
        self.noted = False
        """Goes to the notes even when all of it was read, as a description does."""

    def take(self, pattern: str, start: int = 0) -> re.Match[str] | None:
        match = re.compile(pattern).search(self.text, start)
        if match:
            self.mark(*match.span())
        return match

    def mark(self, start: int, end: int) -> None:
        self.taken.append((self.start + start, self.start + end))

    def left(self) -> str:
        """The value with what was read blanked out."""
        text = self.text
        for start, end in ((a - self.start, b - self.start) for a, b in self.taken):
            text = text[:start] + " " * (end - start) + text[end:]
        return text

    def words(self) -> str:
        """The value on one line, with the words that a line end cut made whole."""

        def join(cut: re.Match[str]) -> str:
            return "-" if _HYPHENATED.search(self.lines[: cut.start()][-8:]) else ""

        return one_line(_WRAPPED_WORD.sub(join, self.lines).replace("|", " "))

    def take_all(self) -> str:
        """All of a list, less the description that may follow it on a new line."""
        if "\n" in self.lines and (prose := _PROSE.search(masked(self.lines))):
            self.lines = self.lines[: prose.start()]
        self.mark(0, len(self.lines))
        return self.words()


class Draft:
    """A creature while it is being read: its cells, the sheet's fields so far, and any doubts."""

    def __init__(self) -> None:
        self.name_span: Span = (0, 0)
        """Its name, with the race and classes that a run-in block puts after it."""
        self.described = ""
        """What stands between its name and its numbers: its race and classes."""
        self.place, self.columns = 0, 1
        """Where it stands among creatures side by side, and how many they are."""
        self.cells: list[Cell] = []
        self.by_key: dict[str, list[Cell]] = defaultdict(list)
        self.fields: dict[str, Any] = {}
        self.doubts: list[str] = []

    def add(self, cell: Cell) -> None:
        self.cells.append(cell)
        self.by_key[cell.label.key].append(cell)

    def paragraph(self, name: str) -> str:
        """What describes an ability. Creatures side by side share one, or have one each."""
        cells = [cell for cell in self.by_key["ability"] if cell.label.word == name]
        if len(cells) == self.columns:
            return cells[self.place].words()
        return cells[0].words() if len(cells) == 1 else ""

    def take(self, key: str, pattern: str) -> re.Match[str] | None:
        return next(filter(None, (cell.take(pattern) for cell in self.by_key[key])), None)


def _layout(text: str, labels: list[BlockLabel]) -> tuple[int, str]:
    """How many creatures stand side by side, and what divides them, as the size row shows."""
    rows = (text[a.end : b.start][:2000] for a, b in pairwise(labels) if a.key == "size")
    sizes = next(rows, "").strip(" \t\n|")
    count = len(re.findall(SIZE_AND_TYPE, sizes))
    if count < 2 or not any(label.word in ("sizetype", "hitdice") for label in labels):
        return 1, _RULED
    return count, next((gap for gap in _COLUMN_GAPS if re.search(gap, sizes)), "")


def heading(source: str, text: str, floor: int, labels: list[BlockLabel]) -> Span:
    """Where the name, or the row of names, stands before a block's first label."""
    first = labels[0]
    start = max(floor, first.start - 600)
    lines = [
        (start + line.start(), start + line.end())
        for line in re.finditer(r"[^\n]+", text[start : first.start])
        if re.search(r"\w", line[0])
    ]
    if floor and lines and lines[0][0] == floor and len(lines) > 1:
        del lines[0]  # The end of the last block's last value.
    elif floor and lines and lines[0][0] == floor and lines[0][1] < first.start:
        lines.clear()
    if not lines:
        return first.start, first.start
    start, end = lines[-1]
    count, gap = _layout(text, labels)
    if count > 1:
        stacked = gap == r"\n" or re.search(r"\|\s*\n[^|]+\|? *\Z", text[lines[0][0] : end])
        return lines[-count:][0][0] if stacked else start, end
    above = text[slice(*lines[-2])] if len(lines) > 1 and lines[-2][1] + 1 == start else ""
    wrapped = text[start:end].rstrip().endswith(";") and ":" not in text[start:end]
    if wrapped and re.fullmatch(r"[^:.;]{1,60}:[^.:;]+", above):
        start = lines[-2][0]
    else:
        start, end = name_line(source, text, lines, first)
    for stop in re.finditer(r"(?:\w{4}|\d|\))\. +(?=\w)", text[start:end]):
        start = end - len(stop.string) + stop.end()
    return start, end


def drafts(source: str, text: str, labels: list[BlockLabel], head: Span, end: int) -> list[Draft]:
    """One draft for each column of the block."""
    ends = [label.start for label in labels[1:]] + [end]
    rows = list(zip(labels, ends, strict=True))
    count, ruling = _layout(text, labels)
    columns = [Draft() for _ in range(count)]
    # Descriptions below a table are shared by its columns.
    table_end = next((label.start for label in labels if label.key == "ability"), end)
    for label, row_end in rows:
        stop = row_end
        spans = [(label.end, stop)] * count
        if count > 1 and label.start < table_end:
            stop = min(stop, label.end + _LONGEST_CELL)
            if gap := _PARAGRAPH.search(text[label.end : stop].rstrip(" \t|\n"), 1):
                stop = label.end + gap.start()
            spans = _columns(source, text, (label.end, stop), count, label.key, ruling) or spans
            if spans[0] == spans[1] and label.key != "note":
                for draft in columns:
                    name = one_line(text[label.start : label.end]).strip(":").title() or "Size"
                    draft.doubts.append(f"The {name} row does not divide into {count} columns.")
                label = label._replace(key="note")
        for draft, span in zip(columns, spans, strict=True):
            draft.add(Cell(label, text, *span))
            if stop < row_end:
                draft.add(Cell(BlockLabel("note", "", stop, stop), text, stop, row_end))
    names = _columns(source, text, head, count, "name", ruling) if count > 1 else [head]
    for place, draft in enumerate(columns):
        draft.place, draft.columns = place, count
        draft.name_span = names[place] if names else head
        if count > 1 and not ruling:
            draft.doubts.append("Only spaces divide the columns, so check each name and list.")
        if not names:
            draft.doubts.append(
                f"The names do not divide into columns; this is column {place + 1}."
            )
    return columns


def _columns(source: str, text: str, row: Span, count: int, key: str, ruling: str) -> list[Span]:
    """The row's cells, by the first way of dividing it that gives the right number."""
    value, printed = text[slice(*row)], source[slice(*row)]
    ways = [(ruling or _RULED, value)]
    ways.append((_NEXT_CELL[key], value) if key in _NEXT_CELL else (_NEXT_WORDS, printed))
    if key == "name" and (words := value.split()):
        ways.append((rf"\s(?={re.escape(words[0].strip(','))}\b)", value))
        ways.append((rf"(?<={re.escape(words[-1])})\s", value))
    for gap, searched in ways:
        spans = [span for span in _between(gap, searched) if value[slice(*span)].strip(" \n|")]
        if gap == _RULED and len(spans) < count == value.count("\t"):
            spans = list(_between("\t", value))[1 : count + 1]  # Some cells are empty.
        # A name row may start with a title.
        if len(spans) == count or (key == "name" and gap == ruling and len(spans) > count):
            return [(row[0] + start, row[0] + end) for start, end in spans[-count:]]
    return []


def _between(gap: str, text: str) -> Iterator[Span]:
    done = 0
    for match in re.finditer(gap, text):
        yield done, match.start()
        done = match.end()
    yield done, len(text)

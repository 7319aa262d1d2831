"""Lays the order out in lines: a creature alone, the head of a group, or one of its members."""

import re
from functools import lru_cache
from itertools import accumulate, chain, compress, groupby, pairwise, starmap
from operator import is_not
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.canvas.text import text_width, wrapped
from tracker.canvas.theme import TEXT_SIZE
from tracker.display.view import OrderRow
from tracker.rules.creature.status import is_lasting

LEFT, RIGHT = 70, 12
"""Pixels on either side of a line's words."""
STATUS_SIZE, STATUS_LINE, NAME_LINE = 12, 15, 16
BETWEEN = " · "
_HEIGHTS = {"alone": 41, "head": 41, "open head": 32, "member": 22}
_MOST_NAMED, _MOST_NAME_LINES = 6, 4
_PLURALS = (
    (r"(folk|fish|sheep|deer|dead|ed|s)$", r"\1"),
    (r"(?<=[lr])f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(x|ch|sh)$", r"\1es"),
    (r"(?<!hu)(?<!sha)man$", "men"),
)

_INKS = {
    "teal": ("engag", "back-to-back"),
    "gold": ("flank",),
    "magic": ("ritual", "casting", " to aim"),
}
"""The words of a status that take the colour of their mark on the map."""

Part = tuple[str, str]
"""Some words of a status, and the name of their colour."""
Kind = Literal["alone", "head", "open head", "member"]


class Line(Struct, frozen=True):
    kind: Kind
    row: OrderRow
    """A head's row sums up its group, under the key of the first who is up."""
    members: tuple[OrderRow, ...] = ()
    status: tuple[tuple[Part, ...], ...] = ()
    """Its conditions, as they fall on lines."""
    name: tuple[str, ...] = ("",)
    """As it falls on lines, the first of them beside the hit points. A member has none."""

    @property
    def keys(self) -> list[str]:
        return [row.key for row in self.members or (self.row,)]

    @property
    def height(self) -> int:
        return _HEIGHTS[self.kind] + NAME_LINE * len(self.name[1:]) + STATUS_LINE * len(self.status)


@lru_cache(maxsize=4096)
def stem_and_number(name: str) -> tuple[str, str]:
    numbered = re.fullmatch(r"(.+) (\d+|[A-Z]{1,2})", name)
    return (numbered[1], numbered[2]) if numbered else (name, "")


def _plural(name: str) -> str:
    first, comma, rest = re.fullmatch(r"(.*?)(,| \(|$)(.*)", name, re.DOTALL).groups()  # type: ignore[union-attr]
    changed = (re.sub(*rule, first) for rule in _PLURALS if re.search(rule[0], first))
    return next(changed, f"{first}s") + comma + rest


def _parts(row: OrderRow) -> list[str]:
    return row.status.split(BETWEEN) if row.status else []


@lru_cache(maxsize=2048)
def _status_lines(status: str, width: int) -> tuple[tuple[Part, ...], ...]:
    """A condition stays in one piece unless it is longer than a line.

    Effects that will outlast the fight are counted, if there are several. The tooltip names them.
    """
    parts, lines = status.split(BETWEEN) if status else [], list[tuple[Part, ...]]()
    pressing = [part for part in parts if not is_lasting(part)]
    if (lasting := len(parts) - len(pressing)) > 2:
        parts = [*pressing, f"{lasting} lasting effects"]
    for part in parts:
        inks = (ink for ink, words in _INKS.items() if any(word in part.lower() for word in words))
        ink, so_far = next(inks, "muted"), [text for text, _ in lines[-1]] if lines else []
        if so_far and text_width(BETWEEN.join([*so_far, part]), STATUS_SIZE) <= width:
            lines[-1] += ((part, ink),)
        else:
            lines += [((piece, ink),) for piece in wrapped(part, width, STATUS_SIZE)]
    return tuple(lines)


def _name_lines(row: OrderRow, width: int) -> tuple[str, ...]:
    beside = width - text_width(row.hp, TEXT_SIZE) - 8
    if text_width(row.name, TEXT_SIZE - 2, True) <= beside:
        return (row.name,)
    first = wrapped(row.name, beside, TEXT_SIZE, True)[0]
    rest = wrapped(" ".join(row.name.split())[len(first) :], width, TEXT_SIZE, True)
    last = _MOST_NAME_LINES - 2
    return (first, *rest[:last], " ".join(rest[last:])) if rest[last:] else (first, *rest)


def _is_up(row: OrderRow) -> bool:
    return bool(row.health)


def _is_dead(row: OrderRow) -> bool:
    return row.dimmed and not row.health and "dead" in row.status.lower()


@lru_cache(maxsize=256)
def _summary(members: tuple[OrderRow, ...]) -> OrderRow:
    """Each condition once, with the numbers of those who have it unless all do."""
    living, having = [row for row in members if not _is_dead(row)], dict[str, list[str]]()
    for row in living:
        for part in _parts(row):
            having.setdefault(part[0].lower() + part[1:], []).append(stem_and_number(row.name)[1])
    notes = []
    for part, numbers in having.items():
        who = f"{len(numbers)} of them" if numbers[_MOST_NAMED:] else f"No. {', '.join(numbers)}"
        notes.append(part if len(numbers) == len(living) else f"{part} ({who})")
    status = BETWEEN.join(notes) if living else "dead"
    return replace(
        next(filter(_is_up, members), members[0]),
        name=_plural(stem_and_number(members[0].name)[0]),
        hp=f"{sum(map(_is_up, members))} of {len(members)}",
        status=status[:1].upper() + status[1:],
        current=any(row.current for row in members),
        dimmed=all(row.dimmed for row in members),
    )


def _group(row: OrderRow) -> object:
    stem, number = stem_and_number(row.name)
    return (stem, row.count, row.side) if number else row.key


class Layout:
    """The lines of an order. A change lays out again only the groups that it touches."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.tops = [0]
        """Of each line, and then the bottom of the last."""
        self._rows: tuple[OrderRow, ...] = ()
        self._width, self._shown = 0, frozenset[str]()
        self._groups: list[slice] = []
        self._group_of: dict[str, int] = {}
        self._lines: list[list[Line]] = []
        self._heights: list[list[int]] = []

    def arrange(self, rows: tuple[OrderRow, ...], width: int, shown: frozenset[str]) -> None:
        """A group is open on its turn, or when one of it has a key in `shown`."""
        changed = list(compress(zip(rows, self._rows, strict=False), map(is_not, rows, self._rows)))
        regrouped = any((new.key, _group(new)) != (old.key, _group(old)) for new, old in changed)
        if regrouped or (len(rows), width) != (len(self._rows), self._width):
            self._regroup(rows)
            due = set(range(len(self._groups)))
        else:
            keys = {new.key for new, _ in changed} | (shown ^ self._shown) & self._group_of.keys()
            due = {self._group_of[key] for key in keys}
        self._rows, self._width, self._shown = rows, width, shown
        for index in due:
            members = rows[self._groups[index]]
            chosen = shown.intersection(row.key for row in members)
            lines = self._lines[index] = _lines(members, width - LEFT - RIGHT, chosen)
            self._heights[index] = [line.height for line in lines]
        self.lines = list(chain.from_iterable(self._lines))
        self.tops = [0, *accumulate(chain.from_iterable(self._heights))]

    def _regroup(self, rows: tuple[OrderRow, ...]) -> None:
        ends = accumulate(len(list(members)) for _, members in groupby(rows, _group))
        self._groups = list(starmap(slice, pairwise([0, *ends])))
        self._group_of = {row.key: n for n, each in enumerate(self._groups) for row in rows[each]}
        self._lines, self._heights = [[]] * len(self._groups), [[]] * len(self._groups)

    def group_of(self, key: str) -> range:
        """The lines of a row and of those that it is grouped with."""
        if (index := self._group_of.get(key)) is None:
            return range(0)
        first = sum(map(len, self._lines[:index]))
        return range(first, first + len(self._lines[index]))

    def line_of(self, key: str) -> int | None:
        """A row's own line, or its group's while that is folded."""
        lines = ((index, self.lines[index]) for index in self.group_of(key))
        return next((n for n, line in lines if line.kind != "open head" and key in line.keys), None)


@lru_cache(maxsize=2048)
def _lines(members: tuple[OrderRow, ...], room: int, shown: frozenset[str]) -> list[Line]:
    if len(members) == 1:
        row = members[0]
        return [Line("alone", row, (), _status_lines(row.status, room), _name_lines(row, room))]
    head = _summary(members)
    name = _name_lines(head, room)
    if not (head.current or shown):
        return [Line("head", head, members, _status_lines(head.status, room), name)]
    listed = (row for row in members if row.key in shown or not _is_dead(row))
    each = (Line("member", row, (), _status_lines(row.status, room)) for row in listed)
    return [Line("open head", head, members, (), name), *each]

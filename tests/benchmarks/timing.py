"""Collects measurements, and prints them beside their targets."""

import math
import re
import statistics
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Target(NamedTuple):
    """The most that the 95th percentile may be, at each size that has a target."""

    table: float | None = None
    war: float | None = None
    least: bool = False
    """It is the least that the median may be."""
    boss: float | None = None
    """Where it differs from Table's."""

    def at(self, size):
        return self.table if size == "boss" and self.boss is None else getattr(self, size, None)


NO_TARGET = Target()
ACT = Target(16, 33)
SPELL = Target(16, 100, boss=33)
SUGGESTION = Target(50, 100, boss=100)
OPENING = Target(100, 700)
MEMORY = Target(185, 300, boss=190)
SELECTION = Target(16, 50)
POINTER = Target(8, 16)
PAN = Target(8, 12)
NO_STALL = Target(200, 200)


class Row(NamedTuple):
    target: Target
    values: list[float]


class Timings(dict):
    """Rows by what was measured. It is in milliseconds unless it says otherwise."""

    def add(self, what, value, target=NO_TARGET):
        self.setdefault(what, Row(target, [])).values.append(value)

    @contextmanager
    def of(self, what, target=NO_TARGET):
        start = time.perf_counter()
        yield
        self.add(what, 1000 * (time.perf_counter() - start), target)

    def add_ratio(self, what, one, other, target):
        medians = [statistics.median(self[each].values) for each in (one, other)]
        self.add(what, medians[0] / medians[1], target)


def percentile(values, part=0.95):
    return sorted(values)[math.ceil(part * len(values)) - 1]


def figure(value):
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"


def cell(row, size):
    if row is None:
        return ""
    median, worst = statistics.median(row.values), percentile(row.values)
    text = f"{figure(median)} / {figure(worst)}" if row.values[1:] else figure(median)
    goal = row.target.at(size)
    if goal is None:
        return text
    missed = median < goal if row.target.least else worst > goal
    bound = f"{'≥ ' if row.target.least else ''}{round(goal, 1):,g}"
    return f"{text} ({bound}{', **missed**' if missed else ''})"


def _line(*cells):
    return f"| {' | '.join(cells)} |"


def head(sizes):
    return "\n".join([_line("", *map(str.capitalize, sizes)), _line("---", *["---:"] * len(sizes))])


def section(title, by_size, sizes):
    """Rows of Markdown under a bold one, with a column for each size."""
    names = dict.fromkeys(what for timings in by_size.values() for what in timings)
    rows = (
        [what, *(cell(by_size.get(size, {}).get(what), size) for size in sizes)] for what in names
    )
    return "\n".join(_line(*row) for row in ([f"**{title}**", *[""] * len(sizes)], *rows))


def resident_megabytes(field="VmRSS"):
    """Linux only; elsewhere it is not a number. The field VmHWM is the peak."""
    status = Path("/proc/self/status")
    found = re.search(rf"{field}:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan

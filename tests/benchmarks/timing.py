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


NO_TARGET = Target()
ACT = Target(16, 33)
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
    goal = getattr(row.target, size, None)
    if goal is None:
        return text
    missed = median < goal if row.target.least else worst > goal
    bound = f"{'≥ ' if row.target.least else ''}{round(goal, 1):,g}"
    return f"{text} ({bound}{', **missed**' if missed else ''})"


def table(by_size):
    """Markdown, with a column for each size."""
    names = dict.fromkeys(what for timings in by_size.values() for what in timings)
    lines = [
        ["", *(size.capitalize() for size in by_size)],
        ["---", *["---:"] * len(by_size)],
        *([what, *(cell(by_size[size].get(what), size) for size in by_size)] for what in names),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def resident_megabytes(field="VmRSS"):
    """Linux only; elsewhere it is not a number. The field VmHWM is the peak."""
    status = Path("/proc/self/status")
    found = re.search(rf"{field}:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) / 1024 if found else math.nan
